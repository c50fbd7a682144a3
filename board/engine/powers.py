"""What a unit can do besides moving and fighting, as the window and the bots are told of it."""

from typing import Literal, NamedTuple

from board.engine.orders import Order
from board.table.geometry import Outline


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


class Suggestion(NamedTuple):
    """An order that the rules commend to a bot."""

    order: Order
    why: str
    worth: float
    """Roughly the points that it should gain."""


Tint = Literal["fire", "light", "holy", "poison", "frost", "shadow", "arcane"]


class Aura(NamedTuple):
    """Something lasting, to be drawn on the table."""

    outline: Outline
    tint: Tint
    label: str = ""
