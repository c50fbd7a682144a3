"""What a simultaneous move does differently at each scale. `mass.py` and `man.py` fill it in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from board.engine.orders import UnitOrder
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.formation_changes import FormationChange
from board.games.chainmail.scale import Scale
from board.games.chainmail.written.clock import Distances
from board.games.chainmail.written.course import Stage
from board.games.chainmail.written.mover import Mover
from board.table.block import Arc, Block
from board.table.march import March, Pace
from board.table.obstacles import Obstacles

Shooter = Callable[[Play], None]
"""Makes a shot that has been measured, and marks its hits."""


class Moved(NamedTuple):
    """What one part of an order comes to."""

    unit: Unit
    """As it then is."""
    words: str
    way: March
    change: FormationChange | None = None
    """Set if it is a change of formation, and not a march."""
    quarry: str = ""
    """The enemy that it ends by attacking."""
    charge: bool = False


class Encounter(NamedTuple):
    """Two enemies that have stopped each other."""

    time: float
    attackers: tuple[str, ...]
    """Neither, one or both."""
    sides: dict[str, Arc]
    """For each of the two, the side on which it was met."""

    def other(self, name: str) -> str:
        return next(other for other in self.sides if other != name)


def among(state: State, solid: Container[str]) -> State:
    """The table with only some units in anyone's way."""
    return replace(state, passable=tuple(name for name in state.units if name not in solid))


class WrittenScale(ABC):
    distances: ClassVar[Distances]

    def __init__(self, scale: Scale) -> None:
        self.scale = scale

    @abstractmethod
    def is_move(self, state: State, unit: Unit, order: UnitOrder) -> bool:
        """Whether an order is carried out on the clock, and not all at once before or after it."""

    @abstractmethod
    def moved(self, table: State, unit: Unit, move: UnitOrder) -> Moved:
        """Raises Refusal if the ordinary rules forbid the move on that table."""

    @abstractmethod
    def stages(self, field: Obstacles, block: Block, way: March, pace: Pace) -> list[Stage]: ...

    @abstractmethod
    def charge_way(self, table: State, unit: Unit, enemy: Unit, first_facing: float) -> March | None:
        """A way for a charge into an enemy, however far, that bends no more than is allowed."""

    @abstractmethod
    def run_on(self, field: Obstacles, block: Block, way: March, pace: Pace) -> March:
        """A charge's way, and then straight on for as long as its pace lasts."""

    @abstractmethod
    def set_off(self, play: Play, movers: Sequence[Mover]) -> None:
        """Makes the rolls that come as the orders are opened. It stops any mover that will not go."""

    @abstractmethod
    def shooter(self, state: State, firer: Unit, enemy: Unit, close: bool) -> Shooter | None:
        """A unit's shot during the movement, if it has one. A `close` enemy is about to reach it."""

    @abstractmethod
    def encounter(self, state: State, one: Mover, other: Mover, now: float) -> Encounter | None:
        """What comes of two enemies meeting; None if they pass each other by."""

    @abstractmethod
    def come_to_grips(self, play: Play, encounters: Sequence[Encounter], movers: Sequence[Mover]) -> None:
        """Settles who is in melee with whom, once all have stopped."""
