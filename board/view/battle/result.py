"""The result of a battle, with what became of each unit."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Event, Rect

from board.engine.battle import Battle
from board.engine.state import POINTS_FORFEITED
from board.review.record import BattleRecord
from board.review.unit_results import UnitResult, unit_results
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App
from board.view.battle.controller import BattleController
from board.view.battle.pause import saving
from board.view.pen import ButtonStyle, Pen
from board.view.report.export_dialog import GIF, REPORT, export
from board.view.routes import Callback
from board.view.table.portraits import portrait_of
from board.view.theme import Colour, TextStyle
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import Dialog

ROW = 30
ROWS = 12
COUNTS = "Killed", "Fled", "Standing"
COUNT_WIDTH = 58


class ResultDialog(Dialog):
    """Shows who won and each unit's fate, with buttons for what to do next."""

    def __init__(self, app: App, controller: BattleController) -> None:
        super().__init__(app)
        self.controller, self.scroller = controller, Scroller()
        self.record = BattleRecord(controller.battle)
        self.armies = {side: unit_results(self.record, side) for side in Side}
        self.rows = max(map(len, self.armies.values()))

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def _again(self) -> None:
        battle = Battle(replace(self.controller.battle.opening, seed=self.app.new_seed()))
        self.app.link_away(routes.ToBattle(self.controller.game._replace(battle=battle)))()

    def draw(self, pen: Pen) -> None:
        app, end = self.app, self.controller.view
        assert end.result is not None
        area = self.frame(pen, end.setup.title, 1000, pen.px(312) + min(self.rows, ROWS) * pen.px(ROW))
        banner = Rect(area.topleft, (area.width, pen.px(104)))
        pen.box(banner, theme.SIDES[end.result.winner], radius=10)
        pen.text(end.result.headline, theme.BANNER, center=(banner.centerx, banner.y + pen.px(40)))
        reason = f"Turn {end.clock.turn}. {end.result.reason}"
        pen.text(
            reason,
            theme.STRONG,
            width=banner.width - pen.px(20),
            center=(banner.centerx, banner.y + pen.px(82)),
        )
        armies = Rect(area.x, banner.bottom + pen.px(16), area.width, 0)
        for column, side in zip(pen.columns(armies, 2, gap=36), Side, strict=True):
            self._draw_heading(pen, column, side)
        step = pen.px(ROW)
        listed = Rect(
            area.x, armies.y + pen.px(73), area.width + pen.px(Scroller.BAR), min(self.rows, ROWS) * step
        )
        for number, line in self.scroller.rows(pen, listed, self.rows, step):
            for cell, (side, rows) in zip(pen.columns(line, 2, gap=36), self.armies.items(), strict=True):
                if number < len(rows):
                    _draw_unit(pen, cell, side, rows[number])
        actions: dict[str, Callback] = {
            "Main menu": app.link_away(routes.ToMenu()),
            "Fight it again": self._again,
            "Look at the table": self.close,
            "Save…": lambda: app.show(saving(app, self.controller)),
        }
        self.buttons(pen, area, actions)
        looking_back: dict[str, Callback] = {
            "Replay": app.link_away(routes.ToReplay(self.controller.game)),
            "Battle report": partial(export, app, self.record, REPORT),
            "Animated GIF": partial(export, app, self.record, GIF),
        }
        row = Rect(area.x, area.bottom - pen.px(2 * self.BUTTON + 10), area.width, pen.px(self.BUTTON))
        for cell, (label, action) in zip(pen.columns(row, 3, gap=10), looking_back.items(), strict=True):
            pen.button(cell, label, action, ButtonStyle.RAISED)

    def _draw_heading(self, pen: Pen, column: Rect, side: Side) -> None:
        opening, end = self.controller.battle.opening, self.controller.view
        pen.text(
            f"{side.label}: {end.setup.armies[side]}",
            theme.HEADING,
            width=column.width,
            topleft=column.topleft,
        )
        points = f"{end.points(side):g} of {opening.points(side):g} points standing"
        if forfeited := end.get(POINTS_FORFEITED.of(side)):
            points += f", after {forfeited:g} for its baggage"
        pen.text(points, colour=theme.BRASS, topleft=(column.x, column.y + pen.px(24)))
        row = Rect(column.x, column.y + pen.px(48), column.width, pen.px(22))
        _draw_counts(pen, row, COUNTS, theme.SMALL, theme.MUTED)
        pen.fill(Rect(row.bottomleft, (row.width, 1)), theme.FAINT)


def _draw_counts(pen: Pen, row: Rect, texts: Sequence[str], style: TextStyle, colour: Colour) -> int:
    """Draws the columns at the right of a row. Returns the x at which they begin."""
    width = pen.px(COUNT_WIDTH * pen.lettering)
    left = row.right - width * len(texts)
    for number, text in enumerate(texts):
        pen.text(text, style, colour, width, center=(left + width * number + width // 2, row.centery))
    return left


def _draw_unit(pen: Pen, cell: Rect, side: Side, row: UnitResult) -> None:
    sprite = portrait_of(pen, row.troop, side, pen.px(26), row.beaten)
    pen.surface.blit(sprite, sprite.get_rect(midleft=cell.midleft))
    colour, x = theme.MUTED if row.beaten else theme.CREAM, cell.x + pen.px(34)
    counts = [str(count) if count else "–" for count in (row.killed, row.fled, row.standing)]
    right = _draw_counts(pen, cell, counts, theme.STRONG, colour)
    if row.remark:
        right = pen.text(row.remark, theme.SMALL, theme.BRASS, midright=(right, cell.centery)).x
    pen.text(row.name, theme.BODY, colour, right - x - pen.px(10), midleft=(x, cell.centery))
