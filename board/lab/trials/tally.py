"""The running totals of a trial. They take the same room however many games are counted."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from board.lab.trials.ledger import UnitScore
from board.lab.trials.trial import GameOutcome
from board.lab.win_record import WinRecord

Key = TypeVar("Key")


class Tally(NamedTuple):
    """A trial's totals: overall, by group and by unit."""

    record: WinRecord = WinRecord()
    by_ground: Mapping[str, WinRecord] = {}
    by_weather: Mapping[str, WinRecord] = {}
    by_start: Mapping[str, WinRecord] = {}
    by_opponent: Mapping[int, WinRecord] = {}
    turns: int = 0
    timed_out: int = 0
    unit_totals: tuple[UnitScore, ...] = ()
    enemy_totals: Mapping[int, tuple[UnitScore, ...]] = {}

    @property
    def units(self) -> list[UnitScore]:
        """For each unit of the army's list, its mean game."""
        return [
            UnitScore(*(total / self.record.games for total in unit_score)) for unit_score in self.unit_totals
        ]

    def enemies(self, opponent: int = 0) -> list[UnitScore]:
        games = self.by_opponent.get(opponent, WinRecord()).games
        return [
            UnitScore(*(total / games for total in unit_score))
            for unit_score in self.enemy_totals.get(opponent, ())
        ]

    def plus(self, game: GameOutcome) -> "Tally":
        starts = _counted(self.by_start, f"As {game.side.label}", game.score)
        return Tally(
            self.record.plus(game.score),
            _counted(self.by_ground, game.ground, game.score),
            _counted(self.by_weather, game.weather, game.score),
            _counted(starts, "Going first" if game.first else "Going second", game.score),
            _counted(self.by_opponent, game.opponent, game.score),
            self.turns + game.turns,
            self.timed_out + game.timed_out,
            _summed(self.unit_totals, game.units),
            {
                **self.enemy_totals,
                game.opponent: _summed(self.enemy_totals.get(game.opponent, ()), game.enemies),
            },
        )


def _counted(records: Mapping[Key, WinRecord], key: Key, score: float) -> dict[Key, WinRecord]:
    return {**records, key: records.get(key, WinRecord()).plus(score)}


def _summed(totals: Sequence[UnitScore], game: Sequence[UnitScore]) -> tuple[UnitScore, ...]:
    pairs = zip_longest(totals, game, fillvalue=UnitScore())
    return tuple(UnitScore(*(a + b for a, b in zip(*pair, strict=True))) for pair in pairs)
