"""The table as a coarse grid, on which the cheapest way from every cell to some goals is found at once."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from board.bot.model.ground_grid import BARRED, LEVEL, GroundGrid, MoveCosts, grid_of
from board.table.hills import profile_blocks
from board.table.sight import SightRules
from board.table.terrain import Terrain

Floats = NDArray[np.float64]

CELLS = 430
"""About so many cover a table of any size."""
STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]
"""A king's moves and a knight's, so that a way is nearly as short at any angle."""
IMPASSABLE = 40.0
"""The price of an inch of barred ground. It is finite, since a gap may be too small for the grid to show."""
GRAZING = 4.0
"""The most that a wide unit pays for an inch because of the ground beside it."""
FEE_INCHES = 2.0
"""The usual breadth of ground that has a fee for crossing it."""
SAMPLES = np.linspace(0, 1, 11)[:, None]
"""The places along a line of sight at which the ground is read."""


class Ways(NamedTuple):
    """For each cell: the cost of its cheapest way to a goal, and the next cell, or itself at the end."""

    costs: list[float]
    onward: list[int]


class RouteGrid:
    """Places are complex numbers: x + yj."""

    def __init__(self, ground: GroundGrid) -> None:
        self.ground = ground
        self.cell = math.sqrt(ground.width * ground.height / CELLS)
        self._columns, self._rows = (
            max(2, round(side / self.cell)) for side in (ground.width, ground.height)
        )
        self._across, self._down = ground.width / self._columns, ground.height / self._rows
        columns, rows = np.divmod(np.arange(self._columns * self._rows), self._rows)
        self.points = (columns + 0.5) * self._across + 1j * (rows + 0.5) * self._down
        self.places: list[complex] = self.points.tolist()
        self._cells = np.arange(len(self.points))
        right, down = np.array(STEPS).T[:, :, None]
        to_column, to_row = columns + right, rows + down
        inside = (to_column >= 0) & (to_column < self._columns) & (to_row >= 0) & (to_row < self._rows)
        self._neighbours = np.where(inside, to_column * self._rows + to_row, self._cells)
        self._half_steps = np.hypot(right * self._across, down * self._down) / 2
        self._adjacent = self._neighbours[[abs(x) + abs(y) == 1 for x, y in STEPS]]
        x, y = self.points.real, self.points.imag
        self.to_edge = np.minimum(np.minimum(x, ground.width - x), np.minimum(y, ground.height - y))
        offsets = np.array([complex(right, down) for right in (-1, 0, 1) for down in (-1, 0, 1)])[:, None]
        self._patches = self._read(ground.squares, self.points + offsets * min(self._across, self._down) / 3)
        self._prices: dict[tuple[object, ...], Floats] = {}
        self._seen: dict[int, NDArray[np.bool_]] = {}

    @staticmethod
    def _read(squares: NDArray[np.int_], places: NDArray[np.complex128]) -> NDArray[np.int_]:
        return np.asarray(squares[places.real.astype(int), places.imag.astype(int)])

    def index(self, x: float, y: float) -> int:
        column, row = int(x / self._across), int(y / self._down)
        return max(0, min(self._columns - 1, column)) * self._rows + max(0, min(self._rows - 1, row))

    def between_cells(self, values: list[float], x: float, y: float) -> float:
        """The value at a point, from those of the four cells round it."""
        across, down = x / self._across - 0.5, y / self._down - 0.5
        column, row = max(0, min(self._columns - 2, int(across))), max(0, min(self._rows - 2, int(down)))
        across, down, left = across - column, down - row, column * self._rows + row
        right = left + self._rows
        return (values[left] * (1 - down) + values[left + 1] * down) * (1 - across) + (
            values[right] * (1 - down) + values[right + 1] * down
        ) * across

    def on(self, kinds: frozenset[str]) -> NDArray[np.bool_]:
        """The cells that are partly of some kinds of ground."""
        matches = np.array([*(kind in kinds for kind in self.ground.patch_kinds), False])
        return np.asarray(matches[self._patches].any(axis=0))

    def prices(self, move_costs: MoveCosts, half_width: float) -> Floats:
        """The inches of its move that a unit pays for an inch in each cell."""
        wide, prices = half_width > self.cell / 2, move_costs.prices
        key = wide, *prices.items(), *move_costs.fees.values()
        if key not in self._prices:
            by_patch = [
                IMPASSABLE
                if prices[kind, False] >= BARRED
                else max(
                    (prices[kind, False] + min(IMPASSABLE, prices[kind, True])) / 2,
                    move_costs.fees.get(kind, 0.0) / FEE_INCHES,
                )
                for kind in self.ground.patch_kinds
            ]
            found = np.array([*by_patch, prices[LEVEL]])[self._patches].mean(axis=0)
            beside = np.minimum(GRAZING * prices[LEVEL], found[self._adjacent].max(axis=0))
            self._prices[key] = np.maximum(found, (found + beside) / 2) if wide else found
        return self._prices[key]

    def seen_from(self, rules: SightRules, x: float, y: float) -> NDArray[np.bool_]:
        """The cells that the terrain does not hide from the cell of a point."""
        eye, ground = self.index(x, y), self.ground
        if eye not in self._seen:
            rays = self.points - self.places[eye]
            places, inches = self.places[eye] + SAMPLES * rays, np.abs(rays)
            thickness = [
                math.inf if kind in rules.solid else kind in rules.dense for kind in ground.patch_kinds
            ]
            hidden = np.zeros(len(rays), dtype=bool)
            if any(thickness):
                crossed = np.array([*thickness, 0.0])[self._read(ground.squares, places)].mean(axis=0)
                hidden |= crossed * (inches + 0.01) > rules.depth
            if rules.hills and ground.hilly:
                hidden |= profile_blocks(self._read(ground.heights, places), SAMPLES * inches)
            self._seen[eye] = ~hidden
        return self._seen[eye]

    def ways(self, goals: Floats, per_inch: Floats) -> Ways:
        """`goals` is the cost of ending in each cell, and infinite where a way cannot end."""
        steps = ((per_inch + per_inch.take(self._neighbours)) * self._half_steps).astype(np.float32)
        costs = ending = goals.astype(np.float32)
        while True:
            through = costs.take(self._neighbours)
            through += steps
            cheapest = np.minimum(costs, through.min(axis=0))
            if cheapest.tobytes() == costs.tobytes():
                break
            costs = cheapest
        onward = np.where(costs < ending, self._neighbours[through.argmin(axis=0), self._cells], self._cells)
        return Ways(costs.tolist(), onward.tolist())


def route_grid_of(terrain: Terrain) -> RouteGrid:
    """The terrain's grid, which is made once and cached on it."""
    cache: dict[str, RouteGrid] = terrain.__dict__
    if "route_grid" not in cache:
        cache["route_grid"] = RouteGrid(grid_of(terrain))
    return cache["route_grid"]
