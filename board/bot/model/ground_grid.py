"""The ground as the bots read it: a grid of inch squares, far quicker than the survey and nearly as true."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from board.table.geometry import Point
from board.table.hills import profile_blocks
from board.table.march import Pace
from board.table.sight import SightRules
from board.table.survey import Survey, survey
from board.table.terrain import Ground, Terrain

FAR = 16
BARRED = 1e3
"""The price of an inch that cannot be crossed."""

Going = tuple[Ground, bool]
"""A kind of ground, and whether the way over it is uphill."""
Crossing = tuple[tuple[Going, float], ...]
"""The inches of each going along a line, leaving out open ground."""
LEVEL: Going = Ground.OPEN, False


class MoveCosts(NamedTuple):
    """What one unit pays for ground."""

    prices: dict[Going, float]
    fees: dict[Ground, float]
    barred: frozenset[Ground]
    """Of the kinds that are on this table."""

    @staticmethod
    def of(pace: Pace, barred: frozenset[str], kinds: frozenset[Ground]) -> "MoveCosts":
        prices = {
            (kind, uphill): BARRED if kind in barred else min(BARRED, pace.price(kind, uphill))
            for kind in (*kinds, Ground.OPEN)
            for uphill in (False, True)
        }
        closed = frozenset(kind for kind in kinds if prices[kind, False] >= BARRED)
        return MoveCosts(prices, dict(pace.drill.fees) if pace.drill else {}, closed)

    def cost(self, inches: float, crossing: Crossing) -> float:
        level = self.prices[LEVEL]
        cost = inches * level
        for going, length in crossing:
            price = length * self.prices[going]
            cost += (max(price, self.fees.get(going[0], 0.0)) if self.fees else price) - length * level
        return cost


class GroundGrid:
    def __init__(self, ground: Survey) -> None:
        self.width, self.height, self._patches = ground.width, ground.height, ground.patches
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
        self.hilly = bool(ground.levels)
        self._hills_hide = lru_cache(maxsize=50_000)(self._measure_hills)
        self._squares: list[list[int]] = squares.tolist()
        self.clear = _clearance(squares >= 0)
        self._clear: list[list[int]] = self.clear.tolist()
        self._crossings: dict[tuple[int, int, int, int], Crossing] = {}
        self.strongholds: list[tuple[Ground, Point]] = [
            (patch.kind, patch.summit or (patch.area.centroid.x, patch.area.centroid.y))
            for patch in ground.patches
            if patch.kind in (Ground.HILL, Ground.WOODS) and not patch.area.interiors
        ]

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height

    def ground_at(self, x: float, y: float) -> Ground:
        number = self._squares[int(x)][int(y)] if 0 <= x <= self.width and 0 <= y <= self.height else -1
        return self._patches[number].kind if number >= 0 else Ground.OPEN

    def crossing(self, x0: float, y0: float, x1: float, y1: float) -> Crossing:
        """Measured between the middles of the two squares, so that the answer can be kept.

        A long line is taken from every second square.
        """
        inches = abs(x1 - x0) + abs(y1 - y0)
        if inches < FAR:
            key = int(x0), int(y0), int(x1), int(y1)
        else:
            key = int(x0 + 0.5) & -2, int(y0 + 0.5) & -2, int(x1 + 0.5) & -2, int(y1 + 0.5) & -2
        found = self._crossings.get(key)
        if found is None:
            if len(self._crossings) > 50_000:
                self._crossings.clear()
            found = self._crossings[key] = self._cross(*key) if self._patches else ()
        return found

    def _cross(self, x0: int, y0: int, x1: int, y1: int) -> Crossing:
        inches = math.hypot(x1 - x0, y1 - y0)
        if not (inches and self.holds(x0, y0) and self.holds(x1, y1)):
            return ()
        dx, dy, gone, clear = (x1 - x0) / inches, (y1 - y0) / inches, 0.5, self._clear
        stride, left, top = 1.0 if inches < 10 else 2.0, x0 + 0.5, y0 + 0.5
        lengths: dict[Going, float] = {}
        while gone < inches:
            x, y = left + dx * gone, top + dy * gone
            column, row = int(x), int(y)
            if leap := clear[column][row]:
                gone += leap
            else:
                kind, _, summit = self._patches[self._squares[column][row]]
                going = kind, summit is not None and (summit[0] - x) * dx + (summit[1] - y) * dy > 0
                lengths[going] = lengths.get(going, 0.0) + stride
                gone += stride
        return tuple(lengths.items())

    def hides(self, rules: SightRules, eye: Point, target: Point) -> bool:
        """Whether the terrain blocks sight between two points."""
        crossing = self.crossing(*eye, *target)
        dense = sum(inches for (kind, _), inches in crossing if kind in rules.dense)
        if dense > rules.depth or any(kind in rules.solid for (kind, _), _ in crossing):
            return True
        if not (crossing and rules.hills and self.hilly and self.holds(*eye) and self.holds(*target)):
            return False
        return self._hills_hide(int(eye[0]), int(eye[1]), int(target[0]), int(target[1]))

    def _measure_hills(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        inches = math.hypot(x1 - x0, y1 - y0)
        steps = math.ceil(inches) or 1
        shares = np.arange(steps + 1) / steps
        columns, rows = (
            (x0 + 0.5 + (x1 - x0) * shares).astype(int),
            (y0 + 0.5 + (y1 - y0) * shares).astype(int),
        )
        return bool(profile_blocks(self.heights[columns, rows], inches * shares))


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
