"""The dialog in which units are locked, so that the search for a better list leaves them alone."""

from functools import partial

from pygame import Event

from board.engine.setting_up import Recruits
from board.files.armies import Army
from board.lab.trials.findings import unit_names
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.controls import Scroller, tick_row
from board.view.widgets.dialog import Dialog

ROW, ROWS = 38, 12
ABOUT = "No swap will replace, resize, split or re-equip a unit that is ticked."


class UnitLocks:
    """A lock stays with its unit while the rest of the list changes."""

    def __init__(self) -> None:
        self._locked: set[tuple[Recruits, int]] = set()

    def places(self, army: Army) -> frozenset[int]:
        return frozenset(place for place in range(len(army.units)) if _key(army, place) in self._locked)

    def toggle(self, army: Army, place: int) -> None:
        self._locked ^= {_key(army, place)}


def _key(army: Army, place: int) -> tuple[Recruits, int]:
    """The unit, and how many just like it come before it."""
    unit = army.units[place]
    return unit, army.units[:place].count(unit)


class LocksDialog(Dialog):
    def __init__(self, app: App, army: Army, locks: UnitLocks) -> None:
        super().__init__(app)
        self.army, self.locks, self.scroller = army, locks, Scroller()

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def draw(self, pen: Pen) -> None:
        names, locked = unit_names(self.army), self.locks.places(self.army)
        height = min(ROWS, len(names)) * pen.px(ROW)
        area = self.frame(pen, "Lock units", 640, height + pen.px(self.BUTTON + 46))
        pen.text(ABOUT, colour=theme.MUTED, width=area.width, topleft=area.topleft)
        rows = area.move_to(y=area.y + pen.px(34), height=height)
        for place, row in self.scroller.rows(pen, rows, len(names), pen.px(ROW)):
            toggle = partial(self.locks.toggle, self.army, place)
            tick_row(pen, row, f"Lock {names[place]}", names[place], place in locked, toggle)
        self.buttons(pen, area, {"Done": self.close})
