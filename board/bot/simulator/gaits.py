"""The ground of one table in the form that compiled code reads: a layer for each way of paying for it."""

import math

import numpy as np

from board.bot.model.estimator import Estimator, TroopFacts
from board.bot.model.ground_grid import LEVEL, MoveCosts, grid_of
from board.bot.simulator.compiled import Array, blank
from board.bot.simulator.records import Square
from board.bot.simulator.routes import CELLS, Routes
from board.table.geometry import direction
from board.table.march import Pace
from board.table.sides import Side
from board.table.terrain import Ground, Terrain
from board.table.zones import home_of

IMPASSABLE = 40.0
"""The price of an inch of barred ground on a route. It is finite, as a gap may be too small for the grid."""
FEE_INCHES = 2.0
"""The usual breadth of ground that has a fee for crossing it."""
GRAZING = 4.0
"""The most that a block pays for an inch of its route because of the ground beside it."""


class Gaits:
    def __init__(self, terrain: Terrain, estimator: Estimator) -> None:
        grid = grid_of(terrain)
        self.homes = {side: direction(home_of(terrain, side)) for side in Side}
        """The direction of each side's own edge."""
        self._grid, self._wheels = grid, estimator.referee.formation.has_ranks
        self._kinds = kinds = [*grid.patch_kinds, Ground.OPEN]
        self._numbers: dict[tuple[object, ...], int] = {}
        self._of_troops: dict[tuple[object, ...], int] = {}
        self._plain = plain = blank(Square, *grid.squares.shape)
        plain["height"], plain["clear"] = grid.heights, grid.clear
        plain["kind"] = self._spread([list(Ground).index(kind) for kind in kinds])
        for flag, marked in (
            ("dense", estimator.sight.dense),
            ("solid", estimator.sight.solid),
            ("shelter", estimator.shelter),
            ("blind", estimator.blind),
            ("smooth", estimator.smooth),
        ):
            plain[flag] = self._spread([kind in marked for kind in kinds])
        summits = [*grid.summits, None]
        columns, rows = np.indices(grid.squares.shape) + 0.5
        up = self._spread([complex(*at or (0, 0)) for at in summits]) - columns - 1j * rows
        up *= self._spread([at is not None for at in summits])
        up /= np.abs(up) + 1e-6
        plain["up_x"], plain["up_y"] = up.real, up.imag
        cell = math.sqrt(grid.width * grid.height / CELLS)
        self._cells = tuple(max(2, round(side / cell)) for side in (grid.width, grid.height))
        self.ground: Array = blank(Square, 0, *grid.squares.shape)
        self.routes = Routes(np.zeros((0, *self._cells), np.float32), np.zeros(0))

    def _spread(self, by_patch: list[float] | list[bool] | list[int] | list[complex]) -> Array:
        """The last is for open ground."""
        return np.asarray(np.array(by_patch)[self._grid.squares])

    def number_of(self, kind: TroopFacts, pace: Pace, barred: frozenset[str]) -> int:
        """The layer for some troops as they are now."""
        key = kind, barred, pace.price(*LEVEL), pace.facing, pace.drill and pace.drill.turns
        if key not in self._of_troops:
            self._of_troops[key] = self._layer(MoveCosts.of(pace, barred, self._grid.kinds))
        return self._of_troops[key]

    def _layer(self, costs: MoveCosts) -> int:
        key = *costs.prices.items(), *costs.fees.items()
        if key not in self._numbers:
            self._numbers[key], layer = len(self._numbers), self._plain.copy()
            layer["price"] = self._spread([costs.prices[kind, False] for kind in self._kinds])
            layer["climb"] = self._spread([costs.prices[kind, True] for kind in self._kinds])
            layer["fee"] = self._spread([costs.fees.get(kind, 0.0) for kind in self._kinds])
            self.ground = np.concatenate([self.ground, layer[None]], dtype=layer.dtype)
            prices = np.concatenate([self.routes.prices, self._route_prices(layer)[None]], dtype=np.float32)
            self.routes = Routes(prices, np.zeros((len(prices), prices[0].size, *self._cells), np.float32))
        return self._numbers[key]

    def _route_prices(self, layer: Array) -> Array:
        """Each cell's is the mean of nine of its squares."""
        prices = np.maximum((layer["price"] + layer["climb"]) / 2, layer["fee"] / FEE_INCHES).clip(
            0, IMPASSABLE
        )
        columns, rows = (
            ((np.arange(3 * cells) + 0.5) * inches / (3 * cells)).astype(int)
            for cells, inches in zip(self._cells, (self._grid.width, self._grid.height), strict=True)
        )
        found: Array = prices[np.ix_(columns, rows)].reshape(self._cells[0], 3, -1, 3).mean(axis=(1, 3))
        if not self._wheels:
            return found
        wide = np.pad(found, 1, "edge")
        beside = np.maximum.reduce([wide[2:, 1:-1], wide[:-2, 1:-1], wide[1:-1, 2:], wide[1:-1, :-2]])
        return np.asarray(np.maximum(found, (found + np.minimum(beside, GRAZING * found.min())) / 2))


def gaits_of(terrain: Terrain, estimator: Estimator) -> Gaits:
    """They are made once for each game, and cached on the terrain."""
    cache: dict[Estimator, Gaits] = terrain.__dict__.setdefault("gaits", {})
    if estimator not in cache:
        cache[estimator] = Gaits(terrain, estimator)
    return cache[estimator]
