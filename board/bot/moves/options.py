"""A unit's candidate moves, laid out on the rough position."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.bot.model.estimator import Assault, Effort
from board.bot.model.position import PlacedUnit, RoughPosition
from board.table.block import Arc
from board.table.geometry import Point
from board.table.march import Pace, Step
from board.table.obstacles import Obstacles

HOPEFUL = 1.4
"""An enemy close by is tried, though it seems to be as many as so many moves away."""
CLEAR = 0.3
"""Inches that a unit keeps from whatever would stop it."""


class MoveOption(NamedTuple):
    piece: PlacedUnit
    """Where it ends; or, if it attacks, where it does so from."""
    steps: tuple[Step, ...] = ()
    """For a single man there are none: he walks straight to `piece`."""
    effort: Effort = Effort.NONE
    target: PlacedUnit | None = None
    assault: Assault | None = None
    via: Point | None = None
    """A single man's turning point."""
    end: PlacedUnit | None = None
    """Where an attack ends."""

    @property
    def place(self) -> PlacedUnit:
        return self.end or self.piece


def effort_of(spent: float, move: float) -> Effort:
    return Effort.NONE if spent <= 0 else Effort.HALF if spent <= move / 2 + 1e-6 else Effort.MORE


class MoveOptions(ABC):
    """Lists the candidate moves of one unit, as it stands and with what is left of its move."""

    def __init__(
        self,
        position: RoughPosition,
        piece: PlacedUnit,
        field: Obstacles,
        pace: Pace,
        charge: float,
        others: Sequence[PlacedUnit],
    ) -> None:
        self.position, self.piece, self.field, self.pace, self.charge = position, piece, field, pace, charge
        self.spent = piece.facts.unit.spent
        self.left = pace.left - (pace.drill.road if pace.drill else 0.0)
        self.facts, self.block = piece.facts, piece.facts.unit.block
        near = self.left + 2 * piece.half + piece.depth
        self.others = [
            other
            for other in others
            if other.id != piece.id
            and math.hypot(other.cx - piece.cx, other.cy - piece.cy) < near + other.half + other.depth
        ]

    @property
    def standing(self) -> MoveOption:
        return MoveOption(self.piece, effort=effort_of(self.spent, self.facts.move))

    @abstractmethod
    def all(self, enemies: Sequence[PlacedUnit], goals: Sequence[Point], thorough: bool) -> list[MoveOption]:
        """`goals` are the places worth heading for, the best first. Standing still is the first option."""

    @abstractmethod
    def ways_round(self, goals: Sequence[Point]) -> list[MoveOption]:
        """More moves, for a unit that finds the likely ones blocked."""

    @abstractmethod
    def _flank_attacks(self, enemy: PlacedUnit, facing: Arc) -> Iterator[MoveOption]:
        """Attacks on a side of an enemy other than the one that it shows."""

    def _attacks(self, enemies: Sequence[PlacedUnit]) -> Iterator[MoveOption]:
        piece = self.piece
        if not piece.force.kind.fights:
            return
        for enemy in enemies:
            if enemy.id in self.facts.immune_enemies:
                continue
            link = self.position.link(piece, enemy)
            charge = link.charge and link.gap - self.position.estimator.reach <= self.charge
            marches = not link.charge and link.turns * self.facts.move <= self.left
            if charge or marches or (link.gap < self.left / 2 and link.turns < HOPEFUL):
                assault = Assault(piece.force, link.arc, charge)
                yield MoveOption(
                    piece, (), Effort.MORE, enemy, assault, end=self.position.closed(piece, enemy)
                )
            if link.arc is not Arc.REAR and link.gap < self.left:
                yield from self._flank_attacks(enemy, link.arc)
