"""Arrows, as a battle map or a teacher draws them."""

import math
from collections.abc import Sequence
from itertools import pairwise

from pygame import Rect

from board.table.geometry import Point, Pose, bearing
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.theme import Colour


def draw_arrow(
    pen: Pen, pixels: Sequence[Point], colour: Colour, width: float = 5, dashed: bool = False
) -> None:
    """Along a path, with a dark rim. One too short for its own head is not drawn."""
    head, path = pen.px(width * 2 + 7), list(pixels)
    if sum(math.dist(*leg) for leg in pairwise(path)) < head:
        return
    tip = path[-1]
    while len(path) > 1 and math.dist(path[-1], tip) < head:
        path.pop()
    point = Pose(*tip, bearing(path[-1], tip))
    path.append(point.at(0, -head * 0.9))
    barbs = [tip, point.at(head * 0.48, -head), point.at(-head * 0.48, -head)]
    if dashed:
        strokes.dashes(pen.surface, colour, path, pen.px(width))
    else:
        strokes.line(pen.surface, theme.NIGHT, path, pen.px(width + 2.5))
        strokes.line(pen.surface, colour, path, pen.px(width))
    strokes.line(pen.surface, theme.NIGHT, barbs, pen.px(2.5), closed=True)
    strokes.solid(pen.surface, colour, barbs)


def draw_pointing(pen: Pen, at: Point, within: Rect, gap: float = 0) -> None:
    """A stout arrow at a pixel, from the side that has more room. It stops `gap` pixels short."""
    way = 1 if at[0] < within.centerx else -1
    tip = at[0] + way * gap, at[1]
    draw_arrow(pen, [(tip[0] + way * pen.px(78), tip[1] - pen.px(26)), tip], theme.BRASS, 11)
