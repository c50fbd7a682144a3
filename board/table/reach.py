"""The ground that a block can get to in one turn, for drawing."""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from board.table.base_index import BaseIndex
from board.table.block import Arc, Block
from board.table.march import Face, Go, Pace, Wheel, march
from board.table.obstacles import Obstacles
from board.table.polygons import polygons_of

WHEELS = range(-120, 121, 8)


def reach_of(field: Obstacles, block: Block, pace: Pace) -> BaseGeometry:
    """By a wheel and an advance, before or after facing about, or by a sidestep.

    It errs on the generous side: other units are ignored, and going round an obstacle costs nothing.
    """
    barred = field.survey.area(field.barred)
    field = replace(field, base_index=BaseIndex({}), barred=frozenset())
    wheels = WHEELS[:: 3 if block.figures == 1 else 1]  # there may be scores of single figures to show
    stepped = [march(field, block, [Go(pace.left, arc)], pace).block for arc in Arc]
    areas = [shapely.MultiPoint(block.corners + end.corners).convex_hull for end in stepped]
    for opening in [], [Face(Arc.REAR)]:
        if not march(field, block, opening, pace).stopped:
            ends = [
                march(field, block, [*opening, Wheel(wheel), Go(pace.left)], pace).block.front
                for wheel in wheels
            ]
            areas += [
                shapely.make_valid(shapely.Polygon([block.centre, *corners]))
                for corners in zip(*ends, strict=True)
            ]
    parts = polygons_of(shapely.union_all(areas).buffer(1.5).buffer(-1.5).difference(barred))
    return min(parts, key=shapely.Point(block.centre).distance, default=shapely.Polygon())
