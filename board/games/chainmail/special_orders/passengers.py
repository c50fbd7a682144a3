"""A roc carries a hero or a wizard who is far from the fighting, and sets him down near it."""

import math
from contextlib import suppress

from board.bot.player import Decision
from board.bot.special_orders.risks import Hazards, gap_to, has_mission, on_table
from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.door import why_not
from board.engine.orders import Refusal, Use
from board.engine.state import State, Unit
from board.games.chainmail.fantasy.abilities.flying import CARRY, FLY, LAND, flight_to, why_no_flight
from board.games.chainmail.fantasy.abilities.leaders import host_of
from board.games.chainmail.fantasy.queries import creature_traits_of, nearest_enemy, within
from board.games.chainmail.fantasy.spells.in_force import kept_by
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.queries import as_troops
from board.table.geometry import between
from rules.fantasy.tables import NUMBERS
from rules.profiles import Profile

WORTH_A_LIFT = 2
"""A figure is carried only if that saves him so many moves."""


def _striking_distance(view: State, rider: Unit) -> float:
    """Where he should be set down: a wizard within his throw, and a hero within his next move."""
    return (NUMBERS.bolt_range if creature_traits_of(view, rider).grade else view.troop(rider).move) - 3


class Passengers(Specialist):
    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ChainmailMovePhase) and situation.view.setup.has_creatures

    def serves(self, troop: Profile) -> bool:
        return as_troops(troop).creature_traits.has("carry")

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view, enemy = situation.view, nearest_enemy(situation.view, unit)
        if enemy is None or why_no_flight(view, unit) or has_mission(view, unit):
            return None
        rider = unit.leader or self._rider(view, unit, enemy)
        if rider is None:
            return None
        here, orders = unit.block.centre, list[Decision]()
        if not unit.leader:
            why = f"{unit.name}: take up {rider.name}, who is far from the fighting"
            orders.append(Decision(Use(unit.id, f"{CARRY}/{rider.id}"), why))
        share = _striking_distance(view, rider) / max(0.1, math.dist(here, enemy.block.centre))
        goal, hazards = on_table(view, between(enemy.block.centre, here, share)), Hazards(view, rider)
        with suppress(Refusal):
            end = flight_to(view, unit, goal)
            if end.quarry or (not unit.leader and hazards.in_melee(goal)):
                return None
            orders.append(
                Decision(Use(unit.id, FLY, goal), f"{unit.name}: carry {rider.name} toward {enemy.name}")
            )
            if math.dist(end.block.centre, goal) > view.troop(rider).move:
                return UnitPlan(orders)
        why = f"{unit.name}: set {rider.name} down, within reach of {enemy.name}"
        return UnitPlan([*orders, Decision(Use(unit.id, LAND), why), Decision(Use(unit.id, CARRY), why)])

    def _rider(self, view: State, unit: Unit, enemy: Unit) -> Unit | None:
        for friend in within(view, unit, NUMBERS.touch):
            if friend.side is not unit.side or not creature_traits_of(view, friend).fantastic:
                continue
            walk = gap_to(enemy, friend.block.centre) - _striking_distance(view, friend)
            needed = has_mission(view, friend) or kept_by(view, friend) or host_of(view, friend)
            far = walk > WORTH_A_LIFT * view.troop(friend).move
            if far and not (needed or why_not(view, Use(unit.id, f"{CARRY}/{friend.id}"))):
                return friend
        return None
