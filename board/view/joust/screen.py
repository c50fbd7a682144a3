"""The joust screen: a tournament's jousts in turn, from the curtain to the score."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from board.files.joust_saves import JoustGame
from board.files.saves import new_autosave
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.dialogs.save_as import SaveAsDialog
from board.view.dialogs.unsaved import explain_failed_autosave
from board.view.joust import tiltyard
from board.view.joust.course_chooser import CourseChooser
from board.view.joust.heraldry import ARMS, Knight, draw_shield
from board.view.joust.standings import draw_standings
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.sound import MUTE_KEY, Noise
from board.view.widgets.dialog import show_message
from rules import words
from rules.joust.ride import NUMBERS, Course, Joust, spoken
from rules.joust.strategy import choose_course
from rules.joust.tournament import Form, Tournament

RIDE_SOUNDS = (0.0, Noise.HOOVES), (0.6, Noise.HOOVES), (tiltyard.LENGTH * tiltyard.IMPACT, Noise.MELEE)
"""Each with the seconds into a ride at which it begins."""


class JoustStage(Enum):
    """The page that the joust screen is showing."""

    STANDINGS = auto()
    CURTAIN = auto()
    CHOOSING = auto()
    RIDE = auto()


class JoustScreen(Screen):
    """Plays a tournament through."""

    def __init__(self, app: App, game: JoustGame, autosave: Path | None = None) -> None:
        super().__init__(app)
        self.game, self.autosave = game, autosave or new_autosave(game.title)
        self.knights = [
            Knight(entrant.name, arms, entrant.computer)
            for entrant, arms in zip(game.entrants, ARMS, strict=False)
        ]
        self.stage = JoustStage.STANDINGS
        self.chooser: CourseChooser | None = None
        self._seconds = 0.0
        self._main: Callable[[], object] | None = None
        if game.joust.rides and not game.sealed:
            self.stage, self._seconds = JoustStage.RIDE, tiltyard.LENGTH
        elif game.sealed or (self.tournament.form is Form.SINGLE and self.tournament.next_pair):
            self._next_choice()

    @property
    def tournament(self) -> Tournament:
        return self.game.tournament

    @property
    def joust(self) -> Joust:
        return self.game.joust

    @property
    def pair(self) -> tuple[Knight, Knight]:
        first, second = self.tournament.next_pair or (0, 1)
        return self.knights[first], self.knights[second]

    @property
    def riding(self) -> bool:
        return self.stage is JoustStage.RIDE and self._seconds < tiltyard.LENGTH

    def _next_choice(self) -> None:
        side = self.game.choosing
        if self.pair[side].computer:
            self._chose(choose_course(self.joust, side, self.game.luck()))
        else:
            shaken = self.joust.shaken(side), self.joust.shaken(1 - side)
            self.chooser = CourseChooser(self.pair[side], self.pair[1 - side], shaken, self._chose)
            self.stage = JoustStage.CHOOSING if self.pair[1 - side].computer else JoustStage.CURTAIN
            if self.stage is JoustStage.CURTAIN:
                self.app.park_pointer()

    def _chose(self, course: Course) -> None:
        self.game = self.game.after(course)
        self.app.autosaves.keep(self.autosave, self.game)
        if self.game.sealed:
            self._next_choice()
        else:
            self.stage, self._seconds = JoustStage.RIDE, 0.0

    def _record(self) -> None:
        self.game, self.stage = self.game.recorded(), JoustStage.STANDINGS

    def _skip_computers(self) -> None:
        while self.tournament.next_pair and all(knight.computer for knight in self.pair):
            while not self.joust.over:
                self._next_choice()
            self._record()

    def autosave_after_error(self) -> Path:
        self.app.autosaves.keep(self.autosave, self.game)
        return self.autosave

    def recovery_actions(self) -> dict[str, Callback]:
        return {"Back to the joust": self.app.link(routes.ToJoust(self.game, self.autosave))}

    def _save_as(self) -> None:
        said = partial(show_message, self.app, "The joust is saved")
        self.app.show(SaveAsDialog(self.app, self.game, self.game.title, said))

    def _leave(self) -> None:
        self.app.go(routes.ToMenu())

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        click = event.type == pygame.MOUSEBUTTONDOWN and event.button == 1
        if key == pygame.K_ESCAPE:
            self._leave()
        elif key == pygame.K_s and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            self._save_as()
        elif key == MUTE_KEY:
            self.app.speaker.toggle_mute()
        elif self.riding and (click or key):
            self._seconds = tiltyard.LENGTH
        elif key in (pygame.K_SPACE, pygame.K_RETURN) and self._main:
            main, self._main = self._main, None
            main()
        elif (
            click
            and self.stage is JoustStage.CHOOSING
            and self.chooser
            and (aim := self.chooser.aim_under(event.pos))
        ):
            self.chooser.take_aim(aim)

    def update(self, seconds: float) -> bool:
        if self.riding:
            due = (noise for at, noise in RIDE_SOUNDS if self._seconds <= at < self._seconds + seconds)
            self.app.speaker.play(due)
        self._seconds += seconds
        return self.riding

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(theme.NIGHT)
        area, self._main = pen.surface.get_rect().inflate(-pen.px(60), -pen.px(40)), None
        pen.button(
            Rect(area.right - pen.px(90), area.y, pen.px(90), pen.px(36)),
            "Leave",
            self._leave,
            tip="It is saved after every choice",
        )
        pen.button(Rect(area.right - pen.px(190), area.y, pen.px(90), pen.px(36)), "Save…", self._save_as)
        if self.autosave in self.app.autosaves.unsaved:
            warning = pen.tag("The autosave failed. Click for help", theme.ALARM, midtop=(area.centerx, 0))
            pen.hotspot(
                warning, "The autosave failed", partial(explain_failed_autosave, self.app, self.autosave)
            )
        body = Rect(area.x, area.y + pen.px(54), area.width, area.height - pen.px(54))
        title = self.tournament.form.value
        if self.stage is JoustStage.STANDINGS:
            self._draw_standings(pen, body)
        elif self.stage is JoustStage.RIDE:
            title = f"Ride {len(self.joust.rides)} of {NUMBERS.rides}"
            self._draw_ride(pen, body)
        elif self.chooser:
            side = self.game.choosing
            score = f"{self.joust.points(side)} points to {self.joust.points(1 - side)}".replace("-", "−")
            ride = f"Ride {len(self.joust.rides) + 1} of {NUMBERS.rides}"
            title = f"{self.chooser.knight.name}  ·  {ride}  ·  {score}"
            if self.stage is JoustStage.CURTAIN:
                self._draw_curtain(pen, body, self.chooser)
            else:
                self.chooser.draw(pen, body)
                self._main = self.chooser.go
        pen.text(title, theme.TITLE, width=area.width - pen.px(210), midleft=(area.x, area.y + pen.px(18)))

    def _draw_buttons(self, pen: Pen, area: Rect, actions: dict[str, Callable[[], object]]) -> None:
        """Draws buttons along the bottom. Space presses the first."""
        row = Rect(0, 0, pen.px(330) * len(actions), pen.px(54)).move_to(midbottom=area.midbottom)
        for cell, (label, action) in zip(
            pen.columns(row, len(actions), gap=14), actions.items(), strict=True
        ):
            pen.button(
                cell,
                label,
                action,
                ButtonStyle.RAISED if self._main else ButtonStyle.PRIMARY,
                style=theme.LARGE,
            )
            self._main = self._main or action

    def _draw_curtain(self, pen: Pen, area: Rect, chooser: CourseChooser) -> None:
        for number, fold in enumerate(pen.columns(area, 28, gap=0)):
            pen.surface.fill(
                theme.mix((96, 24, 28), theme.NIGHT, 0.12 * abs(number % 4 - 2)), fold.inflate(2, 0)
            )
        draw_shield(
            pen,
            chooser.knight.arms,
            Rect(area.centerx - pen.px(80), area.centery - pen.px(260), pen.px(160), 0),
        )
        pen.text(f"{chooser.knight.name} chooses", theme.BANNER, width=area.width, center=area.center)
        pen.text(
            f"{chooser.opponent.name}, look away.",
            theme.LARGE,
            center=(area.centerx, area.centery + pen.px(52)),
        )
        reveal = partial(setattr, self, "stage", JoustStage.CHOOSING)
        self._draw_buttons(pen, area.inflate(0, -pen.px(300)), {"Open the curtain": reveal})

    def _draw_ride(self, pen: Pen, area: Rect) -> None:
        joust, ride, pair = self.joust, self.joust.rides[-1], self.pair
        yard = Rect(area.topleft, (area.width, area.height - pen.px(290)))
        tiltyard.draw_tiltyard(pen, yard, (pair[0].arms, pair[1].arms), ride, self._seconds)
        struck = self._seconds >= tiltyard.LENGTH * tiltyard.IMPACT
        cards = pen.columns(Rect(area.x, yard.bottom + pen.px(16), area.width, pen.px(200)), 2, gap=16)
        for side, card in enumerate(cards):
            pen.box(card, theme.PANEL, radius=10)
            draw_shield(pen, pair[side].arms, Rect(card.x + pen.px(20), card.y + pen.px(20), pen.px(70), 0))
            x, shown = card.x + pen.px(110), joust.rides if struck else joust.rides[:-1]
            points = f"{Joust(shown).points(side)}".replace("-", "−")
            total = pen.text(
                points,
                theme.TextStyle(theme.BOLD, 44),
                theme.BRASS,
                topright=(card.right - pen.px(24), card.y + pen.px(4)),
            )
            pen.text(pair[side].name, theme.TITLE, width=total.x - x, topleft=(x, card.y + pen.px(18)))
            for row, past in enumerate(shown):
                y, latest = card.y + pen.px(58 + 45 * row), past is ride
                aim, seat = map(spoken, past.courses[side])
                pen.text(f"Aims at {aim}, in {seat}", theme.SMALL, theme.MUTED, topleft=(x, y))
                scored = pen.text(
                    words.signed(past.points(side)),
                    theme.STRONG,
                    topright=(card.right - pen.px(24), y + pen.px(18)),
                )
                colour = theme.CREAM if latest else theme.MUTED
                pen.text(
                    past.telling(side).capitalize(),
                    theme.STRONG,
                    colour,
                    scored.x - x,
                    topleft=(x, y + pen.px(18)),
                )
        if self.riding:
            return
        if joust.over:
            verdict = "A draw" if joust.winner is None else f"{pair[joust.winner].name} wins"
            pen.tag(
                f" {verdict} ",
                theme.NIGHT,
                theme.BRASS,
                theme.TextStyle(theme.CAPITALS, 36),
                midtop=(yard.centerx, yard.y + pen.px(18)),
            )
        self._draw_buttons(
            pen, area, {"Continue": self._record} if joust.over else {"Next ride": self._next_choice}
        )

    def _draw_standings(self, pen: Pen, area: Rect) -> None:
        tournament = self.tournament
        draw_standings(
            pen, Rect(area.topleft, (area.width, area.height - pen.px(140))), tournament, self.knights
        )
        actions: dict[str, Callable[[], object]]
        if tournament.next_pair:
            again = any(other.pair == tournament.next_pair for other in tournament.meetings)
            meeting = f"{self.pair[0].name} against {self.pair[1].name}"
            news = f"{'Again, after a draw' if again else 'Next'}: {meeting}"
            actions = {"To the lists": self._next_choice}
            if all(knight.computer for knight in self.pair):
                actions = {"Watch": self._next_choice, "Skip the computer's jousts": self._skip_computers}
        else:
            names = [self.knights[knight].name for knight in tournament.champions()]
            news = (
                f"{words.listed(names)} {'wins' if len(names) == 1 else 'share the honours'}"
                if names
                else "No knight is left"
            )
            fresh = tournament._replace(meetings=(), seed=self.game.luck().randrange(1_000_000))
            actions = {
                "Ride again": self.app.link(routes.ToJoust(JoustGame(fresh, self.game.entrants))),
                "Change the knights": self.app.link(routes.ToJoust()),
                "Main menu": self.app.link(routes.ToMenu()),
            }
        pen.text(
            news,
            theme.TextStyle(theme.CAPITALS, 30),
            theme.BRASS,
            area.width,
            center=(area.centerx, area.bottom - pen.px(98)),
        )
        self._draw_buttons(pen, area, actions)
