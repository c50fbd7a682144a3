"""The battle log. A click on an entry opens it to show the sum behind its dice."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from board.engine.events import Event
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
    verdict = event.gist
    dice = dice_picture(pen, event.rolls, 27 if large else 21, inner)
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


class BattleLog:
    """The scrolling list of events. Only the entries in view are drawn."""

    def __init__(self, explaining: bool = False) -> None:
        """With `explaining`, every entry is open, and the list starts at the first."""
        self.explaining = explaining
        self.area = Rect(0, 0, 0, 0)
        self._scrolled = 0
        """Pixels back from the newest entry."""
        self._length = 0
        self._opened: Event | None = None
        self._pictures: dict[tuple[int, int, bool, float], tuple[Event, Surface]] = {}

    def scroll(self, pixels: int) -> None:
        self._scrolled = max(0, self._scrolled + pixels)

    def _toggle(self, event: Event) -> None:
        self._opened = None if self._opened is event else event

    def draw(self, pen: Pen, area: Rect, events: Sequence[Event]) -> None:
        self.area = area
        if len(events) != self._length:
            self._length, self._scrolled = len(events), FAR if self.explaining else 0
        kept, self._pictures = self._pictures, {}
        height = 0
        for event in reversed(events):
            if height >= area.height + self._scrolled:
                break
            key = id(event), area.width, self.explaining or event is self._opened, pen.lettering
            self._pictures[key] = kept.get(key) or (
                event,
                entry_picture(pen, event, *key[1:3], self.explaining),
            )
            height += self._pictures[key][1].height + pen.px(GAP)
        self._scrolled = min(self._scrolled, max(0, height - area.height))
        pen.surface.set_clip(area)
        y = area.top + min(height, area.height + self._scrolled)
        for event, picture in self._pictures.values():
            y -= picture.height + pen.px(GAP)
            rect = pen.surface.blit(picture, (area.x, y))
            if (
                (event.rolls or event.working)
                and rect
                and not self.explaining
                and pen.hotspot(rect, event.headline, partial(self._toggle, event))
            ):
                hint = "close" if event is self._opened else "why?"
                pen.tag(
                    hint,
                    theme.RAISED,
                    theme.CREAM,
                    bottomright=(rect.right - pen.px(4), rect.bottom - pen.px(4)),
                )
        pen.surface.set_clip(None)
