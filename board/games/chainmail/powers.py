"""What the creatures' powers share: the phase in which each is used, and the reading of its order."""

from enum import Enum, auto

from board.engine.orders import Use
from board.engine.powers import Power
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.table.geometry import Point


class PowerTiming(Enum):
    MOVE = auto()
    MAGIC = auto()
    """With the artillery, or at 1:1 with the missiles."""
    MISSILES = auto()


class ChainmailPower(Power):
    timing: PowerTiming
    for_illusions = False
    """Whether an illusion of its owner can use it too."""

    def holds_up_phase(self, state: State, unit: Unit) -> bool:
        """Whether the phase should wait for the player, while its button can be pressed."""
        return self.timing is not PowerTiming.MOVE


def point_of(use: Use) -> Point:
    """Where an aimed power is aimed."""
    assert use.at is not None
    return use.at


def kind_of(use: Use) -> str:
    """The variant that was chosen from the button's `kinds`, or none."""
    return use.power.partition("/")[2]


def why_busy(state: State, unit: Unit) -> str:
    """What keeps a creature from throwing, breathing or working magic."""
    reasons = (
        (unit.get(counters.ACTED), "have already acted this turn"),
        (state.foes(unit), "are in melee"),
        (unit.routed or unit.get(counters.DAZED) >= state.clock.turn, "are in flight"),
    )
    return next((state.subject(unit).does(f"{reason}.") for holds, reason in reasons if holds), "")
