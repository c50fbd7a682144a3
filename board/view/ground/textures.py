"""The fine textures of flock, earth and water, which lighten and darken a flat colour."""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from board.view.ground.canvas import Canvas

Field = NDArray[np.float32]

TILE_INCHES, TILE_SAMPLES = 6, 384


@cache
def noise(size: int, roughness: float, longest: float = 1 / 3, stretch: float = 1.0) -> Field:
    """A square that tiles, of mean 0 and deviation 1. Roughness 0 is white noise; -1 is cloudy.

    Its blotches are at most about the `longest` share of it, and `stretch` times as wide as they are high.
    """
    frequency = np.hypot(np.fft.fftfreq(size)[:, None] * stretch, np.fft.rfftfreq(size)) + 1 / longest / size
    white = np.random.default_rng(size + round(-100 * roughness)).standard_normal((size, size), np.float32)
    field = np.fft.irfft2(np.fft.rfft2(white) * (frequency**roughness).astype(np.float32))
    return np.asarray((field - field.mean()) / field.std(), np.float32)


def noise_over(size: tuple[int, int], roughness: float, longest: float = 1 / 3) -> Field:
    return noise(256, roughness, longest)[np.ix_(np.arange(size[0]) % 256, np.arange(size[1]) % 256)]


def surface_of(colours: Field) -> pygame.Surface:
    surface = pygame.Surface(colours.shape[:2], depth=32)
    pygame.surfarray.blit_array(surface, colours.clip(0, 255).astype(np.uint8))
    return surface


class Shading(NamedTuple):
    """Two pictures: one that the ground is multiplied by, and one that is then added to it."""

    shade: pygame.Surface
    light: pygame.Surface

    @classmethod
    def of(cls, change: Field, sunlight: tuple[int, int, int]) -> "Shading":
        """`change` is the share by which each point's colours are lighter. A share of 1 adds `sunlight`."""
        return cls(
            surface_of(255 * (1 + np.minimum(change, 0))),
            surface_of(np.maximum(change, 0) * np.array(sunlight, np.float32)),
        )

    def apply(self, surface: pygame.Surface, place: pygame.Rect) -> None:
        surface.blit(self.shade, place, ((0, 0), place.size), pygame.BLEND_RGB_MULT)
        surface.blit(self.light, place, ((0, 0), place.size), pygame.BLEND_RGB_ADD)


Texture = Callable[[], Shading]


def _tile(change: Field, colours: tuple[float, float, float], sunlight: tuple[int, int, int]) -> Shading:
    # The first row and column are repeated at the far side, so that stretched tiles still join.
    return Shading.of(
        np.pad(change, (0, 1), mode="wrap")[:, :, None] * np.array(colours, np.float32), sunlight
    )


@cache
def flock() -> Shading:
    """Clumps of short, upright fibres."""
    clumps, fibres = noise(TILE_SAMPLES, -1.5, 1 / 22), noise(TILE_SAMPLES, -0.6, 1 / 60, 0.35)
    return _tile(0.05 * clumps + 0.095 * fibres, (1.1, 0.9, 1.0), (150, 150, 76))


@cache
def earth() -> Shading:
    """Dry-brushed grit, lit from the top left."""
    lumps = noise(TILE_SAMPLES, -1.5, 1 / 22)
    slopes = lumps - np.roll(lumps, (2, 1), (0, 1))
    return _tile(0.03 * lumps + 0.06 * slopes, (0.95, 1.0, 1.05), (170, 155, 120))


@cache
def grit() -> Shading:
    """Pits and stains in stone and wood. It only darkens, and so leaves clear pixels clear."""
    pits, stains = noise(TILE_SAMPLES, -0.9, 1 / 40), noise(TILE_SAMPLES, -2.2, 1 / 5, 0.5)
    return _tile(np.asarray(0.04 * pits + 0.035 * stains - 0.04, np.float32), (0.92, 1.0, 1.14), (0, 0, 0))


@cache
def ripples() -> Shading:
    """Wavelets, with glints on their crests."""
    waves = noise(TILE_SAMPLES, -3.6, 1 / 20, 2.4)
    slopes = waves - np.roll(waves, 3, 1)
    glints = np.maximum(slopes / slopes.std() - 1.5, 0)
    return _tile(0.025 * waves + 0.05 * slopes + 0.3 * glints, (1.2, 1.0, 0.9), (150, 175, 185))


@lru_cache(maxsize=4)
def _stretched(texture: Texture, pixels: int) -> Shading:
    return Shading(*(pygame.transform.smoothscale(picture, (pixels, pixels)) for picture in texture()))


def apply_texture(canvas: Canvas, texture: Texture) -> None:
    tile = _stretched(texture, math.ceil(TILE_INCHES * canvas.scale) + 1)
    left, top, right, bottom = (side / TILE_INCHES for side in canvas.window)
    for row in range(math.floor(top), math.ceil(bottom)):
        for column in range(math.floor(left), math.ceil(right)):
            x, y = column * TILE_INCHES, row * TILE_INCHES
            tile.apply(canvas.surface, canvas.rect((x, y, x + TILE_INCHES, y + TILE_INCHES)))


def stretched_to(
    canvas: Canvas, picture: pygame.Surface, density: float
) -> tuple[pygame.Surface, pygame.Rect]:
    """What is in view of a picture of the table that has so many samples to the inch, and its place."""
    left, top, right, bottom = (side * density for side in canvas.window)
    part = pygame.Rect(math.floor(left), math.floor(top), 0, 0)
    part.size = math.ceil(right) - part.x + 1, math.ceil(bottom) - part.y + 1
    part = part.clip(picture.get_rect())
    # Stretching puts the first and last samples on the very edges of the result.
    x0, y0, x1, y1 = (at / density for at in (*part.topleft, part.right - 1, part.bottom - 1))
    place = canvas.rect((x0, y0, max(x0, x1), max(y0, y1)))
    return pygame.transform.smoothscale(picture.subsurface(part), place.size), place
