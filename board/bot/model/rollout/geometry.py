"""The distance and direction from each unit to each enemy, and what lies between them."""

import math
from typing import NamedTuple

import numpy as np

from board.bot.model.ground_grid import BARRED, LEVEL
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.model.rollout.arrays import Array, floats
from board.bot.model.rollout.units import FRONT, LEFT, REAR, RIGHT, UnitArrays, UnitRows
from board.table.hills import profile_blocks
from board.table.pace import ROADS
from board.table.terrain import Ground

ALONG = floats([0.08, 0.25, 0.42, 0.58, 0.75, 0.92])[:, None]
"""The shares of a line at which the ground is sampled."""
END_TO_END = floats([0, 0.2, 0.4, 0.6, 0.8, 1])[:, None]
ROUND_ABOUT = 5.0
"""The price of an inch that cannot be crossed, since there is usually a way round."""
BREADTH = 3.0
"""The inches over which the fee for a crossing is spread."""


class Bearings(NamedTuple):
    """By unit, enemy and rollout."""

    right: Array
    ahead: Array
    """With `right`, where the enemy's nearest point lies from the middle of the unit's front."""
    gap: Array
    wheel: Array
    """The radians through which it must turn for some of its front to face the enemy."""
    beside: Array
    before: Array
    """With `beside`, where the middle of the unit's front lies from the enemy's centre."""


def bearings_of(units: UnitArrays, rows: Array | slice, enemies: slice) -> Bearings:
    x, y, fx, fy, half, deep = units.places[:, rows, None]
    ex, ey, efx, efy, wide, long = units.places[:, enemies]
    dx, dy = (x + fx * deep) - ex, (y + fy * deep) - ey
    beside, before = dy * efx - dx * efy, dx * efx + dy * efy
    across = np.minimum(np.maximum(beside, -wide), wide) - beside
    along = np.minimum(np.maximum(before, -long), long) - before
    cosine, sine = fx * efx + fy * efy, fy * efx - fx * efy
    ahead, right = along * cosine + across * sine, across * cosine - along * sine
    aside = np.maximum(np.abs(right) - half, 0)
    wheel = (1 - (ahead + 1e-3) / (np.abs(ahead + 1e-3) + aside + 1e-9)) * (math.pi / 2)  # true to 4 degrees
    return Bearings(right, ahead, np.sqrt(aside * aside + ahead * ahead), wheel, beside, before)


def side_struck(beside: Array, before: Array, half: Array, deep: Array) -> Array:
    """The side of a block whose quarter holds a point."""
    flank = np.abs(beside) - half > np.abs(before) - deep
    return np.where(flank, np.where(beside > 0, RIGHT, LEFT), np.where(before > 0, FRONT, REAR))


class PairLines:
    """Some of the pairs in `Bearings`, each as a line from the unit's front to the enemy's nearest point."""

    def __init__(
        self, units: UnitArrays, bearings: Bearings, chosen: Array, rows: Array, enemies: slice
    ) -> None:
        """`chosen` are flat indexes into the bearings, which are those of the units in `rows`."""
        self.units, self.chosen = units, chosen
        pair = chosen // units.rollouts
        self.rollout, first = chosen - pair * units.rollouts, pair // bearings.gap.shape[1]
        self.row, self.enemy_row = rows.take(first), pair - first * bearings.gap.shape[1] + enemies.start
        self.cell = self.row * units.rollouts + self.rollout
        self.enemy_cell = self.enemy_row * units.rollouts + self.rollout
        x, y, fx, fy, self.half, deep = units.places.reshape(len(units.places), -1).take(self.cell, axis=1)
        right, ahead = bearings.right.take(chosen), bearings.ahead.take(chosen) + 1e-3
        self.x, self.y = x + fx * deep, y + fy * deep
        self.length = np.sqrt(right * right + ahead * ahead) + 1e-6
        self.dx, self.dy = (fx * ahead - fy * right) / self.length, (fy * ahead + fx * right) / self.length

    def points(self, shares: Array, inches: Array | None = None) -> tuple[Array, Array]:
        gone = shares * (self.length if inches is None else inches)
        return self.x + self.dx * gone, self.y + self.dy * gone

    def blocked(self, breadth: Array | float) -> Array:
        """Whether a third unit stands within so many inches to either side of each line."""
        x, y, fx, fy, half, deep = self.units.places.take(self.rollout, axis=2)
        x, y = x - self.x, y - self.y
        along, facing = x * self.dx + y * self.dy, np.abs(fx * self.dx + fy * self.dy)
        near = np.abs(y * self.dx - x * self.dy) < deep + (half - deep) * facing + breadth
        near &= (along > 0) & (along < self.length) & self.units.present.take(self.rollout, axis=1)
        lines = np.arange(len(self.cell))
        near[self.row, lines] = near[self.enemy_row, lines] = False
        found: Array = near.any(axis=0)
        return found


class Grounds:
    """What each patch is. The last entry, which the grid numbers -1, is open ground."""

    def __init__(self, position: RoughPosition, rows: UnitRows) -> None:
        grid, estimator = position.grid, position.estimator
        kinds, sight = [*grid.patch_kinds, Ground.OPEN], estimator.sight
        self.width, self.height = grid.width, grid.height
        self._squares = grid.squares % len(kinds)
        self._heights = grid.heights if grid.hilly and sight.hills else None
        self._summits = floats([summit or (math.nan, math.nan) for summit in (*grid.summits, None)]).T
        self._opaque = np.array([kind in sight.dense or kind in sight.solid for kind in kinds])
        self._seen_into = sight.depth
        self._smooth = np.array([kind is Ground.OPEN or kind in ROADS for kind in kinds])
        self._hill = np.array([kind is Ground.HILL for kind in kinds])
        self.shelter = np.array([kind in estimator.shelter for kind in kinds])
        self.blind = np.array([kind in estimator.blind for kind in kinds])
        self._prices = rows.each(
            lambda piece: [_price(piece, kind, uphill) for kind in kinds for uphill in (False, True)]
        )

    def _at(self, values: Array, x: Array, y: Array) -> Array:
        found: Array = values.take(x.astype(np.intp) * values.shape[1] + y.astype(np.intp), mode="clip")
        return found

    def under(self, units: UnitArrays, cells: Array) -> Array:
        """The patch at the middle of each unit's front, or just behind it."""
        x, y, fx, fy, _, deep = units.places.reshape(len(units.places), -1).take(cells, axis=1)
        return self._at(self._squares, x + fx * (deep - 0.1), y + fy * (deep - 0.1))

    def going(self, ways: PairLines, inches: Array | None = None) -> tuple[Array, Array]:
        """The price of an inch along each line, or its first inches; and whether a charge could go there."""
        x, y = ways.points(ALONG, inches)
        patches = self._at(self._squares, x, y)
        top_x, top_y = self._summits.take(patches, axis=1)
        uphill = (top_x - x) * ways.dx + (top_y - y) * ways.dy > 0
        price = self._prices.take(ways.row * self._prices.shape[1] + 2 * patches + uphill).mean(axis=0)
        return price, (self._smooth.take(patches) | (self._hill.take(patches) & ~uphill)).all(axis=0)

    def hide(self, ways: PairLines) -> Array:
        """Whether the ground blocks sight along each line."""
        short = ways.points(ALONG, np.maximum(ways.length - self._seen_into, 0))
        hidden = np.asarray(self._opaque.take(self._at(self._squares, *short)).any(axis=0))
        if self._heights is not None:
            heights = self._at(self._heights, *ways.points(END_TO_END))
            rises = np.flatnonzero(heights.max(axis=0) > np.minimum(heights[0], heights[-1]))
            hidden[rises] |= profile_blocks(heights[:, rises], END_TO_END * ways.length[rises])
        return hidden

    def beyond(self, x: Array, y: Array) -> Array:
        """The inches by which points are off the table; less than 0 if they are on it."""
        found: Array = np.maximum(np.maximum(-x, x - self.width), np.maximum(-y, y - self.height))
        return found


def _price(piece: PlacedUnit, kind: Ground, uphill: bool) -> float:
    prices, fees, _ = piece.facts.move_costs
    if prices[kind, uphill] >= BARRED:
        return ROUND_ABOUT * prices[LEVEL]
    return max(prices[kind, uphill], fees.get(kind, 0.0) / BREADTH)
