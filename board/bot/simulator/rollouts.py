"""Playing tables on in the simulator, to find what each is worth."""

from itertools import cycle
from typing import NamedTuple

import numpy as np

from board.bot.simulator.compiled import Array
from board.bot.simulator.critic import Critic
from board.bot.simulator.dice import MODULUS
from board.bot.simulator.networks import Player, worths_of
from board.bot.simulator.objectives import ObjectiveTally
from board.bot.simulator.records import RolloutBatch
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import Simulation

LUCK = 1.0
"""What the dice's known luck is worth in an even battle, by share of the armies."""
LOPSIDED = 0.3
"""The least that is left of that, in one that is all but decided."""


class Rollouts(NamedTuple):
    """In every other run the pieces have whims, lest a plan rest on one particular course of events.

    After a move of our own, ours always have.
    """

    simulation: Simulation
    scratch: Scratch
    critic: Critic
    side: int
    own: Player
    enemy: Player

    def judged(self, batch: RolloutBatch, acting: int) -> Array:
        """By table: what the critic thinks that it is worth to us, as a side is about to move."""
        appraisal = self.scratch.appraisal(self.simulation, batch, acting)
        if self.enemy.conduct:
            appraisal.suppose(1 - self.side, self.enemy.conduct)
        return self.critic.worths(appraisal, self.side)

    def worths(self, batch: RolloutBatch, runs: int, turns: int, seed: int, moved: bool = True) -> Array:
        """By table and run: what each is worth to us. All meet the same luck.

        The side that is acting may have `moved` already. The critic judges as we are about to move again,
        after so many more moves.
        """
        leaders = (1 - self.side,) if self.simulation.estimator.alternates else (0, 1)
        runs = -(-runs // len(leaders))
        return np.hstack([self._played(batch, runs, turns, (seed, leader), moved) for leader in leaders])

    def _played(
        self, batch: RolloutBatch, runs: int, turns: int, seeds: tuple[int, int], moved: bool
    ) -> Array:
        """The second of the `seeds` is the side that moves first in the next turn."""
        simulation, own, dice, leader = self.simulation, self.side, np.random.default_rng(seeds), seeds[1]
        tried, count = RolloutBatch(*(array.repeat(runs, axis=0) for array in batch)), len(batch.clocks)
        pieces, clocks = tried.pieces, tried.clocks
        clocks["fortune"], clocks["dice_held"] = 0, False
        objectives = ObjectiveTally(simulation, tried) if simulation.view.setup.objectives else None
        for phase, side in enumerate(simulation.moves_to_make(tried, cycle((leader, 1 - leader)))):
            pieces["luck"] = np.tile(dice.integers(1, MODULUS, (runs, pieces.shape[1])), (count, 1))
            if moved and not phase:
                continue
            if objectives:
                objectives.watch()
            turns -= side == own
            if turns < 0 or clocks["over"].all():
                break
            whimsical = np.arange(runs) % 2 | (moved and side == own)
            pieces["whim"] = pieces["luck"] * np.tile(whimsical, count)[:, None]
            self.scratch.move(simulation, tried, side, self.own if side == own else self.enemy)
        found = np.where(clocks["over"], worths_of(simulation, tried, own), self.judged(tried, own))
        if objectives:
            found = objectives.worths(own, found)
        luck = (1 - 2 * own) * clocks["fortune"] / clocks["whole"].mean(axis=1)
        return np.asarray(found - LUCK * luck * max(LOPSIDED, 1 - found.mean() ** 2)).reshape(count, -1)
