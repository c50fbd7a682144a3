"""Ground with holes in it as Tiled's polygons, which can have none."""

import shapely
from shapely import Polygon

from board import limits
from board.table.polygons import polygons_of
from board.table.terrain import Ring, ring_of


def _slit(polygon: Polygon) -> Ring:
    """One ring that goes in to each hole, round it, and out again the same way."""
    ring = ring_of(polygon.exterior)
    for hole in map(ring_of, polygon.interiors):
        slit = shapely.shortest_line(shapely.MultiPoint(ring), shapely.MultiPoint(hole))
        outer, inner = ring.index(slit.coords[0]), hole.index(slit.coords[1])
        ring = (*ring[: outer + 1], *hole[inner:], *hole[: inner + 1], *ring[outer:])
    return ring


def rings_of(polygon: Polygon) -> list[Ring]:
    """Usually one. A shape with more points than a map may have is cut in two, until the parts will do."""
    points = int(shapely.get_num_coordinates(polygon)) + len(polygon.interiors)
    if points <= (limits.TANGLED_POINTS if polygon.interiors else limits.SHAPE_POINTS):
        return [_slit(polygon)]
    left, top, right, bottom = polygon.bounds
    if right - left > bottom - top:
        half = shapely.box(left, top, (left + right) / 2, bottom)
    else:
        half = shapely.box(left, top, right, (top + bottom) / 2)
    parts = (*polygons_of(polygon & half), *polygons_of(polygon - half))
    return [ring for part in parts for ring in rings_of(part)]
