"""The grass under everything: broad mottling, the light and shade of hills, and a fine grain."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from board.view.ground.canvas import Canvas

GREEN = (124, 146, 82)
LUSH_TO_DRY = (5.0, 3.4, 1.6)
"""How far red, green and blue move with the mottling."""
SAMPLES_PER_INCH, MOST_SAMPLES = 4, 480
GRAIN_INCHES, GRAIN_SAMPLES = 6, 192

Field = NDArray[np.float32]


@cache
def noise(size: int, roughness: float) -> Field:
    """A square that tiles, of mean 0 and deviation 1. Roughness 0 is white noise; -1 is cloudy."""
    frequency = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size)) + 3 / size
    white = np.random.default_rng(size).standard_normal((size, size))
    field = np.fft.irfft2(np.fft.rfft2(white) * frequency**roughness)
    return np.asarray((field - field.mean()) / field.std(), np.float32)


class Grass:
    """The grass layer. The whole table is worked out once, coarsely, and stretched to each window."""

    def __init__(self, width: float, height: float, contours: Sequence[Polygon]) -> None:
        self._density = min(SAMPLES_PER_INCH, MOST_SAMPLES / max(width, height))
        size = math.ceil(width * self._density) + 2, math.ceil(height * self._density) + 2
        mottle = noise(256, -1.45)[np.ix_(np.arange(size[0]) % 256, np.arange(size[1]) % 256)]
        colour = np.array(GREEN, np.float32) + mottle[:, :, None] * np.array(LUSH_TO_DRY, np.float32)
        if contours:
            colour *= _light(_heights(size, self._density, contours), self._density)[:, :, None]
        self._picture = pygame.Surface(size, depth=32)
        pygame.surfarray.blit_array(self._picture, colour.clip(0, 255).astype(np.uint8))

    def paint(self, canvas: Canvas) -> None:
        left, top, right, bottom = (side * self._density for side in canvas.window)
        part = pygame.Rect(math.floor(left), math.floor(top), 0, 0)
        part.size = math.ceil(right) - part.x + 1, math.ceil(bottom) - part.y + 1
        part = part.clip(self._picture.get_rect())
        # Stretching puts the first and last samples on the very edges of the result.
        x0, y0, x1, y1 = (at / self._density for at in (*part.topleft, part.right - 1, part.bottom - 1))
        place = canvas.rect((x0, y0, x1, y1))
        if place.width > 0 and place.height > 0:
            canvas.surface.blit(
                pygame.transform.smoothscale(self._picture.subsurface(part), place.size), place
            )


def _heights(size: tuple[int, int], density: float, contours: Sequence[Polygon]) -> Field:
    heights = np.zeros(size, np.float32)
    for contour in contours:
        left, top, right, bottom = (max(0, math.ceil(side * density)) for side in contour.bounds)
        xs, ys = np.arange(left, min(right, size[0])), np.arange(top, min(bottom, size[1]))
        heights[left:right, top:bottom] += shapely.contains_xy(contour, xs[:, None] / density, ys / density)
    return heights


def _light(heights: Field, density: float) -> Field:
    """Slopes that face the top left are lit, and those that face away are shaded."""
    for _ in range(round(density * density / 3)):
        edged = np.pad(heights, 1, mode="edge")
        across = edged[:-2] + edged[1:-1] + edged[2:]
        heights = (across[:, :-2] + across[:, 1:-1] + across[:, 2:]) / np.float32(9)
    east, south = np.gradient(heights)
    facing = (0.6 * east + 0.8 * south) * density
    return np.asarray(1 + (facing * np.where(facing > 0, 0.2, 0.42)).clip(-0.4, 0.22), np.float32)


class Grain:
    """The texture of flock, laid over grass and flat terrain alike."""

    def paint(self, canvas: Canvas) -> None:
        tile = _grain(math.ceil(GRAIN_INCHES * canvas.scale) + 1)
        left, top, right, bottom = (side / GRAIN_INCHES for side in canvas.window)
        for row in range(math.floor(top), math.ceil(bottom)):
            for column in range(math.floor(left), math.ceil(right)):
                x, y = column * GRAIN_INCHES, row * GRAIN_INCHES
                place = canvas.rect((x, y, x + GRAIN_INCHES, y + GRAIN_INCHES))
                canvas.surface.blit(tile, place, ((0, 0), place.size), pygame.BLEND_RGB_MULT)


@lru_cache(maxsize=3)
def _grain(pixels: int) -> pygame.Surface:
    # The first row and column are repeated at the far side, so that stretched tiles still join.
    shade = np.pad(242 + 5.5 * noise(GRAIN_SAMPLES, -0.3), (0, 1), mode="wrap").clip(0, 255).astype(np.uint8)
    tile = pygame.Surface(shade.shape, depth=32)
    pygame.surfarray.blit_array(tile, np.dstack([shade] * 3))
    return pygame.transform.smoothscale(tile, (pixels, pixels))
