"""The running totals of one list in a trial. They take the same room however many games are counted.

A past trial's file holds these types, so a new field needs a default.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from board.lab.trials.ledger import Cause, Loss, UnitScore, merged_losses
from board.lab.trials.trial import GameOutcome
from board.lab.win_record import WinRecord

Key = TypeVar("Key")


class UnitTotals(Struct, frozen=True):
    """What the units of one army did, summed over some games."""

    games: int = 0
    scores: tuple[UnitScore, ...] = ()
    squares: tuple[float, ...] = ()
    """For each unit, of the points that it destroyed in each game."""

    @property
    def means(self) -> list[UnitScore]:
        return [UnitScore(*(total / self.games for total in score)) for score in self.scores]

    @property
    def errors(self) -> list[float]:
        """The standard error of the mean points that each unit destroyed."""
        pairs = zip(self.scores, self.squares, strict=True)
        spreads = (max(0.0, squares - score.destroyed**2 / self.games) for score, squares in pairs)
        return [math.sqrt(spread / max(1, self.games - 1) / self.games) for spread in spreads]

    def plus(self, game: tuple[UnitScore, ...]) -> "UnitTotals":
        scores = zip_longest(self.scores, game, fillvalue=UnitScore())
        squares = zip_longest(self.squares, (score.destroyed**2 for score in game), fillvalue=0.0)
        return UnitTotals(
            self.games + 1,
            tuple(UnitScore(*map(sum, zip(*pair, strict=True))) for pair in scores),
            tuple(map(sum, squares)),
        )


class OpponentTotals(Struct, frozen=True):
    """The games against one opponent."""

    record: WinRecord = WinRecord()
    enemies: UnitTotals = UnitTotals()
    losses: tuple[Loss, ...] = ()
    enemy_losses: tuple[Loss, ...] = ()

    def plus(self, game: GameOutcome) -> "OpponentTotals":
        return OpponentTotals(
            self.record.plus(game.score),
            self.enemies.plus(game.enemies),
            merged_losses((*self.losses, *game.losses)),
            merged_losses((*self.enemy_losses, *game.enemy_losses)),
        )


class Tally(Struct, frozen=True):
    """A list's totals: overall, by group and by unit."""

    record: WinRecord = WinRecord()
    by_ground: dict[str, WinRecord] = {}
    by_weather: dict[str, WinRecord] = {}
    by_start: dict[str, WinRecord] = {}
    by_opponent: dict[int, OpponentTotals] = {}
    units: UnitTotals = UnitTotals()
    turns: int = 0
    timed_out: int = 0
    displaced: int = 0
    """The games in which some unit could not stand where the player's deployment put it."""
    lost_in_defeats: dict[Cause, float] = {}
    defeats_at_limit: int = 0
    second_opinion: WinRecord = WinRecord()
    """Of the games that were fought again in another style. They count in nothing else."""

    def against(self, opponent: int) -> OpponentTotals:
        return self.by_opponent.get(opponent, OpponentTotals())

    def plus(self, game: GameOutcome) -> "Tally":
        starts = _counted(self.by_start, f"As {game.side.label}", game.score)
        defeat = game.score == 0
        return replace(
            self,
            record=self.record.plus(game.score),
            by_ground=_counted(self.by_ground, game.ground, game.score),
            by_weather=_counted(self.by_weather, game.weather, game.score),
            by_start=_counted(starts, "Going first" if game.first else "Going second", game.score),
            by_opponent=self.by_opponent | {game.opponent: self.against(game.opponent).plus(game)},
            units=self.units.plus(game.units),
            turns=self.turns + game.turns,
            timed_out=self.timed_out + game.timed_out,
            displaced=self.displaced + game.displaced,
            lost_in_defeats=_with_losses(self.lost_in_defeats, game.losses if defeat else ()),
            defeats_at_limit=self.defeats_at_limit + (defeat and game.timed_out),
        )

    def plus_second_opinion(self, game: GameOutcome) -> "Tally":
        return replace(self, second_opinion=self.second_opinion.plus(game.score))


def _counted(records: Mapping[Key, WinRecord], key: Key, score: float) -> dict[Key, WinRecord]:
    return {**records, key: records.get(key, WinRecord()).plus(score)}


def _with_losses(before: Mapping[Cause, float], losses: Iterable[Loss]) -> dict[Cause, float]:
    totals = defaultdict(float, before)
    for loss in losses:
        totals[loss.cause] += loss.points
    return dict(totals)
