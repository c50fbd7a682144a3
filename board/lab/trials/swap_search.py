"""Improving a list: many swaps play a few games, and the best of them are tested on fresh seeds.

The best of many small samples is flattered by luck, so nothing from the heats counts in the test.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import compress, cycle
from typing import NamedTuple

from board.files.armies import Army
from board.lab.trials.paired import GamePlayer, PairedDifference, paired_outcomes, play_game
from board.lab.trials.swaps import Swap, swaps
from board.lab.trials.tally import UnitTotals
from board.lab.trials.trial import GameOutcome, Trial
from board.lab.win_record import WinRecord, derived_seed
from board.lab.workers import Workers
from board.table.errors import BadInput

HEATS = ((24, 0.08), (8, 0.2))
"""The swaps in each heat, and the games that each plays as a share of those in the test."""
FINALISTS = 3
RISK = 0.05 / FINALISTS
"""Of a hundred searches among swaps that change nothing, about five propose one."""


class SwapCandidate(NamedTuple):
    """A swap's record in the heats."""

    swap: Swap
    record: WinRecord = WinRecord()
    merit: float = 0.0
    """The sum of its games' merits."""
    dropped: bool = False

    def plus(self, trial: Trial, game: GameOutcome) -> "SwapCandidate":
        return SwapCandidate(self.swap, self.record.plus(game.score), self.merit + _merit(trial, game))


class SwapVerdict(NamedTuple):
    """A swap's record on the fresh seeds, and its gain over the unchanged list on the same seeds."""

    swap: Swap
    record: WinRecord = WinRecord()
    difference: PairedDifference = PairedDifference()
    retests: int = 0

    @property
    def gain(self) -> float:
        return self.difference.mean

    @property
    def least_gain(self) -> float:
        """A lower bound on the gain. Each further test is one more chance to be lucky, and so is stricter."""
        return self.difference.least(RISK / 2 ** (self.retests + 1) if self.retests else RISK)

    @property
    def holds_up(self) -> bool:
        return self.least_gain > 0

    @property
    def is_doubtful(self) -> bool:
        """Whether it is ahead, but by no more than luck could explain."""
        return self.gain > 0 and not self.holds_up

    def plus(self, score: float, unchanged: float) -> "SwapVerdict":
        return self._replace(
            record=self.record.plus(score), difference=self.difference.plus(score, unchanged)
        )


class SwapSearch(NamedTuple):
    """How far the search has come."""

    stage: str
    played: int
    planned: int
    candidates: tuple[SwapCandidate, ...] = ()
    """Every swap that has been tried: those still in the running first, and the best of each first."""
    unchanged: WinRecord = WinRecord()
    verdicts: tuple[SwapVerdict, ...] = ()
    """The best first."""


def improve(
    trial: Trial,
    budget: float,
    games: int,
    workers: Workers,
    play: GamePlayer = play_game,
    locked: Collection[int] = (),
) -> Iterator[SwapSearch]:
    """Searches for better swaps, and yields its progress. The test has `games`.

    No swap alters a unit whose place in the list is `locked`.
    """
    if set(locked) >= set(range(len(trial.army.units))):
        raise BadInput(f"Every unit of {trial.army.name} is locked, so there is nothing to change.")
    lengths = [4 * math.ceil(games * share / 4) for _, share in HEATS]
    planned = sum(count * length for (count, _), length in zip(HEATS, lengths, strict=True))
    search = SwapSearch("Seeing how each unit does", 0, lengths[-1] + planned + (FINALISTS + 1) * games)
    survey, units = _on_seeds(trial, [trial.army], "survey"), UnitTotals()
    for (game,) in paired_outcomes(lambda _: survey, range(1, lengths[-1] + 1), workers, play):
        units = units.plus(game.units)
        yield (search := search._replace(played=search.played + 1))
    drawn = swaps(trial.army, budget, units.means, HEATS[0][0], trial.seed, locked)
    fits = workers.map(_fits, [trial._replace(army=swap.army) for swap in drawn])
    search = search._replace(candidates=tuple(map(SwapCandidate, compress(drawn, fits))))
    if not search.candidates:
        unlocked = " of an unlocked unit" if locked else ""
        raise BadInput(f"No single swap{unlocked} keeps {trial.army.name} within {budget:g} points.")
    for heat, ((count, _), length) in enumerate(zip(HEATS, lengths, strict=True)):
        running = min(count, len(search.candidates))
        start = _narrowed(search, running)._replace(
            stage=f"Trying {running} swaps", planned=search.planned - (count - running) * length
        )
        for search in _heat(trial, start, heat, length, workers, play):
            yield search
    verdicts = tuple(SwapVerdict(candidate.swap) for candidate in search.candidates[:FINALISTS])
    search = _narrowed(search, FINALISTS)._replace(stage="Testing the best on fresh seeds")
    yield from _tested(trial, search, verdicts, range(1, games + 1), workers, play)


def retest(
    trial: Trial, search: SwapSearch, swap: Swap, workers: Workers, play: GamePlayer = play_game
) -> Iterator[SwapSearch]:
    """Doubles the games of one swap's test, on seeds that it has not met, and yields the progress."""
    verdict = next(verdict for verdict in search.verdicts if verdict.swap == swap)
    games = verdict.record.games
    start = search._replace(stage="Testing one swap further", played=0)
    stricter = verdict._replace(retests=verdict.retests + 1)
    return _tested(trial, start, [stricter], range(games + 1, 2 * games + 1), workers, play)


def _on_seeds(trial: Trial, armies: Sequence[Army], purpose: object) -> list[Trial]:
    """A trial of each army, all on the seeds that are kept for one purpose."""
    return [trial._replace(army=army, seed=derived_seed(trial.seed, "improve", purpose)) for army in armies]


def _narrowed(search: SwapSearch, count: int) -> SwapSearch:
    """With only the best so many still in the running."""
    ranked = enumerate(search.candidates)
    return search._replace(
        candidates=tuple(candidate._replace(dropped=rank >= count) for rank, candidate in ranked)
    )


def _heat(
    trial: Trial, search: SwapSearch, heat: int, games: int, workers: Workers, play: GamePlayer
) -> Iterator[SwapSearch]:
    """Yields after each game. The swaps are ranked afresh whenever all have played as many."""
    running = [candidate for candidate in search.candidates if not candidate.dropped]
    dropped, order = search.candidates[len(running) :], list(range(len(running)))
    rivals = _on_seeds(trial, [candidate.swap.army for candidate in running], heat)
    tasks = ((rival, number) for number in range(1, games + 1) for rival in rivals)
    for game, place in zip(workers.map(play, tasks), cycle(range(len(running)))):
        running[place] = running[place].plus(trial, game)
        if place == len(running) - 1:
            order = sorted(range(len(running)), key=lambda at: -running[at].merit)
        search = search._replace(
            played=search.played + 1, candidates=(*(running[at] for at in order), *dropped)
        )
        yield search


def _tested(
    trial: Trial,
    search: SwapSearch,
    verdicts: Sequence[SwapVerdict],
    numbers: range,
    workers: Workers,
    play: GamePlayer,
) -> Iterator[SwapSearch]:
    """Has some swaps and the unchanged list play the same games of the test, and yields after each."""
    swapped = [verdict.swap for verdict in verdicts]
    rivals = _on_seeds(trial, [trial.army, *(swap.army for swap in swapped)], "test")
    resting = [verdict for verdict in search.verdicts if verdict.swap not in swapped]
    search = search._replace(planned=search.played + len(rivals) * len(numbers))
    for unchanged, *games in paired_outcomes(lambda _: rivals, numbers, workers, play):
        verdicts = [
            verdict.plus(game.score, unchanged.score) for verdict, game in zip(verdicts, games, strict=True)
        ]
        if unchanged.number > search.unchanged.games:
            search = search._replace(unchanged=search.unchanged.plus(unchanged.score))
        ranked = sorted([*verdicts, *resting], key=lambda verdict: -verdict.gain)
        yield (search := search._replace(played=search.played + len(rivals), verdicts=tuple(ranked)))


def _fits(trial: Trial) -> bool:
    try:
        trial.check()
    except BadInput:
        return False
    return True


def _merit(trial: Trial, game: GameOutcome) -> float:
    """A game's score plus its margin in points, which tells swaps apart sooner than wins alone."""
    own, enemy = game.standing
    return game.score + (own - enemy) / (trial.army.points + trial.opponents[game.opponent].points or 1)
