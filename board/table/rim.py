"""The rim of a patch of ground, for the two questions that every step of a march asks of it.

A call to shapely costs more than going round a rim of the usual size, so these are worked out here.
"""

import math
from itertools import pairwise

from shapely import Polygon

from board.table.caching import cached
from board.table.geometry import Bounds, Outline, Point, bounds_of
from board.table.polygons import points_in


class Rim:
    def __init__(self, area: Polygon) -> None:
        rings = area.exterior, *area.interiors
        self._rings = [points_in(ring) for ring in rings]

    @cached
    def _segments(self) -> list[tuple[Outline, Bounds]]:
        pairs = (pair for ring in self._rings for pair in pairwise(ring))
        return [(pair, bounds_of(pair)) for pair in pairs if math.dist(*pair) > 1e-9]

    def within(self, bounds: Bounds) -> list[Outline]:
        """The segments whose own bounds meet some."""
        left, top, right, bottom = bounds
        return [
            segment
            for segment, (x0, y0, x1, y1) in self._segments
            if x0 <= right and left <= x1 and y0 <= bottom and top <= y1
        ]

    def passages(self, start: Point, way: Point, breadth: float) -> list[tuple[float, float]]:
        """The inches, ahead or behind, between which an edge that moves along a line is on the patch.

        The edge reaches `breadth` to the right of the line. It is on the patch wherever it cuts the rim,
        and wherever its left end is inside.
        """
        wx, wy = way
        level, beside = start[0] * wx + start[1] * wy, start[1] * wx - start[0] * wy
        cuts, crossings = [], []
        for ring in self._rings:
            x0, y0 = ring[0]
            right0 = y0 * wx - x0 * wy - beside
            for x1, y1 in ring:
                right1 = y1 * wx - x1 * wy - beside
                if (right0 >= 0 or right1 >= 0) and (right0 <= breadth or right1 <= breadth):
                    first, last = x0 * wx + y0 * wy - level, x1 * wx + y1 * wy - level
                    slope = (last - first) / (right1 - right0 or 1.0)
                    first -= slope * (right0 if right0 < 0 else right0 - breadth if right0 > breadth else 0.0)
                    last -= slope * (right1 if right1 < 0 else right1 - breadth if right1 > breadth else 0.0)
                    cuts.append((first, last) if first < last else (last, first))
                    if right0 < 0 or right1 < 0:
                        crossings.append(first if right0 < 0 else last)
                x0, y0, right0 = x1, y1, right1
        crossings.sort()
        return _joined([*cuts, *zip(crossings[::2], crossings[1::2], strict=True)])


def _joined(lengths: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Those that meet or overlap are made one."""
    joined: list[tuple[float, float]] = []
    for start, end in sorted(lengths):
        if not joined or start > joined[-1][1] + 1e-9:
            joined.append((start, end))
        elif end > joined[-1][1]:
            joined[-1] = joined[-1][0], end
    return joined
