"""What the bots have learned: the networks that score moves and judge tables, and the plain weights."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from board.bot.patience import SET
from board.bot.scripts import script
from board.bot.simulator.compiled import Array
from board.bot.simulator.critic import Critic
from board.bot.simulator.feature_names import Features, Outlook
from board.bot.simulator.records import NOBODY, RolloutBatch
from board.bot.simulator.simulation import Simulation
from board.bot.simulator.weighing import Network
from board.engine.games import DEFAULT_RULES

FEATURES, OUTLOOK = Features.__struct_fields__, Outlook.__struct_fields__
INPUTS = len(FEATURES) + len(OUTLOOK)
SAVED = "network", *Critic._fields
"""The networks in a file."""
WIN, MARGIN, LIMIT = 0.6, 0.5, 0.5
"""What a battle is worth: for the win, and for the share of the army that is left; less at the turn limit."""
QUIET, BRISK = 4, 25
"""The turns that a lull may last; and those in which a brisk battle would destroy both armies."""
UNPROVOKED = 2
"""An enemy who stands still is not waited for, and its impatience grows so many times as fast."""
NO_NETWORK = Network(
    np.zeros((INPUTS + 1, 0), np.float32), np.zeros((1, 0), np.float32), np.zeros(1, np.float32)
)


def weights_of(named: Mapping[str, float]) -> Array:
    """A weight for each feature, from those of a few."""
    weights = np.zeros(len(FEATURES), np.float32)
    for name, weight in named.items():
        weights[FEATURES.index(name)] = weight
    return weights


@cache
def weights_in(name: str) -> Array:
    """Those of a script."""
    return weights_of(script(name))


def impatience(batch: RolloutBatch, side: int) -> Array:
    """By rollout, the weights that end a lull, or a long time of small losses."""
    clocks, pieces = batch.clocks, batch.pieces
    if clocks["turn"].max() <= QUIET and clocks["still"].max() < SET:
        return np.zeros((len(clocks), len(FEATURES)), np.float32)
    left = (pieces["price"] * pieces["figures"] * pieces["present"]).sum(axis=1) / clocks["whole"].sum(axis=1)
    turns = np.maximum(clocks["lull"], clocks["turn"] - BRISK * (1 - left))
    turns = np.where(clocks["still"][:, 1 - side] >= SET, UNPROVOKED * (turns - 1), turns - QUIET)
    return np.asarray(turns.clip(0)[:, None] * weights_in("impatient"), np.float32)


class Player(NamedTuple):
    """Whatever chooses a side's moves in the simulator."""

    network: Network
    weights: Array
    """They may have a row for each rollout."""
    conduct: str = ""
    """For an imitation of a lesser bot: its script, which a critic is also told of."""

    def told(self, script: str) -> "Player":
        """With a script's weights added."""
        return self._replace(weights=self.weights + weights_in(script))

    def scaled(self, factor: float) -> "Player":
        """With all of its scores multiplied. The larger they are, the less a whim can do."""
        network = self.network._replace(last=self.network.last * np.float32(factor))
        return self._replace(network=network, weights=factor * self.weights)


RUSHER, STANDER = (Player(NO_NETWORK, weights_in(conduct), conduct) for conduct in ("rushes", "stands"))
"""`reckless` and `sentry`, as nearly as plain weights can play them."""


class Learned(NamedTuple):
    """What training has found for one game."""

    network: Network
    weights: Array
    critic: Critic

    @property
    def player(self) -> Player:
        return Player(self.network, self.weights)


@cache
def learned(rules: str) -> Learned:
    """A game with no networks of its own takes the default game's."""
    threadpool_limits(1, "blas")  # the products are small, and more threads would only spin between them
    path = files("board.bot") / "networks" / f"{rules}.npz"
    if not path.is_file():
        return learned(DEFAULT_RULES)
    with path.open("rb") as file, np.load(file) as saved:
        network, pieces, armies = (
            Network(*(saved[f"{name}_{part}"] for part in Network._fields)) for name in SAVED
        )
        return Learned(network, saved["weights"], Critic(pieces, armies))


def worths_of(simulation: Simulation, batch: RolloutBatch, side: int) -> Array:
    """What each battle is worth to a side, if it is over."""
    clocks, pieces = batch.clocks, batch.pieces
    left = (
        pieces["price"]
        * pieces["figures"]
        * (pieces["present"] & ~pieces["routed"])
        * (1 - 2 * pieces["side"])
    )
    wins = np.where(clocks["winner"] == NOBODY, 0, 1 - 2 * clocks["winner"])
    limit = clocks["turn"] > simulation.view.setup.turn_limit
    lead = WIN * wins * (1 - limit / 2) + MARGIN * left.sum(axis=1) / clocks["whole"].mean(axis=1)
    return np.asarray((1 - 2 * side) * lead - LIMIT * limit)
