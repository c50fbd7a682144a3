"""The points of the rules at which an ability may answer. By default each makes no difference."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from rules.book_of_war.numbers import Edition, Weather


class OpposingTroop(Protocol):
    """What an ability may ask about the troop type on the other end of an attack."""

    @property
    def health(self) -> int: ...

    @property
    def damage(self) -> int: ...

    @property
    def solo(self) -> bool: ...

    @property
    def elven(self) -> bool: ...

    def has(self, word: str) -> bool: ...


@dataclass(frozen=True)
class BookOfWarAbility:
    kind: str = ""
    amount: int = 0

    word: ClassVar[str]
    takes: ClassVar[tuple[str, ...]]
    """What follows the word in a roster: "KIND", "N", both or neither."""
    proof: ClassVar[str] = ""
    """What is said of a unit when this ability wards off an attack."""
    fearless: ClassVar[bool] = False

    def __init_subclass__(cls, word: str, takes: str = "") -> None:
        cls.word, cls.takes = word, tuple(takes.split())

    def __str__(self) -> str:
        return " ".join(
            [self.word, *(self.kind if take == "KIND" else f"{self.amount}" for take in self.takes)]
        )

    @property
    def label(self) -> str:
        return str(self).replace("-", " ").capitalize()

    @property
    def uses(self) -> int:
        """How many times in a game, if it can be used up."""
        return 0

    def about(self, edition: Edition) -> str:
        raise NotImplementedError

    def to_hit(self, weather: Weather, missile: bool) -> int:
        return 0

    def to_be_hit(self, attacker: OpposingTroop) -> int:
        return 0

    def morale(self, weather: Weather) -> int:
        return 0

    def melee_dice(self, dice: int, target: OpposingTroop) -> int:
        """For each figure."""
        return dice

    def needs_footing(self, edition: Edition) -> bool:
        """Whether it rolls half its melee dice off open ground or in bad weather."""
        return False

    def melee_hits(self, hits: int) -> int:
        return hits

    def missile_damage(self, damage: int) -> int:
        return damage

    def spoils_shot(self, weather: Weather) -> bool:
        return False

    def wards_off(self, attacker: OpposingTroop, missile: bool) -> bool:
        """Whether the attacker's missiles, or its melee dice, can do no harm at all."""
        return False

    def hides(self, ground: str) -> bool:
        return False

    def heals(self, figures: int) -> int:
        """Marked hits, after each enemy turn."""
        return 0

    def takes_rear(self, opening: bool) -> bool:
        """Whether a melee attack counts as on the rear. `opening` is for the first one after a leap."""
        return False
