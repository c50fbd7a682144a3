"""The side panel: the chosen unit and its orders, the odds, the log and each side's points."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from board.engine.display import Action
from board.engine.state import State, Unit
from board.table.sides import Side
from board.view import theme
from board.view.battle.bars import ToolButton
from board.view.battle.cards import draw_odds_card, odds_height
from board.view.battle.controller import BattleController
from board.view.battle.log import BattleLog
from board.view.battle.previews import Previews
from board.view.battle.unit_card import draw_empty_card, draw_unit_card
from board.view.pen import ButtonStyle, Pen
from rules.forecast import Forecast

GAP = 8
FITS = (1, 74), (1, 50), (1, 34), (1, 0), (0.9, 0), (0.8, 0), (0.7, 0)
"""The sizes of type and the heights of chart that are tried for the odds."""


class PanelContents(NamedTuple):
    """What the side panel shows in one frame."""

    main: ToolButton
    actions: Sequence[Action]
    state: State
    unit: Unit | None
    unit_actions: Sequence[Action]
    forecasts: Sequence[Forecast]
    note: str
    """Shown where the odds would be."""
    powers: Sequence[ToolButton] = ()
    line_tools: Sequence[ToolButton] = ()
    """For several units that are chosen together."""
    referee_tools: Sequence[ToolButton] = ()


def draw_panel(
    pen: Pen,
    rect: Rect,
    controller: BattleController,
    previews: Previews,
    log: BattleLog,
    contents: PanelContents,
) -> None:
    pen.fill(rect, theme.PANEL)
    area, gap = rect.inflate(-pen.px(24), -pen.px(18)), pen.px(GAP)
    main = Rect(area.topleft, (area.width, pen.px(36)))
    pen.button(main, contents.main.label, contents.main.action, ButtonStyle.PRIMARY, contents.main.tip)
    floor = draw_strength(pen, area, controller.playback.counted, controller.playback.mustered)

    def below(y: int) -> Rect:
        return Rect(area.x, y + gap, area.width, max(0, floor - y - gap))

    def tool_for(action: Action) -> ToolButton:
        reason = previews.why_not(action.order)
        return ToolButton(
            action.label, None if reason else partial(controller.give, action.order), reason or action.tip
        )

    def buttons(y: int, tools: Sequence[ToolButton], across: int) -> int:
        for start in range(0, len(tools), across):
            row = tools[start : start + across]
            cells = pen.columns(Rect(area.x, y + pen.px(6), area.width, pen.px(31)), len(row))
            for cell, tool in zip(cells, row, strict=True):
                look = ButtonStyle.PRIMARY if tool.on else ButtonStyle.RAISED
                pen.button(cell, tool.label, tool.action, look, tool.tip, theme.LABEL)
            y = cells[0].bottom
        return y

    pen.surface.set_clip(Rect(rect.topleft, (rect.width, floor - rect.top)))
    y = buttons(main.bottom, [*map(tool_for, contents.actions), *contents.line_tools], 2)
    y = buttons(y, contents.referee_tools, 3)
    room = floor - y - gap * len(contents.forecasts)
    crowded = sum(odds_height(pen, forecast, area.width, 0) for forecast in contents.forecasts) > room
    share = room // len(contents.forecasts) if crowded and contents.forecasts else room
    contents = contents._replace(
        forecasts=[_shortened(pen, forecast, area.width, share) for forecast in contents.forecasts]
    )
    least = sum(odds_height(pen, forecast, area.width, 0) for forecast in contents.forecasts)
    state, unit = contents.state, contents.unit
    if unit is None:
        y = y if contents.forecasts else draw_empty_card(pen, below(y), state)
    elif least + pen.px(150) < room:
        y = draw_unit_card(pen, below(y), state, unit, controller.referee.card(state, unit))
        tools = [*contents.powers, *map(tool_for, contents.unit_actions)]
        cramped = any(pen.width_of(other.label, theme.LABEL) > area.width * 0.36 for other in tools)
        y = buttons(y, tools, 2 if cramped else 3)
    y = _draw_odds(pen, Rect(area.x, y, area.width, floor - y), contents.forecasts)
    if contents.note:
        inner = area.width - pen.px(24)
        box = Rect(area.x, y + gap, area.width, pen.height_of(contents.note, theme.BODY, inner) + pen.px(16))
        pen.box(box, theme.CARD, rim=theme.FAINT)
        y = pen.paragraph(contents.note, box.x + pen.px(12), box.y + pen.px(8), inner) + pen.px(8)
    pen.surface.set_clip(None)
    if floor - y > pen.px(80):
        heading = pen.text("Battle log", theme.HEADING, theme.MUTED, topleft=(area.x + pen.px(3), y + gap))
        conditions = controller.referee.conditions(controller.playback.state)
        room = area.right - heading.right - gap
        pen.text(conditions, theme.SMALL, theme.BRASS, room, midright=(area.right, heading.centery))
        log.draw(pen, below(heading.bottom - gap // 2), controller.playback.log)


def _draw_odds(pen: Pen, area: Rect, forecasts: Sequence[Forecast]) -> int:
    """Draws the odds cards. To make them fit, the charts shrink and go, and then the type shrinks."""
    gap, y = pen.px(GAP), area.y
    for shrink, chart in FITS:
        small, bars = pen.enlarged(shrink), round(chart * pen.scale)
        if sum(odds_height(small, other, area.width, bars) + gap for other in forecasts) <= area.height:
            break
    for forecast in forecasts:
        y = draw_odds_card(small, area.move_to(y=y + gap), forecast, bars)
    return y


def _shortened(pen: Pen, forecast: Forecast, width: int, room: int) -> Forecast:
    """The forecast with fewer lines about its dice, if it would not otherwise fit."""
    if len(forecast.loss_odds) > 2:
        forecast = forecast._replace(
            loss_odds=tuple(unit_odds for unit_odds in forecast.loss_odds if unit_odds.expected)
        )
    forms = (forecast, forecast._replace(lines=forecast.brief))
    fitting = (form for form in forms if odds_height(pen, form, width, 0) <= room)
    return next(fitting, forecast._replace(lines=())) if forecast.brief else forecast


def draw_strength(pen: Pen, area: Rect, state: State, opening: State) -> int:
    """At the foot of an area. Returns the y above it."""
    y = area.bottom - pen.px(40)
    for row, side in enumerate(Side):
        middle = y + pen.px(25) * row + pen.px(4)
        now = state.points(side)
        full = max(now, opening.points(side), 1)
        pen.text(side.label, theme.STRONG, midleft=(area.x + pen.px(3), middle))
        pen.text(
            f"{round(now, 1):g} of {round(full, 1):g}",
            theme.SMALL,
            theme.MUTED,
            pen.px(84),
            midright=(area.right, middle),
        )
        left = pen.px(46 * pen.lettering)
        bar = Rect(area.x + left, 0, area.width - left - pen.px(90), pen.px(13)).move_to(centery=middle)
        pen.box(bar, theme.CARD, radius=99)
        pen.box(Rect(bar.topleft, (round(bar.width * now / full), bar.height)), theme.SIDES[side], radius=99)
    return y - pen.px(14)
