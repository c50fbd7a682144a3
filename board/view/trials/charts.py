"""A trial's charts, drawn with the pen so that they can grow as the games come in."""

import math
import time
from collections.abc import Mapping, Sequence

from pygame import Rect

from board.lab.trials.findings import UnitRow, interval_text, wins_in_a_hundred
from board.lab.trials.ledger import Cause
from board.lab.trials.paired import PairedDifference
from board.lab.trials.remarks import NOTABLE
from board.lab.trials.trial import Trial
from board.lab.win_record import WinRecord
from board.view import theme
from board.view.pen import Pen
from rules import words

GAIN = theme.BRASS
LOSS = 112, 138, 176
CAUSE_COLOURS: dict[Cause, theme.Colour] = {
    Cause.SHOT: (126, 170, 214),
    Cause.MELEE: (196, 84, 68),
    Cause.ROUT: (226, 196, 120),
    Cause.OWN_FIRE: (160, 110, 190),
    Cause.OTHER: theme.FAINT,
}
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
        _draw_whisker(pen, track, *map(x_of, record.interval))
    _draw_middle_line(pen, track)


def _draw_whisker(pen: Pen, track: Rect, low: int, high: int) -> None:
    thickness = max(2, pen.px(2))
    pen.fill(Rect(low, track.centery - pen.px(1), high - low, thickness), theme.CREAM)
    for x in low, high:
        pen.fill(Rect(0, 0, thickness, track.height // 2).move_to(center=(x, track.centery)), theme.CREAM)


def _draw_middle_line(pen: Pen, track: Rect) -> None:
    pen.fill(Rect(track.centerx - 1, track.y - pen.px(3), 2, track.height + pen.px(6)), theme.FAINT)


def draw_difference(pen: Pen, area: Rect, trial: Trial, difference: PairedDifference) -> int:
    """A bar either way from no difference, with a whisker for the 95% interval. Returns the y below it."""
    track, (low, high) = area.move_to(height=pen.px(24)), difference.interval
    reach = 0.5 if max(-low, high) < 0.5 else 1.0

    def x_of(gap: float) -> int:
        return track.centerx + round(gap / reach * (track.width // 2 - 1))

    pen.box(track, theme.NIGHT, radius=3)
    if difference.games:
        left, right = sorted((track.centerx, x_of(difference.mean)))
        colour = theme.mix(
            GAIN if difference.mean > 0 else LOSS, theme.NIGHT, 0.25 if difference.is_clear else 0.6
        )
        pen.box(Rect(left, track.y, right - left, track.height), colour, radius=3)
        _draw_whisker(pen, track, x_of(low), x_of(high))
    _draw_middle_line(pen, track)
    first, second = (version.army.name for version in trial.versions)
    y, room = track.bottom + pen.px(4), track.width * 2 // 5
    pen.text(
        f"{wins_in_a_hundred(-reach)}: {second} is better",
        theme.SMALL,
        theme.MUTED,
        room,
        topleft=(track.x, y),
    )
    pen.text("no difference", theme.SMALL, theme.MUTED, midtop=(track.centerx, y))
    pen.text(
        f"{first} is better: {wins_in_a_hundred(reach)}",
        theme.SMALL,
        theme.MUTED,
        room,
        topright=(track.right, y),
    )
    return y + pen.px(30)


def draw_rates(pen: Pen, area: Rect, title: str, rows: Sequence[tuple[str, WinRecord]]) -> int:
    """Returns the y below the chart."""
    pen.text(title, theme.HEADING, theme.BRASS, area.width - pen.px(70), topleft=area.topleft)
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
        if record.games:
            pen.text(f"{record.win_rate:.0%}", theme.STRONG, midright=(track.right + pen.px(52), row.centery))
        pen.text(f"{record.games:,}", theme.SMALL, theme.MUTED, midright=row.midright)
        row = row.move(0, pen.px(RATE_ROW))
    return row.y + pen.px(18)


def draw_units(pen: Pen, area: Rect, title: str, rows: Sequence[UnitRow], most: float) -> int:
    """For each unit the points that it destroyed, over those that it lost. Returns the y below."""
    bars = area.x + area.width * 36 // 100
    routed, cost = area.right - pen.px(110), bars - pen.px(18)
    longest = routed - bars - pen.px(130)
    pen.text(title, theme.HEADING, theme.BRASS, cost - area.x - pen.px(50), topleft=area.topleft)
    pen.text("cost", theme.SMALL, theme.MUTED, topright=(cost, area.y))
    pen.text("routed", theme.SMALL, theme.MUTED, topright=(routed, area.y))
    pen.text("never fought", theme.SMALL, theme.MUTED, pen.px(100), topright=area.topright)
    _draw_key(pen, bars, area.y, {"points destroyed": GAIN, "points lost, in a mean game": LOSS})
    row = Rect(area.x, area.y + pen.px(28), area.width, pen.px(UNIT_ROW - 4))
    for unit in rows:
        pen.text(unit.name, theme.STRONG, width=cost - row.x - pen.px(50), midleft=row.midleft)
        pen.text(f"{unit.points:g}", colour=theme.MUTED, midright=(cost, row.centery))
        pen.text(f"{unit.routed:.0%}", theme.STRONG, midright=(routed, row.centery))
        pen.text(f"{unit.never_fought:.0%}", theme.STRONG, midright=row.midright)
        for y, points, colour in (
            (row.centery - pen.px(16), unit.destroyed, GAIN),
            (row.centery + 1, unit.lost, LOSS),
        ):
            bar = Rect(bars, y, round(longest * points / most), pen.px(15))
            pen.box(bar, colour, radius=2)
            pen.text(f"{points:.1f}", theme.SMALL, midleft=(bar.right + pen.px(6), bar.centery))
        row = row.move(0, pen.px(UNIT_ROW))
    return row.y + pen.px(18)


def _draw_key(pen: Pen, x: int, y: int, colours: Mapping[str, theme.Colour]) -> None:
    for text, colour in colours.items():
        pen.box(Rect(x, y + pen.px(5), pen.px(12), pen.px(12)), colour, radius=2)
        x = pen.text(text, theme.SMALL, theme.MUTED, topleft=(x + pen.px(18), y)).right + pen.px(16)


def draw_causes(pen: Pen, area: Rect, title: str, rows: Mapping[str, Mapping[Cause, float]]) -> int:
    """For each row, the points lost in each way, end to end. Returns the y below."""
    bars = area.x + area.width * 46 // 100
    longest = area.right - bars - pen.px(54)
    most = max((sum(lost.values()) for lost in rows.values()), default=0) or 1
    pen.text(title, theme.HEADING, theme.BRASS, bars - area.x - pen.px(10), topleft=area.topleft)
    used = (
        cause for cause in Cause if cause is not Cause.OTHER or any(row.get(cause) for row in rows.values())
    )
    _draw_key(pen, bars, area.y, {cause.label: CAUSE_COLOURS[cause] for cause in used})
    row = Rect(area.x, area.y + pen.px(30), area.width, pen.px(19))
    for name, lost in rows.items():
        causes = [cause for cause in Cause if lost.get(cause)]
        pen.hotspot(
            row, name, None, ", ".join(f"{cause.label} {lost[cause]:.1f}" for cause in causes).capitalize()
        )
        pen.text(name, width=bars - row.x - pen.px(10), midleft=row.midleft)
        x, total = bars, 0.0
        for cause in causes:
            total += lost[cause]
            end = bars + round(longest * total / most)
            pen.fill(Rect(x, row.y, end - x, row.height), CAUSE_COLOURS[cause])
            x = end
        pen.text(f"{total:.1f}", theme.SMALL, midleft=(x + pen.px(6), row.centery))
        row = row.move(0, pen.px(27))
    return row.y + pen.px(16)


def draw_progress(pen: Pen, area: Rect, played: int, planned: int, began: float, note: str) -> None:
    """A thin grey bar, so that it is not taken for a win rate, under the count of games and a note."""
    minutes = math.ceil((time.monotonic() - began) * (planned - played) / max(1, played) / 60)
    left = f", about {words.count(minutes, 'minute')} to go" if played >= 10 and minutes > 1 else ""
    count = f"Played {played:,} of {planned:,} games{left}" if planned else ""
    y, bar = area.y + pen.px(16), area.move_to(height=pen.px(7), bottom=area.bottom - pen.px(6))
    x = pen.text(count, theme.STRONG, width=area.width * 3 // 5, midleft=(area.x, y)).right + pen.px(16)
    pen.text(note, colour=theme.MUTED, width=area.right - x, midright=(area.right, y))
    pen.box(bar, theme.CARD, radius=3)
    pen.box(bar.move_to(width=bar.width * played // max(1, planned)), theme.MUTED, radius=3)
