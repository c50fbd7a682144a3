"""How each kind of dry, unbuilt ground is painted."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from board.table.geometry import between
from board.table.polygons import polygons_of
from board.view.ground import models, plants
from board.view.ground.canvas import PaintLayer
from board.view.ground.flat_shapes import FlatShapes
from board.view.ground.houses import corners_of
from board.view.ground.scatter import Rows, Scatter, chance, places_in, thinned_spacing

MOST_BLOTS = 600
FURROW, MOST_FURROWS = 0.42, 300


def inset(area: BaseGeometry, inches: float) -> BaseGeometry:
    return area.buffer(-inches, quad_segs=3)


def away_from_light(area: BaseGeometry, inches: float) -> BaseGeometry:
    return affinity.translate(area, 0.6 * inches, 0.8 * inches)


def blots(area: BaseGeometry, spacing: float, radius: float, share: float) -> BaseGeometry:
    """Irregular patches inside an area."""
    spacing = thinned_spacing(area, spacing, MOST_BLOTS)
    places = places_in(inset(area, radius), spacing, 0.9)
    places = places[chance(places, 3) < share]
    angles = np.linspace(0, math.tau, 18, endpoint=False)
    phase, size = (chance(places, salt)[:, None] for salt in (4, 5))
    reach = (
        radius
        * (0.45 + 0.5 * size)
        * (1 + 0.2 * np.sin(2 * angles + 40 * phase) + 0.14 * np.sin(3 * angles + 90 * phase))
    )
    outlines = places[:, None] + reach[:, :, None] * np.column_stack(
        [1.15 * np.cos(angles), 0.75 * np.sin(angles)]
    )
    return shapely.union_all([Polygon(), *map(Polygon, outlines)]) & area


def _feather(shapes: FlatShapes, area: BaseGeometry, colour: str, inches: float, opacity: float) -> None:
    """A colour that fades out over so many inches beyond an area."""
    for share in 1.0, 0.66, 0.33:
        shapes.fill(area.buffer(inches * share, quad_segs=3), colour, opacity / 3)


def _verge(area: BaseGeometry) -> PaintLayer:
    """Long grass along a rim."""
    return Rows(plants.TUFT, area.boundary, 0.2, 0.07, 0.55)


def meadow(area: BaseGeometry) -> list[PaintLayer]:
    return [
        Scatter(plants.TUFT, area, 0.62, 0.1, 0.4, drifts=True),
        Scatter(plants.WILD_FLOWERS, area, 0.9, 0.3, 0.12, drifts=True),
    ]


def hills(
    shapes: FlatShapes, contours: Sequence[Polygon], showing: BaseGeometry, levelled: BaseGeometry
) -> list[PaintLayer]:
    """Each contour adds a see-through coat, so higher ground is paler. `levelled` stays plain grass."""
    for contour in contours:
        shapes.fill(contour if levelled.is_empty else contour - levelled, "#d8d080", 0.31)
    slopes = (
        shapely.union_all([Polygon(), *(contour - inset(contour, 0.9) for contour in contours)]) & showing
    )
    return [
        Scatter(models.PEBBLE, slopes, 0.4, 0.1, 0.14, drifts=True),
        Scatter(models.ROCK, slopes, 1.1, 0.3, 0.07, drifts=True),
    ]


def woods(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    shapes.fill(area, "#42522a")
    shapes.fill(blots(area, 1.1, 0.7, 0.7), "#5c4a2c", 0.6)
    return [
        Scatter(plants.TUFT, area, 0.5, 0.1, 0.4),
        Scatter(plants.BUSH, area, 0.9, 0.35, 0.3, lined=True),
    ]


def rough(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    shapes.fill(area, "#7e7258", 0.85)
    shapes.fill(blots(area, 0.9, 0.7, 0.7), "#94886e", 0.6)
    shapes.fill(blots(area, 1.3, 0.5, 0.6), "#6c7440", 0.6)
    return [
        _verge(area),
        Scatter(models.PEBBLE, area, 0.34, 0.14, 0.5, drifts=True),
        Scatter(plants.TUFT, area, 0.5, 0.1, 0.4),
        Scatter(plants.BUSH, area, 1.7, 0.4, 0.45),
        Scatter(models.ROCK, area, 0.95, 0.4, 0.6),
    ]


def marsh(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    shapes.fill(area, "#5c7448", 0.92)
    shapes.fill(blots(area, 0.9, 0.6, 0.7), "#4a4c32", 0.6)
    return [
        _verge(area),
        Scatter(plants.TUFT, area, 0.4, 0.1, 0.4),
        Scatter(plants.REEDS, area, 0.62, 0.22, 0.42, drifts=True),
    ]


def gully(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    _feather(shapes, area, "#8c8050", 0.4, 0.7)
    shapes.fill(area, "#8c7450")
    shapes.fill(blots(area, 0.7, 0.4, 0.5), "#68703c", 0.55)
    for depth in 0.35, 0.6, 0.85:
        shapes.fill(inset(area, depth), "#5e4a34", 0.25)
    return [
        _verge(area),
        Scatter(models.PEBBLE, area, 0.32, 0.7, 0.5),
        Scatter(models.ROCK, area, 1.3, 0.8, 0.3),
    ]


def hedge(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    shapes.fill(area, "#3a4022")
    # Bushes lean up the screen, so they are planted toward the near side.
    bed = area & affinity.translate(area, 0, 0.2)
    return [Scatter(plants.HEDGE, bed, 0.4, 0.1, lined=True)]


def field(shapes: FlatShapes, area: BaseGeometry) -> list[PaintLayer]:
    """Each field is ploughed along its length, and grows either corn or cabbages."""
    crops: list[PaintLayer] = [_verge(area)]
    for plot in polygons_of(area):
        a, b, c, d = corners_of(plot)
        count = max(1, min(MOST_FURROWS, round(math.dist(b, c) / FURROW)))
        shares = [(row + 0.5) / count for row in range(count)]
        rows = shapely.MultiLineString([(between(a, d, share), between(b, c, share)) for share in shares])
        ridges = rows & inset(plot, 0.18)
        ripe = chance(np.array([between(a, c)]), 0)[0] < 0.5
        shapes.fill(plot, "#a4843e" if ripe else "#6a4c30")
        shapes.lines(away_from_light(ridges, 0.13), "#2c1c10", 0.4, 0.15)
        shapes.lines(ridges, "#c8a650" if ripe else "#8e6c46", 0.8, 0.17)
        crops.append(
            Rows(plants.CORN, ridges, 0.17, 0.03) if ripe else Rows(plants.CABBAGE, ridges, 0.3, 0.02, 0.85)
        )
    return crops


def yards(shapes: FlatShapes, buildings: BaseGeometry, walls: BaseGeometry) -> None:
    """Trodden earth round buildings, and the footings that show exactly where they and walls stand."""
    _feather(shapes, buildings, "#94805a", 0.6, 0.9)
    _feather(shapes, walls, "#4c5430", 0.2, 0.6)
    shapes.fill(buildings, "#7c7464")
    shapes.fill(walls, "#5e5a50")


def castle_yard(shapes: FlatShapes, footings: BaseGeometry, bailey: BaseGeometry) -> None:
    """Bare earth along the foot of the walls, and grass that the garrison has worn thin."""
    _feather(shapes, footings, "#7c6c48", 0.8, 0.9)
    for inches in 0.0, 0.5, 1.2:
        shapes.fill(inset(bailey, inches), "#a8946a", 0.15)
    for spacing, radius in (3.1, 1.7), (1.9, 0.9), (1.1, 0.45):
        _feather(shapes, blots(bailey, spacing, radius, 0.55), "#a8926a", 0.25, 0.33)


def road(shapes: FlatShapes, area: BaseGeometry, route: BaseGeometry) -> list[PaintLayer]:
    """`route` includes what is covered, so that ruts run straight on to a bridge or ford."""
    _feather(shapes, area, "#968c58", 0.3, 0.6)
    shapes.fill(area, "#a08a60")
    for depth in 0.1, 0.22, 0.36:
        shapes.fill(inset(route, depth) & area, "#bea87c", 0.4)
    shapes.fill(blots(area, 1.2, 0.6, 0.5), "#9a8258", 0.22)
    for depth, opacity in (0.66, 0.34), (0.88, 0.16):
        ruts = inset(route, depth).boundary & area
        shapes.lines(away_from_light(ruts, 0.07), "#dcc89c", opacity, 0.08)
        shapes.lines(ruts, "#745c3a", opacity, 0.13)
    return [
        Scatter(models.PEBBLE, area, 0.6, 0.12, 0.14, drifts=True),
        Rows(plants.TUFT, route.boundary & area.buffer(0.01), 0.2, 0.07, 0.55),
    ]
