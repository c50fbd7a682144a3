"""Saving a side's survivors as an army list for the next battle."""

from functools import cache, partial

from pygame import Event, Rect

from board.armies.roster import muster_words, unit_name
from board.files.armies import read_army
from board.files.army_shelf import place_for
from board.files.guard import write_new
from board.review.record import BattleRecord
from board.review.survivors import Survivors, survivors_of
from board.table.errors import BadInput
from board.table.sides import Side
from board.view import routes, theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.controls import Chip, Scroller, chips
from board.view.widgets.dialog import ChoiceDialog, Dialog, show_message
from rules import words

ROW, ROWS = 28, 9


class SurvivorsDialog(Dialog):
    """Shows the list that would be saved, for either side, with or without those who fled."""

    def __init__(self, app: App, record: BattleRecord, side: Side) -> None:
        super().__init__(app)
        self.record, self.side, self.with_fled = record, side, True
        self.scroller, self._survivors = Scroller(), cache(self._survivors_or_why_not)

    def _survivors_or_why_not(self, side: Side, with_fled: bool) -> Survivors | str:
        try:
            return survivors_of(self.record, side, with_fled)
        except BadInput as error:
            return str(error)

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def _save(self, survivors: Survivors) -> None:
        """Among the player's lists. It never replaces one."""
        try:
            path = write_new(place_for(survivors.army.name), survivors.text.encode())
            army = read_army(path)
        except BadInput as error:
            show_message(self.app, "The list can't be saved", str(error))
            return
        building = self.app.link_away(routes.ToArmyBuilder(army.referee.name, army))
        text = f"{army.name} is now among your lists, in {path}"
        self.close()
        self.app.show(ChoiceDialog(self.app, "Saved", text, {"OK": None, "Open in the builder": building}))

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, "Save the survivors", 760, pen.px(130 + ROW * ROWS + self.BUTTON))
        sides = [
            Chip(f"{side.label}: {name}", side is self.side, partial(setattr, self, "side", side))
            for side, name in self.record.end.setup.armies.items()
        ]
        y = chips(pen, area.x, area.y, area.width, sides) + pen.px(8)
        ways = [
            Chip(label, way == self.with_fled, partial(setattr, self, "with_fled", way))
            for label, way in {"With those who fled": True, "Without them": False}.items()
        ]
        y = chips(pen, area.x, y, area.width, ways) + pen.px(14)
        listed = Rect(area.x, y, area.width, area.bottom - y - pen.px(self.BUTTON + 12))
        survivors = self._survivors(self.side, self.with_fled)
        if isinstance(survivors, str):
            pen.paragraph(survivors, area.x, y, area.width, colour=theme.MUTED)
        else:
            self._draw_list(pen, listed, survivors)
        saving = None if isinstance(survivors, str) else partial(self._save, survivors)
        self.buttons(pen, area, {"Save the list": saving, "Cancel": self.close})

    def _draw_list(self, pen: Pen, area: Rect, survivors: Survivors) -> None:
        army = survivors.army
        total = pen.text(words.count(army.points, "point"), colour=theme.BRASS, topright=area.topright)
        pen.text(army.name, theme.STRONG, width=total.x - area.x, topleft=area.topleft)
        lines = [(unit_name(unit), muster_words(unit)) for unit in army.units]
        lines += [("", note) for note in survivors.left_out]
        below = area.move(0, pen.px(32)).clip(area)
        for number, row in self.scroller.rows(pen, below, len(lines), pen.px(ROW)):
            name, detail = lines[number]
            pen.box(row, theme.CARD, radius=4)
            row = row.inflate(-pen.px(16), 0)
            right = pen.text(detail, theme.SMALL, theme.MUTED, row.width, midright=row.midright).x
            if name:
                pen.text(name, width=right - row.x - pen.px(10), midleft=row.midleft)
