"""A trial's charts, drawn with the pen so that they can grow as the games come in."""

import math
import time
from collections.abc import Sequence

from pygame import Rect

from board.lab.trials.findings import NOTABLE, UnitRow, interval_text
from board.lab.win_record import WinRecord
from board.view import theme
from board.view.pen import Pen
from rules import words

GAIN = theme.BRASS
LOSS = 112, 138, 176
RATE_ROW = 32
UNIT_ROW = 44


def draw_rate(pen: Pen, track: Rect, record: WinRecord) -> None:
    """A bar from 0 to 100%, with a whisker for the 95% interval and a line at evens."""

    def x_of(share: float) -> int:
        return track.x + round(share * (track.width - 1))

    pen.box(track, theme.NIGHT, radius=3)
    if record.games:
        colour = GAIN if record.win_rate >= 0.5 else LOSS
        faded = theme.mix(colour, theme.NIGHT, 0.6 if record.games < NOTABLE else 0.25)
        pen.box(track.move_to(width=x_of(record.win_rate) - track.x), faded, radius=3)
        low, high = map(x_of, record.interval)
        pen.box(Rect(low, track.centery - pen.px(1), high - low, max(2, pen.px(2))), theme.CREAM, radius=0)
        for x in low, high:
            pen.box(
                Rect(0, 0, max(2, pen.px(2)), track.height // 2).move_to(center=(x, track.centery)),
                theme.CREAM,
                0,
            )
    pen.box(Rect(x_of(0.5) - 1, track.y - pen.px(3), 2, track.height + pen.px(6)), theme.FAINT, radius=0)


def draw_rates(pen: Pen, area: Rect, title: str, rows: Sequence[tuple[str, WinRecord]]) -> int:
    """Returns the y below the chart."""
    pen.text(title, theme.HEADING, theme.BRASS, topleft=area.topleft)
    pen.text("games", theme.SMALL, theme.MUTED, topright=area.topright)
    row = Rect(area.x, area.y + pen.px(30), area.width, pen.px(RATE_ROW - 10))
    label = area.width // 4
    for name, record in rows:
        pen.hotspot(
            row, name, None, f"{name}: {record.win_rate:.1%}, and with 95% confidence {interval_text(record)}"
        )
        pen.text(name, width=label - pen.px(8), midleft=row.midleft)
        track = Rect(row.x + label, row.y, row.width - label - pen.px(116), row.height)
        draw_rate(pen, track, record)
        pen.text(f"{record.win_rate:.0%}", theme.STRONG, midright=(track.right + pen.px(52), row.centery))
        pen.text(f"{record.games:,}", theme.SMALL, theme.MUTED, midright=row.midright)
        row = row.move(0, pen.px(RATE_ROW))
    return row.y + pen.px(18)


def draw_units(pen: Pen, area: Rect, title: str, rows: Sequence[UnitRow], most: float) -> int:
    """For each unit the points that it destroyed, over those that it lost. Returns the y below."""
    bars = area.x + area.width * 36 // 100
    routed, cost = area.right, bars - pen.px(18)
    longest = routed - bars - pen.px(130)
    pen.text(title, theme.HEADING, theme.BRASS, cost - area.x - pen.px(50), topleft=area.topleft)
    pen.text("cost", theme.SMALL, theme.MUTED, topright=(cost, area.y))
    pen.text("routed", theme.SMALL, theme.MUTED, topright=(routed, area.y))
    x = bars
    for text, colour in ("points destroyed", GAIN), ("points lost, in a mean game", LOSS):
        pen.box(Rect(x, area.y + pen.px(5), pen.px(12), pen.px(12)), colour, radius=2)
        x = pen.text(text, theme.SMALL, theme.MUTED, topleft=(x + pen.px(18), area.y)).right + pen.px(16)
    row = Rect(area.x, area.y + pen.px(28), area.width, pen.px(UNIT_ROW - 4))
    for unit in rows:
        pen.text(unit.name, theme.STRONG, width=cost - row.x - pen.px(50), midleft=row.midleft)
        pen.text(f"{unit.points:g}", colour=theme.MUTED, midright=(cost, row.centery))
        pen.text(f"{unit.routed:.0%}", theme.STRONG, midright=(routed, row.centery))
        for y, points, colour in (
            (row.centery - pen.px(16), unit.destroyed, GAIN),
            (row.centery + 1, unit.lost, LOSS),
        ):
            bar = Rect(bars, y, round(longest * points / most), pen.px(15))
            pen.box(bar, colour, radius=2)
            pen.text(f"{points:.1f}", theme.SMALL, midleft=(bar.right + pen.px(6), bar.centery))
        row = row.move(0, pen.px(UNIT_ROW))
    return row.y + pen.px(18)


def draw_progress(pen: Pen, bar: Rect, doing: str, done: int, planned: int, began: float) -> None:
    minutes = math.ceil((time.monotonic() - began) * (planned - done) / max(1, done) / 60)
    left = f", about {words.count(minutes, 'minute')} to go" if done >= 10 and minutes > 1 else ""
    pen.box(bar, theme.CARD)
    pen.box(bar.move_to(width=bar.width * done // max(1, planned)), theme.mix(theme.BRASS, theme.NIGHT, 0.55))
    pen.text(f"{doing}: {done:,} of {planned:,} games{left}", theme.LABEL, width=bar.width, center=bar.center)
