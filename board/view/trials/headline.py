"""The top of a trial's results: the win rate, or the two versions' and the difference between them."""

from functools import partial

from pygame import Rect

from board.lab.trials import findings, remarks
from board.view import theme
from board.view.pen import Pen
from board.view.trials import charts
from board.view.trials.results import TrialResults

HEIGHT = 112
FIGURE = 170
"""The width of the large figure."""


def draw_headline(pen: Pen, area: Rect, results: TrialResults) -> int:
    """Returns the y below it."""
    trial, totals = results.record.trial, results.record.totals
    rest = Rect(area.x + pen.px(FIGURE), area.y, area.width - pen.px(FIGURE), 0)
    if trial.versus:
        figure, caption = findings.wins_in_a_hundred(totals.difference.mean), "wins in a hundred"
        _draw_versions(pen, rest, results)
    else:
        figure, caption = f"{results.tally.record.win_rate:.0%}", "win rate"
        _draw_one(pen, rest, results)
    middle, room = area.x + pen.px(76), rest.width
    colour = theme.MUTED if trial.versus and not totals.difference.is_clear else theme.BRASS
    pen.text(
        figure if results.record.played else "…", theme.BANNER, colour, center=(middle, area.y + pen.px(36))
    )
    pen.text(caption, colour=theme.MUTED, width=pen.px(FIGURE - 14), center=(middle, area.y + pen.px(76)))
    disputed = remarks.styles_disagree(results.tally) or remarks.comparisons_disagree(totals)
    if disputed and not results.running:
        room -= pen.tag("The two styles disagree", theme.ALARM, topright=rest.topright).width + pen.px(10)
    pen.text(findings.title_of(trial), theme.LARGE, width=room, topleft=rest.topleft)
    return area.y + pen.px(HEIGHT)


def _draw_one(pen: Pen, area: Rect, results: TrialResults) -> None:
    tally = results.tally
    record = tally.record
    charts.draw_rate(pen, Rect(area.x, area.y + pen.px(36), area.width, pen.px(24)), record)
    if record.games:
        line = (
            f"95% interval {findings.interval_text(record)}  ·  {findings.score_line(record)}  ·  "
            f"{tally.turns / record.games:.1f} turns a game, {tally.timed_out:,} at the limit"
        )
        pen.text(line, colour=theme.MUTED, width=area.width, topleft=(area.x, area.y + pen.px(66)))


def _draw_versions(pen: Pen, area: Rect, results: TrialResults) -> None:
    """A row for each. A click on one turns the pages to it."""
    row, record = Rect(area.x, area.y + pen.px(34), area.width, pen.px(31)), results.record
    for number, (version, tally) in enumerate(zip(record.trial.versions, record.totals.tallies, strict=True)):
        name, shown = version.army.name, number == results.shown
        tip = "" if shown else "Click to turn the pages below to this list"
        hovered = pen.hotspot(row, f"Show {name}", partial(setattr, results, "shown", number), tip)
        pen.box(row, theme.RAISED if hovered else theme.CARD, rim=theme.BRASS if shown else None)
        label = row.width * 3 // 10
        pen.text(name, theme.STRONG, width=label - pen.px(18), midleft=(row.x + pen.px(10), row.centery))
        track = Rect(row.x + label, row.y + pen.px(7), row.width - label - pen.px(66), pen.px(17))
        charts.draw_rate(pen, track, tally.record)
        if tally.record.games:
            pen.text(
                f"{tally.record.win_rate:.0%}", theme.STRONG, midright=(row.right - pen.px(10), row.centery)
            )
        row = row.move(0, pen.px(35))
