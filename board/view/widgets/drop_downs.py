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
from board.view.widgets.dialog import ChoiceDialog, Dialog
from board.view.widgets.file_picker import FilePicker
from board.view.widgets.layer import WidgetLayer

OPEN_FILE = "From a file…"
LABEL = 130
LOCATIONS: dict[FileKind | None, Location] = {FileKind.ARMY: ARMIES, FileKind.MAP: MAPS}


class DropDown(NamedTuple):
    """One drop-down list."""

    key: str
    label: str
    choices: dict[str, str]
    """Each value with its label."""
    location: Location | None = None
    """The kind of file that may be opened in place of these choices."""
    group: str = ""


def _shortened(pen: Pen, label: str, width: int) -> str:
    """Cuts a long name short, so that what follows it, such as an army's points, still shows."""
    name, comma, rest = label.rpartition(", ") if ", " in label else (label, "", "")
    while len(name) > 4 and pen.width_of(name + comma + rest, theme.BODY) > width:
        name = name.removesuffix("…")[:-1].rstrip() + "…"
    return name + comma + rest


class DropDowns(WidgetLayer):
    """A screen's drop-down lists. To draw them, call `begin`, then `row` for each, then `draw`."""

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
        self._building = self.rebuild_if_needed(pen)
        if self._building:
            self.menus = {}

    def row(self, pen: Pen, row: Rect, drop_down: DropDown, value: str, label: float = LABEL) -> None:
        pen.text(drop_down.label, colour=theme.MUTED, width=pen.px(label - 8), midleft=row.midleft)
        if self._building:
            choices = drop_down.choices | ({OPEN_FILE: OPEN_FILE} if drop_down.location else {})
            field = row.move(pen.px(label), 0).clip(row)
            choices = {key: _shortened(pen, text, field.width - pen.px(46)) for key, text in choices.items()}
            options: list[str | tuple[str, str]] = [(text, key) for key, text in choices.items()]
            self.menus[UIDropDownMenu(options, (choices[value], value), field, self._building)] = drop_down

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        """Chooses a dropped file in the list of its kind. If there are several such lists, it asks which."""
        drop_downs = [
            drop_down
            for drop_down in self.menus.values()
            if drop_down.location and drop_down.location is LOCATIONS.get(kind)
        ]
        if len(drop_downs) == 1:
            self.add_file(drop_downs[0], path)
        elif drop_downs:
            actions: dict[str, Callback | None] = {
                drop_down.key.capitalize(): partial(self.add_file, drop_down, path)
                for drop_down in drop_downs
            }
            self.app.show(ChoiceDialog(self.app, "Which is this?", path.name, actions | {"Cancel": None}))
        return bool(drop_downs)

    def consumes(self, event: Event) -> bool:
        if event.type == pygame_gui.UI_DROP_DOWN_MENU_CHANGED and (
            drop_down := self.menus.get(event.ui_element)
        ):
            if drop_down.location and event.selected_option_id == OPEN_FILE:
                title = f"Open {'a map' if drop_down.location is MAPS else 'an army list'}"
                self.app.show(
                    FilePicker(
                        self.app, title, drop_down.location.suffixes, partial(self.add_file, drop_down)
                    )
                )
            else:
                self.choose(drop_down, event.selected_option_id)
            self.invalidate()
        dropped = event.type == pygame_gui.UI_SELECTION_LIST_DROPPED_SELECTION
        if dropped and event.ui_element.get_single_selection() is None:
            self.invalidate()  # or a click on the present choice would leave the list open
        return super().consumes(event)


class OptionsDialog(Dialog):
    """A dialog with a row of chips for each option."""

    ROW = 42
    ROWS = 15

    def __init__(
        self,
        app: App,
        title: str,
        drop_downs: Sequence[DropDown],
        value: Callable[[DropDown], str],
        choose: Callable[[DropDown, str], object],
    ) -> None:
        super().__init__(app)
        self.title, self.drop_downs, self.value, self.choose = title, drop_downs, value, choose
        self.scroller = Scroller()

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def draw(self, pen: Pen) -> None:
        height = min(
            max(self.scroller.height, len(self.drop_downs) * pen.px(self.ROW)), pen.px(self.ROWS * self.ROW)
        )
        area = self.frame(pen, self.title, 900, height + pen.px(self.BUTTON + 12))
        with self.scroller.over(pen, area.move_to(height=height)) as inner:
            y, label = inner.y, pen.px(200)
            group = self.drop_downs[0].group if self.drop_downs else ""
            for drop_down in self.drop_downs:
                if drop_down.group != group:
                    group = drop_down.group
                    y = pen.text(group, theme.HEADING, theme.BRASS, topleft=(inner.x, y)).bottom + pen.px(8)
                pen.text(
                    drop_down.label,
                    colour=theme.MUTED,
                    width=label - pen.px(10),
                    midleft=(inner.x, y + pen.px(15)),
                )
                row = (
                    Chip(text, key == self.value(drop_down), partial(self.choose, drop_down, key))
                    for key, text in drop_down.choices.items()
                )
                y = chips(pen, inner.x + label, y, inner.width - label, row) + pen.px(self.ROW - 30)
            self.scroller.height = y - inner.y
        self.buttons(pen, area, {"Done": self.close})
