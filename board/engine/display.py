"""What the window shows of a game: buttons, cards, badges, fields of fire and aimed shots."""

from typing import NamedTuple

from board.engine.events import Swept
from board.engine.orders import Attack, Order
from board.table.geometry import Point, Pose
from board.table.sight import SightRules
from rules.forecast import Forecast


class Action(NamedTuple):
    """A button that gives an order."""

    label: str
    order: Order
    tip: str = ""
    advice: str = ""
    """Why it is plainly the thing to do, if it is."""


class Stat(NamedTuple):
    """One of the numbers on a unit's card."""

    label: str
    value: str
    tip: str = ""


class Term(NamedTuple):
    """A few words on a unit's card, and what they mean."""

    text: str
    tip: str = ""


class Card(NamedTuple):
    """What a unit's card says under its name."""

    status: str
    stats: tuple[Stat, ...]
    notes: tuple[Term, ...] = ()
    """How the unit stands now."""
    traits: tuple[Term, ...] = ()
    """Its abilities, and whatever else is always true of it."""


class Badge(NamedTuple):
    """Shown on a unit's label: its icon if it has one, and otherwise its text."""

    text: str
    icon: str = ""
    figure: str = ""
    """The words for a miniature that stands with the unit meanwhile."""
    captives: int = 0
    """Enemy figures that are led along behind it."""
    works: str = ""
    """The words for a model that stands before it."""


class FieldOfFire(NamedTuple):
    """A unit's field of fire."""

    eyes: tuple[Pose, ...]
    arc: float
    bands: tuple[float, ...]
    """The inches at which each band of range ends, nearest first."""
    sight: SightRules
    least: float = 0.0
    """The inches within which it cannot shoot."""


class PossibleAttack(NamedTuple):
    """An attack that could be made."""

    forecast: Forecast
    line: tuple[Point, Point] | None = None
    """From the shooters to their target; None in melee."""
    note: str = ""


class Sighting(NamedTuple):
    """A shot that could be aimed at a point."""

    order: Order | None
    """None if it cannot be made."""
    swept: Swept
    """Where it goes if it flies true."""
    note: str
    warning: str = ""
    forecast: Forecast | None = None


class Focus(NamedTuple):
    """What the referee is leading the players through."""

    units: tuple[str, ...]
    order: Attack
    """What the phase's button does."""
