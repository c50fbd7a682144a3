"""Dice that a presenter sets, to show a club what a good roll or a bad one does."""

import math
import random
from functools import partial

import pygame
from pygame import Event, Rect

from board.engine.orders import Answer
from board.engine.state import Question
from board.view import theme
from board.view.app import App
from board.view.battle.cards import draw_lines, lines_height
from board.view.battle.controller import BattleController
from board.view.battle.dice import die
from board.view.battle.presenter import PANEL
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.widgets.dialog import Dialog
from rules.procedure import Roll, Rolled

WIDTH = 430
MOST_LINES = 8


class DiceSetter(Dialog):
    """Lets a presenter set a roll. A click turns a die up by one, and typed faces fill them in order."""

    non_modal = True

    def __init__(self, app: App, controller: BattleController, question: Question, roll: Roll) -> None:
        super().__init__(app)
        self.controller, self.question, self.roll = controller, question, roll
        self._throw()

    def _set(self, faces: list[int]) -> None:
        self.faces, self._typed = list(faces), 0

    def _throw(self) -> None:
        self._set([random.randint(1, sides) for sides in self.roll.sides])

    def _turn(self, number: int) -> None:
        self.faces[number] = self.faces[number] % self.roll.sides[number] + 1

    def _use(self) -> None:
        self.close()
        self.controller.give(Answer(tuple(self.faces)))

    def handle(self, event: Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE):
            self._use()
        elif event.unicode and event.unicode in "123456789"[: self.roll.sides[self._typed]]:
            self.faces[self._typed] = int(event.unicode)
            self._typed = (self._typed + 1) % len(self.faces)

    def draw(self, pen: Pen) -> None:
        pen, sides = pen.enlarged(PANEL), self.roll.sides
        inner, lines = pen.px(WIDTH) - 2 * pen.px(self.PAD), self.roll.lines()
        lines = lines if len(lines) <= MOST_LINES else [line for line in lines if line.total][:MOST_LINES]
        step = pen.px(54 if len(sides) <= 14 else 38 if len(sides) <= 40 else 20)
        across, pools = inner // step, Rolled(self.roll, tuple(self.faces)).by_pool()
        dice_height = math.ceil(len(sides) / across) * step
        height = lines_height(pen, lines, inner) + dice_height + pen.px(152)
        area = self.frame(pen, self.question.text, WIDTH, height)
        y = draw_lines(pen, lines, area.x, area.y, inner) + pen.px(8)
        for number, (pool, face) in enumerate((pool, face) for pool, faces in pools for face in faces):
            at = area.x + number % across * step, y + number // across * step
            rect = pen.surface.blit(die(face, pool.sides, round(step * 0.9), pool.counts(face)), at)
            pen.hotspot(rect, f"Die {number + 1}", partial(self._turn, number))
        y += dice_height
        reading = "; ".join(pool.summary(faces) for pool, faces in pools)
        pen.text(reading, theme.LARGE, theme.BRASS, inner, topleft=(area.x, y))
        hint = "Click a die to turn it, or type the faces."
        pen.text(hint, theme.SMALL, theme.MUTED, inner, topleft=(area.x, y + pen.px(30)))
        presets: dict[str, Callback] = {
            "All low": partial(self._set, [1] * len(sides)),
            "Throw again": self._throw,
            "All high": partial(self._set, sides),
        }
        cells = pen.columns(Rect(area.x, y + pen.px(58), inner, pen.px(36)), len(presets), gap=10)
        for cell, (label, action) in zip(cells, presets.items(), strict=True):
            pen.button(cell, label, action, ButtonStyle.RAISED)
        actions = {
            "Use these  (Space)": self._use,
            "Stop setting": self.closing(self.controller.stop_real_dice),
        }
        self.buttons(pen, area, actions)
