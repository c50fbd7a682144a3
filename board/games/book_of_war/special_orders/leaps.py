"""Flying and teleporting onto an enemy, where the prey is worth what his friends will do about it."""

from collections.abc import Iterator
from contextlib import suppress

from board.bot.player import Decision
from board.bot.special_orders.risks import Hazards, active_enemies, caution, exchange, has_mission, points_of
from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.orders import Refusal, Use
from board.engine.state import Unit
from board.games.book_of_war.phases.attack import targets
from board.games.book_of_war.phases.move import BookOfWarMovePhase
from board.games.book_of_war.powers.base import spot_on
from board.games.book_of_war.powers.flight_and_teleport import Leap
from board.games.book_of_war.queries import as_troops
from board.table.block import Arc
from board.table.contact import distance
from rules import words
from rules.profiles import Profile

ANSWERED = 0.6
"""The share of the harm that the prey's friends could do which they are expected to."""


class Leaps(Specialist):
    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, BookOfWarMovePhase) and situation.view.setup.has_creatures

    def serves(self, troop: Profile) -> bool:
        return as_troops(troop).has("flight") or as_troops(troop).has("teleport")

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if view.foes(unit) or any(targets(view, unit)):
            return None
        powers = (power for power, _ in situation.phase.ready_powers(view, unit) if isinstance(power, Leap))
        leaps = (
            []
            if has_mission(view, unit)
            else [leap for power in powers for leap in _leaps(situation, unit, power)]
        )
        if not leaps:
            return UnitPlan(complete=False, takes_suggestions=False)
        return UnitPlan([max(leaps, key=lambda leap: leap[0])[1]])


def _leaps(situation: Situation, unit: Unit, power: Leap) -> Iterator[tuple[float, Decision]]:
    """Those that are worth making, each with its worth."""
    view, free = situation.view, active_enemies(situation.view, unit)
    reach, risk_now = power.reach(view, unit), Hazards(view, unit).at(unit.block.centre)
    for enemy in view.enemies(unit):
        if enemy.routed or distance(unit.block, enemy.block) >= reach:
            continue
        with suppress(Refusal):
            down = power.landing(view, unit, spot_on(enemy))
            if down.prey is not enemy:
                continue
            trade = exchange(view, unit, enemy, Arc.REAR)
            answer = Hazards(view, unit, (other for other in free if other is not enemy)).in_melee(
                down.block.centre
            )
            risk = trade.lost + ANSWERED * max(0.0, answer - risk_now)
            worth = trade.won - caution(situation) * risk - power.least_worth * points_of(view, unit)
            if worth > 0:
                price = f"to win about {words.count(round(trade.won), 'point')} for {round(risk)}"
                why = f"{unit.name}: {power.verb} onto {enemy.name}, {price}"
                yield worth, Decision(Use(unit.id, power.key, spot_on(enemy)), why)
