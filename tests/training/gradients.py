"""Fitting a `Network` by gradient descent."""

import numpy as np

from board.bot.simulator.weighing import Network

CLIP = 0.25
"""A step changes the chance of a move by no more than about this share (proximal policy optimization)."""


def fresh_network(inputs, widths, dice):
    sizes = zip((inputs, widths[0]), widths, strict=True)
    first, second = (dice.normal(0, (1.5 / rows) ** 0.5, (rows + 1, columns)) for rows, columns in sizes)
    return Network(
        *(part.astype(np.float32) for part in (first, second, dice.normal(0, 0.02, widths[1] + 1)))
    )


class Adam:
    def __init__(self, arrays, haste=1):
        """The last layer, and the plain weights, take steps that are `haste` times as long."""
        self.arrays, self.haste, self.steps = arrays, haste, 0
        self.means, self.squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))

    def descend(self, gradients, rate):
        self.steps += 1
        rate *= (1 - 0.995**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for array, gradient, mean, square in zip(
            self.arrays, gradients, self.means, self.squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient * gradient - square)
            array -= rate * (self.haste if array.ndim == 1 else 1) * mean / (np.sqrt(square) + 1e-7)


def _upper_layers(network, first):
    """The outputs from the first layer's sums, and a function from their gradient to the rest."""
    first = np.maximum(first, 0, out=first)
    second = np.maximum(first @ network.second[:-1] + network.second[-1], 0)

    def backward(slope):
        through_second = (second > 0) * network.last[:-1] * slope[:, None]
        through_first = through_second @ network.second[:-1].T
        through_first *= first > 0
        of_second = np.vstack([first.T @ through_second, through_second.sum(axis=0)])
        return through_first, of_second, np.append(slope @ second, slope.sum())

    return second @ network.last[:-1] + network.last[-1], backward


def critic_gradients(critic, inputs, targets):
    values, backward = _upper_layers(critic, inputs @ critic.first[:-1] + critic.first[-1])
    through, *upper = backward((values - targets) / len(targets))
    return np.vstack([inputs.T @ through, through.sum(axis=0)]), *upper


def softmax(scores):
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return chances / chances.sum(axis=1, keepdims=True)


def scores_of(network, weights, outlooks, features):
    """By choice and move; and the way back through the upper layers."""
    choices, moves, count = features.shape
    flat = features.reshape(-1, count)
    first = (flat @ network.first[:count]).reshape(choices, moves, -1)
    first += (outlooks @ network.first[count:-1] + network.first[-1])[:, None]
    scores, backward = _upper_layers(network, first.reshape(choices * moves, -1))
    return (scores + flat @ weights).reshape(choices, moves), backward


def policy_gradients(network, weights, outlooks, features, old_scores, advantages, extra, exploring):
    """Of the network's parts, and then of the plain weights.

    The first move of each choice was the one made. `extra` is what else went into its `old_scores`.
    """
    (choices, moves, count), (scores, backward) = (
        features.shape,
        scores_of(network, weights, outlooks, features),
    )
    flat, chances = (
        features.reshape(-1, count),
        softmax(np.where(np.isfinite(old_scores), scores + extra, -np.inf)),
    )
    ratios = chances[:, 0] / (softmax(old_scores)[:, 0] + 1e-12)
    pull = advantages * np.minimum(ratios, 3) * np.where(advantages > 0, ratios < 1 + CLIP, ratios > 1 - CLIP)
    logs = np.log(chances + 1e-12)
    slope = chances * (pull[:, None] + exploring * (logs - (chances * logs).sum(axis=1, keepdims=True)))
    slope[:, 0] -= pull
    slope = (slope / choices).ravel()
    through, *upper = backward(slope)
    by_choice = through.reshape(choices, moves, -1).sum(axis=1)
    return np.vstack([flat.T @ through, outlooks.T @ by_choice, by_choice.sum(axis=0)]), *upper, slope @ flat
