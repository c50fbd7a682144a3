"""A box of several lines to type or paste in. pygame_gui's own fails on "<" and "&", and on some edits."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import Event, Rect

from board.view import theme
from board.view.keyboard import KEY_REPEAT
from board.view.pen import Pen
from board.view.widgets.controls import Scroller

REPEAT_MILLISECONDS = 500, 25
UNSHOWN = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufeff]")
MOST_UNDOS = 200


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


class TextArea:
    """It takes every key that edits, so a screen can have only one. Pass it events before any button."""

    def __init__(self, label: str, hint: str, longest: int, changed: Callable[[], object]) -> None:
        """A change that would make it longer than `longest` is not made, and sets `overflowed`."""
        self.label, self.hint, self.longest, self._changed = label, hint, longest, changed
        self.text, self.overflowed = "", False
        self.cursor = self._anchor = 0
        self._earlier: list[tuple[str, int]] = []
        self._scroller, self._follow, self._dragging = Scroller(), False, False
        self._starts = [0]
        """Where each line begins, as last drawn."""
        self._wrapped_for: object = None
        self._rect, self._origin, self._step = Rect(), (0, 0), 1
        self._width_of: Callable[[str], int] = len
        pygame.key.set_repeat(*REPEAT_MILLISECONDS)

    @property
    def _selection(self) -> slice:
        return slice(*sorted((self.cursor, self._anchor)))

    def show(self, text: str) -> None:
        """Starts afresh with a text, without calling `changed`."""
        self.text, self.overflowed, self._earlier = text, False, []
        self._move(0)

    def replace_all(self, text: str) -> None:
        self._anchor, self.cursor = 0, len(self.text)
        self._insert(text)

    def _insert(self, typed: str) -> None:
        typed = UNSHOWN.sub("", typed[: 2 * self.longest + 2].replace("\r\n", "\n").replace("\r", "\n"))
        chosen = self._selection
        text = self.text[: chosen.start] + typed + self.text[chosen.stop :]
        self.overflowed = len(text) > self.longest
        if not self.overflowed:
            self._earlier = [*self._earlier[-MOST_UNDOS:], (self.text, self.cursor)]
            self._set(text, chosen.start + len(typed))

    def _set(self, text: str, cursor: int) -> None:
        before, self.text = self.text, text
        self._move(cursor)
        if text != before:
            self._changed()

    def _move(self, place: int, selecting: bool = False) -> None:
        self.cursor, self._follow = max(0, min(place, len(self.text))), True
        if not selecting:
            self._anchor = self.cursor

    def consumes(self, event: Event, pointer: tuple[int, int]) -> bool:
        if self._scroller.consumes(event, pointer):
            return True
        if event.type == pygame.TEXTINPUT:
            self._insert(event.text)
        elif event.type in (pygame.KEYDOWN, KEY_REPEAT) and event.key != pygame.K_ESCAPE:
            if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT:
                self._command(event.key)
            else:
                self._key(event.key, selecting=bool(event.mod & pygame.KMOD_SHIFT))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and self._rect.collidepoint(pointer):
            self._dragging = True
            self._move(self._place_at(pointer), selecting=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        elif event.type == pygame.MOUSEMOTION and self._dragging:
            self._move(self._place_at(pointer), selecting=True)
        elif event.type == pygame.MOUSEBUTTONUP and self._dragging:
            self._dragging = False
        else:
            return False
        return True

    def _command(self, key: int) -> None:
        if key == pygame.K_a:
            self._anchor, self.cursor = 0, len(self.text)
        elif key == pygame.K_v and (pasted := clipboard_text()):
            self._insert(pasted)
        elif key == pygame.K_z and self._earlier:
            self.overflowed = False
            self._set(*self._earlier.pop())
        elif key in (pygame.K_c, pygame.K_x) and self.cursor != self._anchor:
            with suppress(pygame.error):
                pygame.scrap.put_text(self.text[self._selection])
                if key == pygame.K_x:
                    self._insert("")

    def _key(self, key: int, selecting: bool) -> None:
        line = self._line_of(self.cursor)
        start, end = self._span(line)
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._insert("\n")
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self.cursor == self._anchor:
                self._move(self.cursor + (1 if key == pygame.K_DELETE else -1), selecting=True)
            self._insert("")
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            self._move(self.cursor + (1 if key == pygame.K_RIGHT else -1), selecting)
        elif key in (pygame.K_UP, pygame.K_DOWN):
            across = self._width_of(self.text[start : self.cursor])
            self._move(self._place_in(line + (1 if key == pygame.K_DOWN else -1), across), selecting)
        elif key in (pygame.K_HOME, pygame.K_END):
            self._move(start if key == pygame.K_HOME else end, selecting)

    def _line_of(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def _span(self, line: int) -> tuple[int, int]:
        """Without the space or the line's end that parts it from the next."""
        start = self._starts[line]
        if line + 1 == len(self._starts):
            return start, len(self.text)
        end = self._starts[line + 1]
        return start, end - self.text[end - 1 : end].isspace()

    def _place_at(self, pointer: tuple[int, int]) -> int:
        return self._place_in((pointer[1] - self._origin[1]) // self._step, pointer[0] - self._origin[0])

    def _place_in(self, line: int, across: int) -> int:
        if not 0 <= line < len(self._starts):
            return 0 if line < 0 else len(self.text)
        start, end = self._span(line)
        places = range(start, max(start, end) + 1)
        return min(places, key=lambda place: abs(self._width_of(self.text[start:place]) - across))

    def _wrap(self, width: int) -> None:
        self._starts, start = [], 0
        for paragraph in self.text.split("\n"):
            self._starts.append(start)
            while (fits := self._fitting(paragraph, width)) < len(paragraph):
                taken = max(paragraph.rfind(gap, 0, fits + 1) for gap in " \t") + 1 or fits
                paragraph, start = paragraph[taken:], start + taken
                self._starts.append(start)
            start += len(paragraph) + 1

    def _fitting(self, text: str, width: int) -> int:
        """How many characters fit on a line. No more than one is drawn to a pixel."""
        if len(text) <= width and self._width_of(text) <= width:
            return len(text)
        ends = range(1, min(len(text), width) + 1)
        return max(1, bisect_left(ends, width, key=lambda end: self._width_of(text[:end])))

    def draw(self, pen: Pen, rect: Rect) -> None:
        pen.box(rect, theme.NIGHT, rim=theme.RAISED)
        pen.hotspot(rect, self.label, None)
        area, step = rect.inflate(-pen.px(20), -pen.px(16)), pen.line_height(theme.BODY)
        self._rect, self._step = rect, step
        self._width_of = lambda text: pen.width_of(text.replace("\t", " "), theme.BODY)
        width = area.width - pen.px(Scroller.BAR + 4)
        if self._wrapped_for != (wanted := (self.text, width, pen.type_size(theme.BODY))):
            self._wrapped_for = wanted
            self._wrap(width)
        if self._follow:
            line, self._follow = self._line_of(self.cursor), False
            self._scroller.reveal(line * step, (line + 1) * step)
        for line, row in self._scroller.rows(pen, area, len(self._starts), step):
            self._origin = row.x, row.y - line * step
            self._draw_line(pen, row.move_to(height=step), line)
        if not self.text:
            pen.paragraph(self.hint, area.x + pen.px(4), area.y, width, colour=theme.FAINT)

    def _draw_line(self, pen: Pen, row: Rect, line: int) -> None:
        (start, end), chosen = self._span(line), self._selection

        def across(place: int) -> int:
            return row.x + self._width_of(self.text[start : max(start, min(place, end))])

        left, right = across(chosen.start), across(chosen.stop)
        pen.fill(Rect(left, row.y, right - left, row.height), theme.mix(theme.BRASS, theme.NIGHT, 0.6))
        pen.text(self.text[start:end].replace("\t", " "), midleft=row.midleft)
        if line == self._line_of(self.cursor):
            pen.fill(Rect(across(self.cursor), row.y, pen.px(2), row.height), theme.BRASS)
