"""Picking up units where they are drawn, which for those on a wall or a ladder is not where they stand."""

import math
from typing import NamedTuple

import shapely

from board.engine.state import State, once_a_position
from board.table.block import Block
from board.table.geometry import Bounds, Point, along, bounds_meet, bounds_of
from board.view.table.elevation import Elevation, elevation_of

INTO_THE_WALL = 0.4
"""Inches toward the wall that hides it, beyond which a drag means that a unit is to go up."""


class ShownBases:
    """Answers as the state's own index of bases does. Those who are raised come before any behind them."""

    def __init__(self, state: State) -> None:
        elevation, self._index = elevation_of(state), state.base_index
        shown = {name: elevation.shown(unit.block) for name, unit in state.units.items() if elevation.castle}
        self._raised = {name: block for name, block in shown.items() if block is not state.units[name].block}

    def _raised_within(self, bounds: Bounds) -> list[str]:
        return [name for name, block in self._raised.items() if bounds_meet(block.extent, bounds)]

    def within(self, bounds: Bounds) -> list[str]:
        on_the_ground = (name for name in self._index.within(bounds) if name not in self._raised)
        return [*on_the_ground, *self._raised_within(bounds)]

    def nearest(self, point: Point, inches: float) -> str | None:
        gaps = [
            (shapely.Polygon(outline).distance(shapely.Point(point)), name)
            for name in self._raised_within(bounds_of([point], inches))
            for outline in self._raised[name].outlines
        ]
        if gaps and min(gaps)[0] <= (0 if self._on_the_ground(point, 0) else inches):
            return min(gaps)[1]
        return self._on_the_ground(point, inches)

    def _on_the_ground(self, point: Point, inches: float) -> str | None:
        name = self._index.nearest(point, inches)
        return None if name in self._raised else name


@once_a_position
def shown_bases(state: State) -> ShownBases:
    return ShownBases(state)


class UnitGrip(NamedTuple):
    """How a unit is held: by the figure nearest the pointer, which goes wherever its base is drawn."""

    slack: Point = (0.0, 0.0)
    """From the pointer to the middle of that base, as it is drawn."""
    lift: Point = (0.0, 0.0)
    """From there to where it stands."""
    hidden_to: float = -math.inf
    """For a base that a wall hides: the y up to which it stays on the ground."""

    def follow(self, elevation: Elevation, seen: Point, keep_level: bool = False) -> tuple[Point, Point]:
        """For the pointer at a point: where it is on the plan, and the place at which it drops the unit."""
        level = along(seen, self.lift, 1)
        if elevation.castle is None:
            return level, level
        place = along(level, self.slack, 1)
        if not (keep_level or (place[1] < self.hidden_to and not elevation.height_at(place))):
            place = elevation.place_at(along(seen, self.slack, 1))
        point = along(place, self.slack, -1)
        return point, place if any(self.lift) or elevation.height_at(place) else point


def grip_on(elevation: Elevation, block: Block, seen: Point) -> UnitGrip:
    if elevation.castle is None:
        return UnitGrip()
    pairs = zip(elevation.shown(block).bases, block.bases, strict=True)
    shown, true = min(
        ((one.centre, other.centre) for one, other in pairs), key=lambda pair: math.dist(pair[0], seen)
    )
    behind_wall = shown == true and elevation.place_at(shown) != shown
    hidden_to = true[1] + INTO_THE_WALL if behind_wall else -math.inf
    return UnitGrip(along(shown, seen, -1), along(true, shown, -1), hidden_to)
