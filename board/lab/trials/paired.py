"""Paired games: several versions of a trial fight the same seeds, so that luck they share cancels out."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import NormalDist
from typing import NamedTuple

from board.lab.trials.trial import GameOutcome, Trial, outcome_of
from board.lab.win_record import Z
from board.lab.workers import Workers

GamePlayer = Callable[[tuple[Trial, int]], GameOutcome]
"""Fights the game of a trial that has a certain number."""


class PairedDifference(NamedTuple):
    """One version's scores less another's, summed over the games that both fought."""

    games: int = 0
    total: float = 0.0
    squares: float = 0.0

    def plus(self, score: float, other_score: float) -> "PairedDifference":
        gap = score - other_score
        return PairedDifference(self.games + 1, self.total + gap, self.squares + gap**2)

    @property
    def mean(self) -> float:
        """The difference between the two win rates."""
        return self.total / max(1, self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval."""
        centre, error = self._estimate
        return max(-1.0, centre - Z * error), min(1.0, centre + Z * error)

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        low, high = self.interval
        return low > 0 or high < 0

    def least(self, risk: float) -> float:
        """A lower bound, which is too high with the chance `risk`."""
        centre, error = self._estimate
        return centre - NormalDist().inv_cdf(1 - risk) * error

    def differs_from(self, other: "PairedDifference") -> bool:
        """Whether two differences are further apart than luck would put them one time in twenty."""
        (centre, error), (other_centre, other_error) = self._estimate, other._estimate
        return abs(centre - other_centre) > Z * math.hypot(error, other_error)

    @property
    def _estimate(self) -> tuple[float, float]:
        """The mean and its standard error, with half a game added each way (Agresti and Min)."""
        games = self.games + 2
        return self.total / games, math.sqrt(self.squares + 1 - self.total**2 / games) / games


def play_game(task: tuple[Trial, int]) -> GameOutcome:
    return outcome_of(*task)


def paired_outcomes(
    versions: Callable[[int], Sequence[Trial]], numbers: range, workers: Workers, play: GamePlayer = play_game
) -> Iterator[tuple[GameOutcome, ...]]:
    """For each number in order, the outcome of that game in each of `versions(number)`."""
    games = workers.map(play, ((version, number) for number in numbers for version in versions(number)))
    for number in numbers:
        yield tuple(islice(games, len(versions(number))))
