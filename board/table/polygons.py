"""The polygons and the points in one of shapely's shapes."""

from collections.abc import Iterator

from shapely import Polygon, get_coordinates
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point


def points_in(shape: BaseGeometry) -> list[Point]:
    """Those that a shape is drawn through. A ring ends with its first again."""
    return [(x, y) for x, y in get_coordinates(shape).tolist()]


def polygons_of(shape: BaseGeometry) -> Iterator[Polygon]:
    """The polygons in any shape, leaving out stray lines and points."""
    if isinstance(shape, Polygon):
        if not shape.is_empty:
            yield shape
    else:
        for part in getattr(shape, "geoms", ()):
            yield from polygons_of(part)
