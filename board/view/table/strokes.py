"""Smooth lines and washes of colour, in pixels."""

import math
import threading
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Rect, Surface

from board.table.geometry import Point, between
from board.view.theme import Colour

_spare = threading.local()


def line(
    surface: Surface, colour: Colour, points: Sequence[Point], width: int = 1, closed: bool = False
) -> None:
    for start, end in pairwise([*points, points[0]] if closed else points):
        pygame.draw.aaline(surface, colour, start, end, width)


def dashes(surface: Surface, colour: Colour, points: Sequence[Point], width: int) -> None:
    period, gone = width * 8, 0.0
    for start, end in pairwise(points):
        length = math.dist(start, end)
        if length:
            for at in range(-round(gone % period), math.ceil(length), period):
                begin, finish = max(0, at), min(length, at + period * 0.6)
                if begin < finish:
                    line(
                        surface,
                        colour,
                        [between(start, end, share / length) for share in (begin, finish)],
                        width,
                    )
        gone += length


def solid(surface: Surface, colour: Colour, points: Sequence[Point]) -> None:
    pygame.draw.polygon(surface, colour, points)
    pygame.draw.aalines(surface, colour, True, points)


def wash(surface: Surface, layers: Sequence[tuple[ArrayLike, Colour, int]]) -> None:
    """See-through polygons, each with its opacity. A later one replaces an earlier where they overlap."""
    if not layers:
        return
    rings = [np.asarray(points) for points, _, _ in layers]
    every = np.concatenate(rings)
    least, most = every.min(axis=0) - 2, every.max(axis=0) + 2
    area = Rect(least.tolist(), (most - least).tolist()).clip(surface.get_clip())
    if not area:
        return
    glass = scratch(area.size, clear=True)
    for ring, (_, colour, opacity) in zip(rings, layers, strict=True):
        pygame.draw.polygon(glass, (*colour, opacity), (ring - area.topleft).tolist())
    surface.blit(glass, area)


def scratch(size: tuple[int, int], clear: bool = False) -> Surface:
    """A reused surface, valid until the next call. Making one for each frame would be slow."""
    needed = size[0] * size[1] * 4
    if len(getattr(_spare, "memory", ())) < needed:
        _spare.memory = np.empty(needed, np.uint8)
    memory = _spare.memory[:needed]
    if clear:
        memory.fill(0)
    sheet = pygame.image.frombuffer(memory, size, "BGRA")
    if not clear:
        sheet.set_alpha(None)
    return sheet
