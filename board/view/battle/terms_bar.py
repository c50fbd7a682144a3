"""The strip under the top bar: what each side needs to win, or the banner at a change of hands."""

from pygame import Rect

from board.engine.games import referee_of
from board.engine.state import State
from board.engine.victory import must_not_lose, ways_to_win
from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.routes import Callback
from rules import words

HEIGHT = 30


def is_last_turn(state: State) -> bool:
    return state.clock.turn >= state.setup.turn_limit and not state.result


def draw_terms(pen: Pen, rect: Rect, state: State, show_briefing: Callback) -> None:
    """Each side's chief way to win. A click gives the terms in full."""
    pointed = pen.hotspot(rect, "The terms", show_briefing, "The story, and every way to win  (B)")
    pen.fill(rect, theme.RAISED if pointed else theme.CARD)
    area = rect.inflate(-pen.px(20), 0)
    if is_last_turn(state):
        tag = pen.tag("Last turn", theme.ALARM, midleft=area.midleft)
        area = area.move(tag.width + pen.px(12), 0).clip(area)
    for cell, side in zip(pen.columns(area, len(Side), gap=16), Side, strict=True):
        pip = Rect(0, 0, pen.px(12), pen.px(12)).move_to(midleft=cell.midleft)
        pen.box(pip, theme.SIDES[side], radius=99)
        text, x = f"{side.label} must {ways_to_win(state, side)[0]}", pip.right + pen.px(7)
        if vital := must_not_lose(state, side):
            text += f", and protect {words.listed(vital)}"
        pen.text(text, theme.SMALL, width=cell.right - x, midleft=(x, cell.centery))


def draw_banner(pen: Pen, rect: Rect, state: State, side: Side) -> None:
    """Says who is now to act, in place of the terms, so that it hides nothing of the table."""
    parts = [f"{side.label}'s turn", referee_of(state).phase(state).title(state)]
    if is_last_turn(state):
        parts.append("Last turn")
    pen.fill(rect, theme.SIDES[side])
    pen.text("  ·  ".join(parts), theme.TITLE, width=rect.width, center=rect.center)
