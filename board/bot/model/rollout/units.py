"""The units of both sides, and their melees, as they stand in each of many rollouts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from board.bot.model.position import PlacedUnit
from board.bot.model.rollout.arrays import Array, floats
from board.table.block import Arc

FRONT, LEFT, REAR, RIGHT = range(4)
SIDES = Arc.FRONT, Arc.LEFT, Arc.REAR, Arc.RIGHT
NOBODY = -1


class UnitRows:
    """What does not change in a rollout, with a row for each unit. Ours come first."""

    def __init__(self, own: Sequence[PlacedUnit], enemies: Sequence[PlacedUnit]) -> None:
        self.pieces = [*own, *enemies]
        self.forces = [piece.facts.force for piece in self.pieces]
        self.row = {piece.id: row for row, piece in enumerate(self.pieces)}
        self.count = len(self.pieces)
        self.own, self.enemy = slice(0, len(own)), slice(len(own), self.count)
        self.move = self.each(lambda piece: piece.facts.move)
        self.level = self.each(lambda piece: piece.facts.level)
        self.range = self.each(lambda piece: piece.force.kind.range)
        self.reach = self.each(lambda piece: piece.force.kind.reach)
        self.base = self.each(lambda piece: piece.force.kind.width)
        self.fights = self.each(lambda piece: piece.force.kind.fights) > 0
        self.figures = self.each(lambda piece: piece.force.figures)
        self.worth = self.each(lambda piece: max(piece.worth, 1e-3))

    def each(self, measure: Callable[[PlacedUnit], object]) -> Array:
        return floats([measure(piece) for piece in self.pieces])

    def other(self, side: slice) -> slice:
        return self.enemy if side == self.own else self.own


class UnitArrays:
    """Indexed by unit and then rollout. A *cell* is one unit in one rollout, as a flat index."""

    def __init__(self, rows: UnitRows, rollouts: int) -> None:
        self.rollouts = rollouts
        self.places = self.copied(rows.each(place_of).T)
        self.x, self.y, self.fx, self.fy, self.half, self.deep = self.places
        """Its centre, its facing, and half of its width and of its depth."""
        self.figures, self.worth = self.copied(rows.figures), self.copied(rows.worth)
        self.routed = self.copied(rows.each(lambda piece: piece.force.routed) > 0)
        self.present = np.ones(self.x.shape, dtype=bool)
        """False once it has died or broken. What it may be worth on rallying is counted then."""
        self.effort = np.zeros(self.x.shape, dtype=np.intp)
        self.dash = self.copied(rows.each(lambda piece: piece.facts.charge))
        """The inches that it could charge in its next move."""
        self.lost = np.zeros(self.x.shape, dtype=np.float32)
        """Points. Each roll adds what was to be expected of it, which takes out much of the luck."""
        self.cells = np.arange(self.x.size).reshape(self.x.shape)

    def copied(self, values: Array) -> Array:
        return np.repeat(values[..., None], self.rollouts, axis=-1)

    def total(self, cells: Array, values: Array) -> Array:
        """Adds up values by their cells."""
        sums = np.bincount(cells.ravel(), values.ravel(), self.x.size)
        return sums.astype(np.float32).reshape(self.x.shape)

    def marked(self, cells: Array) -> Array:
        found = np.zeros(self.x.shape, dtype=bool)
        found.put(cells, True)
        return found


def place_of(piece: PlacedUnit) -> tuple[float, ...]:
    return piece.cx, piece.cy, piece.fx, piece.fy, piece.half, piece.depth / 2


class Contacts(NamedTuple):
    """Every contact in every rollout. The first two have a row for the attacker, and one for the defender."""

    cells: Array
    figures: Array
    arc: Array
    """The side of the defender."""
    charge: Array
    spare: Array
    """The inches that are left of the charge."""
    rounds: Array
    """Those that have been fought."""

    def where(self, kept: Array | np.bool_) -> "Contacts":
        return Contacts(*(values.compress(kept, axis=-1) for values in self))

    def plus(self, more: "Contacts") -> "Contacts":
        return Contacts(*(np.concatenate(pair, axis=-1) for pair in zip(self, more, strict=True)))


class Marches(NamedTuple):
    """One side's moves, by unit and rollout."""

    places: Array
    """Where each ends, as in `UnitArrays.places`."""
    effort: Array
    target: Array
    """The row of the enemy that it attacks, or `NOBODY`."""
    arc: Array
    inches: Array
    """The length of the contact."""
    charge: Array
    spare: Array
