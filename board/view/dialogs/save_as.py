"""Saving under a name."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect
from pygame_gui.elements import UITextEntryLine

from board.files.locations import is_file
from board.files.saves import Game, Saved, saves_folder, write_save
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.dialog import ChoiceDialog, Dialog, show_message
from board.view.widgets.layer import WidgetLayer

FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
"""What some system or other does not allow in a file's name."""


class SaveAsDialog(Dialog):
    """Asks for a name, and saves a battle or a joust under it."""

    def __init__(self, app: App, game: Saved, name: str, say: Callable[[str], object]) -> None:
        super().__init__(app)
        self.game, self.say, self.widgets = game, say, WidgetLayer()
        self.name = FORBIDDEN.sub("", name)
        self.what = "battle" if isinstance(game, Game) else "joust"
        self.entry: UITextEntryLine | None = None

    def intercept(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._save()
            return True
        used = not (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE) and self.widgets.consumes(
            event
        )
        self.name = self.entry.get_text() if self.entry else self.name
        return used

    def update(self, seconds: float) -> bool:
        return self.widgets.update(seconds)

    def _save(self) -> None:
        name = self.name.strip().removesuffix(".json")
        if not name.strip(".") or FORBIDDEN.search(name):
            show_message(
                self.app, "Choose another name", "A name can't be empty, or hold any of < > : \" / \\ | ? *"
            )
            return
        path = saves_folder() / f"{name}.json"
        if is_file(path):
            actions = {"Replace it": partial(self._write, path), "Keep it": None}
            self.app.show(
                ChoiceDialog(self.app, "Replace?", f"There is already a save called {name}.", actions)
            )
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        try:
            write_save(path, self.game)
        except BadInput as error:
            show_message(self.app, f"The {self.what} was not saved", str(error))
            return
        self.close()
        self.say(f"Saved as {path.stem}.")

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, f"Save the {self.what}", 620, pen.px(134))
        if manager := self.widgets.rebuild_if_needed(pen):
            self.entry = UITextEntryLine(
                Rect(area.topleft, (area.width, pen.px(42))), manager, initial_text=self.name
            )
            self.entry.set_text_length_limit(100)
            manager.set_focus_set(self.entry)
            self.entry.select_range = [0, len(self.name)]
        pen.text(
            f"In {saves_folder()}",
            theme.SMALL,
            theme.MUTED,
            area.width,
            topleft=(area.x, area.y + pen.px(50)),
        )
        self.buttons(pen, area, {"Save": self._save, "Cancel": self.close})
        self.widgets.draw(pen)
