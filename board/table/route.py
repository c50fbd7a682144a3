"""Choosing among the ways to a point: for one drag, or for this turn's part of a journey."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from board.table.block import Block
from board.table.geometry import Point
from board.table.march import NOTHING, Go, March, Pace, Scout, Step, Wheel, march
from board.table.obstacles import Obstacles
from board.table.pace import ROADS
from board.table.terrain import Ground
from board.table.ways import (
    ARRIVED,
    detour,
    flank_marches,
    plain_cost,
    side_steps,
    straightened,
    swerves,
    unhurried,
    ways_through,
    wheel_and_advance,
)

STRAIGHT = 2
"""Degrees by which a hand may waver and still mean straight ahead."""
SHUFFLE = 2.5
"""A goal beside or behind a block, and within this many inches, is always reached without turning."""
WORTH_GOING_ROUND = 0.5
"""Inches that a way round slow ground must gain."""
WELL_PAST = 4.0
"""Inches that a march by the flank must gain, if troops stand further along it."""
SQUARE_TURN = 90
"""A goal to one side is never worth a wheel of more degrees than this."""


def _steps_aside(block: Block, goal: Point, pace: Pace) -> bool:
    """Whether a goal beside or behind a block is best reached without turning."""
    right, ahead = block.pose.local(goal)
    if ahead >= abs(right):
        return False
    if math.hypot(right, ahead) <= SHUFFLE:
        return True
    stepping, wheeling = side_steps(block, goal), wheel_and_advance(block, goal)
    cost = plain_cost(block, stepping, pace)
    sharp = isinstance(wheeling[0], Wheel) and abs(wheeling[0].degrees) > SQUARE_TURN + 15
    return bool(pace.sidestep) and cost <= pace.left and (sharp or cost <= plain_cost(block, wheeling, pace))


def _to_the_side(block: Block, goal: Point, pace: Pace) -> list[Step] | None:
    """For a goal abreast, a quarter wheel and an advance, which ends a little ahead of it."""
    right, ahead = block.pose.local(goal)
    if not pace.sidestep or not -abs(right) / 2 < ahead < block.width / 2:
        return None
    if abs(right) <= block.width:
        return side_steps(block, goal, ahead_first=False)
    return [Wheel(math.copysign(SQUARE_TURN, right)), Go(abs(right) - block.width / 2)]


def plan_move(field: Obstacles, block: Block, goal: Point, pace: Pace, keep_facing: bool = False) -> March:
    """The best move toward a goal for the front centre.

    It takes another way only if that way is clear and gets nearer. Otherwise it stops at the obstacle,
    which is what a player who drags into one expects.
    """
    goal = aimed = straightened(block, goal, pace)
    right, ahead = block.pose.local(goal)
    if abs(right) <= ahead * math.tan(math.radians(STRAIGHT)):
        aimed = block.pose.at(0, ahead)
    stepping = keep_facing or _steps_aside(block, aimed, pace)
    if stepping:
        ways: Iterator[list[Step]] = (side_steps(block, aimed, first) for first in (True, False))
    else:
        abreast = filter(None, [_to_the_side(block, aimed, pace)])
        ways = chain(abreast, ways_through(block, [aimed], pace), swerves(block, goal, pace))
    direct = march(field, block, next(ways), pace)
    if direct.obstacle is None or (direct.charged and direct.steps):
        return direct

    def short(done: March) -> float:
        return math.dist(done.block.pose.point, goal)

    near = math.hypot(right, ahead) <= pace.left
    best = direct
    for steps in chain(ways, _detours(field, block, goal, pace) if near and not stepping else ()):
        done = march(field, block, steps, pace)
        if short(done) >= short(best) - ARRIVED:
            continue
        whole = march(field, block, steps, unhurried(pace), square=False) if done.exhausted else done
        if not done.stopped:
            return done
        if whole.obstacle is None or (done.exhausted and whole.inches > done.inches + block.width):
            best = done
            if not near:
                break
        elif best.inches < ARRIVED and short(done) < short(direct) - done.cost / 2:
            best = done  # blocked too, but better than a way that cannot even be begun
    return best


def round_slow_ground(field: Obstacles, block: Block, goal: Point, pace: Pace, direct: March) -> March:
    """A way round the ground that tires a direct move, if it ends nearer the goal. Otherwise that move."""
    slow = direct.dearest
    if not direct.exhausted or slow is Ground.OPEN or slow in ROADS or field.survey.ground_at(goal) is slow:
        return direct
    best, least = direct, math.dist(direct.block.pose.point, goal) - WORTH_GOING_ROUND
    for steps in _detours(_barring(field, slow), block, goal, pace):
        done = march(field, block, steps, pace)
        if done.obstacle is None and (short := math.dist(done.block.pose.point, goal)) < least:
            best, least = done, short - ARRIVED
    return best


@lru_cache(maxsize=4)
def _barring(field: Obstacles, ground: Ground) -> Obstacles:
    """The same object for a whole drag, so that the room which it leaves is measured once."""
    return replace(field, barred=field.barred | {ground})


def _detours(field: Obstacles, block: Block, goal: Point, pace: Pace) -> Iterator[list[Step]]:
    if points := detour(field, block, goal):
        yield from ways_through(block, [*points, goal], pace)


def plan_journey(field: Obstacles, block: Block, goal: Point, pace: Pace) -> March:
    """This turn's part of a longer way to a point."""
    aim, scout = straightened(block, goal, pace), Scout(field, block, unhurried(pace))
    best: list[Step] = []
    shortfall = math.inf
    for round_about in False, True:
        points = detour(field, block, aim) if round_about else []
        aside = () if round_about else swerves(block, aim, pace)
        for steps in chain(ways_through(block, [*points, aim], pace), aside):
            whole = scout.march(steps, square=False)
            if whole.charged or (whole.steps and not whole.obstacle):
                return march(field, block, steps, pace)
            # A way that is blocked further on is still worth starting, if it is the detour.
            left = plain_cost(block, steps, pace) - whole.inches + (0 if points else 1e3)
            if whole.inches > NOTHING and left < shortfall:
                best, shortfall = steps, left
    if not pace.sidestep:
        best = _by_the_flank(scout, goal, pace, scout.march(best, square=False)) or best
    return march(field, block, best, pace)


def _by_the_flank(scout: Scout, goal: Point, pace: Pace, blocked: March) -> list[Step] | None:
    """A way past the ground that stops another. Troops in the way are waited for, unless it can't stir."""
    if blocked.obstacle and blocked.obstacle.block:
        return None
    nearer = min(math.dist(block.centre, goal) for block in (scout.block, blocked.block)) - WELL_PAST
    for steps in flank_marches(scout.block, goal, pace):
        whole = scout.march(steps, square=False)
        by_troops = whole.obstacle and whole.obstacle.block
        if not whole.stopped or (by_troops and math.dist(whole.block.centre, goal) < nearer):
            return steps
    return None
