"""The moves that are worth a unit's thought, drawn on the sketch."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.bot.chart import BARRED, LEVEL
from board.bot.lore.common import Assault, Effort
from board.bot.sketch import ARC, Piece, Sketch
from board.table.block import Arc
from board.table.field import Field
from board.table.geometry import Point, Pose, bearing, direction, turn_between
from board.table.march import Face, Go, Pace, Step, Wheel
from board.table.terrain import Ground

ALIKE = 9.0
"""Degrees within which two directions are as good as one."""
ABOUT = 135.0
"""Degrees beyond which facing about is better than a wheel."""
CLEAR = 0.3
"""Inches that a unit keeps from whatever would stop it."""
HEMMED_IN = 2.0
"""With fewer inches than this clear ahead, a unit thinks of stepping aside."""
WIDE = 1.25
"""Inches that a man keeps from the side of an enemy whom he passes."""


class Option(NamedTuple):
    piece: Piece
    """Where it ends; or, if it attacks, where it does so from."""
    steps: tuple[Step, ...] = ()
    """For a single man there are none: he walks straight to `piece`."""
    effort: Effort = Effort.NONE
    target: Piece | None = None
    assault: Assault | None = None
    via: Point | None = None
    """A single man's turning point."""


def effort_of(spent: float, move: float) -> Effort:
    return Effort.NONE if spent <= 0 else Effort.HALF if spent <= move / 2 + 1e-6 else Effort.MORE


class Options:
    """For one unit, as it stands and with what is left of its move."""

    def __init__(
        self, sketch: Sketch, piece: Piece, field: Field, pace: Pace, charge: float, others: Sequence[Piece]
    ) -> None:
        self.sketch, self.piece, self.field, self.pace, self.charge = sketch, piece, field, pace, charge
        self.spent = piece.troupe.unit.spent
        self._swings: dict[bool, float] = {}
        self.left = pace.left - (pace.drill.road if pace.drill else 0.0)
        self.troupe, self.block = piece.troupe, piece.troupe.unit.block
        near = self.left + 2 * piece.half + piece.depth
        self.others = [
            it
            for it in others
            if it.id != piece.id
            and math.hypot(it.cx - piece.cx, it.cy - piece.cy) < near + it.half + it.depth
        ]

    def all(self, enemies: Sequence[Piece], goals: Sequence[Point], thorough: bool) -> list[Option]:
        """`goals` are the places worth heading for, the best first. Standing still is the first option."""
        options = [Option(self.piece, effort=effort_of(self.spent, self.troupe.move))]
        if foes := self.sketch.foes.get(self.piece.id):
            foe = self.sketch.pieces[foes[0]]
            stay = options[0]._replace(target=foe, assault=self.sketch.assault(self.piece, foe, fresh=False))
            spreading = (
                thorough and not self.block.laps and self.sketch.link(foe, self.piece).arc is Arc.FRONT
            )
            return [stay, *(self._widened(stay, self.left) if spreading else ()), *self._stepped(Arc.REAR)]
        if self.troupe.reach:
            options += (option for enemy in enemies[:3] for option in self._levelled(enemy))
        if self.piece.force.kind.fights:
            options += (option for enemy in enemies for option in self._attacks(enemy))
        for option in [it for it in options if thorough and it.target and not it.steps]:
            assert option.target
            options += self._widened(
                option, self.left - self.sketch.link(self.piece, option.target).surely * self.troupe.move
            )
        if self.sketch.singly:
            return [*options, *self._walks(enemies, goals, thorough)]
        return [*options, *self._marches(goals, thorough)]

    def _attacks(self, enemy: Piece) -> Iterator[Option]:
        piece, link = self.piece, self.sketch.link(self.piece, enemy)
        if enemy.id in self.troupe.unhurt:
            return
        charge = link.charge and link.gap - self.sketch.lore.reach <= self.charge
        if (
            charge
            or (not link.charge and link.turns * self.troupe.move <= self.left)
            or link.gap < self.left / 2
        ):
            yield Option(piece, (), Effort.MORE, enemy, Assault(piece.force, link.arc, charge))
        if link.arc is not Arc.REAR and link.gap < self.left:
            yield from (
                self._from_behind(enemy) if self.sketch.singly else self._round_the_side(enemy, link.arc)
            )

    def _widened(self, attack: Option, spare: float) -> Iterator[Option]:
        """The same attack on as wide a front as the enemy's, or as the spare inches will pay for."""
        piece, enemy, assault = self.piece, attack.target, attack.assault
        assert enemy and assault
        useful = math.ceil(enemy.force.face(assault.arc) / piece.force.kind.width)
        files = min(useful, self.sketch.lore.widest(piece.force, spare))
        if files > piece.force.files:
            wider = Piece(self.sketch, self.troupe, piece.pose, files)
            yield attack._replace(piece=wider, assault=assault._replace(force=wider.force))

    def _levelled(self, enemy: Piece) -> Iterator[Option]:
        """Square to an enemy, and just within the pikes' reach."""
        link = self.sketch.link(self.piece, enemy)
        face = enemy.troupe.unit.block.frame.facing(link.arc).pose
        start = (
            self._wheeled(turn_between(self.piece.pose.heading, face.heading + 180))
            if link.turns <= 1
            else None
        )
        if start:
            pose, steps, cost = start
            aside, inches = pose.local(face.point)
            inches -= self.troupe.reach / 2
            spare = self.left - cost - max(0.0, inches)
            for step in 0.0, min(abs(aside), spare / self.pace.sidestep):
                if step > 0.5:
                    pose = pose.shifted(math.copysign(step, aside), 0)
                    steps = *steps, Go(step, Arc.RIGHT if aside > 0 else Arc.LEFT)
                if inches > 0 and spare >= 0 and (step == 0 or step > 0.5):
                    there = Piece(self.sketch, self.troupe, pose.shifted(0, inches))
                    yield Option(there, (*steps, Go(inches)), Effort.MORE)

    def _from_behind(self, enemy: Piece) -> Iterator[Option]:
        """Wide of the ground that he controls, and then just far enough past him."""
        piece, here, middle = (
            self.piece,
            (self.piece.cx, self.piece.cy),
            Pose(enemy.cx, enemy.cy, enemy.pose.heading),
        )
        (right, ahead), wide = middle.local(here), piece.half + enemy.half + WIDE
        for aside in math.copysign(wide, right), -math.copysign(wide, right):
            end = middle.at(aside, -wide - 0.3)
            corner = (piece.depth + enemy.depth) / 2
            via = middle.at(aside, corner) if ahead > corner and right / aside < 1 else None
            way = math.dist(here, via) + math.dist(via, end) if via else math.dist(here, end)
            cost = self.troupe.tariff.cost(way, self.sketch.chart.crossing(*here, *end))
            if cost <= self.left and self._is_free(*end):
                there = self._man_at(*end, middle.point)
                yield Option(there, (), Effort.MORE, enemy, Assault(piece.force, Arc.REAR), via)
                return

    def _round_the_side(self, enemy: Piece, facing: Arc) -> Iterator[Option]:
        """To a place off an enemy's flank, from which the rest of the move takes it in."""
        piece = self.piece
        if facing is not Arc.FRONT:
            return
        side = math.copysign(1, enemy.pose.local((piece.x, piece.y))[0])
        turn = turn_between(
            piece.pose.heading, bearing(piece.pose.point, enemy.pose.at(side * enemy.half, 0))
        )
        goal = enemy.pose.at(side * (enemy.half + 2 * piece.half + 1.5), piece.half)
        wheel = turn_between(piece.pose.heading, bearing(piece.pose.point, goal))
        if abs(turn) < 2 * ARC and (start := self._wheeled(wheel)):
            pose, steps, cost = start
            inches = math.dist(pose.point, goal)
            if (runs := self._run(pose, self.left - cost, inches)) and runs[-1][0] >= inches - 1e-6:
                there = Piece(self.sketch, self.troupe, pose.shifted(0, inches))
                link = self.sketch.link(there, enemy)
                turning = self.troupe.turn_cost(link.wheel, 2 * piece.half)
                if link.arc is not Arc.FRONT and cost + runs[-1][1] + turning + link.gap <= self.left:
                    yield Option(
                        there, (*steps, Go(inches)), Effort.MORE, enemy, Assault(piece.force, link.arc)
                    )

    def _marches(self, goals: Sequence[Point], thorough: bool) -> Iterator[Option]:
        piece, pace = self.piece, self.pace
        wheels = [0.0]
        aims = [turn_between(piece.pose.heading, bearing((piece.cx, piece.cy), goal)) for goal in goals]
        main = aims[0] if aims else 0.0
        for wheel in *aims, *((main + 35, main - 35, main + 70, main - 70) if thorough else ()):
            wheel = math.copysign(ARC, wheel) if pace.drill and ARC < abs(wheel) < ARC + 15 else wheel
            wheel = self._with_room(turn_between(0, wheel))
            if all(abs(turn_between(wheel, other)) > ALIKE for other in wheels):
                wheels.append(wheel)
        main = self._with_room(main)
        for wheel in wheels:
            if start := self._wheeled(wheel):
                stride = 2.0 if abs(wheel - main) <= ALIKE else 4.0 if thorough else 6.0
                yield from self._along(*start, stride * max(1.0, self.left / 12))
        if ARC < abs(main) < 180 - ARC and not pace.drill:
            yield from self._faced(Arc.RIGHT if main > 0 else Arc.LEFT)
        if pace.sidestep:
            hemmed_in = thorough or self._room(piece.pose) < HEMMED_IN
            for arc in (Arc.REAR, Arc.LEFT, Arc.RIGHT) if hemmed_in else (Arc.REAR,):
                yield from self._stepped(arc)
        if thorough and all(abs(wheel) < ABOUT for wheel in wheels) and (start := self._wheeled(180)):
            yield from self._along(*start, max(1.0, self.left))

    def _with_room(self, degrees: float) -> float:
        """As much of a wheel as there is room for. Facing about needs none."""
        if not (self.others and ALIKE < abs(degrees) <= ABOUT):
            return degrees
        right = degrees > 0
        if right not in self._swings:
            most = math.copysign(ABOUT, degrees)
            self._swings[right] = self.field.room_to_swing(self.block, self.block.front[right], most)[0]
        return math.copysign(min(abs(degrees), max(0.0, self._swings[right] - 1)), degrees)

    def _faced(self, side: Arc) -> Iterator[Option]:
        """Turned where it stands, which takes less room than a wheel, and often less of the move."""
        block, cost = self.block.faced(side), self.pace.facing
        if cost <= self.left:
            there = Piece(self.sketch, self.troupe, block.pose, block.files)
            yield Option(there, (Face(side),), effort_of(self.spent + cost, self.troupe.move))

    def _wheeled(self, degrees: float) -> tuple[Pose, tuple[Step, ...], float] | None:
        """Where the cheaper way of making a turn ends, its steps and its cost."""
        block, pace, cost = self.block, self.pace, 0.0
        steps: tuple[Step, ...] = ()
        if abs(degrees) > ABOUT or (
            not pace.drill and math.radians(2 * abs(degrees) - 180) * block.width > pace.facing
        ):
            block, steps, cost = block.faced(Arc.REAR), (Face(Arc.REAR),), pace.face_price((), Arc.REAR)
            degrees = 0.0 if pace.drill else turn_between(180, degrees)
        pose = block.pose
        if abs(degrees) > 1:
            arc = math.radians(abs(degrees)) * block.width
            arc *= self.troupe.tariff.prices[self.sketch.chart.going_at(*pose.point, *pose.forward)]
            cost += max(arc / 2, pace.drill.turn_price((), degrees)) if pace.drill else arc
            pose, steps = pose.turned(degrees, block.front[degrees > 0]), (*steps, Wheel(degrees))
        return (pose, steps, cost) if cost <= self.left + 1e-9 else None

    def _along(self, pose: Pose, steps: tuple[Step, ...], cost: float, stride: float) -> Iterator[Option]:
        run, move = [(0.0, 0.0), *self._run(pose, self.left - cost)], self.troupe.move
        stops = {len(run) - 1, *(round(stride * number) for number in range(int(len(run) / stride + 0.5)))}
        if self.troupe.range:
            halfway = [at for at, (_, paid) in enumerate(run) if self.spent + cost + paid <= move / 2 - 0.05]
            stops.update(halfway[-1:])
        for inches, paid in (run[at] for at in sorted(stops) if at < len(run)):
            if steps or inches:
                there = Piece(self.sketch, self.troupe, pose.shifted(0, inches))
                yield Option(
                    there,
                    (*steps, Go(inches)) if inches else steps,
                    effort_of(self.spent + cost + paid, move),
                )

    def _stepped(self, arc: Arc) -> Iterator[Option]:
        pose, price, move = self.piece.pose, self.pace.sidestep, self.troupe.move
        way = direction(pose.heading + arc.degrees)
        price *= self.troupe.tariff.prices[self.sketch.chart.going_at(pose.x, pose.y, *way)]
        for cost in self.left / 2 - 0.05, self.left, *[0.6 * price] * (self.piece.id in self.sketch.foes):
            inches = cost / price
            there = Piece(
                self.sketch,
                self.troupe,
                Pose(pose.x + way[0] * inches, pose.y + way[1] * inches, pose.heading),
            )
            if inches > 0.5 and self.sketch.chart.holds(
                there.cx + way[0] * there.half, there.cy + way[1] * there.depth
            ):
                yield Option(there, (Go(inches, arc),), effort_of(self.spent + cost, move))

    def _run(self, pose: Pose, left: float, most: float = math.inf) -> list[tuple[float, float]]:
        """Inch by inch straight ahead, for as long as it is clear: how far, and at what cost."""
        chart, tariff, half = self.sketch.chart, self.troupe.tariff, self.piece.half
        (x, y, _), (fx, fy) = pose, pose.forward
        most = min(most, self._room(pose))
        lanes = (0.0,) if self.pace.drill else (-half, 0.0, half)
        run: list[tuple[float, float]] = []
        inches, cost, last = 0.0, 0.0, chart.ground_at(x, y)
        while inches < most and cost < left - 1e-6:
            step = min(1.0, most - inches)
            px, py = x + fx * (inches + step / 2), y + fy * (inches + step / 2)
            price, kind = tariff.prices[LEVEL], last
            for lane in () if last is Ground.OPEN and chart.is_open(px, py, half + 1) else (-half, 0.0, half):
                lx, ly = px - fy * lane, py + fx * lane
                going = chart.going_at(lx, ly, fx, fy) if chart.kinds else LEVEL
                if not chart.holds(lx + fx, ly + fy) or tariff.prices[going] >= BARRED:
                    return run
                price = max(price, tariff.prices[going]) if lane in lanes else price
                kind = kind if lane else going[0]
            fee, last = tariff.fees.get(kind, 0.0) * (kind is not last), kind
            if fee > left - cost + 1e-6:
                break
            step = min(step, (left - cost) / price)
            inches, cost = inches + step, cost + max(step * price, fee - 1)
            run.append((inches, cost))
        return run

    def _room(self, pose: Pose) -> float:
        """The inches ahead of a front that are free of other pieces."""
        (x, y, _), (fx, fy), room = pose, pose.forward, math.inf
        for other in self.others:
            dx, dy = other.cx - x, other.cy - y
            along, across = abs(other.fx * fx + other.fy * fy), abs(other.fx * fy - other.fy * fx)
            ahead, aside = dx * fx + dy * fy, abs(dy * fx - dx * fy)
            if ahead > 0 and aside < self.piece.half + other.half * along + other.depth / 2 * across - 0.01:
                room = min(room, ahead - other.half * across - other.depth / 2 * along - CLEAR)
        return max(0.0, room)

    def _walks(self, enemies: Sequence[Piece], goals: Sequence[Point], thorough: bool) -> Iterator[Option]:
        piece, chart, move = self.piece, self.sketch.chart, self.troupe.move
        if not enemies and not goals:
            return
        here, watched = (piece.cx, piece.cy), (enemies[0].cx, enemies[0].cy) if enemies else goals[0]
        if abs(turn_between(piece.pose.heading, bearing(here, watched))) > ARC / 2:
            yield Option(self._man_at(*here, watched), effort=effort_of(self.spent, move))
        main = bearing(here, goals[0] if goals else watched)
        ways = [(main, share) for share in (0.25, 0.49, 0.75, 1.0)] + [(main + 180, 0.49), (main + 180, 1.0)]
        ways += [(bearing(here, goal), 1.0) for goal in goals[1:]]
        ways += [(main + turn, share) for turn in (-60, 60) for share in (0.49, 1.0) if thorough]
        keep = self.sketch.lore.reach + 0.2
        for heading, share in ways:
            (dx, dy), inches = direction(heading), self.left * share
            if heading == main and goals:
                inches = min(inches, math.dist(here, goals[0]))
            cost = self.troupe.tariff.cost(
                inches, chart.crossing(*here, here[0] + dx * inches, here[1] + dy * inches)
            )
            inches *= min(1.0, self.left * share / (cost or 1))
            x, y = here[0] + dx * inches, here[1] + dy * inches
            if inches > 0.5 and self._is_free(x, y):
                there = self._man_at(x, y, watched)
                if all(self.sketch.link(there, enemy).gap > keep for enemy in enemies):
                    yield Option(there, effort=effort_of(self.spent + min(cost, self.left * share), move))

    def _is_free(self, x: float, y: float) -> bool:
        chart, size = self.sketch.chart, self.piece.depth
        inside = chart.holds(x - size, y - size) and chart.holds(x + size, y + size)
        if not inside or self.troupe.tariff.prices[chart.going_at(x, y, 0, 0)] >= BARRED:
            return False
        return all(math.hypot(it.cx - x, it.cy - y) > (size + it.depth) / 2 + CLEAR for it in self.others)

    def _man_at(self, x: float, y: float, watched: Point) -> Piece:
        pose = Pose(x, y, bearing((x, y), watched)).shifted(0, self.piece.depth / 2)
        return Piece(self.sketch, self.troupe, pose)
