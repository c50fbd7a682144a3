"""Opening one game of a trial."""

from board.files.saves import Game
from board.view.app import App
from board.view.screens.navigation import show_battle


def watch(app: App, game: Game, back: object = None) -> None:
    show_battle(app, game)
