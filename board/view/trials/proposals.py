"""The search for a better list, and the swaps that it proposes."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from board.armies.roster import allowance
from board.files.armies import Army
from board.lab.trials.swap_search import SwapSearch, SwapVerdict, improve
from board.lab.trials.trial import Trial
from board.lab.win_record import WinRecord
from board.lab.workers import BackgroundJob
from board.view import theme
from board.view.pen import ButtonStyle, Pen
from board.view.trials import charts
from rules import words

METHOD = (
    "Many swaps within the budget play a few games each. The best three, and the list as it stands, then "
    "play the same fresh seeds. A swap holds up only if it gains more than luck could explain."
)
ROW = 104


class SwapProposals:
    """Runs the search for better swaps in the background, and draws its verdicts."""

    def __init__(self, trial: Trial, games: int) -> None:
        self.trial = trial
        self.job = BackgroundJob(partial(improve, trial, allowance(trial.army), games))

    @property
    def search(self) -> SwapSearch:
        return self.job.latest or SwapSearch("Starting", 0, 0)

    def draw(self, pen: Pen, area: Rect, take: Callable[[Army], object]) -> None:
        search, army = self.search, self.trial.army
        y = pen.paragraph(METHOD, area.x, area.y, area.width, colour=theme.MUTED) + pen.px(12)
        if not search.verdicts:
            waiting = "Nothing is proposed until the test on fresh seeds has begun."
            pen.paragraph(
                waiting if self.job.running else "It ended before any swap was tested.",
                area.x,
                y,
                area.width,
            )
            return
        card = Rect(area.x, y, area.width - pen.px(14), pen.px(ROW - 10))
        _draw_card(pen, card, f"{army.name} as it stands", f"{army.points:g} points", search.unchanged, False)
        for verdict in search.verdicts:
            card = card.move(0, pen.px(ROW))
            sure = verdict.holds_up and not self.job.running
            _draw_card(pen, card, verdict.swap.change, self._judgement(verdict), verdict.record, sure)
            button = Rect(0, 0, pen.px(180), pen.px(38)).move_to(
                midright=(card.right - pen.px(14), card.centery)
            )
            taking = None if self.job.running else partial(take, verdict.swap.army)
            pen.button(
                button, "Open in the builder", taking, ButtonStyle.PRIMARY if sure else ButtonStyle.RAISED
            )

    def _judgement(self, verdict: SwapVerdict) -> str:
        gain = f"{words.signed(round(100 * verdict.gain))} wins in a hundred"
        if self.job.running:
            said = "so far"
        elif verdict.holds_up:
            said = f"and it holds up: at least {100 * verdict.least_gain:.1f} beyond luck"
        else:
            said = "which could be luck" if verdict.gain > 0 else "so it is no better"
        return f"{verdict.swap.army.points:g} points  ·  {gain}, {said}"


def _draw_card(pen: Pen, card: Rect, title: str, line: str, record: WinRecord, sure: bool) -> None:
    pen.box(card, theme.CARD, rim=theme.BRASS if sure else None)
    x, width = card.x + pen.px(14), card.width - pen.px(230)
    pen.text(title, theme.STRONG, width=width, topleft=(x, card.y + pen.px(8)))
    pen.text(line, theme.SMALL, theme.BRASS if sure else theme.MUTED, width, topleft=(x, card.y + pen.px(33)))
    track = Rect(x, card.y + pen.px(61), width - pen.px(60), pen.px(22))
    charts.draw_rate(pen, track, record)
    pen.text(f"{record.win_rate:.0%}", theme.STRONG, midleft=(track.right + pen.px(12), track.centery))
