"""The running totals of a trial. They take the same room however many games are counted."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from board.lab.record import Record
from board.lab.trials.ledger import Showing
from board.lab.trials.trial import Outcome

Key = TypeVar("Key")


class Tally(NamedTuple):
    record: Record = Record()
    by_ground: Mapping[str, Record] = {}
    by_weather: Mapping[str, Record] = {}
    by_start: Mapping[str, Record] = {}
    by_opponent: Mapping[int, Record] = {}
    turns: int = 0
    timed_out: int = 0
    unit_totals: tuple[Showing, ...] = ()
    enemy_totals: Mapping[int, tuple[Showing, ...]] = {}

    @property
    def units(self) -> list[Showing]:
        """For each unit of the army's list, its mean game."""
        return [Showing(*(total / self.record.games for total in it)) for it in self.unit_totals]

    def enemies(self, opponent: int = 0) -> list[Showing]:
        games = self.by_opponent.get(opponent, Record()).games
        return [Showing(*(total / games for total in it)) for it in self.enemy_totals.get(opponent, ())]

    def plus(self, game: Outcome) -> "Tally":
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


def _counted(records: Mapping[Key, Record], key: Key, score: float) -> dict[Key, Record]:
    return {**records, key: records.get(key, Record()).plus(score)}


def _summed(totals: Sequence[Showing], game: Sequence[Showing]) -> tuple[Showing, ...]:
    pairs = zip_longest(totals, game, fillvalue=Showing())
    return tuple(Showing(*(a + b for a, b in zip(*pair, strict=True))) for pair in pairs)
