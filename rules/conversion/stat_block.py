"""A D&D stat block once it has been read, in whichever style it was written."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.conversion.numbers import NUMBERS

MAGIC_USER = "magic-user"


class MeleeAttack(NamedTuple):
    """One attack in a round."""

    name: str = ""
    mean: float = NUMBERS.die_mean
    """Points of damage."""
    six_siders: int = 1
    """The number of dice, if its damage is written in d6. Otherwise 0."""


class Special(NamedTuple):
    """Something that a block says besides its numbers."""

    text: str
    """In the block's own words."""
    kind: str = ""
    """What it was taken for, such as "regeneration". Empty if it is nothing that the conversion knows."""
    term: str = ""
    """The kind of energy, or the missile weapon."""
    amount: int = 0


@dataclass(frozen=True, kw_only=True)
class StatBlock:
    name: str
    hit_dice: int
    """Whole, and at least 1. For a character, his level."""
    text: str = ""
    """The block as it was written, on one line. Reading that gives the same block."""
    head_count: int | None = None
    calling: str = ""
    """A character's class. A monster has none."""
    hit_points: int | None = None
    armor_class: int | None = None
    """Descending."""
    move: float | None = None
    """Inches on the ground."""
    flight: float = 0
    attacks: tuple[MeleeAttack, ...] = (MeleeAttack(),)
    alignment: str = "neutral"
    specials: tuple[Special, ...] = ()
    mount: "StatBlock | None" = None
    fights_alone: bool = False
    """For a mount: it would go on attacking with no rider."""
    cost: str = ""
    figure: str = ""
    solo: bool | None = None
    """The referee's own choice, where the block gives one."""
    assumed: tuple[str, ...] = ()
    """Whatever was assumed in reading it."""

    def special(self, kind: str) -> Special | None:
        return next((special for special in self.specials if special.kind == kind), None)

    @property
    def fighting_mount(self) -> "StatBlock | None":
        return self.mount if self.mount and self.mount.fights_alone else None

    @property
    def is_wizard(self) -> bool:
        return self.calling == MAGIC_USER and self.hit_dice >= NUMBERS.wizard_level

    @property
    def rank(self) -> str:
        """Its hit dice or its level, in words."""
        if self.calling:
            return f"level {self.hit_dice}"
        return f"{self.hit_dice} hit {'die' if self.hit_dice == 1 else 'dice'}"
