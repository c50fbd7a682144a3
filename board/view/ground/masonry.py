"""Stone walls, ramparts and towers."""

import math
import random
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point, between, edges_of
from board.table.polygons import polygons_of
from board.table.terrain import ring_of
from board.view.ground.light import LEAN, UP, light_on, lit
from board.view.ground.mesh import Mesh, Panel
from board.view.ground.scatter import chance, thinned_spacing
from board.view.miniatures.paints import Rgb

FIELD_STONE, DRESSED_STONE, SLIT = (160, 154, 138), (184, 174, 152), (30, 26, 26)
RAMPART_THICKNESS = 1.1
"""A wall this thick has battlements."""
WALL_HEIGHT, RAMPART_HEIGHT, TOWER_HEIGHT = 0.5, 1.0, 2.0
MERLON, MERLON_HEIGHT, MERLON_DEPTH = 0.34, 0.3, 0.16
MOST_STONES = 4000
"""A greater face or top has larger stones."""


def thickness_of(area: Polygon) -> float:
    """That of a long strip with the same area and perimeter."""
    return 2 * area.area / area.length


def is_rampart(wall: Polygon) -> bool:
    return thickness_of(wall) > 0.85 * RAMPART_THICKNESS


def body_of(footprint: Polygon, height: float) -> BaseGeometry:
    """The ground to build on, so that something this high leans back no further than its footprint goes.

    Troops that touch its far side then don't seem to stand on it.
    """
    return footprint & affinity.translate(footprint, 0, LEAN * height)


def edges_round(area: BaseGeometry) -> Iterator[tuple[Point, Point]]:
    """Each edge from left to right, as seen from outside."""
    for part in polygons_of(area):
        for ring in shapely.get_rings(shapely.orient_polygons(part, exterior_cw=True)):
            yield from edges_of(ring_of(ring))


def lay_stones(
    panel: Panel, rng: random.Random, colour: Rgb, size: Point, courses_to: float = math.inf
) -> None:
    """Staggered courses of stones of about one size, up to a height."""
    height = min(panel.height, courses_to)
    panel.patch((0, 0, panel.width, height), colour, 0.55 if panel.mesh.detailed else 0.9)
    if not panel.mesh.detailed:
        return
    growth = max(1.0, math.sqrt(panel.width * height / size[0] / size[1] / MOST_STONES))
    courses = max(1, round(height / size[1] / growth))
    for course in range(courses):
        low, high, left = height * course / courses, height * (course + 1) / courses, -rng.random() * size[0]
        while left < panel.width:
            right = left + size[0] * growth * rng.uniform(0.6, 1.4)
            tone = rng.uniform(0.82, 1.12) * min(1.0, 0.84 + 0.5 * low)
            stone = colour if rng.random() < 0.8 else (colour[0], colour[1] - 6, colour[2] - 16)
            panel.patch((left + 0.014, low + 0.02, right - 0.014, high - 0.016), stone, tone)
            left = right


def cover(mesh: Mesh, area: BaseGeometry, height: float, colour: Rgb) -> None:
    """A level face of any shape."""
    for part in polygons_of(area):
        pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(part)) if part.interiors else [part]
        for piece in pieces:
            mesh.face([(x, y, height) for x, y in piece.exterior.coords], colour)


def pave(
    mesh: Mesh, area: BaseGeometry, height: float, colour: Rgb, stone: float, joints: float = 0.66
) -> None:
    """A level face of irregular flags, each about `stone` inches across, with `joints` of that tone."""
    light = light_on(UP)
    cover(mesh, area, height, lit(colour, light, joints if mesh.detailed else 0.95))
    if not mesh.detailed or area.is_empty:
        return
    left, top, right, bottom = area.bounds
    step = thinned_spacing(area, stone, MOST_STONES)
    cells = np.mgrid[left - step : right + step : step, top : bottom + step : step].reshape(2, -1).T
    cells[:, 0] += np.round((cells[:, 1] - top) / step) % 2 * step / 2
    cells = cells[shapely.contains_xy(area.buffer(step / 2, quad_segs=1), *cells.T)]
    corners = np.array(
        [(-1, -0.7), (-0.7, -1), (0.7, -1), (1, -0.7), (1, 0.7), (0.7, 1), (-0.7, 1), (-1, 0.7)]
    )
    wobble = np.column_stack([chance(cells, salt) for salt in range(len(corners))])[:, :, None]
    flags = shapely.polygons(cells[:, None] + corners * step * (0.39 + 0.09 * wobble))
    shapely.prepare(area)
    cut = ~shapely.contains(area, flags)
    flags[cut] = shapely.intersection(flags[cut], area)
    parts, owners = shapely.get_parts(flags, return_index=True)
    points, numbers = shapely.get_coordinates(parts, return_index=True)
    points[:, 1] -= LEAN * height
    tones = 0.84 + 0.19 * chance(cells, 9)[owners]
    starts = np.searchsorted(numbers, np.arange(len(parts) + 1)).tolist()
    for start, end, tone in zip(starts, starts[1:], tones.tolist(), strict=False):
        if end - start > 3:
            mesh.polygon(points[start:end].tolist(), lit(colour, light, tone))


def fronts_of(mesh: Mesh, body: BaseGeometry, height: float) -> list[Panel]:
    """The upright faces that are in view, from the back to the front."""
    edges = sorted(edges_round(body), key=lambda edge: edge[0][1] + edge[1][1])
    return [panel for edge in edges if (panel := Panel.upright(mesh, *edge, height)).in_view]


def block(mesh: Mesh, ends: tuple[Point, Point], depth: float, heights: Point, colour: Rgb) -> None:
    """A box behind an edge, between two heights."""
    (x0, y0), (x1, y1) = ends
    length = math.dist(*ends) or 1.0
    x, y = (y1 - y0) / length * depth, (x0 - x1) / length * depth
    corners = (x0, y0), (x1, y1), (x1 + x, y1 + y), (x0 + x, y0 + y)
    for left, right in edges_of(corners):
        if (side := Panel.upright(mesh, left, right, heights[1] - heights[0], heights[0])).in_view:
            side.fill(colour, 0.92)
    mesh.face([(*corner, heights[1]) for corner in corners], lit(colour, light_on(UP)))


def _battlements(mesh: Mesh, rng: random.Random, body: BaseGeometry, height: float) -> None:
    merlons = []
    for part in polygons_of(body):
        for left, right in edges_round(part.simplify(0.08)):
            count = max(1, round(math.dist(left, right) / MERLON / 1.7))
            merlons += [
                (between(left, right, (step + 0.2) / count), between(left, right, (step + 0.8) / count))
                for step in range(count)
            ]
    for ends in sorted(merlons, key=lambda ends: ends[0][1] + ends[1][1]):
        colour = lit(DRESSED_STONE, (1, 1, 1), rng.uniform(0.94, 1.08))
        block(mesh, ends, MERLON_DEPTH, (height, height + MERLON_HEIGHT), colour)


def _fortify(mesh: Mesh, rng: random.Random, footprint: Polygon, height: float) -> list[Panel]:
    body = body_of(footprint, height)
    fronts = fronts_of(mesh, body, height)
    for front in fronts:
        lay_stones(front, rng, DRESSED_STONE, (0.36, 0.22))
    cover(mesh, body, height, lit(DRESSED_STONE, light_on(UP), 0.86))
    walk = body.buffer(-MERLON_DEPTH, join_style="mitre")
    pave(mesh, walk, height, (136, 130, 118), 0.3)
    cover(mesh, walk - affinity.translate(walk, 0.12, 0.14), height, (82, 80, 78))
    if mesh.detailed:
        _battlements(mesh, rng, body, height)
    return fronts


def wall_height(wall: Polygon) -> float:
    return RAMPART_HEIGHT if is_rampart(wall) else WALL_HEIGHT


def build_wall(mesh: Mesh, rng: random.Random, footprint: Polygon) -> None:
    if is_rampart(footprint):
        _fortify(mesh, rng, footprint, RAMPART_HEIGHT)
        return
    body = body_of(footprint, min(WALL_HEIGHT, 0.5 * thickness_of(footprint) / LEAN))
    for front in fronts_of(mesh, body, WALL_HEIGHT):
        lay_stones(front, rng, FIELD_STONE, (0.22, 0.16))
    pave(mesh, body, WALL_HEIGHT, FIELD_STONE, 0.21)


def tower_height(footprint: Polygon) -> float:
    return min(TOWER_HEIGHT, 1.1 * thickness_of(footprint))


def build_tower(mesh: Mesh, rng: random.Random, footprint: Polygon) -> None:
    height = tower_height(footprint)
    for front in _fortify(mesh, rng, footprint, height):
        count = int(front.width / 1.1)
        for slit in range(count):
            middle = front.width * (slit + 0.5) / count
            front.patch((middle - 0.11, height * 0.38, middle + 0.11, height * 0.8), DRESSED_STONE, 1.15)
            front.patch((middle - 0.035, height * 0.43, middle + 0.035, height * 0.75), SLIT)
            front.patch((middle - 0.09, height * 0.6, middle + 0.09, height * 0.64), SLIT)
