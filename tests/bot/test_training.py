"""The training of the bots' networks."""

import numpy as np
import pytest

from board.bot.simulator.networks import FEATURES, INPUTS, OUTLOOK, forward
from tests.training.gradients import critic_gradients, fresh_network, policy_gradients, scores_of, softmax
from tests.training.learning import Trainer, beginner
from tests.training.sparring import ITSELF, bout

NUDGE = 1e-5


def assert_slopes(arrays, gradients, cost):
    """Against the change in the cost when one number is nudged."""
    for array, gradient in zip(arrays, gradients, strict=True):
        at, before = np.unravel_index(np.abs(gradient).argmax(), array.shape), cost()
        array[at] += NUDGE
        assert (cost() - before) / NUDGE == pytest.approx(gradient[at], rel=0.01)


def exact_network(dice):
    network = fresh_network(INPUTS, (8, 4), dice)
    return type(network)(*(part.astype(float) for part in network))


def test_the_critics_gradients_are_those_of_its_squared_error():
    dice = np.random.default_rng(1)
    critic, inputs, targets = exact_network(dice), dice.random((20, INPUTS)), dice.random(20)
    gradients = critic_gradients(critic, inputs, targets)
    assert_slopes(critic, gradients, lambda: ((forward(critic, inputs) - targets) ** 2).mean() / 2)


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

    gradients = policy_gradients(network, weights, outlooks, features, old, advantages, 0, 0.3)
    assert_slopes([*network, weights], gradients, cost)


def test_a_lesson_changes_all_that_is_learned():
    dice = np.random.default_rng(3)
    learner = beginner(dice)
    arrays = *learner.network, learner.weights, *learner.critic
    before = [array.copy() for array in arrays]
    Trainer(learner, [bout("book-of-war", 0, ITSELF), bout("book-of-war", 1, "reckless")], dice, 1000).lesson(
        0.5
    )
    assert all(
        np.isfinite(array).all() and (array != old).any() for array, old in zip(arrays, before, strict=True)
    )
