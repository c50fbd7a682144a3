"""The way of a single figure, who turns freely and slips through any gap that his base will fit."""

import math
from collections.abc import Sequence
from functools import lru_cache

import shapely
from msgspec.structs import replace
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from board.table.block import Block
from board.table.geometry import (
    Bounds,
    Point,
    Pose,
    along,
    bearing,
    between,
    bounds_of,
    direction,
    turn_between,
)
from board.table.march import NOTHING, March, Pace, glide
from board.table.obstacles import Obstacles
from board.table.paths import room_for_block, shortest_way
from board.table.smoothing import smoothed
from board.table.survey import Survey

NARROW = 0.04
"""Inches less that he keeps from a drop than from other things, so that the narrowest stairs will do."""
WORTH_WEAVING = 0.25
"""The inches that a way through a crowd must gain."""


def turned_to(field: Obstacles, block: Block, heading: float) -> Block:
    """On the spot, and as nearly as there is room for."""
    turn = turn_between(block.pose.heading, heading)
    square = sorted((-180, -90, 0, 90, 180), key=lambda degrees: abs(degrees - turn))
    for degrees in turn, *square:
        if abs(degrees) < 1e-6 or field.fits(block.spun(degrees)):
            break
    return block.spun(degrees) if abs(degrees) >= 1e-6 else block


def walk_legs(field: Obstacles, block: Block, legs: Sequence[Pose], pace: Pace) -> March:
    """For each leg he turns to its heading and goes straight to its point."""
    done = March(block, track=(block.pose,))
    for leg in legs:
        turned = turned_to(field, done.block, leg.heading)
        if turned is not done.block:
            done = replace(done, block=turned, track=(*done.track, turned.pose))
        # Centres are compared, so that a turn which had no room does not become a step.
        start, end = turned.centre, block.at(leg).centre
        if not done.stopped and math.dist(start, end) > NOTHING:
            done = glide(field, done, direction(bearing(start, end)), math.dist(start, end), pace)
    return done


@lru_cache(maxsize=16)
def _open_ground(survey: Survey, barred: frozenset[str], clearance: float) -> BaseGeometry:
    table: BaseGeometry = shapely.box(0, 0, survey.width, survey.height).buffer(-clearance)
    solid = smoothed(survey.area(barred), clearance).simplify(0.05)
    room = table.difference(solid.buffer(clearance, join_style="mitre"))
    if survey.castle:
        return room - survey.castle.drops.buffer(clearance - NARROW, cap_style="square", join_style="mitre")
    return room


def _round(field: Obstacles, block: Block, goal: Point, kinds: frozenset[str]) -> list[Point] | None:
    line, half = [block.centre, goal], block.width / 2
    near = field.survey.any_within(bounds_of(line, half), kinds)
    barred = near and field.survey.area(kinds).dwithin(shapely.LineString(line), half)
    castle = field.survey.castle
    if not (barred or (castle and castle.drops.dwithin(shapely.LineString(line), half))):
        return [goal]
    room = _open_ground(field.survey, kinds, math.hypot(block.width, block.depth) / 2 + 0.05)
    way = shortest_way(room, block.centre, shapely.Point(goal), block.depth + 1)
    return [*way[:-1], goal] if way else None


def _round_the_terrain(field: Obstacles, block: Block, goal: Point, pace: Pace) -> list[Point]:
    """He goes by a bridge if that costs less than wading."""

    def length(way: list[Point]) -> float:
        return sum(map(math.dist, [block.centre, *way], way))

    way, fees = _round(field, block, goal, field.barred) or [goal], pace.drill.fees if pace.drill else {}
    line = [block.centre, *way]
    near = (kind for kind in fees if field.survey.any_within(bounds_of(line), {kind}))
    waded = frozenset(
        ground for ground in near if field.survey.area(frozenset({ground})).crosses(shapely.LineString(line))
    )
    dry = _round(field, block, goal, field.barred | waded) if waded else None
    return dry if dry and length(dry) < length(way) + max(fees[kind] for kind in waded) else way


def _as_far_as(start: Point, way: Sequence[Point], inches: float) -> Point:
    for point in way:
        length = math.dist(start, point)
        if length > inches:
            return between(start, point, inches / length)
        start, inches = point, inches - length
    return start


def legs_through(block: Block, centres: Sequence[Point], turning: bool) -> list[Pose]:
    legs, start = [], block.centre
    for centre in centres:
        if math.dist(start, centre) > NOTHING:
            heading = bearing(start, centre) if turning else block.pose.heading
            legs.append(Pose(*along(centre, direction(heading), block.depth / 2), heading))
            start = centre
    return legs


def plan_walk(
    field: Obstacles, block: Block, goal: Point, pace: Pace, within: float = 0.0, keep_facing: bool = False
) -> March:
    """Toward a goal for his centre, stopping once he is `within` so many inches of it."""
    way = _round_the_terrain(field, block, goal, pace)
    last = way[-2] if len(way) > 1 else block.centre
    way[-1] = between(goal, last, min(1.0, within / (math.dist(goal, last) or 1)))
    direct = walk_legs(field, block, legs_through(block, way, not keep_facing), pace)
    if direct.obstacle is None or math.dist(direct.block.centre, goal) <= within + NOTHING:
        return direct
    near = _as_far_as(block.centre, way, pace.left + 2)
    aim = shapely.Point(goal if near == way[-1] else near).buffer(max(within, 0.01), quad_segs=3)
    span, best = bounds_of([block.centre, near, *way[:-1]], 2 + block.depth), direct
    # Facing his goal he may be too wide for a gap that he would fit as he stands, square to the ranks.
    turned = block if keep_facing else turned_to(field, block, bearing(block.centre, way[0]))
    for first in dict.fromkeys((turned, block)):
        if legs := _through_a_crowd(field, first, aim, span):
            woven = walk_legs(field, block, legs, pace)
            gain = math.dist(best.block.centre, near) - math.dist(woven.block.centre, near)
            if gain > WORTH_WEAVING or (woven.exhausted and best.inches < 2 * WORTH_WEAVING):
                best = woven if keep_facing or not within else facing(field, woven, goal)
        if aim.distance(shapely.Point(best.block.centre)) < WORTH_WEAVING:
            break
    return best


def _through_a_crowd(field: Obstacles, block: Block, aim: BaseGeometry, span: Bounds) -> list[Pose] | None:
    """He keeps one heading, for which the room that he needs is known exactly. `aim` is for his centre."""
    offset = block.pose.x - block.centre[0], block.pose.y - block.centre[1]
    room = room_for_block(field, block, span, margin=0.02)
    way = shortest_way(room, block.pose.point, translate(aim, *offset), block.depth + 2)
    if not way:
        return None
    return [block.pose, *legs_through(block, [along(point, offset, -1) for point in way], turning=False)]


def facing(field: Obstacles, done: March, point: Point) -> March:
    """The same move, ending turned toward a point."""
    block = turned_to(field, done.block, bearing(done.block.centre, point))
    return done if block is done.block else replace(done, block=block, track=(*done.track, block.pose))


def partway(done: March, share: float) -> Block:
    """Where he is when a share of his way is behind him."""
    centres = [done.block.at(pose).centre for pose in done.track]
    x, y = _as_far_as(centres[0], centres[1:], done.inches * share)
    return done.block.moved((x - done.block.centre[0], y - done.block.centre[1]))
