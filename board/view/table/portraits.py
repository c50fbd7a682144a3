"""A small square picture of a troop type, for cards and lists."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from board.table.sides import Side
from board.view.miniatures.sprites import SPRITES
from board.view.pen import Pen
from board.view.table.bases import RIMS
from board.view.table.counters import base_sprite
from board.view.table.standing import miniature_of
from board.view.theme import Colour
from rules.profiles import Profile

HEADING = 135
INCH = 54
BACKGROUNDS: dict[Side, Colour] = {Side.RED: (204, 186, 152), Side.BLUE: (44, 62, 96)}
"""Red's figures are dark and Blue's pale, and each stands out against the opposite."""
BEATEN_OPACITY = 110


def portrait_of(pen: Pen, troop: Profile, side: Side, pixels: int, beaten: bool = False) -> Surface:
    if pen.counters:
        counter = base_sprite(troop.look, side, (pixels, pixels), 0, beaten)
        counter.set_alpha(255)
        return counter
    sprite = SPRITES.get(
        miniature_of(troop, side)._replace(base=1.0), HEADING, INCH, not pen.live, shadow=False
    )
    return _framed(sprite.picture if sprite and sprite.final else None, side, pixels, beaten)


def _body_of(picture: Surface) -> Rect:
    """Where most of a figure is. The ends of pikes and tails are left out, so that the rest can be larger."""
    alpha, ends = pygame.surfarray.array_alpha(picture), []
    for axis in 1, 0:
        covered = alpha.sum(axis).cumsum()
        ends.append(np.searchsorted(covered, covered[-1] * np.array([0.04, 0.98])).tolist())
    (left, right), (top, bottom) = ends
    return Rect(left, top, right - left + 1, bottom - top + 1)


@lru_cache(maxsize=128)
def _framed(picture: Surface | None, side: Side, pixels: int, beaten: bool) -> Surface:
    tile = Surface((pixels, pixels), pygame.SRCALPHA)
    rect = tile.get_rect()
    Pen(tile, 1).box(rect, BACKGROUNDS[side], radius=pixels // 8, rim=RIMS[side])
    if picture:
        body = _body_of(picture)
        factor = 0.78 * pixels / max(body.size)
        tile.set_clip(rect.inflate(-4, -4))
        corner = pygame.Vector2(rect.center) - pygame.Vector2(body.center) * factor
        tile.blit(pygame.transform.smoothscale_by(picture, factor), corner)
    tile.set_alpha(BEATEN_OPACITY if beaten else 255)
    return tile


def draw_portrait(pen: Pen, troop: Profile, side: Side, size: float, **anchor: tuple[int, int]) -> Rect:
    sprite = portrait_of(pen, troop, side, pen.px(size))
    return pen.surface.blit(sprite, sprite.get_rect(**anchor))
