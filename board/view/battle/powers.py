"""The buttons for a unit's powers, and choosing which kind of one to use."""

from functools import partial

import pygame
from pygame import Event, Rect

from board.engine.powers import PowerButton
from board.engine.state import Unit
from board.view import theme
from board.view.app import App
from board.view.battle.bars import Tool
from board.view.battle.gestures import Gestures
from board.view.battle.previews import Previews
from board.view.pen import ButtonStyle, Pen
from board.view.widgets.dialog import Dialog


def power_tools(app: App, hand: Gestures, advice: Previews) -> list[Tool]:
    unit, controller = hand.unit, hand.controller
    if (
        unit is None
        or hand.refereeing
        or not hand.commands(unit)
        or controller.show.state.clock != advice.view.clock
    ):
        return []

    def take_up(power: PowerButton) -> None:
        if hand.wielding and hand.wielding.power == power:
            hand.wielding = None
        elif power.kinds:
            app.show(Kinds(app, hand, unit, power))
        else:
            hand.wield(unit, power, power.key)

    return [
        Tool(
            power.label,
            None if power.why_not else partial(take_up, power),
            power.why_not or power.tip,
            bool(hand.wielding and hand.wielding.power == power),
        )
        for power in advice.powers(unit.id)
    ]


class Kinds(Dialog):
    """It leaves the table in view, since a range may have to be judged by eye."""

    aside = True

    def __init__(self, app: App, hand: Gestures, unit: Unit, power: PowerButton) -> None:
        super().__init__(app)
        self.power, self.choose = power, partial(hand.wield, unit, power)
        self._box = Rect()

    def intercept(self, event: Event) -> bool:
        """Esc, undo or a click anywhere else puts it away."""
        escape = event.type == pygame.KEYDOWN and event.key in (pygame.K_ESCAPE, pygame.K_z)
        click = event.type == pygame.MOUSEBUTTONDOWN and event.button == 1
        if escape or (click and not self._box.collidepoint(event.pos)):
            self.close()
            return escape
        return super().intercept(event)

    def draw(self, pen: Pen) -> None:
        kinds, step = self.power.kinds, pen.px(38)
        widest = max(pen.width_of(label, theme.LABEL) for _, label in kinds) / pen.scale + 30
        across = min(len(kinds), 8 if widest < 70 else 6 if len(kinds) > 30 else 4)
        width = max(460, min(1300, across * widest + 2 * self.PAD))
        inner = pen.px(width) - 2 * pen.px(self.PAD)
        above = pen.height_of(self.power.tip, theme.BODY, inner) + pen.px(12)
        rows = -(-len(kinds) // across)
        area = self.frame(pen, self.power.label, width, above + rows * step + pen.px(self.BUTTON + 12))
        self._box = area.inflate(2 * pen.px(self.PAD), 2 * pen.px(64))
        pen.paragraph(self.power.tip, area.x, area.y, inner)
        cells = pen.columns(Rect(area.x, area.y + above, area.width, step - pen.px(6)), across)
        for number, (key, label) in enumerate(kinds):
            cell = cells[number % across].move(0, number // across * step)
            pen.button(
                cell, label, self.closing(partial(self.choose, key)), ButtonStyle.RAISED, style=theme.LABEL
            )
        self.buttons(pen, area, {"Cancel": self.close}, main=None)
