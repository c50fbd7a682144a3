"""Monsters that batter a wall or a gate."""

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
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.mass.resolve.losses import present
from board.games.chainmail.queries import troops_of
from rules.siege.numbers import DAMAGE, SiegeDamage


def battering_of(state: State, unit: Unit) -> SiegeDamage | None:
    """What each of its figures does to a structure in a turn."""
    nature = troops_of(state, unit).creature_traits
    return next(
        (DAMAGE[key] for key in (nature.kin, nature.saves_as, *nature.row.split()) if key in DAMAGE), None
    )


def batter(play: Play) -> None:
    """In place of fighting, each of the attacker's monsters strikes the weakest structure that it touches."""
    side = play.state.setup.siege.holder.other
    for unit in present(play, [unit.id for unit in play.state.army(side)]):
        state = play.state
        blow = battering_of(state, unit)
        idle = not (unit.routed or unit.phantom or unit.aloft or state.foes(unit) or state.level_of(unit))
        if not (blow and idle) or hooks.why_still(state, unit) or unit.get(counters.ACTED):
            continue
        if touching := figures_touching(state, unit):
            structure = min(touching, key=lambda each: (strength_of(state, each), each.id))
            reveal_if_hidden(play, unit.id)
            if points := blow.damage * touching[structure]:
                headline = state.say(unit, "{name} {batter} {}", target_name(structure))
                damage(play, side, structure.id, points, headline, [Clashed((unit.block.pose.point,))])
            if blow.sets_wood_alight and can_be_damaged(play.state.structure(structure.id)):
                ignite(play, side, structure.id)
