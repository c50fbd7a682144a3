"""Tools for playing many rollouts at once: tables that fill themselves, common luck, and dice.

The rollout is always an array's last axis, and numbers are single precision. Both are much quicker.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
FACES = 6
MOST_DICE = 160
QUANTILES = 64
DRAWS = 3000
"""The rows of luck that are drawn once, and then dealt out from any place among them."""


def floats(values: object) -> Array:
    return np.array(values, dtype=np.float32)


def ramp(value: Array, start: float, end: float) -> Array:
    """0 up to `start`, and rising evenly to 1 at `end`."""
    found: Array = np.minimum(np.maximum((value - start) / (end - start), 0), 1)
    return found


def best_of(scores: Array) -> tuple[Array, Array]:
    """Along the second of three axes: the highest score, and where it is. `argmax` is far slower there."""
    most = scores.max(axis=1)
    places = np.arange(scores.shape[1], dtype=np.int16)[:, None]
    return most, ((scores == most[:, None]) * places).max(axis=1).astype(np.intp)


class LazyTable:
    """A function of small whole numbers, looked up for arrays of them. Each entry is worked out once."""

    def __init__(self, entry: Callable[..., Sequence[float]], shape: tuple[int, ...], width: int = 1) -> None:
        """`entry` returns `width` numbers."""
        self._entry, self._shape = entry, shape
        self._known = np.zeros(math.prod(shape), dtype=bool)
        self._values = np.zeros((width, len(self._known)), dtype=np.float32)

    def __call__(self, first: Array, *others: Array | int) -> Array:
        cells = first
        for size, index in zip(self._shape[1:], others, strict=True):
            cells = cells * size + index
        known = self._known.take(cells)
        if not known.all():
            missing = np.unique(cells[~known])
            indexes = np.array(np.unravel_index(missing, self._shape)).T.tolist()
            self._values[:, missing] = floats([self._entry(*index) for index in indexes]).T
            self._known[missing] = True
        return self._values.take(cells, axis=1)


class CommonLuck:
    """Rollouts come in runs that meet the same luck, so that the differences within one are the plans'."""

    def __init__(self, runs: int, length: int, seed: int) -> None:
        self._draws, self._length, self._next = _draws(runs), length, seed

    def __call__(self, rows: int) -> Array:
        """From 0 to 1. Each row is spread evenly over the runs."""
        start = self._next % (len(self._draws) - rows)
        self._next = start + rows
        return self._draws[start : start + rows].repeat(self._length, axis=1)


@lru_cache(maxsize=16)
def _draws(runs: int) -> Array:
    order, within = np.random.default_rng(runs).random((2, DRAWS, runs), dtype=np.float32)
    spread: Array = (order.argsort(axis=1).astype(np.float32) + 0.999 * within) / runs
    return spread


@cache
def _successes() -> Array:
    """By the faces that succeed, the number of dice, and the luck."""
    odds = np.arange(FACES + 1)[:, None] / FACES
    chances = np.zeros((FACES + 1, MOST_DICE + 2))
    chances[:, 0], levels = 1, (np.arange(QUANTILES) + 0.5) / QUANTILES
    table = np.zeros((FACES + 1, MOST_DICE + 1, QUANTILES), dtype=np.float32)
    for dice in range(MOST_DICE + 1):
        for faces, at_most in enumerate(chances.cumsum(axis=1)):
            table[faces, dice] = at_most.searchsorted(levels)
        chances = chances * (1 - odds) + np.roll(chances, 1, axis=1) * odds
    return table


def roll(mean: Array, variance: Array, luck: Array) -> Array:
    """Whole numbers of hits, from the handful of dice that comes nearest to a mean and a variance."""
    faces = np.minimum(np.maximum(np.rint(FACES * (1 - variance / mean)), 1), FACES)
    quantile = (luck * QUANTILES).astype(np.intp)
    dice = np.minimum(mean * FACES / faces + (luck * QUANTILES - quantile), MOST_DICE).astype(np.intp)
    found: Array = _successes().take((faces.astype(np.intp) * (MOST_DICE + 1) + dice) * QUANTILES + quantile)
    return found
