"""A dialog that offers a long list of things, under headings, to pick one from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import Event, Rect

from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.routes import Callback
from board.view.widgets.controls import Scroller
from board.view.widgets.dialog import Dialog

ROW, HEADING, TALLEST = 38, 36, 600


class ListItem(NamedTuple):
    label: str
    action: Callback
    note: str = ""
    heading: str = ""


class ListDialog(Dialog):
    """Picking an item closes the dialog, and calls the item's action."""

    def __init__(
        self, app: App, title: str, items: Sequence[ListItem], extras: Mapping[str, Callback] | None = None
    ) -> None:
        """`extras` are buttons beside Cancel."""
        super().__init__(app)
        self.title, self.extras, self.scroller = title, extras or {}, Scroller()
        self.groups: dict[str, list[ListItem]] = {}
        for item in items:
            self.groups.setdefault(item.heading, []).append(item)

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def draw(self, pen: Pen) -> None:
        height = sum(
            (pen.px(HEADING) if heading else 0) + (len(items) + 1) // 2 * pen.px(ROW)
            for heading, items in self.groups.items()
        )
        shown = min(height, pen.px(TALLEST))
        area = self.frame(pen, self.title, 860, shown + pen.px(self.BUTTON + 14))
        with self.scroller.over(pen, area.move_to(height=shown), height) as inner:
            y = inner.y
            for heading, items in self.groups.items():
                if heading:
                    pen.text(heading, theme.HEADING, theme.BRASS, midleft=(inner.x, y + pen.px(HEADING / 2)))
                    y += pen.px(HEADING)
                for first in range(0, len(items), 2):
                    cells = pen.columns(Rect(inner.x, y, inner.width, pen.px(ROW - 5)), 2)
                    for cell, item in zip(cells, items[first : first + 2], strict=False):
                        self._draw_item(pen, cell, item)
                    y += pen.px(ROW)
        actions = {label: self.closing(action) for label, action in self.extras.items()}
        self.buttons(pen, area, actions | {"Cancel": self.close}, main=None)

    def _draw_item(self, pen: Pen, cell: Rect, item: ListItem) -> None:
        if cell.colliderect(pen.surface.get_clip()):
            hovered = pen.hotspot(cell, item.label, self.closing(item.action))
            pen.box(cell, theme.RAISED if hovered else theme.CARD)
            inner = cell.inflate(-pen.px(20), 0)
            note = pen.text(item.note, theme.SMALL, theme.MUTED, inner.width // 2, midright=inner.midright)
            pen.text(item.label, width=note.x - inner.x - pen.px(8), midleft=inner.midleft)
