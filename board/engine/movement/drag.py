"""Turning a drag of the mouse into an order and a ghost of its result."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from board.engine.orders import Order
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.geometry import Point, Pose
from board.table.obstacles import Obstacle
from board.table.terrain import Ground


class Ghost(NamedTuple):
    unit: str
    block: Block
    track: tuple[Pose, ...] = ()
    cost: float = 0.0


class DragPlan(NamedTuple):
    order: Order | None
    """None if letting go would do nothing."""
    ghosts: tuple[Ghost, ...]
    note: str = ""
    warning: str = ""
    """Why it stops short, or cannot be done."""


class Drag(NamedTuple):
    offset: Point
    pointer: Point
    keep_facing: bool = False


class DragRules(ABC):
    def why_fixed(self, state: State, unit: Unit) -> str | None:
        """Why a unit cannot be dragged now, or None if it can."""
        return None

    def pivot(self, block: Block, handle: int) -> Point:
        """What a unit turns on when the handle on its left (0) or right (1) front corner is pulled."""
        return block.centre

    @abstractmethod
    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan: ...

    @abstractmethod
    def turn(self, state: State, unit: Unit, degrees: float) -> DragPlan: ...


MASS_NOUNS = {Ground.WOODS: "the woods", Ground.ROUGH: "rough ground"}


def ground_name(kind: str) -> str:
    return MASS_NOUNS.get(Ground(kind), f"the {kind}")


def obstacle_name(state: State, obstacle: Obstacle) -> str:
    if obstacle.block:
        return state.units[obstacle.block].name
    return ground_name(obstacle.ground) if obstacle.ground else "the edge of the table"
