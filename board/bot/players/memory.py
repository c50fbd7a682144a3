"""What a bot is reminded of when it takes up a battle, so that a load or an undo changes none of its play."""

from collections.abc import Callable
from typing import NamedTuple

from board.engine.battle import Battle
from board.engine.orders import Answer, Begin, Order, RealDice
from board.engine.state import Clock, State
from board.engine.visibility import view_of
from board.table.sides import Side


class Memory(NamedTuple):
    """It holds only the side's own views."""

    phases: tuple[State, ...] = ()
    """The table as the bot found it in each of its earlier phases."""
    orders: tuple[tuple[State, Order], ...] = ()
    """Those that it has given in the present phase, each with the table before it."""

    def with_views(self, convert: Callable[[State], State]) -> "Memory":
        orders = tuple((convert(view), order) for view, order in self.orders)
        return Memory(tuple(map(convert, self.phases)), orders)


def memory_of(battle: Battle, side: Side) -> Memory:
    phases: dict[Clock, State] = {}
    orders = []
    for state, entry in battle.steps:
        if entry.human or isinstance(entry.order, Answer | Begin | RealDice):
            continue
        if battle.referee.acting(state) is not side:
            continue
        if state.clock == battle.state.clock:
            orders.append((view_of(state, side), entry.order))
        elif state.clock not in phases:
            phases[state.clock] = view_of(state, side)
    return Memory(tuple(phases.values()), tuple(orders))
