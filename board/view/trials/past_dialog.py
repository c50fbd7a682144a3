"""The dialog that lists the past trials, to reopen or delete one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Event, Rect

from board.files.text import patiently, writing
from board.lab.trials.past_trials import PastTrial, past_trials
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.pen import ButtonStyle, Pen
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import ChoiceDialog, Dialog, show_message
from board.view.widgets.messages import show_messages
from rules import words

ROW, ROWS = 58, 9


class PastTrialsDialog(Dialog):
    def __init__(self, app: App, reopen: Callable[[Path], object]) -> None:
        super().__init__(app)
        self.reopen, self.scroller = reopen, Scroller()
        self.faults: list[str] = []
        self.found = past_trials(self.faults)

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def _ask_to_delete(self, past: PastTrial) -> None:
        actions = {"Keep it": None, "Delete it": partial(self._delete, past)}
        self.app.show(ChoiceDialog(self.app, "Delete this trial?", f"{past.title}: {past.result}.", actions))

    def _delete(self, past: PastTrial) -> None:
        try:
            with writing(past.path):
                patiently(lambda: past.path.unlink(missing_ok=True))
        except BadInput as error:
            show_message(self.app, "It can't be deleted", str(error))
        else:
            self.found.remove(past)

    def draw(self, pen: Pen) -> None:
        height = min(ROWS, max(1, len(self.found))) * pen.px(ROW)
        area = self.frame(pen, "Past trials", 980, height + pen.px(self.BUTTON + 14))
        if not self.found:
            pen.paragraph(
                "Each trial that you run is kept here.", area.x, area.y, area.width, colour=theme.MUTED
            )
        for number, row in self.scroller.rows(pen, area.move_to(height=height), len(self.found), pen.px(ROW)):
            self._draw_row(pen, row, self.found[number])
        unread = (
            {f"{words.count(len(self.faults), 'file')} can't be read": self._show_faults}
            if self.faults
            else {}
        )
        self.buttons(pen, area, {**unread, "Close": self.close}, main=None)

    def _show_faults(self) -> None:
        show_messages(self.app, "These can't be read", self.faults)

    def _draw_row(self, pen: Pen, row: Rect, past: PastTrial) -> None:
        hovered = pen.hotspot(row, f"Reopen {past.title}", self.closing(partial(self.reopen, past.path)))
        pen.box(row, theme.RAISED if hovered else theme.CARD)
        delete = Rect(0, 0, pen.px(84), pen.px(32)).move_to(midright=(row.right - pen.px(10), row.centery))
        x, right = row.x + pen.px(12), delete.x - pen.px(16)
        result = pen.text(
            past.result, theme.STRONG, theme.BRASS, row.width // 3, midright=(right, row.centery)
        )
        width = result.x - x - pen.px(12)
        pen.text(past.title, theme.STRONG, width=width, topleft=(x, row.y + pen.px(5)))
        pen.text(
            f"{past.date}  ·  {past.rules}", theme.SMALL, theme.MUTED, width, topleft=(x, row.y + pen.px(28))
        )
        pen.button(
            delete,
            "Delete",
            partial(self._ask_to_delete, past),
            ButtonStyle.PLAIN if hovered else ButtonStyle.RAISED,
            style=theme.LABEL,
        )
