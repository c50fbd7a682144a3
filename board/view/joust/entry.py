"""Entering the knights, and choosing the form of the tournament."""

from functools import partial

import pygame
from pygame import Event, Rect
from pygame_gui.elements import UITextEntryLine

from board.files.joust_saves import MOST_KNIGHTS, Entrant, JoustGame
from board.files.names import tidy_name
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.joust.heraldry import ARMS, Arms, Knight, draw_shield
from board.view.pen import ButtonStyle, Pen
from board.view.widgets.layer import WidgetLayer
from rules.joust.tournament import Form, Tournament

ROW = 54
ABOUT = {
    Form.SINGLE: "Up to three rides. Each knight picks his aim and his seat in secret. There are no dice.",
    Form.ROUND_ROBIN: "Every knight meets every other. The most points win, then the most men unhorsed.",
    Form.KNOCKOUT: "The loser of each joust is out. A draw is ridden again, and after three a coin decides.",
}


def _knight(arms: Arms) -> Knight:
    return Knight(f"The {arms.name} Knight", arms, computer=arms is not ARMS[0])


class JoustEntryScreen(Screen):
    """Names the knights, and starts a joust or a tournament."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.form, self.injured_retire = Form.SINGLE, False
        self.knights = [_knight(arms) for arms in ARMS]
        self.entered = 4
        """How many ride in a tournament."""
        self.widgets = WidgetLayer()
        self._names: list[UITextEntryLine] = []

    @property
    def riding(self) -> list[Knight]:
        return self.knights[: 2 if self.form is Form.SINGLE else self.entered]

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.widgets.invalidate()

    def _seat(self, number: int, computer: bool) -> None:
        self.knights[number] = self.knights[number]._replace(computer=computer)

    def _begin(self) -> None:
        entrants = tuple(
            Entrant(tidy_name(knight.name) or _knight(knight.arms).name, knight.computer)
            for knight in self.riding
        )
        retire = self.injured_retire and self.form is not Form.SINGLE
        tournament = Tournament(self.form, len(entrants), self.app.new_seed(), retire)
        self.app.go(routes.ToJoust(JoustGame(tournament, entrants)))

    def intercept(self, event: Event) -> bool:
        used = self.widgets.consumes(event)
        for number, entry in enumerate(self._names):
            self.knights[number] = self.knights[number]._replace(name=entry.get_text())
        return used

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.go(routes.ToMenu())

    def update(self, seconds: float) -> bool:
        return self.widgets.update(seconds)

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(theme.NIGHT)
        panel = Rect(0, 0, pen.px(960), pen.px(830)).move_to(center=pen.surface.get_rect().center)
        pen.box(panel, theme.PANEL, radius=12)
        area = panel.inflate(-pen.px(64), -pen.px(48))
        pen.text("The joust", theme.BANNER, topleft=area.topleft)
        for cell, form in zip(
            pen.columns(Rect(area.x, area.y + pen.px(72), area.width, pen.px(46)), 3, gap=10),
            Form,
            strict=True,
        ):
            pen.button(
                cell, form.value, partial(self._set, "form", form), _lit(form is self.form), style=theme.LARGE
            )
        pen.text(
            ABOUT[self.form], colour=theme.MUTED, width=area.width, topleft=(area.x, area.y + pen.px(128))
        )
        y = self._draw_knights(pen, Rect(area.x, area.y + pen.px(172), area.width, pen.px(ROW - 12)))
        if self.form is not Form.SINGLE:
            fewer, more, hurt = pen.columns(Rect(area.x, y + pen.px(8), area.width, pen.px(40)), 3, gap=10)
            resize = partial(self._set, "entered")
            pen.button(
                fewer,
                "Fewer knights",
                partial(resize, self.entered - 1) if self.entered > 2 else None,
                ButtonStyle.RAISED,
            )
            pen.button(
                more,
                "More knights",
                partial(resize, self.entered + 1) if self.entered < MOST_KNIGHTS else None,
                ButtonStyle.RAISED,
            )
            label = f"Injured knights: {'retire' if self.injured_retire else 'ride on'}"
            pen.button(
                hurt, label, partial(self._set, "injured_retire", not self.injured_retire), ButtonStyle.RAISED
            )
        back, begin = pen.columns(Rect(area.x, area.bottom - pen.px(52), area.width, pen.px(52)), 2, gap=12)
        pen.button(back, "Back", self.app.link(routes.ToMenu()), ButtonStyle.RAISED, style=theme.LARGE)
        pen.button(begin, "Begin", self._begin, ButtonStyle.PRIMARY, style=theme.LARGE)
        self.widgets.draw(pen)

    def _draw_knights(self, pen: Pen, row: Rect) -> int:
        manager = self.widgets.rebuild_if_needed(pen)
        if manager:
            self._names = []
        for number, knight in enumerate(self.riding):
            draw_shield(pen, knight.arms, Rect(row.topleft, (pen.px(36), 0)))
            if manager:
                field = Rect(row.x + pen.px(54), row.y, row.width - pen.px(380), row.height)
                self._names.append(UITextEntryLine(field, manager, initial_text=knight.name))
                self._names[-1].set_text_length_limit(30)
            cells = pen.columns(Rect(row.right - pen.px(310), row.y, pen.px(310), row.height), 2)
            for cell, label, computer in zip(cells, ("A person", "Computer"), (False, True), strict=True):
                pen.button(
                    cell, label, partial(self._seat, number, computer), _lit(knight.computer == computer)
                )
            row = row.move(0, pen.px(ROW))
        return row.y


def _lit(on: bool) -> ButtonStyle:
    return ButtonStyle.PRIMARY if on else ButtonStyle.PLAIN
