"""What a game's move phase tells `outlook`, so that it can give the odds of a drag."""

from abc import ABC, abstractmethod

from board.engine.assault.approach import drop_on_wall
from board.engine.movement.drag import DragPlan
from board.engine.movement.planning import MovePlanner
from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.siege.marching_up import march_up_to_wall
from board.engine.siege.turn import EQUIPMENT_POWERS, MOVE_POWERS
from board.engine.state import State, Unit
from board.table.geometry import Point
from rules.forecast import Forecast


class MovePhase(Phase, ABC):
    siege_powers = MOVE_POWERS
    equipment_powers = EQUIPMENT_POWERS

    def drop(self, state: State, unit: Unit, point: Point) -> DragPlan | None:
        """Or where it means marching, or bringing equipment, up to a wall."""
        plan, planner = super().drop(state, unit, point), self.drag_rules
        if plan or not isinstance(planner, MovePlanner):
            return plan
        return drop_on_wall(state, unit, planner, point) or march_up_to_wall(state, unit, planner, point)

    def lead_up(self, play: Play, name: str) -> None:
        """Plays what is bound to come between a unit's move and its attack, if nobody else moves."""

    @abstractmethod
    def next_attack(self, state: State, unit: Unit) -> Forecast | None:
        """The odds of the attack that a unit's move has led to, if it has led to one."""
