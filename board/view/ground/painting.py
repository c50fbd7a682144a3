"""Paints a window onto the table."""

import pygame

from board.table.geometry import Bounds
from board.table.terrain import Terrain
from board.view.ground.canvas import Canvas
from board.view.ground.scene import layers_of

OFF_TABLE = (24, 20, 17)


def paint_ground(terrain: Terrain, pixels_per_inch: float, window: Bounds | None = None) -> pygame.Surface:
    """The ground within a window in inches, or the whole table, with no frame and no grid.

    The surface is opaque. Its top-left corner is exactly the window's, and its size is the window's
    to the nearest pixel. Whatever lies beyond the table's edge is `OFF_TABLE`. No display is needed.
    """
    table = 0.0, 0.0, terrain.width, terrain.height
    left, top, right, bottom = window or table
    size = max(1, round((right - left) * pixels_per_inch)), max(1, round((bottom - top) * pixels_per_inch))
    surface = pygame.Surface(size, depth=32)
    surface.fill(OFF_TABLE)
    shown = left, top, left + size[0] / pixels_per_inch, top + size[1] / pixels_per_inch
    canvas = Canvas(surface, pixels_per_inch, shown)
    if canvas.shows(table):
        surface.set_clip(canvas.rect(table))
        for paint_layer in layers_of(terrain):
            paint_layer.paint(canvas)
        surface.set_clip(None)
    return surface
