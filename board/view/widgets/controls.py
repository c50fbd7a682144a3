"""Small controls drawn with the pen: a scrolling area, a number with − and +, and rows of switches."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from board.engine.games import REFEREES
from board.engine.referee import Referee
from board.view import theme
from board.view.pen import ButtonStyle, Pen

NOTCH = 70


class Scroller:
    """An area that scrolls by the wheel or by its bar. Its screen must pass it events before any button."""

    BAR = 14

    def __init__(self) -> None:
        self.offset = 0
        self.height = 0
        """Of what it holds, in pixels. It may be set while drawing."""
        self._area, self._track = Rect(), Rect()
        self._notch, self._held = NOTCH, False

    def consumes(self, event: Event, pointer: tuple[int, int]) -> bool:
        if event.type == pygame.MOUSEWHEEL and self._area.collidepoint(pointer):
            self.offset -= round(event.precise_y * self._notch)
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self._held = self._track.collidepoint(pointer)
        elif event.type == pygame.MOUSEBUTTONUP and self._held:
            self._held = False
            return True
        if self._held and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            share = (pointer[1] - self._area.y) / self._area.height
            self.offset = round(share * self.height - self._area.height / 2)
            return True
        return False

    def reveal(self, top: int, bottom: int) -> None:
        """Scrolls a span into view. It is given in pixels from the top of the contents."""
        self.offset = min(top, max(self.offset, bottom - self._area.height))

    @contextmanager
    def over(self, pen: Pen, area: Rect, height: int | None = None) -> Iterator[Rect]:
        """Clips drawing to an area, and yields the area shifted by the scroll, less room for the bar."""
        self._area, self._notch = area, pen.px(NOTCH)
        self.height = self.height if height is None else height
        self.offset = max(0, min(self.offset, self.height - area.height))
        clip, bar = pen.surface.get_clip(), pen.px(self.BAR)
        pen.surface.set_clip(area.clip(clip))
        yield Rect(area.x, area.y - self.offset, area.width - bar, area.height)
        pen.surface.set_clip(clip)
        overflows = self.height > area.height > 0
        self._track = Rect(area.right - bar, area.y, bar, area.height if overflows else 0)
        if self._track:
            thumb = max(pen.px(24), area.height**2 // self.height)
            y = (area.height - thumb) * min(1, self.offset / (self.height - area.height))
            pen.box(Rect(area.right - bar // 2, area.y, bar // 2, area.height), theme.CARD)
            pen.box(Rect(area.right - bar // 2, area.y + y, bar // 2, thumb), theme.FAINT)

    def rows(self, pen: Pen, area: Rect, count: int, step: int) -> Iterator[tuple[int, Rect]]:
        """The rows that are in view, each with its number."""
        with self.over(pen, area, count * step) as inner:
            for number in range(self.offset // step, min(count, (self.offset + area.height) // step + 1)):
                yield number, Rect(inner.x, inner.y + number * step, inner.width, step - pen.px(4))


def stepper(
    pen: Pen,
    rect: Rect,
    noun: str,
    value: int,
    change: Callable[[int], object],
    typed: Callable[[], object],
    step: int = 1,
) -> None:
    """Draws a number between − and +. A click on the number calls `typed`. Shift takes five steps."""

    def stride(way: int) -> None:
        change(value + way * step * (5 if pygame.key.get_mods() & pygame.KMOD_SHIFT else 1))

    end = Rect(rect.topleft, (rect.height, rect.height))
    pen.box(rect, theme.NIGHT)
    pen.hotspot(rect, f"Type {noun}", typed, f"Click to type the {noun}")
    pen.text(f"{value:,}" if value else "none", theme.STRONG, center=rect.center)
    for cell, sign, label, way in (end, "−", "Fewer", -1), (end.move_to(right=rect.right), "+", "More", 1):
        sign_button(pen, cell, sign, f"{label} {noun}", partial(stride, way))


def sign_button(
    pen: Pen, rect: Rect, sign: str, label: str, action: Callable[[], object], tip: str = ""
) -> None:
    hovered = pen.hotspot(rect, label, action, tip)
    pen.box(rect, theme.mix(theme.RAISED, theme.WHITE, 0.14 if hovered else 0))
    pen.text(sign, theme.LARGE, center=rect.center)


def tick_row(pen: Pen, row: Rect, name: str, label: str, ticked: bool, toggle: Callable[[], object]) -> None:
    """A row with a box that a click ticks or clears. `name` is that of its hotspot."""
    hovered = pen.hotspot(row, name, toggle)
    pen.box(row, theme.RAISED if hovered else theme.CARD)
    tick = Rect(0, 0, pen.px(18), pen.px(18)).move_to(midleft=(row.x + pen.px(9), row.centery))
    pen.box(tick, theme.BRASS if ticked else theme.NIGHT, radius=4, rim=theme.FAINT)
    x = tick.right + pen.px(10)
    pen.text(label, width=row.right - x - pen.px(6), midleft=(x, row.centery))


class Chip(NamedTuple):
    """A small button that is lit while it is on."""

    label: str
    on: bool
    action: Callable[[], object]
    tip: str = ""


def chips(pen: Pen, x: int, y: int, width: int, row: Iterable[Chip], height: float = 30) -> int:
    """Draws chips in as many lines as they need. Returns the y below them."""
    cell, gap = Rect(x, y, 0, pen.px(height)), pen.px(5)
    for chip in row:
        cell.width = min(width, pen.width_of(chip.label, theme.LABEL) + pen.px(20))
        if cell.right > x + width:
            cell.topleft = x, cell.bottom + gap
        look = ButtonStyle.PRIMARY if chip.on else ButtonStyle.RAISED
        pen.button(cell.copy(), chip.label, chip.action, look, chip.tip, theme.LABEL)
        cell.x = cell.right + gap
    return cell.bottom


def rules_tabs(
    pen: Pen, area: Rect, title: str, chosen: Referee, choose: Callable[[Referee], object]
) -> None:
    """A screen's title, and a tab for each game."""
    x = pen.text(title, theme.TITLE, theme.BRASS, midleft=(area.x, area.y + pen.px(18))).right + pen.px(30)
    for referee in REFEREES.values():
        tab = Rect(x, area.y, pen.width_of(referee.title, theme.STRONG) + pen.px(30), pen.px(36))
        if referee is chosen:
            pen.button(tab, referee.title, lambda: None, ButtonStyle.PRIMARY)
        else:
            pen.button(tab, referee.title, partial(choose, referee))
        x = tab.right + pen.px(8)
