"""The dialog that opens an army list: the player's own, a bundled one, or any file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Event, Rect

from board.engine.referee import Referee
from board.files.armies import read_army
from board.files.army_shelf import saved_lists
from board.files.locations import ARMIES
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.controls import Scroller, sign_button
from board.view.widgets.dialog import ChoiceDialog, Dialog, show_message
from board.view.widgets.file_picker import FilePicker
from rules import words

ROW = 44
ROWS = 11


class _Entry(NamedTuple):
    path: Path
    name: str
    about: str
    saved: bool


def _entries(referee: Referee) -> list[_Entry]:
    """All of the player's lists, readable or not, and then those bundled for this game."""
    entries, saved = [], saved_lists()
    for path in (*saved, *ARMIES.bundled().values()):
        try:
            army = read_army(path)
        except BadInput:
            entries.append(_Entry(path, path.name, "can't be read: click to see why", path in saved))
            continue
        if path in saved or army.referee is referee:
            kind = army.referee.title if path in saved else "bundled"
            about = f"{words.count(army.points, 'point')}  ·  {kind}"
            entries.append(_Entry(path, army.name, about, path in saved))
    return entries


class OpenListDialog(Dialog):
    """Lists the army lists, to open or to delete."""

    def __init__(
        self, app: App, referee: Referee, picked: Callable[[Path], object], deleted: Callable[[Path], object]
    ) -> None:
        super().__init__(app)
        self.picked, self.deleted = picked, deleted
        self.entries, self.scroller = _entries(referee), Scroller()

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def _ask_to_delete(self, entry: _Entry) -> None:
        actions = {"Keep it": None, "Delete": partial(self._delete, entry)}
        self.app.show(
            ChoiceDialog(self.app, f"Delete {entry.name}?", f"This removes {entry.path} for good.", actions)
        )

    def _delete(self, entry: _Entry) -> None:
        try:
            entry.path.unlink(missing_ok=True)
        except OSError as error:
            show_message(self.app, "That can't be deleted", f"{entry.path}: {error.strerror}.")
        else:
            self.entries.remove(entry)
            self.deleted(entry.path)

    def _browse(self) -> None:
        self.app.show(FilePicker(self.app, "Open an army list", ARMIES.suffixes, self.picked))

    def draw(self, pen: Pen) -> None:
        height = min(ROWS, len(self.entries)) * pen.px(ROW)
        area = self.frame(pen, "Open a list", 760, height + pen.px(self.BUTTON + 14))
        listed = Rect(area.x, area.y, area.width + pen.px(Scroller.BAR), height)
        for number, row in self.scroller.rows(pen, listed, len(self.entries), pen.px(ROW)):
            entry = self.entries[number]
            hovered = pen.hotspot(row, entry.name, self.closing(partial(self.picked, entry.path)))
            pen.box(row, theme.RAISED if hovered else theme.CARD)
            about = pen.text(
                entry.about, theme.SMALL, theme.MUTED, midright=(row.right - pen.px(48), row.centery)
            )
            colour, x = theme.BRASS if entry.saved else theme.CREAM, row.x + pen.px(14)
            pen.text(entry.name, theme.STRONG, colour, about.x - x - pen.px(10), midleft=(x, row.centery))
            if entry.saved:
                cross = Rect(0, 0, pen.px(30), pen.px(30)).move_to(
                    midright=(row.right - pen.px(6), row.centery)
                )
                sign_button(
                    pen, cross, "×", f"Delete {entry.name}", partial(self._ask_to_delete, entry), "Delete"
                )
        self.buttons(pen, area, {"Cancel": self.close, "Open another file…": self.closing(self._browse)})
