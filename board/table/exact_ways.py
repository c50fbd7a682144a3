"""Bringing a block to an exact place and facing, as a unit must when it takes its place in a line."""

import math
from collections.abc import Iterator

from board.table.block import Arc, Block
from board.table.geometry import Pose, bearing, turn_between
from board.table.march import Go, March, Pace, Scout, Wheel
from board.table.obstacles import Obstacles
from board.table.ways import plain_cost

EXACT = 1e-4
"""Inches or degrees that are no difference."""
MOST_INCLINE = 90
"""Degrees by which a block may turn away from its facing on the way."""


def march_to(field: Obstacles, block: Block, goal: Pose, pace: Pace) -> March | None:
    """The cheapest clear way to a pose; or else the cheapest way, as far as it gets. None if there is none.

    A way that meets an enemy front first counts as clear.
    """
    scout, failed = Scout(field, block, pace), None
    ways = ([step for step in steps if _size(step) > EXACT] for steps in _ways_to(block, goal, pace))
    for steps in sorted(ways, key=lambda steps: round(plain_cost(block, steps, pace), 6)):
        done = scout.march(steps)
        if got_there(done):
            return done
        if failed is None or (done.exhausted and not failed.exhausted):
            failed = done
    return failed


def got_there(done: March) -> bool:
    return done.charged is not None or not done.stopped


def _size(step: Go | Wheel) -> float:
    return step.inches if isinstance(step, Go) else abs(step.degrees)


def _ways_to(block: Block, goal: Pose, pace: Pace) -> Iterator[list[Go | Wheel]]:
    turn = turn_between(block.pose.heading, goal.heading)
    right, ahead = block.pose.local(goal.point)
    if abs(turn) <= EXACT and abs(right) <= EXACT and ahead >= -EXACT:
        yield [Go(ahead)]
        return
    wheeled = block.pose.turned(turn, block.wheel_pivot(turn))
    right, ahead = wheeled.local(goal.point)
    if abs(sine := math.sin(math.radians(turn))) > EXACT:
        before = -right / sine
        after = ahead - before * math.cos(math.radians(turn))
        if min(before, after) >= -EXACT:
            yield [Go(max(0.0, before)), Wheel(turn), Go(max(0.0, after))]
    # A wheel swings the rear into a neighbour, so a block may first have to get clear of the line.
    for run_up in 0.0, block.depth / 2, block.depth:
        start = block.moved(block.pose.forward, run_up)
        for steps in _inclines(start, goal):
            yield [Go(run_up), *steps]
        if pace.sidestep and (abs(turn) > EXACT or not run_up):
            right, ahead = start.pose.turned(turn, start.wheel_pivot(turn)).local(goal.point)
            forward = Go(abs(ahead), Arc.FRONT if ahead > 0 else Arc.REAR)
            aside = Go(abs(right), Arc.RIGHT if right > 0 else Arc.LEFT)
            yield [Go(run_up), Wheel(turn), forward, aside]
            yield [Go(run_up), Wheel(turn), aside, forward]


def _inclines(block: Block, goal: Pose) -> Iterator[list[Go | Wheel]]:
    """A wheel, an advance and a second wheel, for each pair of pivots with which they reach a pose."""
    for first, last in (1, -1), (-1, 1), (1, 1), (-1, -1):
        start, end = block.wheel_pivot(first), block.at(goal).wheel_pivot(last)
        across, apart = (last - first) * block.width / 2, math.dist(start, end)
        if apart < max(abs(across), EXACT):
            continue
        inches = math.sqrt(apart**2 - across**2)
        heading = bearing(start, end) - math.degrees(math.atan2(across, inches))
        out, back = turn_between(block.pose.heading, heading), turn_between(heading, goal.heading)
        if -EXACT <= out * first <= MOST_INCLINE and -EXACT <= back * last <= MOST_INCLINE:
            yield [Wheel(out), Go(inches), Wheel(back)]
