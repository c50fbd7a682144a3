"""Measuring a melee: which figures fight whom, the pikes' reach and strike, and lapping round."""

import math

from board.engine.assault.wall_fights import fights_of
from board.engine.movement.engagements import fighters
from board.engine.state import State, Unit, once_a_position
from board.games.book_of_war import counters
from board.games.book_of_war.queries import (
    body_of,
    field_of,
    going_of,
    hurried,
    member_body,
    on_open_ground,
    troops_of,
    uses_left,
    weather_of,
)
from board.table.block import Arc, Block
from board.table.contact import CLOSE, SHARED
from board.table.geometry import Point
from board.table.lapping import lap_round
from board.table.obstacles import Obstacles
from rules.book_of_war import attack, modifiers
from rules.book_of_war import melee_sequence as book_of_war_melee_sequence
from rules.book_of_war.attack import AttackDice, FigureContact
from rules.book_of_war.effects import AttackEffect
from rules.book_of_war.melee_sequence import MeleeSequence
from rules.book_of_war.numbers import NUMBERS

Opponents = dict[int, tuple[Unit, Arc]]
"""For each figure that fights: its enemy, and the side of the enemy that it strikes."""


def opponents(state: State, unit: Unit, preferred: str = "") -> Opponents:
    """Whom each figure fights: one that it can harm, then one to its front, then the preferred enemy.

    Only one figure fights a solo.
    """
    troops, foes = troops_of(state, unit), state.foes(unit)
    if not (foes or state.survey.castle):
        return _in_reach(state, unit)
    warded = {foe.id for foe in foes if modifiers.warded(troops, troops_of(state, foe), missile=False)}
    options = [(touch, foe) for foe in foes for touch in fighters(state, unit, foe)]
    options.sort(
        key=lambda option: (
            option[1].id not in warded,
            option[0].own_side is Arc.FRONT,
            option[1].id == preferred,
        )
    )
    fights: Opponents = {}
    taken = {foe.id for _, foe in options if foe.get(counters.FOUGHT)}
    for touch, foe in reversed(options):
        if touch.figure not in fights and foe.id not in taken:
            fights[touch.figure] = foe, touch.enemy_side
            if troops_of(state, foe).solo:
                taken.add(foe.id)
    return _at_the_wall(state, unit, preferred) | _in_reach(state, unit) | dict(sorted(fights.items()))


def _at_the_wall(state: State, unit: Unit, preferred: str) -> Opponents:
    """The figures that fight up or down a wall, or along it."""
    found: Opponents = {}
    for fight in sorted(fights_of(state, unit), key=lambda fight: fight.enemy_of(unit).id != preferred):
        enemy, bases = fight.enemy_of(unit), unit.block.bases
        free = [figure for figure in range(unit.figures) if figure not in found]
        free.sort(key=lambda figure: min(math.dist(bases[figure].centre, point) for point in fight.points))
        strikers = 1 if troops_of(state, enemy).solo else fight.figures_of(unit)
        found |= dict.fromkeys([] if enemy.get(counters.FOUGHT) else free[:strikers], (enemy, Arc.FRONT))
    return found


@once_a_position
def _in_reach(state: State, unit: Unit) -> Opponents:
    """The enemies that the front rank's pikes reach without touching."""
    if not troops_of(state, unit).reach:
        return {}
    field, block, found = field_of(state, unit), unit.block, {}
    if field.enemies.isdisjoint(
        field.base_index.within(block.bounds(troops_of(state, unit).reach + 2 * CLOSE))
    ):
        return {}
    for figure, base in enumerate(block.bases[: block.files]):
        half = base.width / 2 - SHARED
        points = base.pose.at(-half, 0), base.pose.at(half, 0)
        obstacle = field.room_to_slide((points,), block.pose.forward, troops_of(state, unit).reach + CLOSE)[1]
        if obstacle and obstacle.block in field.enemies:
            enemy = state.units[obstacle.block]
            found[figure] = enemy, enemy.block.frame.quarter_of(base.pose.point)
    return found


def melee_sequence_of(
    state: State, unit: Unit, member: Unit, contacts: list[FigureContact], target: Unit
) -> MeleeSequence:
    return MeleeSequence(
        member_body(state, unit, member),
        contacts,
        body_of(state, target),
        on_open_ground(state, unit),
        weather_of(state),
        opening=unit.get(counters.LEAPT),
        faced=member.get(counters.FACED),
        has_breath=uses_left(state, member, "breath") > 0,
        may_shoot=going_of(state, unit).shooting and not hurried(state, unit, member),
    )


def melee_effects(state: State, unit: Unit, target: Unit, fights: Opponents) -> list[AttackEffect]:
    """The effects of a unit's melee attack. Its leader fights the chosen enemy."""
    contacts = [
        FigureContact(body_of(state, foe), side is Arc.REAR) for _, (foe, side) in sorted(fights.items())
    ]
    own, leader = melee_sequence_of(state, unit, unit, contacts, target), unit.leader
    if leader is None or leader.get(counters.ATTACKED) or target.get(counters.FOUGHT):
        return book_of_war_melee_sequence.effects(own)
    return book_of_war_melee_sequence.effects(
        own, melee_sequence_of(state, unit, leader, [FigureContact(own.target)], target)
    )


def clash_points(unit: Unit, figures: list[int]) -> tuple[Point, ...]:
    return tuple(unit.block.bases[figure].pose.point for figure in figures)


def _front_touched(state: State, pikes: Unit, enemy: Unit) -> list[int]:
    touched = fighters(state, pikes, enemy)
    return [
        touch.figure for touch in touched if touch.own_side is Arc.FRONT and touch.figure < pikes.block.files
    ]


def pike_strike(state: State, pikes: Unit, enemy: Unit) -> tuple[AttackDice, list[int]] | None:
    """The strike that an enemy has provoked by coming into contact, and the figures that make it."""
    troops, weather = troops_of(state, pikes), weather_of(state)
    if (
        not troops.pikes
        or pikes.routed
        or enemy.id in pikes.get(counters.STRUCK)
        or enemy.get(counters.LEAPT)
        or modifiers.warded(troops, troops_of(state, enemy), missile=False)
    ):
        return None
    busy = any(_front_touched(state, pikes, foe) for foe in state.foes(pikes) if foe.id != enemy.id)
    touched = _front_touched(state, pikes, enemy)
    if busy or not touched or not modifiers.can_strike(troops, on_open_ground(state, pikes), weather):
        return None
    return attack.pike_strike(body_of(state, pikes), body_of(state, enemy), len(touched), weather), touched


def lapped(state: State, unit: Unit, field: Obstacles) -> Block:
    """The unit's block once its spare figures have lapped round, if it may this turn."""
    if unit.routed or not unit.get(counters.BEGAN_IN_MELEE):
        return unit.block
    foes = [foe.block for foe in state.foes(unit) if not troops_of(state, foe).solo]
    return lap_round(field, unit.block, foes, NUMBERS.lappers_per_turn)
