"""The stances that a player can give the captain."""

from enum import StrEnum


class Stance(StrEnum):
    HOLD = "hold"
    """Keep the ground, shoot, and attack only those who come within reach."""
    ADVANCE = "advance"
    """Go forward in line, and attack together."""
    RUSH = "rush"
    """Close at full speed, whatever it costs on the way."""
