"""What makes a troop type a creature of the supplement."""

from typing import Literal

from msgspec import Struct


class CreatureTraits(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: str
    """Its name on the roster, without anything that it has been given."""
    kin: str = ""
    """What it is to those who hate it, hunt it or are its bane."""
    alignment: str = "neutral"
    """Two words if it may be either."""
    figures: int = 1
    """How many it fights as."""
    attack_as: str = ""
    hits_to_kill: int = 1
    hit_rule: Literal["normal", "simultaneous", "cumulative", "immune"] = "normal"
    normal_missiles: bool = True
    catapults: bool = True
    row: str = ""
    """On the Fantasy Combat Table. A figure that is two things has two words."""
    saves_as: str = ""
    stone_save: int = 0
    fly: float = 0.0
    turns_aloft: int = 0
    base: float = 1.0
    large: bool = False
    alone: bool = False
    kit: bool = False
    """At 1:1 it fights men as a man does."""
    arms: str = ""
    """The kinds of extra that an army list may give it, separated by semicolons."""
    abilities: tuple[str, ...] = ()
    """Each is a name, and then any words or numbers that it takes."""
    grade: str = ""
    spells: tuple[str, ...] = ()

    def terms(self, ability: str) -> list[str] | None:
        """What follows an ability's name, or None if it lacks the ability."""
        return next((other.split()[1:] for other in self.abilities if other.split()[0] == ability), None)

    def has(self, ability: str) -> bool:
        return self.terms(ability) is not None

    def number(self, ability: str) -> float:
        """0 if it lacks the ability."""
        return float((self.terms(ability) or ["0"])[-1])

    def word(self, ability: str) -> str:
        return (self.terms(ability) or [""])[0]

    @property
    def fantastic(self) -> bool:
        """Giant wolves have a column on the table, but are normal troops in all else."""
        return bool(self.row) and not self.has("pack")

    @property
    def fear_kind(self) -> str:
        """Troops test for fear once with all creatures that share it."""
        return self.row or self.kind


HUMAN = CreatureTraits(kind="", kit=True)
