"""Planning the moves of single men: to a point, at an enemy, or as a dragged group."""

import math
from collections.abc import Sequence
from dataclasses import replace as amended

from msgspec.structs import replace

from board.engine.assault.crews import leaders_of, why_too_few
from board.engine.events import Put, changed
from board.engine.movement.drag import Drag, DragPlan, Ghost, obstacle_name
from board.engine.movement.planning import MovePlanner, spending_words, why_stopped
from board.engine.orders import Order, Refusal, Walk, Walks
from board.engine.state import State, Unit
from board.games.chainmail import counters, ground_costs, hooks
from board.games.chainmail.man.measure.pairing import quarry_of
from board.games.chainmail.man.queries import (
    apart,
    barred,
    can_reach,
    gear_of,
    in_reach,
    is_stunned,
    so_many,
)
from board.games.chainmail.queries import halt_words
from board.table.block import Block
from board.table.contact import distance
from board.table.geometry import Point, along, bearing, turn_between
from board.table.march import NOTHING, March
from board.table.walk import facing, plan_walk, turned_to, walk_legs
from rules import words
from rules.chainmail.numbers import NUMBERS as MASS
from rules.man.tables import NUMBERS

ARMS_LENGTH = 0.6
"""Inches that a man leaves between himself and the enemy that he goes for."""
MOST_LEGS = 60


def _halt(state: State, unit: Unit) -> str | None:
    halted = unit.get(counters.HALTED)
    reasons = (
        (is_stunned(state, unit), "is stunned"),
        (
            unit.get(counters.RALLYING) >= state.clock.turn,
            "has run from a charge, and spends this turn rallying",
        ),
        (halted, halt_words(state, unit, halted) if halted else ""),
        (gear_of(state, unit).berserker and state.foes(unit), "is berserk, and never leaves a melee"),
    )
    own = next((f"{unit.name} {reason}." for holds, reason in reasons if holds), None)
    return own or hooks.why_still(state, unit)


def may_charge(state: State, unit: Unit) -> bool:
    return not (unit.spent or unit.get(counters.BLOWN) or hooks.why_no_charge(state, unit))


def moved_to(state: State, unit: Unit, done: March) -> tuple[State, Unit]:
    moved = unit.on(done.block)
    return changed(state, [Put(moved)]), moved


class WalkPlanner(MovePlanner):
    def __init__(self) -> None:
        super().__init__(barred, ground_costs.pace_of, _halt)

    def why_fixed(self, state: State, unit: Unit) -> str | None:
        """One of a crew is as free as its carrier, since they go together."""
        (carrier,) = leaders_of(state, [unit]) or [unit]
        reason = self.halt(state, unit) or why_too_few(state, carrier)
        used_up = self.pace(state, carrier).left < 10 * NOTHING
        return reason or (state.say(unit, "{name} {have} used {their} whole move.") if used_up else None)

    def pivot(self, block: Block, handle: int) -> Point:
        return block.centre

    def walked(self, state: State, unit: Unit, walk: Walk) -> March:
        """Refuses a walk that would change nothing, or a charge that is not one."""
        if reason := self.why_fixed(state, unit):
            raise Refusal(reason)
        if not 0 < len(walk.legs) <= MOST_LEGS or not all(
            abs(number) < 1e6 for leg in walk.legs for number in leg
        ):
            raise Refusal("That is not a move.")
        pace = ground_costs.charge_pace(state, unit) if walk.charge else self.pace(state, unit)
        field = self.field(state, unit)
        done = meant = walk_legs(field, unit.block, walk.legs, pace)
        if field.is_hidden(done.obstacle):  # a charge is judged as it was meant
            meant = walk_legs(field.known, unit.block, walk.legs, pace)
        if reason := self._why_not(state, unit, done) or (
            self._flaw(state, unit, meant) if walk.charge else None
        ):
            raise Refusal(reason)
        return done

    def _why_not(self, state: State, unit: Unit, done: March) -> str | None:
        if done.inches > NOTHING:
            held = next((foe for foe in state.foes(unit) if can_reach(state, unit.on(done.block), foe)), None)
            return f"To leave the melee, {unit.name} must get out of reach of {held.name}." if held else None
        if done.obstacle:
            return f"{unit.name} is blocked by {obstacle_name(state, done.obstacle)}."
        if state.foes(unit):
            return f"{unit.name} is in melee, and turns only at the end of a round."
        return f"{unit.name} is already there." if done.block == unit.block else None

    def _flaw(self, state: State, unit: Unit, done: March) -> str | None:
        """What keeps a move from being a charge."""
        start, end = unit.block.centre, done.block.centre
        if reason := hooks.why_no_charge(state, unit):
            return reason
        if not may_charge(state, unit):
            return f"{unit.name} {'has moved, and' if unit.spent else 'charged last turn, and'} can't charge."
        bent = abs(turn_between(unit.block.pose.heading, bearing(start, end))) > MASS.charge_bend + 1e-6
        if bent or not NOTHING < done.inches <= math.dist(start, end) + 0.01:
            return f"A charge goes straight, within {MASS.charge_bend:g}° of the way that he faces."
        return None if quarry_of(*moved_to(state, unit, done)) else "A charge must end in reach of an enemy."

    def order_for(self, unit: Unit, done: March, exactly: bool = False) -> Order:
        return Walks((Walk(unit.id, done.track[1:], charge=done.charged is not None),))

    def together(self, orders: Sequence[Order]) -> Order | None:
        walk_orders = [order for order in orders if isinstance(order, Walks)]
        walks = tuple(walk for order in walk_orders for walk in order.walks)
        return Walks(walks) if len(walk_orders) == len(orders) else None

    def plan_of(self, state: State, unit: Unit, done: March) -> DragPlan:
        if reason := self._why_not(state, unit, done):
            return DragPlan(None, (Ghost(unit.id, unit.block),), warning=reason)
        quarry = quarry_of(*moved_to(state, unit, done)) if done.inches else None
        left = max(0, self.pace(state, unit).left - done.cost)
        note = spending_words(unit, done.cost, left)
        if quarry:
            note = f"{'Charge' if done.charged else 'Attack'} {quarry.name}: {words.inches(done.cost)} spent"
        warning = "" if quarry else why_stopped(state, done)
        if foes := state.foes(unit):
            warning = f"Leaving the melee gives {words.listed([foe.name for foe in foes])} a blow at his back"
        ghost = Ghost(unit.id, done.block, done.track, done.cost)
        return DragPlan(
            self.order_for(unit, done), (ghost,), note if done.inches else "Turning is free", warning
        )

    def turn(self, state: State, unit: Unit, degrees: float) -> DragPlan:
        (unit,) = leaders_of(state, [unit]) or [unit]
        block = turned_to(self.field(state, unit), unit.block, unit.block.pose.heading + degrees)
        return self.plan_of(state, unit, March(block, track=(unit.block.pose, block.pose)))

    def approach(self, state: State, unit: Unit, target: str, share: float = 1.0) -> March:
        field, enemy, pace = self.field(state, unit).known, state.units[target].block, self.pace(state, unit)
        done = March(unit.block, track=(unit.block.pose,))
        if share:
            within = (unit.block.depth + enemy.depth) / 2 + ARMS_LENGTH
            done = plan_walk(field, unit.block, enemy.centre, amended(pace, left=pace.left * share), within)
        return facing(field, done, enemy.centre)

    def make_for(self, state: State, unit: Unit, point: Point, within: float) -> March:
        return plan_walk(self.field(state, unit).known, unit.block, point, self.pace(state, unit), within)

    def _dash(self, state: State, unit: Unit, enemy: Unit) -> March | None:
        """A charge that brings an enemy into reach, if he can make one."""
        if not may_charge(state, unit):
            return None
        way = bearing(unit.block.centre, enemy.block.centre)
        inches = apart(unit, enemy) - (unit.block.depth + enemy.block.depth) / 2 - ARMS_LENGTH
        leg = unit.block.spun(way - unit.block.pose.heading).pose.shifted(0, max(0.0, inches))
        done = walk_legs(
            self.field(state, unit).known, unit.block, [leg], ground_costs.charge_pace(state, unit)
        )
        sound = can_reach(state, unit.on(done.block), enemy) and not self._flaw(state, unit, done)
        return replace(done, charged=enemy.id) if sound else None

    def charge(self, state: State, unit: Unit, target: str, near: Point | None = None) -> DragPlan | None:
        enemy = state.units[target]
        done = self._dash(state, unit, enemy)
        if (
            not done
            and distance(unit.block, enemy.block) <= self.pace(state, unit).left + NUMBERS.melee_range
        ):
            done = self.approach(state, unit, target)
        return (
            self.plan_of(state, unit, done) if done and can_reach(state, unit.on(done.block), enemy) else None
        )

    def charge_reach(self, state: State, unit: Unit) -> float:
        charge = ground_costs.charge_pace(state, unit).left * may_charge(state, unit)
        return max(charge, self.pace(state, unit).left) + NUMBERS.melee_range

    def ways_through(self, state: State, unit: Unit) -> list[Order]:
        return []

    def _dragged(self, state: State, unit: Unit, drag: Drag, enemy: Unit | None) -> March:
        if enemy:
            return self._dash(state, unit, enemy) or self.approach(state, unit, enemy.id)
        field, goal = self.field(state, unit).known, along(unit.block.centre, drag.offset, 1)
        done = plan_walk(field, unit.block, goal, self.pace(state, unit), keep_facing=drag.keep_facing)
        met = [] if drag.keep_facing else in_reach(*moved_to(state, unit, done))
        return facing(field, done, met[0].block.centre) if met else done

    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan:
        units = leaders_of(state, units) or units
        pointed = state.units.get(state.base_index.nearest(drag.pointer, 0.3) or "")
        enemy = pointed if pointed and pointed.side is not units[0].side and not drag.keep_facing else None
        if len(units) == 1:
            return self.plan_of(state, units[0], self._dragged(state, units[0], drag, enemy))
        dx, dy = drag.offset
        free = [unit for unit in units if not state.foes(unit)]
        marks = (
            [other for other in state.enemies(units[0]) if apart(other, enemy) < 2 + len(free)]
            if enemy
            else []
        )
        taken, plans = dict.fromkeys((other.id for other in marks), 0), []
        # The foremost go first. Dropped on an enemy, they share out him and the men round him.
        for unit in sorted(
            free, key=lambda other: -(other.block.centre[0] * dx + other.block.centre[1] * dy)
        ):
            mark = min(marks, key=lambda other: apart(unit, other) + 3 * taken[other.id], default=None)
            done = self._dragged(state, unit, drag, mark)
            if (plan := self.plan_of(state, unit, done)).order:
                plans.append(plan)
                state = moved_to(state, unit, done)[0]
            if mark:
                taken[mark.id] += 1
        attacking = sum(bool(in_reach(state, state.units[plan.ghosts[0].unit])) for plan in plans)
        note = so_many(state, len(plans), "move") + (f", {attacking} into melee" if attacking else "")
        staying = len(units) - len(free)
        warning = (
            f"{staying} in melee will stay"
            if staying
            else next((drag_plan.warning for drag_plan in plans if drag_plan.warning), "")
        )
        order = self.together([plan.order for plan in plans if plan.order]) if plans else None
        return DragPlan(
            order,
            tuple(plan.ghosts[0] for plan in plans),
            note,
            warning or ("" if plans else "Nobody can go there"),
        )


WALK_PLANNER = WalkPlanner()
