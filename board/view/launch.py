"""Opening the window."""

import os
from collections.abc import Mapping

import pygame

from board.bot.players.background import prepare_in_background
from board.files.preferences import settings_warning
from board.table.errors import BadInput
from board.table.sides import Side
from board.view.app import App
from board.view.router import open_route
from board.view.routes import Route
from board.view.widgets.dialog import show_message
from board.view.window import start_display

NO_DISPLAY = (
    "There is no display on which to open the window. "
    "These commands work without one: scenarios, battle, replay, render, map, army, odds, "
    "trial, past-trials, random-army, matrix, price, duel."
)


def _need_display() -> None:
    try:
        start_display()
    except pygame.error:
        raise BadInput(NO_DISPLAY) from None
    # With no display SDL falls back on a driver that draws nowhere, and the program would seem to hang.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise BadInput(NO_DISPLAY)


def launch(first: Route, seats: Mapping[Side, str], seed: int | None) -> None:
    """Opens the window at `first`, and returns when the player quits."""
    _need_display()
    prepare_in_background()
    app = App(open_route, seats, seed)
    app.go(first)
    if warning := settings_warning():
        show_message(app, "Some settings were not read", warning)
    app.run()
    pygame.display.quit()
