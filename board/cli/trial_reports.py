"""Running a trial in the terminal: its progress, an interruption, and the report."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from board.armies.roster import allowance
from board.cli.options import OutputFormat
from board.cli.output import print_csv, print_json, print_table, warn
from board.cli.progress import TerminalJob
from board.files.armies import Army
from board.files.army_text import army_text
from board.files.guard import unused_path
from board.files.text import patiently, write_atomically, writing
from board.lab.trials import findings
from board.lab.trials.swap_search import SwapSearch, improve
from board.lab.trials.tally import Tally
from board.lab.trials.trial import Trial, outcomes
from board.lab.win_record import WinRecord
from rules import words

HEADINGS = {"opponent": "Against", "terrain": "Terrain", "weather": "Weather", "start": "Start"}


@contextmanager
def _writing(path: Path | None, job: TerminalJob) -> Iterator[Callable[[tuple[object, ...]], None]]:
    """Yields a function that appends a row to the file. Only a finished trial replaces an older file."""
    if path is None:
        yield lambda row: None
        return
    growing = unused_path(path.with_stem(f"{path.stem}-unfinished")) if path.exists() else path

    def write(row: tuple[object, ...]) -> None:
        def append() -> None:
            with growing.open("ab") as file:
                file.write(findings.csv_text([row]).encode())

        with writing(growing):
            patiently(append)

    write(findings.GAME_COLUMNS)
    yield write
    if growing == path:
        return
    if job.interrupted:
        warn([f"{path} is left as it was. The rows of this trial are in {growing}."])
    else:
        with writing(path):
            write_atomically(path, growing.read_bytes())
            patiently(growing.unlink)


def run(trial: Trial, games: int, jobs: int | None, games_csv: Path | None, form: OutputFormat) -> None:
    tally, job = Tally(), TerminalJob(jobs)
    with _writing(games_csv, job) as write, job.running():
        for game in outcomes(trial, range(1, games + 1), job.workers):
            tally = tally.plus(game)
            write(findings.game_row(trial, game))
            job.show(f"Winning {tally.record.win_rate:.0%}", tally.record.games, games)
    if form == "json":
        print_json(findings.as_json(trial, tally) | {"interrupted": job.interrupted})
    elif form == "csv":
        print_csv(findings.as_csv(trial, tally))
    elif tally.record.games:
        _print_tally(trial, tally)
    job.finish()


def _print_tally(trial: Trial, tally: Tally) -> None:
    record, opponents = tally.record, words.listed([opponent.name for opponent in trial.opponents])
    if trial.scenario:
        click.echo(f"{trial.scenario.title}, with {trial.army.name} as Red.")
    rate = "Red's share" if trial.scenario else "Win rate"
    click.echo(
        f"{trial.army.name} against {opponents}: {words.count(record.games, 'game')}, seed {trial.seed}.\n"
        f"{rate} {record.win_rate:.1%} (95% interval {findings.interval_text(record)}): "
        f"{findings.score_line(record)}.\n"
        f"A game lasts {tally.turns / record.games:.1f} turns, and {tally.timed_out} reached the limit.\n"
    )
    _print_units(trial.army, findings.unit_rows(trial.army, tally.units))
    if not trial.others:
        _print_units(trial.against, findings.unit_rows(trial.against, tally.enemies()))
    for group, rows in findings.groups(trial, tally).items():
        if len(rows) > 1:
            _print_records(HEADINGS[group], rows)
    for highlight in findings.highlights(trial, tally):
        click.echo(highlight)


def _print_units(army: Army, rows: list[findings.UnitRow]) -> None:
    print_table(
        [f"{army.name}, in a mean game", "Points", "Destroyed", "Lost", "Routed"],
        [
            (row.name, f"{row.points:g}", f"{row.destroyed:.1f}", f"{row.lost:.1f}", f"{row.routed:.0%}")
            for row in rows
        ],
        numbers=range(1, 5),
    )
    click.echo()


def _print_records(heading: str, rows: list[tuple[str, WinRecord]]) -> None:
    print_table(
        [heading, "Games", "Win rate", "95% interval"],
        [
            (name, record.games, f"{record.win_rate:.0%}", findings.interval_text(record))
            for name, record in rows
        ],
        numbers=range(1, 4),
    )
    click.echo()


def search(trial: Trial, budget: int | None, games: int, jobs: int | None, form: OutputFormat) -> None:
    found, job, points = SwapSearch("", 0, 0), TerminalJob(jobs), budget or allowance(trial.army)
    with job.running():
        for found in improve(trial, points, games, job.workers):
            job.show(found.stage, found.played, found.planned)
    rows = [
        {
            "change": verdict.swap.change,
            "points": verdict.swap.army.points,
            "games": verdict.record.games,
            "win_rate": verdict.record.win_rate,
            "gain": verdict.gain,
            "least_gain": verdict.least_gain,
            "holds_up": verdict.holds_up,
            "list": army_text(verdict.swap.army),
        }
        for verdict in found.verdicts
    ]
    if form == "json":
        about = {"seed": trial.seed, "budget": points, "tried": found.tried, "interrupted": job.interrupted}
        print_json(findings.record_json(found.unchanged) | about | {"swaps": rows})
    elif form == "csv":
        print_csv(findings.csv_text([*map(list, rows[:1]), *(list(row.values()) for row in rows)]))
    elif found.verdicts:
        _print_search(trial, found)
    job.finish()


def _print_search(trial: Trial, found: SwapSearch) -> None:
    click.echo(
        f"Tried {found.tried} swaps, seed {trial.seed}. On {found.unchanged.games} fresh games, "
        f"{trial.army.name} as it stands wins {found.unchanged.win_rate:.0%}.\n"
    )
    print_table(
        ["Swap", "Points", "Win rate", "Holds up"],
        [
            (
                verdict.swap.change,
                f"{verdict.swap.army.points:g}",
                f"{verdict.record.win_rate:.0%}",
                "yes" if verdict.holds_up else "no",
            )
            for verdict in found.verdicts
        ],
        numbers=(1, 2),
    )
    best = next((verdict for verdict in found.verdicts if verdict.holds_up), None)
    click.echo(f"\n{army_text(best.swap.army)}" if best else "\nNo swap did better than luck could explain.")
