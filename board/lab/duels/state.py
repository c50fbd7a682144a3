"""Many duels between the same two types, as one array for each thing that changes.

An array is never changed in place, so any may be shared. `take(..., mode="wrap")` is here and there
only because it skips the check of each index.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from board.lab.duels.dice import Flags, Ints, Places


@dataclass(slots=True)
class DuelUnits:
    """One side's unit in each duel."""

    health: int
    strength: Ints
    """The hits that it can still take. A routed unit has none."""
    frontage: Ints
    """The files that it would stand in if it had the figures."""
    spent: dict[str, Ints]
    """How often it has used each ability that runs out. Most types have none."""

    @property
    def figures(self) -> Ints:
        return self.strength if self.health == 1 else (self.strength + (self.health - 1)) // self.health

    def take(self, hits: Ints) -> None:
        self.strength = self.strength - np.minimum(self.strength, hits)

    def rout(self, where: Flags) -> None:
        self.strength = self.strength * ~where


@dataclass(slots=True)
class Duels:
    """A batch of unfinished duels."""

    spot: Places
    """The number of each duel's spot: its ground, weather and gap, and who is hidden."""
    turns: Ints
    units: list[DuelUnits]

    def __len__(self) -> int:
        return len(self.spot)

    def only(self, where: Flags) -> "Duels":
        kept = where.nonzero()[0]
        if len(kept) == len(where):
            return self
        units = [
            DuelUnits(
                unit.health,
                unit.strength.take(kept, mode="wrap"),
                unit.frontage.take(kept, mode="wrap"),
                {ability: uses.take(kept, mode="wrap") for ability, uses in unit.spent.items()},
            )
            for unit in self.units
        ]
        return Duels(self.spot.take(kept, mode="wrap"), self.turns.take(kept, mode="wrap"), units)

    def split(self, where: Flags) -> tuple["Duels", "Duels"]:
        return self.only(where), self.only(~where)


def joined(parts: Sequence[Duels]) -> Duels:
    parts = [part for part in parts if len(part)] or parts[:1]
    if len(parts) == 1:
        return parts[0]
    units = [
        DuelUnits(
            own[0].health,
            np.concatenate([part.strength for part in own]),
            np.concatenate([part.frontage for part in own]),
            {ability: np.concatenate([part.spent[ability] for part in own]) for ability in own[0].spent},
        )
        for own in zip(*(part.units for part in parts), strict=True)
    ]
    spot, turns = (
        np.concatenate([part.spot for part in parts]),
        np.concatenate([part.turns for part in parts]),
    )
    return Duels(spot, turns, units)
