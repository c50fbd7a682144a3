"""Dice that a presenter sets, to show a club what a good roll or a bad one does."""

import math
from functools import partial
from random import Random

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
from rules import words
from rules.outcomes import faces_for, is_attack, name_of, outcomes_of, throw
from rules.procedure import Roll, Rolled

WIDTH = 352
"""That of the side panel, over which it lies."""
MOST_LINES = 6
MOST_NAMED, MOST_OUTCOMES, ROW = 12, 42, 32
"""With more outcomes than can be named, each button has only its number."""
USING = pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_PAGEDOWN


class DiceSetter(Dialog):
    """Lets a presenter choose a roll's outcome, or set its dice. They lie blank until he touches them."""

    non_modal = True
    PAD = 14

    def __init__(self, app: App, controller: BattleController, question: Question, roll: Roll) -> None:
        super().__init__(app)
        self.controller, self.question, self.roll = controller, question, roll
        likeliest = sorted(outcomes_of(roll), key=lambda outcome: -outcome.chance)
        self.outcomes = sorted(likeliest[:MOST_OUTCOMES])
        self._named = len(self.outcomes) <= MOST_NAMED
        self._across = min(len(self.outcomes), 4 if self._named else 7)
        self._set(list(controller.dice_set_before))

    def _set(self, faces: list[int]) -> None:
        self.faces, self._typed = list(faces), 0

    def _throw(self) -> None:
        self._set(list(throw(self.roll, Random()).faces))

    def _turn(self, number: int) -> None:
        if self.faces:
            self.faces[number] = self.faces[number] % self.roll.sides[number] + 1
        else:
            self._throw()

    def _choose(self, result: int) -> None:
        self._set(list(faces_for(self.roll, result, Random())))
        self._use()

    def _use(self) -> None:
        """Dice that are still blank are rolled as they would have been."""
        self.close()
        self.controller.set_dice(Answer(tuple(self.faces)))

    def handle(self, event: Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        if event.key in USING:
            self._use()
        elif event.unicode and event.unicode in "123456789"[: self.roll.sides[self._typed]]:
            if not self.faces:
                self._throw()
            self.faces[self._typed] = int(event.unicode)
            self._typed = (self._typed + 1) % len(self.faces)

    def place(self, rect: Rect, screen: Rect) -> Rect:
        """Over the side panel, so that it hides no unit."""
        return rect.move_to(topright=screen.topright)

    def draw(self, pen: Pen) -> None:
        pen, sides = pen.enlarged(PANEL), self.roll.sides
        inner, lines = pen.px(WIDTH) - 2 * pen.px(self.PAD), self.roll.lines()
        lines = lines if len(lines) <= MOST_LINES else [line for line in lines if line.total][:MOST_LINES]
        sizes = (pen.px(size) for size in (54, 40, 29, 20, 14))
        step = next(
            (size for size in sizes if len(sides) <= inner // size * (pen.px(120) // size)), pen.px(10)
        )
        dice_height = math.ceil(len(sides) / (inner // step)) * step
        outcomes_height = math.ceil(len(self.outcomes) / self._across) * pen.px(ROW)
        height = lines_height(pen, lines, inner) + outcomes_height + dice_height + pen.px(184)
        area = self.frame(pen, self.question.text, WIDTH, height)
        y = draw_lines(pen, lines, area.x, area.y, inner) + pen.px(6)
        heading = "Choose the outcome" if self._named or not is_attack(self.roll) else "Choose how many hit"
        pen.text(heading, theme.STRONG, theme.BRASS, topleft=(area.x, y))
        self._draw_outcomes(pen, Rect(area.x, y + pen.px(26), inner, pen.px(ROW - 4)))
        y += outcomes_height + pen.px(30)
        pen.text(
            "Or click the dice, or type their faces", theme.SMALL, theme.MUTED, inner, topleft=(area.x, y)
        )
        self._draw_dice(pen, Rect(area.x, y + pen.px(24), inner, dice_height), step)
        presets: dict[str, Callback] = {
            "All low": partial(self._set, [1] * len(sides)),
            "Throw again": self._throw,
            "All high": partial(self._set, sides),
        }
        row = Rect(area.x, area.bottom - pen.px(self.BUTTON + 40), inner, pen.px(32))
        for cell, (label, action) in zip(pen.columns(row, len(presets)), presets.items(), strict=True):
            pen.button(cell, label, action, ButtonStyle.RAISED)
        actions = {
            f"{'Use these' if self.faces else 'Roll them'}  (Space)": self._use,
            "Stop setting": self.closing(self.controller.stop_real_dice),
        }
        self.buttons(pen, area, actions)

    def _draw_outcomes(self, pen: Pen, row: Rect) -> None:
        cells = pen.columns(row, self._across, gap=4)
        for number, outcome in enumerate(self.outcomes):
            cell = cells[number % self._across].move(0, number // self._across * pen.px(ROW))
            tip = f"{outcome.name.capitalize()}: {words.percent(outcome.chance)}"
            label = outcome.name.capitalize() if self._named else f"{outcome.result}"
            pen.button(cell, label, partial(self._choose, outcome.result), tip=tip)

    def _draw_dice(self, pen: Pen, rect: Rect, step: int) -> None:
        across, size = rect.width // step, round(step * 0.9)
        pictures = [die(0, 6, size, False)] * len(self.roll.sides)
        if self.faces:
            pools = Rolled(self.roll, tuple(self.faces)).by_pool()
            pictures = [
                die(face, pool.sides, size, pool.counts(face)) for pool, faces in pools for face in faces
            ]
            reading = name_of(self.roll, Rolled(self.roll, tuple(self.faces)).result).capitalize()
            pen.text(reading, theme.LARGE, theme.BRASS, rect.width, topleft=rect.bottomleft)
        for number, picture in enumerate(pictures):
            at = rect.x + number % across * step, rect.y + number // across * step
            pen.hotspot(pen.surface.blit(picture, at), f"Die {number + 1}", partial(self._turn, number))
