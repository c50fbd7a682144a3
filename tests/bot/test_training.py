"""The training of the bots' networks."""

import numpy as np
import pytest

from board.bot.simulator.critic import Appraisal, Critic, hidden, output
from board.bot.simulator.networks import FEATURES, INPUTS, OUTLOOK
from tests.training.descent import Descent
from tests.training.gradients import (
    DEEDS,
    Examples,
    critic_gradients,
    fresh_network,
    policy_gradients,
    scores_of,
    softmax,
)
from tests.training.learning import Trainer, arrays_of, beginner
from tests.training.sparring import opening

NUDGE = 1e-5


def assert_slopes(arrays, gradients, cost):
    """Against the change in the cost when one number is nudged."""
    for array, gradient in zip(arrays, gradients, strict=True):
        at, before = np.unravel_index(np.abs(gradient).argmax(), array.shape), cost()
        array[at] += NUDGE
        assert (cost() - before) / NUDGE == pytest.approx(gradient[at], rel=0.01)


def exact_network(dice, inputs=INPUTS):
    network = fresh_network(inputs, (8, 4), dice)
    return type(network)(*(part.astype(float) for part in network))


def test_the_critics_gradients_are_those_of_its_squared_errors():
    dice, sides = np.random.default_rng(1), np.array([0, 0, 1, 1, 1])
    critic = Critic(exact_network(dice), exact_network(dice, 10))
    appraisal = Appraisal(dice.random((20, 5, INPUTS)), dice.random((20, 5)), sides)
    deeds, worths = dice.random((20, 5)), dice.random((20, 2))

    def cost():
        errors = np.column_stack([critic.worths(appraisal, side) for side in (0, 1)]) - worths
        own = appraisal.shares * (output(critic.pieces, hidden(critic.pieces, appraisal.rows)) - deeds) ** 2
        return ((errors**2).sum() + DEEDS * own.sum()) / worths.size / 2

    pieces = appraisal.rows.reshape(100, -1), appraisal.shares.ravel(), deeds.ravel()
    (shuffled,) = Examples(*pieces, np.tile([2, 3], (20, 1)), worths).dealt(1, dice)
    assert_slopes([*critic.pieces, *critic.armies], critic_gradients(critic, shuffled), cost)


def test_the_policys_gradients_are_those_of_its_advantage_and_its_entropy():
    dice = np.random.default_rng(2)
    network, weights, advantages = exact_network(dice), dice.random(len(FEATURES)), dice.normal(size=20)
    outlooks, features = dice.random((20, len(OUTLOOK))), dice.random((20, 5, len(FEATURES)))
    old = scores_of(network, weights, outlooks, features)[0]

    def cost():
        chances = softmax(scores_of(network, weights, outlooks, features)[0])
        return (
            0.3 * (chances * np.log(chances)).sum(axis=1) - advantages * chances[:, 0] / softmax(old)[:, 0]
        ).mean()

    gradients = policy_gradients(network, weights, outlooks, features, old, advantages, 0, np.ones(20), 0.3)
    assert_slopes([*network, weights], gradients, cost)


def test_descent_finds_the_bottom_of_a_narrow_slanting_valley():
    dice = np.random.default_rng(4)
    inputs = dice.normal(size=(200, 1)) + 0.15 * dice.normal(size=(200, 6))
    bottom, found = dice.uniform(-1, 1, (6, 2)), np.zeros((6, 2))
    descent = Descent([found])
    for rate in np.geomspace(0.05, 0.001, 2500):
        descent.descend([inputs.T @ inputs @ (found - bottom)], rate)
    assert found == pytest.approx(bottom, abs=0.02)


def test_a_lesson_changes_all_that_is_learned():
    dice = np.random.default_rng(3)
    arrays = arrays_of(learner := beginner(dice))
    before = [array.copy() for array in arrays]
    Trainer(learner, [opening("book-of-war", number) for number in (0, 1)], dice, 1000).lesson(0.5)
    assert all(
        np.isfinite(array).all() and (array != old).any() for array, old in zip(arrays, before, strict=True)
    )
