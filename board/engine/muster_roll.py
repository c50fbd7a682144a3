"""What a campaign knows of a unit. It changes none of the unit's numbers, and is read after the battle."""

from msgspec import Struct


class NamedCharacter(Struct, frozen=True):
    """A character who has no figure of his own, and is one of a unit's men."""

    name: str
    calling: str
    level: int

    def __str__(self) -> str:
        return f"{self.name} (level {self.level} {self.calling})"


class MusterRoll(Struct, frozen=True, omit_defaults=True):
    head_count: int = 0
    """The creatures that its figures were made from, or 0 if it was given in figures."""
    hit_points: int = 0
    """Those of a single figure, or 0 if they are not known."""
    characters: tuple[NamedCharacter, ...] = ()

    def strength(self, men: int) -> str:
        """For a unit's card. `men` are those that its figures now stand for."""
        return f"{self.head_count:,} mustered" if self.head_count else f"{men} men"


BLANK_ROLL = MusterRoll()
