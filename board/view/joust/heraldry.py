"""Each knight's arms, and the shield and helm at which a lance is aimed."""

from typing import NamedTuple

import shapely
from pygame import Rect
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point
from board.table.polygons import points_in, polygons_of
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.theme import Colour

STEEL: Colour = (176, 182, 190)
SHIELD = shapely.box(0, 0, 1, 0.42).union(
    shapely.Point(0.2, 0.42)
    .buffer(0.8)
    .intersection(shapely.Point(0.8, 0.42).buffer(0.8))
    .intersection(shapely.box(0, 0.42, 1, 2))
)
"""One wide, and about 1.16 high."""
HELM = shapely.Polygon(
    [
        (0.3, -0.06),
        (0.27, -0.36),
        (0.34, -0.56),
        (0.5, -0.6),
        (0.66, -0.56),
        (0.73, -0.36),
        (0.7, -0.06),
        (0.5, -0.02),
    ]
)


def _third(column: int, top: float, bottom: float) -> BaseGeometry:
    return SHIELD.intersection(shapely.box(column / 3, top, (column + 1) / 3, bottom))


TARGETS: dict[str, BaseGeometry] = {
    "helm": HELM,
    # Dexter is the bearer's right, and so the left as his opponent sees it.
    **{aim: _third(at, 0, 0.36) for at, aim in enumerate(("dexter_chief", "chief_pale", "sinister_chief"))},
    **{aim: _third(at, 0.36, 0.76) for at, aim in enumerate(("dexter_fess", "fess_pale", "sinister_fess"))},
    "base": SHIELD.intersection(shapely.box(0, 0.76, 1, 2)),
}


class Arms(NamedTuple):
    """A coat of arms. Each has its own device, so that it can be told without colour."""

    name: str
    field: Colour
    pattern: str
    """The device as a miniature wears it: a key of `paints.HERALDRY`."""
    device: tuple[tuple[Point, ...], ...]
    """Bands, as lines across the shield."""
    metal: Colour = theme.CREAM


ARMS = (
    Arms("Red", (176, 48, 42), "cross", (((0.5, -1), (0.5, 2)), ((-1, 0.42), (2, 0.42)))),
    Arms("Blue", (46, 94, 170), "chevron", (((-0.1, 0.95), (0.5, 0.35), (1.1, 0.95)),), theme.BRASS),
    Arms("Green", (52, 122, 70), "bend", (((-0.1, -0.1), (1.1, 1.1)),)),
    Arms(
        "Black",
        (48, 48, 54),
        "saltire",
        (((-0.1, -0.1), (1.1, 1.1)), ((1.1, -0.1), (-0.1, 1.1))),
        theme.BRASS,
    ),
    Arms("Gold", (200, 152, 48), "fess", (((-1, 0.5), (2, 0.5)),), (60, 40, 30)),
    Arms("Purple", (112, 62, 146), "pale", (((0.5, -1), (0.5, 2)),)),
    Arms("White", (214, 208, 196), "bars", (((-1, 0.22), (2, 0.22)), ((-1, 0.66), (2, 0.66))), (176, 48, 42)),
    Arms("Orange", (206, 108, 36), "pall", (((0, 0), (0.5, 0.5), (1, 0)), ((0.5, 0.5), (0.5, 2)))),
)


class Knight(NamedTuple):
    name: str
    arms: Arms
    computer: bool


def placed(shape: BaseGeometry, corner: Point, width: float) -> BaseGeometry:
    return affinity.affine_transform(shape, [width, 0, 0, width, *corner])


def paint(
    pen: Pen, shape: BaseGeometry, fill: Colour | None, rim: Colour | None = None, width: float = 1.5
) -> None:
    for part in polygons_of(shape):
        points = points_in(part.exterior)
        if fill:
            strokes.solid(pen.surface, fill, points)
        if rim:
            strokes.line(pen.surface, rim, points, pen.px(width))


def device_of(arms: Arms) -> BaseGeometry:
    return SHIELD.intersection(shapely.MultiLineString(arms.device).buffer(0.11, join_style="mitre"))


def draw_shield(pen: Pen, arms: Arms, rect: Rect) -> None:
    """As wide as the rectangle, from its top."""
    paint(pen, placed(SHIELD, rect.topleft, rect.width), arms.field)
    paint(pen, placed(device_of(arms), rect.topleft, rect.width), arms.metal)
    paint(pen, placed(SHIELD, rect.topleft, rect.width), None, STEEL, 1.2)


def draw_helm(pen: Pen, corner: Point, width: float, dip: float = 0.0) -> None:
    """Above a shield with this top left corner and width."""
    corner = corner[0], corner[1] + dip * width
    paint(pen, placed(HELM, corner, width), STEEL, theme.NIGHT, 1)
    for slit in shapely.box(0.31, -0.39, 0.48, -0.35), shapely.box(0.52, -0.39, 0.69, -0.35):
        paint(pen, placed(slit, corner, width), theme.NIGHT)
