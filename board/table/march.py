"""Carrying out the steps of a move: how far a block gets, what it pays, and what stops it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from board.table.block import Arc, Block
from board.table.contact import meets_front
from board.table.field import Field, Obstacle
from board.table.geometry import Point, Pose, along, direction
from board.table.squaring import square_up
from board.table.terrain import Ground

NOTHING = 0.005
"""Inches too few to count as moving."""
WHEEL_STAGE = 0.5
"""A wheel is priced afresh each time that its outer corner has gone this far."""


class Go(Struct, frozen=True, omit_defaults=True, tag="go", tag_field="step"):
    """Straight ahead, sideways or back."""

    inches: float
    toward: Arc = Arc.FRONT


class Wheel(Struct, frozen=True, tag="wheel", tag_field="step"):
    """On a front corner. To the right is positive."""

    degrees: float


class Face(Struct, frozen=True, tag="face", tag_field="step"):
    toward: Arc


Step = Go | Wheel | Face


@dataclass(frozen=True)
class Pace:
    """What a game charges one unit for moving."""

    left: float
    """Inches of its allowance not yet spent."""
    price: Callable[[Ground, bool], float]
    """Inches paid per inch of some ground, given whether the way is uphill."""
    facing: float
    """Inches paid to face left, right or about."""
    sidestep: float
    """Multiplies the price of going sideways or back."""
    least: float = 0.0
    """Inches that it can go whatever the price."""
    reach: float = 0.0
    """Inches from which it can fight without touching."""


class March(NamedTuple):
    block: Block
    """Where it ends."""
    asked: tuple[Step, ...] = ()
    steps: tuple[Step, ...] = ()
    """The steps as far as they were made."""
    track: tuple[Pose, ...] = ()
    cost: float = 0.0
    inches: float = 0.0
    obstacle: Obstacle | None = None
    exhausted: bool = False
    charged: str | None = None
    """The enemy that its front met."""
    dearest: Ground = Ground.OPEN
    """The ground on which it paid the highest price."""

    @property
    def stopped(self) -> bool:
        return self.exhausted or self.obstacle is not None


class Toll(NamedTuple):
    """A length of the way that has one price."""

    inches: float
    price: float
    ground: Ground


def march(field: Field, block: Block, steps: Sequence[Step], pace: Pace, square: bool = True) -> March:
    """Makes as much of a move as can be made. A front that meets an enemy is squared up to it."""
    done = March(block, tuple(steps), track=(block.pose,))
    for step in steps:
        done = take_step(field, done, step, pace)
        if done.stopped:
            break
    if done.charged and square:
        enemy = field.crowd.blocks[done.charged]
        squared = square_up(field, done.block, enemy, enemy.frame.quarter_of(block.pose.point))
        if squared:
            done = done._replace(block=squared, track=(*done.track, squared.pose))
    return done


def take_step(field: Field, done: March, step: Step, pace: Pace) -> March:
    match step:
        case Go(inches, toward):
            way = direction(done.block.pose.heading + toward.degrees)
            after = glide(field, done, way, inches, pace, 1 if toward is Arc.FRONT else pace.sidestep)
            made: Step = Go(after.inches - done.inches, toward)
        case Wheel(degrees):
            after = _wheel(field, done, degrees, pace)
            made = Wheel(
                math.copysign(math.degrees((after.inches - done.inches) / done.block.width), degrees)
            )
        case Face(toward):
            return _face(field, done, toward, pace)
    if after.inches - done.inches >= NOTHING:
        after = after._replace(steps=(*done.steps, made))
    met = after.obstacle.block if after.obstacle else None
    forward = isinstance(step, Wheel) or step.toward is Arc.FRONT
    if forward and met and met in field.enemies and meets_front(after.block, field.crowd.blocks[met]):
        return after._replace(charged=met)
    return after


def glide(field: Field, done: March, way: Point, inches: float, pace: Pace, factor: float = 1.0) -> March:
    """Goes in a straight line, in any direction, without turning."""
    block = done.block
    furthest = max(pace.least, (pace.left - done.cost) / pace.price(Ground.OPEN, False)) + 1
    room, obstacle = field.room_to_slide(block.outlines, way, min(inches, furthest))
    tolls = _tolls(field, _leading_edge(block, way), way, room, pace)
    after = _pay(done, [toll._replace(price=toll.price * factor) for toll in tolls], obstacle, pace)
    moved = block.moved(way, after.inches - done.inches)
    return after._replace(block=moved, track=(*done.track, moved.pose))


def _wheel(field: Field, done: March, degrees: float, pace: Pace) -> March:
    block = done.block
    pivot = block.front[degrees > 0]
    room, obstacle = field.room_to_swing(block, pivot, degrees)

    def turned(inches: float) -> Pose:
        return block.pose.turned(math.copysign(math.degrees(inches / block.width), degrees), pivot)

    arc = math.radians(room) * block.width
    stages = math.ceil(arc / WHEEL_STAGE)
    middles = [turned(arc * (stage + 0.5) / stages) for stage in range(stages)]
    fronts = [pose.box(block.width, 0)[:2] for pose in middles]
    under = field.survey.under(fronts, [pose.forward for pose in middles])
    tolls = [_worst(arc / stages, grounds, pace) for grounds in under]
    after = _pay(done, tolls, obstacle, pace)
    made = after.inches - done.inches
    frames = math.ceil(math.degrees(made / block.width) / 10)
    track = [turned(made * frame / frames) for frame in range(1, frames + 1)]
    return after._replace(block=block.at(turned(made)), track=(*done.track, *track))


def _face(field: Field, done: March, toward: Arc, pace: Pace) -> March:
    if done.cost + pace.facing > pace.left + 1e-9:
        return done._replace(exhausted=True)
    faced = done.block.faced(toward)
    # Something may stand in the notch that a partial back rank leaves.
    for back in 0, done.block.base[0], done.block.base[1]:
        block = faced.at(faced.pose.shifted(0, -back))
        if field.fits(block):
            steps, cost = (*done.steps, Face(toward)), done.cost + pace.facing
            return done._replace(block=block, steps=steps, cost=cost, track=(*done.track, block.pose))
    return done._replace(obstacle=field.in_the_way(faced))


def _leading_edge(block: Block, way: Point) -> tuple[Point, Point]:
    across = -way[1], way[0]
    corners = block.frame.outline
    lead = along((0, 0), way, max(x * way[0] + y * way[1] for x, y in corners))
    spread = [x * across[0] + y * across[1] for x, y in corners]
    return along(lead, across, min(spread)), along(lead, across, max(spread))


def _tolls(field: Field, edge: tuple[Point, Point], way: Point, inches: float, pace: Pace) -> list[Toll]:
    """The worst price under an edge, for each length of its way."""
    stretches = field.survey.stretches(edge, way, inches)
    marks = sorted({0.0, inches, *(mark for stretch in stretches for mark in stretch[:2])})
    return [
        _worst(end - start, [it[2:] for it in stretches if it.start <= start and end <= it.end], pace)
        for start, end in pairwise(marks)
    ]


def _worst(inches: float, under: list[tuple[Ground, bool]], pace: Pace) -> Toll:
    ground, uphill = max([(Ground.OPEN, False), *under], key=lambda going: pace.price(*going))
    return Toll(inches, pace.price(ground, uphill), ground)


def _pay(done: March, tolls: list[Toll], obstacle: Obstacle | None, pace: Pace) -> March:
    """Goes as far along the tolls as the allowance lasts."""
    cost, inches, dearest = done.cost, done.inches, done.dearest
    for toll in tolls:
        affordable = max((pace.left - cost) / toll.price, pace.least - inches, 0.0)
        gone = min(toll.inches, affordable)
        cost, inches = min(pace.left, cost + gone * toll.price), inches + gone
        if gone > NOTHING and pace.price(toll.ground, True) > pace.price(dearest, True):
            dearest = toll.ground
        if affordable < toll.inches - 1e-6:
            return done._replace(cost=cost, inches=inches, dearest=dearest, exhausted=True)
    return done._replace(cost=cost, inches=inches, dearest=dearest, obstacle=obstacle)
