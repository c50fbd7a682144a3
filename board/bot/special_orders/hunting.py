"""Going after an enemy who has vanished."""

import math

from board.bot.model.estimator import estimator_of
from board.bot.player import Decision
from board.bot.special_orders.risks import free_planner
from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.games import referee_of
from board.engine.state import Unit

HEADWAY = 1.0
"""The inches that a unit must gain for the way to count as open."""


class Hunting(Specialist):
    """With nobody in sight, troops make for the place where they last saw an enemy whom they can hurt."""

    def is_needed(self, situation: Situation) -> bool:
        view = situation.view
        if not situation.vanished or view.setup.objectives:
            return False
        return all(enemy.routed for enemy in view.army(situation.phase.side(view).other))

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view, planner = situation.view, free_planner(situation, unit)
        if not (planner and estimator_of(view).kind_of(view, unit).fights):
            return None
        lost = (missing.unit for missing in situation.vanished)
        prey = [enemy for enemy in lost if referee_of(view).can_hurt(view, unit, enemy)]
        if not prey or referee_of(view).why_stay(view, unit):
            return None
        enemy = min(prey, key=lambda enemy: math.dist(enemy.block.centre, unit.block.centre))
        done = planner.make_for(view, unit, enemy.block.centre, 0.0)
        if done.cost < HEADWAY:
            return None
        why = view.say(enemy, "{}: hunt for {name} where {they} {were} last seen", unit.name)
        return UnitPlan([Decision(planner.order_for(unit, done), why)])
