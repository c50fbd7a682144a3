"""The polygons in one of shapely's shapes."""

from collections.abc import Iterator

from shapely import Polygon
from shapely.geometry.base import BaseGeometry


def polygons_of(shape: BaseGeometry) -> Iterator[Polygon]:
    """The polygons in any shape, leaving out stray lines and points."""
    if isinstance(shape, Polygon):
        if not shape.is_empty:
            yield shape
    else:
        for part in getattr(shape, "geoms", ()):
            yield from polygons_of(part)
