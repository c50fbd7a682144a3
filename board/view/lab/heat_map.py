"""The win table on the screen. A click picks a cell, or the type at the head of a row."""

from collections.abc import Callable, Collection
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface
from pygame.typing import IntPoint

from board.lab.duels.live_table import LiveTable
from board.view import theme
from board.view.app import App
from board.view.lab.colours import ink, shade
from board.view.pen import Pen
from board.view.theme import TextStyle
from board.view.typefaces import lettering

NAMES, COSTS, TOTALS = 190, 44, 96
LEAST_ROW, MOST_ROW, MOST_COLUMN = 14.5, 72, 104
SCROLLING_ROW = 28
SLANTED_HEADS, NUMBERED_HEADS = 100, 24
LEAST_NAMED = 34
"""Narrower columns are numbered, and the rows with them."""


@lru_cache(maxsize=256)
def _slanted(text: str, pixels: int, colour: theme.Colour) -> Surface:
    short = text if len(text) <= 18 else text[:17] + "…"
    return pygame.transform.rotozoom(lettering(short, theme.REGULAR, pixels * 2, colour), 40, 0.5)


class HeatMap:
    """Draws a win table as coloured cells, with each row's cost and totals."""

    def __init__(
        self, app: App, pick_cell: Callable[[str, str], object], pick_type: Callable[[str], object]
    ) -> None:
        self.app, self.pick_cell, self.pick_type = app, pick_cell, pick_type
        self.scrolled = 0
        """Rows hidden above the top, in a table too long for the screen."""
        self.grid = Rect()
        self._step = 1, 1

    def cell_rect(self, row: int, column: int) -> Rect:
        width, height = self._step
        return Rect(self.grid.x + column * width, self.grid.y + (row - self.scrolled) * height, width, height)

    def draw(
        self, pen: Pen, area: Rect, live_table: LiveTable, picked: tuple[str, ...], changed: Collection[str]
    ) -> None:
        """`picked` is a type, the two of a cell, or nothing."""
        rows, columns = live_table.table.rows, live_table.table.columns
        left = area.x + pen.px(NAMES + COSTS)
        width = max(1, min(pen.px(MOST_COLUMN), (area.right - pen.px(TOTALS) - left) // len(columns)))
        numbered = width < pen.px(LEAST_NAMED)
        top = area.y + pen.px(NUMBERED_HEADS if numbered else SLANTED_HEADS)
        height = min(pen.px(MOST_ROW), (area.bottom - top) // len(rows))
        if height < int(LEAST_ROW * pen.scale):
            height = pen.px(SCROLLING_ROW)
        room = max(1, min(len(rows), (area.bottom - top) // height))
        self.scrolled = max(0, min(self.scrolled, len(rows) - room))
        self.grid, self._step = Rect(left, top, width * len(columns), height * room), (width, height)
        style = TextStyle(theme.REGULAR, min(18, height / pen.scale * 0.98))

        pen.hotspot(self.grid, "The win table", partial(self._click, live_table))
        pointed = self._cell_at(live_table, pen.pointer)
        lit = pointed or picked
        self._draw_heads(pen, live_table, lit[1:], numbered)
        for place in range(self.scrolled, self.scrolled + room):
            name = rows[place]
            self._draw_cells(pen, live_table, place)
            label = f"{place + 1}  {name}" if numbered else name
            if name in changed:
                label += " *"
            colour = (
                theme.BRASS
                if name in lit[:1]
                else theme.MUTED
                if name in live_table.dominated
                else theme.CREAM
            )
            strip = Rect(area.x, self.cell_rect(place, 0).y, left - area.x - pen.px(4), height)
            self._draw_margins(pen, live_table, name, label, strip, style, colour)
        self._draw_picked(pen, live_table, picked)
        if room < len(rows):
            track = Rect(area.right + pen.px(4), top, pen.px(5), self.grid.height)
            y0, tall = (track.height * count // len(rows) for count in (self.scrolled, room))
            pen.box(Rect(track.x, top + y0, track.width, tall), theme.FAINT)
        if pointed:
            self._offer(pen, live_table, *pointed)

    def _cell_at(self, live_table: LiveTable, point: IntPoint) -> tuple[str, ...]:
        """The row and the column of the cell at a pixel, or an empty tuple."""
        if not self.grid.collidepoint(point):
            return ()
        row = live_table.table.rows[(point[1] - self.grid.y) // self._step[1] + self.scrolled]
        column = live_table.table.columns[(point[0] - self.grid.x) // self._step[0]]
        return () if row == column else (row, column)

    def _click(self, live_table: LiveTable) -> None:
        if cell := self._cell_at(live_table, self.app.pointer):
            self.pick_cell(*cell)

    def _draw_heads(self, pen: Pen, live_table: LiveTable, lit: Collection[str], numbered: bool) -> None:
        above = self.grid.y - pen.px(4)
        for place, name in enumerate(live_table.table.columns):
            x, colour = self.cell_rect(0, place).centerx, theme.BRASS if name in lit else theme.MUTED
            if numbered:
                pen.text(f"{place + 1}", TextStyle(theme.REGULAR, 12.5), colour, midbottom=(x, above))
            else:
                head = _slanted(name, pen.px(17), colour)
                pen.surface.blit(head, head.get_rect(bottomleft=(x - pen.px(20), above + pen.px(4))))
        for label, x in ("Cost", self.grid.x - pen.px(10)), ("Won", self.grid.right + pen.px(42)):
            pen.text(label, theme.SMALL, theme.FAINT, bottomright=(x, above))
        pen.text("Mean", theme.SMALL, theme.FAINT, bottomright=(self.grid.right + pen.px(TOTALS - 4), above))

    def _draw_cells(self, pen: Pen, live_table: LiveTable, place: int) -> None:
        table, (width, height) = live_table.table, self._step
        row, gap = table.rows[place], pen.px(2) if height > pen.px(24) else 1
        lettered = height >= 17 and width >= 20
        style = TextStyle(theme.BOLD, min(20, height / pen.scale * 0.66))
        for across, column in enumerate(table.columns):
            rect, record = self.cell_rect(place, across), table.record(row, column)
            rect.size = width - gap, height - gap
            if not record.games:
                pen.surface.fill(theme.PANEL if row == column else theme.CARD, rect)
                continue
            rate = record.win_rate
            pen.surface.fill(shade(rate), rect)
            if lettered:
                pen.text(f"{100 * rate:.0f}", style, ink(rate), center=rect.center)

    def _draw_margins(
        self,
        pen: Pen,
        live_table: LiveTable,
        name: str,
        label: str,
        strip: Rect,
        style: TextStyle,
        colour: theme.Colour,
    ) -> None:
        table, troop, y = live_table.table, live_table.troops[name], strip.centery
        tip = f"{name}: dominated by {live_table.dominated[name]}" if name in live_table.dominated else ""
        if pen.hotspot(strip, name, partial(self.pick_type, name), tip):
            pen.box(strip, theme.CARD, radius=4)
        shown = pen.text(label, style, colour, pen.px(NAMES - 8), midleft=(strip.x + pen.px(6), y))
        if name in live_table.dominated:
            pygame.draw.line(pen.surface, theme.MUTED, (shown.left, y + 1), (shown.right, y + 1))
        pen.text(f"{troop.cost:g}", style, theme.MUTED, pen.px(COSTS), midright=(strip.right - pen.px(6), y))
        if not any(table.record(name, column).games for column in table.columns):
            return
        pen.text(f"{table.wins(name)}", style, colour, midright=(self.grid.right + pen.px(38), y))
        mean = f"{table.mean(name):.0%}"
        pen.text(mean, style, theme.MUTED, midright=(self.grid.right + pen.px(TOTALS - 4), y))

    def _draw_picked(self, pen: Pen, live_table: LiveTable, picked: tuple[str, ...]) -> None:
        rows, columns = live_table.table.rows, live_table.table.columns
        if picked and picked[0] in rows and set(picked[1:]) <= set(columns):
            rect = self.cell_rect(rows.index(picked[0]), columns.index(picked[1]) if picked[1:] else 0)
            rect.width = rect.width if picked[1:] else self.grid.width
            if rect.colliderect(self.grid):
                pygame.draw.rect(pen.surface, theme.NIGHT, rect.inflate(2, 2), pen.px(4))
                pygame.draw.rect(pen.surface, theme.BRASS, rect.inflate(2, 2), pen.px(2.5))

    def _offer(self, pen: Pen, live_table: LiveTable, row: str, column: str) -> None:
        rect = self.cell_rect(live_table.table.rows.index(row), live_table.table.columns.index(column))
        record, label = live_table.table.record(row, column), f"{row} against {column}"
        tip = f"{label}: {record.win_rate:.1%} ± {100 * record.margin:.1f}" if record.games else label
        pen.hotspot(rect, label, partial(self.pick_cell, row, column), tip)
        pygame.draw.rect(pen.surface, theme.WHITE, rect.inflate(2, 2), pen.px(2))
