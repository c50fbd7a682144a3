"""Choosing one of several: labelled drop-down lists, and a dialog of further options."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame_gui
from pygame import Event, Rect
from pygame_gui.elements import UIDropDownMenu

from board.files.kinds import FileKind
from board.files.locations import ARMIES, MAPS, Location
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.routes import Callback
from board.view.widgets.controls import Chip, Scroller, chips
from board.view.widgets.dialog import Choice, Dialog
from board.view.widgets.file_picker import FilePicker
from board.view.widgets.layer import WidgetLayer

OPEN_FILE = "From a file…"
LABEL = 130
SHELVES: dict[FileKind | None, Location] = {FileKind.ARMY: ARMIES, FileKind.MAP: MAPS}


class DropDown(NamedTuple):
    """One drop-down list."""

    key: str
    label: str
    choices: dict[str, str]
    """Each value with its label."""
    shelf: Location | None = None
    """The kind of file that may be opened in place of these choices."""
    group: str = ""


def _shortened(pen: Pen, label: str, width: int) -> str:
    """A long name gives way, so that what follows it, such as an army's points, still shows."""
    name, comma, rest = label.rpartition(", ") if ", " in label else (label, "", "")
    while len(name) > 4 and pen.width_of(name + comma + rest, theme.BODY) > width:
        name = name.removesuffix("…")[:-1].rstrip() + "…"
    return name + comma + rest


class DropDowns(WidgetLayer):
    """Call `begin`, then `row` for each list, then `draw`. Any choice has the lists made afresh."""

    def __init__(
        self,
        app: App,
        choose: Callable[[DropDown, str], object],
        add_file: Callable[[DropDown, Path], object],
    ) -> None:
        super().__init__()
        self.app, self.choose, self.add_file = app, choose, add_file
        self.menus: dict[UIDropDownMenu, DropDown] = {}
        self._building: pygame_gui.UIManager | None = None

    @property
    def is_open(self) -> bool:
        return any(menu.current_state is menu.menu_states["expanded"] for menu in self.menus)

    def begin(self, pen: Pen) -> None:
        self._building = self.renewed(pen)
        if self._building:
            self.menus = {}

    def row(self, pen: Pen, row: Rect, pick: DropDown, value: str, label: float = LABEL) -> None:
        pen.text(pick.label, colour=theme.MUTED, width=pen.px(label - 8), midleft=row.midleft)
        if self._building:
            choices = pick.choices | ({OPEN_FILE: OPEN_FILE} if pick.shelf else {})
            field = row.move(pen.px(label), 0).clip(row)
            choices = {key: _shortened(pen, text, field.width - pen.px(46)) for key, text in choices.items()}
            options: list[str | tuple[str, str]] = [(text, key) for key, text in choices.items()]
            self.menus[UIDropDownMenu(options, (choices[value], value), field, self._building)] = pick

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        """Chooses a dropped file in the list of its kind. If there are several such lists, it asks which."""
        picks = [pick for pick in self.menus.values() if pick.shelf and pick.shelf is SHELVES.get(kind)]
        if len(picks) == 1:
            self.add_file(picks[0], path)
        elif picks:
            deeds: dict[str, Callback | None] = {
                pick.key.capitalize(): partial(self.add_file, pick, path) for pick in picks
            }
            self.app.show(Choice(self.app, "Which is this?", path.name, deeds | {"Cancel": None}))
        return bool(picks)

    def uses(self, event: Event) -> bool:
        if event.type == pygame_gui.UI_DROP_DOWN_MENU_CHANGED and (pick := self.menus.get(event.ui_element)):
            if pick.shelf and event.selected_option_id == OPEN_FILE:
                title = f"Open {'a map' if pick.shelf is MAPS else 'an army list'}"
                self.app.show(FilePicker(self.app, title, pick.shelf.suffixes, partial(self.add_file, pick)))
            else:
                self.choose(pick, event.selected_option_id)
            self.stale()
        dropped = event.type == pygame_gui.UI_SELECTION_LIST_DROPPED_SELECTION
        if dropped and event.ui_element.get_single_selection() is None:
            self.stale()  # or a click on the present choice would leave the list open
        return super().uses(event)


class OptionsDialog(Dialog):
    ROW = 42
    ROWS = 15

    def __init__(
        self,
        app: App,
        title: str,
        picks: Sequence[DropDown],
        value: Callable[[DropDown], str],
        choose: Callable[[DropDown, str], object],
    ) -> None:
        super().__init__(app)
        self.title, self.picks, self.value, self.choose = title, picks, value, choose
        self.scroller = Scroller()

    def intercept(self, event: Event) -> bool:
        return self.scroller.uses(event, self.app.pointer)

    def draw(self, pen: Pen) -> None:
        height = min(
            max(self.scroller.height, len(self.picks) * pen.px(self.ROW)), pen.px(self.ROWS * self.ROW)
        )
        area = self.frame(pen, self.title, 900, height + pen.px(self.BUTTON + 12))
        with self.scroller.over(pen, area.move_to(height=height)) as inner:
            y, label = inner.y, pen.px(200)
            group = self.picks[0].group if self.picks else ""
            for pick in self.picks:
                if pick.group != group:
                    group = pick.group
                    y = pen.text(group, theme.HEADING, theme.BRASS, topleft=(inner.x, y)).bottom + pen.px(8)
                pen.text(
                    pick.label,
                    colour=theme.MUTED,
                    width=label - pen.px(10),
                    midleft=(inner.x, y + pen.px(15)),
                )
                row = (
                    Chip(text, key == self.value(pick), partial(self.choose, pick, key))
                    for key, text in pick.choices.items()
                )
                y = chips(pen, inner.x + label, y, inner.width - label, row) + pen.px(self.ROW - 30)
            self.scroller.height = y - inner.y
        self.buttons(pen, area, {"Done": self.close})
