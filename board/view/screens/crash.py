"""After an unexpected error: saving the battle, writing a log, and saying where both are."""

import platform
import sys
import time
import traceback
from contextlib import suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pygame
from pygame import Event

from board.files.guard import unused_path
from board.files.locations import home
from board.files.text import write_atomically
from board.table.errors import BadInput
from board.view import routes, theme
from board.view.app import App
from board.view.autosaves import write_elsewhere
from board.view.pen import Pen
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog


class CrashScreen(ChoiceDialog):
    """Reports an unexpected error. It replaces every screen, since any of them may be what failed."""

    is_dialog = False

    def handle(self, event: Event) -> None:
        """Ignores keys, because the one that caused the error may still be held down."""

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(theme.PANEL)
        super().draw(pen)

    def close(self) -> None:
        """Does nothing: each button opens another screen."""


def _write_log(app: App, error: Exception) -> Path:
    release = "from a checkout"
    with suppress(PackageNotFoundError):
        release = version("sand-table")
    lines = (
        f"Sand Table {release}, {time.strftime('%Y-%m-%d %H:%M:%S')}",
        f"Python {platform.python_version()}, pygame-ce {pygame.version.ver}, {platform.platform()}",
        f"Window {app.surface.size}, showing {', '.join(type(screen).__name__ for screen in app.screens)}",
        "",
        "".join(traceback.format_exception(error)),
    )
    write = partial(write_atomically, data="\n".join(lines).encode("utf-8", "replace"))
    path = unused_path(home() / "logs" / f"error-{time.strftime('%Y%m%d-%H%M%S')}.txt")
    try:
        write(path)
    except BadInput:
        return write_elsewhere(path, write)
    return path


def _save_battle(app: App, path: Path) -> Path:
    app.autosaves.finish()
    return (
        app.autosaves.save_elsewhere(path) if path in app.autosaves.unsaved else app.autosaves.place_of(path)
    )


def recover(app: App, error: Exception) -> None:
    """Saves the battle, writes a log, and reports both in the window and on the terminal."""
    screen, news = app.screens[0], []
    try:
        if path := screen.autosave_after_error():
            news.append(f"The battle is saved in {_save_battle(app, path)}")
    except BadInput as failure:
        news.append(f"The battle could not be saved. {failure}")
    try:
        news.append(f"What went wrong is written in {_write_log(app, error)}")
    except BadInput as failure:
        news.append(f"No log could be written. {failure}")
        traceback.print_exception(error)
    print("sandtable: there was an unexpected error.", *news, sep="\n", file=sys.stderr)
    text = "\n".join(["This is a fault in Sand Table, and nothing that you did.", *news])
    actions: dict[str, Callback] = {
        **screen.recovery_actions(),
        "Main menu": app.link(routes.ToMenu()),
        "Quit": app.close_window,
    }
    app.show(CrashScreen(app, "Something went wrong", text, actions))
