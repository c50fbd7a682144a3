"""The simple solids and washes of which a castle's parts are modelled."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Outline, Point, Pose, bearing, between, edges_of
from board.table.polygons import points_in, polygons_of
from board.view.ground.light import UP, Point3, drawn_at, light_on, lit
from board.view.ground.mesh import Mesh, Panel
from board.view.miniatures.paints import Rgb

DARK: Rgb = (28, 24, 24)
IRON: Rgb = (50, 50, 56)
SHADE: Rgb = (168, 174, 196)
"""What a colour is multiplied by in a cast shadow."""
WOOD: Rgb = (146, 104, 62)
CUT_WOOD: Rgb = (214, 178, 122)
INK = 0.018
"""Inches across an outline."""


class Detail(NamedTuple):
    """Something to add to a mesh. Of two, that with the greater depth is nearer, and is added later."""

    depth: float
    add: Callable[[], object]


def add_in_order(details: Iterable[Detail]) -> None:
    for detail in sorted(details, key=lambda detail: detail.depth):
        detail.add()


def toned(colour: Rgb, tone: float) -> Rgb:
    return lit(colour, (1, 1, 1), tone)


def behind(left: Point, right: Point, depth: float, overhang: float = 0.0) -> Outline:
    """The rectangle behind an edge, which may also stand out from it. Its first side is the outer one."""
    middle, half = Pose(*between(left, right), bearing(left, right) + 90), math.dist(left, right) / 2
    corners = (half, overhang), (-half, overhang), (-half, overhang - depth), (half, overhang - depth)
    return tuple(middle.at(*corner) for corner in corners)


def rectangle(middle: Pose, width: float, depth: float) -> Outline:
    return behind(middle.at(width / 2, 0), middle.at(-width / 2, 0), depth, depth / 2)


def sides_in_view(mesh: Mesh, outline: Outline, low: float, high: float) -> list[Panel]:
    """Of a convex outline from `behind` or `rectangle`."""
    panels = (Panel.upright(mesh, left, right, high - low, low) for left, right in edges_of(outline))
    return [panel for panel in panels if panel.in_view and panel.width > 0.004]


def ink(mesh: Mesh, outline: Outline, low: float, high: float) -> None:
    """The dark line round a prism that is about to be added, like that round a miniature."""
    corners = [drawn_at((*corner, height)) for corner in outline for height in (low + 2 * INK, high)]
    line = shapely.MultiPoint(corners).convex_hull.buffer(INK, join_style="bevel")
    mesh.polygon(points_in(line), (74, 64, 56))


def prism(mesh: Mesh, outline: Outline, low: float, high: float, colour: Rgb) -> None:
    for side in sides_in_view(mesh, outline, low, high):
        side.fill(colour, 0.94)
    mesh.face([(*corner, high) for corner in outline], lit(colour, light_on(UP)))


def beam(mesh: Mesh, start: Point3, end: Point3, width: float, colour: Rgb, pointed: bool = False) -> None:
    """A round pole, lit on its left. A pointed one is sharpened beyond its end."""
    mesh.stick(start, end, (width, width), toned(colour, 0.5))
    for shift, share, tone in (0.08, 0.72, 0.82), (0.2, 0.3, 1.05):
        near, far = ((x - shift * width, y - shift * width / 2, z) for x, y, z in (start, end))
        mesh.stick(near, far, (width * share, width * share), toned(colour, tone))
    if pointed:
        share = 1.7 * width / (math.dist(start, end) or 1)
        x, y, z = (far + (far - near) * share for near, far in zip(start, end, strict=True))
        mesh.stick(end, (x, y, z), (width, 0.0), toned(CUT_WOOD, 0.72))
        mesh.stick((end[0] - width / 5, end[1], end[2]), (x, y, z), (width * 0.55, 0.0), CUT_WOOD)


def wash_level(mesh: Mesh, area: BaseGeometry, height: float, tint: Rgb) -> None:
    """Darkens an area that has no holes, at some height."""
    for part in polygons_of(area):
        mesh.wash([drawn_at((x, y, height)) for x, y in part.exterior.coords], tint)


def wash_band(panel: Panel, low: float, high: float, tint: Rgb) -> None:
    """Darkens a panel from side to side, between two heights."""
    panel.wash([(0, low), (panel.width, low), (panel.width, high), (0, high)], tint)
