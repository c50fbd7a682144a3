"""Rain, storm and darkness. They fall on the ground alone, so that the troops stay easy to see."""

import random
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame

from board.table.geometry import Point
from board.view.ground.canvas import Canvas
from board.view.ground.textures import surface_of

DARKNESS_TINTS = (255, 255, 255), (128, 146, 196), (80, 102, 164)
"""What the ground is multiplied by in daylight, in poor light and in the dark."""
RAIN_TINTS = (255, 255, 255), (196, 206, 226), (146, 158, 196)
RAIN_HAZES = (0, 0, 0), (10, 12, 18), (12, 14, 24)
DROPS, DROP_LENGTHS, SLANTS = (0, 170, 330), (0, 17, 30), (0, 0.22, 0.55)
DROP_COLOUR = (48, 50, 92)
RAIN_TILE = 384
LAMP_RADIUS, LAMPLIGHT = 0.8, (255, 176, 64)


class Sky(NamedTuple):
    """Each from 0 to 2, as the referee gives them."""

    darkness: int = 0
    rainfall: int = 0


CLEAR_DAY = Sky()


def draw_sky(canvas: Canvas, sky: Sky, windows: Iterable[Point]) -> None:
    surface = canvas.surface
    if any(sky):
        tints = zip(DARKNESS_TINTS[sky.darkness], RAIN_TINTS[sky.rainfall], strict=True)
        surface.fill([night * rain // 255 for night, rain in tints], special_flags=pygame.BLEND_RGB_MULT)
    if sky.darkness:
        lamp = _lamp(max(1, round(LAMP_RADIUS * canvas.scale)))
        places = [lamp.get_rect(center=(canvas.x(x), canvas.y(y))) for x, y in windows]
        surface.fblits([(lamp, place) for place in places], pygame.BLEND_RGB_ADD)
    if sky.rainfall:
        tile = _rain(sky.rainfall)
        corners = product(range(0, surface.width, RAIN_TILE), range(0, surface.height, RAIN_TILE))
        surface.fblits([(tile, corner) for corner in corners], pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=2)
def _lamp(radius: int) -> pygame.Surface:
    steps = np.linspace(-1, 1, 2 * radius + 1, dtype=np.float32)
    far = np.hypot(steps[:, None], steps)
    glow = 0.3 * (1 - far).clip(0) ** 2 + 0.7 * (1.6 - 9 * far).clip(0, 1)
    return surface_of(glow[:, :, None] * np.array(LAMPLIGHT, np.float32))


@cache
def _rain(rainfall: int) -> pygame.Surface:
    """Streaks and splashes, to be added to the picture. They wrap round the tile's edges."""
    rng, tile, haze = (
        random.Random(rainfall),
        pygame.Surface((RAIN_TILE, RAIN_TILE), depth=32),
        RAIN_HAZES[rainfall],
    )
    tile.fill(haze)
    for drop in range(DROPS[rainfall]):
        x, y, near = rng.uniform(0, RAIN_TILE), rng.uniform(0, RAIN_TILE), rng.uniform(0.35, 1)
        length, colour = (
            DROP_LENGTHS[rainfall] * near,
            [part + round(shine * near) for part, shine in zip(haze, DROP_COLOUR, strict=True)],
        )
        for left, top in product((x, x - RAIN_TILE), (y, y - RAIN_TILE)):
            if drop % 7:
                pygame.draw.aaline(
                    tile, colour, (left, top), (left + SLANTS[rainfall] * length, top + length)
                )
            else:
                pygame.draw.ellipse(
                    tile, [part + 26 for part in haze], (left, top, 9 * near + 2, 4 * near + 2), 1
                )
    return tile
