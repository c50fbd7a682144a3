"""The pages of a trial's results. Each draws the version of the list that is on show."""

from collections.abc import Iterable

from pygame import Rect

from board.armies.roster import unit_name
from board.lab.trials import findings, remarks
from board.view import theme
from board.view.pen import Pen
from board.view.trials import charts
from board.view.trials.results import TrialResults
from board.view.widgets.controls import Scroller

TITLES = {"terrain": "By terrain", "weather": "By weather", "start": "By start"}
WAITING = "Conclusions are drawn once the games are over, since a lead along the way is often luck."


class ResultsPage:
    """One tab, whose contents scroll."""

    title = ""

    def __init__(self) -> None:
        self.scroller = Scroller()

    def draw(self, pen: Pen, area: Rect, results: TrialResults) -> None:
        with self.scroller.over(pen, area) as inner:
            self.scroller.height = self.draw_contents(pen, inner, results) - inner.y

    def draw_contents(self, pen: Pen, area: Rect, results: TrialResults) -> int:
        """Returns the y below them."""
        raise NotImplementedError


def draw_sentences(
    pen: Pen, area: Rect, y: int, sentences: Iterable[str], colour: theme.Colour = theme.CREAM
) -> int:
    """A paragraph for each that is not empty. Returns the y below them."""
    for sentence in filter(None, sentences):
        y = pen.paragraph(sentence, area.x, y, area.width, colour=colour) + pen.px(5)
    return y


def draw_heading(pen: Pen, area: Rect, y: int, text: str) -> int:
    pen.text(text, theme.HEADING, theme.BRASS, area.width, topleft=(area.x, y))
    return y + pen.px(28)


class SummaryPage(ResultsPage):
    title = "Summary"

    def draw_contents(self, pen: Pen, area: Rect, results: TrialResults) -> int:
        record, trial, tally, y = results.record, results.trial, results.tally, area.y
        concluded = record.played and not results.running
        if record.trial.versus:
            y = draw_heading(pen, area, y, "The two lists")
            y = charts.draw_difference(pen, area.move_to(y=y), record.trial, record.totals.difference)
            if concluded:
                y = draw_sentences(pen, area, y, remarks.of_comparison(record.trial, record.totals))
            y += pen.px(14)
        rows = [(row.label.capitalize(), row.record) for row in findings.styles(trial, tally)]
        title = f"{trial.army.name}, by style of play"
        y = charts.draw_rates(pen, area.move_to(y=y), title, rows) - pen.px(14)
        if not concluded:
            return draw_sentences(
                pen, area, y, [WAITING if results.running else "No game was finished."], theme.MUTED
            )
        colour = theme.ALARM if remarks.styles_disagree(tally) else theme.CREAM
        y = draw_sentences(pen, area, y, [remarks.second_opinion(trial, tally)], colour)
        y = draw_heading(pen, area, y + pen.px(14), "What stands out")
        highlights = remarks.highlights(trial, tally) or [remarks.why_no_highlights(tally)]
        y = draw_sentences(
            pen, area, y, [remarks.how_it_loses(tally), *highlights, remarks.displacement(tally)]
        )
        began = f"Seed {trial.seed}, begun {findings.date_text(record.began)}."
        return draw_sentences(pen, area, y + pen.px(10), [began], theme.MUTED)


class UnitsPage(ResultsPage):
    title = "Units"

    def draw_contents(self, pen: Pen, area: Rect, results: TrialResults) -> int:
        trial, tally, y = results.trial, results.tally, area.y
        armies = [
            (trial.army, tally.units),
            *((army, tally.against(n).enemies) for n, army in enumerate(trial.opponents)),
        ]
        tables = [
            (army.name, findings.unit_rows(army, totals.means)) for army, totals in armies if totals.games
        ]
        most = max((max(row.destroyed, row.lost) for _, rows in tables for row in rows), default=0) or 1
        for name, rows in tables:
            y = charts.draw_units(pen, area.move_to(y=y), name, rows, most)
        return y


class OpponentsPage(ResultsPage):
    title = "Opponents"

    def draw_contents(self, pen: Pen, area: Rect, results: TrialResults) -> int:
        """The hardest first, once the games are over."""
        tally, y = results.tally, area.y
        rows = [(army, tally.against(place).record) for place, army in enumerate(results.trial.opponents)]
        if not results.running:
            rows.sort(key=lambda row: (not row[1].games, row[1].win_rate))
        for army, record in rows:
            units = ", ".join(map(unit_name, army.units))
            inner = Rect(area.x + pen.px(14), y + pen.px(10), area.width - pen.px(28), pen.px(22))
            card = Rect(area.x, y, area.width, pen.px(46) + pen.height_of(units, theme.SMALL, inner.width))
            pen.box(card, theme.CARD)
            label = inner.width * 36 // 100
            pen.text(
                f"{army.name}, {army.points:g} points",
                theme.STRONG,
                width=label - pen.px(10),
                midleft=inner.midleft,
            )
            track = Rect(inner.x + label, inner.y, inner.width - label - pen.px(270), inner.height)
            charts.draw_rate(pen, track, record)
            if record.games:
                pen.text(
                    f"{record.win_rate:.0%}", theme.STRONG, midright=(track.right + pen.px(52), inner.centery)
                )
                pen.text(
                    findings.score_line(record),
                    theme.SMALL,
                    theme.MUTED,
                    pen.px(205),
                    midright=inner.midright,
                )
            pen.paragraph(units, inner.x, inner.bottom + pen.px(6), inner.width, theme.SMALL, theme.MUTED)
            y = card.bottom + pen.px(8)
        return y


class ConditionsPage(ResultsPage):
    title = "Terrain and weather"

    def draw_contents(self, pen: Pen, area: Rect, results: TrialResults) -> int:
        groups, bottom = findings.groups(results.trial, results.tally), area.y
        for column, names in zip(
            pen.columns(area, 2, gap=40), (["terrain", "start"], ["weather"]), strict=True
        ):
            y = area.y
            for name in names:
                y = charts.draw_rates(pen, column.move_to(y=y), TITLES[name], groups[name])
            bottom = max(y, bottom)
        return bottom
