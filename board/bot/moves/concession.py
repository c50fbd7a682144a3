"""Giving up a battle that is lost."""

import numpy as np

from board.bot.simulator.networks import learned
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import SIDES, Simulation
from board.engine.visibility import secret_forces_of

OUTMATCHED, SPENT = 2.5, 0.4
"""It fights on unless the enemy has so many times its worth, and it has less than this share of its own."""
HOPELESS = -0.62
"""The critic must also put the battle below this, even if the enemy should play rashly."""


def is_lost(simulation: Simulation, scratch: Scratch) -> bool:
    """For the side to move. Those in flight count, since they may rally.

    It is never so while there is an objective, a castle, a secret, or a unit that the enemy can't hurt;
    nor for single men, whose enemy may all lose heart at one throw.
    """
    view, side, pieces = simulation.view, simulation.side, simulation.pieces
    worths = np.bincount(pieces["side"], pieces["price"] * pieces["figures"] * pieces["present"], 2)
    if not simulation.referee.formation.has_ranks:
        return False
    if worths[side] > min(worths[1 - side] / OUTMATCHED, SPENT * simulation.history.strongest[side]):
        return False
    if view.setup.objectives or view.survey.castle or secret_forces_of(view, SIDES[side]):
        return False
    own, enemies = (pieces["kind"][pieces["present"] & (pieces["side"] == each)] for each in (side, 1 - side))
    if not np.asarray(simulation.board.matchups)["hurts"][np.ix_(enemies, own)].any(axis=0).all():
        return False
    appraisal = scratch.appraisal(simulation, simulation.batch, side)
    appraisal.suppose(1 - side, "rushes")
    return bool(learned(view.setup.rules).critic.worths(appraisal, side)[0] < HOPELESS)
