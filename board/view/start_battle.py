"""Starting a battle from a scenario or a file, or telling the player why it can't be started."""

from collections.abc import Mapping
from pathlib import Path

from board.engine.battle import HUMAN, Battle
from board.files.guard import GuardedFile
from board.files.saves import Game, is_autosave, is_save, read_saved
from board.files.scenarios import Scenario, read_scenario
from board.table.errors import BadInput
from board.table.sides import Side
from board.view import routes
from board.view.app import App
from board.view.widgets.dialog import show_message
from board.view.widgets.messages import show_messages


def start_scenario(
    app: App, scenario: Scenario, players: Mapping[Side, str], seed: int | None = None
) -> None:
    try:
        battle = Battle(scenario.opening(app.new_seed() if seed is None else seed))
    except BadInput as error:
        show_message(app, "That battle can't be set up", str(error))
        return
    app.go(routes.ToBattle(Game(battle, players)))
    show_messages(app, "Before you begin", scenario.warnings)


def open_battle_file(app: App, path: Path) -> None:
    """Resumes a save, or starts a scenario."""
    try:
        if is_save(path):
            app.autosaves.finish()
            file = GuardedFile.as_it_is(path)
            game = read_saved(path)
            app.autosaves.resume(file)
            if isinstance(game, Game):
                game = game._replace(players={**game.players, **app.seats})
            app.go(routes.resuming(game, path if is_autosave(path) else None))
        else:
            start_scenario(app, read_scenario(path), dict.fromkeys(Side, HUMAN) | app.seats)
    except BadInput as error:
        show_message(app, "That can't be opened", str(error))
