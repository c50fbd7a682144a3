"""Monsters that batter a wall or a gate."""

import math

from board.bot.siege.layout import bars_the_way
from board.engine.assault.wall_faces import MOST_SLANT
from board.engine.events import Clashed
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.play import Play
from board.engine.siege.damage import (
    can_be_damaged,
    damage,
    figures_touching,
    ignite,
    strength_of,
    target_name,
)
from board.engine.siege.walls import castle_of
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.mass.resolve.losses import present
from board.games.chainmail.queries import troops_of
from board.table.castle.structure import Structure, WallFace
from board.table.geometry import turn_between
from rules import words
from rules.forecast import Forecast
from rules.pools import Line
from rules.siege.numbers import DAMAGE, SiegeDamage


def battering_of(state: State, unit: Unit) -> SiegeDamage | None:
    """What each of its figures does to a structure in a turn."""
    nature = troops_of(state, unit).creature_traits
    return next(
        (DAMAGE[key] for key in (nature.kin, nature.saves_as, *nature.row.split()) if key in DAMAGE), None
    )


def _looks_at(unit: Unit, face: WallFace) -> bool:
    return abs(turn_between(unit.block.pose.heading + 180, face.pose.heading)) <= MOST_SLANT


def _blow_of(state: State, unit: Unit) -> tuple[Structure, int, bool] | None:
    """What an idle monster strikes, the points off it, and whether wood is lit.

    Of the structures that it touches, it takes one that it faces, and then the weakest.
    """
    blow = battering_of(state, unit) if unit.side is not state.setup.siege.holder else None
    busy = unit.routed or unit.phantom or unit.aloft or state.foes(unit) or state.level_of(unit)
    if not blow or busy or hooks.why_still(state, unit) or unit.get(counters.ACTED):
        return None
    if not (touching := figures_touching(state, unit)):
        return None
    ahead = {
        face.structure
        for face in castle_of(state).faces_touched(unit.block, by_front=True)
        if _looks_at(unit, face)
    }
    structure = min(touching, key=lambda each: (each not in ahead, strength_of(state, each), each.id))
    return structure, blow.damage * touching[structure], blow.sets_wood_alight


def battering_forecast(state: State, unit: Unit) -> Forecast | None:
    if not (state.survey.castle and (blow := _blow_of(state, unit))):
        return None
    structure, points, _ = blow
    left = strength_of(state, structure)
    if not points:
        return None
    lines = (
        Line("Strength left", str(left)),
        Line("Each turn, without orders", f"{points} off"),
        Line("It falls after", words.count(math.ceil(left / points), "turn"), total=True),
    )
    return Forecast(f"Batter {target_name(structure)}", lines, ())


def is_breaking_in(state: State, unit: Unit) -> bool:
    """For a bot: whether a monster is against something that it had best go on battering."""
    attacks = state.survey.castle and unit.side is not state.setup.siege.holder
    blow = battering_of(state, unit) if attacks and not (unit.aloft or state.level_of(unit)) else None
    touched = figures_touching(state, unit) if blow and blow.damage else {}
    return any(bars_the_way(state, unit, structure) for structure in touched)


def batter(play: Play) -> None:
    """In place of fighting, each of the attacker's monsters strikes a structure that it touches."""
    side = play.state.setup.siege.holder.other
    for unit in present(play, [unit.id for unit in play.state.army(side)]):
        state = play.state
        if blow := _blow_of(state, unit):
            structure, points, sets_alight = blow
            reveal_if_hidden(play, unit.id)
            if points:
                headline = state.say(unit, "{name} {batter} {}", target_name(structure))
                damage(play, side, structure.id, points, headline, [Clashed((unit.block.pose.point,))])
            if sets_alight and can_be_damaged(play.state.structure(structure.id)):
                ignite(play, side, structure.id)
