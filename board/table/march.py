"""Carrying out the steps of a move: how far a block gets, what it pays, and what stops it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from board.table.block import Arc, Block
from board.table.contact import meets_front
from board.table.geometry import Point, Pose, along, between, direction
from board.table.obstacles import Obstacle, Obstacles
from board.table.pace import ROADS, Drill
from board.table.pace import Face as Face
from board.table.pace import Go as Go
from board.table.pace import Pace as Pace
from board.table.pace import Step as Step
from board.table.pace import Wheel as Wheel
from board.table.squaring import square_up
from board.table.sweep import overlap, slide, span
from board.table.terrain import Ground

NOTHING = 0.005
"""Inches too few to count as moving."""
UNHURRIED = 1e4
"""An allowance for finding what a way runs into, whatever it costs. Its ground is not even looked at."""
WHEEL_STAGE = 0.5
"""A wheel is priced afresh each time that its outer corner has gone this far."""


class March(Struct, frozen=True):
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
    off_road: bool = False
    climbed: bool = False

    @property
    def stopped(self) -> bool:
        return self.exhausted or self.obstacle is not None


class PricedStretch(Struct, frozen=True):
    """A length of the way that has one price."""

    inches: float
    price: float
    ground: Ground
    uphill: bool = False
    fee: float = 0.0
    """Paid in full before any of it can be crossed."""


def march(field: Obstacles, block: Block, steps: Sequence[Step], pace: Pace, square: bool = True) -> March:
    """Makes as much of a move as can be made. A front that meets an enemy is squared up to it."""
    return _march(field, block, tuple(steps), pace, square)


@lru_cache(maxsize=8)
def _march(field: Obstacles, block: Block, steps: tuple[Step, ...], pace: Pace, square: bool) -> March:
    """A move is measured by whoever plans it, and again when it is ordered."""
    return Scout(field, block, pace).march(steps, square)


class Scout:
    """Tries many ways from one place. Ways that begin alike share their steps, and their dead ends."""

    def __init__(self, field: Obstacles, block: Block, pace: Pace) -> None:
        self.field, self.block, self.pace = field, block, pace
        self._tried: dict[tuple[tuple[Step, ...], object], list[tuple[float, March]]] = {}

    def march(self, steps: Sequence[Step], square: bool = True) -> March:
        done, asked = March(self.block, track=(self.block.pose,)), tuple(steps)
        for number, step in enumerate(asked):
            done = self._step(done, asked[:number], step)
            if done.stopped:
                break
        done = replace(done, asked=asked)
        return self.squared(done) if square else done

    def squared(self, done: March) -> March:
        if done.charged:
            enemy = self.field.base_index.blocks[done.charged]
            if flat := square_up(
                self.field, done.block, enemy, enemy.frame.quarter_of(self.block.pose.point)
            ):
                return replace(done, block=flat, track=(*done.track, flat.pose))
        return done

    def _step(self, done: March, before: tuple[Step, ...], step: Step) -> March:
        if isinstance(step, Face):
            return take_step(self.field, done, step, self.pace)
        way, size = (
            (step.toward, step.inches) if isinstance(step, Go) else (step.degrees > 0, abs(step.degrees))
        )
        tried = self._tried.setdefault((before, way), [])
        for other, after in tried:
            if size == other or (size > other and after.obstacle):
                return after
        tried.append((size, take_step(self.field, done, step, self.pace)))
        return tried[-1][1]


def take_step(field: Obstacles, done: March, step: Step, pace: Pace) -> March:
    match step:
        case Go(_, toward) if toward is not Arc.FRONT and not pace.sidestep:
            return done
        case Go(inches, toward):
            way = direction(done.block.pose.heading + toward.degrees)
            after = glide(field, done, way, inches, pace, 1 if toward is Arc.FRONT else pace.sidestep)
            made: Step = Go(after.inches - done.inches, toward)
        case Wheel(degrees):
            wheel = _drilled_wheel if pace.drill else _wheel
            after = wheel(field, done, degrees, pace)
            made = Wheel(
                math.copysign(math.degrees((after.inches - done.inches) / done.block.width), degrees)
            )
        case Face(toward):
            return _face(field, done, toward, pace)
    if after.inches - done.inches >= NOTHING:
        after = replace(after, steps=(*done.steps, made))
    met = after.obstacle.block if after.obstacle else None
    forward = isinstance(step, Wheel) or step.toward is Arc.FRONT
    if forward and met and met in field.enemies and meets_front(after.block, field.base_index.blocks[met]):
        return replace(after, charged=met)
    return after


def glide(field: Obstacles, done: March, way: Point, inches: float, pace: Pace, factor: float = 1.0) -> March:
    """Goes in a straight line, in any direction, without turning."""
    block = done.block
    furthest = max(pace.least, (pace.left - done.cost) / pace.price(Ground.OPEN, False)) + 1
    room, obstacle = field.room_to_slide(field.laden(block).outlines, way, min(inches, furthest))
    if pace.drill:
        room, obstacle = _controlled(field, block, way, room, obstacle, pace.drill.control)
    if pace.left >= UNHURRIED:
        priced = [PricedStretch(room, 1.0, Ground.OPEN)]
    elif pace.drill:
        priced = _priced_by_centre(field, between(*_leading_edge(block, way)), way, room, pace, pace.drill)
    else:
        priced = _priced_by_edge(field, _leading_edge(block, way), way, room, pace)
    if factor != 1:
        priced = [replace(stretch, price=stretch.price * factor) for stretch in priced]
    after = _pay(done, priced, obstacle, pace)
    moved = block.moved(way, after.inches - done.inches)
    return replace(after, block=moved, track=(*done.track, moved.pose))


def _controlled(
    field: Obstacles, block: Block, way: Point, room: float, obstacle: Obstacle | None, control: float
) -> tuple[float, Obstacle | None]:
    """Cuts a clear way short where it would slip past an enemy. Running into that enemy is another matter."""
    near = field.base_index.within(block.bounds(room + control)) if control else []
    for name in sorted(field.enemies.intersection(near) - {obstacle and obstacle.block}):
        enemy = field.base_index.blocks[name]
        zone = enemy.pose.box(enemy.width + 2 * control, enemy.depth)
        reached = slide(block.frame.outline, way, zone)
        if reached < room - NOTHING and not overlap(block.frame.outline, zone):
            room, obstacle = reached, Obstacle(block=name)
    return room, obstacle


def _drilled_wheel(field: Obstacles, done: March, degrees: float, pace: Pace) -> March:
    """Pays the price of the angle, or for the ground that the front centre covers if that is more."""
    assert pace.drill
    drill, sign = pace.drill, math.copysign(1, degrees)
    left = pace.left - done.cost - drill.road * done.off_road
    so_far = sign * drill.net_turn(done.steps)
    angles = [abs(degrees), *(most - so_far for most, _ in drill.turns if 0 < most - so_far < abs(degrees))]
    angle = max(
        (other for other in angles if drill.turn_price(done.steps, sign * other) <= left + 1e-9), default=0.0
    )
    after = _wheel(field, done, sign * angle, pace) if angle else done
    made = math.degrees((after.inches - done.inches) / done.block.width)
    price = drill.turn_price(done.steps, sign * made) if after.inches - done.inches >= NOTHING else 0.0
    short = angle < abs(degrees) and not after.obstacle
    return replace(after, cost=max(after.cost, done.cost + price), exhausted=after.exhausted or short)


def _wheel(field: Obstacles, done: March, degrees: float, pace: Pace) -> March:
    block = done.block
    pivot = block.wheel_pivot(degrees)
    room, obstacle = field.room_to_swing(block, pivot, degrees)

    pose, width = block.pose, block.width

    def turned(inches: float) -> Pose:
        return pose.turned(math.copysign(math.degrees(inches / width), degrees), pivot)

    arc = math.radians(room) * block.width
    stages = 1
    under: list[list[tuple[Ground, bool]]] = [[]] if arc else []
    if arc and pace.left < UNHURRIED and not field.survey.is_open(pivot, width):
        stages = math.ceil(arc / WHEEL_STAGE)
        middles = [turned(arc * (stage + 0.5) / stages) for stage in range(stages)]
        fronts = [pose.box(0.1 if pace.drill else block.width, 0)[:2] for pose in middles]
        under = field.survey.under(fronts, [pose.forward for pose in middles])
    lengths = [(arc / stages * len(list(run)), grounds) for grounds, run in groupby(under)]
    if pace.drill:  # the front centre goes half as far as the outer corner
        priced = [_under_centre(inches, grounds, pace, 0.5) for inches, grounds in lengths]
        priced = _with_fees(priced, field.survey.ground_at(block.pose.point), pace.drill)
    else:
        priced = [_worst(inches, grounds, pace) for inches, grounds in lengths]
    after = _pay(done, priced, obstacle, pace)
    made = after.inches - done.inches
    frames = math.ceil(math.degrees(made / width) / (10 if pace.left < UNHURRIED else 360))
    track = [turned(made * frame / frames) for frame in range(1, frames + 1)]
    if track and abs(track[-1].heading - (whole := round(track[-1].heading))) < 1e-9:
        track[-1] = track[-1]._replace(heading=float(whole % 360))  # a wheel and its reverse cancel exactly
    return replace(after, block=block.at(track[-1]) if track else block, track=(*done.track, *track))


def _face(field: Obstacles, done: March, toward: Arc, pace: Pace) -> March:
    price = pace.face_price(done.steps, toward)
    if done.cost + price > pace.left + 1e-9:
        return replace(done, exhausted=True)
    faced = done.block.faced(toward)
    # Something may stand in the notch that a partial back rank leaves.
    for back in 0, done.block.base[0], done.block.base[1]:
        block = faced.at(faced.pose.shifted(0, -back))
        if field.fits(block):
            steps, cost = (*done.steps, Face(toward)), done.cost + price
            return replace(done, block=block, steps=steps, cost=cost, track=(*done.track, block.pose))
    return replace(done, obstacle=field.in_the_way(faced))


def _leading_edge(block: Block, way: Point) -> tuple[Point, Point]:
    wx, wy = way
    corners = block.frame.outline
    lead, (left, right) = span(corners, wx, wy)[1], span(corners, -wy, wx)
    x, y = wx * lead, wy * lead
    return (x - wy * left, y + wx * left), (x - wy * right, y + wx * right)


def _priced_by_edge(
    field: Obstacles, edge: tuple[Point, Point], way: Point, inches: float, pace: Pace
) -> list[PricedStretch]:
    """The worst price under an edge, for each length of its way."""
    stretches = field.survey.stretches(edge, way, inches)
    if not stretches:
        return [_worst(inches, [], pace)] if inches else []
    marks = sorted({0.0, inches, *(mark for stretch in stretches for mark in stretch[:2])})
    return [
        _worst(
            end - start,
            [stretch[2:] for stretch in stretches if stretch.start <= start and end <= stretch.end],
            pace,
        )
        for start, end in pairwise(marks)
    ]


def _priced_by_centre(
    field: Obstacles, start: Point, way: Point, inches: float, pace: Pace, drill: Drill
) -> list[PricedStretch]:
    stretches = field.survey.stretches((start, start), way, inches)
    marks = sorted({0.0, inches, *(mark for stretch in stretches for mark in stretch[:2])})
    priced = [
        _under_centre(
            end - begin,
            [stretch[2:] for stretch in stretches if stretch.start <= begin and end <= stretch.end],
            pace,
        )
        for begin, end in pairwise(marks)
        if end - begin > 1e-6
    ]
    return _with_fees(priced, field.survey.ground_at(along(start, way, -NOTHING)), drill)


def _under_centre(
    inches: float, under: list[tuple[Ground, bool]], pace: Pace, share: float = 1.0
) -> PricedStretch:
    ground, uphill = under[0] if under else (Ground.OPEN, False)
    return PricedStretch(inches, pace.price(ground, uphill) * share, ground, uphill)


def _with_fees(priced: list[PricedStretch], behind: Ground, drill: Drill) -> list[PricedStretch]:
    grounds = [behind, *(stretch.ground for stretch in priced)]
    return [
        stretch if stretch.ground is last else replace(stretch, fee=drill.fees.get(stretch.ground, 0.0))
        for stretch, last in zip(priced, grounds, strict=False)
    ]


def _worst(inches: float, under: list[tuple[Ground, bool]], pace: Pace) -> PricedStretch:
    ground, uphill = Ground.OPEN, False
    if under:
        ground, uphill = max([(ground, uphill), *under], key=lambda going: pace.price(*going))
    return PricedStretch(inches, pace.price(ground, uphill), ground)


def _pay(done: March, priced: list[PricedStretch], obstacle: Obstacle | None, pace: Pace) -> March:
    """Goes as far along the stretches as the allowance lasts."""
    for stretch in priced:
        off_road = done.off_road or stretch.ground not in ROADS
        left = max(done.cost, pace.left - (pace.drill.road if pace.drill and off_road else 0.0))
        if stretch.fee > left - done.cost + NOTHING:
            return replace(done, dearest=stretch.ground, exhausted=True)
        affordable = max((left - done.cost) / stretch.price, pace.least - done.inches)
        gone = min(stretch.inches, affordable)
        cost = min(left, done.cost + max(stretch.fee, gone * stretch.price))
        done = replace(done, cost=cost, inches=done.inches + gone)
        if gone > NOTHING:
            dearer = stretch.fee or pace.price(stretch.ground, True) > pace.price(done.dearest, True)
            dearest = stretch.ground if dearer else done.dearest
            done = replace(done, dearest=dearest, off_road=off_road, climbed=done.climbed or stretch.uphill)
        if affordable < stretch.inches - 1e-6:
            return replace(done, exhausted=True)
    return replace(done, obstacle=obstacle)
