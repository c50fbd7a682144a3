"""The menu during a battle."""

from functools import partial

from pygame import Rect

from board.editor.starts import from_position
from board.engine.orders import Concede
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App
from board.view.battle.briefing import briefing_for
from board.view.battle.controller import BattleController
from board.view.dialogs.load import LoadDialog
from board.view.dialogs.save_as import SaveAsDialog
from board.view.dialogs.settings import SettingsDialog
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog, Dialog

ROW = 48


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
            "Save…": self.closing(lambda: app.show(saving(app, controller))),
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
        failed = any(unsaved.game is controller.game for unsaved in app.autosaves.unsaved.values())
        note = "The autosave has failed." if failed else "The battle is saved after every order."
        pen.text(note, theme.SMALL, theme.ALARM if failed else theme.MUTED, midbottom=area.midbottom)


def saving(app: App, controller: BattleController) -> SaveAsDialog:
    name = f"{controller.view.setup.title}, turn {controller.view.clock.turn}"
    return SaveAsDialog(app, controller.game, name, controller.say)
