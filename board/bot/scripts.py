"""The few ways in which an army can go about a turn. Each adds weights to the features of every move."""

from enum import StrEnum
from functools import cache

from rules.tables import read_rows


class Stance(StrEnum):
    """The scripts that a player can give the captain."""

    HOLD = "hold"
    """Keep the ground, shoot, and attack only those who come within reach."""
    ADVANCE = "advance"
    """Go forward in line, and attack together."""
    RUSH = "rush"
    """Close at full speed, whatever it costs on the way."""


FLANK, RESERVE = "turn a flank", "keep a reserve"
PLANS = *Stance, FLANK, RESERVE
"""Those that the general tries."""


@cache
def script(name: str) -> dict[str, float]:
    rows = read_rows("board.bot", "scripts.csv")
    return {row["feature"]: float(row["weight"]) for row in rows if row["script"] == name}
