"""When a solo leaves his unit, and when a dragon saves its breath."""

from board.bot.player import Decision
from board.bot.special_orders.risks import active_enemies, exchange, points_of
from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.orders import Use
from board.engine.state import Question, Unit
from board.games.book_of_war.phases.attack import BREATHING
from board.games.book_of_war.phases.move import BookOfWarMovePhase
from board.games.book_of_war.powers.leaders import Leave
from board.games.book_of_war.queries import members, troops_of, uses_left
from board.table.block import Arc
from board.table.contact import distance

TRIFLE = 0.25
"""A breath is saved for an enemy who is worth so much more that this one is under this share of him."""


class Leaders(Specialist):
    """A flier leaves the troops who hold him to their pace, once there is an enemy that only he can reach."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, BookOfWarMovePhase) and situation.view.setup.has_creatures

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view, leader = situation.view, unit.leader
        if leader is None or view.foes(unit) or not (wing := troops_of(view, leader).amount("flight")):
            return None
        for enemy in active_enemies(view, unit)[:1]:
            only_his = view.troop(unit).move < distance(unit.block, enemy.block) < wing - unit.block.depth
            if only_his and exchange(view, leader, enemy, Arc.REAR).gain > 0:
                why = f"{leader.name}: leave {unit.name}, to fly at {enemy.name}"
                return UnitPlan([Decision(Use(unit.id, Leave.key), why)], complete=False)
        return None


class Breaths(Specialist):
    question = BREATHING

    def answer(self, situation: Situation, question: Question) -> tuple[int, str] | None:
        view = situation.view
        unit = view.units.get(question.unit or "")
        if unit is None or not (foes := view.foes(unit)):
            return None
        in_hand = sum(points_of(view, foe) for foe in foes if not foe.routed)
        better = [
            enemy
            for enemy in view.enemies(unit)
            if not enemy.routed and TRIFLE * points_of(view, enemy) > in_hand
        ]
        if len(better) < sum(uses_left(view, member, "breath") for member in members(unit)):
            return None
        best = max(better, key=lambda enemy: points_of(view, enemy))
        return 1, f"{unit.name}: save the breath for {best.name}"
