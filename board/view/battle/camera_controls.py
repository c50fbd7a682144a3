"""Moving the camera: by mouse and keys, and gliding it to a subject."""

from collections.abc import Iterable

import pygame
from pygame import Event

from board.table.geometry import Point, bounds_of
from board.view.table.camera import Camera

ZOOM = 1.2
PAN = 900
"""Pixels a second, with an arrow key held."""
SCROLL_PAN = 40
"""Pixels to a notch of the wheel."""
ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}
ZOOM_KEYS = {
    **dict.fromkeys((pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS), ZOOM),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), 1 / ZOOM),
}
GLIDE = 0.35
"""Seconds for the camera to get to a subject."""

Framing = tuple[Point, float]
"""A centre and a zoom."""


class CameraControls:
    """Pans and zooms a camera, by the player's input or by gliding to a goal."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.goal: Framing | None = None
        self._left = 0.0
        self._arrows: set[int] = set()

    def consumes(self, event: Event, pointer: tuple[int, int]) -> bool:
        """Handles an event if it is for the camera. Returns True if it was."""
        camera, key = self.camera, event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEMOTION and (event.buttons[1] or event.buttons[2]):
            camera.pan(*event.rel)
        elif event.type == pygame.MOUSEWHEEL and camera.view.collidepoint(pointer):
            self._scroll(event.precise_x, event.precise_y, pointer)
        elif key in ARROWS:
            self._arrows.add(key)
            camera.pan(*(way * PAN / 30 for way in ARROWS[key]))
        elif event.type == pygame.KEYUP:
            self._arrows.discard(event.key)
        elif key in ZOOM_KEYS:
            camera.zoom_at(camera.view.center, ZOOM_KEYS[key])
        elif key == pygame.K_HOME:
            camera.show_all()
        else:
            return False
        return True

    def _scroll(self, right: float, up: float, pointer: tuple[int, int]) -> None:
        """A trackpad scrolls by fractions of a notch, and both ways at once. Sideways, or Shift, pans."""
        step = SCROLL_PAN * self.camera.scale
        if pygame.key.get_mods() & pygame.KMOD_SHIFT or abs(right) > abs(up):
            self.camera.pan(-right * step, up * step)
        else:
            self.camera.zoom_at(pointer, ZOOM ** max(-5, min(5, up)))

    def release(self) -> None:
        """Forgets the held arrow keys, whose release an opening dialog would swallow."""
        self._arrows.clear()

    def pan(self, seconds: float) -> bool:
        """Returns True while an arrow key is held."""
        for key in self._arrows:
            self.camera.pan(*(way * PAN * self.camera.scale * seconds for way in ARROWS[key]))
        return bool(self._arrows)

    def framing_of(self, points: Iterable[Point], margin: float) -> Framing:
        """The centre and zoom that show these points, with a margin in inches."""
        camera, (left, top, right, bottom) = self.camera, bounds_of(points, margin)
        inch = min(camera.view.width / (right - left), camera.view.height / (bottom - top))
        zoom = max(1.0, inch / camera.whole)
        return camera.snug(((left + right) / 2, (top + bottom) / 2), zoom), zoom

    def go(self, shot: Framing) -> None:
        self.goal, self._left = shot, GLIDE

    def glide(self, seconds: float) -> bool:
        """Returns True while the camera is on its way."""
        if self.goal is None:
            return False
        share = min(1.0, seconds / self._left)
        self.camera.move_toward(*self.goal, share)
        self._left -= seconds
        if share == 1:
            self.goal = None
        return True
