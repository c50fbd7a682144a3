"""Dice drawn as dice. Those that do not count are dim."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from board.view import theme
from board.view.pen import Pen
from board.view.typefaces import lettering
from rules.procedure import Rolled

PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}
"""The places of each face's pips, in a square of nine."""


@lru_cache(maxsize=256)
def die(face: int, sides: int, pixels: int, counts: bool = True) -> Surface:
    body, ink = (theme.CREAM, (150, 30, 26)) if counts else ((92, 83, 74), (186, 176, 160))
    size = pixels * 4
    picture = Surface((size, size), pygame.SRCALPHA)
    picture.fill((*body, 0))
    pygame.draw.rect(picture, body, picture.get_rect(), border_radius=size // 5)
    if sides == len(PIPS):
        for row, column in (divmod(int(place), 3) for place in PIPS.get(face, "")):
            pygame.draw.circle(
                picture, ink, (size * (0.26 + 0.24 * column), size * (0.26 + 0.24 * row)), size * 0.095
            )
    else:
        number = lettering(f"{face}", theme.BOLD, round(size * 0.75), ink)
        picture.blit(number, number.get_rect(center=(size // 2, size // 2)))
    return pygame.transform.smoothscale(picture, (pixels, pixels))


def dice_picture(pen: Pen, rolls: Sequence[Rolled], size: float, width: int) -> Surface:
    """Each pool's dice, the highest first, in as many rows as the width needs."""
    number = sum(len(rolled.faces) for rolled in rolls)
    pixels, gap = pen.px(size * (1 if number <= 40 else 0.7)), pen.px(size / 8)
    x, y, placed = 0, 0, []
    for pool, faces in (pair for rolled in rolls for pair in rolled.by_pool()):
        for face in sorted(faces, reverse=True):
            if x + pixels > width:
                x, y = 0, y + pixels + gap
            placed.append((die(face, pool.sides, pixels, pool.counts(face)), (x, y)))
            x += pixels + gap
        x += pixels // 2
    picture = Surface(
        (max((at[0] + pixels for _, at in placed), default=0), y + pixels if placed else 0), pygame.SRCALPHA
    )
    picture.blits(placed)
    return picture
