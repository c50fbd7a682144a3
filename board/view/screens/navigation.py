"""Going from one whole screen to another.

The screens all lead to each other, so each is imported only when it is first shown. That also keeps
the widget library, which is slow to load, out of the way of the menu.
"""

import secrets
from collections.abc import Mapping
from pathlib import Path

from board.engine.battle import Battle
from board.engine.games import DEFAULT_RULES
from board.files.guard import GuardedFile
from board.files.saves import HUMAN, Game, is_autosave, is_save, read_save
from board.files.scenarios import Scenario, read_scenario
from board.table.errors import BadInput
from board.table.sides import Side
from board.view.app import App
from board.view.screens.dialog import tell
from board.view.screens.messages import tell_all


def show_menu(app: App) -> None:
    from board.view.screens.menu import Menu

    app.show(Menu(app))


def show_new_battle(app: App, rules: str = DEFAULT_RULES) -> None:
    from board.view.screens.new_battle import NewBattle

    app.show(NewBattle(app, rules))


def show_joust(app: App) -> None:
    from board.view.joust.entry import JoustEntryScreen

    app.show(JoustEntryScreen(app))


def show_armies(app: App, rules: str = DEFAULT_RULES) -> None:
    from board.view.armies.screen import Builder

    app.show(Builder(app, rules))


def show_trials(app: App, rules: str = DEFAULT_RULES) -> None:
    from board.view.trials.screen import Trials

    app.show(Trials(app, rules))


def show_lab(app: App) -> None:
    from board.view.lab.screen import Lab

    app.show(Lab(app))


def show_lessons(app: App) -> None:
    from board.view.lessons.lesson_list import LessonList

    app.show(LessonList(app))


def show_battle(app: App, game: Game, autosave: Path | None = None) -> None:
    from board.view.battle.screen import BattleScreen

    app.show(BattleScreen(app, game, autosave))


def new_seed(app: App) -> int:
    return secrets.randbelow(1_000_000) if app.seed is None else app.seed


def begin(app: App, scenario: Scenario, players: Mapping[Side, str], seed: int | None = None) -> None:
    try:
        battle = Battle(scenario.opening(new_seed(app) if seed is None else seed))
    except BadInput as error:
        tell(app, "That battle can't be set up", str(error))
        return
    show_battle(app, Game(battle, players))
    tell_all(app, "Before you begin", scenario.warnings)


def open_file(app: App, path: Path) -> None:
    """A save, or a scenario."""
    try:
        if is_save(path):
            app.autosaves.finish()
            file = GuardedFile.as_it_is(path)
            game = read_save(path)
            app.autosaves.resume(file)
            show_battle(
                app, game._replace(players={**game.players, **app.seats}), path if is_autosave(path) else None
            )
        else:
            begin(app, read_scenario(path), dict.fromkeys(Side, HUMAN) | app.seats)
    except BadInput as error:
        tell(app, "That can't be opened", str(error))
