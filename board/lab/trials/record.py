"""Fighting a whole trial, with its second opinion and any other version of the list, and what it finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from msgspec import Struct

from board.lab.trials.paired import GamePlayer, PairedDifference, paired_outcomes, play_game
from board.lab.trials.tally import Tally
from board.lab.trials.trial import GameOutcome, Trial
from board.lab.workers import Workers

LISTED_GAMES = 100_000
"""The most games that are kept one by one. Any more are only counted."""


class TrialTotals(Struct, frozen=True):
    """A tally for each version of the list, and the first's wins less the second's."""

    tallies: tuple[Tally, ...]
    difference: PairedDifference = PairedDifference()
    second_difference: PairedDifference = PairedDifference()
    """In the second opinion's games."""

    def plus(self, games: Sequence[GameOutcome], restyled: Sequence[GameOutcome]) -> "TrialTotals":
        """With one game of each version, and perhaps the same game of each in the second style."""
        tallies = [tally.plus(game) for tally, game in zip(self.tallies, games, strict=True)]
        for version, game in enumerate(restyled):
            tallies[version] = tallies[version].plus_second_opinion(game)
        return TrialTotals(
            tuple(tallies), _with_pair(self.difference, games), _with_pair(self.second_difference, restyled)
        )


def _with_pair(difference: PairedDifference, games: Sequence[GameOutcome]) -> PairedDifference:
    return difference.plus(games[0].score, games[1].score) if len(games) == 2 else difference


@dataclass
class TrialRecord:
    """A trial, and what has come of it so far. Another thread may read it while it is fought."""

    trial: Trial
    planned: int
    """The games that each version of the list is to fight, without those of the second opinion."""
    totals: TrialTotals
    games: list[tuple[GameOutcome, ...]] = field(default_factory=list)
    """The first `LISTED_GAMES` in brief, each as every version fought it."""
    began: datetime = field(default_factory=lambda: datetime.now(UTC))

    @classmethod
    def unfought(cls, trial: Trial, planned: int) -> "TrialRecord":
        return cls(trial, planned, TrialTotals((Tally(),) * len(trial.versions)))

    @property
    def played(self) -> int:
        return self.totals.tallies[0].record.games

    def fight(self, workers: Workers, play: GamePlayer = play_game) -> Iterator[tuple[GameOutcome, ...]]:
        """Yields each game, as every version fought it, once it has been counted."""
        versions = self.trial.versions
        both_styles = (*versions, *(version.restyled() for version in versions))

        def fighting(number: int) -> Sequence[Trial]:
            return both_styles if self.trial.is_restyled(number) else versions

        for outcomes in paired_outcomes(fighting, range(1, self.planned + 1), workers, play):
            games, restyled = outcomes[: len(versions)], outcomes[len(versions) :]
            if len(self.games) < LISTED_GAMES:
                self.games.append(tuple(game.brief for game in games))
            self.totals = self.totals.plus(games, restyled)
            yield games
