"""The store of sprites. One takes longer to make than a frame lasts, so the window's are made in a thread."""

import math
import threading
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from board.files.figure_pictures import decode_picture
from board.read_file import Unreadable
from board.table.sides import Side
from board.view.miniatures.raycast import render
from board.view.miniatures.recipes import FigurePose, Miniature, slots_for, solids_of

FACINGS = 32
SIZES_PER_DOUBLING = 8
"""A sprite is shown unstretched at any zoom that rounds to its own size, and so is within 5% of true."""
FINEST = 108
"""Pixels to the inch, beyond which a sprite is enlarged instead of cast afresh."""
MOST_BYTES = 32_000_000
MOST_WAITING = 200


class FigureSprite(NamedTuple):
    picture: Surface
    anchor: tuple[int, int]
    """The pixel on which the middle of its feet falls."""
    final: bool = True
    """False while it stands in for one that is not made yet."""

    def placed(self, pixel: tuple[float, float]) -> tuple[Surface, tuple[int, int]]:
        """The arguments of a blit that stands it on a pixel."""
        return self.picture, (round(pixel[0]) - self.anchor[0], round(pixel[1]) - self.anchor[1])


class _View(NamedTuple):
    """A figure from one side."""

    figure: Miniature
    facing: int
    shadow: bool

    @property
    def family(self) -> tuple[str, Side, bool]:
        """Sprites of one family can stand in for each other."""
        return self.figure.words, self.figure.side, self.figure.pose is FigurePose.FALLEN

    def unlikeness(self, other: "_View") -> int:
        turn = (self.facing - other.facing) % FACINGS
        differences = (self.figure != other.figure) + 4 * (self.shadow != other.shadow)
        return 3 * min(turn, FACINGS - turn) + 2 * differences


class _Key(NamedTuple):
    view: _View
    size: int


def facing_of(heading: float) -> int:
    return round(heading * FACINGS / 360) % FACINGS


def size_of(inch: float) -> int:
    """The step of size that is used at so many pixels to the inch."""
    return round(math.log2(inch) * SIZES_PER_DOUBLING)


def _cut_out(figure: Miniature, facing: int, inch: float) -> FigureSprite:
    """A player's own picture, upright like a paper figure. It is mirrored when it faces left."""
    image = decode_picture(figure.picture)
    picture = pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")
    factor = max(0.75, figure.base) * inch * min(1.15 / image.width, 1.5 / image.height)
    picture = pygame.transform.smoothscale(picture, [max(1, round(side * factor)) for side in image.size])
    picture = pygame.transform.flip(picture, facing > FACINGS / 2, False)
    if figure.pose is FigurePose.FALLEN:
        picture = pygame.transform.rotate(picture, 90)
        return FigureSprite(picture, picture.get_rect().center)
    return FigureSprite(picture, (picture.width // 2, round(picture.height * 0.92)))


def _cast(key: _Key) -> FigureSprite:
    inch = 2 ** (key.size / SIZES_PER_DOUBLING)
    figure, facing, shadow = key.view
    if figure.picture:
        with suppress(Unreadable):  # as from a damaged save, when the model stands in
            return _cut_out(figure, facing, inch)
    true_plan = "plan" in slots_for(figure.words)
    rgba, (x, y) = render(solids_of(figure), facing * 360 / FACINGS, inch, shadow, true_plan)
    # In the display's own order of bytes, a blit is several times faster.
    picture = pygame.image.frombytes(rgba[..., [2, 1, 0, 3]].tobytes(), rgba.shape[1::-1], "BGRA")
    used = picture.get_bounding_rect(4)
    return FigureSprite(picture.subsurface(used).copy(), (x - used.x, y - used.y))


def _resized(sprite: FigureSprite, steps: int, final: bool) -> FigureSprite:
    if not steps:
        return sprite._replace(final=final)
    factor = 2 ** (steps / SIZES_PER_DOUBLING)
    scale = pygame.transform.smoothscale_by if final else pygame.transform.scale_by
    x, y = sprite.anchor
    return FigureSprite(scale(sprite.picture, factor), (round(x * factor), round(y * factor)), final)


_enlarged = lru_cache(maxsize=32)(_resized)


def _bytes_of(sprite: FigureSprite) -> int:
    return 4 * sprite.picture.width * sprite.picture.height + 1000


class SpriteStore:
    """Keeps the sprites that were used last, up to a number of bytes. Any thread may use it."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.made = 0
        """How many have been made. When it changes, a stand-in may have a better replacement."""
        self.bytes = 0
        self.threaded = True
        """Without a thread, the sprites that are asked for wait for `finish`."""
        self.on_made: Callable[[], object] = lambda: None
        """Called in the thread, after each sprite."""
        self._most_bytes = most_bytes
        self._sprites: OrderedDict[_Key, FigureSprite] = OrderedDict()
        self._families: dict[tuple[str, Side, bool], dict[_View, set[int]]] = {}
        """The sizes that are kept of each view."""
        self._waiting: OrderedDict[_Key, None] = OrderedDict()
        self._lock = threading.Lock()
        self._worker: threading.Thread | None = None

    def get(
        self,
        figure: Miniature,
        heading: float,
        inch: float,
        wait: bool = True,
        shadow: bool = True,
        order: bool = True,
        meanwhile: FigureSprite | None = None,
    ) -> FigureSprite | None:
        """A figure at a heading in degrees, and at so many pixels to the inch.

        Without `wait`, one that is not made yet is ordered from the thread, unless `order` is false, and the
        nearest is returned meanwhile. That is None if there is nothing like it. A caller that has kept the
        last stand-in passes it as `meanwhile`, which saves the search.
        """
        size = size_of(inch)
        key = _Key(_View(figure, facing_of(heading), shadow), min(size, size_of(FINEST)))
        with self._lock:
            if sprite := self._sprites.get(key):
                self._sprites.move_to_end(key)
            elif not wait:
                if order:
                    self._order(key)
                return meanwhile or self._stand_in(key.view, size)
        sprite = sprite or self._make(key)
        return sprite if size == key.size else _enlarged(sprite, size - key.size, True)

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def finish(self) -> None:
        """Returns once everything that was ordered is made."""
        if worker := self._worker:
            worker.join()
        self._work()

    def cancel(self) -> None:
        """Forgets what was ordered, as when the zoom has changed."""
        with self._lock:
            self._waiting.clear()

    def _stand_in(self, view: _View, size: int) -> FigureSprite | None:
        family = self._families.get(view.family)
        if not family:
            return None
        view = view if view in family else min(family, key=view.unlikeness)
        nearest = min(family[view], key=lambda kept: abs(kept - size))
        return _resized(self._sprites[_Key(view, nearest)], size - nearest, final=False)

    def _order(self, key: _Key) -> None:
        self._waiting[key] = None
        if len(self._waiting) > MOST_WAITING:
            self._waiting.popitem(last=False)
        if self.threaded and self._worker is None:
            self._worker = threading.Thread(target=self._work, name="sprites", daemon=True)
            self._worker.start()

    def _next(self) -> _Key | None:
        """The latest order, but first any that has no stand-in."""
        with self._lock:
            if not self._waiting:
                self._worker = None
                return None
            key = max(reversed(self._waiting), key=lambda order: not self._families.get(order.view.family))
            del self._waiting[key]
            return key

    def _work(self) -> None:
        while key := self._next():
            if key not in self._sprites:
                self._make(key)
                self.on_made()

    def _make(self, key: _Key) -> FigureSprite:
        sprite = _cast(key)
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self._families.setdefault(key.view.family, {}).setdefault(key.view, set()).add(key.size)
                self.bytes += _bytes_of(sprite)
            self.made += 1
            while self.bytes > self._most_bytes:
                (view, size), dropped = self._sprites.popitem(last=False)
                family = self._families[view.family]
                family[view].remove(size)
                if not family[view]:
                    del family[view]
                self.bytes -= _bytes_of(dropped)
        return sprite


SPRITES = SpriteStore()
