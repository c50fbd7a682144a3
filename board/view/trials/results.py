"""A trial as it is fought, and its pages: the units, the conditions, and each game."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path

from pygame import Rect

from board.files.guard import unused_path
from board.files.locations import home
from board.files.saves import file_name
from board.files.text import write_atomically
from board.lab.trials import findings
from board.lab.trials.tally import Tally
from board.lab.trials.trial import GameOutcome, Trial, outcomes
from board.lab.workers import BackgroundJob, Workers
from board.table.errors import BadInput
from board.view import theme
from board.view.pen import Pen
from board.view.trials import charts
from board.view.widgets.controls import Chip, Scroller, chips
from rules import words

TITLES = {"opponent": "By opponent", "terrain": "By terrain", "weather": "By weather", "start": "By start"}
FILTERS = {"All": None, "Wins": "win", "Losses": "loss", "Draws": "draw"}
GAME_COLUMNS = {
    "Game": 0.01,
    "Result": 0.08,
    "Against": 0.16,
    "Start": 0.38,
    "Terrain": 0.51,
    "Weather": 0.6,
    "Turns": 0.71,
    "Points left": 0.79,
}
"""Each with its place across the list."""


class TrialResults:
    """Runs a trial in the background, and draws and exports what it has found."""

    def __init__(self, trial: Trial, games: int) -> None:
        self.trial, self.planned = trial, games
        self.games: list[GameOutcome] = []
        """The finished games, without their units' scores, to save memory."""
        self.job = BackgroundJob(self._fight)
        self.result_filter: str | None = None

    def _fight(self, workers: Workers) -> Iterator[Tally]:
        tally = Tally()
        try:
            for game in outcomes(self.trial, range(1, self.planned + 1), workers):
                self.games.append(game._replace(units=(), enemies=()))
                yield (tally := tally.plus(game))
        finally:
            with suppress(BadInput):  # however it ends, as when the window is closed
                self._keep_as_latest(tally)

    def _keep_as_latest(self, tally: Tally) -> None:
        """Writes the results to disk. A stopped trial never replaces one that ran to its end."""
        stem = "latest" if tally.record.games == self.planned else "latest-unfinished"
        if tally.record.games:
            self._write(tally, home() / "trials" / f"{stem}.csv")

    @property
    def tally(self) -> Tally:
        return self.job.latest or Tally()

    def export(self) -> Path:
        name = f"{file_name(self.trial.army.name)}-{time.strftime('%Y%m%d-%H%M%S')}.csv"
        return self._write(self.tally, unused_path(home() / "trials" / name))

    def _write(self, tally: Tally, path: Path) -> Path:
        """Writes the summary, and the games in a file beside it."""
        games = (findings.game_row(self.trial, game) for game in self.games[: tally.record.games])
        # With a byte-order mark, without which Excel guesses at the encoding.
        write_atomically(path, findings.as_csv(self.trial, tally).encode("utf-8-sig"))
        write_atomically(
            path.with_stem(f"{path.stem}-games"),
            findings.csv_text([findings.GAME_COLUMNS, *games]).encode("utf-8-sig"),
        )
        return path

    def draw_headline(self, pen: Pen, area: Rect) -> None:
        trial, tally = self.trial, self.tally
        record, x = tally.record, area.x + pen.px(170)
        width = area.right - x
        rate = f"{record.win_rate:.0%}" if record.games else "…"
        pen.text(rate, theme.BANNER, theme.BRASS, center=(area.x + pen.px(76), area.y + pen.px(36)))
        pen.text("win rate", colour=theme.MUTED, center=(area.x + pen.px(76), area.y + pen.px(76)))
        against = words.listed([opponent.name for opponent in trial.opponents])
        pen.text(f"{trial.army.name} against {against}", theme.LARGE, width=width, topleft=(x, area.y))
        charts.draw_rate(pen, Rect(x, area.y + pen.px(36), width, pen.px(24)), record)
        if record.games:
            line = (
                f"95% interval {findings.interval_text(record)}  ·  {findings.score_line(record)}  ·  "
                f"{tally.turns / record.games:.1f} turns a game, {tally.timed_out:,} at the limit"
            )
            pen.text(line, colour=theme.MUTED, width=width, topleft=(x, area.y + pen.px(66)))

    def draw_units(self, pen: Pen, area: Rect, scroller: Scroller) -> None:
        trial, tally = self.trial, self.tally
        armies = [
            (trial.army, tally.units),
            *((army, tally.enemies(n)) for n, army in enumerate(trial.opponents)),
        ]
        tables = [
            (army.name, findings.unit_rows(army, unit_scores)) for army, unit_scores in armies if unit_scores
        ]
        most = max((max(row.destroyed, row.lost) for _, rows in tables for row in rows), default=0) or 1
        with scroller.over(pen, area) as inner:
            y = inner.y
            for highlight in findings.highlights(trial, tally):
                y = pen.paragraph(highlight, inner.x, y, inner.width)
            if y > inner.y:
                y += pen.px(14)
            for name, rows in tables:
                y = charts.draw_units(pen, inner.move_to(y=y), name, rows, most)
            scroller.height = y - inner.y

    def draw_conditions(self, pen: Pen, area: Rect, scroller: Scroller) -> None:
        groups = findings.groups(self.trial, self.tally)
        with scroller.over(pen, area) as inner:
            top, scroller.height = inner.y, 0
            if self.trial.others:
                top = charts.draw_rates(pen, inner, TITLES["opponent"], groups["opponent"])
            for column, names in zip(
                pen.columns(inner, 2, gap=40), (["terrain", "start"], ["weather"]), strict=True
            ):
                y = top
                for name in names:
                    y = charts.draw_rates(pen, column.move_to(y=y), TITLES[name], groups[name])
                scroller.height = max(y - inner.y, scroller.height)

    def draw_games(self, pen: Pen, area: Rect, scroller: Scroller, watch: Callable[[int], object]) -> None:
        row = (
            Chip(label, result == self.result_filter, partial(setattr, self, "result_filter", result))
            for label, result in FILTERS.items()
        )
        y = chips(pen, area.x, area.y, area.width, row) + pen.px(8)
        pen.text(
            "Click a game to watch it",
            theme.SMALL,
            theme.MUTED,
            topright=(area.right - pen.px(14), area.y + pen.px(5)),
        )
        width = area.width - pen.px(Scroller.BAR)
        for heading, share in GAME_COLUMNS.items():
            pen.text(heading, theme.SMALL, theme.MUTED, topleft=(area.x + round(share * width), y))
        y += pen.px(24)
        shown = (
            [game for game in self.games if game.result == self.result_filter]
            if self.result_filter
            else self.games
        )
        for number, cell in scroller.rows(
            pen, Rect(area.x, y, area.width, area.bottom - y), len(shown), pen.px(34)
        ):
            self._draw_game(pen, cell, shown[number], watch)

    def _draw_game(self, pen: Pen, row: Rect, game: GameOutcome, watch: Callable[[int], object]) -> None:
        hovered = pen.hotspot(row, f"Watch game {game.number}.", partial(watch, game.number))
        pen.box(row, theme.RAISED if hovered else theme.CARD)
        cells = (
            f"{game.number}",
            game.result.capitalize(),
            self.trial.opponents[game.opponent].name,
            f"{game.side.label}, {'first' if game.first else 'second'}",
            game.ground,
            game.weather,
            f"{game.turns}",
            "{:g} against {:g}".format(*game.standing),
        )
        edges = [row.x + round(share * row.width) for share in (*GAME_COLUMNS.values(), 1)]
        tint = {"win": charts.GAIN, "loss": theme.mix(charts.LOSS, theme.WHITE, 0.3)}.get(
            game.result, theme.CREAM
        )
        for column, (text, (left, right)) in enumerate(zip(cells, pairwise(edges), strict=True)):
            colour = tint if column == 1 else theme.CREAM
            pen.text(text, colour=colour, width=right - left - pen.px(8), midleft=(left, row.centery))
