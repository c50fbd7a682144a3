"""Orders that are written in secret and carried out later: keeping them, and what their phase offers."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from board.engine.counters import SECRET, Flag, On
from board.engine.events import SetWritten
from board.engine.movement.drag import Ghost
from board.engine.movement.move_phase import MovePhase
from board.engine.orders import Order, WrittenOrder
from board.engine.play import Play
from board.engine.state import State, Unit
from board.table.geometry import Point
from board.table.sides import Side

UNOPENED = Flag(f"{SECRET}orders/", on=On.TABLE)
"""For each side: its orders for this turn are a secret, even if it has written none."""


def has_unopened_orders(state: State) -> bool:
    return any(marker.kind.startswith(UNOPENED.key) for marker in state.markers)


def order_of(state: State, unit: Unit) -> WrittenOrder:
    """A unit with no order has a blank one, and stands."""
    return state.written.get(unit.id) or WrittenOrder(unit.id)


def write(play: Play, side: Side, *orders: WrittenOrder) -> None:
    """Puts down orders in place of any that their units had. The log says nothing until they are opened."""
    play.set(UNOPENED.of(side), True)
    play.tell(side, "", SetWritten(orders), secret=True)


def open_orders(play: Play) -> None:
    """Takes all the orders off the table."""
    play.change(SetWritten(tuple(map(WrittenOrder, play.state.written))))
    for side in Side:
        play.set(UNOPENED.of(side), False)


class OrderSketch(NamedTuple):
    """A written order, as it is drawn on its writer's table."""

    unit: str
    ghost: Ghost | None
    """None for a unit that stays where it is."""
    label: str = ""
    """A word or two on whatever the ghost does not show."""
    charge: bool = False
    shot_at: Point | None = None
    ward_at: Point | None = None


class WritingPhase(MovePhase, ABC):
    """A phase in which nothing moves. `Write` replaces a unit's order, and an ordinary order adds to it."""

    @abstractmethod
    def sketches(self, view: State) -> list[OrderSketch]:
        """The orders that a view holds, which are its own side's."""

    @abstractmethod
    def as_moved(self, view: State) -> State:
        """The table in an ordinary move, with the side's orders so far carried out and the enemy yet to move.

        Whatever can plan an ordinary move plans on this, and so writes orders.
        """

    @abstractmethod
    def as_aiming(self, view: State, unit: Unit) -> State:
        """The table with a unit where its order has it shoot from: at its pause, or else at its end."""

    @abstractmethod
    def as_ordinary(self, view: State, order: Order) -> tuple[State, Order] | None:
        """For the odds: a table and an ordinary order that do what this one would, if the enemy stood."""
