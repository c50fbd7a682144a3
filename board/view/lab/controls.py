"""The lab's small controls."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect

from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.routes import Callback
from board.view.table.portraits import portrait_of
from rules.profiles import Profile

Value = TypeVar("Value")
LESS, MORE = "Less ", "More "


def stepper(
    pen: Pen,
    rect: Rect,
    name: str,
    value: str,
    less: Callback | None,
    more: Callback | None,
    colour: theme.Colour = theme.CREAM,
) -> None:
    """Draws a value between two arrows. The mouse wheel works it too: see `wheel_label`."""
    pen.box(rect, theme.CARD)
    pen.hotspot(rect, name, None)
    side = min(rect.height, pen.px(30))
    for label, action, x, way in (LESS, less, rect.x, -1), (MORE, more, rect.right - side, 1):
        end = Rect(x, rect.y, side, rect.height)
        if pen.hotspot(end, label + name, action) and action:
            pen.box(end, theme.RAISED)
        reach, (x, y) = pen.px(5), end.center
        arrow = (x + way * reach, y), (x - way * reach * 0.6, y - reach), (x - way * reach * 0.6, y + reach)
        pygame.draw.polygon(pen.surface, theme.BRASS if action else theme.RAISED, arrow)
    pen.text(value, theme.STRONG, colour, rect.width - 2 * side, center=rect.center)


def wheel_label(label: str, up: bool) -> str:
    """The label of the arrow that the wheel presses, over any part of a stepper."""
    return (MORE if up else LESS) + label.removeprefix(LESS).removeprefix(MORE)


def chooser(
    pen: Pen,
    rect: Rect,
    name: str,
    choices: Mapping[str, Value],
    now: Value,
    choose: Callable[[Value], object],
) -> None:
    """Steps round a few named values."""
    values = list(choices.values())
    place = values.index(now)
    before, after = (partial(choose, values[(place + step) % len(values)]) for step in (-1, 1))
    stepper(pen, rect, name, list(choices)[place], before, after)


def portrait(pen: Pen, troop: Profile, side: Side, size: float, **anchor: tuple[int, int]) -> Rect:
    sprite = portrait_of(pen, troop, side, pen.px(size))
    return pen.surface.blit(sprite, sprite.get_rect(**anchor))
