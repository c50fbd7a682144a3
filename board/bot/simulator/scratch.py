"""The memory that the kernels work in, and calling those that work on a whole batch."""

import numpy as np

from board.bot.simulator.compiled import Array, blank
from board.bot.simulator.critic import APPRAISED, Appraisal
from board.bot.simulator.feature_names import Features, Outlook
from board.bot.simulator.moving import MoveLog, appraise, move_side
from board.bot.simulator.networks import FEATURES, NO_NETWORK, OUTLOOK, Player, impatience
from board.bot.simulator.records import Candidate, RolloutBatch
from board.bot.simulator.routes import Routes
from board.bot.simulator.simulation import Simulation
from board.bot.simulator.workspace import (
    MOST_MOVES,
    NEIGHBOURS,
    REMEMBERED,
    KnownReach,
    Neighbour,
    NetworkSums,
    PieceFocus,
    Workspace,
)

WIDEST = 128
"""Of a network's layers."""
STRETCH = 1.02
"""An imitation goes so much further, since the referee finds ways in that the simulator does not."""


def log_for(entries: int, moves: int) -> MoveLog:
    shapes = (entries, len(OUTLOOK)), (entries, moves, len(FEATURES)), (entries, moves)
    return MoveLog(
        np.zeros(1, int), np.zeros((entries, 2), int), *(np.zeros(shape, np.float32) for shape in shapes)
    )


def _imitate(simulation: Simulation, pieces: Array, side: int) -> None:
    """A lesser bot has no whims. Its engines, and those who shoot in mid-move, come on by half a move."""
    own, pieces["whim"] = pieces["side"] == side, 0
    sparing = ~pieces["fights"] | (pieces["splits"] & (not simulation.estimator.alternates))
    pieces["left"] *= np.where(own, np.where(sparing, 0.5, STRETCH), 1)
    pieces["dash"] *= np.where(own, np.where(sparing, 0.0, STRETCH), 1)


class Scratch:
    """The memory that the kernels work in."""

    def __init__(self) -> None:
        self.moves, self.features, self.outlook = (
            blank(Candidate, MOST_MOVES),
            blank(Features, MOST_MOVES),
            blank(Outlook, 1),
        )
        self.focus, self._neighbours = blank(PieceFocus, 1), tuple(blank(Neighbour, 2, NEIGHBOURS))
        self._reaches = blank(KnownReach, REMEMBERED, REMEMBERED)
        self.scores = np.zeros(MOST_MOVES, np.float32)
        features = self.features.view(np.float32).reshape(MOST_MOVES, -1)
        self.sums = NetworkSums(
            features, self.outlook.view(np.float32), np.zeros((4, WIDEST), np.float32), self.scores
        )
        self._no_log, self._none_made = log_for(0, 1), blank(Candidate, 0, 0)

    def workspace(self, routes: Routes) -> Workspace:
        enemies, friends = self._neighbours
        return Workspace(
            self.focus, enemies, friends, self.moves, self.features, self.outlook, self._reaches, routes
        )

    def move(
        self,
        simulation: Simulation,
        batch: RolloutBatch,
        side: int,
        player: Player,
        made: Array | None = None,
        log: MoveLog | None = None,
    ) -> None:
        """Moves a side in every rollout."""
        if player.conduct:
            _imitate(simulation, batch.pieces, side)
        network, weights = player.network, player.weights + impatience(batch, side)
        made, work = self._none_made if made is None else made, self.workspace(simulation.gaits.routes)
        move_side(simulation.board, batch, side, work, self.sums, network, weights, made, log or self._no_log)

    def appraisal(
        self, simulation: Simulation, batch: RolloutBatch, side: int, move_made: bool = False
    ) -> Appraisal:
        """Of every rollout, in a side's move."""
        pieces, work = batch.pieces, self.workspace(simulation.gaits.routes)
        rows = np.zeros((*pieces.shape, len(APPRAISED)), np.float32)
        appraise(simulation.board, batch, work, self.sums, NO_NETWORK, rows)
        rows[..., APPRAISED.index("acting")] = pieces["side"] == side
        rows[..., APPRAISED.index("move_made")] = move_made
        worths = pieces["price"] * pieces["figures"] * pieces["present"]
        worths *= np.where(pieces["routed"], simulation.estimator.routers, 1)
        worths /= batch.clocks["whole"].mean(axis=1, keepdims=True)
        return Appraisal(rows, worths.astype(np.float32), pieces["side"][0])
