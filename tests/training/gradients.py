"""The slopes by which the networks are fitted."""

from typing import NamedTuple

import numpy as np

from board.bot.simulator.critic import output
from board.bot.simulator.weighing import Network

CLIP = 0.25
"""A step changes the chance of a move by no more than about this share (proximal policy optimization)."""
DEEDS = 0.15
"""What the critic's error about a piece's future credit counts for, beside that about the battle."""


def fresh_network(inputs, widths, dice):
    sizes = zip((inputs, widths[0]), widths, strict=True)
    first, second = (dice.normal(0, (1.5 / rows) ** 0.5, (rows + 1, columns)) for rows, columns in sizes)
    return Network(
        *(part.astype(np.float32) for part in (first, second, dice.normal(0, 0.02, widths[1] + 1)))
    )


def _of_layer(inputs, slopes):
    """The gradient of a layer, from that of its sums."""
    return np.vstack([inputs.T @ slopes, np.ones(len(slopes), slopes.dtype) @ slopes])


def _upper_layers(network, first):
    """From the first layer's sums: the second layer, and the way back.

    That takes the slopes of the output, and any more of the second layer. It gives those of the first
    layer's sums, and the gradients of the two layers above.
    """
    first = np.maximum(first, 0, out=first)
    second = np.maximum(first @ network.second[:-1] + network.second[-1], 0)

    def backward(slope, more=0):
        through_second = network.last[:-1] * slope[:, None] + more
        through_second *= second > 0
        through_first = through_second @ network.second[:-1].T
        through_first *= first > 0
        return through_first, _of_layer(first, through_second), np.append(slope @ second, slope.sum())

    return second, backward


class Examples(NamedTuple):
    """Tables for a critic to learn from. The pieces of all are in one list, army after army."""

    rows: np.ndarray
    shares: np.ndarray
    deeds: np.ndarray
    """The credit that each piece went on to earn, against its own worth."""
    counts: np.ndarray
    """By table and side: its pieces."""
    worths: np.ndarray
    """By table and side."""

    @staticmethod
    def joined(several):
        return Examples(*map(np.concatenate, zip(*several, strict=True)))

    def dealt(self, parts, dice):
        """Shuffled, and cut into so many parts."""
        counts = self.counts.sum(axis=1)
        starts = counts.cumsum() - counts
        for tables in np.array_split(dice.permutation(len(counts)), parts):
            sizes = counts[tables]
            pieces = np.arange(sizes.sum()) + np.repeat(starts[tables] - sizes.cumsum() + sizes, sizes)
            yield Examples(*(part[pieces] for part in self[:3]), self.counts[tables], self.worths[tables])


def critic_gradients(critic, examples):
    """Of the parts of both its networks, for half of its mean squared errors."""
    (pieces, armies), (rows, shares, deeds, counts, worths) = critic, examples
    summings, to_pieces = _upper_layers(pieces, rows @ pieces.first[:-1] + pieces.first[-1])
    weighted = np.column_stack([summings * shares[:, None], shares])
    sums = np.add.reduceat(weighted, counts.cumsum() - counts.ravel()).reshape(len(counts), 2, -1)
    inputs = np.stack([sums, sums[:, ::-1]], axis=1).reshape(worths.size, -1)
    second, to_armies = _upper_layers(armies, inputs @ armies.first[:-1] + armies.first[-1])
    through_armies, *upper_armies = to_armies((output(armies, second) - worths.ravel()) / worths.size)
    both = (through_armies @ armies.first[:-1].T).reshape(len(counts), 2, 2, -1)
    by_army = (both[:, 0] + both[:, 1, ::-1]).reshape(counts.size, -1)[:, :-1]
    through_pieces, *upper_pieces = to_pieces(
        DEEDS * shares * (output(pieces, summings) - deeds) / worths.size,
        by_army.repeat(counts.ravel(), axis=0) * shares[:, None],
    )
    return _of_layer(rows, through_pieces), *upper_pieces, _of_layer(inputs, through_armies), *upper_armies


def softmax(scores):
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return chances / chances.sum(axis=1, keepdims=True)


def scores_of(network, weights, outlooks, features):
    """By choice and move; and the way back through the upper layers."""
    choices, moves, count = features.shape
    flat = features.reshape(-1, count)
    first = (flat @ network.first[:count]).reshape(choices, moves, -1)
    first += (outlooks @ network.first[count:-1] + network.first[-1])[:, None]
    second, backward = _upper_layers(network, first.reshape(choices * moves, -1))
    return (second @ network.last[:-1] + flat @ weights).reshape(choices, moves), backward


def policy_gradients(network, weights, outlooks, features, old_scores, advantages, extra, shares, exploring):
    """Of the network's parts, and then of the plain weights.

    The first move of each choice was the one made. `extra` is what else went into its `old_scores`.
    Each choice counts by the piece's share of its army.
    """
    choices, moves, count = features.shape
    scores, backward = scores_of(network, weights, outlooks, features)
    chances = softmax(np.where(np.isfinite(old_scores), scores + extra, -np.inf))
    ratios = chances[:, 0] / (softmax(old_scores)[:, 0] + 1e-12)
    pull = advantages * np.minimum(ratios, 3) * np.where(advantages > 0, ratios < 1 + CLIP, ratios > 1 - CLIP)
    logs = np.log(chances + 1e-12)
    slope = chances * (pull[:, None] + exploring * (logs - (chances * logs).sum(axis=1, keepdims=True)))
    slope[:, 0] -= pull
    slope, flat = (slope * (shares / shares.sum())[:, None]).ravel(), features.reshape(-1, count)
    through, *upper = backward(slope)
    by_choice = through.reshape(choices, moves, -1).sum(axis=1)
    return np.vstack([flat.T @ through, _of_layer(outlooks, by_choice)]), *upper, slope @ flat
