"""Which figures of two blocks stand edge to edge."""

import math
from functools import lru_cache
from typing import NamedTuple

from board.table.block import Arc, Block
from board.table.geometry import Bounds, Outline, Point, bounds_meet, bounds_of, gap, nearest_on_outline

CLOSE = 0.01
"""Edges this near each other touch."""
SHARED = 0.05
"""Touching edges must share this much: corners do not count."""
PARALLEL = 0.05
"""Degrees within which two edges are parallel."""


class Touch(NamedTuple):
    figure: int
    own_side: Arc
    enemy_side: Arc


def touches(block: Block, enemy: Block) -> list[Touch]:
    """Each edge of a figure that lies along the enemy."""
    if abs((enemy.pose.heading - block.pose.heading + 45) % 90 - 45) > PARALLEL:
        return []
    return list(_touches(block, enemy)) if bounds_meet(block.bounds(2 * CLOSE), enemy.bounds()) else []


@lru_cache(maxsize=512)
def _touches(block: Block, enemy: Block) -> tuple[Touch, ...]:
    def box(outline: Outline) -> Bounds:
        return bounds_of(map(block.pose.local, outline))

    theirs = [(box(part.outline), part.pose.heading) for part in enemy.parts]
    width, depth = block.base
    start, found = -block.width / 2, []
    for figure in range(block.figures):
        if figure < block.in_ranks:
            rank, file = divmod(figure, block.files)
            left, ahead, facing = start + file * width, -rank * depth, block.pose.heading
            back, right = ahead - depth, left + width
        else:
            lap = block.parts[figure - block.figures]
            (left, back, right, ahead), facing = box(lap.outline), lap.pose.heading
        for (their_left, their_back, their_right, their_ahead), heading in theirs:
            if min(right, their_right) - max(left, their_left) >= SHARED:
                gaps = (0, their_back - ahead), (180, back - their_ahead)
            elif min(ahead, their_ahead) - max(back, their_back) >= SHARED:
                gaps = (90, their_left - right), (270, left - their_right)
            else:
                continue
            for turn, distance in gaps:
                if abs(distance) <= CLOSE:
                    outward = block.pose.heading + turn
                    sides = Arc.at(outward - facing), Arc.at(outward + 180 - heading)
                    found.append(Touch(figure, *sides))
    return tuple(found)


@lru_cache(maxsize=512)
def distance(block: Block, other: Block) -> float:
    return min(gap(mine, theirs) for mine in block.outlines for theirs in other.outlines)


def meets_front(block: Block, other: Block) -> bool:
    return any(gap(block.front, outline) <= CLOSE for outline in other.outlines)


def nearest_points(outline: Outline, block: Block) -> tuple[Point, Point]:
    """The point on an outline and the point on a block that are closest together."""
    pairs = [(nearest_on_outline(corner, outline), corner) for corner in block.corners]
    pairs += [(corner, nearest_on_outline(corner, part)) for corner in outline for part in block.outlines]
    return min(pairs, key=lambda pair: math.dist(*pair))


@lru_cache(maxsize=64)
def skew_touch(block: Block, enemy: Block) -> Touch:
    """The one figure that fights when two blocks meet without lying edge to edge."""
    gaps = [min(gap(base.outline, part) for part in enemy.outlines) for base in block.bases]
    figure = next(figure for figure, inches in enumerate(gaps) if inches <= min(gaps) + CLOSE)
    base = block.bases[figure]
    point = nearest_points(base.outline, enemy)[1]
    return Touch(figure, base.quarter_of(point), enemy.frame.quarter_of(base.centre))
