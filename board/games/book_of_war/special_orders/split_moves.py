"""The rest of a split move, which comes after the attacks."""

from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.state import Unit
from board.games.book_of_war.phases.split_move import SplitMovePhase


class SplitMoves(Specialist):
    """It is chosen as any other move is, so the rules' plain advice to step back is set aside."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, SplitMovePhase)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        return UnitPlan(complete=False, takes_suggestions=False)
