"""The candidate moves of a unit in ranks and files."""

import math
from collections.abc import Iterator, Sequence

from board.bot.model.estimator import Assault, Effort
from board.bot.model.ground_grid import BARRED, LEVEL
from board.bot.model.position import ARC, PlacedUnit
from board.bot.moves.options import CLEAR, MoveOption, MoveOptions, effort_of
from board.table.block import Arc
from board.table.caching import cached
from board.table.geometry import Point, Pose, bearing, direction, turn_between
from board.table.march import Face, Go, Step, Wheel
from board.table.terrain import Ground

ALIKE = 9.0
"""Degrees within which two directions are as good as one."""
ABOUT = 135.0
"""Degrees beyond which facing about is better than a wheel."""
STRIDES = {False: (2.5, 8.0), True: (2.0, 4.0)}
"""The inches between the halts that are weighed, toward the goal and elsewhere; finer if it is thorough."""
HEMMED_IN = 2.0
"""With fewer inches than this clear ahead, a unit thinks of stepping aside."""


class BlockMoves(MoveOptions):
    @property
    def standing(self) -> MoveOption:
        """One that is in melee goes on with it."""
        position, stay = self.position, super().standing
        if not (foes := position.foes.get(self.piece.id)):
            return stay
        foe = position.pieces[foes[0]]
        return stay._replace(target=foe, assault=position.assault(self.piece, foe, fresh=False))

    def all(self, enemies: Sequence[PlacedUnit], goals: Sequence[Point], thorough: bool) -> list[MoveOption]:
        position, piece, stay = self.position, self.piece, self.standing
        if foe := stay.target:
            spreading = not self.block.laps and position.link(foe, piece).arc is Arc.FRONT
            return [stay, *(self._widened(stay, self.left) if spreading else ()), *self._stepped(Arc.REAR)]
        attacks = [
            option for enemy in enemies[:3] if self.facts.reach for option in self._pike_approaches(enemy)
        ]
        attacks += self._attacks(enemies)
        for attack in list(attacks):
            if attack.target and not attack.steps and not self.facts.range:
                needed = position.link(piece, attack.target).surely * self.facts.move
                attacks += self._widened(attack, self.left - needed)
        return [stay, *attacks, *self._marches(goals, thorough)]

    def ways_round(self, goals: Sequence[Point]) -> list[MoveOption]:
        return [*self._marches(goals[:1], thorough=True), *self._doglegs(goals[0])] if goals else []

    def _doglegs(self, goal: Point) -> Iterator[MoveOption]:
        """Straight ahead until there is room to wheel, and then for the goal."""
        pose, piece = self.piece.pose, self.piece
        for inches, paid in self._run(pose, self.left / 2)[1::2]:
            there = pose.shifted(0, inches)
            degrees = max(-ARC, min(ARC, turn_between(pose.heading, bearing(there.point, goal))))
            cost = paid + self.facts.turn_cost(abs(degrees), 2 * piece.half)
            if abs(degrees) > ALIKE and cost <= self.left:
                wheeled = there.turned(degrees, self.block.at(there).wheel_pivot(degrees))
                yield from self._along(wheeled, (Go(inches), Wheel(degrees)), cost, max(1.0, self.left))

    @cached
    def _swings(self) -> dict[bool, float]:
        """The degrees for which there is room to the right, and to the left, as they are found."""
        return {}

    def _widened(self, attack: MoveOption, spare: float) -> Iterator[MoveOption]:
        """The same attack on as wide a front as the enemy's, or as the spare inches will pay for."""
        piece, enemy, assault = self.piece, attack.target, attack.assault
        assert enemy and assault
        useful = math.ceil(enemy.force.face(assault.arc) / piece.force.kind.width)
        files = min(useful, self.position.estimator.widest(piece.force, spare))
        if files > piece.force.files:
            wider = PlacedUnit(self.position, self.facts, piece.pose, files)
            yield attack._replace(piece=wider, assault=assault._replace(force=wider.force))

    def _pike_approaches(self, enemy: PlacedUnit) -> Iterator[MoveOption]:
        """Square to an enemy, and just within the pikes' reach."""
        link = self.position.link(self.piece, enemy)
        face = enemy.facts.unit.block.frame.facing(link.arc).pose
        start = (
            self._wheeled(turn_between(self.piece.pose.heading, face.heading + 180))
            if link.turns <= 1
            else None
        )
        if start:
            pose, steps, cost = start
            aside, inches = pose.local(face.point)
            inches -= self.facts.reach / 2
            spare = self.left - cost - max(0.0, inches)
            for step in 0.0, min(abs(aside), spare / self.pace.sidestep):
                if step > 0.5:
                    pose = pose.shifted(math.copysign(step, aside), 0)
                    steps = *steps, Go(step, Arc.RIGHT if aside > 0 else Arc.LEFT)
                if inches > 0 and spare >= 0 and (step == 0 or step > 0.5):
                    there = PlacedUnit(self.position, self.facts, pose.shifted(0, inches))
                    yield MoveOption(there, (*steps, Go(inches)), Effort.MORE)

    def _flank_attacks(self, enemy: PlacedUnit, facing: Arc) -> Iterator[MoveOption]:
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
                there = PlacedUnit(self.position, self.facts, pose.shifted(0, inches))
                link = self.position.link(there, enemy)
                turning = self.facts.turn_cost(link.wheel, 2 * piece.half)
                if link.arc is not Arc.FRONT and cost + runs[-1][1] + turning + link.gap <= self.left:
                    assault, end = Assault(piece.force, link.arc), self.position.closed(there, enemy)
                    yield MoveOption(there, (*steps, Go(inches)), Effort.MORE, enemy, assault, end=end)

    def _marches(self, goals: Sequence[Point], thorough: bool) -> Iterator[MoveOption]:
        piece, pace = self.piece, self.pace
        wheels = [0.0]
        aims = [turn_between(piece.pose.heading, bearing((piece.cx, piece.cy), goal)) for goal in goals]
        main = aims[0] if aims else 0.0
        aside: tuple[int, ...] = ()
        if thorough:
            aside = 35, -35, 70, -70
        elif goals and self._is_heavy(goals[0]):
            aside = 40, -40
        for wheel in *aims, *(main + offset for offset in aside):
            wheel = math.copysign(ARC, wheel) if pace.drill and ARC < abs(wheel) < ARC + 15 else wheel
            wheel = self._with_room(turn_between(0, wheel))
            if all(abs(turn_between(wheel, other)) > ALIKE for other in wheels):
                wheels.append(wheel)
        main = self._with_room(main)
        for wheel in wheels:
            if start := self._wheeled(wheel):
                stride = STRIDES[thorough][abs(wheel - main) > ALIKE]
                yield from self._along(*start, stride * max(1.0, self.left / 12))
        if ARC < abs(main) < 180 - ARC and not pace.drill:
            yield from self._faced(Arc.RIGHT if main > 0 else Arc.LEFT)
        if pace.sidestep:
            hemmed_in = thorough or self._room(piece.pose) < HEMMED_IN
            for arc in (Arc.REAR, Arc.LEFT, Arc.RIGHT) if hemmed_in else (Arc.REAR,):
                yield from self._stepped(arc)
        if thorough and all(abs(wheel) < ABOUT for wheel in wheels) and (start := self._wheeled(180)):
            yield from self._along(*start, max(1.0, self.left))

    def _is_heavy(self, goal: Point) -> bool:
        """Whether the ground on the way to a place is worth going round."""
        crossing = self.position.grid.crossing(self.piece.x, self.piece.y, *goal)
        return self.facts.move_costs.cost(0, crossing) > self.facts.move / 2

    def _with_room(self, degrees: float) -> float:
        """As much of a wheel as there is room for. Facing about needs none."""
        if not (self.others and ALIKE < abs(degrees) <= ABOUT):
            return degrees
        right = degrees > 0
        if right not in self._swings:
            most = math.copysign(ABOUT, degrees)
            self._swings[right] = self.field.room_to_swing(self.block, self.block.front[right], most)[0]
        return math.copysign(min(abs(degrees), max(0.0, self._swings[right] - 1)), degrees)

    def _faced(self, side: Arc) -> Iterator[MoveOption]:
        """Turned where it stands, which takes less room than a wheel, and often less of the move."""
        block, cost = self.block.faced(side), self.pace.facing
        if cost <= self.left:
            there = PlacedUnit(self.position, self.facts, block.pose, block.files)
            yield MoveOption(there, (Face(side),), effort_of(self.spent + cost, self.facts.move))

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
            arc *= self.facts.move_costs.prices[self.position.grid.going_at(*pose.point, *pose.forward)]
            cost += max(arc / 2, pace.drill.turn_price((), degrees)) if pace.drill else arc
            pose, steps = pose.turned(degrees, block.wheel_pivot(degrees)), (*steps, Wheel(degrees))
        return (pose, steps, cost) if cost <= self.left + 1e-9 else None

    def _along(self, pose: Pose, steps: tuple[Step, ...], cost: float, stride: float) -> Iterator[MoveOption]:
        run, move = [(0.0, 0.0), *self._run(pose, self.left - cost)], self.facts.move
        stops = {len(run) - 1, *(round(stride * number) for number in range(int(len(run) / stride + 0.5)))}
        if self.facts.range:
            halfway = [at for at, (_, paid) in enumerate(run) if self.spent + cost + paid <= move / 2 - 0.05]
            stops.update(halfway[-1:])
        for inches, paid in (run[at] for at in sorted(stops) if at < len(run)):
            if steps or inches:
                there = PlacedUnit(self.position, self.facts, pose.shifted(0, inches))
                yield MoveOption(
                    there,
                    (*steps, Go(inches)) if inches else steps,
                    effort_of(self.spent + cost + paid, move),
                )

    def _stepped(self, arc: Arc) -> Iterator[MoveOption]:
        pose, price, move = self.piece.pose, self.pace.sidestep, self.facts.move
        way = direction(pose.heading + arc.degrees)
        price *= self.facts.move_costs.prices[self.position.grid.going_at(pose.x, pose.y, *way)]
        grid, piece = self.position.grid, self.piece
        room = grid.to_edge(piece.cx, piece.cy, *way) - (piece.depth / 2 if arc is Arc.REAR else piece.half)
        costs = sorted({min(cost, (room - CLEAR) * price) for cost in (self.left / 2 - 0.05, self.left)})
        if self.facts.reach and self.piece.id in self.position.foes:
            costs.append(0.6 * price)  # out of contact, but with the enemy still within the pikes' reach
        for cost in costs:
            inches = cost / price
            there = PlacedUnit(
                self.position,
                self.facts,
                Pose(pose.x + way[0] * inches, pose.y + way[1] * inches, pose.heading),
            )
            if 0.5 < inches <= room:
                yield MoveOption(there, (Go(inches, arc),), effort_of(self.spent + cost, move))

    def _run(self, pose: Pose, left: float, most: float = math.inf) -> list[tuple[float, float]]:
        """Inch by inch straight ahead, for as long as it is clear: how far, and at what cost."""
        grid, move_costs, half = self.position.grid, self.facts.move_costs, self.piece.half
        (x, y, _), (fx, fy) = pose, pose.forward
        most = min(most, self._room(pose))
        lanes = (0.0,) if self.pace.drill else (-half, 0.0, half)
        run: list[tuple[float, float]] = []
        inches, cost, last = 0.0, 0.0, grid.ground_at(x, y)
        while inches < most and cost < left - 1e-6:
            step = min(1.0, most - inches)
            px, py = x + fx * (inches + step / 2), y + fy * (inches + step / 2)
            price, kind = move_costs.prices[LEVEL], last
            surely_open = last is Ground.OPEN and grid.is_open(px, py, half + 1)
            lanes_to_check = () if surely_open else (-half, 0.0, half)
            for lane in lanes_to_check:
                lx, ly = px - fy * lane, py + fx * lane
                going = grid.going_at(lx, ly, fx, fy) if grid.kinds else LEVEL
                if not grid.holds(lx + fx, ly + fy) or move_costs.prices[going] >= BARRED:
                    return run
                price = max(price, move_costs.prices[going]) if lane in lanes else price
                kind = kind if lane else going[0]
            fee = 0.0 if kind is last else move_costs.fees.get(kind, 0.0)
            last = kind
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
