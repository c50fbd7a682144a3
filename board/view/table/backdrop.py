"""The ground in its wooden frame, with the inch grid and whatever is shaded on it."""

import math
import time
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from board.table.geometry import Bounds, Point
from board.table.terrain import Terrain
from board.view import theme
from board.view.ground.canvas import Steps, finish
from board.view.ground.castle.parts import CastleLook
from board.view.ground.painting import NUMBERED_LINES, GroundPicture
from board.view.ground.weather import CLEAR_DAY, Sky
from board.view.pen import Pen
from board.view.table.camera import Camera, Projection
from board.view.table.elevation import Elevation
from board.view.table.shades import Shade, draw_shades
from board.view.table.strokes import scratch

FRAME = 21
REPAINT_DELAY = 0.12
"""Seconds for which the camera must rest before the ground is painted afresh."""
PAINTING_TIME = 0.012
"""Seconds of each frame that go to painting it."""

Marks = Sequence[Sequence[Shade]]
"""Washes that lie on the ground from one frame to the next, the lowest first."""
Outlines = Sequence[Sequence[Point]]


class _Overlays(NamedTuple):
    """What is drawn over the bare ground."""

    grid: bool
    sky: Sky
    thinned: frozenset[int]
    marks: Marks
    castle: CastleLook | None


class _Painting:
    """Part of the table, at so many pixels to the inch."""

    def __init__(self, terrain: Terrain, inch: float, window: Bounds) -> None:
        self.inch, self.window = inch, window
        self.ground = GroundPicture(terrain, inch, window)
        self._overlaid: tuple[_Overlays, Surface] | None = None

    def drop_overlays(self) -> None:
        """Frees memory ahead of a new picture."""
        self._overlaid = None

    def _picture(self, pen: Pen, overlays: _Overlays, elevation: Elevation) -> Surface:
        if self._overlaid is None or self._overlaid[0] != overlays:
            self.drop_overlays()
            pen = pen.on(self.ground.under(overlays.sky, overlays.thinned, overlays.castle, overlays.grid))
            projection = Projection(
                (-round(self.window[0] * self.inch), -round(self.window[1] * self.inch)), self.inch
            )
            projection.elevation = elevation
            for shades in overlays.marks:
                draw_shades(pen, projection, shades)
            self._overlaid = overlays, pen.surface
        return self._overlaid[1]

    def draw(self, pen: Pen, camera: Camera, overlays: _Overlays, area: Rect) -> None:
        """Only the part that falls within an area of the screen is stretched."""
        picture, factor = self._picture(pen, overlays, camera.elevation), camera.inch / self.inch
        x, y = camera.rect(self.window).topleft
        if factor != 1:
            part = Rect(((area.x - x) / factor, (area.y - y) / factor), (0, 0))
            part.size = math.ceil(area.width / factor) + 1, math.ceil(area.height / factor) + 1
            part = part.clip(picture.get_rect())
            size = math.ceil(part.width * factor) + 1, math.ceil(part.height * factor) + 1
            picture = (
                pygame.transform.scale(picture.subsurface(part), size, scratch(size)) if part else picture
            )
            x, y = math.floor(x + part.x * factor), math.floor(y + part.y * factor)
        with pen.within(area):
            pen.surface.blit(picture, (x, y))


class Backdrop:
    """Draws the ground. Painting is slow, so it is spread over frames, which stretch the last painting."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        """If it is replaced, the old one shows until the new one is painted."""
        self.castle: CastleLook | None = None
        """How its castle looks now, if not as the map has it."""
        self._whole: _Painting | None = None
        self._close: _Painting | None = None
        self._seen_through: tuple[object, ...] = ()
        self._sharp_for: tuple[object, ...] = ()
        self._under_way: tuple[tuple[object, ...], Steps] | None = None
        self._thinned: tuple[Outlines, frozenset[int]] | None = None
        self._rested = 0.0

    def _wanted(self, camera: Camera) -> tuple[object, ...]:
        return camera.key, self.terrain

    def is_blurred(self, camera: Camera) -> bool:
        return self._whole is not None and self._sharp_for != self._wanted(camera)

    def update(self, camera: Camera, seconds: float) -> bool:
        """Paints a little more once the camera has rested. Returns True until the picture is sharp."""
        if self._under_way and self._under_way[0] != self._wanted(camera):
            self._under_way = None
        if not self.is_blurred(camera):
            return False
        self._rested += seconds
        if self._rested >= REPAINT_DELAY:
            self._under_way = self._under_way or (self._wanted(camera), self._repaint(camera))
            deadline = time.thread_time() + PAINTING_TIME
            for _ in self._under_way[1]:
                if time.thread_time() > deadline:
                    break
        return True

    def sharpen(self, camera: Camera) -> None:
        """Paints whatever is left to paint, however long that takes."""
        if self._sharp_for != self._wanted(camera):
            finish(self._repaint(camera))

    def _repaint(self, camera: Camera) -> Steps:
        whole, close = self._whole, None
        if whole is None or whole.inch != camera.whole or whole.ground.terrain != self.terrain:
            whole = _Painting(self.terrain, camera.whole, (0, 0, *camera.size))
            yield from whole.ground.steps(self.castle)
            self._whole, self._close, self._thinned, self._sharp_for = whole, None, None, ()
        if camera.zoom > 1:
            seen = camera.table.clip(camera.view)
            window = (*camera.point(seen.topleft), *camera.point(seen.bottomright))
            close = _Painting(self.terrain, camera.inch, window)
            yield from close.ground.steps(self.castle)
            whole.drop_overlays()
        self._close, self._sharp_for, self._under_way = close, self._wanted(camera), None

    def draw(
        self,
        pen: Pen,
        camera: Camera,
        grid: bool,
        sky: Sky = CLEAR_DAY,
        marks: Marks = (),
        troops: Outlines = (),
    ) -> None:
        """The trees thin out over the `troops`."""
        if self._whole is None:
            self.sharpen(camera)
        assert self._whole is not None
        whole = self._whole
        if self._thinned is None or self._thinned[0] != troops:
            self._thinned = troops, whole.ground.trees_over(troops)
        overlays = _Overlays(grid, sky, self._thinned[1], marks, self.castle)
        if self._seen_through != camera.key:
            self._seen_through, self._rested = camera.key, 0.0
        seen = camera.table.clip(camera.view)
        areas = [seen]
        if self._close and (close := camera.rect(self._close.window).clip(seen)):
            self._close.draw(pen, camera, overlays, close)
            areas = _strips_around(seen, close)
        for area in areas:
            whole.draw(pen, camera, overlays, area)
        frame = seen.inflate(2 * pen.px(FRAME), 2 * pen.px(FRAME))
        for area in _strips_around(camera.view, frame.inflate(-pen.px(6), -pen.px(6)).clip(camera.view)):
            pen.fill(area, theme.NIGHT)
        for area in _strips_around(camera.view, seen):
            with pen.within(area):
                pen.box(frame, theme.WOOD, rim=theme.mix(theme.WOOD, theme.BRASS, 0.18))
        with pen.within(camera.view):
            _number_grid(pen, camera, seen)


def _strips_around(outer: Rect, inner: Rect) -> list[Rect]:
    """What is left of one rectangle when another is cut out of it."""
    strips = (
        Rect(outer.x, outer.y, outer.width, inner.top - outer.top),
        Rect(outer.x, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.x, inner.y, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.y, outer.right - inner.right, inner.height),
    )
    return [strip for strip in strips if strip]


def _number_grid(pen: Pen, camera: Camera, seen: Rect) -> None:
    style, half = theme.TextStyle(theme.REGULAR, 14), pen.px(FRAME / 2)
    top = max(seen.top - pen.px(FRAME), camera.view.top) + half
    left = max(seen.left - pen.px(FRAME), camera.view.left) + half
    step = NUMBERED_LINES * math.ceil(pen.px(34) / (NUMBERED_LINES * camera.inch))
    for mark in range(0, int(max(camera.size)) + 1, step):
        x, y = map(round, camera.pixel((mark, mark)))
        if seen.left <= x <= seen.right:
            pen.text(f"{mark}", style, center=(x, top))
        if mark and seen.top <= y <= seen.bottom:
            pen.text(f"{mark}", style, center=(left, y))
