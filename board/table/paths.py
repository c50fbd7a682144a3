"""Shortest ways round obstacles, over the corners of the ground that is free."""

import heapq
import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from board.table.block import Block
from board.table.geometry import Bounds, Point, bounds_of
from board.table.obstacles import EDGE, Obstacles
from board.table.polygons import polygons_of
from board.table.smoothing import smoothed
from board.table.survey import Survey
from board.table.sweep import SKIN


@lru_cache(maxsize=8)
def _barred_ground(survey: Survey, barred: frozenset[str]) -> BaseGeometry:
    return smoothed(survey.area(barred), 1.0)


@lru_cache(maxsize=8)
def room_for_front(field: Obstacles, clearance: float) -> BaseGeometry:
    """Where a point can be and stay a clearance away from every obstacle."""
    blocks = field.base_index.blocks
    parts = [part for name in blocks if name != field.mover for part in blocks[name].outlines]
    parts += [fixture.outline for fixture in field.fixtures]
    solids = np.asarray(shapely.polygons(np.array(parts).reshape(-1, 4, 2)))
    solid = shapely.union_all([*solids, _barred_ground(field.survey, field.barred)]).simplify(0.1)
    if castle := field.survey.castle:
        solid = shapely.union_all([solid, castle.drops])
    table = shapely.box(0, 0, field.survey.width, field.survey.height).buffer(-clearance)
    return table.difference(solid.buffer(clearance, quad_segs=2).simplify(0.15))


def room_for_block(
    field: Obstacles, block: Block, within: Bounds | None = None, margin: float = 0.0
) -> BaseGeometry:
    """Exactly where a block's front centre can be, if the block keeps its heading and a margin."""
    width, height = field.survey.width, field.survey.height
    within = within or (0, 0, width, height)
    offsets = np.array(block.frame.shrunk(SKIN / 4 - margin).outline) - block.pose.point
    reach = block.width + block.depth
    near = field.obstacles(bounds_of([within[:2], within[2:]], reach))
    # A segment is given four corners, so that all the outlines make one array.
    outlines = np.array([(outline * 2)[:4] for obstacle, outline in near if obstacle != EDGE]).reshape(
        -1, 4, 1, 2
    )
    shadows = shapely.convex_hull(shapely.linestrings((outlines - offsets).reshape(-1, 16, 2)))
    (left, top), (right, bottom) = -offsets.min(axis=0), (width, height) - offsets.max(axis=0)
    table: BaseGeometry = shapely.box(left, top, right, bottom)
    return table.intersection(shapely.box(*within)).difference(shapely.union_all(shadows))


def shortest_way(room: BaseGeometry, start: Point, goal: BaseGeometry, slack: float) -> list[Point] | None:
    """The turning points from `start` to the nearest part of `goal`, or None if there is no way.

    Either end may lie as much as `slack` outside the room.
    """
    origin = shapely.Point(start)
    regions = [part for part in polygons_of(room) if max(part.distance(origin), part.distance(goal)) <= slack]
    if not regions:
        return None
    region = min(regions, key=origin.distance)
    finish = goal.intersection(region)
    if finish.is_empty:
        finish = shapely.Point(_nearest(region, goal))
    clear = region.buffer(SKIN / 10, join_style="mitre")
    shapely.prepare(clear)
    first = _nearest(region, origin)
    last = _nearest(finish, shapely.Point(first))
    if math.dist(first, last) < SKIN or clear.covers(shapely.linestrings([first, last])):
        return [last]
    bends = np.concatenate([[[first] * 3], *_bends(region)])
    arrivals = shapely.get_coordinates(shapely.shortest_line(finish, shapely.points(bends[:, 1])))[::2]
    way = _search(clear, bends, arrivals)
    return way and [(float(x), float(y)) for x, y in way[1:]]


def _nearest(region: BaseGeometry, other: BaseGeometry) -> Point:
    x, y = shapely.shortest_line(region, other).coords[0]
    return x, y


def _bends(region: shapely.Polygon) -> Iterator[np.ndarray]:
    """The corners that jut into a region, each between its neighbours: a shortest way bends nowhere else."""
    for ring in shapely.get_rings(shapely.orient_polygons(region)):
        closed = shapely.get_coordinates(ring)
        before, points, after = np.concatenate([closed[-2:-1], closed[:-2]]), closed[:-1], closed[1:]
        yield np.stack([before, points, after], axis=1)[_cross(points - before, after - points) < 0]


def _cross(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    crossed: np.ndarray = one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]
    return crossed


def _search(clear: BaseGeometry, bends: np.ndarray, arrivals: np.ndarray) -> list[Point] | None:
    """A* from the first corner. Each corner has its own nearest point of arrival."""
    corners, back, forth = bends[:, 1], bends[:, 0] - bends[:, 1], bends[:, 2] - bends[:, 1]
    to_go = np.hypot(*(corners - arrivals).T)
    best = np.full(len(corners), math.inf)
    queue: list[tuple[float, float, int, list[Point]]] = [(0.0, 0.0, 0, [tuple(corners[0])])]
    best[0] = 0.0
    while queue:
        _, gone, corner, way = heapq.heappop(queue)
        if gone > best[corner]:
            continue
        if to_go[corner] < SKIN or clear.covers(shapely.linestrings([corners[corner], arrivals[corner]])):
            return [*way, tuple(arrivals[corner])]
        ways = corners - corners[corner]
        lengths = gone + np.hypot(*ways.T)
        # A way that bends round a corner comes to it at a tangent, with both its neighbours to one side.
        tangent = _cross(ways, back) * _cross(ways, forth) > -SKIN
        nearer = np.flatnonzero(tangent & (lengths < best - 1e-9))
        legs = np.stack([np.broadcast_to(corners[corner], (len(nearer), 2)), corners[nearer]], axis=1)
        for other in nearer[shapely.covers(clear, shapely.linestrings(legs))]:
            best[other] = lengths[other]
            heapq.heappush(
                queue, (best[other] + to_go[other], best[other], other, [*way, tuple(corners[other])])
            )
    return None
