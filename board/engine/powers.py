"""Powers: what a unit can be ordered to do besides moving and fighting, such as flying or casting a spell.

A power offers a button, measures one use of itself, and suggests uses to the bots. The preview, the odds
and the order all come from that one measurement. `Phase` does the rest.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from board.engine.orders import Order, Use
from board.engine.play import Play
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.geometry import Outline, Point
from rules.forecast import Forecast


class PowerButton(NamedTuple):
    """A button on a unit's card that leads to a `Use` order."""

    key: str
    label: str
    tip: str = ""
    prompts: tuple[str, ...] = ()
    """One for each click on the table that aims it: the first gives `Use.at`, and the second `Use.to`."""
    kinds: tuple[tuple[str, str], ...] = ()
    """If the player must first choose among several, the key to use for each, and its label."""
    why_not: str = ""
    secret: bool = False
    """The other player should look away."""


class PowerRange(NamedTuple):
    """How far a power carries."""

    around: Outline
    """What it is measured from: a single point, or the corners of a unit."""
    inches: float
    nearer: tuple[float, ...] = ()
    """Inner limits: its least range, or the ends of the bands in which it is surer."""
    minor: bool = False
    """It is shown only for a power that is pointed at or being aimed."""


class Suggestion(NamedTuple):
    """An order that the rules commend to a bot."""

    order: Order
    why: str
    worth: float
    """Roughly the points that it should gain."""


Tint = Literal["fire", "light", "holy", "poison", "frost", "shadow", "arcane"]
Motif = Literal[
    "sparkles", "glow", "cloud", "runes", "dome", "ripples", "streaks", "web", "spirals", "tracks"
]
"""The pattern in which an aura is drawn."""


class Aura(NamedTuple):
    """Something lasting, to be drawn on the table."""

    outline: Outline
    tint: Tint
    label: str = ""
    motif: Motif = "sparkles"


class PlannedUse(NamedTuple):
    """One use of a power, measured and ready to carry out."""

    carry_out: Callable[[Play], None]
    note: str = ""
    outlines: tuple[Outline, ...] = ()
    """What the preview marks on the table."""
    odds: Callable[[], Forecast | None] = lambda: None
    tint: Tint = "arcane"
    struck: tuple[Point, ...] = ()
    """The figures that it would hit."""
    warning: str = ""
    block: Block | None = None
    """Where the unit would stand afterwards, if it moves."""


class Power(ABC):
    """Something that a unit can be ordered to do with a `Use` order."""

    @abstractmethod
    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        """Its button on the unit's card, which says why if it can't be used now. None for no button."""

    @abstractmethod
    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        """Plans a use that its button allows. Raises Refusal if it can't be aimed like that."""

    def reach(self, state: State, unit: Unit) -> float:
        """Its range in inches, or 0 if it has none."""
        return 0.0

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        """Its range as it lies on the table."""
        return PowerRange((unit.block.centre,), self.reach(state, unit))

    def use_against(self, state: State, unit: Unit, enemy: Unit) -> Use | None:
        """How to aim it at an enemy, if it is a weapon that could harm him. `measure` may still refuse it."""
        return None

    def dropped_on(self, state: State, unit: Unit, point: Point) -> Use | None:
        """The use that is meant by dragging the unit to a point, if any is. `measure` may still refuse it."""
        return None

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """The uses that a bot should consider. Called only while its button can be pressed."""
        return ()
