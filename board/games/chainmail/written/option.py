"""The option that turns written orders on, and the referee's writing of an order for a unit."""

from board.engine.orders import Order, UnitOrder, WrittenOrder
from board.engine.play import Play
from board.engine.referee import Option
from board.engine.state import Setup, Unit
from board.engine.written_orders import write

ALTERNATE, SIMULTANEOUS = "move_countermove", "simultaneous"
TURN_SEQUENCE = Option(
    "turn_sequence", "Movement", {ALTERNATE: "Move and counter-move", SIMULTANEOUS: "Written orders"}
)
RUN_ON = "run on"
"""The command by which a unit in flight flees again."""


def has_written_orders(setup: Setup) -> bool:
    return setup.options.get(TURN_SEQUENCE.key) == SIMULTANEOUS


def dictate(play: Play, unit: Unit, move: Order) -> bool:
    """Writes down a move that a unit must make. Returns False if there are no written orders to put it in."""
    if not has_written_orders(play.state.setup):
        return False
    assert isinstance(move, UnitOrder)
    write(play, unit.side, WrittenOrder(unit.id, moves=(move,), compelled=True))
    return True
