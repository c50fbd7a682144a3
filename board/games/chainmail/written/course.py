"""A unit's course: where it is to be at each moment of the movement, if nothing hinders it."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from board.games.chainmail.formation_changes import Facing, FormationChange
from board.table.block import Block
from board.table.geometry import Point, Pose, bearing, bounds_meet, bounds_of, direction, turn_between
from board.table.march import NOTHING, Face, Go, March, Pace, Step, glide, take_step
from board.table.meeting import ROUNDING, Motion, overlaps, standing
from board.table.obstacles import Obstacles

WHEEL_FRAME = 10
"""Degrees between the poses of a wheel, as it is drawn."""
SAMPLE = 0.5
"""Inches between the places at which a course is looked at for what it crosses."""


class Stage(NamedTuple):
    """The end of one even piece of a course."""

    block: Block
    spent: float
    """The inches of allowance that have been paid by then."""
    time: float = 0.0
    """The share of the movement that has gone by."""
    sudden: bool = False
    """The unit stays as it was until this is paid for, and then changes at once."""
    change: FormationChange | None = None
    wheel: tuple[Point, float] | None = None
    """The pivot and the degrees, if it is reached by wheeling."""
    climbed: bool = False


def marched_stages(field: Obstacles, block: Block, steps: Sequence[Step], pace: Pace) -> list[Stage]:
    """The stages of a block's march, as far as it gets."""
    done, stages = March(block), list[Stage]()
    for step in steps:
        after = take_step(field, done, step, pace)
        if isinstance(step, Go):
            stages += _straight_stages(field, done, after.block, pace)
        elif isinstance(step, Face) and after.block is not done.block:
            stages.append(Stage(after.block, after.cost, sudden=True, change=Facing(step.toward)))
        elif not isinstance(step, Face) and after.inches > done.inches:
            degrees = math.copysign(
                math.degrees((after.inches - done.inches) / done.block.width), step.degrees
            )
            wheel = done.block.wheel_pivot(degrees), degrees
            stages.append(Stage(after.block, after.cost, wheel=wheel, climbed=after.climbed))
        if after.stopped:
            break
        done = after
    return stages


def tracked_stages(field: Obstacles, block: Block, way: March, pace: Pace) -> list[Stage]:
    """The stages of a move that is known only by its track. Its turns take no time."""
    stages, last = list[Stage](), Stage(block, 0.0)
    for pose in way.track:
        goal = way.block.at(pose)
        turn = turn_between(last.block.pose.heading, pose.heading)
        if abs(turn) > ROUNDING or goal.files != last.block.files:
            stages.append(last._replace(block=goal, sudden=True))
        else:
            stages += _straight_stages(
                field, March(last.block, cost=last.spent, climbed=last.climbed), goal, pace
            )
        last = stages[-1] if stages else last
    return stages


def _straight_stages(field: Obstacles, done: March, goal: Block, pace: Pace) -> Iterator[Stage]:
    """One for each kind of ground on the way, since each has its own price."""
    start, end = done.block.pose.point, goal.pose.point
    inches, way = math.dist(start, end), direction(bearing(start, end))
    if inches < NOTHING:
        return
    edges = {mark for stretch in field.survey.stretches((start, start), way, inches) for mark in stretch[:2]}
    last = 0.0
    for mark in sorted({inches, *edges}):
        if mark - last >= NOTHING and mark <= inches:
            # Stopping a hair short keeps it off ground that it can't pay for.
            paid = glide(field, done, way, mark - NOTHING / 10, pace)
            rate = (paid.cost - done.cost) / (mark - NOTHING / 10)
            spent = done.cost + rate * mark
            yield Stage(done.block.moved(way, mark), spent, climbed=paid.climbed)
            last = mark


def paced(stages: Sequence[Stage], start: Stage, inches_a_turn: float) -> list[Stage]:
    """Stages that follow on from another, with their times at a steady rate of spending."""
    return [
        stage._replace(time=start.time + (stage.spent - start.spent) / (inches_a_turn or 1))
        for stage in stages
    ]


class TimedCourse:
    def __init__(self, stages: Sequence[Stage]) -> None:
        """The first stage is where the unit begins."""
        self.stages = tuple(stages)
        self._times = [stage.time for stage in stages]

    @property
    def end(self) -> Stage:
        return self.stages[-1]

    @property
    def track(self) -> tuple[Pose, ...]:
        poses = [self.stages[0].block.pose]
        for before, stage in zip(self.stages, self.stages[1:], strict=False):
            frames = math.ceil(abs(stage.wheel[1]) / WHEEL_FRAME) if stage.wheel else 1
            poses += [_between(before, stage, frame / frames).pose for frame in range(1, frames)]
            poses.append(stage.block.pose)
        return tuple(poses)

    def reached(self, time: float, most: int | None = None) -> int:
        """The number of the last stage that is behind it at some time, up to a limit."""
        return max(0, bisect_right(self._times, time + ROUNDING, hi=None if most is None else most + 1) - 1)

    def at(self, time: float, most: int | None = None) -> Stage:
        """Where it is at some time, if it can't get beyond a stage."""
        number = self.reached(time, most)
        before = self.stages[number]
        if number == len(self.stages) - 1 or time <= before.time:
            return before
        stage = self.stages[number + 1]
        share = min(1.0, (time - before.time) / (stage.time - before.time or 1))
        spent = before.spent + (stage.spent - before.spent) * share
        return Stage(_between(before, stage, share), spent, time, climbed=stage.climbed)

    def motion(self, block: Block, start: float, end: float, most: int) -> Motion:
        """From one time, at which it stands as `block`, to another."""
        first, last = self.reached(start, most), self.reached(end - 2 * ROUNDING, most)
        goal = self.at(end, most).block
        if goal.pose == block.pose:
            return standing(block)
        if first == last and first + 1 < len(self.stages) and not self.stages[first + 1].wheel:
            return Motion(block, goal)
        return Motion(block, goal, lambda share: self.at(start + (end - start) * share, most).block)

    def crosses(self, blocks: Mapping[str, Block]) -> list[str]:
        """Those of some blocks that it would run into, if they stood still."""
        swept = bounds_of((corner for stage in self.stages for corner in stage.block.corners), SAMPLE)
        near = {name: block for name, block in blocks.items() if bounds_meet(swept, block.extent)}
        count = math.ceil(self.end.spent / SAMPLE) + 1 if near else 0
        places = [self.at(self.end.time * (number + 1) / count).block for number in range(count)]
        return [name for name, block in near.items() if any(overlaps(place, block) for place in places)]

    def reduced(self, lost: int) -> "TimedCourse":
        return TimedCourse([stage._replace(block=stage.block.reduced(lost)) for stage in self.stages])


def _between(before: Stage, stage: Stage, share: float) -> Block:
    block = before.block
    if stage.sudden:
        return block
    if stage.wheel:
        return block.at(block.pose.turned(stage.wheel[1] * share, stage.wheel[0]))
    return block.moved((stage.block.pose.x - block.pose.x, stage.block.pose.y - block.pose.y), share)
