"""Revealing a hidden unit that stands where another meant to be.

A move is planned on `Obstacles.known`, which lacks the enemy's hidden units, and made on the whole table.
One that stops against such a unit reveals it by touch. For everything that ends with no touch, such as
squaring up or finding room, `revealing_obstructions` tries it again as if the hidden units were not there.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from board.engine.games import referee_of
from board.engine.movement.leaping import room_near
from board.engine.orders import Refusal
from board.engine.play import NeedsAnswer, Play
from board.engine.state import State
from board.table.block import Block
from board.table.geometry import bounds_meet
from board.table.obstacles import Obstacles

ELBOW_ROOM = 3.0
"""No search for room takes a block further than its own size and so many inches."""
RoomFinder = Callable[[Obstacles, Block, float], Block | None]
"""Finds a place for a block within so many inches of where it is."""


def reveal_if_hidden(play: Play, name: str | None) -> None:
    if name in play.state.units and play[name].hidden:
        referee_of(play.state).unmask(play, play[name])


def revealing_obstructions(play: Play, act: Callable[[Play], None]) -> None:
    """Does something, and then reveals each hidden unit but for which a block would have ended elsewhere."""
    before = play.state
    if not any(unit.hidden for unit in before.units.values()):
        return act(play)
    start = play.fork(before)
    act(play)

    def matter(names: Sequence[str]) -> bool:
        again = start.fork(replace(before, intangible=tuple(names)))
        try:
            act(again)
        except (Refusal, NeedsAnswer):
            return True
        return _blocks(again.state) != _blocks(play.state)

    suspects = [] if play.state.result else _hidden_near_enemies(before, play.state)
    if suspects and matter(suspects):
        # If no one of them is to blame alone, they stand in the way together.
        for name in [name for name in suspects if matter([name])] or suspects:
            reveal_if_hidden(play, name)
    return None


def _blocks(state: State) -> dict[str, Block]:
    return {name: unit.block for name, unit in state.units.items()}


def _hidden_near_enemies(before: State, after: State) -> list[str]:
    """The units that stay hidden, and are so near to where an enemy was or is that they might hinder it."""
    found = []
    for unit in after.units.values():
        if unit.hidden and unit.id in before.units and before.units[unit.id].hidden:
            blocks = (enemy.block for state in (before, after) for enemy in state.army(unit.side.other))
            reaches = (block.bounds(max(block.width, block.depth) + ELBOW_ROOM) for block in blocks)
            if any(bounds_meet(reach, unit.block.extent) for reach in reaches):
                found.append(unit.id)
    return found


def room_in_sight(field: Obstacles, block: Block, inches: float) -> Block | None:
    """As `room_near`, but None if a hidden enemy stands in the place chosen. The refusal then reveals it."""
    place = room_near(field.known, block, inches)
    return None if place is None or field.hidden_under(place) else place
