"""Duels set up by hand, and the author's win rates."""

import csv
import statistics
from collections import defaultdict
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from board.files.names import find_troop
from board.lab.duels.conditions import GROUNDS, Conditions
from board.lab.duels.dice import Dice
from board.lab.duels.fight import DuelRun
from board.lab.duels.muster import units_of
from board.lab.duels.pairing import duel
from board.lab.duels.state import Duels
from board.lab.duels.turn import DuelObserver
from rules.book_of_war.troops import ROSTERS

FIXTURES = Path(__file__).parent / "fixtures" / "duels"


def troops(name, /, year=2023, **changes):
    return replace(find_troop(name, ROSTERS[year]), **changes)


def reference(name):
    with (FIXTURES / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def errors_2011(table, budget, duels):
    """For each pair in one of the author's tables, by how many points our duels differ from him.

    He lists a near tie both ways round. Such a pair counts once, at the mean of its two errors.
    """
    conditions = Conditions.usual(2011)._replace(budget=budget)
    errors = defaultdict(list)
    for row in reference("published-2011"):
        if (row["table"], row["budget"]) == (table, "{}-{}".format(*budget)):
            pair = row["winner"], row["loser"]
            record = duel(*(troops(name, 2011) for name in pair), duels, conditions=conditions)
            errors[frozenset(pair)].append(abs(100 * record.win_rate - int(row["percent"])))
    return {pair: statistics.mean(both) for pair, both in errors.items()}


class Tally(DuelObserver):
    """The hits that each deed last dealt, and the figures that it left."""

    def __init__(self):
        self.hits, self.left = {}, {}

    def hit(self, turn, duels, source, hits, where):
        self.hits[source], self.left[source] = hits, turn.units(duels)[1].figures


class Staged:
    """Many copies of one position. Each unit is its troops, its figures and its files."""

    def __init__(self, first, second, gap, ground="open", weather="cloudy", flank=0.0, copies=20_000):
        pair = first[0], second[0]
        conditions = Conditions.usual(pair[0].year)._replace(flank_chance=flank)
        self.tally = Tally()
        self.fight = DuelRun(pair, conditions, Dice(np.random.default_rng(1)), self.tally)
        self.positions = positions = self.fight.matchup.positions

        def same(number):
            return np.full(copies, number, np.int32)

        kind, sky = GROUNDS.index(ground), [other.name for other in positions.weathers].index(weather)
        spot = positions.spot(kind, sky, [cover[kind] for cover in positions.cover], same(gap))
        units = [units_of(troop, same(figures), same(files)) for troop, figures, files in (first, second)]
        self.duels = Duels(spot, same(0), units)

    def play(self, action, side=0):
        """One turn. Returns the share of the duels that it ended."""
        before, self.duels = len(self.duels), self.fight.play(self.fight.turns[side], self.duels, action)
        return 1 - len(self.duels) / before

    @property
    def gap(self):
        (gap,) = set(self.positions.gap[self.duels.spot])
        return gap
