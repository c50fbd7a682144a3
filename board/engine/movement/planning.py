"""Moves as players make them: planning a drag, and putting a move and its end into words."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from board.engine.movement.drag import Drag, DragPlan, DragRules, Ghost, ground_name, obstacle_name
from board.engine.movement.placing import Barred
from board.engine.orders import Move, Order, Reform, Refusal
from board.engine.state import State, Unit
from board.table.block import Arc, Block
from board.table.charging import plan_approach, plan_charge
from board.table.contact import distance
from board.table.geometry import Point, along
from board.table.march import NOTHING, Face, Go, March, Pace, Step, Wheel, march
from board.table.obstacles import Obstacles
from board.table.route import plan_journey, plan_move, round_slow_ground
from board.table.terrain import Ground
from rules import words

SNAP = 0.6
"""A unit dropped within this many inches of an enemy goes into contact with it."""
MOST_STEPS = 100


def step_words(step: Step) -> str:
    match step:
        case Go(inches, Arc.FRONT):
            return f"advance {words.inches(inches)}"
        case Go(inches, toward):
            return f"step {'back' if toward is Arc.REAR else toward} {words.inches(inches)}"
        case Wheel(degrees):
            return f"wheel {'right' if degrees > 0 else 'left'} {abs(degrees):.0f}°"
        case Face(toward):
            return f"face {'about' if toward is Arc.REAR else toward}"


def _shows(step: Step) -> bool:
    """Whether it is too long to read as nothing."""
    return step.inches >= 0.05 if isinstance(step, Go) else isinstance(step, Face) or abs(step.degrees) >= 0.5


def march_words(state: State, unit: Unit, done: March, verb: str = "charge") -> str:
    """The headline of a move: "Ogres wheel left 20° and charge Elves"."""
    steps = [step for step in done.steps if _shows(step) or (done.charged and step is done.steps[-1])]
    parts = (
        [step_words(step) for step in steps] if len(steps) <= 3 else [f"march {words.inches(done.inches)}"]
    )
    if done.charged:
        parts = [*parts[:-1], f"{verb} {state.units[done.charged].name}"]
    subject = state.subject(unit)
    phrases = [subject.phrase(part) for part in parts or ["edge round"]]
    return f"{unit.name} {words.listed(phrases)}"


def spending_words(unit: Unit, cost: float, left: float) -> str:
    """A move that passes half the allowance, which spoils a shot, never reads as just half."""
    half = (unit.spent + cost + left) / 2
    return f"{words.inches_against(cost, half - unit.spent)} spent, {words.inches(left)} left"


def why_stopped(state: State, done: March) -> str:
    if done.charged:
        return ""
    met = state.units.get(done.obstacle.block or "") if done.obstacle else None
    if met and met.hidden:  # the enemy reads the log, and a hidden friend stays hidden
        return "Stopped short"
    if done.obstacle:
        return f"Stopped by {obstacle_name(state, done.obstacle)}"
    if done.exhausted and done.dearest is not Ground.OPEN:
        return f"Out of move, slowed by {ground_name(done.dearest)}"
    return "Out of move" if done.exhausted else ""


class MovePlanner(DragRules):
    verb = "charge"
    """What a move into contact is called."""

    def __init__(
        self, barred: Barred, pace: Callable[[State, Unit], Pace], halt: Callable[[State, Unit], str | None]
    ) -> None:
        """`halt` gives the game's reason why a unit cannot move at all, if there is one."""
        self.barred, self.pace, self.halt = barred, pace, halt

    def field(self, state: State, unit: Unit) -> Obstacles:
        return state.field(unit, self.barred(state.troop(unit)))

    def why_fixed(self, state: State, unit: Unit) -> str | None:
        used_up = self.pace(state, unit).left < 10 * NOTHING
        return self.halt(state, unit) or (
            state.say(unit, "{name} {have} used {their} whole move.") if used_up else None
        )

    def pivot(self, block: Block, handle: int) -> Point:
        return block.front[1 - handle]

    def made(self, state: State, unit: Unit, steps: Sequence[Step]) -> March:
        """As much of a move as can be made. Refuses one that would get nowhere."""
        if reason := self.why_fixed(state, unit):
            raise Refusal(reason)
        if not 0 < len(steps) <= MOST_STEPS or not all(map(_is_sound, steps)):
            raise Refusal("That is not a move.")
        done = march(self.field(state, unit), unit.block, steps, self.pace(state, unit))
        if reason := self._why_nothing(state, unit, done):
            raise Refusal(reason)
        return done

    def _why_nothing(self, state: State, unit: Unit, done: March) -> str | None:
        foes = {foe.id for foe in state.foes(unit)}
        if done.steps or (done.charged and done.charged not in foes):
            return None
        if done.obstacle and done.obstacle.block in foes:
            return state.say(unit, "{name} {are} in melee. {They} can leave it only by a side that is free.")
        if done.obstacle:
            return state.say(unit, "{name} {are} blocked by {}.", obstacle_name(state, done.obstacle))
        return (
            state.say(unit, "{name} {have} too little move left.")
            if done.exhausted
            else state.say(unit, "{name} {are} already there.")
        )

    def plan_of(self, state: State, unit: Unit, done: March) -> DragPlan:
        if reason := self._why_nothing(state, unit, done):
            return DragPlan(None, (Ghost(unit.id, unit.block),), warning=reason)
        left = self.pace(state, unit).left - done.cost
        note = spending_words(unit, done.cost, left)
        if done.charged:
            note = (
                f"{self.verb.capitalize()} {state.units[done.charged].name}: {words.inches(done.cost)} spent"
            )
        order = Move(unit.id, done.asked)
        return DragPlan(
            order, (Ghost(unit.id, done.block, done.track, done.cost),), note, why_stopped(state, done)
        )

    def charge(self, state: State, unit: Unit, target: str, near: Point | None = None) -> DragPlan | None:
        """The best way into an enemy, if there is one."""
        done = plan_charge(self.field(state, unit).known, unit.block, target, self.pace(state, unit), near)
        return self.plan_of(state, unit, done) if done else None

    def approach(self, state: State, unit: Unit, target: str, share: float = 1.0) -> March:
        """This turn's part of the way to an enemy, using at most a share of the move that is left."""
        pace = self.pace(state, unit)
        return plan_approach(
            self.field(state, unit).known, unit.block, target, replace(pace, left=pace.left * share)
        )

    def make_for(self, state: State, unit: Unit, point: Point, within: float) -> March:
        """This turn's part of the way to a place."""
        return plan_journey(self.field(state, unit).known, unit.block, point, self.pace(state, unit))

    def order_for(self, unit: Unit, done: March, exactly: bool = False) -> Order:
        """The order that gives a march. With `exactly`, it goes no further even if there is move to spare."""
        return Move(unit.id, done.steps if exactly else done.asked)

    def together(self, orders: Sequence[Order]) -> Order | None:
        """Several units' moves as one order, in a game that has too many to give them one by one."""
        return None

    def charge_reach(self, state: State, unit: Unit) -> float:
        """The most inches at which `charge` could find a way."""
        return self.pace(state, unit).left

    def ways_through(self, state: State, unit: Unit) -> list[Order]:
        """Changes of formation that might get a unit past whatever has stopped it, the best first."""
        wide = unit.block.width > 2 * unit.block.depth / 3
        return [Reform(unit.id, unit.block.files - 1)] if wide else []

    def turn(self, state: State, unit: Unit, degrees: float) -> DragPlan:
        done = march(self.field(state, unit), unit.block, [Wheel(degrees)], self.pace(state, unit))
        plan = self.plan_of(state, unit, done)
        if done.steps and not done.charged:
            return plan._replace(note=f"{step_words(done.steps[0]).capitalize()}: {plan.note}")
        return plan

    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan:
        """Plans for the first unit alone. A subclass says how several move together."""
        unit = units[0]
        field, pace = self.field(state, unit), self.pace(state, unit)
        # Troops with a reach must be able to stop inside it without being drawn into contact.
        snap = 0.1 if pace.reach else SNAP
        aimed = None if drag.keep_facing else nearest_enemy(state, field, drag.pointer, snap)
        if aimed and (charge := self.charge(state, unit, aimed, drag.pointer)):
            return charge
        goal = along(unit.block.pose.point, drag.offset, 1)
        done = plan_move(field, unit.block, goal, pace, drag.keep_facing)
        if drag.assisted and not aimed:
            done = round_slow_ground(field, unit.block, goal, pace, done)
        if not (drag.keep_facing or done.charged):
            faced = field.room_to_slide((done.block.front,), done.block.pose.forward, snap)[1]
            near = (faced and faced.block) or (done.obstacle and done.obstacle.block)
            fresh = field.enemies - {foe.id for foe in state.foes(unit)}
            if near and near in fresh and (charge := self.charge(state, unit, near, drag.pointer)):
                return charge
        plan = self.plan_of(state, unit, done)
        if aimed and not done.charged and done.exhausted and plan.order:
            short = words.inches(max(0.1, distance(done.block, state.units[aimed].block)))
            return plan._replace(warning=f"{plan.warning}: {short} short of {state.units[aimed].name}")
        return plan


def _is_sound(step: Step) -> bool:
    match step:
        case Go(inches):
            return 0 <= inches < 1e6
        case Wheel(degrees):
            return abs(degrees) <= 360
        case Face(toward):
            return toward is not Arc.FRONT


def nearest_enemy(state: State, field: Obstacles, point: Point, inches: float) -> str | None:
    name = state.base_index.nearest(point, inches)
    return name if name in field.enemies else None
