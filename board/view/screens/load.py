"""The list of saves and autosaves."""

import time
from functools import cache, partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.files.saves import about_save, is_autosave, kept_games
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.screens.dialog import Dialog
from board.view.screens.navigation import open_file

ROWS = 9
ROW = 46


def describe(path: Path) -> tuple[str, str]:
    """A kept game's name, and when it was written."""
    name = (is_autosave(path) and about_save(path)) or path.stem
    try:
        return name, time.strftime("%d %b %H:%M", time.localtime(path.stat().st_mtime))
    except OSError:
        return name, "gone"


class Load(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.games = kept_games()
        self.top = 0
        self._described = cache(describe)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.top = max(0, min(self.top - event.y, len(self.games) - ROWS))
        super().handle(event)

    def _browse(self) -> None:
        from board.view.screens.widgets import FilePicker

        self.app.show(
            FilePicker(
                self.app, "Open a save or a scenario", (".json", ".toml"), partial(open_file, self.app)
            )
        )

    def draw(self, pen: Pen) -> None:
        shown = self.games[self.top : self.top + ROWS]
        title = (
            f"Load  ({self.top + 1}–{self.top + ROWS} of {len(self.games)})"
            if len(self.games) > ROWS
            else "Load"
        )
        area = self.frame(pen, title, 700, max(1, len(shown)) * pen.px(ROW) + pen.px(self.BUTTON + 14))
        if not shown:
            pen.text("No battle has been saved yet.", colour=theme.MUTED, topleft=area.topleft)
        for number, path in enumerate(shown):
            row = Rect(area.x, area.y + number * pen.px(ROW), area.width, pen.px(ROW - 6))
            name, when = self._described(path)
            pen.box(
                row,
                theme.RAISED if pen.hotspot(row, name, partial(open_file, self.app, path)) else theme.CARD,
            )
            pen.text(
                name, theme.STRONG, width=row.width - pen.px(220), midleft=(row.x + pen.px(14), row.centery)
            )
            kind = "autosave" if is_autosave(path) else "saved"
            pen.text(
                f"{kind}  ·  {when}", theme.SMALL, theme.MUTED, midright=(row.right - pen.px(14), row.centery)
            )
        self.buttons(pen, area, {"Open another file…": self._browse, "Cancel": self.close})
