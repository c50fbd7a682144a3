"""The commands that list, fight and read out battles with no window."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import click

from board.cli.output import json_option, print_json, print_table, warn

if TYPE_CHECKING:
    from board.engine.battle import Battle


def any_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


SEED = click.IntRange(-(2**63), 2**63 - 1)


@click.command()
@json_option
def scenarios(as_json: bool) -> None:
    """List the ready battles."""
    from board.files.scenarios import read_scenario
    from board.files.shelves import SCENARIOS

    found = {name: read_scenario(path) for name, path in SCENARIOS.bundled().items()}
    if as_json:
        print_json(
            [{"name": name, "rules": it.referee.name, "title": it.title} for name, it in found.items()]
        )
    else:
        print_table(
            ["Name", "Rules", "About"], [(name, it.referee.name, it.about) for name, it in found.items()]
        )


@click.command()
@click.argument("scenario")
@click.option("--seed", type=SEED, metavar="N", help="Fixes the dice. The default is a new seed.")
@click.option("--red", metavar="BOT", help="The bot that plays Red.")
@click.option("--blue", metavar="BOT", help="The bot that plays Blue.")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Write the battle here.")
@json_option
def battle(
    scenario: str, seed: int | None, red: str | None, blue: str | None, save: Path | None, as_json: bool
) -> None:
    """Have bots fight a scenario, with no window."""
    from board.bot import BOTS, DEFAULT_BOT, find_player
    from board.bot.player import fight
    from board.engine.battle import Battle
    from board.files.saves import Game, write_save
    from board.files.scenarios import read_scenario
    from board.files.shelves import SCENARIOS
    from board.table.sides import Side

    players = {Side.RED: find_player(red or DEFAULT_BOT), Side.BLUE: find_player(blue or DEFAULT_BOT)}
    written = read_scenario(SCENARIOS.find(scenario))
    warn(written.warnings)
    fought = Battle(written.opening(any_seed(seed)))
    for _ in fight(fought, {side: BOTS[name]() for side, name in players.items()}):
        pass
    if save:
        write_save(save, Game(fought, players))
    _report(fought, as_json)


@click.command()
@click.argument("save", type=click.Path(path_type=Path))
@json_option
def replay(save: Path, as_json: bool) -> None:
    """Print the log of a saved battle."""
    from board.files.saves import read_save

    fought = read_save(save).battle
    for event in () if as_json else fought.events:
        if event.headline:
            dice = " ".join(f"[{' '.join(map(str, rolled.faces))}]" for rolled in event.rolls)
            detail = " ".join(filter(None, (dice, event.verdict)))
            speaker = f"{event.side.label + ':':6}" if event.side else "\n"
            click.echo(f"{speaker}{event.headline}" + (f"\n        {detail}" if detail else ""))
            for line in event.working:
                click.echo(f"          {line.label:<44}{line.value:>8}")
    _report(fought, as_json)


def _report(fought: "Battle", as_json: bool) -> None:
    state = fought.state
    result, turns = state.result, state.clock.turn
    if as_json:
        winner = result and (result.winner or "draw")
        print_json(
            {"winner": winner, "turns": turns, "ended_by": result and result.ended_by, "seed": state.seed}
        )
    elif result:
        click.echo(
            f"{state.setup.title} (seed {state.seed}). {result.headline} in turn {turns}. {result.reason}"
        )
    else:
        click.echo(f"{state.setup.title} (seed {state.seed}) is unfinished, in turn {turns}.")
