"""The list of saves and autosaves."""

import time
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from board.files.kinds import FileKind, kind_of
from board.files.locations import SCENARIOS
from board.files.names import tidy_name
from board.files.saves import about_save, is_autosave, kept_games, read_save
from board.table.errors import BadInput
from board.view import routes, theme
from board.view.app import App
from board.view.pen import Pen
from board.view.routes import Callback
from board.view.start_battle import open_battle_file
from board.view.widgets.dialog import Dialog, show_message

ROWS = 9
ROW = 46


class SaveDescription(NamedTuple):
    """The words that describe a save in a list."""

    name: str
    about: str
    """Its battle and how far that has gone, or nothing if it cannot be read."""
    when: str


def describe(path: Path) -> SaveDescription:
    about, when = about_save(path), "gone"
    with suppress(OSError):
        when = time.strftime("%d %b %H:%M", time.localtime(path.stat().st_mtime))
    return SaveDescription((is_autosave(path) and about) or tidy_name(path.stem), about, when)


class LoadDialog(Dialog):
    """Lists the saves and autosaves, to open or to replay."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.games = kept_games()
        self.top = 0
        self._described, self._kind = cache(describe), cache(kind_of)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._scroll(-event.y)
        super().handle(event)

    def _scroll(self, rows: int) -> None:
        self.top = max(0, min(self.top + rows, len(self.games) - ROWS))

    def _browse(self, replay: bool) -> None:
        from board.view.widgets.file_picker import FilePicker

        if replay:
            self.app.show(FilePicker(self.app, "Replay a save", (".json",), self._replay))
        else:
            opener = partial(open_battle_file, self.app)
            self.app.show(
                FilePicker(self.app, "Open a save or a scenario", (".json", *SCENARIOS.suffixes), opener)
            )

    def _replay(self, path: Path) -> None:
        try:
            self.app.go(routes.ToReplay(read_save(path)))
        except BadInput as error:
            show_message(self.app, "That can't be replayed", str(error))

    def draw(self, pen: Pen) -> None:
        shown = self.games[self.top : self.top + ROWS]
        title = (
            f"Load  ({self.top + 1}–{self.top + ROWS} of {len(self.games)})"
            if len(self.games) > ROWS
            else "Load"
        )
        area = self.frame(pen, title, 920, max(1, len(shown)) * pen.px(ROW) + pen.px(self.BUTTON + 14))
        if not shown:
            pen.text("No battle has been saved yet.", colour=theme.MUTED, topleft=area.topleft)
        for number, path in enumerate(shown):
            self._draw_row(
                pen, Rect(area.x, area.y + number * pen.px(ROW), area.width, pen.px(ROW - 6)), path
            )
        if len(self.games) > ROWS:
            corner = Rect(0, 0, pen.px(186), pen.px(34)).move_to(
                bottomright=(area.right, area.y - pen.px(12))
            )
            newer, older = pen.columns(corner, 2, gap=6)
            more = self.top + ROWS < len(self.games)
            pen.button(newer, "Newer", partial(self._scroll, -ROWS) if self.top else None)
            pen.button(older, "Older", partial(self._scroll, ROWS) if more else None)
        others = {"Open another file…": False, "Replay another…": True}
        actions: dict[str, Callback] = {
            label: partial(self._browse, replay) for label, replay in others.items()
        }
        self.buttons(pen, area, actions | {"Cancel": self.close})

    def _draw_row(self, pen: Pen, whole: Rect, path: Path) -> None:
        name, about, when = self._described(path)
        row = Rect(whole.topleft, (whole.width - pen.px(96), whole.height))
        beside = Rect(row.right + pen.px(6), row.y, pen.px(90), row.height)
        if self._kind(path) is not FileKind.JOUST:
            pen.button(beside, "Replay", partial(self._replay, path))
        pen.box(
            row,
            theme.RAISED if pen.hotspot(row, name, partial(open_battle_file, self.app, path)) else theme.CARD,
        )
        stamp = f"{'autosave' if is_autosave(path) else 'saved'}  ·  {when}"
        end = pen.text(stamp, theme.SMALL, theme.MUTED, midright=(row.right - pen.px(14), row.centery)).left
        x = row.x + pen.px(14)
        room = round((end - x - pen.px(14)) * (1 if about == name else 0.6))
        x = pen.text(name, theme.STRONG, width=room, midleft=(x, row.centery)).right + pen.px(14)
        if about != name:
            words, colour = (about, theme.MUTED) if about else ("can't be read", theme.ALARM)
            pen.text(words, theme.SMALL, colour, end - x - pen.px(14), midleft=(x, row.centery))
