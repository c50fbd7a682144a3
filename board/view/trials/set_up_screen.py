"""The screen on which the player sets an army up by hand, once, for every game of a trial."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect

from board.engine.battle import HUMAN
from board.files.saves import Game
from board.lab.trials.deployment import Deployment, deployment_in
from board.lab.trials.trial import Trial, set_up_battle
from board.table.sides import Side
from board.view.app import App, Screen
from board.view.battle.bars import ToolButton, draw_top_bar
from board.view.battle.controller import BattleController
from board.view.battle.panel import draw_panel
from board.view.battle.screen import SIDE_PANEL, TOP
from board.view.battle.table_screen import TableScreen
from board.view.pen import Pen
from board.view.routes import Callback

PROMPT = "Drag your units about your zone, and turn them by their corners. Each game of the trial begins so."


class SetUpScreen(TableScreen):
    """Red's set-up phase, and nothing after it."""

    def __init__(self, app: App, trial: Trial, back: Screen, take: Callable[[Deployment], object]) -> None:
        game = Game(set_up_battle(trial), {Side.RED: HUMAN, Side.BLUE: trial.against_bot})
        super().__init__(app, BattleController(game, app.preferences.asked))
        self.back, self.take = back, take

    def _cancel(self) -> None:
        self.app.show(self.back)

    def _finish(self) -> None:
        self.take(deployment_in(self.controller.battle, Side.RED))
        self.app.show(self.back)

    def leave(self, action: Callback) -> None:
        self.back.leave(action)

    def press_key(self, event: Event) -> None:
        gestures, controller = self.gestures, self.controller
        if event.key == pygame.K_ESCAPE:
            gestures.cancel_drag()
            gestures.chosen, gestures.aimed_power = [], None
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            gestures.cancel_drag()
            if event.key == pygame.K_y or (event.key == pygame.K_z and event.mod & pygame.KMOD_SHIFT):
                controller.redo()
            elif event.key == pygame.K_z:
                controller.undo()
            elif event.key == pygame.K_a:
                gestures.chosen = list(self.previews.ready)

    def update(self, seconds: float) -> bool:
        busy = self.controller.update(seconds) | self.camera_controls.pan(seconds)
        self.gestures.move(self.app.pointer, hurry=True)
        return self.tabletop.update(seconds) or busy

    def draw(self, pen: Pen) -> None:
        (width, height), top, side = pen.surface.get_size(), pen.px(TOP), pen.px(SIDE_PANEL)
        controller = self.controller
        self.camera.look_through(Rect(0, top, max(1, width - side), max(1, height - top)), pen.scale)
        hover = self.hover(pen)
        self.draw_table(pen, hover)
        tools = [
            ToolButton("Undo", controller.undo if controller.battle.can_undo else None, "Ctrl+Z"),
            ToolButton("Cancel", self._cancel, "Leave the set-up as it was"),
        ]
        aimed = self.gestures.aimed_power
        draw_top_bar(
            pen,
            Rect(0, 0, width - side, top),
            controller.shown_state,
            aimed.prompt if aimed else PROMPT,
            tools,
        )
        contents = self.panel_contents(ToolButton("Use this set-up", self._finish, ""), hover)
        draw_panel(pen, Rect(width - side, 0, side, height), controller, self.previews, self.log, contents)
