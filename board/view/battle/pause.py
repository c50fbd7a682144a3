"""The menu during a battle, and saving under a name."""

import re
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect
from pygame_gui.elements import UITextEntryLine

from board.editor.starts import from_position
from board.engine.orders import Concede
from board.files.locations import is_file
from board.files.saves import saves_folder, write_save
from board.table.errors import BadInput
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App
from board.view.battle.briefing import briefing_for
from board.view.battle.controller import BattleController
from board.view.dialogs.load import LoadDialog
from board.view.dialogs.settings import SettingsDialog
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog, Dialog, show_message
from board.view.widgets.layer import WidgetLayer

ROW = 48
FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
"""What some system or other does not allow in a file's name."""


class PauseDialog(Dialog):
    """The menu that Esc opens during a battle."""

    def __init__(self, app: App, controller: BattleController) -> None:
        super().__init__(app)
        self.controller = controller
        app.autosaves.finish()

    def _concede(self) -> None:
        people = [side for side in Side if not self.controller.is_bot(side)]
        actions = {f"{side.label} concedes": partial(self.controller.give, Concede(side)) for side in people}
        self.app.show(
            ChoiceDialog(self.app, "Concede?", "The other side wins at once.", {"Fight on": None, **actions})
        )

    def _edit_position(self) -> None:
        """The editor is given only what the player at the screen can see."""
        self.app.link_away(routes.ToEditor(scenario=from_position(self.controller.view)))()

    def draw(self, pen: Pen) -> None:
        app, controller = self.app, self.controller
        rows: dict[str, Callback | None] = {
            "Back to the battle": self.close,
            "Briefing": self.closing(lambda: app.show(briefing_for(app, controller))),
            "Save…": self.closing(lambda: app.show(SaveAsDialog(app, controller))),
            "Load…": self.closing(lambda: app.show(LoadDialog(app))),
            "Replay so far": self.closing(app.link_away(routes.ToReplay(controller.game))),
            "Edit this position": self._edit_position,
            "Settings…": lambda: app.show(SettingsDialog(app, controller.referee)),
            "Concede…": None if controller.view.result else self.closing(self._concede),
            "Main menu": app.link_away(routes.ToMenu()),
            "Quit": app.close_window,
        }
        area = self.frame(pen, controller.view.setup.title, 440, len(rows) * pen.px(ROW) + pen.px(22))
        for number, (label, action) in enumerate(rows.items()):
            row = Rect(area.x, area.y + number * pen.px(ROW), area.width, pen.px(ROW - 8))
            pen.button(row, label, action, ButtonStyle.RAISED if number else ButtonStyle.PRIMARY)
        failed = any(unsaved.game.battle is controller.battle for unsaved in app.autosaves.unsaved.values())
        note = "The autosave has failed." if failed else "The battle is saved after every order."
        pen.text(note, theme.SMALL, theme.ALARM if failed else theme.MUTED, midbottom=area.midbottom)


class SaveAsDialog(Dialog):
    """Asks for a name, and saves the battle under it."""

    def __init__(self, app: App, controller: BattleController) -> None:
        super().__init__(app)
        self.controller, self.widgets = controller, WidgetLayer()
        self.name = FORBIDDEN.sub("", f"{controller.view.setup.title}, turn {controller.view.clock.turn}")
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
            write_save(path, self.controller.game)
        except BadInput as error:
            show_message(self.app, "The battle was not saved", str(error))
            return
        self.close()
        self.controller.say(f"Saved as {path.stem}.")

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, "Save the battle", 620, pen.px(134))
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
