"""Giving up a battle that is lost."""

import numpy as np

from board.bot.simulator.networks import learned
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import SIDES, Simulation
from board.engine.state import State
from board.engine.visibility import secret_forces_of
from board.table.sides import Side

OUTMATCHED, SPENT = 2.5, 0.5
"""It fights on unless the enemy has so many times its points, and it has less than this share of its own."""
FLEEING = 0.4
"""What those in flight count for, since they may rally."""
HOPELESS = -0.7
"""The critic must also put the battle below this, even if the enemy should play rashly."""


def _points(view: State, side: Side) -> float:
    return sum(
        view.troop(unit).price(unit.figures) * (FLEEING if unit.routed else 1) for unit in view.army(side)
    )


def is_lost(simulation: Simulation, scratch: Scratch) -> bool:
    """For the side to move.

    It is never so while there is an objective, a castle, a secret, or a unit that the enemy can't hurt;
    nor for single men, whose enemy may all lose heart at one throw.
    """
    view, side, pieces = simulation.view, simulation.side, simulation.pieces
    if OUTMATCHED * _points(view, SIDES[side]) > _points(view, SIDES[1 - side]):
        return False
    standing = pieces[(pieces["side"] == side) & pieces["present"] & ~pieces["routed"]]
    if standing["price"] @ standing["figures"] > SPENT * simulation.history.strongest[side]:
        return False
    if not simulation.referee.formation.has_ranks:
        return False
    if view.setup.objectives or view.survey.castle or secret_forces_of(view, SIDES[side]):
        return False
    own, enemies = (pieces["kind"][pieces["present"] & (pieces["side"] == each)] for each in (side, 1 - side))
    if not np.asarray(simulation.board.matchups)["hurts"][np.ix_(enemies, own)].any(axis=0).all():
        return False
    appraisal = scratch.appraisal(simulation, simulation.batch, side)
    appraisal.suppose(1 - side, "rushes")
    return bool(learned(view.setup.rules).critic.worths(appraisal, side)[0] < HOPELESS)
