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
from board.lab.trials import findings
from board.lab.trials.past_trials import read_past_trial
from board.lab.trials.record import TrialRecord
from board.lab.trials.trial import GameOutcome, Trial, refight
from board.lab.workers import BackgroundJob
from board.table.errors import BadInput
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.trials.charts import draw_progress
from board.view.trials.games_page import GamesPage
from board.view.trials.headline import draw_headline
from board.view.trials.locks import LocksDialog, UnitLocks
from board.view.trials.losses_page import LossesPage
from board.view.trials.pages import ConditionsPage, OpponentsPage, SummaryPage, UnitsPage
from board.view.trials.past_dialog import PastTrialsDialog
from board.view.trials.proposals import SwapProposals
from board.view.trials.results import TrialResults
from board.view.trials.trial_form import TrialForm
from board.view.widgets.controls import Chip, chips, rules_tabs
from board.view.widgets.dialog import show_message

FORM_WIDTH = 430
NAPS, NAP = 10, 15
"""While games are fought the window naps between frames until there is input, to leave them the cores."""
INPUT = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, pygame.KEYDOWN
SUMMARY, IMPROVING = SummaryPage.title, "Improvements"
INTRODUCTION = (
    "The computer fights your army against each opponent many times, with sides and the first move swapped. "
    "You see how often it wins, what each unit earns, why it loses, and which ground and weather suit it. "
    "Any game can then be watched.\n\n"
    "To learn whether a change helps, choose the other version under Compare with. Both fight the same games."
)
IMPROVE_TIP = "Try swaps within the budget. It fights about eight times as many games as a trial."
CHANGED_SINCE = (
    "The rules or the bots have changed since this trial was run. "
    "This is the same game as they fight it now, and it ends otherwise."
)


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
        self.locks = UnitLocks()
        self.opening: tuple[BackgroundJob[Game], GameOutcome] | None = None
        """A game that is being fought again, to be watched, and how it ended when it was counted."""
        pages = (
            SummaryPage(),
            UnitsPage(),
            LossesPage(),
            OpponentsPage(),
            ConditionsPage(),
            GamesPage(self._watch),
        )
        self.pages = {page.title: page for page in pages}
        self.page, self.notice = SUMMARY, ""
        self._quiet = 0.0
        """Seconds since the last event."""

    @property
    def jobs(self) -> list[BackgroundJob[Any]]:
        found = (
            self.results and self.results.job,
            self.proposals and self.proposals.job,
            self.opening and self.opening[0],
        )
        return [job for job in found if job]

    @property
    def busy(self) -> bool:
        return any(job.running for job in self.jobs)

    def stop(self) -> None:
        for job in self.jobs:
            job.stop()

    def _run(self) -> None:
        self.notice = ""
        if trial := self.form.checked_trial():
            self.results = TrialResults(TrialRecord.unfought(trial, self.form.games * len(trial.opponents)))
            self.results.start()
            self.page = SUMMARY if self.page == IMPROVING else self.page

    def _improve(self) -> None:
        self.notice = ""
        if trial := self.form.checked_trial():
            games, locked = self.form.games * len(trial.opponents), self.locks.places(trial.army)
            self.proposals, self.page = SwapProposals(trial._replace(versus=None), games, locked), IMPROVING

    def reopen(self, path: Path) -> None:
        """Shows a past trial, and fills the form in as it was."""
        try:
            record = read_past_trial(path)
        except BadInput as error:
            show_message(self.app, "That trial can't be opened", str(error))
            return
        if record.trial.army.referee is not self.form.choices.referee:
            self._choose_rules(record.trial.army.referee)
        self.form.fill_in(record.trial, record.planned)
        self.results, self.page, self.notice = TrialResults(record), SUMMARY, ""
        if self.proposals and self.proposals.trial.army.units != record.trial.army.units:
            self.proposals = None

    def _watch(self, trial: Trial, game: GameOutcome) -> None:
        if not self.opening:
            self.opening = BackgroundJob(partial(refight, trial, game.number), jobs=1), game
            self.notice = f"Fighting game {game.number} again, to watch it…"

    def _show_game(self, game: Game, counted: GameOutcome) -> None:
        self.app.go(routes.ToReplay(game, running=True))
        if not counted.ended_as(game.battle.state):
            show_message(self.app, "Not the game that was counted", CHANGED_SINCE)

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
        if self.results and self.results.record.trial.army.units != army.units:
            self.results = None
            self.notice = "To see what the change is worth, choose the earlier list under Compare with."
        if self.proposals and self.proposals.trial.army.units != army.units:
            self.proposals = None
        if not (self.proposals if self.page == IMPROVING else self.results):
            self.page = IMPROVING if self.proposals else SUMMARY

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
        page = self.proposals if self.page == IMPROVING else self.pages[self.page]
        return self.form.consumes(event) or bool(page and page.scroller.consumes(event, self.app.pointer))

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
        if self.results and self.results.unkept:
            self.notice, self.results.unkept = self.results.unkept, ""
        if self.opening and not self.opening[0].running:
            (job, counted), self.opening, self.notice = self.opening, None, ""
            if job.latest:
                self._show_game(job.latest, counted)
        self._quiet += seconds
        for _ in range(NAPS if self.busy and self._quiet > 0.3 else 0):
            if not pygame.event.peek(INPUT):
                pygame.time.wait(NAP)
        return busy

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(theme.NIGHT)
        area, gap = pen.surface.get_rect().inflate(-pen.px(40), -pen.px(32)), pen.px(14)
        rules_tabs(pen, area, "Trials", self.form.choices.referee, self._choose_rules)
        past = None if self.busy else lambda: self.app.show(PastTrialsDialog(self.app, self.reopen))
        corner = Rect(0, 0, pen.px(150), pen.px(36)).move_to(topright=area.topright)
        pen.button(
            corner, "Past trials…", past, ButtonStyle.RAISED, "Stop this one first" if self.busy else ""
        )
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
        if proposals and self.page == IMPROVING:
            y = proposals.draw_headline(pen, area)
        elif results:
            y = draw_headline(pen, area, results)
            button = Rect(area.right - pen.px(130), y, pen.px(130), pen.px(34))
            export = partial(self._export, results) if results.record.played else None
            pen.button(button, "Save as CSV", export, ButtonStyle.RAISED, style=theme.LABEL)
        titles = [*(self.pages if results else ()), *([IMPROVING] if proposals else ())]
        row = (Chip(title, title == self.page, partial(setattr, self, "page", title)) for title in titles)
        y = chips(pen, area.x, y, area.width - pen.px(140), row, height=34) + pen.px(14)
        page = Rect(area.x, y, area.width + pen.px(14), area.bottom - y)
        if proposals and self.page == IMPROVING:
            proposals.draw(pen, page, partial(self._build, proposals.trial.army), self.busy)
        elif results:
            self.pages[self.page].draw(pen, page, results)

    def _draw_foot(self, pen: Pen, row: Rect) -> None:
        back, lock, improve, run = pen.columns(row.move_to(width=pen.px(760), right=row.right), 4, gap=12)
        pen.button(back, "Back", self._back, ButtonStyle.RAISED, style=theme.LARGE)
        locked = len(self.locks.places(self.form.army))
        locking = partial(self.app.show, LocksDialog(self.app, self.form.army, self.locks))
        label, tip = (
            f"{locked} locked…" if locked else "Lock units…",
            "Choose units that Improve must leave alone",
        )
        pen.button(lock, label, None if self.busy else locking, ButtonStyle.RAISED, tip, theme.LARGE)
        ready = bool(self.form.opponents) and not self.busy
        why_not = "" if ready or self.busy else "Tick an opponent first"
        improving, tip = (self._improve, IMPROVE_TIP) if ready else (None, why_not)
        pen.button(improve, "Improve this list", improving, ButtonStyle.RAISED, tip, theme.LARGE)
        if self.busy:
            pen.button(
                run, "Stop", self.stop, ButtonStyle.PRIMARY, "What has been fought is kept", theme.LARGE
            )
        else:
            pen.button(
                run, "Run the trial", self._run if ready else None, ButtonStyle.PRIMARY, why_not, theme.LARGE
            )
        self._draw_status(pen, Rect(row.x, row.y, back.x - row.x - pen.px(20), row.height))

    def _draw_status(self, pen: Pen, area: Rect) -> None:
        results, proposals = self.results, self.proposals
        if self.opening or not self.busy:
            text = self.notice or self.form.remark()
            style = pen.fitting(text, theme.BODY, area.width, area.height)
            pen.paragraph(text, area.x, area.y, area.width, style, theme.BRASS)
        elif results and results.job and results.running:
            record, note = results.record, findings.score_line(results.tally.record)
            draw_progress(pen, area, record.played, record.planned, results.job.began, note)
        elif proposals:
            search = proposals.search
            draw_progress(pen, area, search.played, search.planned, proposals.job.began, search.stage)
