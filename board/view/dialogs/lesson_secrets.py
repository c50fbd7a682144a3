"""The warning before a lesson is made of an unfinished battle that has secrets."""

from board.engine.battle import Battle
from board.engine.visibility import has_secrets
from board.view.app import App
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog


def after_warning_of_secrets(app: App, battle: Battle, action: Callback) -> None:
    state = battle.state
    if state.result or not (has_secrets(state) or state.briefings):
        action()
    else:
        text = "This battle is not over, and the lesson would hold what both sides are hiding."
        app.show(ChoiceDialog(app, "Show secrets?", text, {"Keep them": None, "Make the lesson": action}))
