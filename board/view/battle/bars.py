"""The top bar, which says who acts and what to do next, and the strip of tools."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from board.engine.games import referee_of
from board.engine.state import State
from board.table.sides import Side
from board.view import theme
from board.view.pen import ButtonStyle, Pen

PROMPT = 250
"""The least room for the prompt. With less, only the present phase is named."""


class ToolButton(NamedTuple):
    """A button's label, action and tip, and whether it is lit."""

    label: str
    action: Callable[[], object] | None
    tip: str
    on: bool = False


def draw_row(
    pen: Pen, rect: Rect, tools: Sequence[ToolButton], look: ButtonStyle = ButtonStyle.RAISED
) -> None:
    for cell, tool in zip(pen.columns(rect, len(tools)), tools, strict=True):
        pen.button(cell, tool.label, tool.action, ButtonStyle.PRIMARY if tool.on else look, tool.tip)


class Banner(NamedTuple):
    """Whose turn a position is in."""

    side: Side | None
    title: str
    when: str


def banner_of(state: State) -> Banner:
    """Dice are rolled in the turn that is going on, whoever throws them. A choice is named as one."""
    side = referee_of(state).phase(state).shown_side(state)
    when = f"Turn {state.clock.turn} of {state.setup.turn_limit}" if state.clock.turn else "Set-up"
    if state.result:
        return Banner(state.result.winner, state.result.headline, when)
    if state.asking and not (question := state.asking.question).roll and question.side is not side:
        return Banner(question.side, question.side.label, "must choose")
    return Banner(side, side.label if side else "Both sides", when)


def draw_top_bar(pen: Pen, rect: Rect, state: State, prompt: str, tools: Sequence[ToolButton]) -> None:
    referee = referee_of(state)
    phase, (side, title, when) = referee.phase(state), banner_of(state)
    pen.fill(rect, theme.PANEL)
    badge = Rect(rect.topleft, (pen.px(150), rect.height))
    pen.surface.fill(theme.SIDES[side], badge)
    pen.text(title, theme.TITLE, width=badge.width - pen.px(20), center=(badge.centerx, badge.y + pen.px(17)))
    pen.text(when, theme.STRONG, width=badge.width - pen.px(20), center=(badge.centerx, badge.y + pen.px(39)))
    width = len(tools) * (max(pen.width_of(tool.label, theme.STRONG) for tool in tools) + pen.px(30))
    buttons = Rect(rect.right - width - pen.px(6), 0, width, pen.px(32)).move_to(centery=rect.centery)
    draw_row(pen, buttons, tools, ButtonStyle.PLAIN)
    x = badge.right + pen.px(14)
    parts = referee.phases(state.setup).turn if state.clock.turn and not state.result else ()
    names = dict.fromkeys(part.title(state) for part in parts if part.listed(state))
    pills = sum(pen.width_of(name, theme.STRONG) + pen.px(31) for name in names)
    if names and x + pills + pen.px(PROMPT) >= buttons.left:
        names = {phase.title(state): None}
    for name in names:
        pill = Rect(x, 0, pen.width_of(name, theme.STRONG) + pen.px(26), pen.px(30)).move_to(
            centery=rect.centery
        )
        now = name == phase.title(state)
        pen.box(pill, theme.BRASS if now else theme.CARD, radius=99)
        pen.text(name, theme.STRONG, theme.NIGHT if now else theme.MUTED, center=pill.center)
        x = pill.right + pen.px(5)
    x += pen.px(12)
    room = max(pen.px(40), buttons.left - x - pen.px(12))
    parted = prompt.replace("  ", "\n")  # a key's hint follows two spaces, and is best kept whole
    if len(pen.wrap(prompt, theme.BODY, room)) == len(pen.wrap(parted, theme.BODY, room)):
        prompt = parted
    style = theme.BODY if len(pen.wrap(prompt, theme.BODY, room)) <= 2 else theme.TextStyle(theme.REGULAR, 14)
    pen.surface.set_clip(rect)
    pen.paragraph(prompt, x, rect.centery - pen.height_of(prompt, style, room) // 2, room, style)
    pen.surface.set_clip(None)


def draw_tools(pen: Pen, rect: Rect, tools: Sequence[ToolButton]) -> None:
    pen.fill(rect, theme.NIGHT)
    cell = Rect(rect.x + pen.px(8), rect.y + pen.px(8), rect.width - pen.px(8), pen.px(36))
    for tool in tools:
        pen.button(
            cell,
            tool.label,
            tool.action,
            ButtonStyle.PRIMARY if tool.on else ButtonStyle.PLAIN,
            tool.tip,
            theme.LABEL,
        )
        cell = cell.move(0, pen.px(42))
