"""The distance and direction from each unit to each enemy, and what is between them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from board.bot.model.ground_grid import BARRED, LEVEL
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.model.rollout.army_arrays import FLANK, FRONT, REAR, ArmyArrays, Array, floats
from board.table.hills import profile_blocks
from board.table.pace import ROADS
from board.table.terrain import Ground

ALONG = floats([0.12, 0.37, 0.62, 0.87])
"""The shares of the way at which the ground is sampled."""
END_TO_END = floats([0, *ALONG, 1])[:, None, None, None]
FAR = np.float32(1e3)
ROUND_ABOUT = 4.0
"""The price of an inch that cannot be crossed, since there is usually a way round."""
BREADTH = 5.0
"""The inches over which the fee for a crossing is spread."""


class Bearings(NamedTuple):
    near: Array
    """The nearest point of the enemy."""
    way: Array
    gap: Array
    wheel: Array
    """Radians."""
    arc: Array
    ground: Array
    """The patches along the way, in a first axis of their own."""
    clearance: Array
    """The inches by which the way passes other units."""


def measure_bearings(army: ArmyArrays, enemy: ArmyArrays, units: Array | slice, squares: Array) -> Bearings:
    for side in army, enemy:  # single precision is twice as quick, and is easily lost
        side.at, side.facing = side.at.astype(np.complex64), side.facing.astype(np.complex64)
    facing, half = army.facing[:, units, None], army.half[:, units, None]
    front = army.at[:, units, None] + facing * army.deep[:, units, None]
    middle, their_way = enemy.at[:, None], enemy.facing[:, None]
    wide, deep = enemy.half[:, None], enemy.deep[:, None]
    seen = (front - middle) * their_way.conj()
    ahead, aside = seen.real, seen.imag
    arc = np.where(abs(aside) - wide > abs(ahead) - deep, FLANK, np.where(ahead > 0, FRONT, REAR))
    inside = np.minimum(np.maximum(ahead, -deep), deep) + 1j * np.minimum(np.maximum(aside, -wide), wide)
    near = middle + inside * their_way
    line = near - front + 0.05 * facing
    length = abs(line) + 1e-6
    way, own = line / length, line * facing.conj()
    beyond = np.maximum(abs(own.imag) - 0.6 * half, 0)
    ground = patches_at(squares, front + line * ALONG[:, None, None, None])
    clearance = _clearance(army, enemy, np.arange(len(army.pieces))[units], front, way, length)
    return Bearings(
        near, way, np.hypot(beyond, own.real), np.arctan2(beyond, own.real), arc, ground, clearance
    )


def _clearance(
    army: ArmyArrays, enemy: ArmyArrays, units: Array, front: Array, way: Array, length: Array
) -> Array:
    """Each of the other units has a place in a first axis, over which the least is taken."""
    others = np.concatenate([army.at, enemy.at], axis=1).T[:, :, None, None]
    sizes = [np.where(arrays.alive, 0.7 * arrays.half + 0.3 * arrays.deep, -FAR) for arrays in (army, enemy)]
    lying = (others - front) * way.conj()
    passed = abs(lying.imag) - np.concatenate(sizes, axis=1).T[:, :, None, None]
    passed += (abs(lying.real - length / 2) > length / 2) * FAR
    targets = np.arange(len(enemy.pieces))
    passed[len(army.pieces) + targets, :, :, targets] = passed[units, :, np.arange(len(units))] = FAR
    least: Array = passed.min(axis=0)
    return least


def patches_at(squares: Array, places: Array) -> Array:
    cells = places.real.astype(np.intp) * squares.shape[1] + places.imag.astype(np.intp)
    found: Array = squares.ravel().take(cells, mode="clip")
    return found


class Grounds:
    """What each patch is. The last entry, which the grid numbers -1, is open ground."""

    def __init__(self, position: RoughPosition) -> None:
        self.kinds = [*position.grid.patch_kinds, Ground.OPEN]
        self.squares, sight = position.grid.squares % len(self.kinds), position.estimator.sight
        self._heights = position.grid.heights if position.grid.hilly and sight.hills else None
        self.rough = np.array([kind is not Ground.OPEN and kind not in ROADS for kind in self.kinds])
        self.opaque = np.array([kind in sight.dense or kind in sight.solid for kind in self.kinds])
        self.shelter = np.array([kind in position.estimator.shelter for kind in self.kinds])
        self.blind = np.array([kind in position.estimator.blind for kind in self.kinds])

    def under(self, army: ArmyArrays) -> Array:
        return patches_at(self.squares, army.at + army.facing * army.deep)

    def hills_hide(self, army: ArmyArrays, units: Array | slice, bearings: Bearings) -> Array | bool:
        """Whether a hill hides each enemy from each of some units."""
        if self._heights is None:
            return False
        front = (army.at + army.facing * army.deep)[:, units, None]
        line = bearings.near - front
        return profile_blocks(patches_at(self._heights, front + line * END_TO_END), abs(line) * END_TO_END)

    def prices(self, pieces: Sequence[PlacedUnit]) -> Array:
        """By unit and patch. Half of the way over a hill is up."""

        def price(piece: PlacedUnit, kind: Ground) -> float:
            prices, fees, _ = piece.facts.move_costs
            mean = (prices[kind, True] + prices[kind, False]) / 2 + fees.get(kind, 0.0) / BREADTH
            return min(mean, ROUND_ABOUT * prices[LEVEL] * 1.5) if mean < BARRED else ROUND_ABOUT

        return floats([[price(piece, kind) for kind in self.kinds] for piece in pieces])
