"""Judging a table: one network sums up each piece, and another weighs the two armies' sums."""

from typing import NamedTuple

import numpy as np

from board.bot.simulator.compiled import Array
from board.bot.simulator.feature_names import Circumstances, Features, Outlook
from board.bot.simulator.weighing import Network

APPRAISED = (*Features.__struct_fields__, *Outlook.__struct_fields__, *Circumstances.__struct_fields__)


class Appraisal(NamedTuple):
    """What a critic is told of some tables."""

    rows: Array
    """By table and piece: all that is `APPRAISED`."""
    shares: Array
    """By table and piece: its worth, against the mean of the two whole armies."""
    sides: Array
    """By piece."""

    def suppose(self, side: int, conduct: str) -> None:
        """Tells that a side `rushes`, or `stands`."""
        self.rows[..., APPRAISED.index(conduct)] = self.sides == side
        self.rows[..., APPRAISED.index(f"enemy_{conduct}")] = self.sides != side


def hidden(network: Network, inputs: Array) -> Array:
    """Its second layer, for a row of inputs or many."""
    found = inputs.reshape(-1, inputs.shape[-1])
    for layer in network.first, network.second:
        found = found @ layer[:-1]
        found += layer[-1]
        np.maximum(found, 0, out=found)
    return found.reshape(*inputs.shape[:-1], -1)


def output(network: Network, second: Array) -> Array:
    return np.asarray(second @ network.last[:-1] + network.last[-1])


class Critic(NamedTuple):
    pieces: Network
    """Its second layer is the summing up. Its output, the piece's future credit, serves only in training."""
    armies: Network

    def worths(self, appraisal: Appraisal, side: int) -> Array:
        """By table: what it is likely to be worth to a side in the end."""
        return self.weigh(appraisal, hidden(self.pieces, appraisal.rows), side)

    def weigh(self, appraisal: Appraisal, summings: Array, side: int) -> Array:
        shares = appraisal.shares[..., None, :] * (appraisal.sides == [[side], [1 - side]])
        sums = np.concatenate([shares @ summings, shares.sum(axis=-1, keepdims=True)], axis=-1)
        return output(self.armies, hidden(self.armies, sums.reshape(*sums.shape[:-2], -1)))
