"""The page that lists a trial's games, any of which can be watched."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from pygame import Rect

from board.lab.trials.trial import GameOutcome, Trial
from board.view import theme
from board.view.pen import Pen
from board.view.trials import charts
from board.view.trials.pages import ResultsPage
from board.view.trials.results import TrialResults
from board.view.widgets.controls import Chip, Scroller, chips

FILTERS = {"All": None, "Wins": "win", "Losses": "loss", "Draws": "draw"}
DIFFERENT = "different"
COLUMNS = {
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
TINTS = {"win": charts.GAIN, "loss": theme.mix(charts.LOSS, theme.WHITE, 0.3), "draw": theme.CREAM}


class GamesPage(ResultsPage):
    title = "Games"

    def __init__(self, watch: Callable[[Trial, GameOutcome], object]) -> None:
        super().__init__()
        self.watch = watch
        self.result_filter: str | None = None

    def draw(self, pen: Pen, area: Rect, results: TrialResults) -> None:
        filters = FILTERS | ({"Where the two lists differ": DIFFERENT} if results.record.trial.versus else {})
        chosen = self.result_filter if self.result_filter in filters.values() else None
        row = (
            Chip(label, result == chosen, partial(setattr, self, "result_filter", result))
            for label, result in filters.items()
        )
        y = chips(pen, area.x, area.y, area.width, row) + pen.px(8)
        corner = area.right - pen.px(14), area.y + pen.px(5)
        pen.text("Click a game to watch it", theme.SMALL, theme.MUTED, topright=corner)
        width = area.width - pen.px(Scroller.BAR)
        for heading, share in COLUMNS.items():
            pen.text(heading, theme.SMALL, theme.MUTED, topleft=(area.x + round(share * width), y))
        y += pen.px(24)
        if chosen == DIFFERENT:
            shown = [
                games[results.shown] for games in results.record.games if games[0].score != games[1].score
            ]
        else:
            shown = [game for game in results.games if chosen in (None, game.result)]
        for number, cell in self.scroller.rows(
            pen, Rect(area.x, y, area.width, area.bottom - y), len(shown), pen.px(34)
        ):
            self._draw_game(pen, cell, results.trial, shown[number])

    def _draw_game(self, pen: Pen, row: Rect, trial: Trial, game: GameOutcome) -> None:
        hovered = pen.hotspot(row, f"Watch game {game.number}.", partial(self.watch, trial, game))
        pen.box(row, theme.RAISED if hovered else theme.CARD)
        cells = (
            f"{game.number}",
            game.result.capitalize(),
            trial.opponents[game.opponent].name,
            f"{game.side.label}, {'first' if game.first else 'second'}",
            game.ground,
            game.weather,
            f"{game.turns}",
            "{:g} against {:g}".format(*game.standing),
        )
        edges = [row.x + round(share * row.width) for share in (*COLUMNS.values(), 1)]
        for column, (text, (left, right)) in enumerate(zip(cells, pairwise(edges), strict=True)):
            colour = TINTS[game.result] if column == 1 else theme.CREAM
            pen.text(text, colour=colour, width=right - left - pen.px(8), midleft=(left, row.centery))
