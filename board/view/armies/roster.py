"""The builder's roster: every troop type, searched or filtered by kind. A click adds a unit."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from board.armies.roster import Role, heading_of, price_of_one, role_of, roster_of, type_name
from board.engine.referee import Referee
from board.files.my_types import OWN_HEADING
from board.files.names import key_of, with_own
from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.table.portraits import portrait_of
from board.view.widgets.controls import Chip, Scroller, chips
from rules.profiles import Profile

ROW = 44
ALL = "All"


def _searched(*texts: str) -> str:
    """As written and in the singular, so that "dwarv" and "dwarf" both find Dwarves."""
    written = " ".join(texts).replace(";", " ")
    return f"{written.casefold()} {' '.join(map(key_of, written.split()))}"


class RosterPanel:
    """The builder's left-hand column."""

    def __init__(self, referee: Referee, own: Sequence[Profile], add: Callable[[Profile], object]) -> None:
        """The player's own types come first."""
        self.add, self.scroller = add, Scroller()
        troops = with_own(roster_of(referee), own)
        self._headings = {troop: heading_of(troop) for troop in troops} | dict.fromkeys(own, OWN_HEADING)
        order = list(dict.fromkeys([OWN_HEADING, *Role, *self._headings.values()]))
        self.troops = sorted(
            troops,
            key=lambda troop: (order.index(self._headings[troop]), troop.alone, order.index(role_of(troop))),
        )
        self.headings = [ALL, *dict.fromkeys(self._headings[troop] for troop in self.troops)]
        self.heading, self.search = ALL, ""
        self.hovered: Profile | None = None
        self._mustered: Profile | None = None
        """Just clicked, and so not counted as hovered: the new unit's controls should show."""
        self._keys = {
            troop: _searched(
                type_name(troop),
                troop.aliases,
                *(line.label for line in referee.about(troop) if not line.value),
            )
            for troop in troops
        }

    def look_for(self, text: str) -> None:
        if text != self.search:
            self.search, self.heading, self.scroller.offset = text, ALL, 0

    def _muster(self, troop: Profile) -> None:
        self._mustered = troop
        self.add(troop)

    def _filter(self, heading: str) -> None:
        self.heading, self.scroller.offset = heading, 0

    def shown(self) -> list[Profile]:
        """The types that match the filter and the search, with matches by name before those by ability."""
        sought, whole = [key_of(word) for word in self.search.split()], key_of(self.search)
        found = [
            troop
            for troop in self.troops
            if self.heading in (ALL, self._headings[troop])
            and all(word in self._keys[troop] for word in sought)
        ]
        return sorted(
            found,
            key=lambda troop: (
                key_of(troop.name) != whole,
                not all(word in _searched(troop.name) for word in sought),
            ),
        )

    def draw(self, pen: Pen, area: Rect) -> None:
        row = (
            Chip(heading, heading == self.heading, partial(self._filter, heading))
            for heading in self.headings
        )
        y = chips(pen, area.x, area.y, area.width, row) + pen.px(10)
        listed, shown = Rect(area.x, y, area.width + pen.px(8), area.bottom - y), self.shown()
        self.hovered = None
        for number, cell in self.scroller.rows(pen, listed, len(shown), pen.px(ROW)):
            troop = shown[number]
            if hovered := pen.hotspot(
                cell.inflate(0, pen.px(4)), f"Add {troop.name}", partial(self._muster, troop)
            ):
                self.hovered = troop
            pen.box(cell, theme.RAISED if hovered else theme.CARD)
            x = draw_troop_icon(pen, cell, troop)
            cost = pen.text(
                f"{price_of_one(troop):g}",
                colour=theme.BRASS,
                midright=(cell.right - pen.px(12), cell.centery),
            )
            name, _, kit = type_name(troop).partition(": ")
            draw_name(pen, Rect(x, cell.y, cost.x - x - pen.px(8), cell.height), name, kit)
        if self.hovered is self._mustered:
            self.hovered = None
        else:
            self._mustered = None
        if not shown:
            pen.text("No troop type matches.", colour=theme.MUTED, topleft=listed.topleft)


def draw_name(pen: Pen, room: Rect, name: str, detail: str) -> None:
    y = room.centery - pen.px(9) if detail else room.centery
    pen.text(name, theme.STRONG, width=room.width, midleft=(room.x, y))
    pen.text(detail, theme.SMALL, theme.MUTED, room.width, midleft=(room.x, room.centery + pen.px(9)))


def draw_troop_icon(pen: Pen, row: Rect, troop: Profile, side: Side = Side.RED) -> int:
    """Draws a type's icon at the left of a row. Returns the x at which text may follow."""
    size = row.height - pen.px(8)
    sprite = portrait_of(pen, troop, side, size)
    pen.surface.blit(sprite, sprite.get_rect(center=(row.x + row.height // 2, row.centery)))
    return row.x + row.height + pen.px(6)
