"""Each side's luck: what its dice gave, against what they were likely to give."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from board.review.record import Moment
from board.table.sides import Side
from rules.pools import AnyPool, AtMost, Chances, Check, Contest, Hits, Lookup, Stroke, Under


class Throw(NamedTuple):
    """One pool of dice whose roller wanted a high result."""

    side: Side
    roller: str
    attack: bool
    """True for an attack, and false for a test such as morale."""
    result: int
    chances: Chances


class Luck(NamedTuple):
    """The total that some dice gave, beside what was to be expected."""

    got: int
    expected: float
    better_than: float
    """The share of all the ways that the same dice could fall which give less, counting ties as half."""
    throws: int


def _scored(pool: AnyPool, faces: tuple[int, ...]) -> tuple[int, Chances]:
    result, chances = pool.read(faces), pool.chances()
    if isinstance(pool, Stroke | Contest):  # to break a weapon or drive a monster back is not to hit
        hit = 2 if isinstance(pool, Contest) else 1
        lands = float(chances[hit : hit + 1].sum())
        return int(result == hit), np.array([1 - lands, lands])
    return result, chances


def throws_in(moment: Moment) -> Iterator[Throw]:
    """The attacks and tests rolled in an event. Initiative and weather are neither, and are left out."""
    for rolled in moment.event.rolls:
        roller = moment.before.units.get(rolled.roll.roller)
        if roller is None:
            continue
        for pool, faces in rolled.by_pool():
            attack = isinstance(pool, Hits | Lookup | Stroke | Under | Contest)
            if attack or isinstance(pool, Check | AtMost):
                yield Throw(roller.side, roller.id, attack, *_scored(pool, faces))


def luck_of(throws: Iterable[Throw]) -> Luck:
    """How some throws compare with their exact distribution."""
    got, number, chances = 0, 0, np.ones(1)
    for throw in throws:
        got, number = got + throw.result, number + 1
        chances = np.convolve(chances, throw.chances).astype(np.float64)
    expected = float(chances @ np.arange(len(chances)))
    return Luck(got, expected, float(chances[:got].sum() + chances[got : got + 1].sum() / 2), number)
