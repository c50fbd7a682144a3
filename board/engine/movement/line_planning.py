"""Planning the move of several units in ranks: as one body if they face one way, or else each by itself."""

import math
from collections.abc import Sequence
from dataclasses import replace

from board.engine.events import Put, changed
from board.engine.movement.drag import DRESS, Drag, DragPlan, Ghost, ground_name, obstacle_name
from board.engine.movement.planning import SNAP, MovePlanner, nearest_enemy, step_words
from board.engine.orders import Move, MoveTogether
from board.engine.state import State, Unit
from board.table.block import Arc
from board.table.contact import distance
from board.table.geometry import Point, along, turn_between
from board.table.line_march import (
    BodyMarch,
    Laggard,
    Member,
    advance_together,
    dress_together,
    foremost_first,
    shift_together,
    wheel_together,
)
from board.table.lines import face_alike, guide_of, is_one_line
from board.table.march import Go, March, Wheel, march
from board.table.route import SHUFFLE, plan_move
from board.table.terrain import Ground
from rules import words

FLANKWARD = 2
"""A drag that goes so many times further to the side than ahead is a march to the flank."""


class GroupMove:
    """The plans for some units that are ordered together. The first is the one in hand."""

    def __init__(self, planner: MovePlanner, state: State, units: Sequence[Unit]) -> None:
        self.planner, self.state, self.units = planner, state, units
        self.members = [self._member(unit) for unit in units]

    def _member(self, unit: Unit) -> Member:
        """A unit that can't move is still part of the line, and the others may dress on it."""
        pace = self.planner.pace(self.state, unit)
        if self.planner.why_fixed(self.state, unit):
            pace = replace(pace, left=0.0, least=0.0)
        return Member(unit.id, unit.block, pace, self.planner.field(self.state, unit))

    def drag(self, drag: Drag) -> DragPlan:
        aimed = nearest_enemy(self.state, self.members[0].field, drag.pointer, SNAP)
        if aimed and not drag.keep_facing and (charge := self._charge(drag.offset)):
            return charge
        alike = face_alike([unit.block for unit in self.units])
        body, advice = self._as_one_body(drag) if alike else (self._each_by_itself(drag), "")
        plan = self._plan(body if drag.keep_facing else self._closing(body))
        return plan._replace(warning=plan.warning or advice)

    def wheel(self, degrees: float) -> DragPlan:
        body = wheel_together(self.members, degrees)
        if not body.marches:
            return self._plan(body)
        before = guide_of([unit.block for unit in self.units]).pose.heading
        after = guide_of([done.block for done in body.marches.values()]).pose.heading
        return self._plan(body, step_words(Wheel(turn_between(before, after))).capitalize())

    def dress(self) -> DragPlan:
        plan = self._plan(dress_together(self.members), DRESS)
        return plan if plan.order or plan.warning else plan._replace(warning="The line is already dressed")

    def _as_one_body(self, drag: Drag) -> tuple[BodyMarch, str]:
        """The manoeuvre that a drag asks for, with the reason if a plainer one has taken its place."""
        members, pose = self.members, self.units[0].block.pose
        goal = along(pose.point, drag.offset, 1)
        right, ahead = pose.local(goal)
        rigid = is_one_line({member.name: member.block for member in members})
        if ahead * FLANKWARD < abs(right):
            stepping = all(
                member.pace.sidestep and -ahead * member.pace.sidestep <= member.pace.left
                for member in members
            )
            if stepping or drag.keep_facing:
                return shift_together(members, drag.offset), ""
            if -ahead > abs(right):
                return advance_together(members, max(0, -ahead), Arc.REAR, rigid), ""
            return advance_together(members, abs(right), Arc.RIGHT if right > 0 else Arc.LEFT, rigid), ""
        straight = advance_together(members, ahead, Arc.FRONT, rigid)
        wavering = ahead > 4 * abs(right) and abs(right) < SHUFFLE / 2
        if (wavering and not drag.keep_facing) or (drag.keep_facing and not members[0].pace.sidestep):
            return straight, ""
        slanting = shift_together(members, drag.offset)

        def shortfall(body: BodyMarch) -> float:
            done = body.marches.get(members[0].name)
            return math.dist(done.block.pose.point, goal) if done else math.inf

        if shortfall(slanting) <= shortfall(straight):
            return slanting, ""
        return straight, "Straight ahead: they can't slant that way and keep their order"

    def _each_by_itself(self, drag: Drag) -> BodyMarch:
        """For units that face different ways. All go only as far as the slowest can."""
        members = foremost_first(self.members, drag.offset)

        def marched(share: float) -> dict[str, March]:
            marches: dict[str, March] = {}
            for member in members:
                block, goal = member.block, along(member.block.pose.point, drag.offset, share)
                marches[member.name] = plan_move(
                    member.among(marches), block, goal, member.pace, drag.keep_facing
                )
            return marches

        marches = marched(1)
        gone = {
            member.name: math.dist(member.block.pose.point, marches[member.name].block.pose.point)
            for member in members
            if marches[member.name].exhausted
        }
        if not gone:
            return BodyMarch(marches)
        slowest = min(gone, key=gone.__getitem__)
        share = min(1, gone[slowest] / math.hypot(*drag.offset))
        return BodyMarch(marched(share), Laggard(slowest, marches[slowest]))

    def _closing(self, body: BodyMarch) -> BodyMarch:
        """Units that would stop just short of an enemy go on into contact."""
        members = {member.name: member for member in self.members}
        marches: dict[str, March] = {}
        for name, done in body.marches.items():
            member = members[name]
            field = member.among(marches)
            if done.steps and not (done.stopped or member.pace.reach):
                faced = field.room_to_slide((done.block.front,), done.block.pose.forward, SNAP)[1]
                if faced and faced.block in field.enemies:
                    done = march(field, member.block, [*done.asked, Go(2 * SNAP)], member.pace)
            marches[name] = done
        return body._replace(marches=marches)

    def _plan(self, body: BodyMarch, title: str = "") -> DragPlan:
        state, moves, warning = self.state, [], ""
        ghosts: list[Ghost] = []
        for name, done in body.marches.items():
            unit = state.units[name]
            plan = self.planner.plan_of(state, unit, done)
            if isinstance(plan.order, Move):
                moves.append(plan.order)
                ghosts += plan.ghosts
            if done.obstacle and not done.charged:
                warning = self._why_held(Laggard(name, done))
        if body.laggard and body.laggard.tried and body.laggard.tried.exhausted and moves:
            warning = warning or f"Keeping pace with {state.units[body.laggard.name].name}"
        elif body.laggard:
            warning = self._why_held(body.laggard)
        if not moves:
            return DragPlan(None, tuple(Ghost(unit.id, unit.block) for unit in self.units), warning=warning)
        most = words.inches(max(done.cost for done in body.marches.values()))
        note = f"{words.count(len(moves), 'unit')}, up to {most} spent"
        return DragPlan(
            MoveTogether(tuple(moves)), tuple(ghosts), f"{title}: {note}" if title else note, warning
        )

    def _why_held(self, laggard: Laggard) -> str:
        state, unit, tried = self.state, self.state.units[laggard.name], laggard.tried
        if tried is None or (tried.obstacle and tried.obstacle.block in {other.id for other in self.units}):
            return state.say(unit, "{name} {have} no room to get into place")
        if tried.obstacle:
            return state.say(unit, "{name} {are} stopped by {}", obstacle_name(state, tried.obstacle))
        slowed = "" if tried.dearest is Ground.OPEN else f", slowed by {ground_name(tried.dearest)}"
        return state.say(unit, "{name} {have} too little move") + slowed

    def _charge(self, offset: Point) -> DragPlan | None:
        """Each goes for an enemy near it. Those that can reach none stand, unless that is most of them."""
        state, planner, moves, standing = self.state, self.planner, [], []
        ghosts: list[Ghost] = []
        for member in foremost_first(self.members, offset):
            unit = state.units[member.name]
            enemies = sorted(state.army(unit.side.other), key=lambda other: distance(unit.block, other.block))
            reach = planner.charge_reach(state, unit)
            near = [enemy for enemy in enemies[:2] if distance(unit.block, enemy.block) <= reach]
            plan = next(filter(None, (planner.charge(state, unit, enemy.id) for enemy in near)), None)
            if plan and isinstance(plan.order, Move):
                moves.append(plan.order)
                ghosts += plan.ghosts
                state = changed(state, [Put(unit.on(plan.ghosts[0].block))])
            else:
                standing.append(unit.name)
        if len(standing) > len(moves):
            return None
        warning = f"{words.listed(standing)} can't get there" if standing else ""
        return DragPlan(
            MoveTogether(tuple(moves)), tuple(ghosts), f"{words.count(len(moves), 'unit')} go in", warning
        )
