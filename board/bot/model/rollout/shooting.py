"""Shooting in a rollout, by the estimator's tables."""

import math

import numpy as np

from board.bot.model.estimator import BANDS, Damage, Effort, Estimator
from board.bot.model.rollout.arrays import Array, LazyTable, best_of, ramp
from board.bot.model.rollout.geometry import Bearings, Grounds, PairLines, bearings_of
from board.bot.model.rollout.units import UnitArrays, UnitRows

PASSING = len(Effort)
"""Stands for the effort in a shot at passing troops."""
FRINGE = math.radians(10)
"""Within so much of the edge of its arc, only some of a unit can shoot."""
SHAKING = 2.0
"""What it adds to a volley's worth, for its effect on morale, that it would kill the whole of its target."""


class Volleys:
    def __init__(self, estimator: Estimator, rows: UnitRows, grounds: Grounds) -> None:
        self.estimator, self.rows, self.grounds = estimator, rows, grounds
        self._table = LazyTable(self._entry, (rows.count, rows.count, BANDS + 1, PASSING + 1, 2), 2)
        self._left, self._right, self._least, self._depth = rows.each(
            lambda piece: (
                math.radians(piece.force.kind.left_arc),
                math.radians(piece.force.kind.right_arc),
                piece.force.kind.least_range,
                piece.force.kind.depth / 2 if piece.force.figures > piece.force.files else 0,
            )
        ).T

    def _entry(self, row: int, enemy: int, band: int, effort: int, sheltered: int) -> Damage:
        shooters, target = self.rows.forces[row], self.rows.forces[enemy]._replace(sheltered=bool(sheltered))
        if not band or self.rows.pieces[enemy].id in self.rows.pieces[row].facts.immune_enemies:
            return Damage()
        if effort == PASSING:
            return self.estimator.passing_shot(shooters, target, band)
        return self.estimator.shot(shooters, target, band, Effort(effort))

    def shooters(self, side: slice) -> Array:
        """The rows of those who can shoot."""
        return np.flatnonzero(self.rows.range[side]) + int(side.start)

    def arcs(self, rows: Array, bearings: Bearings) -> Array:
        """The radians by which each enemy is inside each unit's arc of fire."""
        left, right = self._left[rows, None, None], self._right[rows, None, None]
        found: Array = left + (right - left) * (bearings.right > 0) - bearings.wheel
        return found

    def damage(
        self, row: Array, enemy: Array, inches: Array, effort: Array | int, sheltered: Array | int
    ) -> Array:
        """The mean and the variance of what units at full strength kill from so far off."""
        band = ((inches + self._depth.take(row)) * (BANDS / self.rows.range.take(row))).astype(np.intp) + 1
        band *= (band <= BANDS) & (inches >= self._least.take(row))
        return self._table(row, enemy, band, effort, sheltered)

    def fire(
        self, units: UnitArrays, side: slice, allowed: Array, passing: bool = False
    ) -> tuple[Array, Array]:
        """Each shooter takes the best of the targets that are `allowed`, by unit, enemy and rollout.

        Returns the mean and the variance of the figures killed in every cell, and the cells that shoot.
        """
        rows, enemies, grounds = self.shooters(side), self.rows.other(side), self.grounds
        allowed = allowed[rows - side.start] & units.present[rows, None] & units.present[enemies]
        if not allowed.any():
            return np.zeros((2, *units.x.shape), dtype=np.float32), rows[:0]
        bearings = bearings_of(units, rows, enemies)
        inside = self.arcs(rows, bearings)
        chosen = np.flatnonzero(allowed & (inside > 0) & (bearings.gap < self.rows.range[rows, None, None]))
        ways = PairLines(units, bearings, chosen, rows, enemies)
        effort = PASSING if passing else units.effort.take(ways.cell)
        sheltered = grounds.shelter.take(grounds.under(units, ways.enemy_cell))
        damage = self.damage(ways.row, ways.enemy_row, bearings.gap.take(chosen), effort, sheltered)
        share = np.minimum(np.ceil(units.figures.take(ways.cell)) / self.rows.figures.take(ways.row), 1)
        share *= ramp(inside.take(chosen), -FRINGE, FRINGE)
        share *= ~(grounds.hide(ways) | grounds.blind.take(grounds.under(units, ways.cell)))
        if self.estimator.overhead < 1:
            share *= 1 - np.float32(1 - self.estimator.overhead) * ways.blocked(0.0)
        damage *= share
        killed = np.minimum(damage[0] / np.maximum(units.figures.take(ways.enemy_cell), 0.1), 1)
        worth = np.zeros(allowed.shape, dtype=np.float32)
        worth.put(chosen, killed * (1 + SHAKING * killed) * units.worth.take(ways.enemy_cell))
        best = best_of(worth)[1].take(rows.searchsorted(ways.row) * units.rollouts + ways.rollout)
        taken = np.flatnonzero((best == ways.enemy_row - enemies.start) & (damage[0] > 0))
        struck = ways.enemy_cell.take(taken)
        return np.array([units.total(struck, moment.take(taken)) for moment in damage]), ways.cell.take(taken)
