"""Choosing which of a battle's turns to export."""

from functools import partial

from pygame import Rect

from board.lessons.script import Script
from board.review.record import BattleRecord, TurnRange
from board.view import theme
from board.view.app import App
from board.view.pen import ButtonStyle, Pen
from board.view.report.export_dialog import SLIDES_GIF, SLIDES_PAGE, ExportFormat, Turns, export
from board.view.routes import Callback
from board.view.widgets.dialog import Dialog


class TurnsDialog(Dialog):
    def __init__(self, app: App, record: BattleRecord, turn: int) -> None:
        super().__init__(app)
        self.record, turn = record, max(1, turn)
        self.turns = TurnRange(turn, turn)

    def _set_first(self, turn: int) -> None:
        self.turns = TurnRange(turn, max(turn, self.turns.last))

    def _set_last(self, turn: int) -> None:
        self.turns = TurnRange(min(turn, self.turns.first), turn)

    def _export(self, form: ExportFormat[Script | Turns]) -> None:
        self.close()
        export(self.app, (self.record, self.turns), form)

    def draw(self, pen: Pen) -> None:
        area, played = (
            self.frame(pen, "Export some turns", 620, pen.px(124 + self.BUTTON)),
            self.record.last_turn,
        )
        pen.text("Every move and roll, with its dice and its sum.", colour=theme.MUTED, topleft=area.topleft)
        ends = ("From", self.turns.first, self._set_first), ("To", self.turns.last, self._set_last)
        halves = pen.columns(Rect(area.x, area.y + pen.px(36), area.width, pen.px(36)), 2, gap=40)
        for half, (label, turn, choose) in zip(halves, ends, strict=True):
            pen.text(f"{label} turn {turn}", theme.LARGE, center=half.center)
            for cell, name, other in zip(
                pen.columns(half.move(0, half.height), 2),
                ("Earlier", "Later"),
                (turn - 1, turn + 1),
                strict=True,
            ):
                pen.button(
                    cell, name, partial(choose, other) if 1 <= other <= played else None, ButtonStyle.RAISED
                )
        actions: dict[str, Callback] = {
            "Page to step through": partial(self._export, SLIDES_PAGE),
            "GIF": partial(self._export, SLIDES_GIF),
            "Cancel": self.close,
        }
        self.buttons(pen, area, actions)
