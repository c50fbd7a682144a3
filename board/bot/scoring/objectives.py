"""What a unit has to do besides fighting: taking objectives, and searching for an enemy who is hidden."""

import math

from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.moves.missions import places_for
from board.bot.moves.search import hiding_place
from board.engine.state import Objective
from board.table.geometry import Point

OURS, THEIRS = 0.5, 0.3
"""The share of its worth that a unit will give to be a foot nearer an objective."""
INDECISIVE = 0.6
"""What is left of that where the battle can be won without it."""


class ObjectiveScore:
    def __init__(self, position: RoughPosition) -> None:
        self.position, setup = position, position.view.setup
        self._decisive = setup.victory == "objective"
        self._places: list[Objective] = []

    def focus_on(self, piece: PlacedUnit) -> None:
        """Finds the places that concern the unit whose moves are to be scored, its own side's first."""
        places = places_for(self.position.view, piece.facts.unit)
        self._places = sorted(places, key=lambda place: place.side is not self.position.side)

    def objective_for(self, piece: PlacedUnit) -> tuple[Objective, float] | None:
        """The nearest objective, ours or one to be denied, and the inches to the ground that holds it."""
        if not self._places:
            return None
        inches = [
            (math.dist(objective.at, (piece.x, piece.y)) - objective.radius, objective)
            for objective in self._places
        ]
        found = min(inches, key=lambda scored: scored[0])
        return found[1], max(0.0, found[0] + 0.5)

    def place_share(self, place: PlacedUnit) -> float:
        """What it is worth to be there, as a share of a unit's worth."""
        if not (found := self.objective_for(place)):
            return 0.0
        objective, inches = found
        weight = (OURS if objective.side is self.position.side else THEIRS) * (
            1 if self._decisive else INDECISIVE
        )
        return weight * (-inches / 12 if inches else 0.5)

    def destination(self, piece: PlacedUnit) -> tuple[Point, float] | None:
        """The middle and radius of the place that a unit must go to, or None if it is free to attack."""
        self.focus_on(piece)
        if found := self.objective_for(piece):
            return found[0].at, found[0].radius
        return None if self.position.enemies else (hiding_place(self.position.view, piece.facts.unit), 1.0)
