"""Paints a window onto the table, all at once or a step at a time."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from board.table.geometry import Bounds, Point
from board.table.survey import survey
from board.table.terrain import Terrain
from board.view.ground.canopy import Canopy
from board.view.ground.canvas import Canvas, Steps, finish
from board.view.ground.castle.layer import CastleLayer
from board.view.ground.castle.parts import CastleLook, look_of
from board.view.ground.scene import GroundScene, scene_of
from board.view.ground.weather import CLEAR_DAY, Sky, draw_sky

OFF_TABLE = (24, 20, 17)
NUMBERED_LINES = 6
"""Inches between the grid's heavier lines."""


class GroundPicture:
    """The ground within a window in inches. It is ready when all its `steps` have been taken."""

    _scene: GroundScene
    _canopy: Canopy

    def __init__(self, terrain: Terrain, pixels_per_inch: float, window: Bounds | None = None) -> None:
        self.terrain, self._table = terrain, (0.0, 0.0, terrain.width, terrain.height)
        left, top, right, bottom = window or self._table
        size = (
            max(1, round((right - left) * pixels_per_inch)),
            max(1, round((bottom - top) * pixels_per_inch)),
        )
        shown = left, top, left + size[0] / pixels_per_inch, top + size[1] / pixels_per_inch
        self._canvas = Canvas(pygame.Surface(size, depth=32), pixels_per_inch, shown)
        self._castle = CastleLayer(self._canvas)

    @cached_property
    def _as_mapped(self) -> CastleLook:
        return look_of(survey(self.terrain).castle)

    def steps(self, castle: CastleLook | None = None) -> Steps:
        """Without a look for its castle, that is as the map has it."""
        canvas = self._canvas
        canvas.surface.fill(OFF_TABLE)
        canvas.surface.set_clip(canvas.rect(self._table))
        self._scene = yield from scene_of(self.terrain)
        self._canopy = Canopy(self._scene.trees, canvas)
        if canvas.shows(self._table):
            for layer in self._scene.layers:
                yield from layer.paint(canvas)
                yield
        yield from self._canopy.prepare()
        yield from self._castle.prepare(castle or self._as_mapped)

    def trees_over(self, outlines: Iterable[Sequence[Point]]) -> frozenset[int]:
        """The trees that would hide troops within these outlines, anywhere on the table."""
        return self._scene.trees.over(outlines)

    def under(
        self,
        sky: Sky,
        thinned: frozenset[int] = frozenset(),
        castle: CastleLook | None = None,
        grid: bool = False,
    ) -> pygame.Surface:
        """A new copy in that weather, with its trees and castle. The `thinned` trees can be seen through."""
        canvas = self._canvas._replace(surface=self._canvas.surface.copy())
        canvas.surface.set_clip(canvas.rect(self._table))
        self._canopy.draw(canvas.surface, thinned)
        _draw_lines(canvas, self._scene.hidden_rims)
        if grid:
            _draw_grid(canvas)
        self._castle.draw(canvas.surface, castle or self._as_mapped)
        draw_sky(canvas, sky, (window for built in self._scene.structures for window in built.windows))
        canvas.surface.set_clip(None)
        return canvas.surface


def _draw_lines(canvas: Canvas, lines: Iterable[NDArray[np.float64]]) -> None:
    """Each is a pale line beside a dark one, so that it shows on leaves and on grass alike."""
    for points in lines:
        pixels = (points - canvas.window[:2]) * canvas.scale
        pygame.draw.aalines(canvas.surface, (150, 164, 104), False, (pixels - 1).tolist())
        pygame.draw.aalines(canvas.surface, (22, 32, 16), False, pixels.tolist())


def _draw_grid(canvas: Canvas) -> None:
    surface = canvas.surface
    for mark in range(1, math.ceil(max(canvas.window))):
        if mark % NUMBERED_LINES == 0 or canvas.scale >= 8:
            shade = (240, 240, 240) if mark % NUMBERED_LINES else (208, 208, 208)
            for line in Rect(canvas.x(mark), 0, 1, surface.height), Rect(0, canvas.y(mark), surface.width, 1):
                if line := line.clip(surface.get_rect()):
                    surface.fill(shade, line, pygame.BLEND_RGB_MULT)


def paint_ground(
    terrain: Terrain, pixels_per_inch: float, window: Bounds | None = None, castle: CastleLook | None = None
) -> pygame.Surface:
    """The ground within a window in inches, or the whole table, with no frame and no grid.

    The surface is opaque. Its top-left corner is exactly the window's, and its size is the window's
    to the nearest pixel. Whatever lies beyond the table's edge is `OFF_TABLE`. No display is needed.
    """
    picture = GroundPicture(terrain, pixels_per_inch, window)
    finish(picture.steps(castle))
    return picture.under(CLEAR_DAY, castle=castle)
