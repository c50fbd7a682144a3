"""How each kind of dry, unbuilt ground is painted."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from board.table.survey import polygons_of
from board.view.ground import models
from board.view.ground.canvas import PaintLayer
from board.view.ground.flat_shapes import FlatShapes
from board.view.ground.scatter import Scatter, chance

SHADOW = "#16200e"
CONTOUR = "#54502a"


def inset(area: BaseGeometry, inches: float) -> BaseGeometry:
    return area.buffer(-inches, quad_segs=3)


def away_from_light(area: BaseGeometry, inches: float) -> BaseGeometry:
    return affinity.translate(area, 0.6 * inches, 0.8 * inches)


def hills(shapes: FlatShapes, contours: Sequence[Polygon], levelled: BaseGeometry) -> None:
    """Each contour adds a see-through coat, so higher ground is paler. `levelled` stays plain grass."""
    for contour in contours:
        shapes.fill(away_from_light(contour, 0.2) - contour, SHADOW, 0.2)
        shapes.fill(contour if levelled.is_empty else contour - levelled, "#dccb8a", 0.27)
        shapes.fill(contour - away_from_light(contour, 0.12), "#fff6cc", 0.3)


def woods(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    shapes.fill(area, "#3c5a2e")
    shapes.rim(area, "#1b3016")
    return [
        Scatter(models.BUSH, area, 0.8, 0.3, 0.55, lined=True),
        Scatter(models.TREE, area, 1.28, 0.78, lined=True),
    ]


def rough(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    shapes.fill(area, "#9a8a64", 0.85)
    shapes.fill(inset(area, 0.45), "#a69670", 0.45)
    shapes.rim(area, "#584a2e", 0.9)
    return [
        Scatter(models.PEBBLE, area, 0.42, 0.16, 0.55),
        Scatter(models.BUSH, area, 2.1, 0.4, 0.4),
        Scatter(models.ROCK, area, 0.92, 0.38, 0.7),
    ]


def marsh(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    shapes.fill(area, "#5c7a58", 0.9)
    shapes.fill(inset(area, 0.4), "#527460", 0.6)
    shapes.rim(area, "#27443a", 0.9)
    return [Scatter(models.PUDDLE, area, 1.35, 0.7, 0.8), Scatter(models.REEDS, area, 0.9, 0.3, 0.62)]


def gully(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    shapes.fill(area, "#997448")
    for depth in (0.3, 0.6, 0.9):
        shapes.fill(inset(area, depth), "#40291a", 0.3)
    shapes.fill(area - away_from_light(area, 0.5), "#1c1208", 0.33)
    for part in polygons_of(area):
        shapes.lines(_hachures(part), "#3a2412", 0.6, 0.05)
    shapes.rim(area, "#38240f")
    return [Scatter(models.PEBBLE, area, 0.45, 0.85, 0.45)]


def _hachures(area: Polygon) -> BaseGeometry:
    """Strokes from the rim down the slope, as on a survey map."""
    strokes = []
    for ring in shapely.get_rings(shapely.orient_polygons(area)):
        reach = np.arange(0.1, ring.length, 0.34)
        starts, ahead = (
            shapely.get_coordinates(shapely.line_interpolate_point(ring, reach + by)) for by in (0, 0.05)
        )
        inward = (ahead - starts)[:, ::-1] * (-20, 20)
        ends = starts + inward * (0.25 + 0.35 * chance(starts, 0))[:, None]
        strokes.append(np.stack([starts, ends], axis=1)[shapely.contains_xy(area, ends[:, 0], ends[:, 1])])
    return shapely.MultiLineString(np.concatenate(strokes).tolist())


def road(shapes: FlatShapes, area: BaseGeometry, route: BaseGeometry) -> list[PaintLayer]:
    """`route` includes what is covered, so that ruts run straight on to a bridge or ford."""
    shapes.fill(area, "#b79f70")
    shapes.fill(inset(route, 0.18) & area, "#cdb787")
    shapes.lines(inset(route, 0.62).boundary & area, "#9c8458", 0.4, 0.16)
    shapes.rim(area, "#74603a", 0.85)
    return [Scatter(models.PEBBLE, area, 0.9, 0.14, 0.16)]
