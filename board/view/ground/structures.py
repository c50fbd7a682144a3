"""How bridges, walls and buildings are painted."""

import math

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point, between, edges_of
from board.table.smoothing import smoothed
from board.table.survey import polygons_of
from board.table.terrain import ring_of
from board.view.ground import models
from board.view.ground.canvas import PaintLayer
from board.view.ground.flat_shapes import FlatShapes
from board.view.ground.land import SHADOW, away_from_light
from board.view.ground.scatter import Scatter, chance

ROOFS = ((176, 88, 60), (160, 74, 58), (186, 108, 66))
PLANK = 0.42


def shadow(shapes: FlatShapes, area: BaseGeometry, inches: float) -> None:
    steps = [away_from_light(area, inches * share) for share in (0.5, 1.0)]
    for step in steps:
        shapes.fill(step, SHADOW, 0.22)


def _frame(area: Polygon) -> tuple[Point, ...]:
    """The corners of the tightest rectangle, with a long side first."""
    rectangle = shapely.oriented_envelope(area)
    corners = ring_of(
        rectangle.exterior if isinstance(rectangle, Polygon) else shapely.box(*area.bounds).exterior
    )
    return corners if math.dist(*corners[:2]) >= math.dist(*corners[1:3]) else corners[1:] + corners[:1]


def bridge(shapes: FlatShapes, deck: Polygon, wet: BaseGeometry) -> None:
    """The parapets go on the two sides that the water flows under."""
    a, b, c, d = _frame(deck)
    sides = shapely.MultiLineString([(a, b), (c, d)]), shapely.MultiLineString([(b, c), (d, a)])
    if (sides[1] & wet).length / sides[1].length > (sides[0] & wet).length / sides[0].length:
        a, b, c, d = b, c, d, a
    count = max(1, round(math.dist(a, b) / PLANK))
    planks = [(between(a, b, step / count), between(d, c, step / count)) for step in range(count + 1)]
    shadow(shapes, deck, 0.36)
    shapes.fill(deck, "#b08650")
    for step in range(count):
        if tone := step * step % 3 + step % 2:
            plank = Polygon([*planks[step], *planks[step + 1][::-1]])
            shapes.fill(plank & deck, "#6e4a26", 0.11 * tone)
    shapes.lines(shapely.MultiLineString(planks) & deck, "#4c3218", 0.65, 0.04)
    parapets = shapely.MultiLineString([(a, b), (c, d)]).buffer(0.3, cap_style="flat") & deck
    shapes.fill(away_from_light(parapets, 0.12) & deck, SHADOW, 0.3)
    shapes.fill(parapets, "#6e4a28")
    shapes.rim(parapets, "#33200e")
    shapes.rim(deck, "#33200e")


def walls(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    shadow(shapes, area, 0.34)
    shapes.fill(area, "#8a877e")
    shapes.rim(area, "#302e2a")
    return [Scatter(models.WALL_STONE, area, 0.33, 0.17, lined=True)]


def building(shapes: FlatShapes, area: Polygon) -> None:
    """A hipped, tiled roof; a round or many-sided building has a pointed one."""
    a, b, c, d = _frame(area)
    middle = between(a, c)
    colour = ROOFS[int(chance(np.array([middle]), 0)[0] * len(ROOFS))]
    hip = 0.4 * math.dist(b, c) / math.dist(a, b)
    near, far = (between(between(a, d), between(b, c), share) for share in (hip, 1 - hip))
    slopes: list[tuple[Point, ...]] = [(a, b, far, near), (b, c, far), (c, d, near, far), (d, a, near)]
    if len(area.exterior.coords) > 6 and area.area > 0.99 * area.convex_hull.area and hip > 0.3:
        peak = area.centroid.x, area.centroid.y
        slopes = [(*eave, peak) for eave in edges_of(ring_of(area.exterior))]
    shadow(shapes, area, 0.6)
    shapes.fill(area, _lit(colour, 0))
    for slope in slopes:
        out_x, out_y = _outward(slope[0], slope[1], middle)
        shapes.fill(shapely.make_valid(Polygon(slope)) & area, _lit(colour, -0.6 * out_x - 0.8 * out_y))
    courses = [
        smoothed(area, depth).buffer(-depth, join_style="mitre")
        for depth in np.arange(0.28, math.dist(b, c) / 2, 0.28)[:40]
    ]
    shapes.lines(shapely.GeometryCollection(courses), "#3c1a10", 0.3, 0.035)
    if len(slopes) == 4:
        ridges = shapely.MultiLineString([(a, near, d), (b, far, c), (near, far)])
        shapes.lines(ridges & area, "#5a2a1c", 0.85, 0.09)
        _chimney(shapes, LineString([between(near, far, 0.2), between(near, far, 0.21)]), area)
    shapes.rim(area, "#33180f")


def _chimney(shapes: FlatShapes, ridge: LineString, roof: Polygon) -> None:
    stack = ridge.buffer(0.2, cap_style="square")
    if roof.contains(stack.buffer(0.4)):
        shadow(shapes, stack, 0.25)
        shapes.fill(stack, "#b4ada0")
        for flue in polygons_of(stack.buffer(-0.09)):
            shapes.fill(flue, "#2c2622")


def _outward(start: Point, end: Point, middle: Point) -> Point:
    length = math.dist(start, end) or 1.0
    x, y = (end[1] - start[1]) / length, (start[0] - end[0]) / length
    return (x, y) if x * (start[0] - middle[0]) + y * (start[1] - middle[1]) > 0 else (-x, -y)


def _lit(colour: tuple[int, int, int], facing: float) -> str:
    return "#" + bytes(min(255, round(part * (1 + 0.24 * facing))) for part in colour).hex()
