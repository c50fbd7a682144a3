"""A unit as the rules need to know it, without its place on the table."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from rules.chainmail.numbers import NUMBERS
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy.traits import CreatureTraits
from rules.grammar import Subject
from rules.pools import Modifier


class Led(Enum):
    """Where the army's commander is."""

    AWAY = 0
    NEAR = 1
    WITH = 2


class Boon(NamedTuple):
    """Added to each of some of a unit's dice."""

    name: str
    value: int
    melee: bool = False
    missiles: bool = False
    capped: bool = False
    """It never makes a die need more than it can show."""


class Body(NamedTuple):
    id: str
    name: str
    troops: ChainmailTroop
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
    boons: tuple[Boon, ...] = ()
    """Each counts for morale, and for whatever else it says."""
    shaken: int = 0
    """Taken from its morale rating."""
    wounds: int = 0
    """Hits that have not yet killed a figure that takes several."""
    might: int = 1
    """Multiplies the figures that a creature fights as."""
    helpless: str = ""
    """Why it can strike no blow."""
    numb: int = 0
    """Figures that are paralysed."""
    aloft: bool = False
    in_water: bool = False
    guards: int = 0
    """Figures that watch prisoners. They fight, but neither shoot nor count for morale after a melee."""

    @property
    def subject(self) -> Subject:
        return self.troops.subject(self.name, self.mustered)

    def counted(self, lost: int = 0) -> int:
        """The figures that count for morale after a melee, once some more are lost."""
        return max(0, self.figures - lost - self.guards)

    @property
    def nature(self) -> CreatureTraits:
        return self.troops.creature_traits

    def dead_of(self, hits: int) -> int:
        return min(self.figures, (self.wounds + hits) // self.troops.hits_to_kill)

    def with_boons(self, modifiers: Sequence[Modifier], melee: bool, spare: int) -> tuple[Modifier, ...]:
        """A die's modifiers in melee or shooting. Its bare score is `spare` short of its best face."""
        found = [*modifiers, *self.each_die]
        for boon in sorted(self.boons, key=lambda other: other.capped):
            too_much = boon.capped and spare + sum(modifier.value for modifier in found) + boon.value < 0
            if (boon.melee if melee else boon.missiles) and not too_much:
                found.append(Modifier(boon.name, boon.value))
        return tuple(found)

    @property
    def ranks(self) -> int:
        """A last partial rank counts if it is at least half full."""
        return (2 * (self.figures - self.lapping) + self.files) // (2 * self.files)

    @property
    def rating(self) -> int:
        return max(0, self.troops.morale_rating + NUMBERS.tired * self.tired - self.shaken)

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
        boons = (Modifier(boon.name, boon.value * dice) for boon in self.boons)
        return tuple(modifier for modifier in (*modifiers, *boons) if modifier.value)
