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
from board.view.widgets.dialog import Choice, Dialog, tell

SLICE = 0.05
"""Seconds of work between one frame and the next."""


class ExportFormat(NamedTuple):
    noun: str
    suffix: str
    job: Callable[[BattleRecord], Job]


def _report(record: BattleRecord) -> Job:
    yield 0.0
    from board.view.report.page import report  # its libraries are slow to load

    return (yield from report(record))


def _film(record: BattleRecord) -> Job:
    yield 0.0
    from board.view.report.gif import film

    return (yield from film(record))


REPORT, FILM = ExportFormat("battle report", ".html", _report), ExportFormat("animated GIF", ".gif", _film)


def export(app: App, record: BattleRecord, form: ExportFormat) -> None:
    app.show(Exporting(app, record, form))


class Exporting(Dialog):
    def __init__(self, app: App, record: BattleRecord, form: ExportFormat) -> None:
        super().__init__(app)
        self.title, self.form = record.end.setup.title, form
        self._job, self._done = form.job(record), -1.0

    def update(self, seconds: float) -> bool:
        stop = time.monotonic() + SLICE * (self._done >= 0)  # the box is drawn before any work begins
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
            tell(self.app, f"The {self.form.noun} was not written", str(error))
            return
        deeds = {"Open it": partial(webbrowser.open, path.resolve().as_uri()), "Close": None}
        text = f"It is one file of {len(contents) / 1e6:.1f} MB, ready to post: {path}"
        self.app.show(Choice(self.app, f"The {self.form.noun} is written", text, deeds))

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, f"Making the {self.form.noun}", 520, pen.px(self.BUTTON + 40))
        bar = Rect(area.topleft, (area.width, pen.px(16)))
        pen.box(bar, theme.CARD, radius=99)
        pen.box(
            Rect(bar.topleft, (round(bar.width * max(0, self._done)), bar.height)), theme.BRASS, radius=99
        )
        self.buttons(pen, area, {"Cancel": self.close})
