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
from board.view.table.camera import Camera, Lens
from board.view.table.figures import draw_units, extent_of

BATCH = 24
"""The stretched pictures that are drawn afresh in one frame."""
SMALL, LARGE = 20_000, 1_000_000
"""Pixels. A small picture is kept even while it is out of sight, and a large one is not made at all."""


class _Piece(NamedTuple):
    unit: Unit
    bounds: Bounds
    inch: float
    picture: Surface


def _drawn(pen: Pen, inch: float, state: State, unit: Unit) -> _Piece | None:
    left, top, right, bottom = (side * inch for side in extent_of(unit))
    x, y = math.floor(left) - pen.px(3), math.floor(top) - pen.px(3)
    width, height = math.ceil(right) + pen.px(3) - x, math.ceil(bottom) + pen.px(3) - y
    if width * height > LARGE:
        return None
    picture = Surface((width, height), pygame.SRCALPHA)
    picture.fill((*theme.CREAM, 0))  # what the smooth edges of its front line fade into
    draw_units(pen.on(picture), Lens((-x, -y), inch), state, [unit])
    return _Piece(unit, (x / inch, y / inch, (x + width) / inch, (y + height) / inch), inch, picture)


class Pieces:
    """During a zoom the pictures are stretched, and once it stops they are drawn afresh, a few at a time."""

    def __init__(self) -> None:
        self.blurred = False
        """Whether another frame would be sharper."""
        self._pieces: dict[str, _Piece] = {}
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
        inch, view, kept = camera.inch, camera.view, self._pieces
        batch, self._inch = BATCH * (inch == self._inch), inch
        self._pieces, self._too_large, self.blurred = {}, [], False
        placed: list[tuple[Surface, Rect]] = []
        for unit in units:
            piece = kept.get(unit.id)
            if piece and piece.unit is not unit and piece.unit != unit:
                piece = None
            rect = camera.rect(piece.bounds if piece else extent_of(unit))
            if not rect.colliderect(view):
                if piece and piece.picture.width * piece.picture.height < SMALL:
                    self._pieces[unit.id] = piece
                continue
            if piece is None or (piece.inch != inch and (batch > 0 or rect.width * rect.height > LARGE)):
                piece, batch = _drawn(pen, inch, state, unit), batch - 1
                if piece is None:
                    self._too_large.append(unit)
                    continue
                rect = camera.rect(piece.bounds)
            self._pieces[unit.id], picture = piece, piece.picture
            if piece.inch != inch:
                picture, self.blurred = pygame.transform.scale(picture, rect.size), True
            placed.append((picture, rect))
        # Shadows fall down and to the right, and so are covered by the units that stand there.
        placed.sort(key=lambda placement: sum(placement[1].center))
        self._pictures = [(picture, rect.topleft) for picture, rect in placed]
