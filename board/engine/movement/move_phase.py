"""What a game's move phase tells `outlook`, so that it can give the odds of a drag."""

from abc import ABC, abstractmethod

from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.siege.turn import MOVE_POWERS
from board.engine.state import State, Unit
from rules.forecast import Forecast


class MovePhase(Phase, ABC):
    siege_powers = MOVE_POWERS

    def lead_up(self, play: Play, name: str) -> None:
        """Plays what is bound to come between a unit's move and its attack, if nobody else moves."""

    @abstractmethod
    def next_attack(self, state: State, unit: Unit) -> Forecast | None:
        """The odds of the attack that a unit's move has led to, if it has led to one."""
