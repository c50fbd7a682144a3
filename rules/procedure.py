"""Procedures: the steps of dice by which a rule decides something.

A procedure is a generator. It yields each `Roll`, is sent that roll's result, and returns the
outcome, so a later step can depend on an earlier one:

    def skirmish() -> Procedure[bool]:
        hits = yield Roll("red-1", "melee", (Hits(...),))
        return hits > 0 and not (yield Roll("blue-1", "morale", (Check(...),)))

`carry_out` plays it with dice, and `chances_of` sums it exactly.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable
from functools import reduce
from itertools import count
from typing import TypeVar

import numpy as np
from msgspec import Struct

from rules import dice
from rules.pools import AnyPool, Line

Outcome = TypeVar("Outcome")
Tallied = TypeVar("Tallied", bound=Hashable)


class Roll(Struct, frozen=True, omit_defaults=True):
    """Pools that are thrown together. Their results add up."""

    roller: str
    purpose: str
    """What the roll is for. Anything after a slash gives it dice apart from the roller's others of its kind.

    That may name who brought the roll on, but never a target, or choosing another would change the dice.
    """
    pools: tuple[AnyPool, ...]
    most: int | None = None
    """A result beyond which nothing more could happen. It lets the odds treat all such results as one."""

    @property
    def sides(self) -> list[int]:
        """How many sides each die has, in the order in which they are read."""
        return [pool.sides for pool in self.pools for _ in range(pool.dice)]

    def chances(self) -> dict[int, float]:
        chances = reduce(np.convolve, [pool.chances() for pool in self.pools] or [np.ones(1)])
        if self.most is not None:
            chances = np.append(chances[: self.most], chances[self.most :].sum())
        return {result: chance for result, chance in enumerate(chances.tolist()) if chance > 0}

    def lines(self) -> list[Line]:
        return [line for pool in self.pools for line in pool.lines()]


class Rolled(Struct, frozen=True):
    """A roll and the faces that came up."""

    roll: Roll
    faces: tuple[int, ...]

    def by_pool(self) -> list[tuple[AnyPool, tuple[int, ...]]]:
        faces = iter(self.faces)
        return [(pool, tuple(next(faces) for _ in range(pool.dice))) for pool in self.roll.pools]

    @property
    def result(self) -> int:
        return sum(pool.read(faces) for pool, faces in self.by_pool())


Procedure = Generator[Roll, int, Outcome]


def carry_out(procedure: Procedure[Outcome], throw: Callable[[Roll], int]) -> Outcome:
    try:
        roll = next(procedure)
        while True:
            roll = procedure.send(throw(roll))
    except StopIteration as finished:
        outcome: Outcome = finished.value
        return outcome


def carry_out_from(procedure: Procedure[Outcome], seed: int) -> Outcome:
    """For rolls made before there is a battle to record them."""
    rolls = count()
    return carry_out(
        procedure, lambda roll: Rolled(roll, dice.throw(roll.sides, seed, roll.purpose, next(rolls))).result
    )


KnownRolls = dict[Roll, list[tuple[int, float]]]
"""The results of each roll that has been summed, with their chances."""


def chances_of(
    start: Callable[[], Procedure[Tallied]], known: KnownRolls | None = None
) -> dict[Tallied, float]:
    """The exact chance of every outcome. A generator cannot be copied, so each fork starts afresh.

    Many sums that meet the same rolls are quicker if they share one `known`.
    """
    outcomes: dict[Tallied, float] = defaultdict(float)
    known = {} if known is None else known
    branches: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while branches:
        results, chance = branches.pop()
        procedure = start()
        try:
            roll = next(procedure)
            for result in results:
                roll = procedure.send(result)
            while True:
                if roll not in known:
                    known[roll] = list(roll.chances().items())
                *others, (taken, share) = known[roll]
                branches += [((*results, result), chance * other) for result, other in others]
                results, chance = (*results, taken), chance * share
                roll = procedure.send(taken)
        except StopIteration as finished:
            outcomes[finished.value] += chance
    return dict(outcomes)
