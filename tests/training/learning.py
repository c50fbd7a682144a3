"""One lesson after another: sparring, and then fitting the networks to what came of it."""

from collections import defaultdict

import numpy as np

from board.bot.simulator.feature_names import UNLEARNED
from board.bot.simulator.networks import FEATURES, INPUTS, Learned, forward, weights_of
from board.bot.simulator.records import NOBODY
from tests.training.gradients import (
    Adam,
    critic_gradients,
    fresh_network,
    policy_gradients,
    scores_of,
    softmax,
)
from tests.training.sparring import Sparring

WIDTHS, CRITIC_WIDTHS = (32, 16), (64, 32)
SCRIPTED = [FEATURES.index(name) for name in UNLEARNED]
FIRST_WEIGHTS = {
    "progress": 1.5, "attacks": 1.5, "points_dealt": 5, "harm_taken": -4, "harm_before_blows": -4,
    "shot_points": 6, "morale_lead": 2, "scares": 2, "helps": 2, "chargers_gain": -3, "drawn_in": -2,
    "likely_fire": -1, "facing": 1.5, "leaves_melee": -1, "next_shot_points": 1,
}  # fmt: skip
"""Rules of thumb from which to begin."""
MANNERS = {"stays": 0.05, "progress": 0.1, "facing": 0.05, "attacks": 0.03}
"""What these add to a move's advantage, so that where nothing else tells it does not shuffle about."""
CHOICES, GAMES = 20_000, 4
"""A lesson has so many choices of a move, from so many games of each bout."""
STEP, CRITIC_STEPS, PASSES = 1000, 12, 3
"""It is gone through so many choices at a time, or in so many steps for the critic; and so many times."""
WARMING = 0.03
"""For this share of the training only the critic learns."""
RATES, EXPLORING, SELFISH = (1.2e-3, 1.5e-4), (0.03, 0.004), (0.3, 0.15)
"""At the start and at the end: the size of a step; the worth of keeping its choices open; and how far a
move is judged by what the piece itself went on to do, which tells much more quickly than the battle does.
"""


def beginner(dice):
    network = fresh_network(INPUTS, WIDTHS, dice)
    network.first[SCRIPTED] = 0
    return Learned(network, weights_of(FIRST_WEIGHTS), fresh_network(2 * INPUTS + 3, CRITIC_WIDTHS, dice))


def standardized(values):
    return np.clip((values - values.mean()) / values.std(), -5, 5)


class Trainer:
    def __init__(self, learner, bouts, dice, choices=CHOICES):
        """The learner's arrays are changed in place."""
        self.learner, self.bouts, self.dice, self.choices = learner, bouts, dice, choices
        self.sparring, self.expected_deeds = (
            Sparring(learner, dice, 3 * choices),
            fresh_network(INPUTS, CRITIC_WIDTHS, dice),
        )
        self.policy, self.critic = Adam([*learner.network, learner.weights], haste=3), Adam(learner.critic)
        self.expecting = Adam(self.expected_deeds)
        self.results = defaultdict(list)
        """Its scores against each opponent, and how the games went."""

    def lesson(self, done):
        """`done` is the share of the training that is behind it."""
        rate, exploring, selfish = (
            first + (last - first) * done for first, last in (RATES, EXPLORING, SELFISH)
        )
        advantages, appraisals, targets = self.sparring.advantages(self._spar())
        log, learner, count = self.sparring.log, self.learner, len(advantages)
        outlooks, features, scores = log.outlooks[:count], log.features[:count], log.scores[:count]
        features[..., SCRIPTED] = 0
        usual, deeds = np.einsum("cm,cmf->cf", softmax(scores), features), self.sparring.deeds[:count]
        prospects = np.hstack([usual, outlooks])
        own = deeds - forward(self.expected_deeds, prospects)
        advantages = standardized((1 - selfish) * standardized(advantages) + selfish * standardized(own))
        advantages += (features[:, 0] - usual) @ weights_of(MANNERS)
        impatience = np.nan_to_num(
            scores - scores_of(learner.network, learner.weights, outlooks, features)[0], neginf=0
        )
        for _ in range(PASSES):
            for rows in np.array_split(self.dice.permutation(count), count // STEP):
                noted = (array[rows] for array in (outlooks, features, scores, advantages, impatience))
                gradients = policy_gradients(learner.network, learner.weights, *noted, exploring)
                self.policy.descend(gradients, rate * (done > WARMING))
                self.expecting.descend(
                    critic_gradients(self.expected_deeds, prospects[rows], deeds[rows]), rate
                )
            for rows in np.array_split(self.dice.permutation(len(targets)), CRITIC_STEPS):
                self.critic.descend(
                    critic_gradients(learner.critic, appraisals[rows], targets[rows]), rate / 2
                )

    def _spar(self):
        log, records = self.sparring.log, []
        log.length[0] = 0
        while log.length[0] < self.choices:
            bout = self.bouts[self.dice.integers(len(self.bouts))]
            found, clocks = self.sparring.fight(bout, GAMES)
            records += found
            self.results[bout.opponent] += np.where(
                clocks["winner"] == NOBODY, 0.5, clocks["winner"] == bout.side
            ).tolist()
            self.results["at the limit"] += (clocks["turn"] > bout.simulation.view.setup.turn_limit).tolist()
        return records
