"""Compiling the kernels that every game uses, before any bot waits for them."""

import numpy as np

from board.bot.simulator.compiled import blank
from board.bot.simulator.moving import appraise, move_side
from board.bot.simulator.networks import FEATURES, NO_NETWORK
from board.bot.simulator.records import (
    Board,
    BotPiece,
    Candidate,
    MatchupOdds,
    MeleeContact,
    RolloutBatch,
    RolloutClock,
    Rules,
    Square,
)
from board.bot.simulator.routes import Routes
from board.bot.simulator.scratch import Scratch, log_for


def prepare() -> None:
    """Calls each on no rollouts at all."""
    scratch, board = Scratch(), Board(blank(Rules, 1), blank(MatchupOdds, 0, 0), blank(Square, 0, 0, 0))
    batch = RolloutBatch(blank(BotPiece, 0, 0), blank(MeleeContact, 0, 0, 0), blank(RolloutClock, 0))
    work = scratch.workspace(Routes(np.zeros((0, 0, 0), np.float32), np.zeros((0, 0, 0, 0), np.float32)))
    weights = np.zeros((0, len(FEATURES)), np.float32)
    move_side(board, batch, 0, work, scratch.sums, NO_NETWORK, weights, blank(Candidate, 0, 0), log_for(0, 1))
    appraise(board, batch, work, scratch.sums, NO_NETWORK, np.zeros((0, 0, 0), np.float32))
