"""Drawing text, boxes and buttons at the window's scale, and noting where they can be clicked."""

from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface
from pygame.typing import IntPoint

from board.view import theme
from board.view.theme import Colour, TextStyle
from board.view.typefaces import lettering, typeface

SMALL_BOX = 20_000
"""Pixels. A box with fewer is kept as a picture."""
LARGEST_ENLARGED = 24


class Hotspot(NamedTuple):
    """An area that can be clicked, or that shows a tip."""

    rect: Rect
    label: str
    action: Callable[[], object] | None
    tip: str = ""


class ButtonStyle(Enum):
    """A button's fill and lettering."""

    PLAIN = theme.CARD, theme.CREAM
    RAISED = theme.RAISED, theme.CREAM
    PRIMARY = theme.BRASS, theme.NIGHT


@lru_cache(maxsize=512)
def _corners(radius: int, colour: Colour, rim: Colour | None, thickness: int) -> Surface:
    """A smooth disc, whose quarters are a box's corners."""
    disc = Surface((radius * 8, radius * 8), pygame.SRCALPHA)
    disc.fill((*(rim or colour), 0))
    pygame.draw.circle(disc, rim or colour, (radius * 4, radius * 4), radius * 4)
    pygame.draw.circle(disc, colour, (radius * 4, radius * 4), (radius - thickness) * 4)
    return pygame.transform.smoothscale(disc, (radius * 2, radius * 2))


def _fill(surface: Surface, colour: Colour, rect: Rect) -> None:
    """SDL's own fill goes round the processor's cache, which makes it three times slower on a tall strip."""
    if rect := rect.clip(surface.get_clip()):
        left, top, right, bottom = rect.left, rect.top, rect.right - 1, rect.bottom - 1
        pygame.draw.polygon(surface, colour, [(left, top), (right, top), (right, bottom), (left, bottom)])


def _paint_box(
    surface: Surface, rect: Rect, colour: Colour, corner: int, rim: Colour | None, edge: int
) -> None:
    """No pixel is painted twice, since a box may be as large as the table."""
    x, y, width, height = rect
    across, down = width - 2 * corner, height - 2 * corner
    parts = [
        (colour, Rect(x + edge, y + corner, width - 2 * edge, down)),
        *((colour, Rect(x + corner, top, across, corner - edge)) for top in (y + edge, rect.bottom - corner)),
    ]
    if rim:
        parts += [(rim, Rect(x + corner, top, across, edge)) for top in (y, rect.bottom - edge)]
        parts += [(rim, Rect(left, y + corner, edge, down)) for left in (x, rect.right - edge)]
    for fill, part in parts:
        _fill(surface, fill, part)
    disc = _corners(corner, colour, rim, edge)
    for x, left in (rect.left, 0), (rect.right - corner, corner):
        for y, top in (rect.top, 0), (rect.bottom - corner, corner):
            surface.blit(disc, (x, y), (left, top, corner, corner))


@lru_cache(maxsize=256)
def _box(size: tuple[int, int], colour: Colour, corner: int, rim: Colour | None, edge: int) -> Surface:
    picture = Surface(size, pygame.SRCALPHA)
    _paint_box(picture, picture.get_rect(), colour, corner, rim, edge)
    return picture


@lru_cache(maxsize=4096)
def _width(text: str, file: str, pixels: int) -> int:
    return typeface(file, pixels).width(text)


@lru_cache(maxsize=1024)
def _wrapped(text: str, file: str, pixels: int, width: int) -> tuple[str, ...]:
    if "\n" in text:
        return tuple(line for part in text.split("\n") for line in _wrapped(part, file, pixels, width))
    font, lines = typeface(file, pixels), [""]
    for word in text.split(" "):
        longer = f"{lines[-1]} {word}" if lines[-1] else word
        if lines[-1] and font.width(longer) > width:
            lines.append(word)
        else:
            lines[-1] = longer
        while len(last := lines[-1]) > 1 and font.width(last) > width:  # as a long path may be
            fits = max(1, bisect(range(1, len(last)), width, key=lambda end: font.width(last[:end])))
            lines[-1:] = last[:fits], last[fits:]
    return tuple(line.strip() for line in lines)


@lru_cache(maxsize=1024)
def _fitted(text: str, file: str, pixels: int, width: int) -> tuple[str, int]:
    """Text that is too long shrinks a little, and is then cut short."""
    for size in range(pixels, round(pixels * 0.78) - 1, -1):
        font = typeface(file, size)
        if font.width(text) <= width:
            return text, size
    while text and font.width(text + "…") > width:
        text = text[:-1]
    return text + "…", size


class Pen:
    """Draws on a surface, and collects the hotspots of what it draws.

    Lengths given to `px`, and the sizes of type, are those of a window 1600 by 900.
    """

    def __init__(
        self,
        surface: Surface,
        scale: float,
        pointer: IntPoint = (-1, -1),
        lettering: float = 1.0,
        counters: bool = False,
        live: bool = False,
    ) -> None:
        """`lettering` enlarges the type alone."""
        self.surface, self.scale, self.pointer, self.lettering = surface, scale, pointer, lettering
        self.counters = counters
        """Whether troops are drawn as flat counters, instead of as miniatures."""
        self.live = live
        """Whether it draws a frame of the window, which can't wait for a sprite as a still picture does."""
        self.hotspots: list[Hotspot] = []

    def on(self, surface: Surface) -> "Pen":
        """A pen with the same scale for another surface."""
        return Pen(surface, self.scale, lettering=self.lettering, counters=self.counters, live=self.live)

    def enlarged(self, factor: float) -> "Pen":
        """A pen for the same surface and the same buttons."""
        larger = Pen(
            self.surface, self.scale * factor, self.pointer, self.lettering, self.counters, self.live
        )
        larger.hotspots = self.hotspots
        return larger

    @contextmanager
    def within(self, rect: Rect) -> Iterator[None]:
        """Clips drawing and clicking to a rectangle."""
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def px(self, length: float) -> int:
        """Converts a length in the design to pixels. The result is at least 1."""
        pixels = round(length * self.scale)
        return pixels if pixels > 0 else 1

    def type_size(self, style: TextStyle) -> int:
        """The size of a style in pixels. The player's text size does not enlarge titles."""
        return self.px(max(style.size, min(style.size * self.lettering, LARGEST_ENLARGED)))

    def line_height(self, style: TextStyle) -> int:
        return max(self.px(style.size * 1.25), round(self.type_size(style) * 1.15))

    def width_of(self, text: str, style: TextStyle) -> int:
        return _width(text, style.file, self.type_size(style))

    def text(
        self,
        text: str,
        style: TextStyle = theme.BODY,
        colour: Colour = theme.CREAM,
        width: int | None = None,
        **anchor: IntPoint,
    ) -> Rect:
        """Draws one line, and returns its rectangle. `anchor` is a point of a Rect, as `midleft=(x, y)`."""
        pixels = self.type_size(style)
        if width is not None:
            text, pixels = _fitted(text, style.file, pixels, width)
        picture = lettering(text, style.file, pixels, colour)
        rect = picture.get_rect(**anchor)
        self.surface.blit(picture, rect.move(0, pixels // 14))  # these fonts sit high in their line
        return rect

    def wrap(self, text: str, style: TextStyle, width: int) -> tuple[str, ...]:
        return _wrapped(text, style.file, self.type_size(style), width) if text else ()

    def height_of(self, text: str, style: TextStyle, width: int) -> int:
        return len(self.wrap(text, style, width)) * self.line_height(style)

    def fitting(self, text: str, style: TextStyle, width: int, height: int) -> TextStyle:
        """The style, or a smaller one if a paragraph would otherwise be too tall."""
        styles = [style._replace(size=style.size * share) for share in (1, 0.92, 0.84, 0.76, 0.68)]
        return next((other for other in styles if self.height_of(text, other, width) <= height), styles[-1])

    def paragraph(
        self,
        text: str,
        x: int,
        y: int,
        width: int,
        style: TextStyle = theme.BODY,
        colour: Colour = theme.CREAM,
    ) -> int:
        """Draws wrapped text, and returns the y below its last line."""
        for line in self.wrap(text, style, width):
            self.text(line, style, colour, width, midleft=(x, y + self.line_height(style) // 2))
            y += self.line_height(style)
        return y

    def fill(self, rect: Rect, colour: Colour) -> None:
        _fill(self.surface, colour, rect)

    def box(self, rect: Rect, colour: Colour, radius: float = 7, rim: Colour | None = None) -> None:
        if rect.width < 2 or rect.height < 2:
            return
        corner, edge = min(self.px(radius), rect.width // 2, rect.height // 2), self.px(1.3) if rim else 0
        if rect.width * rect.height < SMALL_BOX:
            self.surface.blit(_box(rect.size, colour, corner, rim, edge), rect)
        else:
            _paint_box(self.surface, rect, colour, corner, rim, edge)

    def tag(
        self,
        text: str,
        fill: Colour = theme.CREAM,
        colour: Colour = theme.NIGHT,
        style: TextStyle = theme.LABEL,
        within: Rect | None = None,
        **anchor: IntPoint,
    ) -> Rect:
        """Text on a pill."""
        within = within or self.surface.get_rect()
        width = min(self.width_of(text, style) + self.px(20), within.width)
        rect = Rect(0, 0, width, round(self.type_size(style) * 1.45)).move_to(**anchor).clamp(within)
        self.box(rect, fill, radius=99)
        self.text(text, style, colour, width - self.px(16), center=rect.center)
        return rect

    def hotspot(self, rect: Rect, label: str, action: Callable[[], object] | None, tip: str = "") -> bool:
        """Makes an area clickable, and says whether the pointer is on it."""
        rect = rect.clip(self.surface.get_clip())
        self.hotspots.append(Hotspot(rect, label, action, tip))
        return rect.collidepoint(self.pointer)

    def button(
        self,
        rect: Rect,
        label: str,
        action: Callable[[], object] | None,
        look: ButtonStyle = ButtonStyle.PLAIN,
        tip: str = "",
        style: TextStyle = theme.STRONG,
    ) -> None:
        """Draws a button. With no action it is greyed out, and its tip should say why."""
        fill, colour = look.value
        if self.hotspot(rect, label, action, tip) and action:
            fill = theme.mix(fill, theme.WHITE, 0.14)
        if action is None:
            fill, colour = theme.mix(theme.CARD, theme.PANEL, 0.4), theme.FAINT
        self.box(rect, fill)
        self.text(label, style, colour, rect.width - self.px(8), center=rect.center)

    def columns(self, rect: Rect, number: int, gap: float = 6) -> list[Rect]:
        """Splits a rectangle into equal columns."""
        step = (rect.width + self.px(gap)) / number
        return [
            Rect(rect.x + round(step * at), rect.y, round(step) - self.px(gap), rect.height)
            for at in range(number)
        ]

    def note(
        self,
        text: str,
        within: Rect,
        rim: Colour = theme.FAINT,
        clear_of: Rect | None = None,
        **anchor: IntPoint,
    ) -> Rect:
        """A short message in a dark box. With no room under what it must be `clear_of`, it goes above."""
        pad, most = self.px(10), min(self.px(440), within.width - self.px(30))
        width = max(self.width_of(line, theme.BODY) for line in self.wrap(text, theme.BODY, most))
        rect = Rect(0, 0, min(width, most) + 2 * pad, self.height_of(text, theme.BODY, most) + pad)
        rect = rect.move_to(**anchor)
        if clear_of and rect.bottom > within.bottom:
            rect.bottom = clear_of.top - (rect.top - clear_of.bottom)
        rect = rect.clamp(within)
        self.box(rect, theme.NIGHT, rim=rim)
        self.paragraph(text, rect.x + pad, rect.y + pad // 2, most)
        return rect
