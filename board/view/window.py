"""The window itself: its size, and full screen."""

import os

import pygame

from board.files.preferences import Preferences

DESIGN_SIZE = 1600, 900
USUAL_SIZES = (1280, 720), DESIGN_SIZE, (1920, 1080), (2560, 1440), (3840, 2160)
LEAST_SIZE = 640, 360


def sizes_that_fit() -> list[tuple[int, int]]:
    width, height = pygame.display.get_desktop_sizes()[0]
    return [size for size in USUAL_SIZES if size[0] <= width and size[1] <= height]


def start_display() -> None:
    pygame.display.init()
    if pygame.display.get_driver() == "x11":
        # SDL would send each frame through OpenGL, which with no GPU takes longer than drawing it.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def set_window(preferences: Preferences) -> None:
    """A size that was remembered from a larger desktop is cut down to this one."""
    desktop = pygame.display.get_desktop_sizes()[0]
    if preferences.full_screen:
        pygame.display.set_mode(desktop, pygame.FULLSCREEN)
        return
    share = 0.88 * min(room / side for room, side in zip(desktop, DESIGN_SIZE, strict=True))
    wanted = preferences.window or max(USUAL_SIZES[0], tuple(round(side * share) for side in DESIGN_SIZE))
    size = [
        min(room, max(side, least)) for room, side, least in zip(desktop, wanted, LEAST_SIZE, strict=True)
    ]
    pygame.display.set_mode(size, pygame.RESIZABLE)
