"""The dialog in which bots fight a scenario many times, to show each side's share of the wins."""

from functools import partial

from pygame import Rect

from board.files.scenarios import Scenario
from board.lab.trials.balance import balance_of
from board.lab.win_record import WinRecord
from board.lab.workers import BackgroundJob
from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.dialog import Dialog
from rules import words

GAMES = 200


def verdict_on(record: WinRecord) -> str:
    low, high = record.interval
    if not record.games:
        return "The first battles are being fought."
    if low > 0.5 or high < 0.5:
        return f"It favours {'Red' if low > 0.5 else 'Blue'}."
    return "No advantage shows to either side."


class BalanceDialog(Dialog):
    def __init__(self, app: App, scenario: Scenario) -> None:
        super().__init__(app)
        self.job: BackgroundJob[WinRecord] = BackgroundJob(
            partial(balance_of, scenario, app.new_seed(), GAMES)
        )
        self._stopped = False
        app.on_quit.append(self.job.stop)

    def _stop(self) -> None:
        self._stopped = True
        self.job.stop()

    def close(self) -> None:
        self._stop()
        self.app.on_quit.remove(self.job.stop)
        super().close()

    def update(self, seconds: float) -> bool:
        return self.job.running

    def draw(self, pen: Pen) -> None:
        record, area = self.job.latest or WinRecord(), self.frame(pen, "The balance", 640, pen.px(270))
        for number, (side, own) in enumerate(zip(Side, (record, record.reversed), strict=True)):
            _draw_share(pen, Rect(area.x, area.y + number * pen.px(64), area.width, pen.px(56)), side, own)
        error = "" if self._stopped else self.job.error
        y = pen.paragraph(error or verdict_on(record), area.x, area.y + pen.px(136), area.width, theme.STRONG)
        count = f"{record.games} of {GAMES} battles, fought by the computer on both sides."
        note = f"{count} A draw counts as half a win, and the brackets are 95% intervals."
        pen.paragraph(note, area.x, y + pen.px(4), area.width, theme.SMALL, theme.MUTED)
        self.buttons(
            pen, area, {"Stop": self._stop if self.job.running else None, "Close": self.close}, main=1
        )


def _draw_share(pen: Pen, area: Rect, side: Side, record: WinRecord) -> None:
    bar = area.move_to(height=pen.px(22), bottom=area.bottom)
    pen.box(bar, theme.CARD)
    pen.text(side.label, theme.STRONG, topleft=area.topleft)
    if record.games:
        low, high = record.interval
        share = f"{words.percent(record.win_rate)}  ({words.percent(low)} to {words.percent(high)})"
        pen.text(share, topright=area.topright)
        pen.box(bar.move_to(width=round(bar.width * record.win_rate)), theme.SIDES[side])
        span = Rect(bar.x + bar.width * low, 0, bar.width * (high - low), pen.px(3)).move_to(
            centery=bar.centery
        )
        pen.fill(span, theme.CREAM)
