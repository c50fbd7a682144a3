"""The commands that have armies fought many times over, and that make up an army."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from board.cli.options import (
    COUNT,
    FILE,
    WholeNumber,
    any_seed,
    check_outputs,
    csv_option,
    force_option,
    jobs_option,
    json_option,
    output_format,
    rules_option,
    seed_option,
    with_options,
)
from board.cli.output import warn
from board.limits import MOST_SPENT
from board.table.errors import BadInput

if TYPE_CHECKING:
    from board.lab.trials.trial import Trial


@click.command()
@click.argument("armies", metavar="[ARMY ARMY...]", nargs=-1)
@click.option("--scenario", metavar="SCENARIO", help="In place of armies: fight this, and give Red's share.")
@click.option("--games", type=COUNT, default=200, metavar="N", help="Against each opponent. Default: 200.")
@seed_option("every game")
@rules_option
@click.option("--map", "table", metavar="MAP", help="The default is a table rolled for each game.")
@click.option(
    "--option", "options", metavar="KEY=VALUE", multiple=True, help="As in a scenario: weather=off."
)
@jobs_option
@click.option("--bot", metavar="BOT", help="The bot that leads the first army, or Red.")
@click.option("--against-bot", metavar="BOT", help="The bot that leads the others, or Blue.")
@click.option("--games-csv", type=FILE, metavar="FILE", help="Write a row here as each game ends.")
@click.option("--game", type=COUNT, metavar="N", help="Watch this one game in the window.")
@click.option("--save", type=FILE, metavar="FILE", help="With --game: write it here instead.")
@click.option("--improve", is_flag=True, help="Look for swaps that make the first army win more.")
@click.option("--budget", type=COUNT, metavar="POINTS", help="With --improve. The default is the list's own.")
@force_option
@csv_option
@json_option
def trial(
    scenario: str | None,
    games: int,
    jobs: int | None,
    games_csv: Path | None,
    game: int | None,
    save: Path | None,
    improve: bool,
    budget: int | None,
    force: bool,
    as_csv: bool,
    as_json: bool,
    **terms: Any,
) -> None:
    """Fight an army against others, or a scenario, many times.

    Ctrl+C stops early, and reports the games fought so far.
    """
    for clash, message in (
        (not scenario and len(terms["armies"]) < 2, "Missing argument: two armies, or a --scenario."),
        (
            scenario and (terms["armies"] or terms["table"] or terms["rules"] or improve),
            "--scenario has its own armies, map and rules. It takes no others, and no --improve.",
        ),
        (save and not game, "--save writes one game. Say which with --game."),
        (game and terms["seed"] is None, "--game needs the --seed of its trial."),
        (
            game and (improve or games_csv or as_csv or as_json),
            "--game goes with --save, and no other output.",
        ),
        (budget and not improve, "--budget is for --improve."),
        (improve and games_csv, "--games-csv is for a plain trial, not --improve."),
    ):
        if clash:
            raise BadInput(message)
    from board.cli import trial_reports

    form = output_format(as_csv, as_json)
    asked = _read_scenario_trial(scenario, terms) if scenario else _read_trial(**terms)
    check_outputs(games_csv, save, force=force)
    games *= len(asked.opponents)
    if game:
        _show_game(asked, game, save)
    elif improve:
        trial_reports.search(asked, budget, games, jobs, form)
    else:
        trial_reports.run(asked, games, jobs, games_csv, form)


def _read_scenario_trial(name: str, terms: dict[str, Any]) -> "Trial":
    from board.bot import DEFAULT_BOT, find_player
    from board.files.locations import SCENARIOS
    from board.files.scenarios import read_scenario
    from board.lab.trials.trial import scenario_trial

    scenario = with_options(read_scenario(SCENARIOS.find(name)), terms["options"])
    red, blue = (find_player(terms[key] or DEFAULT_BOT) for key in ("bot", "against_bot"))
    asked = scenario_trial(scenario, any_seed(terms["seed"]), red, blue)
    asked.check()
    warn(scenario.warnings)
    return asked


def _read_trial(
    armies: tuple[str, ...],
    seed: int | None,
    rules: str | None,
    table: str | None,
    options: tuple[str, ...],
    bot: str | None,
    against_bot: str | None,
) -> "Trial":
    from board.bot import DEFAULT_BOT, find_player
    from board.files.armies import read_army
    from board.files.locations import ARMIES
    from board.files.names import find_rules
    from board.files.scenarios import find_map, read_options
    from board.lab.trials.trial import Trial

    first = read_army(ARMIES.find(armies[0]), find_rules(rules) if rules else None)
    others = [read_army(ARMIES.find(name), first.referee) for name in armies[1:]]
    reading = find_map(table) if table else None
    if bare := [option for option in options if "=" not in option]:
        raise BadInput(f'--option takes KEY=VALUE, as in weather=off, not "{bare[0]}".')
    asked = Trial(
        first,
        others[0],
        any_seed(seed),
        find_player(bot or DEFAULT_BOT),
        find_player(against_bot or DEFAULT_BOT),
        reading.terrain if reading else None,
        read_options(dict(option.split("=", 1) for option in options), first.referee),
        tuple(others[1:]),
    )
    asked.check()
    warn(
        dict.fromkeys(
            warning for source in (first, *others, reading) if source for warning in source.warnings
        )
    )
    return asked


def _show_game(asked: "Trial", number: int, save: Path | None) -> None:
    from board.files.saves import write_save
    from board.lab.trials.trial import game_of

    game = game_of(asked, number)
    if save:
        write_save(save, game)
        click.echo(f"Game {number} is in {save}.")
        return
    from board.view import routes
    from board.view.launch import launch

    launch(routes.ToReplay(game, running=True), {}, None)


@click.command("random-army")
@rules_option
@click.option(
    "--budget", type=WholeNumber(1, MOST_SPENT), metavar="POINTS", help="The default suits the rules."
)
@seed_option("the army")
def print_random_army(rules: str | None, budget: int | None, seed: int | None) -> None:
    """Print a random army list that fills a budget."""
    from board.armies.random_army import random_army, usual_budget
    from board.engine.games import DEFAULT_RULES
    from board.files.army_text import army_text
    from board.files.names import find_rules

    referee = find_rules(rules or DEFAULT_RULES)
    army = random_army(referee, budget or usual_budget(referee), any_seed(seed))
    click.echo(army_text(army), nl=False)
