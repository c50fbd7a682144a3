"""Whether troops in flight stand to rally, or run on."""

from board.bot.player import Decision
from board.bot.special_orders.risks import Hazards, points_of
from board.bot.special_orders.specialist import STAND, Situation, Specialist, UnitPlan
from board.engine.orders import Command
from board.engine.state import Unit
from board.games.chainmail import counters
from board.games.chainmail.mass.retreat import next_flight, way_of_flight
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.written.option import RUN_ON

SECOND_FLIGHT = 0.35
"""The share of its worth that it costs a unit to flee again, since it must then roll to rally."""


class RunningOn(Specialist):
    """They run only from an enemy who has yet to move, and only by a clear way out of his reach."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ChainmailMovePhase)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if not unit.routed or view.foes(unit):
            return None
        flights = unit.get(counters.FLIGHTS)
        if unit.side is not view.clock.first or unit.get(counters.FLED) or (flights and flights.amount > 1):
            return STAND
        hazards, done = Hazards(view, unit), way_of_flight(view, unit, next_flight(view, unit))
        saved = hazards.in_melee(unit.block.centre) - hazards.in_melee(done.block.centre)
        if done.obstacle or saved <= SECOND_FLIGHT * points_of(view, unit):
            return STAND
        return UnitPlan([Decision(Command(unit.id, RUN_ON), f"{unit.name}: run on, so as not to be caught")])
