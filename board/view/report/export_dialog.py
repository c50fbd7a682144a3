"""Writing a report or a GIF from the window, which stays alive meanwhile."""

import time
import webbrowser
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from pygame import Rect

from board.files.guard import write_new
from board.files.locations import home
from board.files.saves import file_name
from board.files.text import write_atomically
from board.lessons.script import Script
from board.review.record import BattleRecord, TurnRange
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.report.job import Job, finish
from board.view.widgets.dialog import ChoiceDialog, Dialog, show_message

SLICE = 0.05
"""Seconds of work between one frame and the next."""


Subject = TypeVar("Subject")
Turns = tuple[BattleRecord, TurnRange]


@dataclass(frozen=True)
class ExportFormat(Generic[Subject]):
    """A kind of file that a battle or a lesson can be exported as, and the job that makes it."""

    noun: str
    suffix: str
    job: Callable[[Subject], Job]
    title: Callable[[Subject], str]


def _report(record: BattleRecord) -> Job:
    yield 0.0
    from board.view.report.page import report  # its libraries are slow to load

    return (yield from report(record))


def _gif(record: BattleRecord) -> Job:
    yield 0.0
    from board.view.report.gif import animated_gif

    return (yield from animated_gif(record))


def _slideshow(subject: Script | Turns, as_gif: bool) -> Job:
    yield 0.0
    from board.view.report.slides import lesson_slides, turn_slides
    from board.view.report.slideshow import slides_gif, slides_page

    show = lesson_slides(subject) if isinstance(subject, Script) else turn_slides(*subject)
    return (yield from slides_gif(show) if as_gif else slides_page(show))


def _battle_title(record: BattleRecord) -> str:
    return record.end.setup.title


def _slides_title(subject: Script | Turns) -> str:
    return subject.title if isinstance(subject, Script) else f"{_battle_title(subject[0])}, {subject[1]}"


REPORT = ExportFormat("battle report", ".html", _report, _battle_title)
GIF = ExportFormat("animated GIF", ".gif", _gif, _battle_title)
SLIDES_PAGE = ExportFormat("page", ".html", partial(_slideshow, as_gif=False), _slides_title)
SLIDES_GIF = ExportFormat("animated GIF", ".gif", partial(_slideshow, as_gif=True), _slides_title)


def export(app: App, subject: Subject, form: ExportFormat[Subject]) -> None:
    app.show(ExportDialog(app, form.job(subject), form.noun, file_name(form.title(subject)) + form.suffix))


def write_export(path: Path | None, subject: Subject, form: ExportFormat[Subject]) -> None:
    """Exports with no window, if a command was given a path to export to."""
    if path:
        write_atomically(path, finish(form.job(subject)))


def offer_lesson_export(app: App, script: Script) -> None:
    actions = {
        "Page to step through": partial(export, app, script, SLIDES_PAGE),
        "GIF": partial(export, app, script, SLIDES_GIF),
        "Cancel": None,
    }
    text = "Each is one file, for anyone who has no Sand Table."
    app.show(ChoiceDialog(app, "Export this lesson", text, actions))


class ExportDialog(Dialog):
    """Shows a progress bar while an export runs, a slice in each frame."""

    def __init__(self, app: App, job: Job, noun: str, name: str) -> None:
        super().__init__(app)
        self.noun, self.name = noun, name
        self._job, self._done = job, -1.0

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
            path = write_new(home() / "reports" / self.name, contents)
        except BadInput as error:
            show_message(self.app, f"The {self.noun} was not written", str(error))
            return
        actions = {"Open it": partial(webbrowser.open, path.resolve().as_uri()), "Close": None}
        text = f"It is one file of {len(contents) / 1e6:.1f} MB, ready to post: {path}"
        self.app.show(ChoiceDialog(self.app, f"The {self.noun} is written", text, actions))

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, f"Making the {self.noun}", 520, pen.px(self.BUTTON + 40))
        bar = Rect(area.topleft, (area.width, pen.px(16)))
        pen.box(bar, theme.CARD, radius=99)
        pen.box(
            Rect(bar.topleft, (round(bar.width * max(0, self._done)), bar.height)), theme.BRASS, radius=99
        )
        self.buttons(pen, area, {"Cancel": self.close})
