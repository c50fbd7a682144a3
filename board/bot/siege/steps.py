"""The moves out of which a bot's siege is made."""

import math
from collections.abc import Iterator, Sequence

from board.bot.player import STUCK, Decision
from board.bot.siege.layout import inches_to, layout_of
from board.engine.assault.approach import approach
from board.engine.games import referee_of
from board.engine.movement.drag import Drag
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Reform, Use
from board.engine.siege.walls import ChangeLevel, castle_of
from board.engine.state import State, Unit
from board.table.castle.structure import Structure
from board.table.contact import distance
from board.table.geometry import Point, Pose, bearing, turn_between
from board.table.march import March
from board.table.walk import facing

FACING = 15.0
"""Degrees within which a unit already faces something."""
ELBOW_ROOM = 0.9
"""Inches by which a block should be narrower than a gap."""
TRIED = 3
"""The enemies at which a charge is tried."""


class Steps:
    """One unit's means of getting about. Each yields the orders to try, the best first."""

    def __init__(self, view: State, unit: Unit, planner: MovePlanner) -> None:
        self.view, self.unit, self.planner = view, unit, planner
        self.referee, self.layout = referee_of(view), layout_of(view)
        self.in_ranks = self.referee.formation.has_ranks

    def use(self, power: str, why: str, at: Point | None = None) -> Iterator[Decision]:
        yield Decision(Use(self.unit.id, power, at), f"{self.unit.name}: {why}")

    def make(self, done: March, why: str) -> Iterator[Decision]:
        blocker = self.view.units.get(done.charged or "")
        futile = blocker and not self.referee.can_hurt(self.view, self.unit, blocker)
        if (done.block != self.unit.block or done.asked) and not futile:
            yield Decision(self.planner.order_for(self.unit, done), f"{self.unit.name}: {why}")

    def go_to(
        self, point: Point, within: float, why: str, looking_at: Point | None = None
    ) -> Iterator[Decision]:
        """A single man ends by turning to what he is looking at."""
        if inches_to(self.unit, point) <= within:
            yield from self.turn_to(looking_at, why) if looking_at else ()
            return
        done = self.planner.make_for(self.view, self.unit, point, within / 2)
        if looking_at and not self.in_ranks:
            done = facing(self.planner.field(self.view, self.unit), done, looking_at)
        stuck = self.in_ranks and done.inches < STUCK and not done.exhausted
        by_terrain = not (done.obstacle and done.obstacle.block)
        for change in self.planner.ways_through(self.view, self.unit) if stuck and by_terrain else ():
            yield Decision(change, f"{self.unit.name}: change formation, to get by")
        yield from self.make(done, why)

    def turn_to(self, point: Point, why: str) -> Iterator[Decision]:
        block = self.unit.block
        turn = turn_between(block.pose.heading, bearing(block.centre, point))
        slack = 2 * FACING if self.in_ranks else FACING
        if abs(turn) > slack and (order := self.planner.turn(self.view, self.unit, turn).order):
            yield Decision(order, f"{self.unit.name}: {why}")

    def go_up_to(self, spot: Pose, why: str, slack: float = 1.5) -> Iterator[Decision]:
        """Until its front touches a wall at a spot, give or take so many inches along it."""

        def has_arrived(done: March) -> bool:
            touching = max(spot.local(corner)[1] for corner in done.block.front) > -0.04
            return touching and abs(spot.local(done.block.pose.point)[0]) <= slack

        if not has_arrived(March(self.unit.block)):
            yield from self.make(approach(self.view, self.unit, self.planner, spot, has_arrived), why)

    def go_through(self, gap: Structure, then: Point, why: str) -> Iterator[Decision]:
        """A single man finds his own way to the place beyond."""
        view, unit = self.view, self.unit
        if not self.in_ranks:
            yield from self.go_to(then, 1.0, why)
            return
        door = self.layout.way_in(gap, then)
        inches = 2 * door.local(gap.centre)[1] + unit.block.depth
        width = 2 * max(door.local(corner)[0] for corner in gap.outline)

        def is_through(done: March) -> bool:
            right, ahead = door.local(done.block.pose.point)
            return abs(right) < width + inches and ahead > inches

        if unit.block.width > width - ELBOW_ROOM:
            files = max(1, int((width - ELBOW_ROOM) / unit.block.base[0]))
            yield Decision(Reform(unit.id, files), f"{unit.name}: narrow the front, to get through")
        yield from self.make(approach(view, unit, self.planner, door, is_through, beyond=2 * inches), why)

    def charge(self, enemies: Sequence[Unit]) -> Iterator[Decision]:
        """At the nearest that it can reach and hurt."""
        view, unit = self.view, self.unit
        reach = self.planner.charge_reach(view, unit)
        near = [enemy for enemy in enemies if distance(unit.block, enemy.block) <= reach]
        for enemy in sorted(near, key=lambda enemy: distance(unit.block, enemy.block))[:TRIED]:
            plan = (
                self.planner.charge(view, unit, enemy.id)
                if self.referee.can_hurt(view, unit, enemy)
                else None
            )
            if plan and plan.order:
                yield Decision(plan.order, f"{unit.name}: attack {enemy.name}")

    def slide_to(self, point: Point, why: str) -> Iterator[Decision]:
        """In ranks, along a wall."""
        x, y = self.unit.block.centre
        drag = Drag((point[0] - x, point[1] - y), point, keep_facing=True)
        plan = self.planner.drag(self.view, [self.unit], drag)
        if plan.order and math.dist(plan.ghosts[0].block.centre, (x, y)) > STUCK:
            yield Decision(plan.order, f"{self.unit.name}: {why}")

    def come_down(self, why: str) -> Iterator[Decision]:
        """In ranks."""
        castle = castle_of(self.view)
        top = castle.top_under(self.unit.block)
        for face in castle.faces(top) if top else ():
            if face.inner:
                yield from self.use(ChangeLevel.key, why, face.pose.at(0, 0.5))
