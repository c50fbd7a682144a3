"""The ways by which a unit in ranks can get at enemies who hold a wall."""

from enum import Enum, auto

from rules.siege.assault import ASSAULT


class WayUp(Enum):
    LADDERS = auto()
    DRAWBRIDGE = auto()
    STAIRS = auto()
    """Up an inner face, or from a rampart to a tower."""
    RAMPART = auto()
    """Both are on the wall, end to end."""

    @property
    def from_below(self) -> bool:
        return self in (WayUp.LADDERS, WayUp.STAIRS)

    @property
    def defenders_each(self) -> int:
        """How many defenders fight for each attacking figure that can."""
        return ASSAULT.ladder_defenders if self.from_below else 1
