"""One unit's way to the best attack that it can make, or to its objective, however many turns that takes."""

import cmath
import math
from collections.abc import Mapping
from typing import NamedTuple

from board.bot.model.position import PlacedUnit
from board.bot.plans.route_grid import Floats, RouteGrid
from board.table.block import Arc
from board.table.geometry import Point

NEARLY_FACING = 12.0
"""Degrees that a unit need not turn."""


class Goal(NamedTuple):
    """What a route ends in."""

    at: complex
    """The place to face on arriving."""
    quarry: PlacedUnit | None = None
    side: Arc | None = None
    """The side of the quarry to strike, or None to shoot."""


class RouteMap:
    """The cheapest way from every cell, for one kind of unit. Costs are in points."""

    def __init__(
        self,
        grid: RouteGrid,
        endings: Floats,
        goals: list[Goal],
        goal_numbers: list[int],
        turn_costs: Floats,
        turns_per_inch: Floats,
        detours: Floats,
        gains: Mapping[tuple[str, Arc], float],
    ) -> None:
        """For each cell: the cost of ending there, and the goal's number; the cost of a turn spent there;
        the time that an inch takes; and how many inches it is worth going round.

        `gains` are by enemy and side.
        """
        self.grid, self.goals, self.goal_numbers, self.gains = grid, goals, goal_numbers, gains
        self.turn_costs, self.turns_per_inch = turn_costs, turns_per_inch
        self.costs, self.onward = grid.ways(endings, turn_costs * turns_per_inch * detours)

    def aim(self, cell: int, here: complex) -> complex:
        """The place to head for from a cell."""
        ahead = self.onward[self.onward[cell]]
        place = self.grid.places[ahead]
        if self.onward[ahead] == ahead and abs(place - here) < 1.5 * self.grid.cell:
            return self.goals[self.goal_numbers[ahead]].at
        return place


class Route:
    def __init__(self, ways: RouteMap, piece: PlacedUnit, wheels: bool) -> None:
        """A unit that `wheels` pays to turn."""
        self.ways, self.piece, self.wheels = ways, piece, wheels
        grid, here = ways.grid, complex(piece.x, piece.y)
        cell = grid.index(piece.x, piece.y)
        self.turn_cost = float(ways.turn_costs[cell])
        """What a turn costs where the unit stands."""
        self.turns, self._stages = 0.0, [(0.0, ways.aim(cell, here))]
        while (onward := ways.onward[cell]) != cell:
            self.turns += abs(grid.places[onward] - grid.places[cell]) * float(ways.turns_per_inch[onward])
            cell = onward
            self._stages.append((self.turns, grid.places[cell]))
        self.goal, self.end = ways.goals[ways.goal_numbers[cell]], grid.places[cell]
        if self.goal.side:
            self.turns += abs(self.goal.at - self.end) * float(piece.facts.level / piece.facts.move)
        self.pace = 1.0
        """The share of a turn's progress that it should make, so as to arrive with the rest."""
        self._cost = self._cost_at(piece)

    @property
    def waypoints(self) -> list[Point]:
        """The places to head for in this turn, the best first."""
        further = next((place for turns, place in self._stages if turns >= 1), None)
        places = [self._stages[0][1], further if further is not None else self.goal.at]
        return [(place.real, place.imag) for place in places]

    @property
    def destination(self) -> Point:
        """Where it should be in two turns."""
        place = next((place for turns, place in self._stages if turns >= 2), self.end)
        return place.real, place.imag

    def _cost_at(self, piece: PlacedUnit) -> float:
        ways = self.ways
        cost = ways.grid.between_cells(ways.costs, piece.x, piece.y)
        if self.wheels:
            here = complex(piece.x, piece.y)
            toward = (ways.aim(ways.grid.index(piece.x, piece.y), here) - here) * complex(piece.fx, -piece.fy)
            if (degrees := math.degrees(abs(cmath.phase(toward))) - NEARLY_FACING) > 0:
                turning = piece.facts.turn_cost(degrees, 2 * piece.half) / piece.facts.move
                cost += self.turn_cost * min(turning, degrees / 90)
        return cost

    def progress(self, piece: PlacedUnit) -> float:
        """The points by which a place is nearer the goal. Going faster than the pace loses some again."""
        gained, enough = self._cost - self._cost_at(piece), self.pace * self.turn_cost
        return gained if self.pace >= 1 or gained <= enough else enough - (gained - enough) / 2

    def progress_by_attack(self, enemy: PlacedUnit, side: Arc) -> float:
        """The same for an attack, which ends the route. It is below 0 if a better one is given up."""
        return self._cost + self.ways.gains.get((enemy.id, side), 0.0)
