"""The ground as the bots read it: a grid of inch squares, far quicker than the survey and nearly as true."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from board.table.geometry import Point
from board.table.march import Pace
from board.table.survey import Survey, survey
from board.table.terrain import Ground, Terrain

BARRED = 1e3
"""The price of an inch that cannot be crossed."""

Going = tuple[Ground, bool]
"""A kind of ground, and whether the way over it is uphill."""
LEVEL: Going = Ground.OPEN, False


class MoveCosts(NamedTuple):
    """What one unit pays for ground."""

    prices: dict[Going, float]
    fees: dict[Ground, float]

    @staticmethod
    def of(pace: Pace, barred: frozenset[str], kinds: frozenset[Ground]) -> "MoveCosts":
        prices = {
            (kind, uphill): BARRED if kind in barred else min(BARRED, pace.price(kind, uphill))
            for kind in (*kinds, Ground.OPEN)
            for uphill in (False, True)
        }
        return MoveCosts(prices, dict(pace.drill.fees) if pace.drill else {})


class GroundGrid:
    def __init__(self, ground: Survey) -> None:
        self.width, self.height = ground.width, ground.height
        self.kinds = frozenset(patch.kind for patch in ground.patches)
        xs, ys = np.meshgrid(np.arange(self.width + 1) + 0.5, np.arange(self.height + 1) + 0.5, indexing="ij")
        squares = np.full(xs.shape, -1)
        for number, patch in enumerate(ground.patches):
            left, top, right, bottom = (max(0, int(edge)) for edge in patch.area.bounds)
            box = np.s_[left : right + 1, top : bottom + 1]
            squares[box][shapely.intersects_xy(patch.area, xs[box], ys[box])] = number
        self.squares, self.patch_kinds = squares, [patch.kind for patch in ground.patches]
        """The number of the patch in each square, or -1; and each patch's kind."""
        self.summits = [patch.summit for patch in ground.patches]
        self.heights = np.zeros(xs.shape, dtype=int)
        """The height of each square."""
        for level in ground.levels:
            self.heights += shapely.intersects_xy(level, xs, ys)
        self.clear = _clearance(squares >= 0)
        self.strongholds: list[tuple[Ground, Point]] = [
            (patch.kind, patch.summit or (patch.area.centroid.x, patch.area.centroid.y))
            for patch in ground.patches
            if patch.kind in (Ground.HILL, Ground.WOODS) and not patch.area.interiors
        ]


def _clearance(taken: NDArray[np.bool_]) -> NDArray[np.int_]:
    """For each square, how many steps it is from the nearest that is taken, up to a dozen."""
    steps = np.zeros(taken.shape, dtype=int)
    for _ in range(12):
        steps += ~taken
        taken = taken.copy()
        for grid in taken, taken.T:
            grid[1:] |= grid[:-1].copy()
            grid[:-1] |= grid[1:].copy()
    return steps


def grid_of(terrain: Terrain) -> GroundGrid:
    """The terrain's grid, which is made once and cached on it."""
    cache: dict[str, GroundGrid] = terrain.__dict__
    if "ground_grid" not in cache:
        cache["ground_grid"] = GroundGrid(survey(terrain))
    return cache["ground_grid"]
