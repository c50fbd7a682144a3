"""One side's turn in many duels: who acts, on whom, with what dice, and who is watching."""

from dataclasses import dataclass
from enum import StrEnum

from board.lab.duels.dice import Dice, Flags, Ints, Places
from board.lab.duels.matchup import Duellist
from board.lab.duels.positions import DuelPositions
from board.lab.duels.state import Duels, DuelUnits


class HitSource(StrEnum):
    """What deals hits, as the narrator puts it. Words in braces agree with the unit."""

    VOLLEY = "{shoot}"
    MELEE = "{attack}"
    STRIKE = "{strike} first with {their} pikes"
    BREATH = "{breathe}"
    DEATH = "{cast} the death spell"
    WAND = "{fire} the wand"


class DuelObserver:
    """Is told of each thing that happens in a duel, just after it does. This base class ignores it all."""

    def began(self, turn: "DuelTurn", duels: Duels) -> None:
        """A side's turn is about to be taken."""

    def moved(self, turn: "DuelTurn", duels: Duels, start: Places) -> None: ...

    def lapped(self, turn: "DuelTurn", duels: Duels, where: Flags) -> None: ...

    def flanked(self, turn: "DuelTurn", where: Flags) -> None: ...

    def hit(
        self, turn: "DuelTurn", duels: Duels, source: HitSource, hits: Ints, where: Flags | bool
    ) -> None: ...

    def tested(self, turn: "DuelTurn", duels: Duels, lost: Ints, routed: Flags) -> None:
        """The enemy has rolled for morale, and has not yet run."""

    def frightened(self, turn: "DuelTurn", duels: Duels, where: Flags, routed: Flags) -> None: ...

    def healed(self, turn: "DuelTurn", hits: Ints) -> None: ...

    def conjured(self, turn: "DuelTurn", duels: Duels, start: Places) -> None:
        """A spell has changed the weather or the ground."""


@dataclass(frozen=True, slots=True)
class DuelTurn:
    """The side that acts, its enemy, and what they fight with."""

    positions: DuelPositions
    own: Duellist
    enemy: Duellist
    dice: Dice
    flank_chance: float
    observer: DuelObserver

    def units(self, duels: Duels) -> tuple[DuelUnits, DuelUnits]:
        """Its own, and the enemy's."""
        return duels.units[self.own.side], duels.units[self.enemy.side]

    @property
    def other(self) -> "DuelTurn":
        return DuelTurn(self.positions, self.enemy, self.own, self.dice, self.flank_chance, self.observer)

    def deal(self, duels: Duels, source: HitSource, hits: Ints, where: Flags | bool = True) -> None:
        """`where` tells the witness in which duels it was tried."""
        duels.units[self.enemy.side].take(hits)
        self.observer.hit(self, duels, source, hits, where)
