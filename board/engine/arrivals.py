"""Reserves: rolling for them at the start of a turn, and finding them room on the table."""

import math
from collections.abc import Iterator

from board.engine.assault.issuing import issued, with_room_ahead
from board.engine.events import Arrive, Put
from board.engine.play import Play
from board.engine.referee import Referee
from board.engine.state import Reserve, State
from board.table.block import Block
from board.table.contact import distance
from board.table.geometry import Pose
from rules.pools import Total
from rules.procedure import Roll

CLEARANCE = 2.0
"""The least inches from an enemy at which a unit comes on."""
SEARCH = 6
"""How many inches in from its edge, or away from its place, a unit looks for room."""
OFF_THE_EDGE = 0.05


def bring_on_reserves(play: Play, referee: Referee) -> None:
    """Those that are due come on, if they make their roll and find room. A delay is their side's secret."""
    for reserve in play.state.reserves:
        unit, arrival = reserve.unit, reserve.arrival
        if arrival.turn > play.state.clock.turn:
            continue
        dice = Total(dice=1, label=f"To arrive: {arrival.roll} or more")
        roll = Roll(unit.side, f"arrival/{unit.id}", (dice,))
        if arrival.roll and play.throw(roll, secret=True) < arrival.roll:
            play.tell(unit.side, play.state.say(unit, "{name} {are} delayed"), secret=True)
        elif block := _room_among_hidden(play, referee, reserve):
            _come_on(play, referee, reserve, block)
        else:
            play.tell(unit.side, play.state.say(unit, "{name} {find} no room to come on"), secret=True)


def room_for(state: State, referee: Referee, reserve: Reserve) -> Block | None:
    """The best place for a unit to come on, among the troops that its side can see."""
    unit = reserve.unit
    field = state.field(unit, referee.barred(state.troop(unit))).known
    enemies = [enemy.block for enemy in state.enemies(unit)]
    for pose in _places(state, reserve):
        block = unit.block.at(pose)
        room = with_room_ahead(block, reserve.equipment)
        if field.fits(room) and all(distance(room, enemy) >= CLEARANCE for enemy in enemies):
            return block
    return None


def _places(state: State, reserve: Reserve) -> Iterator[Pose]:
    """Along its edge from the middle outward, and then further in; or ever further from its own place."""
    block, edge, terrain = reserve.unit.block, reserve.arrival.edge, state.setup.terrain
    if edge is None:
        steps = range(-SEARCH, SEARCH + 1)
        offsets = sorted(
            ((right, ahead) for right in steps for ahead in steps), key=lambda xy: math.hypot(*xy)
        )
        yield from (block.pose.shifted(right, ahead) for right, ahead in offsets)
        return
    middle, most = edge.middle(terrain), int(edge.length(terrain) / 2)
    for inward in range(SEARCH + 1):
        for right in sorted(range(-most, most + 1), key=abs):
            yield middle.shifted(right, block.depth + inward + OFF_THE_EDGE)


def _room_among_hidden(play: Play, referee: Referee, reserve: Reserve) -> Block | None:
    """A hidden enemy that stands in the chosen place is found, and another place is chosen."""
    while block := room_for(play.state, referee, reserve):
        found = play.state.field(reserve.unit, frozenset()).hidden_under(block)
        if found is None:
            return block
        referee.unmask(play, play[found])
    return None


def _come_on(play: Play, referee: Referee, reserve: Reserve, block: Block) -> None:
    unit, edge = reserve.unit, reserve.arrival.edge
    units = referee.formation.mustered(unit.on(block), play.state.troop(unit))
    equipment = issued(unit.on(block), units, reserve.equipment)
    headline = play.state.say(unit, "{name} {arrive}{}", f" from the {edge}" if edge else "")
    play.tell(unit.side, headline, Arrive(unit.id), *map(Put, units), *equipment, secret=unit.hidden)
    referee.receive(play, units)


def arrival_words(reserve: Reserve) -> str:
    """Such as "Knights: from turn 3 on a 4 or more, by the west edge"."""
    arrival = reserve.arrival
    when = f"from turn {arrival.turn} on a {arrival.roll} or more" if arrival.roll else f"turn {arrival.turn}"
    return f"{reserve.unit.name}: {when}" + (f", by the {arrival.edge} edge" if arrival.edge else "")
