"""Working out the wheels and advances that take a block to a point, or into an enemy."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from board.table.block import Arc, Block
from board.table.contact import touches
from board.table.field import Field
from board.table.geometry import Point
from board.table.march import NOTHING, Face, Go, March, Pace, Step, Wheel, march
from board.table.paths import room_for_front, shortest_way

DEAD_AHEAD = 0.15
"""A goal within this many inches of the line of march needs no wheel."""
STRAIGHT = 2
"""Degrees by which a hand may waver and still mean straight ahead."""
SHUFFLE = 2.5
"""A goal beside or behind a block, and within this many inches, is reached without turning."""
ARRIVED = 0.25
ELBOW_ROOM = 0.35
"""Inches that a detour leaves between a flank and an obstacle."""
NEARLY_AHEAD = 0.12
"""Where the least turn has a price, a goal this little to the side for each inch ahead is dead ahead."""
RUN_UPS = (0.5, 1.0, 2.0, 3.0, 4.5)
"""Inches to try going ahead, to get clear of neighbours before a wheel."""


def side_steps(block: Block, goal: Point, ahead_first: bool = True) -> list[Step]:
    """To a goal without turning."""
    right, ahead = block.pose.local(goal)
    steps = [
        Go(abs(ahead), Arc.FRONT if ahead > 0 else Arc.REAR),
        Go(abs(right), Arc.RIGHT if right > 0 else Arc.LEFT),
    ]
    return [step for step in (steps if ahead_first else steps[::-1]) if step.inches > DEAD_AHEAD]


def wheel_and_advance(block: Block, goal: Point) -> list[Step]:
    """The one wheel and one advance that bring the front centre to a goal."""
    right, ahead = block.pose.local(goal)
    if ahead > 0 and abs(right) <= DEAD_AHEAD:
        return [Go(ahead)]
    half = block.width / 2
    beyond = abs(right) - half
    distance = math.hypot(beyond, ahead)
    if distance < half:  # inside the circle that the front centre makes in a wheel
        return side_steps(block, goal, ahead_first=False)
    degrees = math.degrees(math.atan2(beyond, ahead) + math.asin(half / distance)) % 360
    return [Wheel(math.copysign(degrees, right)), Go(math.sqrt(distance**2 - half**2))]


def _after(block: Block, steps: Sequence[Step]) -> Block:
    """Where steps would end on an empty table."""
    for step in steps:
        match step:
            case Go(inches, toward):
                block = block.moved(block.pose.shifted(0, 0, toward.degrees).forward, inches)
            case Wheel(degrees):
                block = block.at(block.pose.turned(degrees, block.front[degrees > 0]))
            case Face(toward):
                block = block.faced(toward)
    return block


def _via(block: Block, opening: Sequence[Step], points: Sequence[Point]) -> list[Step]:
    steps = list(opening)
    block = _after(block, opening)
    for point in points:
        leg = wheel_and_advance(block, point)
        steps += leg
        block = _after(block, leg)
    return steps


def _plain_cost(block: Block, steps: Sequence[Step], pace: Pace) -> float:
    cost = 0.0
    for step in steps:
        match step:
            case Go(inches, toward):
                cost += inches * (1 if toward is Arc.FRONT else pace.sidestep)
            case Wheel(degrees) if pace.drill:
                arc = math.radians(abs(degrees)) * block.width / 2
                cost += max(arc, pace.drill.turn_price((), degrees))
            case Wheel(degrees):
                cost += math.radians(abs(degrees)) * block.width
            case Face(toward):
                cost += pace.face_price((), toward)
    return cost


def _ways_through(block: Block, points: Sequence[Point], pace: Pace) -> Iterator[list[Step]]:
    """Ways to follow some points, the most natural first."""
    ways = [_via(block, [], points)]
    if block.pose.local(points[0])[1] < -block.depth / 2:
        ways.append(_via(block, [Face(Arc.REAR)], points))
    yield from sorted(ways, key=lambda steps: _plain_cost(block, steps, pace))
    if isinstance(next(iter(ways[0]), None), Wheel):
        ahead = block.pose.local(points[0])[1]
        run_ups = RUN_UPS[1::2] if pace.drill else RUN_UPS
        yield from (_via(block, [Go(inches)], points) for inches in run_ups if inches < ahead)
        if pace.sidestep:
            yield from (_via(block, [Go(inches, Arc.REAR)], points) for inches in RUN_UPS[:3])
        elif abs(right := block.pose.local(points[0])[0]) > max(ahead, block.width):
            yield _via(block, [Face(Arc.RIGHT if right > 0 else Arc.LEFT)], points)


def _straightened(block: Block, goal: Point, pace: Pace) -> Point:
    right, ahead = block.pose.local(goal)
    return block.pose.at(0, ahead) if pace.drill and abs(right) <= NEARLY_AHEAD * ahead else goal


def _detour(field: Field, block: Block, goal: Point) -> list[Point]:
    """The turning points of a way round the obstacles, if there is one."""
    clearance = block.width / 2 + ELBOW_ROOM
    room = room_for_front(field, clearance)
    way = shortest_way(room, block.pose.point, shapely.Point(goal), 2 * clearance) or []
    points = [block.pose.point]
    for point in way[:-1]:
        if math.dist(point, points[-1]) > block.width / 2 and math.dist(point, goal) > ARRIVED:
            points.append(point)
    return points[1:]


def _unhurried(pace: Pace) -> Pace:
    return replace(pace, left=1e4)


def plan_move(field: Field, block: Block, goal: Point, pace: Pace, keep_facing: bool = False) -> March:
    """The best move toward a goal for the front centre.

    It goes round an obstacle only if that gets it there this turn. Otherwise it stops at the obstacle,
    which is what a player who drags into one expects.
    """
    goal = _straightened(block, goal, pace)
    right, ahead = block.pose.local(goal)
    if abs(right) <= ahead * math.tan(math.radians(STRAIGHT)):
        goal = block.pose.at(0, ahead)
    shuffle = math.hypot(right, ahead) <= SHUFFLE and ahead < abs(right)
    if keep_facing or shuffle:
        ways: Iterator[list[Step]] = (side_steps(block, goal, first) for first in (True, False))
    else:
        ways = _ways_through(block, [goal], pace)
    direct = march(field, block, next(ways), pace)
    if direct.obstacle is None or (direct.charged and direct.steps):
        return direct
    tried = [direct]
    for steps in ways:
        tried.append(march(field, block, steps, pace))
        if tried[-1].obstacle is None and tried[-1].inches > direct.inches:
            break
    best = min(
        tried, key=lambda done: math.dist(done.block.pose.point, goal) + ARRIVED * (done is not direct)
    )
    if best.obstacle and not (keep_facing or shuffle) and math.hypot(right, ahead) <= pace.left:
        points = _detour(field, block, goal)
        for steps in _ways_through(block, [*points, goal], pace) if points else ():
            if not (done := march(field, block, steps, pace)).stopped:
                return done
    return best


def _aims(block: Block, enemy: Block, near: Point | None) -> list[Point]:
    """Points just inside the side that would be charged, at which to aim the front centre."""
    face = enemy.frame.facing(enemy.frame.quarter_of(block.pose.point))
    play = abs(face.width - block.width) / 2
    own = face.pose.local(near or block.pose.point)[0]
    furthest = (face.width + block.width) / 2 - min(block.base[0], enemy.base[0]) / 2
    offsets = [
        max(-play, min(play, own)),
        0.0,
        play,
        -play,
        *(furthest * share for share in (0.6, -0.6, 1, -1)),
    ]
    return [face.pose.at(offset, -0.05) for offset in dict.fromkeys(offsets)]


def _charge_ways(block: Block, points: Sequence[Point], enemy: Block, pace: Pace) -> Iterator[list[Step]]:
    # A corner may touch before the front centre arrives, so only the plainly hopeless are left untried.
    most = pace.left + block.width if pace.drill else math.inf
    ways = (steps for steps in _ways_through(block, points, pace) if _plain_cost(block, steps, pace) <= most)
    return ([*steps, Go(enemy.depth + enemy.width)] for steps in ways)


def plan_charge(
    field: Field, block: Block, target: str, pace: Pace, near: Point | None = None
) -> March | None:
    """The move into an enemy that brings the most figures against it, or None if none gets there.

    Where there is a choice, it meets the enemy as close to `near` as it can.
    """
    enemy = field.crowd.blocks[target]
    aims = _aims(block, enemy, near)
    widest = min(block.width, enemy.frame.facing(enemy.frame.quarter_of(block.pose.point)).width)
    enough = math.ceil(widest / block.base[0] - 1e-6)
    best, most = None, -1

    def consider(steps: Sequence[Step]) -> March:
        nonlocal best, most
        done = march(field, block, steps, pace)
        if done.charged == target and (fighting := len(touches(done.block, enemy))) > most:
            best, most = done, fighting
        return done

    straight: list[Step] = [Go(pace.left + pace.least)]
    if near is None or abs(block.pose.local(near)[0]) <= block.width / 4:
        consider(straight)
    for aim in aims:
        for steps in _charge_ways(block, [aim], enemy, pace):
            if most >= enough:
                return best
            if (done := consider(steps)).exhausted or done.charged == target:
                break
    if best is None:
        consider(straight)
    if best is None and (points := _detour(field, block, aims[0])):
        for steps in _charge_ways(block, [*points, aims[0]], enemy, pace):
            if consider(steps).charged == target:
                break
    return best


def plan_approach(field: Field, block: Block, target: str, pace: Pace) -> March:
    """This turn's part of a longer way to an enemy, round whatever lies between."""
    return plan_journey(field, block, _aims(block, field.crowd.blocks[target], None)[0], pace)


def plan_journey(field: Field, block: Block, goal: Point, pace: Pace) -> March:
    """This turn's part of a longer way to a point."""
    aim = _straightened(block, goal, pace)
    best, shortfall = March(block, track=(block.pose,)), math.inf
    for detour in False, True:
        points = _detour(field, block, aim) if detour else []
        for steps in _ways_through(block, [*points, aim], pace):
            whole = march(field, block, steps, _unhurried(pace), square=False)
            if whole.charged or (whole.steps and not whole.obstacle):
                return march(field, block, steps, pace)
            # A way that is blocked further on is still worth starting, if it is the detour.
            left = _plain_cost(block, steps, pace) - whole.inches + (0 if points else 1e3)
            if whole.inches > NOTHING and left < shortfall:
                best, shortfall = march(field, block, steps, pace), left
    return best
