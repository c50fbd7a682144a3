"""How the bots set up. The settings are fitted for each game, in `doctrine.csv`."""

from functools import cache

import msgspec

from board.engine.games import DEFAULT_RULES
from rules.tables import read_rows

VARIATIONS: tuple[dict[str, float], ...] = (
    {"setback": 0},
    {"setback": 2},
    {"spacing": 1, "narrowing": 0.7},
    {"spacing": 1.5, "wing": 14, "aloof": 0.03},
    {"narrowing": 1.5},
)
"""The changes that the general tries."""


class Doctrine(msgspec.Struct, frozen=True):
    spacing: float
    """The inches left between neighbours."""
    wing: float
    """The most inches to one side of the middle at which it sets up."""
    aloof: float
    """The share of the army's worth that it will give to set up a foot further to the side of the enemy."""
    forming: float
    """The share of its worth that a unit must gain by a new frontage."""
    narrowing: float
    """What the files of those who fight hand to hand are then multiplied by."""
    setback: float
    """1 to stand beyond the enemy's first move, 0 to stand well forward, and 2 to stand right back."""


@cache
def doctrine_of(rules: str) -> Doctrine:
    """A game that has no column of its own takes the default game's."""
    rows = read_rows("board.bot", "doctrine.csv")
    return msgspec.convert(
        {row["setting"]: row.get(rules, row[DEFAULT_RULES]) for row in rows}, Doctrine, strict=False
    )
