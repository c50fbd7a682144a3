"""Opening the window."""

import os
from collections.abc import Callable, Mapping

import pygame

from board.table.errors import BadInput
from board.table.sides import Side
from board.view import theme
from board.view.app import DESIGN_SIZE, App

NO_DISPLAY = (
    "There is no display on which to open the window. "
    "These commands work without one: scenarios, battle, replay, render, map, army, odds."
)


def open_window() -> None:
    try:
        pygame.display.init()
    except pygame.error:
        raise BadInput(NO_DISPLAY) from None
    # With no display SDL falls back on a driver that draws nowhere, and the program would seem to hang.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise BadInput(NO_DISPLAY)
    width, height = pygame.display.get_desktop_sizes()[0]
    share = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1]) * 0.88
    size = (
        max(min(width, 1280), round(DESIGN_SIZE[0] * share)),
        max(min(height, 720), round(DESIGN_SIZE[1] * share)),
    )
    pygame.display.set_caption("Sand Table")
    pygame.display.set_icon(theme.icon("knight-banner", 64, theme.BRASS))
    pygame.display.set_mode(size, pygame.RESIZABLE)


def launch(first: Callable[[App], object], seats: Mapping[Side, str], seed: int | None) -> None:
    """`first` shows the screen to open on."""
    open_window()
    app = App(seats, seed)
    first(app)
    app.run()
    pygame.display.quit()
