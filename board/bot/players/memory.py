"""What a bot is reminded of when it takes up a battle, so that a load or an undo changes none of its play."""

from collections.abc import Callable
from typing import NamedTuple

from board.bot.special_orders.sightings import Sightings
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
    sightings: Sightings = Sightings()
    """What it had seen of the enemy by the start of the present phase."""

    def with_views(self, convert: Callable[[State], State]) -> "Memory":
        orders = tuple((convert(view), order) for view, order in self.orders)
        return Memory(tuple(map(convert, self.phases)), orders, self.sightings)


def memory_of(battle: Battle, side: Side) -> Memory:
    phases: dict[Clock, State] = {}
    orders, sightings = [], Sightings()
    for state, entry in battle.steps:
        if entry.human or isinstance(entry.order, Begin | RealDice):
            continue
        if battle.referee.acting(state) is not side:
            continue
        view = view_of(state, side)
        if state.clock == battle.state.clock:
            orders.append((view, entry.order))
            continue
        sightings = sightings.after(view)
        if not isinstance(entry.order, Answer):
            phases.setdefault(state.clock, view)
    return Memory(tuple(phases.values()), tuple(orders), sightings)
