"""The trials screen: the form on the left, and the results on the right."""

from functools import partial
from pathlib import Path
from typing import Any

import pygame
from pygame import Event, Rect

from board.engine.games import DEFAULT_RULES
from board.engine.referee import Referee
from board.files.armies import Army
from board.files.kinds import FileKind
from board.files.saves import Game
from board.lab.trials.trial import Trial, refight
from board.lab.workers import BackgroundJob
from board.table.errors import BadInput
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.trials.charts import draw_progress
from board.view.trials.proposals import SwapProposals
from board.view.trials.results import TrialResults
from board.view.trials.trial_form import TrialForm
from board.view.widgets.controls import Chip, Scroller, chips, rules_tabs
from board.view.widgets.dialog import show_message

FORM_WIDTH = 430
NAPS, NAP = 10, 15
"""While games are fought the window naps between frames until there is input, to leave them the cores."""
INPUT = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, pygame.KEYDOWN
UNITS, CONDITIONS, GAMES, IMPROVING = PAGES = "Units", "Terrain and weather", "Games", "Improvements"
INTRODUCTION = (
    "The computer fights your army against each opponent many times, with sides and the first move swapped. "
    "You see how often it wins, what each unit earns, and which ground and weather suit it. "
    "Any game can then be watched."
)
IMPROVE_TIP = "Try swaps within the budget. It fights about eight times as many games as a trial."


class TrialsScreen(Screen):
    """Sets up and runs trials, and searches for a better list."""

    def __init__(
        self,
        app: App,
        rules: str = DEFAULT_RULES,
        army: Army | None = None,
        builder: routes.KeptBuilder | None = None,
    ) -> None:
        """`army` comes from `builder`, to which Back returns."""
        super().__init__(app)
        self.form, self.builder = TrialForm(app, rules, army), builder
        if builder:
            builder.trials = self
        self.results: TrialResults | None = None
        self.proposals: SwapProposals | None = None
        self.opening: BackgroundJob[Game] | None = None
        """A game that is being fought again, to be watched."""
        self.page, self.notice = UNITS, ""
        self._quiet = 0.0
        """Seconds since the last event."""
        self.scrollers = {page: Scroller() for page in PAGES}

    @property
    def jobs(self) -> list[BackgroundJob[Any]]:
        found = (self.results and self.results.job, self.proposals and self.proposals.job, self.opening)
        return [job for job in found if job]

    @property
    def busy(self) -> bool:
        return any(job.running for job in self.jobs)

    def stop(self) -> None:
        for job in self.jobs:
            job.stop()

    def _checked_trial(self) -> Trial | None:
        """The trial that the form describes, or None after showing why it can't be set up."""
        trial, self.notice = self.form.trial(), ""
        try:
            trial.check()
        except BadInput as error:
            show_message(self.app, "That trial can't be set up", str(error))
            return None
        return trial

    def _run(self) -> None:
        if trial := self._checked_trial():
            self.results = TrialResults(trial, self.form.games)
            self.page = UNITS if self.page == IMPROVING else self.page

    def _improve(self) -> None:
        if trial := self._checked_trial():
            self.proposals, self.page = SwapProposals(trial, self.form.games), IMPROVING

    def _watch(self, number: int) -> None:
        if self.results and not self.opening:
            self.opening = BackgroundJob(partial(refight, self.results.trial, number), jobs=1)
            self.notice = f"Fighting game {number} again, to watch it…"

    def _export(self, results: TrialResults) -> None:
        try:
            self.notice = f"Written to {results.export()}, with the games in a file beside it."
        except BadInput as error:
            show_message(self.app, "The results can't be written", str(error))

    def _build(self, before: Army, after: Army) -> None:
        self.stop()
        if self.builder:
            self.builder.show_swap(before, after)
        else:
            self.app.go(routes.ToProposedSwap(before, after, self))

    def resume_with(self, army: Army) -> bool:
        if self.form.choices.referee is not army.referee:
            return False
        self.take(army)
        self.app.show(self)
        return True

    def take(self, army: Army) -> None:
        """Puts a list from the builder on trial, and clears any figures that are about another."""
        self.form.take(army)
        if self.results and self.results.trial.army.units != army.units:
            self.results, self.notice = None, ""
        if self.proposals and self.proposals.trial.army.units != army.units:
            self.proposals = None
        if not (self.proposals if self.page == IMPROVING else self.results):
            self.page = IMPROVING if self.proposals else UNITS

    def leave(self, action: Callback) -> None:
        self.stop()
        if self.builder:
            self.builder.protect_list(action)
        else:
            action()

    def _back(self) -> None:
        self.stop()
        if self.builder:
            self.builder.resume()
        else:
            self.app.go(routes.ToMenu())

    def _choose_rules(self, referee: Referee) -> None:
        self.form = TrialForm(self.app, referee.name, None)

    def intercept(self, event: Event) -> bool:
        self._quiet = 0.0
        return self.form.consumes(event) or self.scrollers[self.page].consumes(event, self.app.pointer)

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        return self.form.widgets.take_file(path, kind)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            if self.busy:
                self.stop()
            else:
                self._back()

    def update(self, seconds: float) -> bool:
        busy = self.form.widgets.update(seconds) | self.busy
        for job in (job for job in self.jobs if job.error):
            show_message(self.app, "The trial has stopped", job.error)
            job.error = ""
        if self.opening and not self.opening.running:
            game, self.opening, self.notice = self.opening.latest, None, ""
            if game:
                self.app.go(routes.ToReplay(game, running=True))
        self._quiet += seconds
        for _ in range(NAPS if self.busy and self._quiet > 0.3 else 0):
            if not pygame.event.peek(INPUT):
                pygame.time.wait(NAP)
        return busy

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(theme.NIGHT)
        area, gap = pen.surface.get_rect().inflate(-pen.px(40), -pen.px(32)), pen.px(14)
        rules_tabs(pen, area, "Trials", self.form.choices.referee, self._choose_rules)
        body = Rect(area.x, area.y + pen.px(50), area.width, area.height - pen.px(112))
        left = body.move_to(width=pen.px(FORM_WIDTH))
        right = body.move(left.width + gap, 0).clip(body)
        for column in left, right:
            pen.box(column, theme.PANEL, radius=10)
        self.form.draw(pen, left.inflate(-2 * gap, -2 * gap))
        self._draw_findings(pen, right.inflate(-3 * gap, -2 * gap))
        self._draw_foot(pen, Rect(area.x, area.bottom - pen.px(48), area.width, pen.px(48)))
        self.form.widgets.draw(pen)

    def _draw_findings(self, pen: Pen, area: Rect) -> None:
        results, proposals, y = self.results, self.proposals, area.y
        if not (results or proposals):
            pen.paragraph(
                INTRODUCTION, area.x, y + pen.px(8), min(area.width, pen.px(760)), colour=theme.MUTED
            )
            return
        if results:
            results.draw_headline(pen, area)
            y += pen.px(108)
            button = Rect(area.right - pen.px(130), y, pen.px(130), pen.px(34))
            export = partial(self._export, results) if results.tally.record.games else None
            pen.button(button, "Save as CSV", export, ButtonStyle.RAISED, style=theme.LABEL)
        pages = [other for other in PAGES if (proposals if other == IMPROVING else results)]
        row = (Chip(other, other == self.page, partial(setattr, self, "page", other)) for other in pages)
        y = chips(pen, area.x, y, area.width, row, height=34) + pen.px(14)
        page, scroller = Rect(area.x, y, area.width + pen.px(14), area.bottom - y), self.scrollers[self.page]
        if proposals and self.page == IMPROVING:
            proposals.draw(pen, page, partial(self._build, proposals.trial.army))
        elif results and self.page == UNITS:
            results.draw_units(pen, page, scroller)
        elif results and self.page == CONDITIONS:
            results.draw_conditions(pen, page, scroller)
        elif results:
            results.draw_games(pen, page, scroller, self._watch)

    def _draw_foot(self, pen: Pen, row: Rect) -> None:
        cells = pen.columns(row.move_to(width=pen.px(600), right=row.right), 3, gap=12)
        pen.button(cells[0], "Back", self._back, ButtonStyle.RAISED, style=theme.LARGE)
        ready = bool(self.form.opponents) and not self.busy
        why_not = "" if self.busy else "Tick an opponent first"
        pen.button(
            cells[1],
            "Improve this list",
            self._improve if ready else None,
            ButtonStyle.RAISED,
            IMPROVE_TIP if ready else why_not,
            theme.LARGE,
        )
        if self.busy:
            pen.button(
                cells[2], "Stop", self.stop, ButtonStyle.PRIMARY, "What has been fought is kept", theme.LARGE
            )
        else:
            pen.button(
                cells[2],
                "Run the trial",
                self._run if ready else None,
                ButtonStyle.PRIMARY,
                "" if ready else why_not,
                theme.LARGE,
            )
        room = Rect(row.x, row.y, cells[0].x - row.x - pen.px(20), row.height)
        bar = room.inflate(0, -pen.px(16))
        if self.opening or not self.busy:
            pen.paragraph(self.notice or self._remark(), room.x, room.y, room.width, colour=theme.BRASS)
        elif self.results and self.results.job.running:
            draw_progress(
                pen,
                bar,
                "Fighting",
                self.results.tally.record.games,
                self.results.planned,
                self.results.job.began,
            )
        elif self.proposals:
            draw_progress(pen, bar, *self.proposals.search[:3], self.proposals.job.began)

    def _remark(self) -> str:
        if not self.form.opponents:
            return ""
        trial = self.form.trial()
        uneven = (
            opponent
            for opponent in trial.opponents
            if not 1 / 1.1 <= opponent.points / (trial.army.points or 1) <= 1.1
        )
        remarks = [
            f"{army.name} has {army.points:g} points against your {trial.army.points:g}." for army in uneven
        ]
        return " ".join([*trial.army.warnings, *remarks][:2])
