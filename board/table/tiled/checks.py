"""The checks on a map's numbers, and on its running totals."""

import math
from collections import Counter

from board.limits import GREATEST_NUMBER, MapLimit
from board.read_file import Unreadable


class Allowance:
    """One map's warnings, and its running totals, so that many small things cannot add up to too much."""

    def __init__(self) -> None:
        self._spent: Counter[MapLimit] = Counter()
        self.warnings: list[str] = []

    def check(self, limit: MapLimit, amount: int) -> None:
        """Refuses slow work that could only end in refusal."""
        if self._spent[limit] + amount > limit.most:
            raise Unreadable(f"the map is too large: the limit is {limit.most:,} {limit.of_what}")

    def spend(self, limit: MapLimit, amount: int = 1) -> None:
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
            raise Unreadable(f"{what} is missing")
        return default
    try:
        value = float(text)
    except ValueError:
        raise Unreadable(f"{what} is {quoted(text)}; it must be a plain number, like 2 or 1.5") from None
    if not math.isfinite(value):
        raise Unreadable(f"{what} is {quoted(text)}; it must be a finite number")
    if abs(value) > GREATEST_NUMBER:
        raise Unreadable(f"{what} is {quoted(text)}; the limit is {GREATEST_NUMBER:,}")
    return value


def positive(text: str | None, what: str, default: float | None = None) -> float:
    value = number(text, what, default)
    if value <= 0:
        raise Unreadable(f"{what} is {quoted(text)}; it must be more than 0")
    return value


def whole(text: str | None, what: str, default: int | None = None, least: int = 0) -> int:
    value = number(text, what, default)
    if value != int(value) or value < least:
        raise Unreadable(f"{what} is {quoted(text)}; it must be a whole number, {least} or more")
    return int(value)
