"""What if: a roll thrown a thousand times more, with a mark where the real throw fell."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

import pygame
from pygame import Event, Rect

from board.engine.events import Event as BattleEvent
from board.view import theme
from board.view.app import App
from board.view.battle.bars import ToolButton
from board.view.battle.presenter import PANEL
from board.view.pen import Pen
from board.view.widgets.dialog import Dialog
from rules.outcomes import is_attack, name_of, tally_of
from rules.procedure import Rolled

THROWS = 1000
MOST_CHARTS = 2
WIDTH, CHARTS = 760, 380
CLOSING = pygame.K_w, pygame.K_SPACE, pygame.K_RETURN, pygame.K_PAGEDOWN, pygame.K_PAGEUP


def what_if_tool(app: App, log: Sequence[BattleEvent], held: bool = False) -> ToolButton:
    """For the roll that is held on the table, or else the latest attack in a log."""
    rolled = (event for event in reversed(log) if any(roll.faces for roll in event.rolls))
    event = next((event for event in rolled if held or _attacks_in(event)), None)
    if event is None:
        return ToolButton("What if", None, "No attack has been rolled yet")
    return ToolButton("What if", partial(_open, app, event), f"Roll it {THROWS:,} times more  (W)")


def _open(app: App, event: BattleEvent) -> None:
    app.show(WhatIfDialog(app, event))


def _attacks_in(event: BattleEvent) -> list[Rolled]:
    return [rolled for rolled in event.rolls if rolled.faces and is_attack(rolled.roll)]


class WhatIfDialog(Dialog):
    """Its throws are its own, and change nothing in the battle."""

    def __init__(self, app: App, event: BattleEvent) -> None:
        super().__init__(app)
        self.event = event
        self.rolls = (_attacks_in(event) or [rolled for rolled in event.rolls if rolled.faces])[:MOST_CHARTS]
        self._throw()

    def _throw(self) -> None:
        self.tallies = [tally_of(rolled.roll, THROWS, Random()) for rolled in self.rolls]

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in CLOSING:
            self.close()
        super().handle(event)

    def draw(self, pen: Pen) -> None:
        pen = pen.enlarged(PANEL)
        area = self.frame(pen, f"What if: {self.event.headline}", WIDTH, pen.px(CHARTS + self.BUTTON + 12))
        height = pen.px(CHARTS) // len(self.rolls)
        for row, (rolled, tally) in enumerate(zip(self.rolls, self.tallies, strict=True)):
            _draw_tally(pen, Rect(area.x, area.y + row * height, area.width, height), rolled, tally)
        self.buttons(pen, area, {"Close": self.close, f"Roll {THROWS:,} more": self._throw})


def verdict_on(rolled: Rolled, tally: Counter[int]) -> str:
    same, name = tally[rolled.result], name_of(rolled.roll, rolled.result)
    if not is_attack(rolled.roll):
        return f"This throw: {name}. So did {same} of {THROWS:,} more."
    worse = sum(count for result, count in tally.items() if result < rolled.result)
    better = tally.total() - same - worse
    return f"This throw: {name}. Of {THROWS:,} more, {worse} did worse, {same} the same and {better} better."


def _draw_tally(pen: Pen, rect: Rect, rolled: Rolled, tally: Counter[int]) -> None:
    pen.text(verdict_on(rolled, tally), theme.LARGE, width=rect.width, topleft=rect.topleft)
    results = range(min(rolled.result, *tally), max(rolled.result, *tally) + 1)
    chart = Rect(
        0, rect.y + pen.px(76), min(rect.width, len(results) * pen.px(150)), rect.height - pen.px(108)
    )
    cells = pen.columns(chart.move_to(centerx=rect.centerx), len(results), gap=4)
    for result, cell in zip(results, cells, strict=True):
        thrown, count = result == rolled.result, tally[result]
        height = max(2, round(chart.height * count / max(tally.values())))
        bar = Rect(cell.x, chart.bottom - height, cell.width, height)
        pen.box(bar, theme.BRASS if thrown else theme.FAINT, radius=3)
        name, ink = name_of(rolled.roll, result), theme.BRASS if thrown else theme.CREAM
        label = name if len(results) <= 11 else f"{result}"
        pen.text(label, theme.STRONG, ink, cell.width + pen.px(3), midtop=(cell.centerx, chart.bottom + 2))
        top = pen.text(f"{count}", theme.SMALL, theme.MUTED, cell.width + pen.px(3), midbottom=bar.midtop).top
        if thrown:
            mark = cell.centerx, top
    pen.tag("This throw", theme.BRASS, within=rect, midbottom=mark)
