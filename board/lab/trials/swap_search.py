"""Improving a list: many swaps play a few games, and the best of them are tested on fresh seeds.

The best of many small samples is flattered by luck, so nothing from the heats counts in the test.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from statistics import NormalDist
from typing import NamedTuple

from board.files.armies import Army
from board.lab.trials.swaps import Swap, swaps
from board.lab.trials.tally import Tally
from board.lab.trials.trial import GameOutcome, Trial, outcome_of
from board.lab.win_record import WinRecord, derived_seed
from board.lab.workers import Workers
from board.table.errors import BadInput

HEATS = ((24, 0.08), (8, 0.2))
"""The swaps in each heat, and the games that each plays as a share of those in the test."""
FINALISTS = 3
Z = NormalDist().inv_cdf(1 - 0.05 / FINALISTS)
"""Of a hundred searches among swaps that change nothing, about five propose one."""


class SwapVerdict(NamedTuple):
    """A swap's record on the fresh seeds, and its gain over the unchanged list on the same seeds."""

    swap: Swap
    record: WinRecord = WinRecord()
    gained: float = 0.0
    squares: float = 0.0

    @property
    def gain(self) -> float:
        return self.gained / max(1, self.record.games)

    @property
    def least_gain(self) -> float:
        """A lower bound on the gain, with half a game added each way (Agresti and Min)."""
        games = self.record.games + 2
        return (self.gained - Z * math.sqrt(self.squares + 1 - self.gained**2 / games)) / games

    @property
    def holds_up(self) -> bool:
        return self.least_gain > 0

    def plus(self, score: float, unchanged: float) -> "SwapVerdict":
        gain = score - unchanged
        return SwapVerdict(self.swap, self.record.plus(score), self.gained + gain, self.squares + gain**2)


class SwapSearch(NamedTuple):
    """How far the search has come."""

    stage: str
    played: int
    planned: int
    tried: int = 0
    unchanged: WinRecord = WinRecord()
    verdicts: tuple[SwapVerdict, ...] = ()
    """The best first."""


def _play(task: tuple[Trial, int]) -> GameOutcome:
    return outcome_of(*task)


def improve(
    trial: Trial,
    budget: float,
    games: int,
    workers: Workers,
    play: Callable[[tuple[Trial, int]], GameOutcome] = _play,
) -> Iterator[SwapSearch]:
    """Searches for better swaps, and yields its progress after every game. The test has `games`."""
    lengths = [4 * math.ceil(games * share / 4) for _, share in HEATS]
    planned = sum(count * length for (count, _), length in zip(HEATS, lengths, strict=True))
    search = SwapSearch("Seeing how each unit does", 0, lengths[-1] + planned + (FINALISTS + 1) * games)

    def fought(armies: Sequence[Army], purpose: object, length: int) -> Iterator[tuple[int, GameOutcome]]:
        nonlocal search
        rivals = [
            trial._replace(army=army, seed=derived_seed(trial.seed, "improve", purpose)) for army in armies
        ]
        tasks = ((rival, number) for number in range(1, length + 1) for rival in rivals)
        for count, game in enumerate(workers.map(play, tasks)):
            search = search._replace(played=search.played + 1)
            yield count % len(rivals), game

    tally = Tally()
    for _, game in fought([trial.army], "survey", lengths[-1]):
        tally = tally.plus(game)
        yield search
    candidates = swaps(trial.army, budget, tally.units, HEATS[0][0], trial.seed)
    fits = workers.map(_fits, [trial._replace(army=swap.army) for swap in candidates])
    candidates = list(compress(candidates, fits))
    if not candidates:
        raise BadInput(f"No single swap keeps {trial.army.name} within {budget:g} points.")
    merits = dict.fromkeys(range(len(candidates)), 0.0)
    for heat, ((count, _), length) in enumerate(zip(HEATS, lengths, strict=True)):
        running = sorted(merits, key=merits.__getitem__, reverse=True)[:count]
        merits = {number: merits[number] for number in running}
        search = search._replace(
            stage=f"Trying {len(running)} swaps",
            planned=search.planned - (count - len(running)) * length,
            tried=len(candidates),
        )
        for place, game in fought([candidates[number].army for number in running], heat, length):
            merits[running[place]] += _merit(trial, game)
            yield search
    verdicts = [
        SwapVerdict(candidates[merit])
        for merit in sorted(merits, key=merits.__getitem__, reverse=True)[:FINALISTS]
    ]
    search = search._replace(
        stage="Testing the best on fresh seeds", planned=search.played + (len(verdicts) + 1) * games
    )
    scores = []
    for place, game in fought([trial.army, *(verdict.swap.army for verdict in verdicts)], "test", games):
        scores.append(game.score)
        if place == len(verdicts):
            verdicts = [
                verdict.plus(score, scores[0]) for verdict, score in zip(verdicts, scores[1:], strict=True)
            ]
            ranked = tuple(sorted(verdicts, key=lambda verdict: -verdict.gain))
            search, scores = search._replace(unchanged=search.unchanged.plus(scores[0]), verdicts=ranked), []
        yield search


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
