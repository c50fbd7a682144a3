"""How streams, rivers, ponds and fords are painted. Waters that meet share their banks."""

from collections.abc import Mapping

import shapely
from shapely.geometry.base import BaseGeometry

from board.table.terrain import Ground
from board.view.ground import models
from board.view.ground.canvas import PaintLayer
from board.view.ground.flat_shapes import FlatShapes
from board.view.ground.land import away_from_light, inset
from board.view.ground.scatter import Scatter

SHALLOW_AND_DEEP = {
    Ground.STREAM: ("#8abbcc", "#5f9fc4"),
    Ground.RIVER: ("#5890b8", "#27548c"),
    Ground.POND: ("#5fa09e", "#24666e"),
    Ground.FORD: ("#b4c6b0", "#84b6c4"),
}
DEPTHS = (0.18, 0.45, 0.8)
"""The inches from the bank at which water grows darker."""


def banks(shapes: FlatShapes, wet: BaseGeometry) -> None:
    """Banks lie outside the true rim, so they go on before any ground that they might cover."""
    shapes.fill(wet.buffer(0.42, quad_segs=3) - wet, "#a39a62", 0.45)
    shapes.fill(wet.buffer(0.22, quad_segs=3) - wet, "#bca977", 0.85)


def waters(shapes: FlatShapes, areas: Mapping[Ground, BaseGeometry], wet: BaseGeometry) -> list[PaintLayer]:
    """`wet` is all the water, with what flows under bridges."""
    deeps = [inset(wet, depth) for depth in DEPTHS]
    for kind, area in areas.items():
        shallow, deep = SHALLOW_AND_DEEP[kind]
        shapes.fill(area, shallow)
        for band in deeps:
            shapes.fill(band & area, deep, 0.33)
    shapes.fill(wet - away_from_light(wet, 0.16), "#10283c", 0.25)
    for area in areas.values():
        shapes.rim(area, "#2c4c5c", 0.8)
    stream, river, pond, ford = (areas.get(kind, shapely.Polygon()) for kind in SHALLOW_AND_DEEP)
    return [
        Scatter(models.RIPPLE, stream, 1.3, 0.45, 0.5),
        Scatter(models.RIPPLE, river, 1.1, 0.5, 0.6),
        Scatter(models.LILY, pond, 0.8, 0.35, 0.3),
        Scatter(models.PEBBLE, ford, 0.4, 0.15, 0.4),
        Scatter(models.STEPPING_STONE, ford, 0.75, 0.25, 0.7),
    ]
