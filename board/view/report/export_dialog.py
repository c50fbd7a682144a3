"""Writing a report or a GIF from the window, which stays alive meanwhile."""

import time
import webbrowser
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from board.files.guard import write_new
from board.files.locations import home
from board.files.saves import file_name
from board.review.record import BattleRecord
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.report.job import Job
from board.view.widgets.dialog import ChoiceDialog, Dialog, show_message

SLICE = 0.05
"""Seconds of work between one frame and the next."""


class ExportFormat(NamedTuple):
    """A kind of file that a battle can be exported as, and the job that makes it."""

    noun: str
    suffix: str
    job: Callable[[BattleRecord], Job]


def _report(record: BattleRecord) -> Job:
    yield 0.0
    from board.view.report.page import report  # its libraries are slow to load

    return (yield from report(record))


def _gif(record: BattleRecord) -> Job:
    yield 0.0
    from board.view.report.gif import animated_gif

    return (yield from animated_gif(record))


REPORT, GIF = ExportFormat("battle report", ".html", _report), ExportFormat("animated GIF", ".gif", _gif)


def export(app: App, record: BattleRecord, form: ExportFormat) -> None:
    app.show(ExportDialog(app, record, form))


class ExportDialog(Dialog):
    """Shows a progress bar while an export runs, a slice in each frame."""

    def __init__(self, app: App, record: BattleRecord, form: ExportFormat) -> None:
        super().__init__(app)
        self.title, self.form = record.end.setup.title, form
        self._job, self._done = form.job(record), -1.0

    def update(self, seconds: float) -> bool:
        stop = time.monotonic()
        if self._done >= 0:  # the box is drawn before any work begins
            stop += SLICE
        try:
            self._done = next(self._job)
            while time.monotonic() < stop:
                self._done = next(self._job)
        except StopIteration as finished:
            self.close()
            self._write(finished.value)
        return True

    def _write(self, contents: bytes) -> None:
        try:
            path = write_new(home() / "reports" / f"{file_name(self.title)}{self.form.suffix}", contents)
        except BadInput as error:
            show_message(self.app, f"The {self.form.noun} was not written", str(error))
            return
        actions = {"Open it": partial(webbrowser.open, path.resolve().as_uri()), "Close": None}
        text = f"It is one file of {len(contents) / 1e6:.1f} MB, ready to post: {path}"
        self.app.show(ChoiceDialog(self.app, f"The {self.form.noun} is written", text, actions))

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, f"Making the {self.form.noun}", 520, pen.px(self.BUTTON + 40))
        bar = Rect(area.topleft, (area.width, pen.px(16)))
        pen.box(bar, theme.CARD, radius=99)
        pen.box(
            Rect(bar.topleft, (round(bar.width * max(0, self._done)), bar.height)), theme.BRASS, radius=99
        )
        self.buttons(pen, area, {"Cancel": self.close})
