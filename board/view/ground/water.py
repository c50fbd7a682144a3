"""How streams, rivers, ponds and fords are painted. Waters that meet share their banks."""

from collections.abc import Mapping

import shapely
from shapely.geometry.base import BaseGeometry

from board.table.terrain import Ground
from board.view.ground import models, plants
from board.view.ground.canvas import PaintLayer
from board.view.ground.flat_shapes import FlatShapes
from board.view.ground.land import away_from_light, blots, inset
from board.view.ground.scatter import Rows, Scatter

SHALLOW_AND_DEEP = {
    Ground.STREAM: ("#86a8a0", "#4a8aa8"),
    Ground.RIVER: ("#628e94", "#27506e"),
    Ground.POND: ("#62907c", "#1e565c"),
    Ground.FORD: ("#aaac88", "#8cb0ac"),
}
DEPTHS = (0.08, 0.18, 0.3, 0.45, 0.62, 0.85, 1.15)
"""The inches from the bank at which water grows darker."""


def banks(shapes: FlatShapes, wet: BaseGeometry) -> None:
    """Banks lie outside the true rim, so they go on before any ground that they might cover."""
    for inches, colour, opacity in (
        (0.5, "#50702e", 0.25),
        (0.34, "#7c7448", 0.5),
        (0.22, "#9c8a5c", 0.8),
        (0.08, "#54482e", 0.7),
    ):
        shapes.fill(wet.buffer(inches, quad_segs=3), colour, opacity)


def waters(shapes: FlatShapes, areas: Mapping[Ground, BaseGeometry], wet: BaseGeometry) -> list[PaintLayer]:
    """`wet` is all the water, with what flows under bridges."""
    deeps = [inset(wet, depth) for depth in DEPTHS]
    for kind, area in areas.items():
        shallow, deep = SHALLOW_AND_DEEP[kind]
        shapes.fill(area, shallow)
        for band in deeps:
            shapes.fill(band & area, deep, 0.22)
    shapes.fill(wet - away_from_light(wet, 0.16), "#10283c", 0.25)
    pond, ford = (areas.get(kind, shapely.Polygon()) for kind in (Ground.POND, Ground.FORD))
    unforded = shapely.union_all([shapely.Polygon(), *(area for area in areas.values() if area is not ford)])
    shore = wet.buffer(0.2, quad_segs=3).boundary & unforded.buffer(0.25, quad_segs=2)
    return [
        Scatter(models.LILY, pond, 0.42, 0.3, 0.25, drifts=True),
        Scatter(models.PEBBLE, ford, 0.3, 0.12, 0.4),
        Scatter(models.STEPPING_STONE, ford, 0.75, 0.25, 0.55),
        Rows(models.PEBBLE, shore, 0.3, 0.1, 0.25),
        Rows(plants.TUFT, shore, 0.22, 0.14, 0.4),
        Rows(plants.REEDS, shore, 0.5, 0.1, 0.16),
    ]


def puddles(shapes: FlatShapes, marsh: BaseGeometry) -> None:
    pools = blots(marsh, 0.95, 0.62, 0.62)
    shapes.fill(pools.buffer(0.06, quad_segs=2) & marsh, "#343c28", 0.7)
    shapes.fill(pools, "#4a6c68")
    shapes.fill(pools & away_from_light(pools, 0.1), "#6c9490", 0.8)
