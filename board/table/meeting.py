"""When two blocks that are both on the move first touch, or first come near each other."""

import math
from collections.abc import Callable
from typing import NamedTuple

from board.table.block import Block
from board.table.contact import distance
from board.table.geometry import Bounds, Outline, Point
from board.table.sweep import SKIN, overlap, penetration, slide

HALVINGS = 22
"""Of a motion, in the search for a moment within it."""
ROUNDING = 1e-9


class Motion(NamedTuple):
    """What one block does in a short time."""

    start: Block
    end: Block
    curve: Callable[[float], Block] | None = None
    """The block at each share of the time, unless it slides evenly in a straight line."""

    @property
    def shift(self) -> Point:
        return self.end.pose.x - self.start.pose.x, self.end.pose.y - self.start.pose.y

    @property
    def is_still(self) -> bool:
        return self.end is self.start

    @property
    def bounds(self) -> Bounds:
        one, other = self.start.extent, self.end.extent
        return min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3])

    def at(self, share: float) -> Block:
        if self.is_still or share <= 0:
            return self.start
        return self.curve(share) if self.curve else self.start.moved(self.shift, share)


def standing(block: Block) -> Motion:
    return Motion(block, block)


def overlap_of(one: Block, other: Block) -> tuple[float, Point]:
    """As `penetration`, for the parts of two blocks that overlap most, or are nearest."""
    return max(penetration(mine, theirs) for mine in one.outlines for theirs in other.outlines)


def overlaps(one: Block, other: Block) -> bool:
    return any(overlap(mine, theirs) for mine in one.outlines for theirs in other.outlines)


def closing_shift(one: Motion, other: Motion) -> Point:
    """How the first block moves as seen from the second."""
    (x, y), (other_x, other_y) = one.shift, other.shift
    return x - other_x, y - other_y


def inches_to_meet(outlines: tuple[Outline, ...], shift: Point, others: tuple[Outline, ...]) -> float:
    """How far some outlines would go the way of a shift before they ran into others. It may be infinite."""
    length = math.hypot(*shift)
    if length < ROUNDING:
        return math.inf
    way = shift[0] / length, shift[1] / length
    return min(slide(mine, way, theirs) for mine in outlines for theirs in others)


def first_touch(one: Motion, other: Motion) -> float | None:
    """The share of the time at which two blocks run into each other. Sliding edge to edge is no touch."""

    def depth(share: float) -> float:
        return overlap_of(one.at(share), other.at(share))[0]

    if one.curve or other.curve:
        deepest = overlap_of(one.end, other.end)[0]
        if deepest <= SKIN or deepest <= (allowed := max(0.0, depth(0)) + ROUNDING):
            return None
        return _last_share(lambda share: depth(share) <= allowed)
    shift = closing_shift(one, other)
    inches, length = inches_to_meet(one.start.outlines, shift, other.start.outlines), math.hypot(*shift)
    if inches > length:
        return None
    touch, allowed = inches / length, max(SKIN, depth(0) + ROUNDING)
    return touch if depth(1) > allowed or depth((touch + 1) / 2) > allowed else None


def first_within(one: Motion, other: Motion, inches: float) -> float | None:
    """The share of the time at which two blocks that are closing are first so near each other."""

    def clearance(share: float) -> float:
        blocks = one.at(share), other.at(share)
        depth = overlap_of(*blocks)[0]
        return distance(*blocks) if -inches <= depth < 0 else -depth  # exact where it matters

    if (last := clearance(1)) >= inches or last >= (first := clearance(0)) - ROUNDING:
        return None
    return 0.0 if first <= inches else _last_share(lambda share: clearance(share) > inches)


def _last_share(holds: Callable[[float], bool]) -> float:
    """The last share of the time at which something holds that does so at the start, and not at the end."""
    early, late = 0.0, 1.0
    if not holds(2.0**-HALVINGS):
        return early
    for _ in range(HALVINGS):
        middle = (early + late) / 2
        early, late = (middle, late) if holds(middle) else (early, middle)
    return early
