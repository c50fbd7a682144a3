"""Proposing the wheels, advances and side steps that might take a block through some points."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import shapely

from board.table.block import Arc, Block
from board.table.geometry import Point, direction
from board.table.march import UNHURRIED, Face, Go, Pace, Step, Wheel
from board.table.obstacles import Obstacles
from board.table.paths import room_for_front, shortest_way

DEAD_AHEAD = 0.15
"""A goal within this many inches of the line of march needs no wheel."""
ARRIVED = 0.25
ELBOW_ROOM = 0.35
"""Inches that a detour leaves between a flank and an obstacle."""
NEARLY_AHEAD = 0.12
"""Where the least turn has a price, a goal this little to the side for each inch ahead is dead ahead."""
NUDGES = (0.1, 0.25, 0.5, 1.0)
"""Inches to try stepping aside, to get by something that a flank would only clip."""
SWERVES = (0.5, 1.0, 1.75, 2.5, 3.25, 4.0, 4.75, 5.5)
"""Inches to try stepping aside before a wheel."""
RUN_UPS = (0.5, 1.0, 2.0, 3.0, 4.5)
"""Inches to try going ahead, to get clear of neighbours before a wheel."""
FLANK_MARCHES = (2.0, 4.0, 6.5, 9.0, 12.0, 16.0, 21.0)
"""Inches to try marching along an obstacle, before facing the goal again."""
PAST_AN_OBSTACLE = 12.0
"""Inches that take a block past most woods and ponds."""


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
                block = block.moved(direction((block.pose.heading + toward.degrees) % 360), inches)
            case Wheel(degrees):
                block = block.at(block.pose.turned(degrees, block.wheel_pivot(degrees)))
            case Face(toward):
                block = block.faced(toward)
    return block


def via(block: Block, opening: Sequence[Step], points: Sequence[Point]) -> list[Step]:
    steps, leg = list(opening), opening
    for point in points:
        block = _after(block, leg)
        leg = wheel_and_advance(block, point)
        steps += leg
    return steps


def plain_cost(block: Block, steps: Sequence[Step], pace: Pace) -> float:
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


def ways_through(block: Block, points: Sequence[Point], pace: Pace) -> Iterator[list[Step]]:
    """Ways to follow some points, the most natural first. Side steps are left out where there are none."""
    for steps in _ways(block, points, pace):
        yield [
            step for step in steps if pace.sidestep or not isinstance(step, Go) or step.toward is Arc.FRONT
        ]


def _ways(block: Block, points: Sequence[Point], pace: Pace) -> Iterator[list[Step]]:
    ways = [via(block, [], points)]
    if block.pose.local(points[0])[1] < -block.depth / 2:
        ways.append(via(block, [Face(Arc.REAR)], points))
    yield from sorted(ways, key=lambda steps: plain_cost(block, steps, pace)) if ways[1:] else ways
    if isinstance(next(iter(ways[0]), None), Wheel):
        ahead = block.pose.local(points[0])[1]
        run_ups = RUN_UPS[1::2] if pace.drill else RUN_UPS
        yield from (via(block, [Go(inches)], points) for inches in run_ups if inches < ahead)
        if pace.sidestep:
            yield from (via(block, [Go(inches, Arc.REAR)], points) for inches in RUN_UPS[:3])
        elif abs(right := block.pose.local(points[0])[0]) > max(ahead, block.width):
            yield via(block, [Face(Arc.RIGHT if right > 0 else Arc.LEFT)], points)


def straightened(block: Block, goal: Point, pace: Pace) -> Point:
    right, ahead = block.pose.local(goal)
    return block.pose.at(0, ahead) if pace.drill and abs(right) <= NEARLY_AHEAD * ahead else goal


def detour(field: Obstacles, block: Block, goal: Point) -> list[Point]:
    """The turning points of a way round the obstacles, if there is one."""
    clearance = block.width / 2 + ELBOW_ROOM
    room = room_for_front(field, clearance)
    way = shortest_way(room, block.pose.point, shapely.Point(goal), 2 * clearance) or []
    points = [block.pose.point]
    for point in way[:-1]:
        if math.dist(point, points[-1]) > block.width / 2 and math.dist(point, goal) > ARRIVED:
            points.append(point)
    return points[1:]


def unhurried(pace: Pace) -> Pace:
    return replace(pace, left=UNHURRIED)


def swerves(block: Block, goal: Point, pace: Pace) -> Iterator[list[Step]]:
    """Ways that begin with a step to one side, the shortest step first."""
    if not pace.sidestep:
        return
    right, ahead = block.pose.local(goal)
    sides = (Arc.RIGHT, Arc.LEFT) if right >= 0 else (Arc.LEFT, Arc.RIGHT)
    if ahead > 0 and abs(right) <= NUDGES[-1]:
        yield [Go(abs(right), sides[0]), Go(ahead)]
        for inches, side in product(NUDGES, sides):
            yield [Go(inches, side), Go(ahead)]
    affordable = (swerve for swerve in SWERVES if swerve * pace.sidestep < pace.left)
    yield from (via(block, [Go(inches, side)], [goal]) for inches in affordable for side in sides)


def flank_marches(block: Block, goal: Point, pace: Pace) -> list[list[Step]]:
    """For those who can't step aside: they face, march until clear, and face the goal. The cheapest first.

    They wheel toward it at once, or after going straight on past the obstacle.
    """
    ways = []
    for toward, inches in product(Arc, FLANK_MARCHES):
        opening: list[Step] = [Go(inches)] if toward is Arc.FRONT else [Face(toward), Go(inches)]
        right, ahead = _after(block, opening).pose.local(goal)
        if abs(right) > ahead:
            opening.append(Face(Arc.RIGHT if right > 0 else Arc.LEFT))
        for steps in opening, [*opening, Go(PAST_AN_OBSTACLE)]:
            ways.append(via(block, steps, [straightened(_after(block, steps), goal, pace)]))
    forward = (way for way in ways if all(step.toward is Arc.FRONT for step in way if isinstance(step, Go)))
    return sorted(forward, key=lambda steps: plain_cost(block, steps, pace))
