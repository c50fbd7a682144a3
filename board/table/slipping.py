"""A straight flight that slips past what it only grazes, and runs along a table edge met at a slant."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from board.table.geometry import Point
from board.table.march import March, Pace, glide
from board.table.obstacles import EDGE, Obstacles

STEP = 0.1
"""Inches between the slips that are tried."""
TOUCHING = 0.01


class Leeway(NamedTuple):
    slip: float
    """The most inches that a block may shift to one side, for nothing."""
    edge_angle: float
    """It runs along an edge that it meets at less than so many degrees."""


def _is_trapped(field: Obstacles, done: March) -> bool:
    """Whether a flight has ended against impassable ground, or an enemy that it could see to avoid."""
    met = done.obstacle
    if field.is_hidden(met):
        return False
    return met is not None and (met.ground is not None or met.block in field.enemies)


def flee_straight(
    field: Obstacles, start: March, way: Point, inches: float, pace: Pace, leeway: Leeway
) -> March:
    """Makes the least slip that clears its way: where it is stopped, or failing that where it sets off."""

    def onward(done: March) -> March:
        done = glide(field, done, way, inches - done.inches, pace)
        along = along_edge(field, done, way, leeway.edge_angle) if done.obstacle == EDGE else None
        return glide(field, done, along, inches - done.inches, pace) if along else done

    stopped = onward(start)
    if not _is_trapped(field, stopped):
        return stopped
    slips = (
        slipped
        for steps in range(1, round(leeway.slip / STEP) + 1)
        for origin in (stopped, start)
        for side in ((-way[1], way[0]), (way[1], -way[0]))
        if (slipped := _slipped(field, origin, side, steps * STEP))
    )
    clear = [done for done in map(onward, slips) if not _is_trapped(field, done)]
    return min(clear, key=lambda done: done.obstacle == EDGE, default=stopped)


def _slipped(field: Obstacles, done: March, side: Point, inches: float) -> March | None:
    if field.room_to_slide(done.block.outlines, side, inches)[0] < inches:
        return None
    block = done.block.moved(side, inches)
    return replace(done, block=block, track=(*done.track, block.pose), obstacle=None)


def along_edge(field: Obstacles, done: March, way: Point, degrees: float) -> Point | None:
    """The way along the edge that a block has met, unless it met that too squarely."""
    xs, ys = zip(*(corner for outline in done.block.outlines for corner in outline), strict=True)
    gap_x = field.survey.width - max(xs) if way[0] > 0 else min(xs)
    gap_y = field.survey.height - max(ys) if way[1] > 0 else min(ys)
    slant = math.sin(math.radians(degrees)) - 1e-9
    if gap_x < TOUCHING and abs(way[0]) < slant:
        return 0.0, math.copysign(1, way[1])
    if gap_y < TOUCHING and abs(way[1]) < slant:
        return math.copysign(1, way[0]), 0.0
    return None
