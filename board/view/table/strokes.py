"""Smooth lines and washes of colour, in pixels."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from board.table.geometry import Point, between, bounds_of
from board.view.theme import Colour


def line(
    surface: Surface, colour: Colour, points: Sequence[Point], width: int = 1, closed: bool = False
) -> None:
    for start, end in pairwise([*points, points[0]] if closed else points):
        pygame.draw.aaline(surface, colour, start, end, width)


def dashes(surface: Surface, colour: Colour, points: Sequence[Point], width: int) -> None:
    period, gone = width * 8, 0.0
    for start, end in pairwise(points):
        length = math.dist(start, end)
        for at in range(-round(gone % period), math.ceil(length), period) if length else ():
            begin, finish = max(0, at), min(length, at + period * 0.6)
            if begin < finish:
                line(
                    surface, colour, [between(start, end, share / length) for share in (begin, finish)], width
                )
        gone += length


def solid(surface: Surface, colour: Colour, points: Sequence[Point]) -> None:
    pygame.draw.polygon(surface, colour, points)
    pygame.draw.aalines(surface, colour, True, points)


def wash(surface: Surface, layers: Sequence[tuple[Sequence[Point], Colour, int]]) -> None:
    """See-through polygons, each with its opacity. A later one replaces an earlier where they overlap."""
    if not layers:
        return
    left, top, right, bottom = bounds_of((point for points, _, _ in layers for point in points), 2)
    area = Rect(left, top, right - left, bottom - top).clip(surface.get_clip())
    glass = Surface(area.size, pygame.SRCALPHA)
    for points, colour, opacity in layers:
        pygame.draw.polygon(glass, (*colour, opacity), [(x - area.x, y - area.y) for x, y in points])
    surface.blit(glass, area)
