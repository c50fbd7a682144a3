"""Flat, anti-aliased shapes: fills and lines, kept in inches and drawn at any zoom."""

from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Bounds
from board.table.polygons import polygons_of
from board.view.ground.canvas import Canvas, Steps, rasterise
from board.view.ground.textures import Texture, apply_texture

LONGEST_EDGE = 1.5
"""The rasteriser steps along an edge in fixed point, and would drift off a long slanting one."""
MOST_PIXELS = 200_000
"""A larger picture is rasterised in bands, so that no step is long."""
RIM_INCHES, RIM_PIXELS = 0.055, (1.0, 2.6)
"""A rim thickens with the zoom, but only between these widths."""


@dataclass
class FlatShape:
    shape: BaseGeometry
    style: str
    bounds: Bounds
    least_scale: float

    @cached_property
    def svg(self) -> str:
        return f'<path {self.style} d="{_path(self.shape)}"/>'


class FlatShapes:
    """A layer of shapes, painted in the order that they are added, and then given a texture."""

    def __init__(self, texture: Texture | None = None) -> None:
        self._texture = texture
        self._marks: list[FlatShape] = []

    def fill(self, area: BaseGeometry, colour: str, opacity: float = 1.0) -> None:
        for polygon in polygons_of(area):
            self._add(polygon, f'fill="{colour}" fill-opacity="{opacity}"', 0.0, 0.0)

    def rim(self, shape: BaseGeometry, colour: str, opacity: float = 1.0) -> None:
        """The line that says where ground truly begins."""
        for part in shapely.get_parts(shape):
            self._add(part, f'fill="none" stroke="{colour}" stroke-opacity="{opacity}"', 0.0, 0.0)

    def lines(self, shape: BaseGeometry, colour: str, opacity: float, width: float) -> None:
        """Lines so many inches wide. They are left out at a zoom that would make them too fine to see."""
        style = f'fill="none" stroke="{colour}" stroke-opacity="{opacity}" stroke-width="{width}"'
        self._add(shape, style, width, 0.4 / width)

    def _add(self, shape: BaseGeometry, style: str, margin: float, least_scale: float) -> None:
        if shape.length:
            left, top, right, bottom = shape.bounds
            bounds = left - margin, top - margin, right + margin, bottom + margin
            self._marks.append(FlatShape(shape, style, bounds, least_scale))

    def paint(self, canvas: Canvas) -> Steps:
        marks = [
            mark for mark in self._marks if canvas.scale >= mark.least_scale and canvas.shows(mark.bounds)
        ]
        if not marks:
            return
        lefts, tops, rights, bottoms = zip(*(mark.bounds for mark in marks), strict=True)
        used = canvas.rect((min(lefts), min(tops), max(rights), max(bottoms))).inflate(8, 8)
        rim = min(max(RIM_INCHES * canvas.scale, RIM_PIXELS[0]), RIM_PIXELS[1]) / canvas.scale
        for band, part in canvas.bands(used, MOST_PIXELS):
            paths = []
            for mark in marks:
                if mark.bounds[1] - rim < part[3] and mark.bounds[3] + rim > part[1]:
                    paths.append(mark.svg)
                    yield
            body = f'<g stroke-width="{rim:.5f}" stroke-miterlimit="2">{"".join(paths)}</g>'
            picture = rasterise(
                body, band.size, canvas.scale, (-part[0] * canvas.scale, -part[1] * canvas.scale)
            )
            yield
            if self._texture:
                apply_texture(Canvas(picture, canvas.scale, part), self._texture)
            canvas.surface.blit(picture, band)


def _path(shape: BaseGeometry) -> str:
    if isinstance(shape, shapely.Polygon):
        return "".join(_run(ring) + "Z" for ring in (shape.exterior, *shape.interiors))
    if isinstance(shape, shapely.LineString):
        return _run(shape)
    return "".join(_path(part) for part in getattr(shape, "geoms", ()))


def _run(line: BaseGeometry) -> str:
    # Lines go one at a time because `segmentize` crashes Python on a collection with an empty member.
    if not line.length:
        return ""
    numbers = shapely.get_coordinates(shapely.segmentize(line, LONGEST_EDGE)).ravel().tolist()
    return "M" + ("%.3f " * len(numbers)) % tuple(numbers)
