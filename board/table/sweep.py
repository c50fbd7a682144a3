"""When a convex outline that slides or swings first runs into another.

Both are exact, so that nothing tunnels through a thin wall. Outlines may lie edge to edge and slide
along each other: they collide only if they would overlap by more than `SKIN`.
"""

import math
from collections.abc import Sequence

from board.table.geometry import Outline, Point

SKIN = 0.001


def span(points: Sequence[Point], ax: float, ay: float) -> tuple[float, float]:
    """The least and the most that some points lie along an axis."""
    low, high = math.inf, -math.inf
    for x, y in points:
        along = x * ax + y * ay
        low, high = along if along < low else low, along if along > high else high
    return low, high


def _axes(one: Outline, other: Outline) -> list[tuple[float, float, float, float]]:
    """For each axis that could part two rectangles or segments: its direction, and how far `one` must
    move along it to begin and to cease overlapping `other`."""
    (x0, y0), (x1, y1), (x2, y2) = one[0], one[1], one[len(one) // 2]
    (u0, v0), (u1, v1), (u2, v2) = other[0], other[1], other[len(other) // 2]
    # Each is a centre, and a length and a breadth square to each other. A segment has no breadth.
    dx, dy = (u0 + u2 - x0 - x2) / 2, (v0 + v2 - y0 - y2) / 2
    length, breadth = math.hypot(x1 - x0, y1 - y0), math.hypot(x2 - x1, y2 - y1)
    long, broad = math.hypot(u1 - u0, v1 - v0), math.hypot(u2 - u1, v2 - v1)
    ex, ey, fx, fy = (x1 - x0) / length, (y1 - y0) / length, (u1 - u0) / long, (v1 - v0) / long
    cos, sin = abs(ex * fx + ey * fy), abs(ex * fy - ey * fx)
    axes = []
    for ax, ay, across in (
        (ex, ey, length + long * cos + broad * sin),
        (-ey, ex, breadth + long * sin + broad * cos),
        (fx, fy, long + length * cos + breadth * sin),
        (-fy, fx, broad + length * sin + breadth * cos),
    ):
        apart = dx * ax + dy * ay
        axes.append((ax, ay, apart - across / 2, apart + across / 2))
    return axes


def overlap(one: Outline, other: Outline) -> bool:
    for _, _, begin, cease in _axes(one, other):  # noqa: SIM110
        if not -begin > 3 * SKIN < cease:
            return False
    return True


def penetration(one: Outline, other: Outline) -> tuple[float, Point]:
    """How deep two outlines overlap, negative if they are apart; and the way from `one` into `other`."""
    depths = []
    for ax, ay, begin, cease in _axes(one, other):
        depths += [(-begin, (ax, ay)), (cease, (-ax, -ay))]
    return min(depths)


def overlapping_stretch(mover: Outline, way: Point, other: Outline) -> tuple[float, float]:
    """The inches along a line, ahead or behind, between which `mover` would plainly overlap `other`."""
    enter, leave = -math.inf, math.inf
    for ax, ay, begin, cease in _axes(mover, other):
        speed, begin, cease = way[0] * ax + way[1] * ay, begin + 4 * SKIN, cease - 4 * SKIN
        if begin >= cease or (abs(speed) < 1e-9 and not begin < 0 < cease):
            return math.inf, -math.inf
        if abs(speed) >= 1e-9:
            first, last = sorted((begin / speed, cease / speed))
            enter, leave = max(enter, first), min(leave, last)
    return enter, leave


def slide(mover: Outline, way: Point, other: Outline) -> float:
    """The inches that `mover` can go before it meets `other`; infinite if it never does."""
    axes = _axes(mover, other)
    skin = max(SKIN, min([-begin if -begin < cease else cease for _, _, begin, cease in axes]) + 1e-7)
    touch, enter, leave = 0.0, 0.0, math.inf
    for ax, ay, begin, cease in axes:
        speed = way[0] * ax + way[1] * ay
        if speed < 0:
            speed, begin, cease = -speed, -cease, -begin
        if speed < 1e-9:
            if -begin <= skin or cease <= skin:
                return math.inf
            continue
        if begin / speed > touch:
            touch = begin / speed
        if (begin + skin) / speed > enter:
            enter = (begin + skin) / speed
        if (cease - skin) / speed < leave:
            leave = (cease - skin) / speed
    return touch if enter < leave else math.inf


def swing(mover: Outline, pivot: Point, clockwise: bool, other: Outline) -> float:
    """The degrees that `mover` can turn before it meets `other`; infinite if it never does.

    The caller shrinks `mover` by twice `SKIN`, and the answer stops short by as much.
    """
    turn = 1 if clockwise else -1
    meetings = [*_corner_meetings(mover, pivot, turn, other), *_corner_meetings(other, pivot, -turn, mover)]
    return math.degrees(max(0.0, min(meetings, default=math.inf)))


def _corner_meetings(corners: Outline, pivot: Point, turn: int, outline: Outline) -> list[float]:
    """The angles at which circling corners would cross into a clockwise outline."""
    px, py = pivot
    arms = [(x - px, y - py, (x - px) ** 2 + (y - py) ** 2) for x, y in corners]
    (x0, y0), found = outline[-1], []
    for x1, y1 in outline:
        length = math.hypot(x1 - x0, y1 - y0)
        ux, uy = (x1 - x0) / length, (y1 - y0) / length
        foot, offset = (px - x0) * ux + (py - y0) * uy, (x0 - px) * uy - (y0 - py) * ux
        offset *= offset
        for x, y, squared in arms:
            # Of the two places where the circle cuts the edge's line, this one leads inward.
            if squared > offset and 0 <= (distance := foot + turn * math.sqrt(squared - offset)) <= length:
                angle = math.atan2(y0 + uy * distance - py, x0 + ux * distance - px) - math.atan2(y, x)
                found.append((turn * angle + 1e-6) % math.tau - 2 * SKIN / math.sqrt(squared))
        x0, y0 = x1, y1
    return found
