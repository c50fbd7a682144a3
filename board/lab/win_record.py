"""Wins, losses and draws, of battles or of duels, and the seeds that make them repeatable."""

import hashlib
import math
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class WinRecord(NamedTuple):
    """A count of wins, losses and draws."""

    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_rate(self) -> float:
        """The share of games won, with a draw as half a win."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. Draws make it a little wider than it need be."""
        return self._wilson(Z)

    def _wilson(self, z: float) -> tuple[float, float]:
        games, rate = self.games, self.win_rate
        middle = (games * rate + z * z / 2) / (games + z * z)
        half = z * math.sqrt(games * rate * (1 - rate) + z * z / 4) / (games + z * z)
        return max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half))

    def differs_from(self, other: "WinRecord", risk: float = 0.05) -> bool:
        """Whether luck would part two records so far less often than `risk`, by Newcombe's interval."""
        z = NormalDist().inv_cdf(1 - risk / 2)
        worse, better = sorted((self, other), key=lambda record: record.win_rate)
        luck = math.hypot(better.win_rate - better._wilson(z)[0], worse._wilson(z)[1] - worse.win_rate)
        return better.win_rate - worse.win_rate > luck

    @property
    def margin(self) -> float:
        """How far the interval reaches from the win rate."""
        low, high = self.interval
        return max(self.win_rate - low, high - self.win_rate)

    @property
    def reversed(self) -> "WinRecord":
        """The opponent's record."""
        return WinRecord(self.losses, self.wins, self.draws)

    def plus(self, score: float) -> "WinRecord":
        """With one more game: 1 for a win, 0 for a loss, a half for a draw."""
        return WinRecord(self.wins + (score == 1), self.losses + (score == 0), self.draws + (score == 0.5))

    def merged(self, other: "WinRecord") -> "WinRecord":
        return WinRecord(self.wins + other.wins, self.losses + other.losses, self.draws + other.draws)

    def without(self, part: "WinRecord") -> "WinRecord":
        return WinRecord(self.wins - part.wins, self.losses - part.losses, self.draws - part.draws)


def derived_seed(seed: int, *purpose: object) -> int:
    """A seed for one purpose. It is hashed, so that neighbouring seeds share no game."""
    return int.from_bytes(hashlib.blake2b(repr((seed, *purpose)).encode(), digest_size=6).digest())
