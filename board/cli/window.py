"""The commands that draw: the window, and still pictures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from board.cli.battles import SEED, any_seed
from board.cli.output import rules_option, warn
from board.table.errors import BadInput

if TYPE_CHECKING:
    from board.files.saves import Game

Command = TypeVar("Command", bound=Callable[..., None])


def seat_options(command: Command) -> Command:
    rules_option(command)
    for side in "blue", "red":
        click.option(f"--{side}", metavar="PLAYER", help=f"Who plays {side.title()}: human or a bot's name.")(
            command
        )
    return click.option("--seed", type=SEED, metavar="N", help="Fixes the dice of a new battle.")(command)


def _open_game(name: str, seed: int | None) -> "Game":
    from board.engine.battle import Battle
    from board.files.saves import HUMAN, Game, is_save, read_save
    from board.files.scenarios import read_scenario
    from board.files.shelves import SCENARIOS
    from board.table.sides import Side

    path = SCENARIOS.find(name)
    if is_save(path):
        if seed is not None:
            warn([f"{path} has its own seed, so --seed is not used."])
        return read_save(path)
    scenario = read_scenario(path)
    warn(scenario.warnings)
    return Game(Battle(scenario.opening(any_seed(seed))), dict.fromkeys(Side, HUMAN))


@click.command()
@click.argument("game", metavar="[SCENARIO|SAVE]", required=False)
@seat_options
def play(game: str | None, seed: int | None, red: str | None, blue: str | None, rules: str | None) -> None:
    """Open the window on a scenario or a save, or with --rules alone on a new battle."""
    from board.bot import find_player
    from board.files.names import find_rules
    from board.table.sides import Side

    seats = {
        side: find_player(name, people=True) for side, name in zip(Side, (red, blue), strict=True) if name
    }
    referee = find_rules(rules) if rules else None
    opened = _open_game(game, seed) if game else None
    if referee and opened and opened.battle.referee is not referee:
        raise BadInput(f"{game} is a battle of {opened.battle.referee.name}, not {referee.name}.")
    from board.view.launch import launch
    from board.view.screens.navigation import show_battle, show_menu, show_new_battle

    if opened:
        launch(partial(show_battle, game=opened._replace(players={**opened.players, **seats})), seats, seed)
    else:
        launch(partial(show_new_battle, rules=referee.name) if referee else show_menu, seats, seed)


@click.command()
@click.option("--seed", type=SEED, metavar="N", help="Fixes the computer knights' choices.")
def joust(seed: int | None) -> None:
    """Open the window on the joust."""
    from board.view.launch import launch
    from board.view.screens.navigation import show_joust

    launch(show_joust, {}, seed)


@click.command()
@click.argument("subject", metavar="SCENARIO|SAVE|MAP")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, metavar="FILE.png")
@click.option("--seed", type=SEED, metavar="N", help="For a scenario with random terrain.")
@click.option("--width", type=click.IntRange(200, 8000), default=1600, metavar="PIXELS", show_default=True)
def render(subject: str, output: Path, seed: int | None, width: int) -> None:
    """Draw a picture of a table, with no display."""
    from board.files.saves import is_save
    from board.files.shelves import MAPS, SCENARIOS, is_file
    from board.files.text import write_atomically
    from board.table.tiled import read_map

    if output.suffix.lower() != ".png":
        raise BadInput(f"{output}: the picture's name must end in .png.")
    path = Path(subject)
    from board.view.picture import as_png, picture_of_battle, picture_of_map

    if is_file(path):
        is_map = path.suffix.lower() in (*MAPS.suffixes, ".json", ".xml") and not is_save(path)
    else:
        is_map = subject in MAPS.bundled() or path.suffix.lower() in MAPS.suffixes
    if is_map and subject not in SCENARIOS.bundled():
        terrain, warnings = read_map(MAPS.find(subject))
        warn(warnings)
        picture = picture_of_map(terrain, width)
    else:
        picture = picture_of_battle(_open_game(subject, seed).battle.state, width)
    write_atomically(output, as_png(picture))
