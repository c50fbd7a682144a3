"""What a map may not exceed, and the checks on its numbers. `docs/maps.md` lists the limits."""

import math
from collections import Counter
from typing import NamedTuple

MEGABYTE = 1024 * 1024
FILE_BYTES = 32 * MEGABYTE
LEAST_TABLE_INCHES, TABLE_INCHES = 1, 600
LAYER_CELLS = 1_000_000
NESTING = 64
SHAPE_POINTS = 10_000
TANGLED_POINTS = 500
"""Untangling a shape that crosses itself takes time that grows with the square of its points."""
GREATEST_NUMBER = 10_000_000


class MapFault(Exception):
    """Why a map cannot be read. `read_map` puts the map's name in front."""


class Limit(NamedTuple):
    most: int
    of_what: str


ALL_FILE_BYTES = Limit(128 * MEGABYTE, "bytes in all its files")
CELLS = Limit(4_000_000, "cells in all its tile layers")
LAYERS = Limit(1_000, "layers")
TILESETS = Limit(200, "tilesets")
OBJECTS = Limit(20_000, "objects")
POINTS = Limit(200_000, "points in all its polygons and polylines")
KEPT_POINTS = Limit(400_000, "corners in all its terrain")
STAMPS = Limit(250_000, "tiles of art")
PICTURE_PIXELS = Limit(64_000_000, "pixels in all its images")


class Allowance:
    """The running totals of one map, so that many small things cannot add up to too much."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def check(self, limit: Limit, amount: int) -> None:
        """Refuses slow work that could only end in refusal."""
        if self._spent[limit] + amount > limit.most:
            raise MapFault(f"the map is too large: the limit is {limit.most:,} {limit.of_what}")

    def spend(self, limit: Limit, amount: int = 1) -> None:
        self.check(limit, amount)
        self._spent[limit] += amount


def one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def quoted(text: object) -> str:
    """Words from a file, made fit for a one-line message."""
    line = one_line(str(text))
    return f'"{line}"' if len(line) <= 120 else f'"{line[:117]}..."'


def number(text: str | None, what: str, default: float | None = None) -> float:
    if text is None or not text.strip():
        if default is None:
            raise MapFault(f"{what} is missing")
        return default
    try:
        value = float(text)
    except ValueError:
        raise MapFault(f"{what} is {quoted(text)}; it must be a plain number, like 2 or 1.5") from None
    if not math.isfinite(value):
        raise MapFault(f"{what} is {quoted(text)}; it must be a finite number")
    if abs(value) > GREATEST_NUMBER:
        raise MapFault(f"{what} is {quoted(text)}; the limit is {GREATEST_NUMBER:,}")
    return value


def positive(text: str | None, what: str, default: float | None = None) -> float:
    value = number(text, what, default)
    if value <= 0:
        raise MapFault(f"{what} is {quoted(text)}; it must be more than 0")
    return value


def whole(text: str | None, what: str, default: int | None = None, least: int = 0) -> int:
    value = number(text, what, default)
    if value != int(value) or value < least:
        raise MapFault(f"{what} is {quoted(text)}; it must be a whole number, {least} or more")
    return int(value)
