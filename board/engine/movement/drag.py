"""Turning a drag of the mouse into an order and a ghost of its result."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from board.engine.orders import Order
from board.engine.state import State, Unit
from board.table.alongside import Berth
from board.table.block import Block
from board.table.geometry import Point, Pose
from board.table.obstacles import Obstacle
from board.table.terrain import Ground

DRESS = "Dress the line"
NO_LINES = "These troops keep no line."


class Ghost(NamedTuple):
    unit: str
    block: Block
    track: tuple[Pose, ...] = ()
    cost: float = 0.0
    half: Block | None = None
    """Under written orders, where it is at the half-move."""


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
    assisted: bool = False
    """Whether it snaps to friends and goes round slow ground, as a drag of the mouse does."""
    waypoints: tuple[Point, ...] = ()
    """The offsets to pass through on the way."""
    from_ghost: bool = False
    """Whether it is the ghost of a written order that is in hand. The offsets are still from the unit."""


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

    def wheel_line(self, state: State, units: Sequence[Unit], degrees: float) -> DragPlan:
        """Turns several units as one, on the `pivot` of their outline."""
        return DragPlan(None, (), warning=NO_LINES)

    def dress(self, state: State, units: Sequence[Unit]) -> DragPlan:
        """Brings several units to one facing and one front."""
        return DragPlan(None, (), warning=NO_LINES)


def friends_of(state: State, units: Sequence[Unit]) -> dict[str, Block]:
    """The blocks on which some units could form up."""
    own = {unit.id for unit in units}
    return {unit.id: unit.block for unit in state.army(units[0].side) if not (unit.id in own or unit.routed)}


def berth_words(state: State, berth: Berth) -> str:
    return f"{berth.relation} {state.units[berth.friend].name}"


MASS_NOUNS = {Ground.WOODS: "the woods", Ground.ROUGH: "rough ground", Ground.CURTAIN: "the wall"}


def ground_name(kind: str) -> str:
    return MASS_NOUNS.get(Ground(kind), f"the {kind}")


def obstacle_name(state: State, obstacle: Obstacle) -> str:
    if obstacle.block:
        return state.units[obstacle.block].name
    if obstacle.fixture:
        return obstacle.fixture
    return ground_name(obstacle.ground) if obstacle.ground else "the edge of the table"
