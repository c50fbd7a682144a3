"""A value between two arrows, which the mouse wheel works too."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import pygame
from pygame import Event, Rect

from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.routes import Callback

Value = TypeVar("Value")
LESS, MORE = "Less ", "More "
STRIDE = 10


def stepper(
    pen: Pen,
    rect: Rect,
    name: str,
    value: str,
    less: Callback | None,
    more: Callback | None,
    colour: theme.Colour = theme.CREAM,
    typed: Callback | None = None,
) -> None:
    """Draws a value between two arrows. A click on it calls `typed`. For the wheel, see `turn_wheel`."""
    pen.box(rect, theme.CARD)
    pen.hotspot(rect, name, typed)
    side = min(rect.height, pen.px(30))
    for label, action, x, way in (LESS, less, rect.x, -1), (MORE, more, rect.right - side, 1):
        end = Rect(x, rect.y, side, rect.height)
        if pen.hotspot(end, label + name, action) and action:
            pen.box(end, theme.RAISED)
        reach, (x, y) = pen.px(5), end.center
        arrow = (x + way * reach, y), (x - way * reach * 0.6, y - reach), (x - way * reach * 0.6, y + reach)
        pygame.draw.polygon(pen.surface, theme.BRASS if action else theme.RAISED, arrow)
    pen.text(value, theme.STRONG, colour, rect.width - 2 * side, center=rect.center)


def turn_wheel(app: App, event: Event) -> bool:
    """Over any part of a stepper, the wheel presses an arrow. Returns True if the event was that."""
    if not (event.type == pygame.MOUSEWHEEL and event.y and (under := app.hotspot_at(app.pointer))):
        return False
    wanted = (MORE if event.y > 0 else LESS) + under.label.removeprefix(LESS).removeprefix(MORE)
    arrow = next(
        (spot for spot in app.hotspots if spot.label == wanted and spot.rect.y == under.rect.y), None
    )
    if arrow and arrow.action:
        arrow.action()
    return arrow is not None


def stepped(value: float, step: float, least: float, most: float) -> float:
    """After one click, which with Shift held is many steps. It goes no lower than one step, but to 0."""
    stride = STRIDE if pygame.key.get_mods() & pygame.KMOD_SHIFT else 1
    return min(most, max(least and max(least, abs(step)), value + step * stride))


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
