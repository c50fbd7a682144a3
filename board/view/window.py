"""The window itself: its size, its display, its pixels and full screen."""

import math
import os

import pygame
from pygame import Event, Rect, Surface
from pygame.typing import IntPoint

from board.files.preferences import Preferences
from board.view import theme

Size = tuple[int, int]

DESIGN_SIZE = 1600, 900
USUAL_SIZES = (1280, 720), DESIGN_SIZE, (1920, 1080), (2560, 1440), (3840, 2160)
LEAST_SIZE = 640, 360
OPENING_SHARE, LARGEST_SHARE = 0.88, 0.94
"""Of its display, for a window with no remembered size: as a rule, and on a small display."""
POINTER_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP


def start_display() -> None:
    # Or Windows would stretch the picture on a scaled screen.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    pygame.display.init()
    if pygame.display.get_driver() == "x11":
        # SDL would send each frame through OpenGL, which with no GPU takes longer than drawing it.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _centred_on(display: int) -> tuple[int, int]:
    return pygame.WINDOWPOS_CENTERED | display, pygame.WINDOWPOS_CENTERED | display


def _bounds_of(display: int) -> Rect:
    """pygame does not tell where a display lies, but it will centre a hidden window on one."""
    probe = pygame.Window(size=(2, 2), position=_centred_on(display), hidden=True)
    centre = Rect(probe.position, probe.size).center
    probe.destroy()
    return Rect((0, 0), pygame.display.get_desktop_sizes()[display]).move_to(center=centre)


def _display_at(point: IntPoint) -> int:
    """The first display, if none of the others holds the point."""
    others = range(1, pygame.display.get_num_displays())
    return next((display for display in others if _bounds_of(display).collidepoint(point)), 0)


def _opening_size(remembered: Size | None, desktop: Size) -> Size:
    """A remembered size is kept if it leaves room on this display for a title bar."""
    if remembered and remembered[0] <= desktop[0] and remembered[1] < desktop[1]:
        return max(remembered[0], LEAST_SIZE[0]), max(remembered[1], LEAST_SIZE[1])
    share = OPENING_SHARE * min(room / side for room, side in zip(desktop, DESIGN_SIZE, strict=True))
    width, height = max(USUAL_SIZES[0], tuple(round(side * share) for side in DESIGN_SIZE))
    return min(width, round(desktop[0] * LARGEST_SHARE)), min(height, round(desktop[1] * LARGEST_SHARE))


class GameWindow:
    """The operating system's window. Its size is in desktop units, each of which may be several pixels."""

    def __init__(self, preferences: Preferences) -> None:
        """Opens on the display under the pointer."""
        display = _display_at(pygame.mouse.get_pos(desktop=True))
        size = _opening_size(preferences.window, pygame.display.get_desktop_sizes()[display])
        self._window = pygame.Window(
            "Sand Table", size, _centred_on(display), resizable=True, allow_high_dpi=True
        )
        self._window.set_icon(theme.icon("knight-banner", 64, theme.BRASS))
        if preferences.full_screen:
            self.set_full_screen(True)

    @property
    def surface(self) -> Surface:
        return self._window.get_surface()

    @property
    def size(self) -> Size:
        return self._window.size

    def flip(self) -> None:
        self._window.flip()

    def resize(self, size: Size) -> None:
        self._window.size = size

    def set_full_screen(self, on: bool) -> None:
        """Fills the display that the window is on, without changing its video mode."""
        if on:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def sizes_that_fit(self) -> list[Size]:
        display = _display_at(Rect(self._window.position, self.size).center)
        width, height = pygame.display.get_desktop_sizes()[display]
        return [size for size in USUAL_SIZES if size[0] <= width and size[1] <= height]

    def centre_pointer(self) -> None:
        """If it is over the window."""
        if pygame.mouse.get_focused():
            pygame.mouse.set_pos(Rect((0, 0), self.size).center)

    def in_pixels(self, event: Event) -> Event:
        """The event, with any place or movement of the pointer measured on the surface."""
        if event.type not in POINTER_EVENTS:
            return event
        density = self.surface.width / self.size[0]
        scaled = {
            name: tuple(math.floor(length * density) for length in event.dict[name])
            for name in ("pos", "rel")
            if name in event.dict
        }
        return Event(event.type, event.dict | scaled)
