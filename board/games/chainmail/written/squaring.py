"""Squaring up after a simultaneous move, in the order in which the units met."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from board.engine.events import Marched, Put, SetEngagements, changed
from board.engine.movement.engagements import close_up, engagement_of
from board.engine.play import Play
from board.engine.state import Engagement, State
from board.games.chainmail import counters, hooks
from board.games.chainmail.ground_costs import barred, field_of
from board.games.chainmail.written.scales import Encounter
from board.table.block import Arc, Block
from board.table.contact import CLOSE, nearest_points, touches
from board.table.geometry import turn_between
from board.table.meeting import overlaps
from board.table.squaring import square_up
from rules.chainmail.written_orders import WRITTEN

Places = dict[str, Block]


def melee_from(encounter: Encounter) -> Engagement:
    """As it is until the two have squared up."""
    attacker = encounter.attackers[0]
    fight = Engagement(attacker, encounter.other(attacker), skew=True)
    return fight.set(counters.MUTUAL, len(encounter.attackers) > 1)


def square_up_all(play: Play, encounters: Sequence[Encounter], advancing: Sequence[str]) -> None:
    """`advancing` names the units that attack any other enemy against which their fronts come to lie."""
    waiting = [met for met in encounters if met.attackers and met.sides.keys() <= play.state.units.keys()]
    done: list[Encounter] = []
    while waiting:
        batch = _next_batch(waiting)
        waiting = [met for met in waiting if met not in batch]
        wanted = [_squared(play.state, met, done) for met in batch]
        for one, other in combinations(list(wanted), 2):
            if any(overlaps(mine, theirs) for mine in one.values() for theirs in other.values()):
                wanted = [places for places in wanted if places is not one and places is not other]
        for name, block in (place for places in wanted for place in places.items()):
            unit = play[name]
            play.tell(unit.side, "", Put(unit.on(block)), cues=[Marched(name, (unit.block.pose, block.pose))])
        done += batch
    _settle_melees(play, advancing)
    for name in dict.fromkeys(name for met in done for name in met.sides):
        close_up(play, name, barred)


def _next_batch(waiting: Sequence[Encounter]) -> list[Encounter]:
    """Those of the earliest moment, but for any in which a unit depends on where another of them ends."""
    batch: list[Encounter] = []
    for met in (met for met in waiting if met.time <= waiting[0].time + WRITTEN.same_moment):
        if all(
            other.sides.keys().isdisjoint(met.attackers) and met.sides.keys().isdisjoint(other.attackers)
            for other in batch
        ):
            batch.append(met)
    return batch


def _squared(state: State, met: Encounter, done: Sequence[Encounter]) -> Places:
    """Where the attackers go. It is empty if they are square already, or have no room."""
    one, other = (state.units[name] for name in met.sides)
    if touches(one.block, other.block):
        return {}
    ways = [_halfway(one.id, one.block, other.id, other.block)] if met.attackers[1:] else []
    for name in met.attackers:
        unit, enemy = state.units[name], state.units[met.other(name)]
        side = Arc.FRONT if met.attackers[1:] else met.sides[enemy.id]
        if block := square_up(field_of(state, unit), unit.block, enemy.block, side):
            ways.append({name: block})
    return next((places for places in ways if _has_room(state, places, [met, *done])), {})


def _halfway(name: str, block: Block, other_name: str, other: Block) -> Places:
    """Each turned through half the angle between them, about the point of touch."""
    half = turn_between(block.pose.heading, other.pose.heading + 180) / 2
    pivot = nearest_points(block.front, other)[0]
    return {
        name: block.at(block.pose.turned(half, pivot)),
        other_name: other.at(other.pose.turned(-half, pivot)),
    }


def _has_room(state: State, places: Places, kept: Sequence[Encounter]) -> bool:
    """Whether some units fit in new places, square to the first of some enemies, and leave no other melee."""
    after = changed(state, [Put(state.units[name].on(block)) for name, block in places.items()])

    def is_square(table: State, met: Encounter) -> bool:
        return bool(touches(*(table.units[name].block for name in met.sides)))

    held = (met for met in kept[1:] if not met.sides.keys().isdisjoint(places) and is_square(state, met))
    fit = all(field_of(after, after.units[name]).fits(block) for name, block in places.items())
    return fit and all(is_square(after, met) for met in (kept[0], *held))


def _settle_melees(play: Play, advancing: Sequence[str]) -> None:
    state = play.state
    fights = [
        fight
        if fight.rounds
        else replace(fight, skew=not touches(play[fight.attacker].block, play[fight.defender].block))
        for fight in state.engagements
    ]
    fresh: dict[frozenset[str], Engagement] = {}
    for unit in (state.units[name] for name in advancing):
        for enemy in (state.units[name] for name in state.base_index.within(unit.block.bounds(CLOSE))):
            new = enemy.side is not unit.side and not engagement_of(state, unit, enemy)
            facing = new and any(touch.own_side is Arc.FRONT for touch in touches(unit.block, enemy.block))
            if facing and state.on_a_level(unit, enemy) and not hooks.parted(state, unit, enemy):
                pair = frozenset((unit.id, enemy.id))
                fresh[pair] = Engagement(unit.id, enemy.id).set(counters.MUTUAL, pair in fresh)
    if (settled := (*fights, *fresh.values())) != state.engagements:
        play.change(SetEngagements(settled))
