"""Houses: walls of timber and plaster or of stone, under a gabled roof of thatch, tile or slate."""

import math
import random
from itertools import pairwise

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point, between, edges_of
from board.view.ground.light import LEAN, Point3
from board.view.ground.masonry import FIELD_STONE, block, body_of, edges_round, lay_stones
from board.view.ground.mesh import Mesh, Panel
from board.view.miniatures.paints import Rgb

PLASTERS = (250, 238, 208), (244, 224, 180), (248, 240, 224)
THATCH = (158, 134, 88)
ROOFS = THATCH, (146, 88, 66), THATCH, (100, 106, 114), (136, 94, 70)
TIMBER, DOOR, PANE = (74, 52, 36), (122, 82, 48), (38, 42, 52)
SHUTTERS = (78, 112, 84), (140, 70, 52), (84, 104, 136)
EAVES_HEIGHT, OVERHANG, PLINTH = 1.4, 0.1, 0.24
BAY = 0.72
"""About how many inches apart the posts of a wall are."""
LARGEST = 24
"""A building that is longer than this is no house."""


def corners_of(area: BaseGeometry) -> list[Point]:
    """The tightest rectangle, from left to right as seen from outside, with a long side first."""
    rectangle = shapely.oriented_envelope(area)
    if not isinstance(rectangle, Polygon):
        rectangle = shapely.box(*area.buffer(0.001).bounds)
    corners = [left for left, _ in edges_round(rectangle)]
    return corners if math.dist(*corners[:2]) >= math.dist(*corners[1:3]) else corners[1:] + corners[:1]


def is_house(footprint: Polygon) -> bool:
    """Whether a building is near enough to a rectangle, and of a size, to have a gabled roof."""
    a, b, c, _ = corners_of(footprint)
    length, depth = math.dist(a, b), math.dist(b, c)
    return depth > 0.6 and length < LARGEST and footprint.area > 0.88 * length * depth


def house_height(footprint: Polygon) -> float:
    """To the eaves."""
    _, b, c, _ = corners_of(footprint)
    return min(EAVES_HEIGHT, 0.34 * math.dist(b, c) / LEAN)


def build_house(mesh: Mesh, rng: random.Random, footprint: Polygon) -> None:
    eaves = house_height(footprint)
    body = body_of(Polygon(corners_of(footprint)), eaves)
    a, b, c, d = corners_of(body.buffer(-OVERHANG / 2, join_style="mitre"))
    rise = min(1.5, 0.42 * math.dist(b, c))
    roof, plaster, of_stone = rng.choice(ROOFS), rng.choice(PLASTERS), rng.random() < 0.3
    walls = [Panel.upright(mesh, left, right, eaves) for left, right in edges_of((a, b, c, d))]
    front = max(walls, key=lambda wall: wall.at(wall.width, 0)[0] - wall.at(0, 0)[0])
    for number, wall in enumerate(walls):
        if wall.in_view:
            if of_stone:
                lay_stones(wall, rng, (200, 190, 168), (0.28, 0.18))
            else:
                _half_timber(wall, rng, plaster)
            _openings(wall, rng, door=wall is front)
            if number % 2:
                _gable(wall, rise, (150, 116, 78) if of_stone else plaster)
            else:
                wall.patch((0, eaves - 0.2, wall.width, eaves), TIMBER, 0.7)
    _roof(
        mesh, rng, corners_of(Polygon((a, b, c, d)).buffer(OVERHANG, join_style="mitre")), eaves, rise, roof
    )


def _bays(wall: Panel) -> list[float]:
    count = max(1, round(wall.width / BAY))
    return [wall.width * post / count for post in range(count + 1)]


def _half_timber(wall: Panel, rng: random.Random, plaster: Rgb) -> None:
    posts, top = _bays(wall), wall.height
    for left, right in pairwise(posts):
        wall.patch((left, 0, right, top), plaster, rng.uniform(1.0, 1.12))
    for foot, head in (posts[1], posts[0]), (posts[-2], posts[-1]):
        wall.shape([(foot, PLINTH), (foot, PLINTH + 0.1), (head, top), (head, top - 0.1)], TIMBER)
    for post in posts:
        wall.patch((post - 0.04, 0, post + 0.04, top), TIMBER)
    for rail in PLINTH + 0.03, top - 0.04:
        wall.patch((0, rail - 0.04, wall.width, rail + 0.04), TIMBER)
    lay_stones(wall, rng, FIELD_STONE, (0.22, 0.12), PLINTH)


def _openings(wall: Panel, rng: random.Random, door: bool) -> None:
    """A door in one of the inner bays, and a shuttered window in most of the others."""
    middles = [(left + right) / 2 for left, right in pairwise(_bays(wall))]
    inner, top, shutter = middles[1:-1] or middles, wall.height, rng.choice(SHUTTERS)
    doorway = rng.choice(inner) if door else None
    for bay, middle in enumerate(inner):
        if middle == doorway:
            wall.patch((middle - 0.25, 0, middle + 0.25, top * 0.78), TIMBER, 0.8)
            for plank in range(4):
                left = middle - 0.2 + 0.1 * plank
                wall.patch((left + 0.008, 0.02, left + 0.092, top * 0.73), DOOR, rng.uniform(0.9, 1.15))
            wall.mesh.dot(wall.at(middle + 0.13, top * 0.36), 0.02, (30, 28, 28))
        elif bay % 3 != 1 or len(inner) < 3:
            low, high = top * 0.42, top * 0.74
            wall.patch((middle - 0.27, low, middle + 0.27, high), shutter, 1.1)
            wall.patch((middle - 0.15, low - 0.04, middle + 0.15, high + 0.03), TIMBER)
            for left in middle - 0.115, middle + 0.015:
                wall.patch((left, low + 0.02, left + 0.1, high - 0.02), PANE)
            if wall.at(1, 0)[0] - wall.at(0, 0)[0] > 0.45:  # or the eaves hide it
                wall.mesh.windows.append(wall.at(middle, (low + high) / 2))


def _gable(wall: Panel, rise: float, colour: Rgb) -> None:
    width, top = wall.width, wall.height
    wall.shape([(0, top), (width, top), (width / 2, top + rise)], TIMBER, 0.75)
    for side in -1, 1:
        for near, far in (0.04, 0.2 * width - 0.03), (0.2 * width + 0.04, 0.5 * width - 0.3):
            if near < far:
                heads = [(out, top + (1 - (out + 0.26) / width * 2) * rise) for out in (far, near)]
                places = [(near, top + 0.03), (far, top + 0.03), *heads]
                wall.shape([(width / 2 + side * out, up) for out, up in places], colour, 1.02)


def _roof(
    mesh: Mesh, rng: random.Random, corners: list[Point], eaves: float, rise: float, colour: Rgb
) -> None:
    a, b, c, d = corners
    near, far = between(a, d), between(b, c)
    slopes = []
    for left, right, ridge in sorted(
        [(a, b, near), (c, d, far)], key=lambda slope: slope[0][1] + slope[1][1]
    ):
        along: Point3 = right[0] - left[0], right[1] - left[1], 0
        slopes.append(Panel(mesh, (*left, eaves), along, (ridge[0] - left[0], ridge[1] - left[1], rise)))
    for slope in slopes:
        slope.shape([(0, -0.06), (slope.width, -0.06), (slope.width, 0), (0, 0)], colour, 0.42)
        slope.fill(colour, 0.62 if mesh.detailed else 0.95)
        if mesh.detailed:
            (_thatch if colour is THATCH else _tiles)(slope, rng, colour)
        for edge in 0, slope.width:
            slope.patch(
                (edge - 0.05, 0, edge + 0.05, slope.height), colour if colour is THATCH else TIMBER, 0.8
            )
        slope.patch((0, slope.height - 0.09, slope.width, slope.height), colour, 0.78)
    if math.dist(near, far) > 1.6:
        _chimney(mesh, between(near, far, rng.choice((0.2, 0.75))), eaves + rise)


def _tiles(slope: Panel, rng: random.Random, colour: Rgb) -> None:
    courses, width = max(1, round(slope.height / 0.19)), max(0.17, slope.width / 50)
    for course in range(courses):
        low, high = slope.height * course / courses, slope.height * (course + 1) / courses
        for tile in range(math.ceil(slope.width / width) + 1):
            left, tone = (tile - course % 2 / 2) * width, rng.uniform(0.86, 1.06) + 0.1 * course / courses
            mossy = rng.random() < 0.05 * (1 - course / courses)
            box = left + 0.008, low + rng.uniform(0, 0.014), left + width - 0.008, high - 0.034
            slope.patch(box, (112, 106, 78) if mossy else colour, tone)


def _thatch(slope: Panel, rng: random.Random, colour: Rgb) -> None:
    courses, width = max(1, round(slope.height / 0.4)), max(0.04, slope.width / 160)
    for course in range(courses):
        low, high = slope.height * course / courses, slope.height * (course + 1) / courses
        for straw in range(math.ceil(slope.width / width)):
            left, end = straw * width, low + rng.uniform(-0.07, 0.03)
            tone = rng.uniform(0.86, 1.06) + 0.1 * course / courses
            slope.patch((left, end, left + width, high), colour, tone * 0.88)
            slope.patch((left, end, left + width, end + rng.uniform(0.12, 0.3)), colour, tone)
    scallops, top = max(1, round(slope.width / 0.3)), slope.height
    hem = [
        (slope.width * step / scallops / 2, top - 0.22 - 0.1 * (step % 2)) for step in range(2 * scallops + 1)
    ]
    slope.shape([*((x, y - 0.04) for x, y in hem), (slope.width, top), (0, top)], colour, 0.6)
    slope.shape([*hem, (slope.width, top), (0, top)], colour, 1.08)


def _chimney(mesh: Mesh, at: Point, ridge: float) -> None:
    x, y = at
    block(mesh, ((x - 0.16, y + 0.14), (x + 0.16, y + 0.14)), 0.28, (ridge - 0.12, ridge + 0.34), FIELD_STONE)
    block(
        mesh,
        ((x - 0.19, y + 0.16), (x + 0.19, y + 0.16)),
        0.32,
        (ridge + 0.34, ridge + 0.42),
        (176, 168, 150),
    )
    flue = (x - 0.1, y - 0.08), (x + 0.1, y - 0.08), (x + 0.1, y + 0.08), (x - 0.1, y + 0.08)
    mesh.face([(*corner, ridge + 0.42) for corner in flue], (34, 30, 28))
