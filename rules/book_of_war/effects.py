"""A unit as the rules see it, and the form that everything takes which can befall one.

An attack is a list of effects: a dragon's is a fright, a breath and a blow. The referee plays the
list with dice and `odds` sums it exactly, and neither knows what kinds of effect there are.
"""

from typing import NamedTuple, Protocol

from rules.book_of_war.troops import BookOfWarTroop, rank_count
from rules.grammar import Subject
from rules.pools import Line
from rules.procedure import Procedure


class Combatant(NamedTuple):
    id: str
    name: str
    troops: BookOfWarTroop
    figures: int
    hits: int = 0
    """Marked hits that have not yet removed a figure."""
    lost: int = 0
    """Figures lost this turn and not yet tested for."""
    routed: bool = False
    led: bool = False
    """A solo is embedded in it."""
    ranks: int = 1
    files: int = 1
    mustered: int = 0
    """The figures that it began with, if it stands on a table."""

    @property
    def depth(self) -> float:
        return self.ranks * self.troops.base_size[1]

    def hurt(self, hits: int) -> "Combatant":
        fallen, marked = divmod(self.hits + hits, self.troops.health)
        if fallen >= self.figures:
            fallen, marked = self.figures, 0
        left = self.figures - fallen
        ranks = min(self.ranks, max(1, rank_count(left, self.files)))
        return self._replace(figures=left, hits=marked, lost=self.lost + fallen, ranks=ranks)

    @property
    def subject(self) -> Subject:
        return self.troops.subject(self.name, self.mustered or self.figures)

    def does(self, predicate: str) -> str:
        return self.subject.does(predicate)


class AttackEffect(Protocol):
    @property
    def by(self) -> Combatant: ...

    @property
    def target(self) -> Combatant:
        """As it stood when the attack began."""

    @property
    def deed(self) -> str:
        """What the log says is done, such as "fight Ogres"."""

    @property
    def can_hurt(self) -> bool: ...

    def lines(self) -> list[Line]: ...

    def befall(self, target: Combatant) -> Procedure[Combatant]:
        """The target afterwards. It may have suffered earlier effects of the same attack."""


def spared(effect: AttackEffect, target: Combatant) -> bool:
    """Whether an earlier effect of the same attack has destroyed the target or put it to flight."""
    return not target.figures or target.routed > effect.target.routed
