"""Measuring a melee: which figures fight whom, the pikes' reach and strike, and lapping round."""

from board.engine.book_of_war.situation import Mark, body_of, field_of, on_open_ground, troops_of, weather_of
from board.engine.engagements import fighters
from board.engine.state import State, Unit
from board.table.block import Arc, Block
from board.table.contact import CLOSE, SHARED
from board.table.geometry import Point
from board.table.lapping import lap_round
from rules.book_of_war import attack
from rules.book_of_war.attack import Blow, Contact
from rules.book_of_war.numbers import NUMBERS
from rules.book_of_war.troops import rank_count

Opponents = dict[int, tuple[Unit, Arc]]
"""For each figure that fights: its enemy, and the side of the enemy that it strikes."""


def opponents(state: State, unit: Unit, preferred: str = "") -> Opponents:
    """Each figure fights once: to its front if it can, and then the preferred enemy."""
    options = [(touch, foe) for foe in state.foes(unit) for touch in fighters(state, unit, foe)]
    options.sort(key=lambda it: (it[0].own_side is Arc.FRONT, it[1].id == preferred))
    touching = {touch.figure: (foe, touch.enemy_side) for touch, foe in options}
    return _in_reach(state, unit) | touching


def _in_reach(state: State, unit: Unit) -> Opponents:
    if not troops_of(state, unit).pikes:
        return {}
    field, block, found = field_of(state, unit), unit.block, {}
    for figure, base in enumerate(block.bases[: block.files]):
        half = base.width / 2 - SHARED
        points = base.pose.at(-half, 0), base.pose.at(half, 0)
        obstacle = field.room_to_slide((points,), block.pose.forward, troops_of(state, unit).reach + CLOSE)[1]
        if obstacle and obstacle.block in field.enemies:
            enemy = state.units[obstacle.block]
            found[figure] = enemy, enemy.block.frame.quarter_of(base.pose.point)
    return found


def melee_blows(state: State, unit: Unit, fights: Opponents) -> list[Blow]:
    contacts = [Contact(body_of(state, foe), side is Arc.REAR) for _, (foe, side) in sorted(fights.items())]
    return attack.melee(body_of(state, unit), contacts, on_open_ground(state, unit), weather_of(state))


def clash_points(unit: Unit, figures: list[int]) -> tuple[Point, ...]:
    return tuple(unit.block.bases[figure].pose.point for figure in figures)


def _front_touched(state: State, pikes: Unit, enemy: Unit) -> list[int]:
    touched = fighters(state, pikes, enemy)
    return [
        touch.figure for touch in touched if touch.own_side is Arc.FRONT and touch.figure < pikes.block.files
    ]


def pike_strike(state: State, pikes: Unit, enemy: Unit) -> tuple[Blow, list[int]] | None:
    """The strike that an enemy has provoked by coming into contact, and the figures that make it."""
    if not troops_of(state, pikes).pikes or pikes.routed or pikes.count(Mark.STRUCK, enemy.id):
        return None
    busy = any(_front_touched(state, pikes, foe) for foe in state.foes(pikes) if foe.id != enemy.id)
    touched = _front_touched(state, pikes, enemy)
    if busy or not touched or not on_open_ground(state, pikes):
        return None
    ranks = rank_count(pikes.block.in_ranks, pikes.block.files)
    return attack.pike_strike(body_of(state, pikes), body_of(state, enemy), len(touched), ranks), touched


def lapped(state: State, unit: Unit) -> Block:
    """The unit's block once its spare figures have lapped round, if it may this turn."""
    if unit.routed or not unit.count(Mark.BEGAN_IN_MELEE):
        return unit.block
    foes = [foe.block for foe in state.foes(unit)]
    return lap_round(field_of(state, unit), unit.block, foes, NUMBERS.lappers_per_turn)
