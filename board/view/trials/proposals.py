"""The search for a better list: its candidates as it goes, and the swaps that it proposes."""

from collections.abc import Callable, Collection
from functools import partial

from pygame import Rect

from board.armies.roster import allowance
from board.files.armies import Army
from board.lab.trials import findings
from board.lab.trials.swap_search import SwapSearch, SwapVerdict, improve, retest
from board.lab.trials.swaps import Swap
from board.lab.trials.trial import Trial
from board.lab.win_record import WinRecord
from board.lab.workers import BackgroundJob
from board.view import theme
from board.view.pen import ButtonStyle, Pen
from board.view.trials import charts, headline
from board.view.trials.pages import draw_heading, draw_sentences
from board.view.widgets.controls import Scroller
from rules import words

METHOD = (
    "Many swaps within the budget play a few games each. The best three, and the list as it stands, then "
    "play the same fresh seeds. A swap holds up only if it gains more than luck could explain."
)
SURVEY = "First a short trial finds the units that earn least."
HEATS = "These few games only choose what to test. The leaders are flattered by luck."
ROW, CANDIDATE_ROW = 98, 30


class SwapProposals:
    """Runs the search for better swaps in the background, and draws its candidates and verdicts."""

    def __init__(self, trial: Trial, games: int, locked: Collection[int] = ()) -> None:
        self.trial, self.locked, self.scroller = trial, locked, Scroller()
        self._before = SwapSearch("Starting", 0, 0)
        """How things stood when the present job began."""
        self.job: BackgroundJob[SwapSearch] = BackgroundJob(
            partial(improve, trial, allowance(trial.army), games, locked=locked)
        )

    @property
    def search(self) -> SwapSearch:
        return self.job.latest or self._before

    def test_further(self, swap: Swap) -> None:
        self._before = self.search._replace(stage="Starting", played=0, planned=0)
        self.job = BackgroundJob(partial(retest, self.trial, self._before, swap))

    def draw_headline(self, pen: Pen, area: Rect) -> int:
        """It stands in for a trial's, whose figures may be of other games. Returns the y below it."""
        title = f"Improving {findings.title_of(self.trial)}"
        pen.text(title, theme.LARGE, width=area.width, topleft=area.topleft)
        pen.paragraph(METHOD, area.x, area.y + pen.px(36), area.width, colour=theme.MUTED)
        return area.y + pen.px(headline.HEIGHT)

    def draw(self, pen: Pen, area: Rect, take: Callable[[Army], object], busy: bool) -> None:
        """While the screen is `busy`, no further test can begin."""
        search, names = self.search, findings.unit_names(self.trial.army)
        locked = (
            f"Locked: {words.listed([names[place] for place in sorted(self.locked)])}." if self.locked else ""
        )
        with self.scroller.over(pen, area) as inner:
            y = draw_sentences(pen, inner, inner.y, [locked], theme.MUTED)
            if search.verdicts:
                y = self._draw_verdicts(pen, inner.move_to(y=y), search, take, busy) + pen.px(10)
            elif not self.job.running:
                y = draw_sentences(pen, inner, y, ["It ended before any swap was tested."]) + pen.px(10)
            elif not search.candidates:
                y = draw_sentences(pen, inner, y, [SURVEY])
            if search.candidates:
                y = _draw_candidates(pen, inner.move_to(y=y), search)
            self.scroller.height = y - inner.y

    def _draw_verdicts(
        self, pen: Pen, area: Rect, search: SwapSearch, take: Callable[[Army], object], busy: bool
    ) -> int:
        army, card = self.trial.army, area.move_to(height=pen.px(ROW - 8))
        line = f"{army.points:g} points  ·  {words.count(search.unchanged.games, 'game')}"
        _draw_card(pen, card, f"{army.name} as it stands", line, search.unchanged, False)
        for verdict in search.verdicts:
            card = card.move(0, pen.px(ROW))
            sure = verdict.holds_up and not self.job.running
            _draw_card(pen, card, verdict.swap.change, self._judgement(verdict), verdict.record, sure)
            button = Rect(0, 0, pen.px(180), pen.px(34)).move_to(
                topright=(card.right - pen.px(12), card.y + pen.px(8))
            )
            taking = None if self.job.running else partial(take, verdict.swap.army)
            pen.button(
                button, "Open in the builder", taking, ButtonStyle.PRIMARY if sure else ButtonStyle.RAISED
            )
            if verdict.is_doubtful:
                further = None if busy else partial(self.test_further, verdict.swap)
                tip = f"Fight {words.count(verdict.record.games, 'more game')} with it, and as many without"
                pen.button(button.move(0, pen.px(40)), "Test it further", further, ButtonStyle.RAISED, tip)
        return card.bottom + pen.px(8)

    def _judgement(self, verdict: SwapVerdict) -> str:
        gain = f"{findings.wins_in_a_hundred(verdict.gain)} wins in a hundred"
        if self.job.running:
            said = "so far"
        elif verdict.holds_up:
            said = f"and it holds up: at least {100 * verdict.least_gain:.1f} beyond luck"
        else:
            said = "which could be luck" if verdict.is_doubtful else "so it is not shown to be better"
        games = words.count(verdict.record.games, "game")
        return f"{verdict.swap.army.points:g} points  ·  {games}  ·  {gain}, {said}"


def _draw_candidates(pen: Pen, area: Rect, search: SwapSearch) -> int:
    y = draw_heading(pen, area, area.y, "The heats")
    y = draw_sentences(pen, area, y, [HEATS], theme.MUTED)
    row = Rect(area.x, y + pen.px(4), area.width, pen.px(CANDIDATE_ROW - 10))
    for swap, record, _, dropped in search.candidates:
        colour, label = theme.FAINT if dropped else theme.CREAM, row.width * 58 // 100
        pen.hotspot(row.move_to(width=label), swap.change, None, swap.change)
        pen.text(swap.change, colour=colour, width=label - pen.px(10), midleft=row.midleft)
        track = Rect(row.x + label, row.y, row.width - label - pen.px(180), row.height)
        charts.draw_rate(pen, track, record)
        if record.games:
            pen.text(
                f"{record.win_rate:.0%}",
                theme.STRONG,
                colour,
                midright=(track.right + pen.px(52), row.centery),
            )
            games = words.count(record.games, "game")
            pen.text(
                f"out in {games}" if dropped else games,
                theme.SMALL,
                colour,
                pen.px(120),
                midright=row.midright,
            )
        row = row.move(0, pen.px(CANDIDATE_ROW))
    return row.y


def _draw_card(pen: Pen, card: Rect, title: str, line: str, record: WinRecord, sure: bool) -> None:
    pen.box(card, theme.CARD, rim=theme.BRASS if sure else None)
    x, width = card.x + pen.px(14), card.width - pen.px(230)
    pen.text(title, theme.STRONG, width=width, topleft=(x, card.y + pen.px(8)))
    pen.text(line, theme.SMALL, theme.BRASS if sure else theme.MUTED, width, topleft=(x, card.y + pen.px(32)))
    track = Rect(x, card.y + pen.px(58), width - pen.px(60), pen.px(22))
    charts.draw_rate(pen, track, record)
    pen.text(f"{record.win_rate:.0%}", theme.STRONG, midleft=(track.right + pen.px(12), track.centery))
