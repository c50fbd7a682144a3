"""Making a win table in the terminal, and printing it."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from board.cli.options import OutputFormat
from board.cli.output import plain_number, print_csv, print_json, print_table, warn
from board.cli.pricing_options import read_budget, read_terms
from board.cli.progress import TerminalJob
from board.engine.games import DEFAULT_RULES
from board.engine.referee import Referee
from board.files.names import find_rules
from board.files.sheets import csv_text
from board.lab.duels.table import WinCell, WinTable, fill
from board.lab.duels.troop_set import year_of
from board.table.errors import BadInput
from rules.profiles import Profile

Type = TypeVar("Type", bound=Profile)
DUELS = 20_000
QUICK = 3_000_000
"""So few duels are over before more processes could start."""
CELL = 4


class TableRequest(NamedTuple):
    """The options of the `matrix` command that apply to every game."""

    types: Sequence[str]
    against: Sequence[str]
    solos: bool
    duels: int | None
    bot: str | None
    jobs: int | None
    seed: int


class FilledTable(NamedTuple):
    """A win table, with what its report needs."""

    table: WinTable
    costs: Mapping[str, float]
    referee: Referee
    method: str
    seed: int
    run: TerminalJob


def fill_table(request: TableRequest, **options: Any) -> FilledTable:
    referee = find_rules(options["rules"] or DEFAULT_RULES)
    return (
        _by_duels(request, referee, options) if year_of(referee) else _by_battles(request, referee, options)
    )


def _laid_out(
    request: TableRequest, usual: list[Type], whole: list[Type], named: Callable[[Sequence[str]], list[Type]]
) -> tuple[WinTable, list[Type]]:
    """An empty table, and its types. One type alone meets the others of its file, or else the roster."""
    rows = named(request.types) or usual
    columns = named(request.against) or next((troops for troops in (rows, usual) if len(troops) > 1), whole)
    if not (rows and columns):
        raise BadInput('These rules list no types. Name two or more, as in --type "sword, chain and shield".')
    return WinTable((row.name for row in rows), (column.name for column in columns)), [*rows, *columns]


def _by_duels(request: TableRequest, referee: Referee, options: Mapping[str, Any]) -> FilledTable:
    if request.bot:
        raise BadInput("--bot is for Chainmail's battles. Duels need no bot.")
    troop_set, conditions = read_terms(**options)
    listed = troop_set.listed(request.solos)
    table, troops = _laid_out(request, troop_set.usual(request.solos), listed, troop_set.named)
    duels = request.duels or DUELS
    planned = duels * len(table.pairings)
    run = TerminalJob(request.jobs or (1 if planned < QUICK else None))
    _follow(run, fill(table, troops, conditions, duels, request.seed, run.workers), "Duels", planned)
    method = f"{duels:,} {'duel' if duels == 1 else 'duels'} a pair, {conditions.describe(troop_set.year)}"
    return FilledTable(
        table, {troop.name: troop.cost for troop in troops}, referee, method, request.seed, run
    )


def _by_battles(request: TableRequest, referee: Referee, options: Mapping[str, Any]) -> FilledTable:
    from board.bot import DEFAULT_BOT, find_player
    from board.files.my_types import with_my_types
    from board.files.own_troops import read_own_troops
    from board.files.units import TroopCatalogue
    from board.lab.duels import battles

    if unused := [option for option in ("terrain", "weather", "flank") if options[option] is not None]:
        raise BadInput(f"--{unused[0]} is for Book of War's duels. Battles roll their own table and weather.")
    input_warnings: list[str] = []
    own = (
        read_own_troops(Path(), str(options["troops"]), referee, input_warnings) if options["troops"] else ()
    )
    warn(input_warnings)
    budget = battles.BUDGET if options["budget"] is None else read_budget(options["budget"])
    bot, number = find_player(request.bot or DEFAULT_BOT), request.duels or battles.BATTLES
    catalogue = TroopCatalogue(referee, with_my_types(referee, own))
    table, troops = _laid_out(
        request,
        list(own) or battles.soldiers(referee),
        battles.soldiers(referee),
        lambda names: list(dict.fromkeys(catalogue.troop(name.split(",")) for name in names)),
    )
    run = TerminalJob(request.jobs)
    steps = battles.fill_by_battles(table, troops, referee, budget, bot, number, request.seed, run.workers)
    _follow(run, steps, "Battles", number * len(table.pairings))
    method = battles.method(number, budget, bot)
    return FilledTable(
        table,
        {troop.name: troop.price(troop.crew or 1) for troop in troops},
        referee,
        method,
        request.seed,
        run,
    )


def _follow(run: TerminalJob, steps: Iterable[int], doing: str, planned: int) -> None:
    done = 0
    with run.running():
        for step in steps:
            done += step
            run.show(doing, done, planned)


def report(filled: FilledTable, form: OutputFormat, png: Path | None) -> None:
    """Prints the table, as far as it got if it was interrupted."""
    table = filled.table
    cells = table.results()
    if form == "csv":
        print_csv(csv_text([WinCell._fields, *cells]))
    elif form == "json":
        _print_json(filled, cells)
    elif cells:
        _print_for_people(filled, cells)
    if png and cells:
        from board.view.lab.charts import save_heat_map

        save_heat_map(png, table, filled.costs, filled.referee.title, f"{filled.method}.")
    filled.run.finish()


def _print_json(filled: FilledTable, cells: Sequence[WinCell]) -> None:
    table, dominated = filled.table, dict(filled.table.dominated())
    types = [
        {
            "type": row,
            "cost": plain_number(filled.costs[row]),
            "wins": table.wins(row),
            "mean_percent": round(100 * table.mean(row), 2),
            "dominated_by": dominated.get(row),
        }
        for row in table.rows
    ]
    print_json(
        {
            "rules": filled.referee.name,
            "seed": filled.seed,
            "cells": [cell._asdict() for cell in cells],
            "types": types,
            "survivors": [row for row in table.rows if row not in dominated] if table.decisive else None,
        }
    )


def _print_for_people(filled: FilledTable, cells: Sequence[WinCell]) -> None:
    table, dominated = filled.table, dict(filled.table.dominated())
    click.echo(f"{filled.referee.title}: {filled.method}. Seed {filled.seed}.\n")
    if min(len(table.rows), len(table.columns)) > 2 and table.square:
        _print_grid(table)
    else:
        rows = [
            (row, column, f"{percent:.1f}%", f"±{max(margin, 0.1):.1f}")
            for row, column, percent, margin in cells
        ]
        print_table(["Type", "Against", "Wins", "Margin"], rows, numbers=(2, 3))
    if len(cells) > 2:
        click.echo()
        rows = [
            (row, f"{filled.costs[row]:g}", f"{table.wins(row)}", f"{table.mean(row):.1%}")
            for row in sorted(table.rows, key=lambda other: (-table.wins(other), -table.mean(other)))
        ]
        headings = ["Type", "Cost", "Match-ups won", "Mean"]
        if dominated:
            with_rivals = [(*row, dominated.get(row[0], "")) for row in rows]
            print_table([*headings, "Dominated by"], with_rivals, numbers=(1, 2, 3))
        else:
            print_table(headings, rows, numbers=(1, 2, 3))
    if table.decisive:
        left = [row for row in table.rows if row not in dominated]
        verdict = (
            f"With the dominated struck out, {len(left)} of {len(table.rows)} remain: {'; '.join(left)}."
        )
        click.echo("\n" + (verdict if dominated else "No type is dominated."))


def _print_grid(table: WinTable) -> None:
    """In as many blocks of columns as the terminal needs."""
    labels = [f"{number:>2} {row}" for number, row in enumerate(table.rows, start=1)]
    widest = max(map(len, labels))
    room = max(4, (shutil.get_terminal_size().columns - widest - 1) // CELL)
    for start in range(0, len(table.rows), room):
        columns = table.rows[start : start + room]
        click.echo(" " * widest + "".join(f"{start + number + 1:>{CELL}}" for number in range(len(columns))))
        for label, row in zip(labels, table.rows, strict=True):
            click.echo(label.ljust(widest) + "".join(_cell(table, row, column) for column in columns))
        click.echo()
    click.echo(
        f"The percent that each row wins against each column, to within {max(100 * table.margin, 0.1):.1f} "
        "(95%).\n--csv gives each cell's own margin."
    )


def _cell(table: WinTable, row: str, column: str) -> str:
    record = table.record(row, column)
    if not record.games:
        return "-".rjust(CELL)
    clear = abs(record.win_rate - 0.5) > record.margin
    colour = ("cyan" if record.win_rate > 0.5 else "yellow") if clear else None
    return click.style(f"{100 * record.win_rate:>{CELL}.0f}", fg=colour)
