"""The odds card, and the sums behind rolls."""

from collections.abc import Callable, Sequence

from pygame import Rect

from board.engine.events import Event
from board.view import theme
from board.view.battle.card_placing import clear_place
from board.view.battle.dice import dice_picture
from board.view.pen import Pen
from rules import words
from rules.forecast import Forecast, LossOdds
from rules.pools import Line

PAD = 12
ROW = 21
MOST_BARS = 13
MOST_RESULTS = 6


def lines_height(pen: Pen, lines: Sequence[Line], width: int) -> int:
    return sum(_label_height(pen, line, width) + (pen.px(4) if line.total else 0) for line in lines)


def _label_width(pen: Pen, line: Line, width: int) -> int:
    return max(width // 3, width - pen.width_of(line.value, theme.STRONG) - pen.px(10))


def _label_height(pen: Pen, line: Line, width: int) -> int:
    return max(pen.px(ROW), pen.height_of(line.label, theme.BODY, _label_width(pen, line, width)))


def draw_lines(pen: Pen, lines: Sequence[Line], x: int, y: int, width: int) -> int:
    for line in lines:
        if line.total:
            pen.surface.fill(theme.FAINT, (x, y + pen.px(2), width, 1))
            y += pen.px(4)
        pen.paragraph(
            line.label, x, y, _label_width(pen, line, width), theme.STRONG if line.total else theme.BODY
        )
        pen.text(
            line.value,
            theme.STRONG,
            width=width * 2 // 3,
            midright=(x + width, y + pen.line_height(theme.BODY) // 2),
        )
        y += _label_height(pen, line, width)
    return y


def draw_sum(pen: Pen, view: Rect, event: Event, close: Callable[[], None], units: Sequence[Rect]) -> Rect:
    """Draws an event's arithmetic clear of its units, and returns where. A click calls `close`."""
    pad, inner = pen.px(PAD), pen.px(290)
    verdict = event.outcome[:1].upper() + event.outcome[1:]
    height = lines_height(pen, event.working, inner) + pen.height_of(verdict, theme.STRONG, inner)
    rect = Rect(view.x + pad, 0, inner + 2 * pad, height + pen.px(56)).move_to(bottom=view.bottom - pad)
    if rect.collidelist(units) >= 0:
        rect = clear_place(rect.size, view.inflate(-2 * pad, -2 * pad), units, ()) or rect
    pen.box(rect, theme.PANEL, radius=10, rim=theme.BRASS)
    pen.hotspot(rect, "The sum", close, "Click to put it away. The log keeps it.")
    x, dice = rect.x + pad, dice_picture(pen, event.rolls, 24, inner)
    pen.text(event.headline, theme.HEADING, theme.BRASS, inner - dice.width, midleft=(x, rect.y + pen.px(21)))
    pen.surface.blit(dice, dice.get_rect(midright=(x + inner, rect.y + pen.px(21))))
    y = draw_lines(pen, event.working, x, rect.y + pen.px(40), inner)
    pen.paragraph(verdict, x, y + pen.px(6), inner, theme.STRONG, theme.BRASS)
    return rect


def _result_lines(forecast: Forecast) -> list[Line]:
    likely = [result for result in forecast.results[:MOST_RESULTS] if result[1] >= 0.005]
    rest = sum(chance for _, chance in forecast.results[len(likely) :])
    if rest >= 0.005:
        likely.append(("Anything else", rest))
    return [Line(result, words.percent(chance), not row) for row, (result, chance) in enumerate(likely)]


def _as_shown(forecast: Forecast) -> Forecast:
    """For single men, replaces the charts of losses with a line each."""
    lines = (*forecast.lines, *forecast.deaths())
    return forecast._replace(lines=lines, loss_odds=(), singly=False) if forecast.singly else forecast


def _title_lines(pen: Pen, title: str, width: int) -> Sequence[str]:
    """The title, wrapped. One that is only a little too long stays on one line, to be squeezed."""
    return (
        [title]
        if pen.width_of(title, theme.HEADING) < 1.15 * width
        else pen.wrap(title, theme.HEADING, width)
    )


def odds_height(pen: Pen, forecast: Forecast, width: int, bars: int) -> int:
    forecast = _as_shown(forecast)
    lines = [*forecast.lines, *_result_lines(forecast)]
    unit_height = bars + pen.px(46) if bars else pen.px(26)
    if len(forecast.loss_odds) > 1:
        unit_height += pen.px(ROW)
    inner = width - 2 * pen.px(PAD)
    head = pen.px(22) + pen.px(20) * len(_title_lines(pen, forecast.title, inner))
    return head + lines_height(pen, lines, inner) + unit_height * len(forecast.loss_odds)


def draw_odds_card(pen: Pen, area: Rect, forecast: Forecast, bars: int) -> int:
    """`bars` is the height of each chart, or 0 if there is no room for one."""
    forecast = _as_shown(forecast)
    pad = pen.px(PAD)
    rect = Rect(area.topleft, (area.width, odds_height(pen, forecast, area.width, bars)))
    pen.box(rect, theme.CARD, rim=theme.BRASS)
    x, inner = rect.x + pad, rect.width - 2 * pad
    y = rect.y + pen.px(14)
    for line in _title_lines(pen, forecast.title, inner):
        pen.text(line, theme.HEADING, theme.BRASS, inner, midleft=(x, y + pen.px(5)))
        y += pen.px(20)
    y = draw_lines(pen, forecast.lines, x, y, inner)
    for unit_odds in forecast.loss_odds:
        if len(forecast.loss_odds) > 1:
            pen.text(unit_odds.unit, theme.LABEL, theme.MUTED, inner, topleft=(x, y + pen.px(5)))
            y += pen.px(ROW)
        if bars:
            _draw_chart(pen, Rect(x, y + pen.px(4), inner, bars), unit_odds)
            y += bars + pen.px(20)
        y += pen.px(26)
        lost = pen.text(f"{words.average(unit_odds.expected)} figures lost", theme.STRONG, bottomleft=(x, y))
        fate = f"{words.percent(unit_odds.broken)} {unit_odds.fate}"
        pen.text(fate, theme.STRONG, theme.BRASS, inner - lost.width - pad, bottomright=(x + inner, y))
    draw_lines(pen, _result_lines(forecast), x, y + pen.px(2), inner)
    return rect.bottom


def _draw_chart(pen: Pen, rect: Rect, unit_odds: LossOdds) -> None:
    """The chance of each loss. A long tail that is too unlikely to show is left off."""
    shown = list(enumerate(unit_odds.losses))
    while len(shown) > MOST_BARS:
        shown.pop(0 if shown[0][1] < shown[-1][1] else -1)
    tallest = max(unit_odds.losses)
    strip = Rect(rect.topleft, (min(rect.width, len(shown) * pen.px(52)), rect.height)).move_to(
        centerx=rect.centerx
    )
    for cell, (lost, chance) in zip(pen.columns(strip, len(shown), gap=4), shown, strict=True):
        height = max(2, round((rect.height - pen.px(15)) * chance / tallest))
        pen.box(Rect(cell.x, rect.bottom - height, cell.width, height), theme.BRASS, radius=2)
        pen.text(f"{lost}", theme.SMALL, theme.MUTED, midtop=(cell.centerx, rect.bottom))
        if chance >= 0.015:
            share = words.percent(chance) if cell.width > pen.px(27) else words.percent(chance).rstrip("%")
            pen.text(
                share,
                theme.TextStyle(theme.REGULAR, 13),
                theme.MUTED,
                midbottom=(cell.centerx, rect.bottom - height),
            )
