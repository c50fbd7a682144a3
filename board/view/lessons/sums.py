"""The rolls of a lesson's step, each with its whole sum, laid out so that none is cut off."""

from collections.abc import Iterable, Sequence

from pygame import Rect, Surface

from board.engine.events import Event
from board.engine.state import State
from board.review.record import Moment
from board.view.battle.log import GAP, entry_picture
from board.view.pen import Pen

LAYOUTS = (1, 1.0), (1, 0.9), (1, 0.8), (2, 0.9), (2, 0.8), (2, 0.7)
"""The numbers of columns and the sizes of type that are tried."""
NARROWED = 0.85
"""The width of each of two columns, as a share of one."""


def rolls_among(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.rolls or event.working]


def state_of_rolls(moments: Iterable[Moment], rolls: Sequence[Event], end: State) -> State:
    """The position for a banner: that of the last roll on show, since a step may end in a later phase."""
    if end.result or not rolls:
        return end
    return next((moment.after for moment in moments if moment.event is rolls[-1]), end)


class Sums:
    def __init__(self, pen: Pen, events: Sequence[Event], size: tuple[int, int]) -> None:
        """`size` is the room in the usual panel. If that is too little, it takes a second column."""
        self.width, self.fits = size[0], False
        self._placed: list[tuple[Surface, tuple[int, int]]] = []
        for columns, shrink in LAYOUTS:
            width, gap = size[0] if columns == 1 else round(size[0] * NARROWED), pen.px(GAP)
            pictures = [entry_picture(pen.enlarged(shrink), event, width, True, True) for event in events]
            x, y, placed = 0, 0, []
            for picture in pictures:
                if y and y + picture.height > size[1]:
                    x, y = x + width + gap, 0
                placed.append((picture, (x, y)))
                y += picture.height + gap
            if x < columns * width and all(picture.height <= size[1] for picture in pictures):
                self.width, self.fits, self._placed = max(size[0], x + width), True, placed
                return

    def draw(self, pen: Pen, area: Rect, count: int) -> None:
        """Draws the first so many."""
        for picture, (x, y) in self._placed[:count]:
            pen.surface.blit(picture, (area.x + x, area.y + y))
