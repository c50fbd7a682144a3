"""Where those who are in the air come to rest, once everyone on the ground has stopped."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from board.engine.events import Put, changed
from board.engine.movement.leaping import pounce, room_near
from board.engine.state import State
from board.games.chainmail.fantasy.abilities.flying import Flown, wing_of
from board.games.chainmail.hooks import own_rules
from board.games.chainmail.scale import scale_of
from board.games.chainmail.written.mover import Mover
from board.games.chainmail.written.scales import among
from board.table.block import Block
from board.table.contact import touches
from board.table.meeting import overlaps
from rules.chainmail.written_orders import WRITTEN


def landings(state: State, fliers: Sequence[Mover]) -> dict[Mover, Flown]:
    """Those that were sent at an enemy come last, and fall on it where it now is, if they can reach it."""
    landed: dict[Mover, Flown] = {}

    def table() -> State:
        placed = changed(
            state, [Put(state.units[flier.name].on(flown.block)) for flier, flown in landed.items()]
        )
        flying = {flier.name for flier in fliers if flier not in landed}
        return among(placed, placed.units.keys() - flying)

    hunters = [
        flier for flier in fliers if flier.target in state.units and not state.units[flier.target].hidden
    ]
    landed |= _last_free_places(table(), [flier for flier in fliers if flier not in hunters])
    while hunters:
        flying = {hunter.name for hunter in hunters}
        hunter = next((hunter for hunter in hunters if hunter.target not in flying), hunters[0])
        hunters.remove(hunter)
        swoop = None if hunter.target in flying else _swoop(table(), hunter)
        landed |= {hunter: swoop} if swoop else _last_free_places(table(), [hunter])
    return landed


def _swoop(table: State, hunter: Mover) -> Flown | None:
    """As near as it can to the place that it was sent to."""
    start, unit, quarry = hunter.course.stages[0], table.units[hunter.name], table.units[hunter.target]
    field, inches = scale_of(table).field(table, unit), wing_of(table, replace(unit, spent=start.spent))
    block = pounce(field, start.block, quarry.block, inches, hunter.course.end.block.pose.point)
    if block is None or not touches(block, quarry.block):
        return None
    return Flown(
        block, quarry.aloft or any(rule.always_aloft for rule in own_rules(table, unit)), quarry, 0.0
    )


def _last_free_places(table: State, fliers: Sequence[Mover]) -> dict[Mover, Flown]:
    """Each goes back along its path until it has room. Two that want one place go back by equal times."""
    fields = {flier: scale_of(table).field(table, table.units[flier.name]) for flier in fliers}
    ticks = dict.fromkeys(fliers, WRITTEN.ticks)
    while True:
        places = {flier: flier.course.at(ticks[flier] / WRITTEN.ticks).block for flier in fliers}
        crowded = {flier for flier in fliers if not fields[flier].fits(places[flier])}
        for pair in combinations(fliers, 2):
            if overlaps(places[pair[0]], places[pair[1]]):
                crowded.update(pair)
        if not any(ticks[flier] for flier in crowded):
            break
        ticks |= {flier: max(0, ticks[flier] - 1) for flier in crowded}
    for flier in (flier for flier in fliers if flier in crowded):
        crowded.remove(flier)
        places[flier] = _nearest_room(
            table, flier, {other: places[other] for other in places.keys() - crowded}
        )
    return {flier: Flown(block, True, None, 0.0) for flier, block in places.items()}


def _nearest_room(table: State, flier: Mover, places: dict[Mover, Block]) -> Block:
    """For one with no free place on its whole path, as when troops have marched under it."""
    placed = changed(table, [Put(table.units[other.name].on(block)) for other, block in places.items()])
    placed = replace(placed, passable=tuple(set(table.passable) - {other.name for other in places}))
    field, survey = scale_of(table).field(placed, placed.units[flier.name]), table.survey
    return room_near(field, places[flier], survey.width + survey.height) or places[flier]
