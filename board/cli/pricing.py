"""The commands that duel troop types and price them."""

from pathlib import Path
from typing import Any

import click

from board.cli.options import (
    COUNT,
    FILE,
    Command,
    any_seed,
    check_outputs,
    csv_option,
    force_option,
    jobs_option,
    json_option,
    output_format,
    rules_option,
    seed_option,
    troops_option,
)
from board.table.errors import BadInput


def duel_options(command: Command) -> Command:
    """Adds the options for the rules, the troops and the conditions, which `read_terms` reads."""
    for option in (
        seed_option("the dice"),
        click.option("--flank", metavar="PERCENT", help="The chance that a charge avoids the pikes' strike."),
        click.option("--weather", metavar="WEATHER", help="One for every duel. The default is to roll."),
        click.option(
            "--terrain",
            metavar="GROUND",
            help='"woods" for all woods, "woods=20,hill=10" in percent, or "2" for twice the usual.',
        ),
        click.option("--budget", metavar="LOW-HIGH", help="Points a side, drawn for each duel."),
        troops_option,
        rules_option,
    ):
        command = option(command)
    return command


@click.command()
@click.option("--type", "types", metavar="NAME", multiple=True, help="A row. The default is every type.")
@click.option("--against", metavar="NAME", multiple=True, help="A column. The default is the rows.")
@click.option("--solos", is_flag=True, help="Count solos, and 2011's monsters, among every type.")
@click.option("--duels", type=COUNT, metavar="N", help="For each pair. Default: 20,000, or 20 in Chainmail.")
@duel_options
@click.option("--bot", metavar="BOT", help="In Chainmail, the bot that leads both sides.")
@jobs_option
@click.option("--png", type=FILE, metavar="FILE", help="Draw the table as a heat map.")
@force_option
@csv_option
@json_option
def matrix(
    types: tuple[str, ...],
    against: tuple[str, ...],
    solos: bool,
    duels: int | None,
    bot: str | None,
    jobs: int | None,
    png: Path | None,
    force: bool,
    as_csv: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Duel troop types at equal points, and print the win table.

    Chainmail has no duels: its table comes from whole battles of one unit a side.
    """
    from board.cli import win_tables

    form = output_format(as_csv, as_json)
    seed = any_seed(options.pop("seed"))
    check_outputs(png, force=force, yet_to_read=options["troops"])
    asked = win_tables.TableRequest(types, against, solos, duels, bot, jobs, seed)
    win_tables.report(win_tables.fill_table(asked, **options), form, png)


@click.command()
@click.argument("name", required=False)
@click.option("--all", "whole", is_flag=True, help="Rebalance the whole roster, or all of --troops.")
@click.option("--solos", is_flag=True, help="With --all: solos, and 2011's monsters, too.")
@click.option(
    "--against", metavar="NAME", multiple=True, help="The base set. Default: the first twelve types."
)
@click.option(
    "--duels", type=COUNT, default=10_000, metavar="N", help="For each pair and price. Default: 10,000."
)
@duel_options
@jobs_option
@click.option("--png", type=FILE, metavar="FILE", help="Draw one type's win rate at each price.")
@click.option("--save", type=FILE, metavar="CSV", help="Write the types at their fair prices.")
@force_option
@csv_option
@json_option
def price(
    name: str | None,
    whole: bool,
    solos: bool,
    against: tuple[str, ...],
    duels: int,
    jobs: int | None,
    png: Path | None,
    save: Path | None,
    force: bool,
    as_csv: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Find the price at which a troop type wins half its duels."""
    if (name is None) != whole:
        raise BadInput("Name one troop type, or give --all.")
    if whole and png:
        raise BadInput("--png draws the curve of one type, and doesn't go with --all.")
    from board.cli import fair_prices
    from board.cli.pricing_options import read_terms
    from board.lab.duels.price import PricingBasis

    form = output_format(as_csv, as_json)
    seed = any_seed(options.pop("seed"))
    troop_set, conditions = read_terms(**options)
    check_outputs(png, save, force=force)
    basis = PricingBasis(tuple(troop_set.named(against) or troop_set.base), conditions, duels, seed)
    if name is None:
        fair_prices.report_all(troop_set.usual(solos), basis, jobs, form, save)
    else:
        fair_prices.report_one(troop_set.named([name])[0], basis, form, png, save)


@click.command()
@click.argument("first")
@click.argument("second")
@duel_options
def duel(first: str, second: str, **options: Any) -> None:
    """Tell one duel between two troop types, blow by blow."""
    from board.cli.pricing_options import read_terms
    from board.lab.duels.narration import narrate

    seed = any_seed(options.pop("seed"))
    troop_set, conditions = read_terms(**options)
    last = 0
    for turn, _, text in narrate(
        troop_set.named([first])[0], troop_set.named([second])[0], conditions, seed
    ).sentences:
        heading = f"Turn {turn}" if turn != last else ""
        click.echo(f"{heading:<10}{text}" if turn else text)
        last = turn
    click.echo(f"Seed {seed}.")


@click.command()
@rules_option
@troops_option
@seed_option("the dice")
def lab(rules: str | None, troops: Path | None, seed: int | None) -> None:
    """Open the pricing lab in the window."""
    from board.cli.pricing_options import duel_year
    from board.engine.games import DEFAULT_RULES
    from board.files.names import find_rules
    from board.lab.duels.troop_set import TroopSet
    from board.view import routes
    from board.view.lab.screen import GAMES
    from board.view.launch import launch

    referee = find_rules(rules or DEFAULT_RULES)
    if referee not in GAMES:
        raise BadInput(f"The lab has no table of single men. Run: sandtable matrix --rules {referee.name}")
    if troops:
        TroopSet.of(duel_year(rules), troops)  # reports a bad file before the window opens
    launch(routes.ToLab(referee.name, troops), {}, seed)
