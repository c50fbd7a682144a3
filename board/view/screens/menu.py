"""The first screen: continue, a new battle, or one of the ready battles."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect, Surface

from board.bot import DEFAULT_BOT
from board.engine.games import REFEREES
from board.files.saves import HUMAN, kept_games
from board.files.scenarios import Scenario, read_scenario
from board.files.shelves import SCENARIOS
from board.table.sides import Side
from board.view import theme
from board.view.app import App, Screen
from board.view.pen import Look, Pen
from board.view.picture import thumbnail
from board.view.screens.keys import Keys
from board.view.screens.load import Load, describe
from board.view.screens.navigation import (
    begin,
    open_file,
    show_armies,
    show_joust,
    show_lab,
    show_lessons,
    show_new_battle,
    show_trials,
)

COLUMN = 380
ROW = 172
FIRST = "pikes-and-crossbows"
"""The battle for a newcomer, which heads the list."""
TIPS = {
    "Lessons": "Learn a game in ten minutes, or show it to a club",
    "Armies": "Build an army list",
    "Trials": "Have a list fought many times over, and see why it wins or loses",
    "Lab": "Win tables and fair prices for troop types",
}


class Menu(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.latest = next(iter(kept_games()), None)
        self._about = describe(self.latest)[0] if self.latest else ""
        names = sorted(SCENARIOS.bundled(), key=lambda name: name != FIRST)
        self.scenarios = [read_scenario(SCENARIOS.bundled()[name]) for name in names]
        self.game = self.scenarios[0].referee
        self._pictures: dict[tuple[str, tuple[int, int]], Surface] = {}
        self._scrolled = 0

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._scrolled -= round(event.y * 70 * self.app.scale)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F1:
            self.app.show(Keys(self.app))

    def draw(self, pen: Pen) -> None:
        screen = pen.surface.get_rect()
        pen.surface.fill(theme.NIGHT)
        column = Rect(0, 0, pen.px(COLUMN), screen.height)
        self._draw_column(pen, column)
        area = Rect(column.right, 0, screen.width - column.width, screen.height).inflate(-pen.px(90), 0)
        heading = pen.text("Ready battles", theme.TITLE, theme.BRASS, midleft=(area.x, pen.px(56)))
        games = list(REFEREES.values())
        x = heading.right + pen.px(30)
        for game in games:
            tab = Rect(x, 0, pen.width_of(game.title, theme.STRONG) + pen.px(30), pen.px(36)).move_to(
                centery=heading.centery
            )
            pen.button(
                tab,
                game.title,
                partial(setattr, self, "game", game),
                Look.PRIMARY if game is self.game else Look.PLAIN,
            )
            x = tab.right + pen.px(8)
        self._draw_battles(pen, Rect(area.x, pen.px(94), area.width, screen.height - pen.px(110)))

    def _draw_column(self, pen: Pen, column: Rect) -> None:
        app = self.app
        pen.surface.fill(theme.PANEL, column)
        crest = theme.icon("knight-banner", pen.px(130), theme.BRASS)
        pen.surface.blit(crest, crest.get_rect(midtop=(column.centerx, pen.px(60))))
        pen.text("Sand Table", theme.BANNER, center=(column.centerx, pen.px(236)))
        pen.text(
            "The wargame table that is its own referee",
            colour=theme.MUTED,
            center=(column.centerx, pen.px(280)),
        )
        cell = Rect(0, pen.px(340), column.width - pen.px(90), pen.px(50)).move_to(centerx=column.centerx)
        if self.latest:
            pen.button(
                cell, "Continue", partial(open_file, app, self.latest), Look.PRIMARY, style=theme.LARGE
            )
            pen.text(
                self._about,
                theme.SMALL,
                theme.MUTED,
                cell.width,
                midtop=(cell.centerx, cell.bottom + pen.px(4)),
            )
            cell = cell.move(0, pen.px(92))
        rules = self.game.name
        rows: list[dict[str, Callable[[], object]]] = [
            {"New battle": partial(show_new_battle, app, rules)},
            {"Lessons": partial(show_lessons, app)},
            {"Armies": partial(show_armies, app, rules), "Trials": partial(show_trials, app, rules)},
            {"Lab": partial(show_lab, app), "Joust": partial(show_joust, app)},
            {"Load": lambda: app.show(Load(app)), "Keys": lambda: app.show(Keys(app))},
            {"Quit": app.quit},
        ]
        for row in rows:
            for part, (label, deed) in zip(pen.columns(cell, len(row), gap=12), row.items(), strict=True):
                pen.button(part, label, deed, Look.RAISED, TIPS.get(label, ""), theme.LARGE)
            cell = cell.move(0, pen.px(62))

    def _draw_battles(self, pen: Pen, area: Rect) -> None:
        shown = [scenario for scenario in self.scenarios if scenario.referee is self.game]
        step = max(pen.px(ROW + 14), min(pen.px(250), area.height // len(shown)))
        self._scrolled = max(0, min(self._scrolled, step * len(shown) - area.height))
        pen.surface.set_clip(area)
        for number, scenario in enumerate(shown):
            row = Rect(area.x, area.y + number * step - self._scrolled, area.width, step - pen.px(14))
            if row.colliderect(area):
                self._draw_battle(pen, row, scenario)
        pen.surface.set_clip(None)

    def _draw_battle(self, pen: Pen, row: Rect, scenario: Scenario) -> None:
        people = dict.fromkeys(Side, HUMAN)
        play = partial(begin, self.app, scenario, people | self.app.seats)
        pen.box(
            row, theme.CARD, radius=10, rim=theme.BRASS if pen.hotspot(row, scenario.title, play) else None
        )
        pad = pen.px(14)
        frame = Rect(row.x + pad, row.y + pad, (row.height - 2 * pad) * 3 // 2, row.height - 2 * pad)
        if (scenario.title, frame.size) not in self._pictures:
            self._pictures[scenario.title, frame.size] = thumbnail(scenario.opening(0), frame.size)
        picture = self._pictures[scenario.title, frame.size]
        pen.box(frame, theme.PANEL, radius=4)
        pen.surface.blit(picture, picture.get_rect(center=frame.center))
        x = frame.right + pen.px(24)
        width = row.right - x - pad
        pen.text(scenario.title, theme.TITLE, width=width, topleft=(x, row.y + pad))
        sides = " against ".join(f"{army.name} ({army.points:g})" for army in scenario.armies.values())
        pen.text(sides, theme.SMALL, theme.BRASS, width, topleft=(x, row.y + pen.px(46)))
        pen.paragraph(scenario.about, x, row.y + pen.px(70), width, colour=theme.MUTED)
        cells = pen.columns(
            Rect(x, row.bottom - pad - pen.px(36), min(width, pen.px(690)), pen.px(36)), 3, gap=10
        )
        pen.button(cells[0], "Two players", partial(begin, self.app, scenario, people), Look.PRIMARY)
        for cell, side in zip(cells[1:], Side, strict=True):
            against = partial(begin, self.app, scenario, people | {side.other: DEFAULT_BOT})
            pen.button(cell, f"{side.label} against the computer", against, Look.RAISED)
