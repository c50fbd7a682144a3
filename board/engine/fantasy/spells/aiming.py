"""Pointing a spell at a unit."""

from board.engine.fantasy.effects import Laid
from board.engine.fantasy.scales import scale_of
from board.engine.fantasy.situation import nature_of, unit_at
from board.engine.orders import Refusal
from board.engine.state import State, Unit
from board.table.geometry import Point, Pose
from rules.fantasy.tables import GRADES


def reach_of(state: State, caster: Unit) -> float:
    return GRADES[nature_of(state, caster).grade].reach


def laid_on(state: State, caster: Unit, at: Point, friendly: bool | None, most: int | None = None) -> Laid:
    """On the unit at a point, of up to so many figures. At 1:1, on that many of a man's group."""
    unit = unit_at(state, at, caster.side)
    if unit is None or friendly not in (None, unit.side is caster.side):
        raise Refusal(f"Point at {'a unit' if friendly is None else 'a friend' if friendly else 'an enemy'}.")
    if most and unit.figures > most:
        raise Refusal(
            f"{unit.name} are too many: it takes {'one figure' if most == 1 else f'up to {most} figures'}."
        )
    band = [it for it in scale_of(state).band(state, unit) if it.side is caster.side or not it.hidden][:most]
    outlines = tuple(it.block.frame.shrunk(-0.3).outline for it in band)
    return Laid(Pose(*unit.block.centre), outlines, tuple(it.id for it in band), unit.group or unit.name)
