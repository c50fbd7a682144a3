"""The commands that draw: the window, and still pictures."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from board.cli.options import (
    FILE,
    Command,
    WholeNumber,
    any_seed,
    check_outputs,
    force_option,
    game_option,
    rules_option,
    seed_option,
    with_options,
)
from board.cli.output import warn
from board.table.errors import BadInput

if TYPE_CHECKING:
    from board.files.joust_saves import JoustGame
    from board.files.saves import Game


def seat_options(command: Command) -> Command:
    rules_option(command)
    for side in "blue", "red":
        click.option(f"--{side}", metavar="PLAYER", help=f"Who plays {side.title()}: human or a bot's name.")(
            command
        )
    return seed_option("the dice of a new battle")(command)


def _open_game(name: str, seed: int | None, options: tuple[str, ...] = ()) -> "Game":
    from board.engine.battle import HUMAN, Battle
    from board.files.locations import SCENARIOS
    from board.files.saves import Game, is_save, read_save
    from board.files.scenarios import read_scenario
    from board.table.sides import Side

    path = SCENARIOS.find(name)
    if is_save(path):
        if options:
            raise BadInput(f"{path}: a saved battle keeps the options that it began with.")
        if seed is not None:
            warn([f"{path} has its own seed, so --seed is not used."])
        return read_save(path)
    scenario = with_options(read_scenario(path), options)
    warn(scenario.warnings)
    return Game(Battle(scenario.opening(any_seed(seed))), dict.fromkeys(Side, HUMAN))


@click.command()
@click.argument("game", metavar="[SCENARIO|SAVE]", required=False)
@seat_options
@game_option
def play(
    game: str | None,
    seed: int | None,
    red: str | None,
    blue: str | None,
    rules: str | None,
    options: tuple[str, ...],
) -> None:
    """Open the window on a scenario or a save.

    With --rules alone, it opens on a new battle.
    """
    from board.bot import find_player
    from board.files.joust_saves import read_joust
    from board.files.kinds import FileKind, kind_of
    from board.files.locations import SCENARIOS
    from board.files.names import find_rules
    from board.table.sides import Side

    seats = {
        side: find_player(name, people=True) for side, name in zip(Side, (red, blue), strict=True) if name
    }
    referee = find_rules(rules) if rules else None
    if options and not game:
        raise BadInput("--option needs a scenario. A new battle's options are chosen on its screen.")
    if game and kind_of(path := SCENARIOS.find(game)) is FileKind.JOUST:
        if options or referee or seats:
            raise BadInput(f"{path}: a saved joust keeps the knights and the rules that it began with.")
        _joust(read_joust(path), seed)
        return
    opened = _open_game(game, seed, options) if game else None
    if referee and opened and opened.battle.referee is not referee:
        raise BadInput(f"{game} is a battle of {opened.battle.referee.name}, not {referee.name}.")
    from board.view import routes
    from board.view.launch import launch

    if opened:
        launch(routes.ToBattle(opened._replace(players={**opened.players, **seats})), seats, seed)
    else:
        launch(routes.ToNewBattle(referee.name) if referee else routes.ToMenu(), seats, seed)


@click.command()
@seed_option("the computer knights' choices")
def joust(seed: int | None) -> None:
    """Open the window on the joust."""
    _joust(None, seed)


def _joust(game: "JoustGame | None", seed: int | None) -> None:
    from board.view import routes
    from board.view.launch import launch

    launch(routes.ToJoust(game), {}, seed)


@click.command()
@click.argument("subject", metavar="SCENARIO|SAVE|MAP")
@click.option("-o", "--output", type=FILE, required=True, metavar="FILE.png", help="Write the picture here.")
@seed_option("random terrain")
@click.option("--width", type=WholeNumber(200, 8000), default=1600, metavar="PIXELS", help="Default: 1600.")
@click.option(
    "--style",
    type=click.Choice(["figures", "counters"], case_sensitive=False),
    default="figures",
    help="How troops are drawn. Default: figures.",
)
@force_option
def render(subject: str, output: Path, seed: int | None, width: int, style: str, force: bool) -> None:
    """Draw a picture of a table, with no display."""
    from board.files.kinds import FileKind, kind_of
    from board.files.locations import MAPS, SCENARIOS
    from board.files.scenarios import find_map
    from board.files.text import write_atomically
    from board.view.picture import as_png, picture_of_battle, picture_of_map

    if output.suffix.lower() != ".png":
        raise BadInput(f"{output}: the picture's name must end in .png.")
    if not (path := SCENARIOS.lookup(subject) or MAPS.lookup(subject)):
        names = ", ".join(SCENARIOS.bundled() | MAPS.bundled())
        raise BadInput(f"{subject}: there is no such file, bundled scenario or map. Bundled: {names}.")
    if path.suffix.lower() in MAPS.suffixes or kind_of(path) is FileKind.MAP:
        terrain, warnings = find_map(str(path))
        warn(warnings)
        picture = picture_of_map(terrain, width)
    else:
        picture = picture_of_battle(_open_game(str(path), seed).battle, width, counters=style == "counters")
    check_outputs(output, force=force)
    write_atomically(output, as_png(picture))
