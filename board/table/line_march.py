"""Moving several blocks as one body. Each makes its own steps and pays for them, and none outruns the rest.

They go one after another, as the orders will be carried out, so each finds the earlier ones in their
new places.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from board.table.base_index import BaseIndex
from board.table.block import Arc, Block
from board.table.exact_ways import got_there, march_to
from board.table.geometry import Point, Pose, direction
from board.table.lines import dressed, outline_of
from board.table.march import NOTHING, Face, Go, March, Pace, Step, march
from board.table.obstacles import Obstacles
from board.table.terrain import Ground

HALVINGS = 10
"""In the search for how much of a manoeuvre a block can make."""
DRESSING_ROOM = (0.0, 0.5, 1.0, 2.0, 3.0)
"""Inches by which a line may go forward in dressing, so that crooked blocks have room to wheel."""


class Member(NamedTuple):
    """One block of a body."""

    name: str
    block: Block
    pace: Pace
    field: Obstacles

    def among(self, marches: Mapping[str, March]) -> Obstacles:
        """Its obstacles, once some others have moved."""
        moved = {name: done.block for name, done in marches.items()}
        return replace(self.field, base_index=BaseIndex({**self.field.base_index.blocks, **moved}))


class Laggard(NamedTuple):
    """The block that holds the others back."""

    name: str
    tried: March | None
    """None if no steps lead to its place."""


class BodyMarch(NamedTuple):
    marches: dict[str, March]
    """In the order in which they must be made. Empty if the body can't move."""
    laggard: Laggard | None = None


def foremost_first(members: Sequence[Member], way: Point) -> list[Member]:
    def lead(member: Member) -> tuple[float, str]:
        x, y = member.block.centre
        return -round(x * way[0] + y * way[1], 6), member.name

    return sorted(members, key=lead)


def advance_together(members: Sequence[Member], inches: float, toward: Arc, rigid: bool) -> BodyMarch:
    """Straight on, after facing to a flank or about if need be, and only as far as the slowest can go.

    A `rigid` body also halts where one block meets an obstacle. An enemy stops only the block that meets it.
    """
    members = foremost_first(members, direction(members[0].block.pose.heading + toward.degrees))
    facing: list[Step] = [] if toward is Arc.FRONT else [Face(toward)]

    def marched(inches: float) -> dict[str, March]:
        marches: dict[str, March] = {}
        for member in members:
            steps = [*facing, Go(inches)] if inches else facing
            marches[member.name] = march(member.among(marches), member.block, steps, member.pace)
        return marches

    def holds_back(done: March) -> bool:
        blocked = done.obstacle is not None and done.obstacle.block not in members[0].field.enemies
        return done.exhausted or (rigid and blocked)

    marches = marched(inches)
    held = [name for name, done in marches.items() if holds_back(done)]
    if not held:
        return BodyMarch(marches)
    slowest = min(held, key=lambda name: marches[name].inches)
    return BodyMarch(marched(marches[slowest].inches), Laggard(slowest, marches[slowest]))


def shift_together(members: Sequence[Member], offset: Point) -> BodyMarch:
    """As far toward an offset as all can get, ending with the same facing and intervals."""
    pose = members[0].block.pose
    right, ahead = pose.local((pose.x + offset[0], pose.y + offset[1]))
    # The flank toward which they go leads, or each would cross its neighbour's front too soon.
    members = foremost_first(members, pose._replace(x=0, y=0).at(right, math.copysign(abs(right), ahead)))
    return _as_far_as_all_can(members, lambda member, share: member.block.moved(offset, share).pose)


def wheel_together(members: Sequence[Member], degrees: float) -> BodyMarch:
    """Wheels a line on the front corner at one end, dressing it as it goes. The outer flank goes first."""
    places = dressed({member.name: member.block for member in members})
    line = outline_of(list(places.values()))
    pivot = line.wheel_pivot(degrees)
    members = foremost_first(members, direction(line.pose.heading - math.copysign(90, degrees)))
    return _as_far_as_all_can(
        members, lambda member, share: places[member.name].pose.turned(degrees * share, pivot)
    )


def dress_together(members: Sequence[Member]) -> BodyMarch:
    """Brings all to one facing and one front, going forward by as little as will do."""
    places = dressed({member.name: member.block for member in members})
    for member in members:  # spares a search that a scattered army is bound to fail
        pace = member.pace
        furthest = max(pace.least, pace.left / min(1, pace.price(Ground.ROAD, False)))
        if math.dist(member.block.pose.point, places[member.name].pose.point) > furthest + NOTHING:
            return BodyMarch({}, Laggard(member.name, March(member.block, exhausted=True)))
    by_name = {member.name: member for member in members}
    laggards = []
    for room in DRESSING_ROOM:
        marches: dict[str, March] = {}
        waiting: dict[str, March | None] = dict.fromkeys(places)
        for _ in members:  # one that is in another's way may have gone by the next pass
            before = len(waiting)
            for name in list(waiting):
                member, goal = by_name[name], places[name].pose.shifted(0, room)
                done = waiting[name] = march_to(member.among(marches), member.block, goal, member.pace)
                if done and got_there(done):
                    marches[name] = done
                    del waiting[name]
            if len(waiting) == before:
                break
        if not waiting:
            return BodyMarch(marches)
        laggards.append(Laggard(*next(iter(waiting.items()))))
    return BodyMarch({}, next((laggard for laggard in laggards if laggard.tried), laggards[0]))


Places = Callable[[Member, float], Pose]
"""Where a block belongs when a share of a manoeuvre has been made."""


def _as_far_as_all_can(members: Sequence[Member], places: Places) -> BodyMarch:
    share, laggard = 1.0, None
    for _ in range(len(members) + 1):
        marches: dict[str, March] = {}
        for member in members:
            field = member.among(marches)
            done = march_to(field, member.block, places(member, share), member.pace)
            if done is None:
                return BodyMarch({}, laggard or Laggard(member.name, None))
            if not got_there(done):
                share, laggard = _most_share(member, field, places, share), Laggard(member.name, done)
                break
            marches[member.name] = done
        else:
            return BodyMarch(marches, laggard)
        if not share:
            break
    return BodyMarch({}, laggard)


def _most_share(member: Member, field: Obstacles, places: Places, too_much: float) -> float:
    enough = 0.0
    for _ in range(HALVINGS):
        share = (enough + too_much) / 2
        done = march_to(field, member.block, places(member, share), member.pace)
        if done is None or got_there(done):  # a place with no way to it is too near, not too far
            enough = share
        else:
            too_much = share
    return enough
