"""The list of saves and autosaves."""

import time
from functools import cache, partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.files.saves import about_save, is_autosave, kept_games, read_save
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.screens.dialog import Deed, Dialog, tell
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
        elif event.type == pygame.DROPFILE:
            open_file(self.app, Path(event.file))
        super().handle(event)

    def _browse(self, replay: bool) -> None:
        from board.view.screens.widgets import FilePicker

        if replay:
            self.app.show(FilePicker(self.app, "Replay a save", (".json",), self._replay))
        else:
            opener = partial(open_file, self.app)
            self.app.show(FilePicker(self.app, "Open a save or a scenario", (".json", ".toml"), opener))

    def _replay(self, path: Path) -> None:
        from board.view.replay.screen import show_replay

        try:
            show_replay(self.app, read_save(path))
        except BadInput as error:
            tell(self.app, "That can't be replayed", str(error))

    def draw(self, pen: Pen) -> None:
        shown = self.games[self.top : self.top + ROWS]
        title = (
            f"Load  ({self.top + 1}–{self.top + ROWS} of {len(self.games)})"
            if len(self.games) > ROWS
            else "Load"
        )
        area = self.frame(pen, title, 780, max(1, len(shown)) * pen.px(ROW) + pen.px(self.BUTTON + 14))
        if not shown:
            pen.text("No battle has been saved yet.", colour=theme.MUTED, topleft=area.topleft)
        for number, path in enumerate(shown):
            row = Rect(area.x, area.y + number * pen.px(ROW), area.width - pen.px(96), pen.px(ROW - 6))
            beside = Rect(row.right + pen.px(6), row.y, pen.px(90), row.height)
            pen.button(beside, "Replay", partial(self._replay, path))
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
        others = {"Open another file…": False, "Replay another…": True}
        deeds: dict[str, Deed] = {label: partial(self._browse, replay) for label, replay in others.items()}
        self.buttons(pen, area, deeds | {"Cancel": self.close})
