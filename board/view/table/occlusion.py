"""What a castle hides. It is painted with the ground, so whatever stands behind it is cut to fit."""

import math
from collections import defaultdict
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import pygame
import shapely
from pygame import Surface

from board.table.geometry import Bounds, Outline, Point, between, bounds_meet, bounds_of
from board.table.polygons import points_in
from board.table.terrain import Ground
from board.view.ground.castle.gates import ARCH_TOP, CROWN, gateway_of
from board.view.ground.castle.parts import CRENEL, CastleLook, CastlePart, bays_of
from board.view.ground.castle.shapes import behind
from board.view.ground.castle.stone import OVERHANG, PARAPET
from board.view.ground.light import LEAN, drawn_at

GLIMPSE = 92
"""The opacity, out of 255, with which those behind a wall show through it."""
WIDTH, BELOW = 1.0, 0.55
"""The inches to each side of a figure's feet, and below them, that its sprite usually reaches."""


class Occluder(NamedTuple):
    """A short length of wall with its parapet."""

    y: float
    walk: float
    """The height of the walk behind it."""
    silhouette: Outline
    bounds: Bounds


Cover = tuple[tuple[Outline, int], ...]
"""Silhouettes in inches, each with the opacity of what is behind it. The most opaque come first."""


def _occluder(left: Point, right: Point, walk: float, low: float, high: float) -> Occluder:
    footprint = behind(between(left, right, -0.04), between(left, right, 1.04), PARAPET, OVERHANG)
    corners = [drawn_at((*corner, height)) for corner in footprint for height in (low, high)]
    hull = points_in(shapely.MultiPoint(corners).convex_hull)
    silhouette = tuple((x, y) for x, y in hull)
    return Occluder(between(left, right)[1], walk, silhouette, bounds_of(silhouette))


@lru_cache(maxsize=1024)
def _occluders(part: CastlePart) -> list[Occluder]:
    found = [
        _occluder(bay.left, bay.right, part.height, 0.0, part.height + bay.rise) for bay in bays_of(part)
    ]
    if part.kind is Ground.GATE and not part.fallen:
        (mouth, width), low = gateway_of(part), CROWN if part.is_open else 0.0
        count = math.ceil(width)
        for step in range(count):
            left, right = (mouth.at(width / 2 - width * end / count, -0.2) for end in (step, step + 1))
            found.append(_occluder(left, right, ARCH_TOP, low, ARCH_TOP + CRENEL))
    return found


class Occlusion:
    """A castle's occluders, indexed by the square inches of the picture that each lies over."""

    def __init__(self, look: CastleLook) -> None:
        self._columns: dict[int, list[Occluder]] = defaultdict(list)
        for occluder in chain.from_iterable(map(_occluders, look.parts)):
            for column in range(math.floor(occluder.bounds[0]), math.floor(occluder.bounds[2]) + 1):
                self._columns[column].append(occluder)
        self._parts = [bounds_of(part.outline, 5) for part in look.parts]
        self.cover = lru_cache(maxsize=4096)(self._cover)

    def is_near(self, bounds: Bounds) -> bool:
        return any(bounds_meet(bounds, part) for part in self._parts)

    def _cover(self, at: Point, height: float, reach: float = WIDTH) -> Cover:
        """What is in front of something that stands at a height. Parapets hide it, and walls only dim it."""
        (x, y), feet = at, at[1] - LEAN * height + BELOW * reach
        found = {
            occluder.silhouette: GLIMPSE if occluder.walk > height + 0.3 else 0
            for column in range(math.floor(x - reach), math.floor(x + reach) + 1)
            for occluder in self._columns.get(column, ())
            if occluder.y > y and occluder.bounds[1] < feet
        }
        return tuple(sorted(found.items(), key=lambda entry: entry[1]))


@lru_cache(maxsize=2)
def occlusion_of(look: CastleLook) -> Occlusion:
    return Occlusion(look)


def cut_to(picture: Surface, cover: Cover, inch: float, corner: tuple[int, int]) -> Surface:
    """A copy without what is covered. `corner` is the pixels from the table's origin to its top left."""
    mask, (left, top) = Surface(picture.size, pygame.SRCALPHA), corner
    mask.fill((255, 255, 255, 255))
    for silhouette, opacity in reversed(cover):
        pixels = [(x * inch - left, y * inch - top) for x, y in silhouette]
        pygame.draw.polygon(mask, (255, 255, 255, opacity), pixels)
    mask.blit(picture, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return mask
