"""Units that a scenario hides, in any game. Each stays unseen until it acts, moves or is come upon."""

from msgspec.structs import replace

from board.engine.orders import MoveTogether, Order, Walks, Write
from board.engine.play import Play
from board.engine.state import State, Unit
from board.engine.visibility import reveal
from board.engine.written_orders import has_unopened_orders
from board.table.contact import distance
from board.table.sides import Side

FOUND_WITHIN = 2.0
"""The inches within which an enemy finds an ambush."""


def spring_ambushes(play: Play, order: Order, giver: Side) -> None:
    """Before an order is obeyed, the units that it is given to show themselves, unless it is only written."""
    if not play.state.clock.turn or has_unopened_orders(play.state):
        return
    for name in given_to(order):
        unit = play.state.units.get(name)
        if unit and unit.in_ambush and unit.side is giver:
            _show(play, unit, "from ambush")


def find_ambushes(play: Play, before: State) -> None:
    """After an order, reveals those that it has moved, hurt or brought an enemy close to."""
    if not play.state.clock.turn:
        return
    for unit in [unit for unit in play.state.units.values() if unit.in_ambush]:
        state = play.state
        enemies = state.enemies(unit)  # one that is hidden would betray itself by finding it
        rollers = (rolled.roll.roller for event in play.events if not event.secret for rolled in event.rolls)
        if not unit.hidden:
            play.put(replace(unit, in_ambush=False))
        elif any(distance(unit.block, enemy.block) <= FOUND_WITHIN for enemy in enemies):
            _show(play, unit, "found by the enemy")
        elif unit.routed or unit.block != before.units.get(unit.id, unit).block or unit.id in rollers:
            _show(play, unit, "from ambush")


def given_to(order: Order) -> list[str]:
    """The ids of the units that an order is given to."""
    match order:
        case MoveTogether(moves):
            return [move.unit for move in moves]
        case Walks(walks):
            return [walk.unit for walk in walks]
        case Write(orders):
            return [written.unit for written in orders]
    return [getattr(order, "unit", "")]


def _show(play: Play, unit: Unit, how: str) -> None:
    reveal(play, replace(unit, in_ambush=False), how)
