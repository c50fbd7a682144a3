"""The battle log. A click on an entry opens it to show the sum behind its dice, and where it happened."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from board.engine.events import Event
from board.engine.visibility import is_routine_sighting
from board.view import theme
from board.view.battle.cards import draw_lines, lines_height
from board.view.battle.dice import dice_picture
from board.view.pen import Pen

GAP = 5
FAR = 10**6


def entry_picture(like: Pen, event: Event, width: int, opened: bool, large: bool = False) -> Surface:
    pen = like.on(Surface((1, 1)))
    x, inner = pen.px(13), width - pen.px(22)
    if event.is_heading:
        pen.surface = Surface(
            (width, pen.height_of(event.headline, theme.LABEL, inner) + pen.px(4)), pygame.SRCALPHA
        )
        pen.paragraph(event.headline, pen.px(4), pen.px(3), inner, theme.LABEL, theme.BRASS)
        return pen.surface
    style = theme.STRONG if event.rolls or event.working else theme.BODY
    closing, ink = (theme.STRONG, theme.BRASS) if large else (theme.SMALL, theme.MUTED)
    verdict, few = event.gist, sum(len(rolled.faces) for rolled in event.rolls) <= 12
    dice = dice_picture(pen, event.rolls, (42 if few else 30) if large else 21, inner)
    lines = [*event.explanation, *event.working] if opened else []
    dice_height = dice.height + pen.px(6) if event.rolls else dice.height
    height = pen.height_of(event.headline, style, inner) + dice_height + lines_height(pen, lines, inner)
    pen.surface = Surface(
        (width, height + pen.height_of(verdict, closing, inner) + pen.px(10)), pygame.SRCALPHA
    )
    pen.box(pen.surface.get_rect(), theme.CARD, radius=5)
    pen.box(Rect(0, 0, pen.px(4), pen.surface.height), theme.SIDES[event.side], radius=2)
    y = pen.paragraph(event.headline, x, pen.px(5), inner, style)
    pen.surface.blit(dice, (x, y + pen.px(3)))
    y = draw_lines(pen, lines, x, y + dice_height, inner)
    pen.paragraph(verdict, x, y, inner, closing, ink)
    return pen.surface


class Fold(NamedTuple):
    """One line that stands for the routine entries of a turn."""

    events: tuple[Event, ...]


def newest_first(events: Sequence[Event], unfolded: Event | None = None) -> Iterator[Event | Fold]:
    """The rows of a log. Each turn's routine entries give way to a fold under its heading.

    Those of the turn whose first is `unfolded` keep their places as well.
    """
    turn: list[Event] = []
    for event in reversed(events):
        if event.is_heading:
            yield from _folded(turn, unfolded)
            yield event
            turn = []
        else:
            turn.append(event)
    yield from _folded(turn, unfolded)


def _folded(turn: Sequence[Event], unfolded: Event | None) -> Iterator[Event | Fold]:
    routine = tuple(filter(is_routine_sighting, reversed(turn)))
    folding = len(routine) > 1
    for event in turn:
        if not (folding and is_routine_sighting(event)) or routine[0] is unfolded:
            yield event
    if folding:
        yield Fold(routine)


def _fold_picture(like: Pen, fold: Fold, width: int, opened: bool) -> Surface:
    pen = like.on(Surface((width, like.line_height(theme.SMALL) + like.px(4)), pygame.SRCALPHA))
    rect = pen.surface.get_rect().inflate(-pen.px(18), 0)
    verb = pen.text("hide" if opened else "show", theme.SMALL, theme.BRASS, midright=rect.midright)
    text = f"In and out of sight: {len(fold.events)} entries"
    pen.text(text, theme.SMALL, theme.MUTED, verb.x - rect.x, midleft=rect.midleft)
    return pen.surface


class BattleLog:
    """The scrolling list of events. Only the entries in view are drawn."""

    def __init__(self, explaining: bool = False, on_open: Callable[[Event], object] | None = None) -> None:
        """With `explaining`, every entry is open, and the list starts at the first."""
        self.explaining, self._on_open = explaining, on_open
        self.area = Rect(0, 0, 0, 0)
        self.opened: Event | None = None
        self._scrolled = 0
        """Pixels back from the newest entry."""
        self._length, self._just_opened = 0, False
        self._unfolded: Event | None = None
        self._pictures: dict[tuple[object, ...], tuple[Event | Fold, Surface]] = {}

    def scroll(self, pixels: int) -> None:
        self._scrolled = max(0, self._scrolled + pixels)

    def _toggle(self, event: Event) -> None:
        self.opened, self._just_opened = None if self.opened is event else event, True
        if self.opened and self._on_open:
            self._on_open(event)

    def _toggle_fold(self, fold: Fold) -> None:
        self._unfolded = None if self._unfolded is fold.events[0] else fold.events[0]

    def draw(self, pen: Pen, area: Rect, events: Sequence[Event]) -> None:
        self.area = area
        if len(events) != self._length:
            self._length, self._scrolled = len(events), FAR if self.explaining else 0
        kept, self._pictures = self._pictures, {}
        height = 0
        for row in reversed(events) if self.explaining else newest_first(events, self._unfolded):
            if height >= area.height + self._scrolled:
                break
            if isinstance(row, Fold):
                opened = row.events[0] is self._unfolded
                key = id(row.events[0]), len(row.events), area.width, opened, pen.lettering
                paint = partial(_fold_picture, pen, row, area.width, opened)
            else:
                opened = self.explaining or row is self.opened
                key = id(row), 0, area.width, opened, pen.lettering
                paint = partial(entry_picture, pen, row, area.width, opened, self.explaining)
            self._pictures[key] = kept.get(key) or (row, paint())
            height += self._pictures[key][1].height + pen.px(GAP)
            if self._just_opened and row is self.opened:  # it grows upward, and must not leave the list
                self._scrolled = max(self._scrolled, height - area.height)
        self._just_opened = False
        self._scrolled = min(self._scrolled, max(0, height - area.height))
        pen.surface.set_clip(area)
        y = area.top + min(height, area.height + self._scrolled)
        for row, picture in self._pictures.values():
            y -= picture.height + pen.px(GAP)
            rect = pen.surface.blit(picture, (area.x, y))
            if rect and isinstance(row, Fold):
                pen.hotspot(rect, "In and out of sight", partial(self._toggle_fold, row))
            elif rect and isinstance(row, Event) and not (self.explaining or row.is_heading):
                self._make_clickable(pen, rect, row)
        pen.surface.set_clip(None)

    def _make_clickable(self, pen: Pen, rect: Rect, event: Event) -> None:
        if event is self.opened:
            pygame.draw.rect(pen.surface, theme.BRASS, rect, pen.px(1.3), pen.px(5))
            hint = "close"
        elif event.rolls or event.working:
            hint = "why?"
        elif event.changes or event.cues:
            hint = "where?"
        else:
            return
        if pen.hotspot(rect, event.headline, partial(self._toggle, event)):
            pen.tag(
                hint, theme.RAISED, theme.CREAM, bottomright=(rect.right - pen.px(4), rect.bottom - pen.px(4))
            )
