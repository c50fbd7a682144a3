"""Hidden units coming to light, and events as one side may see them."""

import math

from msgspec.structs import replace

from board.engine.events import Event, Put
from board.engine.play import Play
from board.engine.state import State, Unit
from board.table.contact import CLOSE, distance
from board.table.sides import Side


def reveal(play: Play, unit: Unit, how: str = "") -> None:
    play.tell(unit.side, f"In sight: {unit.name}", Put(replace(unit, hidden=False)), outcome=how)


def is_touched(state: State, unit: Unit) -> bool:
    """Whether an enemy has walked into a unit, or it into an enemy."""
    near = (state.units[name] for name in state.crowd.within(unit.block.bounds(2 * CLOSE)))
    return any(
        other.side is not unit.side and distance(unit.block, other.block) <= 2 * CLOSE for other in near
    )


def nearest_hidden(state: State, side: Side, seekers: list[Unit]) -> Unit | None:
    """Of the units that are hidden from a side."""
    return min(
        (unit for unit in state.army(side.other) if unit.hidden),
        key=lambda unit: min(math.dist(unit.block.centre, seeker.block.centre) for seeker in seekers),
        default=None,
    )


def as_seen(event: Event, side: Side | None) -> Event:
    """The other side's secret keeps only its changes. With no side, nothing is left out."""
    return Event(changes=event.changes) if side and event.secret is side.other else event
