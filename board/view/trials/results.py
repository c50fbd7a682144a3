"""A trial as the window fights it, keeps it and exports it."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from board.files.guard import unused_path
from board.files.saves import file_name
from board.files.text import write_atomically
from board.lab.trials import exports
from board.lab.trials.past_trials import keep_trial, trials_folder
from board.lab.trials.record import TrialRecord
from board.lab.trials.tally import Tally
from board.lab.trials.trial import GameOutcome, Trial
from board.lab.workers import BackgroundJob, Workers
from board.table.errors import BadInput


class TrialResults:
    """The results on show: of a trial that is being fought in the background, or of a past one."""

    def __init__(self, record: TrialRecord) -> None:
        self.record = record
        self.job: BackgroundJob[object] | None = None
        self.shown = 0
        """Which version of the list the pages are about."""
        self.unkept = ""
        """Why it could not be added to the past trials."""

    def start(self) -> None:
        self.job = BackgroundJob(self._fight)

    @property
    def running(self) -> bool:
        return self.job is not None and self.job.running

    @property
    def trial(self) -> Trial:
        """That of the version on show, as `tally` and `games` are."""
        return self.record.trial.versions[self.shown]

    @property
    def tally(self) -> Tally:
        return self.record.totals.tallies[self.shown]

    @property
    def games(self) -> list[GameOutcome]:
        return [games[self.shown] for games in self.record.games]

    def _fight(self, workers: Workers) -> Iterator[object]:
        try:
            yield from self.record.fight(workers)
        finally:  # however it ends, as when the window is closed
            if self.record.played:
                self._keep()

    def _keep(self) -> None:
        """Also writes the latest CSV files. A stopped trial never replaces one that ran to its end."""
        try:
            keep_trial(self.record)
        except BadInput as error:
            self.unkept = f"This trial is not kept. {error}"
        stem = "latest" if self.record.played == self.record.planned else "latest-unfinished"
        with suppress(BadInput):
            self._write(trials_folder() / f"{stem}.csv")

    def export(self) -> Path:
        name = f"{file_name(self.record.trial.army.name)}-{time.strftime('%Y%m%d-%H%M%S')}.csv"
        return self._write(unused_path(trials_folder() / name))

    def _write(self, path: Path) -> Path:
        """Writes the summary, and the games in a file beside it."""
        trial, totals = self.record.trial, self.record.totals
        counted = self.record.games[: totals.tallies[0].record.games]
        rows = (row for games in counted for row in exports.game_rows(trial, games))
        # With a byte-order mark, without which Excel guesses at the encoding.
        write_atomically(path, exports.as_csv(trial, totals).encode("utf-8-sig"))
        write_atomically(
            path.with_stem(f"{path.stem}-games"),
            exports.csv_text([exports.game_columns(trial), *rows]).encode("utf-8-sig"),
        )
        return path
