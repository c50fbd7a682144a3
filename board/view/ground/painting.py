"""Paints a window onto the table, all at once or a step at a time."""

from collections.abc import Iterable, Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from board.table.geometry import Bounds, Point
from board.table.terrain import Terrain
from board.view.ground.canopy import Canopy
from board.view.ground.canvas import Canvas, Steps, finish
from board.view.ground.scene import GroundScene, scene_of
from board.view.ground.weather import CLEAR_DAY, Sky, draw_sky

OFF_TABLE = (24, 20, 17)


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

    def steps(self) -> Steps:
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

    def trees_over(self, outlines: Iterable[Sequence[Point]]) -> frozenset[int]:
        """The trees that would hide troops within these outlines, anywhere on the table."""
        return self._scene.trees.over(outlines)

    def under(self, sky: Sky, thinned: frozenset[int] = frozenset()) -> pygame.Surface:
        """A new copy in that weather, with its trees. The `thinned` ones can be seen through."""
        canvas = self._canvas._replace(surface=self._canvas.surface.copy())
        canvas.surface.set_clip(canvas.rect(self._table))
        self._canopy.draw(canvas.surface, thinned)
        _draw_lines(canvas, self._scene.hidden_rims)
        draw_sky(canvas, sky, (window for built in self._scene.structures for window in built.windows))
        canvas.surface.set_clip(None)
        return canvas.surface


def _draw_lines(canvas: Canvas, lines: Iterable[NDArray[np.float64]]) -> None:
    """Each is a pale line beside a dark one, so that it shows on leaves and on grass alike."""
    for points in lines:
        pixels = (points - canvas.window[:2]) * canvas.scale
        pygame.draw.aalines(canvas.surface, (150, 164, 104), False, (pixels - 1).tolist())
        pygame.draw.aalines(canvas.surface, (22, 32, 16), False, pixels.tolist())


def paint_ground(terrain: Terrain, pixels_per_inch: float, window: Bounds | None = None) -> pygame.Surface:
    """The ground within a window in inches, or the whole table, with no frame and no grid.

    The surface is opaque. Its top-left corner is exactly the window's, and its size is the window's
    to the nearest pixel. Whatever lies beyond the table's edge is `OFF_TABLE`. No display is needed.
    """
    picture = GroundPicture(terrain, pixels_per_inch, window)
    finish(picture.steps())
    return picture.under(CLEAR_DAY)
