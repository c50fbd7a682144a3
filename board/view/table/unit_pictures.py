"""The units on a table, each with its bases or counters drawn once and then kept as a picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from board.engine.state import State, Unit
from board.table.geometry import Bounds
from board.view import theme
from board.view.effects.fire import draw_fires
from board.view.pen import Pen
from board.view.table.bases import EDGE
from board.view.table.camera import Camera, Projection
from board.view.table.equipment import standing_alone
from board.view.table.figures import draw_flat
from board.view.table.pieces import UnitPiece, piece_of
from board.view.table.standing import FigureLayer

BATCH = 24
"""The stretched pictures that are drawn afresh in one frame."""
SMALL, LARGE = 20_000, 1_000_000
"""Pixels. A small picture is kept even while it is out of sight, and a large one is not made at all."""


class _UnitPicture(NamedTuple):
    piece: UnitPiece
    bounds: Bounds
    inch: float
    picture: Surface


def _drawn(pen: Pen, inch: float, piece: UnitPiece) -> _UnitPicture | None:
    left, top, right, bottom = (side * inch for side in piece.extent)
    x, y = math.floor(left) - pen.px(3), math.floor(top) - pen.px(3)
    width, height = math.ceil(right) + pen.px(3) - x, math.ceil(bottom) + pen.px(3) - y
    if width * height > LARGE:
        return None
    picture = Surface((width, height), pygame.SRCALPHA)
    picture.fill((*(theme.CREAM if pen.counters else EDGE), 0))  # what its smooth edges fade into
    draw_flat(pen.on(picture), Projection((-x, -y), inch), piece)
    return _UnitPicture(piece, (x / inch, y / inch, (x + width) / inch, (y + height) / inch), inch, picture)


class UnitPictures:
    """Caches a picture of each unit. A zoom stretches them, and they are redrawn once it stops."""

    def __init__(self) -> None:
        self._stretched = False
        self._cache: dict[str, _UnitPicture] = {}
        self._inch = 0.0
        self._style: object = None
        self._state: State | None = None
        self._units: Sequence[Unit] = ()
        self._pieces: list[UnitPiece] = []
        self._laid_out_for: object = None
        self._pictures: list[tuple[Surface, tuple[int, int]]] = []
        self._too_large: list[UnitPiece] = []
        self._figures = FigureLayer()

    @property
    def blurred(self) -> bool:
        """Whether another frame would be sharper."""
        return self._stretched or self._figures.unsettled

    def draw(self, pen: Pen, camera: Camera, state: State, units: Sequence[Unit]) -> None:
        self.draw_flat(pen, camera, state, units)
        self.draw_figures(pen, camera)

    def draw_flat(self, pen: Pen, camera: Camera, state: State, units: Sequence[Unit]) -> None:
        """The bases; or the counters, over any siege equipment."""
        if self._style != (pen.counters, pen.scale):
            self._style, self._cache, self._laid_out_for = (pen.counters, pen.scale), {}, None
        if state is not self._state or units != self._units:
            self._take(state, units)
        if self._stretched or self._laid_out_for != camera.key:
            self._laid_out_for = camera.key
            self._lay_out(pen, camera)
        if pen.counters:  # or a ladder would hide those on it
            self._figures.draw(pen, camera, self._pieces, standing_alone(state))
        for piece in self._too_large:
            draw_flat(pen, camera, piece)
        pen.surface.fblits(self._pictures)

    def draw_figures(self, pen: Pen, camera: Camera) -> None:
        """The miniatures that stand on the bases that were drawn last, the siege equipment and any fires."""
        if state := self._state:
            if not pen.counters:
                self._figures.draw(pen, camera, self._pieces, standing_alone(state))
            draw_fires(pen, camera, state, smooth=not self._figures.unsettled)

    def _take(self, state: State, units: Sequence[Unit]) -> None:
        known = dict(zip(map(id, self._units), self._pieces, strict=True)) if state is self._state else {}
        self._pieces = [known.get(id(unit)) or piece_of(state, unit) for unit in units]
        self._state, self._units, self._laid_out_for = state, units, None

    def _lay_out(self, pen: Pen, camera: Camera) -> None:
        inch, view, kept = camera.inch, camera.view, self._cache
        batch = BATCH if inch == self._inch else 0
        self._inch = inch
        self._cache, self._too_large, self._stretched = {}, [], False
        placed: list[tuple[Surface, Rect]] = []
        for unit, piece in zip(self._units, self._pieces, strict=True):
            cached = kept.get(unit.id)
            if cached and cached.piece is not piece and cached.piece != piece:
                cached = None
            rect = camera.rect(cached.bounds if cached else piece.extent)
            if not rect.colliderect(view):
                if cached and cached.picture.width * cached.picture.height < SMALL:
                    self._cache[unit.id] = cached
                continue
            if cached is None or (cached.inch != inch and (batch > 0 or rect.width * rect.height > LARGE)):
                cached, batch = _drawn(pen, inch, piece), batch - 1
                if cached is None:
                    self._too_large.append(piece)
                    continue
                rect = camera.rect(cached.bounds)
            self._cache[unit.id], picture = cached, cached.picture
            if cached.inch != inch:
                picture, self._stretched = pygame.transform.scale(picture, rect.size), True
            placed.append((picture, rect))
        # Shadows fall down and to the right, and so are covered by the units that stand there.
        placed.sort(key=lambda placement: sum(placement[1].center))
        self._pictures = [(picture, rect.topleft) for picture, rect in placed]
