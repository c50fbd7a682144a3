"""One side's units, as they stand in each of many rollouts.

Arrays are indexed by rollout, then unit, then enemy. Places and directions are complex numbers.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from board.bot.model.estimator import Effort, Force
from board.bot.model.position import PlacedUnit
from board.table.block import Arc

Array = NDArray[Any]
FRONT, FLANK, REAR = range(3)
SIDES = Arc.FRONT, Arc.LEFT, Arc.REAR
"""An arc to stand for each of those."""
NUMBERED = {Arc.FRONT: FRONT, Arc.LEFT: FLANK, Arc.RIGHT: FLANK, Arc.REAR: REAR}
DEFENDING, ATTACKING, CHARGING = range(3)
GONE = 0.3
"""A unit whose mean strength is below so many figures is taken off."""


def floats(values: object) -> Array:
    return np.array(values, dtype=np.float32)


class ArmyArrays:
    def __init__(
        self, pieces: Sequence[PlacedUnit], enemies: Sequence[PlacedUnit], break_point: Array
    ) -> None:
        """A unit breaks once its chance of having stood so far falls below its random `break_point`."""
        self.pieces, self.enemies, self.break_point = pieces, enemies, break_point
        self.column = {piece.id: number for number, piece in enumerate(pieces)}
        self.move = self.each(lambda placed: placed.facts.move)
        self.charge = self.each(lambda placed: placed.facts.charge)
        self.range = self.each(lambda placed: placed.facts.range)
        self.reach = self.each(lambda placed: placed.facts.reach)
        self.base = self.each(lambda placed: placed.force.kind.width)
        self.fights = self.each(lambda placed: placed.force.kind.fights) > 0
        self.full = self.each(lambda placed: placed.force.figures)
        self.price = self.each(lambda placed: placed.worth) / self.full

        def copied(row: Array) -> Array:
            return np.repeat(row[None], len(break_point), axis=0)

        self.at = copied(np.array([complex(piece.cx, piece.cy) for piece in pieces], dtype=np.complex64))
        self.facing = copied(np.array([complex(piece.fx, piece.fy) for piece in pieces], dtype=np.complex64))
        self.half = copied(self.each(lambda placed: placed.half))
        self.deep = copied(self.each(lambda placed: placed.depth / 2))
        self.figures = copied(self.full)
        self.steadiness = np.ones_like(break_point)
        self.alive = np.ones(break_point.shape, dtype=bool)
        self.effort = np.zeros(break_point.shape, dtype=np.intp)
        self.blown = ~self.alive
        pairs = *break_point.shape, len(enemies)
        self.touching = np.zeros(pairs, dtype=np.float32)
        """The figures that fight each enemy."""
        self.arc = np.zeros(pairs, dtype=np.intp)
        """The side of that enemy which they strike."""
        self.manner = np.zeros(pairs, dtype=np.intp)
        self.fresh = np.zeros(pairs, dtype=bool)
        """They have yet to strike it."""
        self.lost = np.zeros(len(break_point), dtype=np.float32)
        """Points, as many as were to be expected at each step."""
        self._cells = np.arange(len(pieces) * len(enemies)).reshape(pairs[1:])

    def each(self, measure: Callable[[PlacedUnit], float]) -> Array:
        return floats([measure(piece) for piece in self.pieces])

    def against(self, measure: Callable[[Force, Force], Sequence[float]]) -> Array:
        """A table of some numbers for each unit and each enemy."""
        return floats(
            [[measure(piece.facts.force, foe.facts.force) for foe in self.enemies] for piece in self.pieces]
        )

    def look_up(self, table: Array, entry: Array, units: Array | slice = slice(None)) -> Array:
        """For each rollout and pair, one of the numbers that `against` found."""
        found: Array = table.ravel()[self._cells[units] * table.shape[2] + entry]
        return found

    def put(self, rollouts: slice, piece: PlacedUnit, effort: Effort) -> None:
        place = rollouts, self.column[piece.id]
        self.at[place], self.facing[place] = complex(piece.cx, piece.cy), complex(piece.fx, piece.fy)
        self.half[place], self.deep[place], self.effort[place] = piece.half, piece.depth / 2, effort

    @property
    def busy(self) -> Array:
        found: Array = np.einsum("kij->ki", self.touching) > 0
        return found

    @property
    def strength(self) -> Array:
        found: Array = self.alive * self.figures / self.full
        return found

    def fighting(self) -> Array:
        """The figures against each enemy, now that some have fallen."""
        wanted = np.einsum("kij->ki", self.touching)
        found: Array = self.touching * (self.figures / np.maximum(wanted, self.figures + 1e-6))[:, :, None]
        return found

    def suffer(self, kills: Array | float, stands: Array | float, cost: Array | float, weight: float) -> None:
        """`cost` is the share of its worth that breaking costs a unit. `weight` is what this step counts."""
        kills = np.minimum(kills, self.figures)
        self.figures = self.figures - kills
        stands = np.where(self.figures > GONE, stands, 0)
        self.lost += weight * ((self.alive * (kills + self.figures * (1 - stands) * cost)) @ self.price)
        self.steadiness = self.steadiness * stands
        self.alive = self.alive & (self.steadiness > self.break_point)


def across(pairs: Array) -> Array:
    """Pairs as the other side has them."""
    return pairs.swapaxes(1, 2)


def dealt(pairs: Array) -> Array:
    """What comes to each enemy from all the units."""
    found: Array = np.einsum("kij->kj", pairs)
    return found
