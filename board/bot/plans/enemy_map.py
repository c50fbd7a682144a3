"""How each cell of the route grid lies from the enemy: how far, on which side, and under whose fire."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from board.bot.model.estimator import BANDS, Effort
from board.bot.model.position import FRONT, LEFT, REAR, RIGHT, PlacedUnit, RoughPosition
from board.bot.plans.route_grid import Floats, RouteGrid

SIDES = FRONT, RIGHT, REAR, LEFT
SURELY_ASIDE = 1.0
"""The inches by which a place must be within a flank's quarter to count as on that flank."""
BUSY = 0.4
"""What the fire of shooters counts for, if they have somebody to shoot at already."""
HEAVIEST = 0.8
"""The greatest share of a unit that a turn's fire is taken to destroy."""


class CellOffsets:
    """Arrays with a row for each of some pieces and a column for each cell."""

    def __init__(self, grid: RouteGrid, pieces: Sequence[PlacedUnit]) -> None:
        x, y, fx, fy, half, depth = np.array(
            [(piece.x, piece.y, piece.fx, piece.fy, piece.half, piece.depth) for piece in pieces]
        ).T[:, :, None]
        local = (grid.points - (x + 1j * y)) * (fx - 1j * fy)
        self.ahead, self.right = local.real, local.imag
        self.aside, self.behind = np.abs(self.right) - half, -self.ahead - depth
        self.gaps = np.hypot(np.maximum(0, self.aside), np.maximum(0, np.maximum(self.ahead, self.behind)))


class EnemyMap:
    def __init__(self, position: RoughPosition, grid: RouteGrid, fixed: set[str]) -> None:
        """The enemies that are `fixed` are expected to stay where they are, and to face as they do."""
        self.position, self.grid, self.fixed = position, grid, fixed
        self.enemies = position.enemies
        self._bearings = bearings = CellOffsets(grid, self.enemies)
        self.nearest = bearings.gaps.argmin(axis=0)
        at = self.nearest, np.arange(len(self.nearest))
        self.gap = bearings.gaps[at]
        """The inches to the nearest enemy, whose number is `nearest`."""
        self.next_gap = np.partition(bearings.gaps, 1, axis=0)[1] if len(self.enemies) > 1 else self.gap + 99
        """The inches to the second nearest."""
        ahead, aside, behind = bearings.ahead[at], bearings.aside[at], bearings.behind[at]
        flank = np.where(behind > aside, SIDES.index(REAR), np.where(bearings.right[at] > 0, 1, 3))
        self.side = np.where(ahead + SURELY_ASIDE >= np.maximum(aside, behind), 0, flank)
        """The side of the nearest enemy that would be struck from each cell, as an index to `SIDES`."""
        self._shooters = [
            number
            for number, enemy in enumerate(self.enemies)
            if enemy.facts.range and enemy.id not in position.foes
        ]

    @cached_property
    def _seen(self) -> NDArray[np.bool_]:
        sight = self.position.estimator.sight
        return np.array([self.grid.seen_from(sight, enemy.x, enemy.y) for enemy in self.enemies])

    @cached_property
    def _zones(self) -> Floats:
        """For each shooter in turn, the cells in its short range and those in its long range."""
        bearings, zones = self._bearings, []
        for number in self._shooters:
            enemy, gaps = self.enemies[number], bearings.gaps[number]
            covered = self.grid.seen_from(self.position.estimator.sight, enemy.x, enemy.y)
            covered = covered & (gaps <= enemy.facts.range + self.grid.cell / 2)
            if enemy.id in self.fixed:
                aside = np.maximum(0, bearings.aside[number] - self.grid.cell)
                arcs = np.where(
                    bearings.right[number] > 0, enemy.force.kind.right_arc, enemy.force.kind.left_arc
                )
                covered &= np.degrees(np.arctan2(aside, bearings.ahead[number])) <= arcs
            short, share = gaps <= enemy.facts.range / 2, BUSY if self._has_a_target(enemy) else 1.0
            zones += [share * (covered & short), share * (covered & ~short)]
        return np.array(zones)

    def _has_a_target(self, enemy: PlacedUnit) -> bool:
        position = self.position
        near = (piece for piece in position.own if piece.apart(enemy) < enemy.facts.range + piece.half)
        return any(position.link(enemy, piece).aim for piece in near if piece.id not in position.foes)

    def fire_on(self, piece: PlacedUnit) -> Floats:
        """The share of a piece that would be shot down in a turn in each cell."""
        if not self._shooters:
            return np.zeros(len(self.gap))
        volley = self.position.estimator.volley
        shares = [
            volley(self.enemies[number].force, piece.facts.force, band, Effort.NONE)
            for number in self._shooters
            for band in (BANDS // 2, BANDS)
        ]
        return np.asarray(np.minimum(HEAVIEST, np.array(shares) @ self._zones))

    def shots_of(self, piece: PlacedUnit, worths: Sequence[float]) -> tuple[Floats, NDArray[np.intp]]:
        """The points that a piece's volley would destroy from each cell, and the number of its target."""
        volley, force, gaps = self.position.estimator.volley, piece.facts.force, self._bearings.gaps
        short, long = np.array(
            [
                [
                    worth and worth * volley(force, enemy.force, band, Effort.NONE)
                    for band in (BANDS // 2, BANDS)
                ]
                for enemy, worth in zip(self.enemies, worths, strict=True)
            ]
        ).T[:, :, None]
        inches = gaps + force.kind.depth + self.grid.cell / 4
        in_range = self._seen & (inches <= piece.facts.range) & (gaps >= force.kind.least_range)
        points = np.where(inches <= piece.facts.range / 2, short, long) * in_range
        return points.max(axis=0), points.argmax(axis=0)
