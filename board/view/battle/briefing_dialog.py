"""The dialog on which a battle opens: its story, its armies and how it is won."""

from collections.abc import Collection, Sequence

import pygame
from pygame import Event, Rect

from board.engine.games import referee_of
from board.engine.state import State
from board.engine.victory import EXIT_WITHIN, must_not_lose, turn_limit_words, ways_to_win
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import ChoiceDialog, Dialog
from rules import words

WIDTH, MOST_HEIGHT, GAP = 860, 600, 14
STORY = theme.TextStyle(theme.REGULAR, 21)
HOW = {
    "hold": "A side holds a place if it ends the turn with a figure in the circle, and the enemy has none.",
    "exit": f"A unit leaves if it ends a turn within {words.inches(EXIT_WITHIN)} of that edge, "
    "unrouted and in no melee.",
}


class BriefingDialog(Dialog):
    """`state` is the table as the viewer may know it, and `messages` are the paragraphs of its briefing."""

    def __init__(self, app: App, state: State, messages: Sequence[str], bots: Collection[Side]) -> None:
        super().__init__(app)
        self.state, self.messages, self.scroller = state, messages, Scroller()
        self.players = {side: "Computer" if side in bots else "You" for side in Side if bots}
        """Who plays each side. It is empty when two people play."""

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (*ChoiceDialog.ACCEPTING, pygame.K_b):
            self.close()
        super().handle(event)

    def update(self, seconds: float) -> bool:
        """The table goes on being painted behind it."""
        return self.app.screens[0].idle(seconds)

    def draw(self, pen: Pen) -> None:
        width = pen.px(WIDTH) - 2 * pen.px(self.PAD)
        with pen.within(Rect()):  # only to measure it
            height = self._draw_page(pen, Rect(0, 0, width, 0))
        shown = min(height, pen.px(MOST_HEIGHT))
        area = self.frame(pen, self.state.setup.title, WIDTH, shown + pen.px(self.BUTTON + GAP))
        with self.scroller.over(
            pen, Rect(area.topleft, (width + pen.px(Scroller.BAR), shown)), height
        ) as page:
            self._draw_page(pen, page)
        self.buttons(pen, area, {"To battle  (Enter)": self.close})

    def _draw_page(self, pen: Pen, area: Rect) -> int:
        """Returns the y below it."""
        state, gap = self.state, pen.px(GAP)
        setup, referee = state.setup, referee_of(state)
        facts = [
            referee.title,
            setup.terrain.name,
            f"{setup.turn_limit} turns" if setup.turn_limit > 1 else "1 turn",
        ]
        line = "  ·  ".join(filter(None, [*facts, referee.conditions(state)]))
        y = pen.paragraph(line, area.x, area.y, area.width, colour=theme.MUTED) + gap
        if setup.about:
            y = pen.paragraph(setup.about, area.x, y, area.width, STORY) + gap
        for message in self.messages:
            y = pen.paragraph(message, area.x, y, area.width) + gap
        columns = pen.columns(area.move_to(y=y), len(Side), gap=20)
        y = max(self._draw_side(pen, column, side) for column, side in zip(columns, Side, strict=True))
        kinds = dict.fromkeys(objective.kind for objective in setup.objectives)
        terms = [*(HOW[kind] for kind in kinds if kind in HOW), turn_limit_words(state)]
        return pen.paragraph(" ".join(terms), area.x, y + gap, area.width, colour=theme.MUTED)

    def _draw_side(self, pen: Pen, column: Rect, side: Side) -> int:
        head, pad = column.move_to(height=pen.px(38)), pen.px(12)
        pen.box(head, theme.SIDES[side])
        title = f"{side.label}: {self.state.setup.armies[side]}"
        room = head.width - 2 * pad
        if player := self.players.get(side):
            room -= pen.text(player, theme.STRONG, midright=(head.right - pad, head.centery)).width + pad
        pen.text(title, theme.HEADING, width=room, midleft=(head.x + pad, head.centery))
        y = head.bottom + pen.px(8)
        for number, way in enumerate(ways_to_win(self.state, side)):
            text = f"or {way}" if number else f"To win, {way}"
            y = pen.paragraph(
                text, head.x + pad, y, head.width - 2 * pad, theme.BODY if number else theme.STRONG
            )
        if vital := must_not_lose(self.state, side):
            text = f"It loses if {words.listed(vital, 'or')} falls."
            y = pen.paragraph(text, head.x + pad, y, head.width - 2 * pad, colour=theme.ALARM)
        return y
