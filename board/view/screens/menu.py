"""The first screen: the way to every other, and the ready battles."""

from functools import partial

import pygame
from pygame import Event, Rect

from board.engine.games import DEFAULT_RULES, REFEREES
from board.engine.referee import Referee
from board.files.saves import kept_games
from board.view import routes, theme
from board.view.app import App, Screen
from board.view.dialogs.keys import KeysDialog
from board.view.dialogs.load import LoadDialog, describe
from board.view.dialogs.settings import SettingsDialog
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.screens.gallery import Gallery
from board.view.start_battle import open_battle_file
from board.view.widgets.controls import rules_tabs

COLUMN = 380
TIPS = {
    "Lessons": "Learn a game in ten minutes, or show it to a club",
    "Editor": "Build a table and a scenario of your own",
    "Armies": "Build an army list",
    "Trials": "Have a list fought many times over, and see why it wins or loses",
    "Lab": "Win tables and fair prices for troop types",
}


class MenuScreen(Screen):
    """The main menu."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.autosaves.finish()
        self._continue, self._about = self._latest()
        self.game, self.gallery = REFEREES[DEFAULT_RULES], Gallery(app)

    def _latest(self) -> tuple[Callback | None, str]:
        """How to go on with the last battle, and a few words about it."""
        for path, (game, _) in reversed(self.app.autosaves.unsaved.items()):
            return self.app.link(routes.resuming(game, path)), f"{game.title}, not saved"
        for path in kept_games():
            return partial(open_battle_file, self.app, path), describe(path)[0]
        return None, ""

    def intercept(self, event: Event) -> bool:
        return self.gallery.scroller.consumes(event, self.app.pointer)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F1:
            self.app.show(KeysDialog(self.app))

    def _turn_to(self, game: Referee) -> None:
        self.game, self.gallery.scroller.offset = game, 0

    def draw(self, pen: Pen) -> None:
        screen = pen.surface.get_rect()
        pen.surface.fill(theme.NIGHT)
        column = Rect(0, 0, pen.px(COLUMN), screen.height)
        self._draw_column(pen, column)
        area = Rect(column.right + pen.px(36), pen.px(32), screen.width - column.width - pen.px(58), 0)
        rules_tabs(pen, area, "Ready battles", self.game, self._turn_to)
        self.gallery.draw(pen, Rect(area.x, pen.px(90), area.width, screen.height - pen.px(110)), self.game)

    def _draw_column(self, pen: Pen, column: Rect) -> None:
        app = self.app
        pen.surface.fill(theme.PANEL, column)
        crest = theme.icon("knight-banner", pen.px(130), theme.BRASS)
        pen.surface.blit(crest, crest.get_rect(midtop=(column.centerx, pen.px(60))))
        pen.text("Sand Table", theme.BANNER, center=(column.centerx, pen.px(236)))
        pen.text(
            "The wargame table that is its own referee",
            colour=theme.MUTED,
            width=column.width - pen.px(30),
            center=(column.centerx, pen.px(280)),
        )
        cell = Rect(0, pen.px(340), column.width - pen.px(90), pen.px(50)).move_to(centerx=column.centerx)
        if self._continue:
            pen.button(cell, "Continue", self._continue, ButtonStyle.PRIMARY, style=theme.LARGE)
            pen.text(
                self._about,
                theme.SMALL,
                theme.MUTED,
                cell.width,
                midtop=(cell.centerx, cell.bottom + pen.px(4)),
            )
            cell = cell.move(0, pen.px(92))
        rules = self.game.name
        rows: list[dict[str, Callback]] = [
            {"New battle": app.link(routes.ToNewBattle(rules))},
            {"Lessons": app.link(routes.ToLessons()), "Editor": app.link(routes.ToEditor(rules))},
            {"Armies": app.link(routes.ToArmyBuilder(rules)), "Trials": app.link(routes.ToTrials(rules))},
            {"Lab": app.link(routes.ToLab()), "Joust": app.link(routes.ToJoust())},
            {"Load": lambda: app.show(LoadDialog(app)), "Keys": lambda: app.show(KeysDialog(app))},
            {"Settings": lambda: app.show(SettingsDialog(app, self.game)), "Quit": app.close_window},
        ]
        for row in rows:
            for part, (label, action) in zip(pen.columns(cell, len(row), gap=12), row.items(), strict=True):
                pen.button(part, label, action, ButtonStyle.RAISED, TIPS.get(label, ""), theme.LARGE)
            cell = cell.move(0, pen.px(62))
