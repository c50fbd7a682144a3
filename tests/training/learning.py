"""One lesson after another: sparring, and then fitting the networks to what came of it."""

import math
from collections import defaultdict, deque

import numpy as np

from board.bot.simulator.critic import APPRAISED, Critic
from board.bot.simulator.feature_names import UNLEARNED
from board.bot.simulator.networks import FEATURES, INPUTS, Learned, weights_of
from tests.training.descent import Descent
from tests.training.gradients import (
    Examples,
    critic_gradients,
    fresh_network,
    policy_gradients,
    scores_of,
    softmax,
)
from tests.training.hindsight import hindsight
from tests.training.sparring import ITSELF, Bout, Sparring

WIDTHS = 64, 32
SCRIPTED = [FEATURES.index(name) for name in UNLEARNED]
FIRST_WEIGHTS = {
    "progress": 1.5, "attacks": 1.5, "points_dealt": 5, "harm_taken": -4, "harm_before_blows": -4,
    "shot_points": 6, "morale_lead": 2, "scares": 2, "helps": 2, "chargers_gain": -3, "drawn_in": -2,
    "likely_fire": -1, "facing": 1.5, "leaves_melee": -1, "next_shot_points": 1,
}  # fmt: skip
"""Rules of thumb from which to begin."""
MANNERS = {"stays": 0.004, "progress": 0.01, "facing": 0.005, "attacks": 0.004}
"""What these add to a move's advantage, so that where nothing else tells it does not shuffle about.

An advantage is a share of the piece's own worth.
"""
OPPONENTS = {ITSELF: 0.25, "rushes": 0.63, "stands": 0.12}
"""The share of the bouts against each. In those against itself it learns on both sides."""
CHOICES, PIECES = 12_000, 70
"""A lesson has so many choices of a move, from bouts with about so many pieces in all of their games."""
SHORT, OPENING_PHASES = 0.45, 4
"""This share of the bouts stops after so many move phases. They teach it cheaply how to set up."""
STEP, PASSES = 1000, 2
"""They are gone through so many at a time, and so many times."""
REMEMBERED, CRITIC_STEPS = 3, 40
"""The critic goes through the tables of so many lessons, in so many steps."""
RATES, CRITIC_RATES, EXPLORING = (1.5e-3, 4e-4), (2e-3, 1.5e-4), (0.02, 0.008)
"""At the start and at the end: the sizes of the steps, and the worth of keeping its choices open."""
MOST_ADVANTAGE, LEAST_SHARE = 1.5, 0.01
"""These keep what others have done from counting for too much in a small piece's advantage."""


def beginner(dice):
    network = fresh_network(INPUTS, WIDTHS, dice)
    network.first[SCRIPTED] = 0
    critic = Critic(
        fresh_network(len(APPRAISED), WIDTHS, dice), fresh_network(2 * WIDTHS[1] + 2, WIDTHS, dice)
    )
    return Learned(network, weights_of(FIRST_WEIGHTS), critic)


def arrays_of(learner):
    return [*learner.network, learner.weights, *learner.critic.pieces, *learner.critic.armies]


class Trainer:
    def __init__(self, learner, openings, dice, choices=CHOICES):
        """The learner's arrays are changed in place."""
        self.learner, self.openings, self.dice, self.choices = learner, openings, dice, choices
        self.sparring = Sparring(learner, dice, choices + CHOICES)
        self.policy = Descent([*learner.network, learner.weights])
        self.critic = Descent([*learner.critic.pieces, *learner.critic.armies])
        self.examples = deque(maxlen=REMEMBERED)
        self.results = defaultdict(list)
        """Its scores against each opponent, and how the games went."""

    def lesson(self, done):
        """`done` is the share of the training that is behind it."""
        rate, critic_rate, exploring = (
            first * (last / first) ** done for first, last in (RATES, CRITIC_RATES, EXPLORING)
        )
        self.examples.append(hindsight(self.learner.critic, self._spar()))
        for examples in Examples.joined(self.examples).dealt(CRITIC_STEPS, self.dice):
            self.critic.descend(critic_gradients(self.learner.critic, examples), critic_rate)
        self._fit_moves(rate, exploring)

    def _fit_moves(self, rate, exploring):
        sparring, (network, weights, _) = self.sparring, self.learner
        log, count = sparring.log, sparring.log.length[0]
        outlooks, features, scores, shares = (
            array[:count] for array in (log.outlooks, log.features, log.scores, sparring.shares)
        )
        features[..., SCRIPTED] = 0
        manners = features @ weights_of(MANNERS)
        advantages = (sparring.advantages[:count] / (shares + LEAST_SHARE)).clip(
            -MOST_ADVANTAGE, MOST_ADVANTAGE
        )
        advantages += manners[:, 0] - (softmax(scores) * manners).sum(axis=1)
        parts = np.array_split(np.arange(count), count // STEP)
        learned = np.vstack(
            [scores_of(network, weights, outlooks[rows], features[rows])[0] for rows in parts]
        )
        impatience = np.nan_to_num(scores - learned, neginf=0)
        for _ in range(PASSES):
            for rows in np.array_split(self.dice.permutation(count), count // STEP):
                noted = (
                    array[rows] for array in (outlooks, features, scores, advantages, impatience, shares)
                )
                self.policy.descend(policy_gradients(network, weights, *noted, exploring), rate)
                network.first[SCRIPTED], weights[SCRIPTED] = 0, 0

    def _spar(self):
        log, dice, records = self.sparring.log, self.dice, []
        log.length[0] = 0
        while log.length[0] < self.choices:
            simulation = self.openings[dice.integers(len(self.openings))]
            opponent = str(dice.choice(list(OPPONENTS), p=list(OPPONENTS.values())))
            bout = Bout(simulation, int(dice.integers(2)), opponent)
            games, short = max(2, PIECES // len(simulation.pieces)), dice.random() < SHORT
            records.append(record := self.sparring.fight(bout, games, OPENING_PHASES if short else math.inf))
            if not short:
                self.results[bout.opponent].append(record.scores.mean())
                self.results["at the limit"].append(record.at_limit.mean())
        return records
