"""The degrees of cover that walls and siege equipment give against missiles."""

from enum import IntEnum


class Shelter(IntEnum):
    NONE = 0
    SOFT = 1
    FULL = 2
    """Behind arrow slits or a mantlet, which only a gun can pierce."""
