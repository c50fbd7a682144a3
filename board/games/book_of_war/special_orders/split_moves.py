"""The rest of a split move."""

from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.state import Unit
from board.games.book_of_war.phases.split_move import SplitMovePhase


class SplitMoves(Specialist):
    """It is weighed as any other move is, in place of the plain step back that the rules suggest."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, SplitMovePhase)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        return UnitPlan(complete=False, takes_suggestions=False)
