"""Bridges: of stone over a river, and otherwise of timber. One with no water under it is a plain platform."""

import math
import random
from itertools import pairwise

import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point, between
from board.table.polygons import polygons_of
from board.view.ground.houses import corners_of
from board.view.ground.light import UP, light_on, lit, shadow_at
from board.view.ground.masonry import DRESSED_STONE, block, build_wall, cover, lay_stones, pave
from board.view.ground.mesh import Mesh, Panel

WOOD, DARK_WOOD, UNDER_ARCH = (144, 118, 82), (92, 66, 42), (20, 32, 40)
IN_SHADOW = (78, 70, 58)
PLANK, MOST_PLANKS, POST_SPACING = 0.3, 200, 0.9
RAIL_HEIGHT, CLEARANCE, PARAPET = 0.55, 0.6, 0.42


def build_bridge(mesh: Mesh, rng: random.Random, deck: Polygon, wet: BaseGeometry, of_stone: bool) -> None:
    """The rails or parapets go on the two sides that the water flows under."""
    a, b, c, d = corners_of(deck)
    sides = shapely.MultiLineString([(a, b), (c, d)]), shapely.MultiLineString([(b, c), (d, a)])
    if (sides[1] & wet).length / sides[1].length > (sides[0] & wet).length / sides[0].length:
        a, b, c, d = b, c, d, a
    railed = (
        sorted([(a, b), (c, d)], key=lambda side: side[0][1] + side[1][1]) if deck.intersects(wet) else []
    )
    for side in railed:
        _supports(mesh, rng, side, wet, of_stone)
    if of_stone:
        pave(mesh, deck, 0, (138, 128, 110), 0.26)
    else:
        _planks(mesh, rng, deck, (a, b, c, d))
    for side in railed:
        shade = LineString(side).buffer(PARAPET if of_stone else 0.16, cap_style="flat") & deck
        cover(mesh, affinity.translate(shade, *shadow_at((0, 0, 0.4))) & deck, 0, IN_SHADOW)
        if of_stone:
            for parapet in polygons_of(LineString(side).buffer(PARAPET, cap_style="flat") & deck):
                build_wall(mesh, rng, parapet)
        else:
            _rail(mesh, side)


def _supports(
    mesh: Mesh, rng: random.Random, side: tuple[Point, Point], wet: BaseGeometry, of_stone: bool
) -> None:
    """The arches or piles that show between the near side and the water."""
    for span in shapely.get_parts(shapely.line_merge(LineString(side) & wet)):
        left, right = sorted(
            map(tuple, shapely.get_coordinates(span)[[0, -1]].tolist()),
            key=lambda end: math.dist(end, side[0]),
        )
        face = Panel.upright(mesh, left, right, CLEARANCE, -CLEARANCE)
        if not face.in_view:
            continue
        count = max(1, round(face.width / (1.6 if of_stone else POST_SPACING)))
        piers = [face.width * pier / count for pier in range(count + 1)]
        if of_stone:
            lay_stones(face, rng, DRESSED_STONE, (0.26, 0.16))
            for start, end in pairwise(piers):
                angles = [math.pi * step / 12 for step in range(13)]
                middle, half = (start + end) / 2, (end - start) * 0.4
                arch = [
                    (middle + half * math.cos(angle), 0.85 * CLEARANCE * math.sin(angle)) for angle in angles
                ]
                face.shape(arch, UNDER_ARCH)
        else:
            for pier in piers:
                face.patch((pier - 0.08, 0.1, pier + 0.08, CLEARANCE), DARK_WOOD)
            face.patch((0, CLEARANCE - 0.18, face.width, CLEARANCE), DARK_WOOD, 1.1)


def _planks(mesh: Mesh, rng: random.Random, deck: Polygon, corners: tuple[Point, ...]) -> None:
    a, b, c, d = corners
    light, count = light_on(UP), max(1, min(MOST_PLANKS, round(math.dist(a, b) / PLANK)))
    cover(mesh, deck, 0, lit(WOOD, light, 0.42 if mesh.detailed else 0.9))
    if not mesh.detailed:
        return
    lengths = min(8, max(1, round(math.dist(a, d) / 2.4)))
    for step in range(count):
        near, far = (
            (between(a, b, at / count), between(d, c, at / count)) for at in (step + 0.08, step + 0.92)
        )
        joints = [0, *((joint + rng.uniform(0.6, 1.4)) / lengths for joint in range(lengths - 1)), 1]
        for start, end in pairwise(joints):
            end -= 0.03 / math.dist(a, d)
            plank = Polygon(
                [between(*near, start), between(*near, end), between(*far, end), between(*far, start)]
            )
            colour = WOOD if rng.random() < 0.7 else (128, 114, 92)
            cover(mesh, plank & deck, 0, lit(colour, light, rng.uniform(0.84, 1.06)))


def _rail(mesh: Mesh, side: tuple[Point, Point]) -> None:
    length = math.dist(*side)
    count = max(1, round(length / POST_SPACING))
    block(mesh, side, 0.16, (0, 0.08), DARK_WOOD)
    block(mesh, side, 0.05, (RAIL_HEIGHT * 0.45, RAIL_HEIGHT * 0.58), WOOD)
    block(mesh, side, 0.08, (RAIL_HEIGHT - 0.1, RAIL_HEIGHT), (172, 138, 94))
    starts = [(length - 0.14) * post / count for post in range(count + 1)]
    posts = [(between(*side, start / length), between(*side, (start + 0.14) / length)) for start in starts]
    for post in sorted(posts, key=lambda ends: ends[0][1]):
        block(mesh, post, 0.14, (0, RAIL_HEIGHT + 0.1), (118, 86, 54))
