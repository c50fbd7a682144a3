"""Playing tables on in the simulator, to find what each is worth."""

from itertools import cycle
from typing import NamedTuple

import numpy as np

from board.bot.simulator.compiled import Array
from board.bot.simulator.dice import MODULUS
from board.bot.simulator.networks import Learned, forward, worths_of
from board.bot.simulator.records import RolloutBatch
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import Simulation

LUCK = 1.0
"""What the dice's known luck is worth in an even battle, by share of the armies."""
LOPSIDED = 0.3
"""The least that is left of that, in one that is all but decided."""


class Rollouts(NamedTuple):
    """Both sides play on as the captain would, each with its own plain weights.

    Our side has whims, and in every other run so has the enemy, lest a plan rest on one particular reply.
    """

    simulation: Simulation
    scratch: Scratch
    learned: Learned
    weights: Array
    enemy_weights: Array

    def move(
        self, batch: RolloutBatch, weights: Array, boldness: float = 1.0, made: Array | None = None
    ) -> None:
        """The move of the side that is acting. Its scores are multiplied by its `boldness`."""
        network = self.learned.network._replace(last=self.learned.network.last * np.float32(boldness))
        self.scratch.move(self.simulation, batch, self.simulation.side, network, boldness * weights, made)

    def worths(self, batch: RolloutBatch, runs: int, turns: int, seed: int) -> Array:
        """By table and run: what each is worth to the side that has just moved. All meet the same luck.

        The critic judges it as that side is about to move again, after some more turns.
        """
        leaders = (0,) if self.simulation.estimator.alternates else (0, 1)
        return np.hstack(
            [self._played(batch, -(-runs // len(leaders)), turns, seed, leader) for leader in leaders]
        )

    def _played(self, batch: RolloutBatch, runs: int, turns: int, seed: int, leader: int) -> Array:
        simulation, own, dice = self.simulation, self.simulation.side, np.random.default_rng((seed, leader))
        tried, count = RolloutBatch(*(array.repeat(runs, axis=0) for array in batch)), len(batch.clocks)
        pieces, clocks = tried.pieces, tried.clocks
        clocks["fortune"], clocks["dice_held"] = 0, False
        for phase, side in enumerate(simulation.moves_to_make(tried, cycle((leader, 1 - leader)))):
            pieces["luck"] = np.tile(dice.integers(1, MODULUS, (runs, pieces.shape[1])), (count, 1))
            if not phase:
                continue
            turns -= side == own
            if turns < 0 or clocks["over"].all():
                break
            pieces["whim"] = pieces["luck"] * np.tile(np.arange(runs) % 2 | (side == own), count)[:, None]
            weights = self.weights if side == own else self.enemy_weights
            self.scratch.move(simulation, tried, side, self.learned.network, weights)
        judged = forward(self.learned.critic, self.scratch.appraisals(simulation, tried, own))
        found = np.where(clocks["over"], worths_of(simulation, tried, own), judged)
        luck = (1 - 2 * own) * clocks["fortune"] / clocks["whole"].mean(axis=1)
        return np.asarray(found - LUCK * luck * max(LOPSIDED, 1 - found.mean() ** 2)).reshape(count, -1)
