"""Running a trial in the terminal: its progress, an interruption, and the report."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import click

from board.cli.options import OutputFormat
from board.cli.output import explain_first_wait, print_csv, print_json, print_table, warn
from board.cli.progress import TerminalJob
from board.files.armies import Army
from board.files.guard import unused_path
from board.files.text import patiently, write_atomically, writing
from board.lab.trials import exports, findings, remarks
from board.lab.trials.ledger import Cause
from board.lab.trials.past_trials import keep_trial
from board.lab.trials.record import TrialRecord
from board.lab.trials.tally import Tally
from board.lab.trials.trial import Trial
from board.lab.win_record import WinRecord
from board.table.errors import BadInput
from rules import words

PAIRS = 8
"""The most rows of who killed whom."""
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
                file.write(exports.csv_text([row]).encode())

        with writing(growing):
            patiently(append)

    yield write
    if growing == path:
        return
    if job.interrupted:
        warn([f"{path} is left as it was. The rows of this trial are in {growing}."])
    else:
        with writing(path):
            write_atomically(path, growing.read_bytes())
            patiently(growing.unlink)


def run(
    trial: Trial, games: int, jobs: int | None, games_csv: Path | None, keep: bool, form: OutputFormat
) -> None:
    explain_first_wait()
    record, job = TrialRecord.unfought(trial, games), TerminalJob(jobs)
    with _writing(games_csv, job) as write, job.running():
        write(exports.game_columns(trial))
        for fought in record.fight(job.workers):
            for row in exports.game_rows(trial, fought):
                write(row)
            job.show(f"{findings.score_line(record.totals.tallies[0].record)}. Played", record.played, games)
    kept = _kept(record) if keep and record.played else None
    print_report(record, form)
    if kept and form == "text":
        click.echo(f"\nTo see this again: sandtable past-trials {kept.stem}", err=True)
    job.finish()


def _kept(record: TrialRecord) -> Path | None:
    try:
        return keep_trial(record)
    except BadInput as error:
        warn([f"This trial is not kept. {error}"])
        return None


def print_report(record: TrialRecord, form: OutputFormat) -> None:
    trial, totals = record.trial, record.totals
    if form == "json":
        print_json(exports.as_json(trial, totals) | {"interrupted": record.played < record.planned})
    elif form == "csv":
        print_csv(exports.as_csv(trial, totals))
    elif record.played:
        for version, tally in zip(trial.versions, totals.tallies, strict=True):
            _print_tally(version, tally)
            if trial.versus:
                click.echo()
        if trial.versus:
            _print_sentences(remarks.of_comparison(trial, totals))


def _print_sentences(sentences: Iterable[str]) -> None:
    for sentence in filter(None, sentences):
        click.echo(sentence)


def _print_tally(trial: Trial, tally: Tally) -> None:
    record = tally.record
    if trial.scenario:
        click.echo(f"{trial.scenario.title}, with {trial.army.name} as Red.")
    rate = "Red's share" if trial.scenario else "Win rate"
    _print_sentences(
        [
            f"{findings.title_of(trial)}: {words.count(record.games, 'game')}, seed {trial.seed}.",
            f"{rate} {record.win_rate:.1%} (95% interval {findings.interval_text(record)}): "
            f"{findings.score_line(record)}.",
            f"A game lasts {tally.turns / record.games:.1f} turns, and {tally.timed_out} reached the limit.",
            remarks.second_opinion(trial, tally),
            remarks.displacement(tally),
        ]
    )
    click.echo("\nIn a mean game:\n")
    _print_units(trial.army, findings.unit_rows(trial.army, tally.units.means))
    if trial.others:
        by_unit = zip(findings.unit_names(trial.army), findings.causes_by_unit(trial, tally), strict=True)
        _print_losses(["Points lost"], {(name,): causes for name, causes in by_unit})
    else:
        _print_units(trial.against, findings.unit_rows(trial.against, tally.against(0).enemies.means))
        pairs = findings.by_pair(findings.own_losses(trial, tally, 0, findings.pooled_names))
        _print_losses(["Its greatest losses", "To"], dict(islice(pairs.items(), PAIRS)))
    for group, rows in findings.groups(trial, tally).items():
        if len(rows) > 1:
            _print_records(HEADINGS[group], rows)
    _print_sentences([remarks.how_it_loses(tally), *remarks.highlights(trial, tally)])


def _print_units(army: Army, rows: list[findings.UnitRow]) -> None:
    print_table(
        [army.name, "Points", "Destroyed", "Lost", "Routed", "Never fought"],
        [
            (name, f"{points:g}", f"{destroyed:.1f}", f"{lost:.1f}", f"{routed:.0%}", f"{never_fought:.0%}")
            for name, points, destroyed, lost, routed, never_fought in rows
        ],
        numbers=range(1, 6),
    )
    click.echo()


def _print_losses(headings: list[str], rows: Mapping[tuple[str, ...], Mapping[Cause, float]]) -> None:
    """Each row has a name under each heading, and then its points by cause."""
    if causes := [cause for cause in Cause if any(points.get(cause) for points in rows.values())]:
        print_table(
            [*headings, *(cause.label.capitalize() for cause in causes)],
            [
                (*names, *(f"{points.get(cause, 0):.1f}" for cause in causes))
                for names, points in rows.items()
            ],
            numbers=range(len(headings), len(headings) + len(causes)),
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
