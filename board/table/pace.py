"""The steps of a move, and what a game charges for them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from board.table.block import Arc
from board.table.geometry import turn_between
from board.table.terrain import Ground

ROADS = frozenset({Ground.ROAD, Ground.BRIDGE})


class Go(Struct, frozen=True, omit_defaults=True, tag="go", tag_field="step"):
    """Straight ahead, sideways or back."""

    inches: float
    toward: Arc = Arc.FRONT


class Wheel(Struct, frozen=True, tag="wheel", tag_field="step"):
    """On a front corner. To the right is positive."""

    degrees: float


class Face(Struct, frozen=True, tag="face", tag_field="step"):
    toward: Arc


Step = Go | Wheel | Face


@dataclass(frozen=True)
class Drill:
    """The terms of a game that prices turns by their angle, and ground under the front centre alone."""

    turns: tuple[tuple[float, float], ...]
    """The inches paid for a turn of up to so many degrees, the least first. No greater turn can be made."""
    turned: float = 0.0
    """Degrees already turned where it stands: only the net turn made in one place is paid for."""
    fees: Mapping[Ground, float] = field(default_factory=dict)
    """Inches paid at once on entering some ground, which cover as many inches across it."""
    road: float = 0.0
    """Inches of `Pace.left` that last only while the whole move keeps to a road."""
    control: float = 0.0
    """Inches to each side of an enemy through which it cannot pass."""

    def net_turn(self, steps: Sequence[Step]) -> float:
        """The turn made in the place where some steps end."""
        turned = self.turned
        for step in steps:
            degrees = step.degrees if isinstance(step, Wheel) else step.toward.degrees
            turned = 0.0 if isinstance(step, Go) else turn_between(0, turned + degrees)
        return turned

    def turn_price(self, steps: Sequence[Step], degrees: float) -> float:
        """What one more turn costs after some steps."""
        before = self.net_turn(steps)
        return max(0.0, self._price(turn_between(0, before + degrees)) - self._price(before))

    def _price(self, turn: float) -> float:
        for most, price in ((0, 0.0), *self.turns):
            if abs(turn) <= most + 1e-6:
                return price
        return math.inf


@dataclass(frozen=True, eq=False)
class Pace:
    """What a game charges one unit for moving."""

    left: float
    """Inches of its allowance not yet spent."""
    price: Callable[[Ground, bool], float]
    """Inches paid per inch of some ground, given whether the way is uphill."""
    facing: float
    """Inches paid to face left, right or about, unless `drill` prices turns."""
    sidestep: float
    """Multiplies the price of going sideways or back; 0 if it cannot."""
    least: float = 0.0
    """Inches that it can go whatever the price."""
    reach: float = 0.0
    """Inches from which it can fight without touching."""
    drill: Drill | None = None

    def face_price(self, steps: Sequence[Step], toward: Arc) -> float:
        return self.drill.turn_price(steps, toward.degrees) if self.drill else self.facing
