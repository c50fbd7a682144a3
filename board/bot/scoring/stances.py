"""The stances that a player can give the captain."""

from enum import StrEnum

from msgspec.structs import replace

from board.bot.scoring.doctrine import Doctrine


class Stance(StrEnum):
    HOLD = "hold"
    """Keep the ground, shoot, and attack only those who come within reach."""
    ADVANCE = "advance"
    """Go forward in line, and attack together."""
    RUSH = "rush"
    """Close at full speed, whatever it costs on the way."""

    def adjusted(self, doctrine: Doctrine) -> Doctrine:
        if self is Stance.HOLD:
            return replace(doctrine, pull=0.0, next_turn=0.0, line=0.0)
        if self is Stance.ADVANCE:
            return replace(doctrine, pull=max(doctrine.pull, 0.15), line=0.3)
        return replace(doctrine, pull=0.5, line=0.0, wary=0.0, flinching=0.0, pinned=0.0, rest=0.0)
