"""Pointing a spell at a unit, or at a place for something new."""

from board.engine.movement.collisions import room_in_sight
from board.engine.movement.leaping import centred
from board.engine.orders import Refusal
from board.engine.state import State, Unit
from board.games.chainmail.fantasy.queries import creature_traits_of, nearest_enemy, unit_at, vacancy
from board.games.chainmail.fantasy.spells.in_force import SpellPlacement
from board.games.chainmail.mass.formations import line_files
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from board.table.geometry import Point, Pose, bearing
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy.tables import GRADES


def reach_of(state: State, caster: Unit) -> float:
    return GRADES[creature_traits_of(state, caster).grade].reach


def laid_on(
    state: State, caster: Unit, at: Point, friendly: bool | None, most: int | None = None
) -> SpellPlacement:
    """On the unit at a point, of up to so many figures. At 1:1, on that many of a man's group."""
    unit = unit_at(state, at, caster.side)
    if unit is None or friendly not in (None, unit.side is caster.side):
        raise Refusal(f"Point at {'a unit' if friendly is None else 'a friend' if friendly else 'an enemy'}.")
    if most and unit.figures > most:
        raise Refusal(
            state.say(
                unit,
                "{name} {are} too many: it takes {}.",
                "one figure" if most == 1 else f"up to {most} figures",
            )
        )
    band = [
        other for other in scale_of(state).band(state, unit) if other.side is caster.side or not other.hidden
    ][:most]
    outlines = tuple(other.block.frame.shrunk(-0.3).outline for other in band)
    return SpellPlacement(
        Pose(*unit.block.centre), outlines, tuple(other.id for other in band), unit.group or unit.name
    )


def room_for(state: State, caster: Unit, troops: ChainmailTroop, figures: int, at: Point) -> Block:
    """Facing the nearest enemy."""
    enemy = nearest_enemy(state, caster)
    heading = bearing(at, enemy.block.centre) if enemy else caster.block.pose.heading
    block = Block(Pose(*at), figures, line_files(figures, troops.base_size), troops.base_size)
    if found := room_in_sight(vacancy(state, caster.side, troops), centred(block, at, heading), 2):
        return found
    raise Refusal("There is no room there.")


def toward_the_enemy(state: State, caster: Unit, inches: float) -> Point | None:
    enemy = nearest_enemy(state, caster)
    return (
        Pose(*caster.block.centre, bearing(caster.block.centre, enemy.block.centre)).at(0, inches)
        if enemy
        else None
    )
