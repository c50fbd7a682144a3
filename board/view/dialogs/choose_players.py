"""Asking who will play, when a game is begun from the middle of a lesson or a replay."""

from board.bot import DEFAULT_BOT
from board.engine.battle import HUMAN, Battle
from board.files.saves import Game
from board.table.sides import Side
from board.view import routes
from board.view.app import App
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog


def ask_who_plays(app: App, title: str, battle: Battle, bot: str = DEFAULT_BOT) -> None:
    people = dict.fromkeys(Side, HUMAN)
    seatings = {"Two players": people} | {
        f"{side.label} against the computer": people | {side.other: bot} for side in Side
    }
    actions: dict[str, Callback | None] = {
        label: app.link(routes.ToBattle(Game(battle, players))) for label, players in seatings.items()
    }
    text = "This position becomes a new game, with an autosave of its own. Who will play?"
    app.show(ChoiceDialog(app, title, text, actions | {"Cancel": None}))
