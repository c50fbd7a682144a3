"""The way round bad ground, on a coarse grid. The costs to a cell are found when first wanted, and kept."""

import math
from typing import NamedTuple

import numpy as np

from board.bot.simulator.boxes import clamp
from board.bot.simulator.compiled import Array, compiled
from board.bot.simulator.records import Rules

CELLS = 430
"""About so many cover a table of any size."""
STEPS = tuple((x, y, math.hypot(x, y)) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1)
"""A king's moves and a knight's, so that a way is nearly as short at any angle."""
STEPS_BACK = tuple(step for step in STEPS if step[:2] < (0, 0))
NEGLIGIBLE = 0.3
"""The sweeps end once no way is found to be shorter by so much."""
UNREACHED = 1e6


class Routes(NamedTuple):
    prices: Array
    """By gait, column and row: the price of an inch."""
    costs: Array
    """By gait, the goal's cell, column and row: 1 more than the cost of the way; or 0 if not yet known."""


@compiled
def cell_at(prices: Array, rules: Rules, x: float, y: float, coarseness: int) -> int:
    """With a `coarseness` of more than 1, it is the one cell that stands for a square of so many a side."""
    columns, rows = prices.shape
    column = int(x * columns / rules.width) // coarseness * coarseness + coarseness // 2
    row = int(y * rows / rules.height) // coarseness * coarseness + coarseness // 2
    return int(max(0, min(column, columns - 1)) * rows + max(0, min(row, rows - 1)))


@compiled
def find_costs(costs: Array, prices: Array, rules: Rules, goal: int) -> None:
    """It sweeps to and fro, and each cell looks to those that the sweep has passed."""
    columns, rows = prices.shape
    half_cell, column, row = (rules.width / columns + rules.height / rows) / 4, goal // rows, goal % rows
    if costs[column, row]:
        return
    for each in range(columns):
        for other in range(rows):
            costs[each, other] = UNREACHED
    costs[column, row], changed, way = 1, True, -1
    while changed or way > 0:
        changed, way = changed and way > 0, -way
        for count in range(columns):
            column = count if way > 0 else columns - 1 - count
            for place in range(rows):
                row = place if way > 0 else rows - 1 - place
                least, price = float(costs[column, row]), prices[column, row]
                for right, below, cells in STEPS_BACK:
                    x, y = np.uint32(column + way * right), np.uint32(row + way * below)
                    if x < columns and y < rows:
                        least = min(least, costs[x, y] + (price + prices[x, y]) * cells * half_cell)
                changed |= least < costs[column, row] - NEGLIGIBLE
                costs[column, row] = least


@compiled
def cost_at(costs: Array, rules: Rules, x: float, y: float) -> float:
    """From the four cells round a point."""
    columns, rows = costs.shape
    across, down = x * columns / rules.width - 0.5, y * rows / rules.height - 0.5
    column, row = int(clamp(across, 0.0, columns - 2.0)), int(clamp(down, 0.0, rows - 2.0))
    across, down = across - column, down - row
    near = costs[column, row] * (1 - down) + costs[column, row + 1] * down
    far = costs[column + 1, row] * (1 - down) + costs[column + 1, row + 1] * down
    return float(near * (1 - across) + far * across)


@compiled
def onward(costs: Array, prices: Array, rules: Rules, x: float, y: float) -> tuple[float, float]:
    """The place to head for from a point, two steps along the way."""
    columns, rows = costs.shape
    across, down = rules.width / columns, rules.height / rows
    column, row = divmod(cell_at(prices, rules, x, y, 1), rows)
    for _ in range(2):
        least, best = UNREACHED, (column, row)
        for right, below, cells in STEPS:
            if 0 <= column + right < columns and 0 <= row + below < rows:
                cost = costs[column + right, row + below]
                step = (
                    (prices[column, row] + prices[column + right, row + below]) * cells * (across + down) / 4
                )
                if cost < costs[column, row] and cost + step < least:
                    least, best = cost + step, (column + right, row + below)
        column, row = best
    return (column + 0.5) * across, (row + 0.5) * down
