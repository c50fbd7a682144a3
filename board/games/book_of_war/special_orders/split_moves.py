"""The rest of a split move, which comes after the attacks and so is only for getting out of harm's way."""

from collections.abc import Iterator
from contextlib import suppress

from board.bot.player import Decision
from board.bot.special_orders.risks import Hazards, free_planner, places_round, points_of
from board.bot.special_orders.specialist import STAND, Situation, Specialist, UnitPlan
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Refusal
from board.engine.state import State, Unit
from board.games.book_of_war.phases.split_move import SplitMovePhase
from board.table.block import Arc
from board.table.geometry import turn_between
from board.table.march import Go, March
from rules.book_of_war.numbers import NUMBERS

TURNED_AWAY = 0.15
"""The share of its points that it costs a unit to turn its back, and so spoil its next shot."""
PER_INCH = 0.001
"""The same for each inch that it goes, so that it goes no further than it needs to."""


class SplitMoves(Specialist):
    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, SplitMovePhase)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view, planner = situation.view, free_planner(situation, unit)
        if planner is None:
            return STAND
        hazards, worth = Hazards(view, unit), points_of(view, unit)

        def cost(done: March) -> float:
            turned = abs(turn_between(unit.block.pose.heading, done.block.pose.heading)) / 180
            return hazards.at(done.block.centre) + worth * (TURNED_AWAY * turned + PER_INCH * done.inches)

        now = hazards.at(unit.block.centre)
        best = (
            min((done for done in _ways(view, unit, planner) if not done.charged), key=cost, default=None)
            if now
            else None
        )
        if best is None or cost(best) >= now:
            return STAND
        return UnitPlan(
            [Decision(planner.order_for(unit, best), f"{unit.name}: ride out of reach, after shooting")]
        )


def _ways(view: State, unit: Unit, planner: MovePlanner) -> Iterator[March]:
    """Backward, still facing the enemy; or turning and riding off."""
    left = planner.pace(view, unit).left
    for share in 0.5, 1.0:
        with suppress(Refusal):
            yield planner.made(view, unit, (Go(share * left / NUMBERS.sidestep_price, Arc.REAR),))
    for goal in places_round(view, unit.block.centre, left):
        yield planner.make_for(view, unit, goal, 0.0)
