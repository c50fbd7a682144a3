"""The ground in its wooden frame, with the inch grid, kept until the camera moves."""

import math

import pygame
from pygame import Rect, Surface

from board.table.terrain import Terrain
from board.view import theme
from board.view.ground import paint_ground
from board.view.pen import Pen
from board.view.table.camera import Camera

FRAME = 21
MOONLIGHT = 132, 142, 190
MARKS = 6
"""Inches between numbered lines."""
PATIENCE = 0.12
"""Seconds for which the camera must rest before the ground is painted afresh."""


class Backdrop:
    """Painting is too slow for every frame of a zoom, so a moving camera gets old paintings, stretched."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._paintings: list[tuple[Surface, tuple[float, float], float]] = []
        """The whole table, then the latest close-up: each with its corner and its pixels to the inch."""
        self._picture = Surface((1, 1))
        self._shows: tuple[object, ...] = ()
        self._sharp_for: tuple[object, ...] = ()
        self._rested = 0.0

    def update(self, camera: Camera, seconds: float) -> bool:
        """Returns True while a sharp picture is still owed."""
        if not self._paintings or self._sharp_for == camera.key:
            return False
        self._rested += seconds
        if self._rested >= PATIENCE:
            self._paint(camera)
        return True

    def _paint(self, camera: Camera) -> None:
        if not self._paintings or self._paintings[0][2] != camera.whole:
            self._paintings = [(paint_ground(self.terrain, camera.whole), (0, 0), camera.whole)]
        del self._paintings[1:]
        if camera.zoom > 1:
            seen = camera.table.clip(camera.view)
            window = (*camera.point(seen.topleft), *camera.point(seen.bottomright))
            self._paintings.append((paint_ground(self.terrain, camera.inch, window), window[:2], camera.inch))
        self._sharp_for, self._shows = camera.key, ()

    def draw(self, pen: Pen, camera: Camera, grid: bool, dark: bool = False) -> None:
        if not self._paintings:
            self._paint(camera)
        if self._shows != (camera.key, grid, dark):
            self._shows, self._rested = (camera.key, grid, dark), 0.0
            self._picture = Surface(camera.view.bottomright)
            self._compose(Pen(self._picture, pen.scale), camera, grid)
            if dark:
                self._picture.fill(MOONLIGHT, camera.table.clip(camera.view), pygame.BLEND_RGB_MULT)
        pen.surface.blit(self._picture, camera.view, camera.view)

    def _compose(self, pen: Pen, camera: Camera, grid: bool) -> None:
        pen.surface.fill(theme.NIGHT)
        seen = camera.table.clip(camera.view)
        frame = seen.inflate(2 * pen.px(FRAME), 2 * pen.px(FRAME))
        pen.box(frame, theme.WOOD, rim=theme.mix(theme.WOOD, theme.BRASS, 0.18))
        pen.surface.set_clip(seen)
        for painting, corner, inch in self._paintings:
            _stretch(pen.surface, painting, camera.pixel(corner), camera.inch / inch)
        if grid:
            _rule(pen, camera, seen)
        pen.surface.set_clip(None)
        top, left = max(frame.top, camera.view.top), max(frame.left, camera.view.left)
        step = MARKS * math.ceil(pen.px(34) / (MARKS * camera.inch))
        for mark in range(0, int(max(camera.size)) + 1, step):
            x, y = map(round, camera.pixel((mark, mark)))
            if seen.left <= x <= seen.right:
                pen.text(f"{mark}", theme.Style(theme.REGULAR, 14), center=(x, top + pen.px(FRAME / 2)))
            if mark and seen.top <= y <= seen.bottom:
                pen.text(f"{mark}", theme.Style(theme.REGULAR, 14), center=(left + pen.px(FRAME / 2), y))


def _stretch(surface: Surface, painting: Surface, corner: tuple[float, float], factor: float) -> None:
    """Scales only the part that will show."""
    x, y = corner
    if abs(factor - 1) < 1e-9:
        surface.blit(painting, (round(x), round(y)))
        return
    clip = surface.get_clip()
    part = Rect(
        (clip.x - x) / factor, (clip.y - y) / factor, clip.width / factor + 2, clip.height / factor + 2
    )
    if part := part.clip(painting.get_rect()):
        size = math.ceil(part.width * factor), math.ceil(part.height * factor)
        surface.blit(
            pygame.transform.scale(painting.subsurface(part), size),
            (x + part.x * factor, y + part.y * factor),
        )


def _rule(pen: Pen, camera: Camera, seen: Rect) -> None:
    for mark in range(1, math.ceil(max(camera.size))):
        if mark % MARKS == 0 or camera.inch >= 8:
            shade = (240, 240, 240) if mark % MARKS else (208, 208, 208)
            x, y = map(round, camera.pixel((mark, mark)))
            for line in Rect(x, seen.top, 1, seen.height), Rect(seen.left, y, seen.width, 1):
                if line := line.clip(seen):
                    pen.surface.fill(shade, line, pygame.BLEND_RGB_MULT)
