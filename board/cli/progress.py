"""Long work in the terminal: its processes, its progress bar, and Ctrl+C."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from board.cli.output import warn
from board.lab.workers import Stopped, Workers

PLAIN_EVERY = 20
"""The seconds between lines of progress where standard error is not a terminal."""


class TerminalJob:
    """Workers with a progress bar.

    Ctrl+C ends the `running` block quietly, so that a report can follow. `finish` then exits.
    """

    def __init__(self, jobs: int | None) -> None:
        self.workers = Workers(jobs)
        self.interrupted = False
        console = Console(stderr=True)
        columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
        self._bar = Progress(
            *columns, TimeRemainingColumn(), console=console, transient=True, disable=not console.is_terminal
        )
        self._task = self._bar.add_task("Starting", total=None)
        self._told = time.monotonic()

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            with self.workers, self._bar:
                yield
        except (KeyboardInterrupt, Stopped) as stop:
            self.interrupted = True
            warn([f"{str(stop) or 'Interrupted.'} This is what had been fought."])

    def show(self, doing: str, done: int, planned: int) -> None:
        self._bar.update(self._task, description=doing, completed=done, total=planned)
        if self._bar.disable and time.monotonic() > self._told + PLAIN_EVERY:
            self._told = time.monotonic()
            click.echo(f"{doing}: {done:,} of {planned:,}", err=True)

    def finish(self) -> None:
        if self.interrupted:
            raise click.Abort
