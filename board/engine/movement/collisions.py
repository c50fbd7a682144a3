"""Revealing a hidden unit that stands where another meant to be.

A move is planned on `Obstacles.known`, which lacks the enemy's hidden units, and made on the whole table.
One that stops against such a unit reveals it by touch. These are for what ends with no touch.
"""

from collections.abc import Callable

from board.engine.games import referee_of
from board.engine.play import Play
from board.table.block import Block
from board.table.obstacles import Obstacles


def reveal_if_hidden(play: Play, name: str | None) -> None:
    if name in play.state.units and play[name].hidden:
        referee_of(play.state).unmask(play, play[name])


def reveal_in_the_way(play: Play, field: Obstacles, choose: Callable[[Obstacles], Block | None]) -> None:
    """Reveals the hidden enemy, if any, that stands in the place that a unit would choose if it were free."""
    if field.hidden and (block := choose(field.known)):
        reveal_if_hidden(play, field.hidden_under(block))
