"""Who may move and who may charge, and turning a drag into one or the other."""

import math
from collections.abc import Sequence
from itertools import pairwise

from board.engine.assault.crews import why_too_few
from board.engine.movement.block_planning import BlockPlanner
from board.engine.movement.drag import Drag, DragPlan, Ghost
from board.engine.movement.planning import SNAP, step_words
from board.engine.orders import Command, Move, Order, Reform
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.formation_changes import Shape, Spacing
from board.games.chainmail.ground_costs import THICKETS, barred, charge_pace, field_of, pace_of
from board.games.chainmail.queries import halt_words, troops_of
from board.table.contact import distance
from board.table.geometry import Point, along, bearing, direction
from board.table.march import NOTHING, Face, March, Wheel
from board.table.obstacles import Obstacles
from board.table.terrain import Ground
from rules import words
from rules.chainmail.numbers import NUMBERS

ACROSS = 30
"""A way is along a slope if turning it by this many degrees would make it climb."""


def why_no_orders(state: State, unit: Unit) -> str | None:
    if unit.routed:
        return state.say(unit, "{name} {have} fled, and must rally before {they} {take} orders.")
    if halted := unit.get(counters.HALTED):
        return f"{unit.name} {halt_words(state, unit, halted)}, and can't move this turn."
    if unit.has(counters.CHANGING):
        return state.say(unit, "{name} {are} still changing formation.")
    return None


def why_halted(state: State, unit: Unit) -> str | None:
    in_melee = (
        state.say(unit, "{name} {are} in melee, and can't leave it by choice.") if state.foes(unit) else None
    )
    return why_no_orders(state, unit) or in_melee or hooks.why_still(state, unit) or why_too_few(state, unit)


def why_no_charge(state: State, unit: Unit) -> str | None:
    reasons = (
        (not troops_of(state, unit).charge, "{name} can't charge."),
        (unit.block.outward, "A square can't charge."),
        (unit.get(counters.BLOWN), "{name} charged last turn."),
        (unit.get(counters.SHOTS), "{name} {have} shot, and chargers do not."),
        (unit.get(counters.MOVED), "{name} {have} already moved, and a charge is the whole move."),
    )
    own = next((state.say(unit, reason) for holds, reason in reasons if holds), None)
    return why_halted(state, unit) or own or hooks.why_no_charge(state, unit)


def flaw_in_charge(state: State, done: March) -> str | None:
    """What is wrong with a charge beyond what its pace prevents."""
    if not done.charged:
        return "A charge must reach an enemy, over ground that allows it."
    if sum(abs(step.degrees) for step in done.steps if isinstance(step, Wheel)) > NUMBERS.charge_bend + 1e-6:
        return f"A charge may bend by no more than {NUMBERS.charge_bend:g}°."
    for start, end in pairwise(pose.point for pose in done.track[:-1]):
        if math.dist(start, end) > NOTHING and _along_a_slope(state, start, end):
            return "A charge may run down a slope, but not along it."
    return None


def _along_a_slope(state: State, start: Point, end: Point) -> bool:
    heading = bearing(start, end)
    way, veers = direction(heading), [direction(heading + turn) for turn in (-ACROSS, ACROSS)]
    for stretch in state.survey.stretches((start, start), way, math.dist(start, end)):
        if stretch.kind is Ground.HILL:
            point = along(start, way, (stretch.start + stretch.end) / 2)
            under = state.survey.under([(point, along(point, way, 0.05))] * 2, veers)
            if any(uphill for grounds in under for _, uphill in grounds):
                return True
    return False


class _InFormation(BlockPlanner):
    def field(self, state: State, unit: Unit) -> Obstacles:
        return field_of(state, unit)


class Charging(_InFormation):
    def plan_of(self, state: State, unit: Unit, done: March) -> DragPlan:
        plan = super().plan_of(state, unit, done)
        flaw = flaw_in_charge(state, done)
        return plan._replace(
            order=None if flaw else Move(unit.id, done.asked, charge=True), warning=flaw or ""
        )


CHARGING = Charging(barred, charge_pace, why_no_charge)


class MassDrag(_InFormation):
    """A drag onto an enemy is a charge if it can be, and otherwise an ordinary move into contact."""

    verb = "close with"

    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan:
        """The pointer need not be on the enemy: dragging the unit's front into it or past it will do."""
        plan, unit, inches = super().drag(state, units, drag), units[0], math.hypot(*drag.offset)
        charging = isinstance(plan.order, Move) and plan.order.charge
        if charging or len(units) > 1 or drag.keep_facing or drag.waypoints or inches < NOTHING:
            return plan
        field, way = self.field(state, unit), direction(bearing((0, 0), drag.offset))
        obstacle = field.room_to_slide(unit.block.outlines, way, inches)[1]
        if not (obstacle and obstacle.block and obstacle.block in field.enemies):
            return plan
        ghost, goal = plan.ghosts[0].block, along(unit.block.pose.point, drag.offset, 1)
        passed = math.dist(ghost.pose.point, goal) < SNAP < distance(ghost, state.units[obstacle.block].block)
        return plan if passed else self.charge(state, unit, obstacle.block) or plan

    def charge(self, state: State, unit: Unit, target: str, near: Point | None = None) -> DragPlan | None:
        reason = CHARGING.why_fixed(state, unit)
        charge = None if reason else CHARGING.charge(state, unit, target, near)
        if charge and charge.order:
            return charge
        plan = super().charge(state, unit, target, near)
        if plan and plan.order:
            why = reason or (charge and charge.warning) or "The ground or the angle forbids it."
            return plan._replace(warning=f"No charge. {why}")
        return plan

    def plan_of(self, state: State, unit: Unit, done: March) -> DragPlan:
        if slow := slow_turn(done):
            price = words.inches(self.pace(state, unit).face_price((), slow.toward))
            ghost = Ghost(unit.id, unit.block.faced(slow.toward))
            return DragPlan(
                Move(unit.id, (slow,)),
                (ghost,),
                f"{step_words(slow).capitalize()}: {price}",
                "It takes more than this turn",
            )
        plan = super().plan_of(state, unit, done)
        if done.charged and troops_of(state, unit).wheeled:
            return plan._replace(order=None, note="", warning=f"{unit.name} can't attack in melee.")
        return plan

    def charge_reach(self, state: State, unit: Unit) -> float:
        charging = 0.0 if CHARGING.why_fixed(state, unit) else CHARGING.charge_reach(state, unit)
        return max(charging, super().charge_reach(state, unit))

    def ways_through(self, state: State, unit: Unit) -> list[Order]:
        block = unit.block
        obstacle = self.field(state, unit).room_to_slide(block.outlines, block.pose.forward, 1)[1]
        if not obstacle or obstacle.block or obstacle.fixture:
            return []
        narrower: list[Order] = [Command(unit.id, Shape.COLUMN.value)]
        if block.width > block.depth:
            narrower.append(Reform(unit.id, math.ceil(block.files / 2)))
        return [Command(unit.id, Spacing.OPEN.value), *narrower] if obstacle.ground in THICKETS else narrower


def slow_turn(done: March) -> Face | None:
    """The facing with which a move begins, if this turn's allowance will not pay for it."""
    first = next(iter(done.asked), None)
    return first if isinstance(first, Face) and done.exhausted and not done.steps else None


MASS_DRAG = MassDrag(barred, pace_of, why_halted)
