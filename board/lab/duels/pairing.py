"""One type against another, any number of times, in batches that follow from the seed and the two names."""

import math
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from board.lab.duels.conditions import Conditions
from board.lab.duels.dice import Dice
from board.lab.duels.fight import DuelRun
from board.lab.duels.muster import check_affordable
from board.lab.win_record import WinRecord, derived_seed
from rules.book_of_war.troops import BookOfWarTroop

BATCH = 100_000
"""Enough to hide the cost of each call to NumPy, and some 20 MB."""


class Batch(NamedTuple):
    """Some duels between two types, for a worker to fight."""

    first: BookOfWarTroop
    second: BookOfWarTroop
    conditions: Conditions
    seed: int
    number: int
    duels: int


def batches(
    first: BookOfWarTroop, second: BookOfWarTroop, conditions: Conditions, duels: int, seed: int
) -> Iterator[Batch]:
    check_affordable((first, second), conditions)
    parts = math.ceil(duels / BATCH)
    for number in range(parts):
        yield Batch(first, second, conditions, seed, number, (duels + number) // parts)


def fight_batch(batch: Batch) -> WinRecord:
    """Fights a batch. The dice are the same whichever type is named first, and whatever they cost."""
    first, second = batch.first, batch.second
    if first.name > second.name:
        return fight_batch(batch._replace(first=second, second=first)).reversed
    generator = np.random.default_rng(derived_seed(batch.seed, first.name, second.name, batch.number))
    return DuelRun((first, second), batch.conditions, Dice(generator)).run(batch.duels)


def duel(
    first: BookOfWarTroop,
    second: BookOfWarTroop,
    duels: int = 20_000,
    seed: int = 0,
    conditions: Conditions | None = None,
) -> WinRecord:
    """The first type's record, by default in the conditions usual for its edition."""
    conditions = conditions or Conditions.usual(first.year)
    return reduce(
        WinRecord.merged, map(fight_batch, batches(first, second, conditions, duels, seed)), WinRecord()
    )
