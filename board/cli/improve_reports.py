"""Searching for a better list in the terminal: its progress, and the report."""

from collections.abc import Collection, Iterator

import click

from board.armies.roster import allowance
from board.cli.options import OutputFormat
from board.cli.output import explain_first_wait, print_csv, print_json, print_table
from board.cli.progress import TerminalJob
from board.files.army_text import army_text
from board.lab.trials import exports, findings
from board.lab.trials.swap_search import SwapSearch, improve, retest
from board.lab.trials.trial import Trial
from board.lab.workers import Workers


def search(
    trial: Trial,
    budget: int | None,
    games: int,
    locked: Collection[int],
    retests: int,
    jobs: int | None,
    form: OutputFormat,
) -> None:
    explain_first_wait()
    found, job, points = SwapSearch("", 0, 0), TerminalJob(jobs), budget or allowance(trial.army)
    with job.running():
        for later in _with_retests(
            trial, improve(trial, points, games, job.workers, locked=locked), retests, job.workers
        ):
            if form == "text" and later.stage != found.stage and found.candidates:
                _print_running(later)
            found = later
            job.show(f"{found.stage}. Played", found.played, found.planned)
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
        about = {
            "seed": trial.seed,
            "budget": points,
            "tried": len(found.candidates),
            "interrupted": job.interrupted,
        }
        candidates = [
            {
                "change": swap.change,
                "points": swap.army.points,
                "games": record.games,
                "win_rate": record.win_rate,
            }
            for swap, record, *_ in found.candidates
        ]
        print_json(exports.record_json(found.unchanged) | about | {"swaps": rows, "candidates": candidates})
    elif form == "csv":
        print_csv(exports.csv_text([*map(list, rows[:1]), *(list(row.values()) for row in rows)]))
    elif found.verdicts:
        _print_verdicts(trial, found, can_retest=not retests)
    job.finish()


def _with_retests(
    trial: Trial, searching: Iterator[SwapSearch], retests: int, workers: Workers
) -> Iterator[SwapSearch]:
    """The search, and then further tests of the best doubtful swap, until one holds up or none is ahead."""
    for found in searching:
        yield found
    while not any(verdict.holds_up for verdict in found.verdicts):
        doubtful = (
            verdict for verdict in found.verdicts if verdict.is_doubtful and verdict.retests < retests
        )
        if not (best := next(doubtful, None)):
            return
        further = retest(trial, found, best.swap, workers)
        for found in further:
            yield found


def _print_running(found: SwapSearch) -> None:
    """Those that go on from a heat, on standard error, as progress is."""
    if any(verdict.retests for verdict in found.verdicts):
        return
    click.echo(f"{found.stage}:", err=True)
    for candidate in found.candidates:
        if not candidate.dropped:
            click.echo(f"  {candidate.swap.change}", err=True)


def _print_verdicts(trial: Trial, found: SwapSearch, can_retest: bool) -> None:
    click.echo(
        f"Tried {len(found.candidates)} swaps, seed {trial.seed}. On {found.unchanged.games} fresh games, "
        f"{trial.army.name} as it stands wins {found.unchanged.win_rate:.0%}.\n"
    )
    print_table(
        ["Swap", "Points", "Games", "Win rate", "Gain", "Holds up"],
        [
            (
                verdict.swap.change,
                f"{verdict.swap.army.points:g}",
                verdict.record.games,
                f"{verdict.record.win_rate:.0%}",
                findings.wins_in_a_hundred(verdict.gain),
                "yes" if verdict.holds_up else "doubtful" if verdict.is_doubtful else "no",
            )
            for verdict in found.verdicts
        ],
        numbers=range(1, 5),
    )
    if best := next((verdict for verdict in found.verdicts if verdict.holds_up), None):
        click.echo(f"\n{army_text(best.swap.army)}")
        return
    click.echo("\nNo swap did better than luck could explain.")
    if can_retest and any(verdict.is_doubtful for verdict in found.verdicts):
        click.echo(f"To test the doubtful ones further, add --retest 2, with --seed {trial.seed}.")
