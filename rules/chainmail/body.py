"""A unit as the rules need to know it, without its place on the table."""

from enum import Enum
from typing import NamedTuple

from rules.chainmail.numbers import NUMBERS
from rules.chainmail.troops import Troops
from rules.pools import Modifier


class Led(Enum):
    """Where the army's commander is."""

    AWAY = 0
    NEAR = 1
    WITH = 2


class Body(NamedTuple):
    id: str
    name: str
    troops: Troops
    figures: int
    mustered: int
    files: int
    open_order: bool = False
    hedgehog: bool = False
    tired: bool = False
    tested: bool = False
    """It has passed its one loss test."""
    led: Led = Led.AWAY
    zeal: tuple[Modifier, ...] = ()
    """What its historical character adds to morale rolls."""
    lapping: int = 0
    """The figures that have left the ranks to lap round an enemy."""

    @property
    def ranks(self) -> int:
        """A last partial rank counts if it is at least half full."""
        return (2 * (self.figures - self.lapping) + self.files) // (2 * self.files)

    @property
    def rating(self) -> int:
        return max(0, self.troops.morale_rating + NUMBERS.tired * self.tired)

    @property
    def each_die(self) -> tuple[Modifier, ...]:
        """What is added to every die in shooting and melee."""
        return (Modifier("Commander", 1),) if self.led is Led.WITH else ()

    @property
    def helper(self) -> str:
        return "Commander near" if self.led is Led.NEAR else ""

    def morale_modifiers(self, dice: int) -> tuple[Modifier, ...]:
        command = {Led.AWAY: 0, Led.NEAR: 1, Led.WITH: dice}[self.led]
        modifiers = Modifier("Tired", NUMBERS.tired * self.tired), Modifier("Commander", command), *self.zeal
        return tuple(modifier for modifier in modifiers if modifier.value)
