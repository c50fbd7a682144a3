"""Putting the game's questions to a player: a choice, or the faces of real dice."""

import math
from functools import partial

import pygame
from pygame import Event

from board.engine.orders import Answer
from board.engine.state import Question
from board.view import theme
from board.view.app import App
from board.view.battle.cards import draw_lines, lines_height
from board.view.battle.controller import BattleController
from board.view.battle.dice import die
from board.view.pen import Pen
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog, Dialog
from rules import words
from rules.procedure import Roll


def ask(app: App, controller: BattleController, question: Question) -> Dialog:
    """The dialog that puts a question."""
    if question.roll:
        return DiceEntry(app, controller, question, question.roll)
    answers = {
        label: partial(controller.give, Answer((number,))) for number, label in enumerate(question.choices)
    }
    title = f"{question.side.label} decides"
    return ChoiceDialog(app, title, question.text, answers, non_modal=True, main=question.standing)


class ConfirmEnding(ChoiceDialog):
    """Asks before a phase is wasted. Space does not answer, since it may have been pressed once too often."""

    ACCEPTING = pygame.K_RETURN, pygame.K_KP_ENTER

    def __init__(self, app: App, button: str, warning: str, end: Callback) -> None:
        super().__init__(app, f"{button}?", warning, {f"{button}  (Enter)": end, "Go back": None})

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_PAGEUP:
            self.close()
        super().handle(event)


class DiceEntry(Dialog):
    """Asks for the faces of real dice, clicked or typed in the order of the pools."""

    non_modal = True

    def __init__(self, app: App, controller: BattleController, question: Question, roll: Roll) -> None:
        super().__init__(app)
        self.controller, self.question, self.roll = controller, question, roll
        self.faces: list[int] = []

    def _enter(self, face: int) -> None:
        sides = self.roll.sides
        if len(self.faces) < len(sides) and 1 <= face <= sides[len(self.faces)]:
            self.faces.append(face)

    def _submit(self, faces: tuple[int, ...]) -> None:
        self.close()
        self.controller.give(Answer(faces))

    def handle(self, event: Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        if event.unicode and event.unicode in "0123456789":
            self._enter(int(event.unicode) or 10)
        elif event.key == pygame.K_BACKSPACE:
            del self.faces[-1:]
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and len(self.faces) == len(self.roll.sides):
            self._submit(tuple(self.faces))

    def draw(self, pen: Pen) -> None:
        sides, lines, width = self.roll.sides, self.roll.lines(), 560
        inner = pen.px(width) - 2 * pen.px(self.PAD)
        step = pen.px(30 if len(sides) <= 56 else 16)
        across, most = inner // step, max(sides)
        rows, key_rows = math.ceil(len(sides) / across), math.ceil(most / 7)
        height = lines_height(pen, lines, inner) + rows * step + key_rows * pen.px(56) + pen.px(100)
        area = self.frame(pen, self.question.text, width, height)
        y = draw_lines(pen, lines, area.x, area.y, inner) + pen.px(8)
        y = pen.paragraph(
            f"Roll {words.dice(len(sides))}, then click or type each face.",
            area.x,
            y,
            inner,
            colour=theme.BRASS,
        )
        for number, kind in enumerate(sides):
            entered = number < len(self.faces)
            picture = die(
                self.faces[number] if entered else 0, kind if entered else 6, step - pen.px(3), entered
            )
            pen.surface.blit(
                picture, (area.x + number % across * step, y + pen.px(6) + number // across * step)
            )
        y += rows * step + pen.px(14)
        for face in range(1, most + 1):
            row, column = divmod(face - 1, 7)
            key = pen.surface.blit(
                die(face, most, pen.px(48)), (area.x + column * pen.px(56), y + row * pen.px(56))
            )
            pen.hotspot(key, f"Face {face}", partial(self._enter, face))
        whole = len(self.faces) == len(sides)
        buttons = {
            "Use these": partial(self._submit, tuple(self.faces)) if whole else None,
            "Clear": self.faces.clear,
            "Roll for me": partial(self._submit, ()),
            "Stop asking": self.closing(self.controller.stop_real_dice),
        }
        self.buttons(pen, area, buttons)
