"""The quick-reference sheet: the game's own tables, a page at a time."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from board.engine.games import referee_of
from board.engine.guide import ReferenceTable
from board.engine.siege.guide import ground_effects, siege_pages
from board.engine.state import State
from board.table.terrain import Ground
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.controls import Chip, Scroller, chips
from board.view.widgets.dialog import Dialog

WIDTH, HEIGHT = 1440, 640
CELL_PAD, GAP, NARROWEST = 9, 26, 300


def reference_pages(state: State) -> dict[str, list[ReferenceTable]]:
    """The game's pages, then the ground and the troop types that the viewer can see on this table."""
    referee = referee_of(state)
    present = {Ground.OPEN, *(piece.kind for piece in state.setup.terrain.pieces)}
    ground = [
        (kind.capitalize(), " ".join(ground_effects(state, kind))) for kind in Ground if kind in present
    ]
    phases = [phase for phase in referee.phases(state.setup).turn if phase.listed(state)]
    turn = " › ".join(dict.fromkeys(phase.title(state) for phase in phases))
    length, measure = referee.inch_stands_for
    note = f"An inch is {length:g} {measure}. A turn goes: {turn}."
    troops = []
    for troop in dict.fromkeys(state.troop(unit) for unit in state.units.values()):
        lines = referee.about(troop)
        numbers = "  ·  ".join(f"{line.label} {line.value}" for line in lines if line.value)
        name = troop.unit_name if troop.family else troop.name
        troops.append((name, "\n".join([numbers, *(line.label for line in lines if not line.value)])))
    return (
        referee.guide.pages(state)
        | siege_pages(state)
        | {
            "Ground": [ReferenceTable("The ground on this table", ("", "Effect"), ground, note)],
            "Troops": [ReferenceTable("The troops on this table", ("", "Numbers and abilities"), troops)],
        }
    )


class _Placed(NamedTuple):
    """A table, with its place on the page and its measurements in pixels."""

    table: ReferenceTable
    rect: Rect
    widths: list[int]
    heights: list[int]


def _style(row: int, column: int) -> theme.TextStyle:
    return theme.LABEL if row == 0 else theme.STRONG if column == 0 else theme.BODY


def _measured(pen: Pen, table: ReferenceTable, room: int) -> _Placed:
    """Columns are as wide as their text. If that is too wide, the widest wraps; or else they all do."""
    rows, pad = [table.headings, *table.rows], 2 * pen.px(CELL_PAD)
    widths = [
        pad
        + max(
            pen.width_of(line, _style(row, column))
            for row, text in enumerate(texts)
            for line in text.split("\n")
        )
        for column, texts in enumerate(zip(*rows, strict=True))
    ]
    widths[0] = min(widths[0], pen.px(NARROWEST))
    widest, excess = widths.index(max(widths)), sum(widths) - room
    if 0 < excess < widths[widest] - pen.px(NARROWEST):
        widths[widest] -= excess
    elif excess > 0:
        widths = [width * room // sum(widths) for width in widths]
    widths[-1] += max(0, pen.px(NARROWEST) - sum(widths))
    heights = [
        pen.px(8)
        + max(
            pen.height_of(text, _style(row, column), widths[column] - pad)
            for column, text in enumerate(texts)
        )
        for row, texts in enumerate(rows)
    ]
    height = pen.px(34) + sum(heights) + pen.height_of(table.note, theme.SMALL, sum(widths))
    return _Placed(table, Rect(0, 0, sum(widths), height), widths, heights)


def _laid_out(pen: Pen, tables: list[ReferenceTable], room: int) -> list[_Placed]:
    """From left to right, and on to a new row when one does not fit."""
    placed: list[_Placed] = []
    x = y = 0
    for table in tables:
        measured = _measured(pen, table, room)
        if x + measured.rect.width > room and placed:
            x, y = 0, max(other.rect.bottom for other in placed) + pen.px(GAP)
        measured.rect.topleft = x, y
        placed.append(measured)
        x = measured.rect.right + pen.px(GAP)
    return placed


def _draw_table(pen: Pen, placed: _Placed, page: Rect) -> None:
    table, rect, pad = placed.table, placed.rect.move(page.topleft), pen.px(CELL_PAD)
    pen.text(table.title, theme.HEADING, theme.BRASS, rect.width, topleft=rect.topleft)
    y = rect.y + pen.px(28)
    for row, (texts, height) in enumerate(zip([table.headings, *table.rows], placed.heights, strict=True)):
        strip = Rect(rect.x, y, rect.width, height)
        if strip.colliderect(pen.surface.get_clip()):
            if row and strip.collidepoint(pen.pointer):
                pen.fill(strip, theme.RAISED)
            elif row % 2:
                pen.fill(strip, theme.CARD)
            x, colour = rect.x, theme.CREAM if row else theme.MUTED
            for column, (text, width) in enumerate(zip(texts, placed.widths, strict=True)):
                pen.paragraph(text, x + pad, y + pen.px(4), width - 2 * pad, _style(row, column), colour)
                x += width
        y += height
    pen.paragraph(table.note, rect.x, y + pen.px(6), rect.width, theme.SMALL, theme.MUTED)


class ReferenceDialog(Dialog):
    """`state` is the table as the viewer may know it."""

    closes_on_outside_click = True

    def __init__(self, app: App, state: State) -> None:
        super().__init__(app)
        self.title = f"{referee_of(state).title}: quick reference"
        self.pages, self.scroller = reference_pages(state), Scroller()
        self.page = next(iter(self.pages))

    def intercept(self, event: Event) -> bool:
        return self.scroller.consumes(event, self.app.pointer)

    def _turn_to(self, page: str) -> None:
        self.page, self.scroller.offset = page, 0

    def handle(self, event: Event) -> None:
        key, titles = event.key if event.type == pygame.KEYDOWN else None, list(self.pages)
        if key in (pygame.K_q, pygame.K_RETURN):
            self.close()
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            step = 1 if key == pygame.K_RIGHT else -1
            self._turn_to(titles[(titles.index(self.page) + step) % len(titles)])
        super().handle(event)

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, self.title, WIDTH, pen.px(HEIGHT + self.BUTTON + 60))
        tabs = (Chip(page, page == self.page, partial(self._turn_to, page)) for page in self.pages)
        y = chips(pen, area.x, area.y, area.width, tabs, height=34) + pen.px(14)
        tables = _laid_out(pen, self.pages[self.page], area.width)
        sheet = Rect(area.x, y, area.width + pen.px(Scroller.BAR), pen.px(HEIGHT))
        with self.scroller.over(pen, sheet, max(table.rect.bottom for table in tables)) as page:
            for table in tables:
                _draw_table(pen, table, page)
        self.buttons(pen, area, {"Close": self.close})
