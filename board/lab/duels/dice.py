"""Dice for many duels at once. One random number and one look-up stand for a whole handful."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from rules.pools import Chances, Total

Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]
Places = NDArray[np.intp]
"""Indices, in the type that NumPy would otherwise convert them to at every look-up."""

SIDES = 6
BITS = 13
STEPS = 1 << BITS
"""A table has this many equally likely entries, so each of its cumulative chances is right to 1 in 16,000."""
HANDFUL = 64
"""Fewer dice than this are looked up. More are left to NumPy's slower binomial."""


def quantiles(chances: Chances) -> NDArray[np.int8]:
    """The results 0, 1, 2..., each repeated in proportion to its chance."""
    edges = np.rint(np.cumsum(chances) * STEPS).astype(int)
    return np.repeat(np.arange(len(chances), dtype=np.int8), np.diff(edges, prepend=0))


@cache
def _successes() -> NDArray[np.int8]:
    """By the faces of a die that succeed, the number of dice, and the step."""
    table = np.zeros((SIDES + 1, HANDFUL, STEPS), np.int8)
    for faces in range(SIDES + 1):
        chances = np.ones(1)
        for dice in range(HANDFUL):
            table[faces, dice] = quantiles(chances)
            chances = np.convolve(chances, [1 - faces / SIDES, faces / SIDES]).astype(np.float64)
    return table


@cache
def _totals(dice: int, sides: int) -> Ints:
    return quantiles(Total(dice=dice, sides=sides).chances()).astype(np.int32)


def faces_for(need: Ints) -> Ints:
    """How many faces of a die show this score or more."""
    return np.clip(SIDES + 1 - need, 0, SIDES)


class Dice:
    """Rolls for every duel of a batch at once."""

    def __init__(self, generator: np.random.Generator) -> None:
        self.generator = generator

    def _steps(self, number: int) -> NDArray[np.uint16]:
        # Cutting up the generator's own 64 bits is five times as fast as asking it for integers.
        raw = self.generator.bit_generator.random_raw(number // 4 + 1)
        return raw.view(np.uint16)[:number] >> np.uint16(16 - BITS)

    def successes(self, dice: Ints, faces: Ints | int) -> Ints:
        """For each duel, how many of its dice show one of their best `faces`."""
        if dice.max(initial=0) >= HANDFUL:
            few = dice < HANDFUL
            many = self.generator.binomial(dice * ~few, faces / SIDES).astype(np.int32)
            return many + self.successes(dice * few, faces)
        entry = (faces * HANDFUL + dice) * STEPS + self._steps(len(dice))
        return _successes().take(entry, mode="wrap").astype(np.int32)

    def totals(self, number: int, dice: int = 2, sides: int = SIDES) -> Ints:
        return _totals(dice, sides).take(self._steps(number), mode="wrap")

    def happens(self, number: int, chance: float) -> Flags:
        return self._steps(number) < round(chance * STEPS)
