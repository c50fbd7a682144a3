"""The buttons for a unit's powers, and choosing which kind of one to use."""

import math
from functools import partial

import pygame
from pygame import Event, Rect

from board.engine.attack_options import AttackOption
from board.engine.powers import PowerButton
from board.engine.state import Unit
from board.view import theme
from board.view.app import App
from board.view.battle.bars import ToolButton
from board.view.battle.gestures import Gestures
from board.view.battle.previews import Previews
from board.view.pen import ButtonStyle, Pen
from board.view.widgets.dialog import Dialog


def power_tools(app: App, gestures: Gestures, previews: Previews) -> list[ToolButton]:
    """A button for each power of the chosen unit."""
    unit, controller = gestures.unit, gestures.controller
    if (
        unit is None
        or gestures.refereeing
        or not gestures.commands(unit)
        or controller.playback.state.clock != previews.view.clock
    ):
        return []

    def take_up(power: PowerButton) -> None:
        if gestures.aimed_power and gestures.aimed_power.power == power:
            gestures.aimed_power = None
        elif power.kinds:
            app.show(PowerKindDialog(app, gestures, unit, power))
        else:
            gestures.use_power(unit, power, power.key)

    return [
        ToolButton(
            power.label,
            None if power.why_not else partial(take_up, power),
            power.why_not or power.tip,
            bool(gestures.aimed_power and gestures.aimed_power.power == power),
        )
        for power in previews.powers(unit.id)
    ]


def take_option(app: App, gestures: Gestures, option: AttackOption) -> None:
    """Makes an attack from the menu, or first asks which kind of its power to use."""
    if option.power and option.power.kinds:
        gestures.chosen = [option.order.unit]
        gestures.close_menu()
        app.show(
            PowerKindDialog(app, gestures, gestures.controller.view.units[option.order.unit], option.power)
        )
    else:
        gestures.controller.give(option.order)


class PowerKindDialog(Dialog):
    """Asks which kind of a power to use. The table stays in view, so that a range can be judged."""

    non_modal = True

    def __init__(self, app: App, gestures: Gestures, unit: Unit, power: PowerButton) -> None:
        super().__init__(app)
        self.power, self.choose = power, partial(gestures.use_power, unit, power)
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
        rows = math.ceil(len(kinds) / across)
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
