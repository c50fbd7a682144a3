"""The strokes of which effects are made: puffs, streaks and balls, at a height above the table."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

import numpy as np
import pygame
from pygame import Surface

from board.table.geometry import Outline, Point, between, bounds_of, edges_of
from board.view import theme
from board.view.miniatures.raycast import LEAN
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Projection
from board.view.theme import Colour

LARGEST_PUFF = 110
"""Pixels of radius."""
SIZES_PER_DOUBLING = 5
SMOKE: Colour = (232, 230, 222)
DUST: Colour = (196, 180, 144)
SHADOW: Colour = (20, 26, 14)


@cache
def _billow(lit: bool) -> Surface:
    """A white blot with a soft, lumpy edge. A lit one is shaded away from the sun."""
    x, y = np.mgrid[-1:1:64j, -1:1:64j]
    angle, radius = np.arctan2(y, x), np.hypot(x, y)
    edge = 0.9 + 0.04 * np.sin(3 * angle + 1) + 0.035 * np.sin(5 * angle) + 0.02 * np.sin(8 * angle + 2)
    picture = Surface((64, 64), pygame.SRCALPHA)
    shade = np.clip(0.9 - 0.16 * x - 0.2 * y, 0, 1) if lit else np.ones_like(x)
    pygame.surfarray.pixels3d(picture)[:] = (255 * shade)[..., None]
    depth = np.clip((1 - radius / edge) * (2 if lit else 1.3), 0, 1)
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * depth * depth * (3 - 2 * depth)
    return picture


@lru_cache(maxsize=128)
def _puff(colour: Colour, size: int, lit: bool) -> Surface:
    across = 2 * round(2 ** (size / SIZES_PER_DOUBLING))
    picture = pygame.transform.smoothscale(_billow(lit), (across, across))
    picture.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return picture


def middle_of(outline: Outline) -> Point:
    left, top, right, bottom = bounds_of(outline)
    return (left + right) / 2, (top + bottom) / 2


def spots_in(outlines: Sequence[Outline], count: int, luck: Random) -> list[Point]:
    """Points scattered evenly over some convex outlines."""
    wedges = [(middle_of(outline), *edge) for outline in outlines for edge in edges_of(outline)]
    areas = [
        abs((one[0] - x) * (other[1] - y) - (one[1] - y) * (other[0] - x)) + 1e-9
        for (x, y), one, other in wedges
    ]
    return [
        between(middle, between(one, other, luck.random()), math.sqrt(luck.random()))
        for middle, one, other in (luck.choices(wedges, areas, k=count) if wedges else [])
    ]


def luck_at(point: Point) -> Random:
    """Random numbers that are the same in every frame of one effect."""
    return Random(hash(point))


class Airbrush:
    """Draws on and above the table. Places, heights and sizes are in inches."""

    def __init__(self, pen: Pen, camera: Projection) -> None:
        self.pen, self.camera = pen, camera

    def pixel(self, point: Point, height: float = 0.0) -> Point:
        return self.camera.pixel((point[0], point[1] - height * LEAN))

    def width(self, inches: float) -> int:
        return max(1, round(inches * self.camera.inch))

    def puff(
        self, point: Point, height: float, radius: float, colour: Colour, opacity: float, lit: bool = True
    ) -> None:
        pixels, (x, y) = min(LARGEST_PUFF, max(2, radius * self.camera.inch)), self.pixel(point, height)
        if opacity > 0.02 and self.pen.surface.get_clip().inflate(2 * pixels, 2 * pixels).collidepoint(x, y):
            picture = _puff(colour, round(math.log2(pixels) * SIZES_PER_DOUBLING), lit)
            picture.set_alpha(round(255 * min(1, opacity)))
            self.pen.surface.blit(picture, (x - picture.width / 2, y - picture.height / 2))

    def glow(self, point: Point, height: float, radius: float, colour: Colour, opacity: float) -> None:
        self.puff(point, height, radius, colour, opacity, lit=False)

    def streak(self, pixels: Sequence[Point], inches: float, colour: Colour) -> None:
        strokes.line(self.pen.surface, colour, pixels, self.width(inches))

    def ball(self, point: Point, height: float, radius: float, colour: Colour) -> None:
        """With a highlight, and its shadow on the ground."""
        self.glow(point, 0, radius * 1.6, SHADOW, 0.55)
        (x, y), pixels = self.pixel(point, height), max(1.8, radius * self.camera.inch)
        pygame.draw.aacircle(self.pen.surface, theme.mix(colour, theme.NIGHT, 0.6), (x, y), pixels)
        for size, light in (0.78, 0.0), (0.36, 0.4):
            shift = pixels * (1 - size) * 0.5
            shade = theme.mix(colour, theme.WHITE, light)
            pygame.draw.aacircle(self.pen.surface, shade, (x - shift, y - shift), pixels * size)

    def twinkle(self, point: Point, height: float, radius: float, colour: Colour) -> None:
        """A star of four points."""
        (x, y), long = self.pixel(point, height), radius * self.camera.inch
        if long >= 1:
            self.glow(point, height, radius * 1.3, colour, 0.8)
            rays = [(ray * math.pi / 4, long * (0.14 if ray % 2 else 1)) for ray in range(8)]
            star = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle, reach in rays]
            strokes.solid(self.pen.surface, theme.mix(colour, theme.WHITE, 0.7), star)

    def cloud(self, point: Point, radius: float, colour: Colour, age: float, puffs: int = 7) -> None:
        """Smoke or dust that swells, rises and thins as its age goes from 0 to 1."""
        luck = luck_at(point)
        for _ in range(puffs if 0 < age < 1 else 0):
            swell, angle = age**0.4, luck.uniform(0, math.tau)
            out = radius * 0.75 * swell * math.sqrt(luck.random())
            at = point[0] + out * math.cos(angle) + 0.4 * radius * age, point[1] + out * math.sin(angle)
            height, size = 0.3 + radius * age * luck.random(), radius * luck.uniform(0.4, 0.7)
            self.puff(at, height, size * (0.3 + 0.7 * swell), colour, 0.9 * (1 - age**1.5))
