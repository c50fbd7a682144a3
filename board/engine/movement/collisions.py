"""Revealing a hidden unit that stands where another meant to be.

A move is planned on `Obstacles.known`, which lacks the enemy's hidden units, and made on the whole table.
One that stops against such a unit reveals it by touch. These are for what ends with no touch.
"""

from collections.abc import Callable

from board.engine.games import referee_of
from board.engine.movement.leaping import room_near
from board.engine.play import Play
from board.table.block import Block
from board.table.obstacles import Obstacles

RoomFinder = Callable[[Obstacles, Block, float], Block | None]
"""Finds a place for a block within so many inches of where it is."""


def reveal_if_hidden(play: Play, name: str | None) -> None:
    if name in play.state.units and play[name].hidden:
        referee_of(play.state).unmask(play, play[name])


def reveal_in_the_way(play: Play, field: Obstacles, choose: Callable[[Obstacles], Block | None]) -> None:
    """Reveals the hidden enemy, if any, that stands in the place that a unit would choose if it were free."""
    if field.hidden and (block := choose(field.known)):
        reveal_if_hidden(play, field.hidden_under(block))


def room_in_sight(field: Obstacles, block: Block, inches: float) -> Block | None:
    """As `room_near`, but None if a hidden enemy stands in the place chosen. The refusal then reveals it."""
    place = room_near(field.known, block, inches)
    return None if place is None or field.hidden_under(place) else place


def room_revealing(play: Play, field: Obstacles, block: Block, inches: float) -> Block | None:
    """As `room_near`, revealing a hidden enemy that stands in the place that would have been chosen."""
    reveal_in_the_way(play, field, lambda known: room_near(known, block, inches))
    return room_near(field, block, inches)
