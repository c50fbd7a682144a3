"""The units on a table, each drawn once and then kept as a picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from board.engine.state import State, Unit
from board.table.geometry import Bounds
from board.view import theme
from board.view.pen import Pen
from board.view.table.camera import Camera, Projection
from board.view.table.figures import draw_units, extent_of

BATCH = 24
"""The stretched pictures that are drawn afresh in one frame."""
SMALL, LARGE = 20_000, 1_000_000
"""Pixels. A small picture is kept even while it is out of sight, and a large one is not made at all."""


class _UnitPicture(NamedTuple):
    unit: Unit
    bounds: Bounds
    inch: float
    picture: Surface


def _drawn(pen: Pen, inch: float, state: State, unit: Unit) -> _UnitPicture | None:
    left, top, right, bottom = (side * inch for side in extent_of(unit))
    x, y = math.floor(left) - pen.px(3), math.floor(top) - pen.px(3)
    width, height = math.ceil(right) + pen.px(3) - x, math.ceil(bottom) + pen.px(3) - y
    if width * height > LARGE:
        return None
    picture = Surface((width, height), pygame.SRCALPHA)
    picture.fill((*theme.CREAM, 0))  # what the smooth edges of its front line fade into
    draw_units(pen.on(picture), Projection((-x, -y), inch), state, [unit])
    return _UnitPicture(unit, (x / inch, y / inch, (x + width) / inch, (y + height) / inch), inch, picture)


class UnitPictures:
    """Caches a picture of each unit. A zoom stretches them, and they are redrawn once it stops."""

    def __init__(self) -> None:
        self.blurred = False
        """Whether another frame would be sharper."""
        self._cache: dict[str, _UnitPicture] = {}
        self._inch = 0.0
        self._laid_out_for: object = None
        self._pictures: list[tuple[Surface, tuple[int, int]]] = []
        self._too_large: list[Unit] = []

    def draw(self, pen: Pen, camera: Camera, state: State, units: Sequence[Unit]) -> None:
        if self.blurred or self._laid_out_for != (camera.key, units):
            self._laid_out_for = camera.key, units
            self._lay_out(pen, camera, state, units)
        draw_units(pen, camera, state, self._too_large)
        pen.surface.fblits(self._pictures)

    def _lay_out(self, pen: Pen, camera: Camera, state: State, units: Sequence[Unit]) -> None:
        inch, view, kept = camera.inch, camera.view, self._cache
        batch = BATCH if inch == self._inch else 0
        self._inch = inch
        self._cache, self._too_large, self.blurred = {}, [], False
        placed: list[tuple[Surface, Rect]] = []
        for unit in units:
            cached = kept.get(unit.id)
            if cached and cached.unit is not unit and cached.unit != unit:
                cached = None
            rect = camera.rect(cached.bounds if cached else extent_of(unit))
            if not rect.colliderect(view):
                if cached and cached.picture.width * cached.picture.height < SMALL:
                    self._cache[unit.id] = cached
                continue
            if cached is None or (cached.inch != inch and (batch > 0 or rect.width * rect.height > LARGE)):
                cached, batch = _drawn(pen, inch, state, unit), batch - 1
                if cached is None:
                    self._too_large.append(unit)
                    continue
                rect = camera.rect(cached.bounds)
            self._cache[unit.id], picture = cached, cached.picture
            if cached.inch != inch:
                picture, self.blurred = pygame.transform.scale(picture, rect.size), True
            placed.append((picture, rect))
        # Shadows fall down and to the right, and so are covered by the units that stand there.
        placed.sort(key=lambda placement: sum(placement[1].center))
        self._pictures = [(picture, rect.topleft) for picture, rect in placed]
