"""Turning a move chosen in the simulator into an order, and finding where it would really end."""

import dataclasses
import math
from abc import ABC, abstractmethod
from typing import NamedTuple

from msgspec.structs import replace

from board.bot.model.estimator import estimator_of
from board.bot.moves.choices import BY_ROUTE, STAND, Choices
from board.bot.moves.frontage import fronts_to_shoot_from
from board.bot.player import STUCK
from board.bot.simulator.boxes import FRONT, Box, quarter
from board.bot.simulator.records import NOBODY, Candidate
from board.engine.door import rehearse, why_not
from board.engine.events import Put, changed
from board.engine.games import referee_of
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Move, Order, Reform, Refusal, Walks
from board.engine.state import Unit
from board.table.block import ARCS, Block
from board.table.contact import distance, touches
from board.table.geometry import Point, Pose, bearing
from board.table.march import Face, Go, March, Step, Wheel, march
from board.table.walk import facing, legs_through, walk_legs

TRIES = 6
"""The moves that are tried on the real table for one unit, before it settles for the best that has worked."""
ASTRAY, ASKEW = 0.6, 0.985
"""A move is scored again if it ends so many inches from where it was to, or faces off by this cosine."""
DETOUR, DRILLED_DETOUR = 2.0, 20.0
"""What a step round an obstacle adds to a score, since it need not look like progress. It is more for a
block that pays to turn, which may spend a whole move in getting clear."""
INSTANT = 1e-3
"""What is added to the cost of an attack, since a move that costs nothing is to stand."""


class BuiltOrder(NamedTuple):
    order: Order | None
    """None to stand."""
    move: Candidate
    """As the referee has measured it."""
    goes_on: bool = False
    """Its attack is still to be ordered."""


def _ending(move: Candidate, block: Block) -> Candidate:
    (x, y), (fx, fy) = block.centre, block.pose.forward
    return replace(
        move, x=x, y=y, fx=fx, fy=fy, half=block.width / 2, deep=block.depth / 2, files=block.files
    )


def _pose_of(move: Candidate) -> Pose:
    return Pose(move.x, move.y, bearing((0, 0), (move.fx, move.fy))).shifted(0, move.deep)


def _is_charge(order: Order) -> bool:
    if isinstance(order, Walks):
        return any(walk.charge for walk in order.walks)
    return isinstance(order, Move) and order.charge


def _is_as_planned(made: Candidate, planned: Candidate) -> bool:
    near = math.dist((made.x, made.y), (planned.x, planned.y)) < ASTRAY or made.target != NOBODY
    alike = (made.side, made.charge, made.blind) == (planned.side, planned.charge, planned.blind)
    full = made.contact > planned.contact - ASTRAY and made.fx * planned.fx + made.fy * planned.fy > ASKEW
    return near and alike and full


class OrderBuilder(ABC):
    """Makes orders for one unit. A subclass gives the marches and attacks of each formation."""

    def __init__(self, choices: Choices, planner: MovePlanner) -> None:
        self.choices, self.planner = choices, planner
        self.view, self.unit = choices.simulation.view, choices.unit
        self._troops_block_shots = bool(planner.pace(self.view, self.unit).drill)
        """They do in Chainmail. Where they don't, the simulator is seldom wrong about a shot."""
        self.stuck = False
        """Whether even the engine's route has been found to lead nowhere."""
        self._built: dict[int, BuiltOrder] = {}
        """The choices that have been found to work, by their numbers."""
        self._sought: set[int] = set()
        """The enemies into whom the referee has been asked for a way."""
        self._has_sought_detour = False

    def best(self) -> tuple[int, BuiltOrder]:
        """The best of the choices that can really be made, and its number."""
        choices, built = self.choices, self._built
        for attempt in range(TRIES):
            if (number := choices.best) in built:
                break
            planned, bonus = choices.move(number), choices.bonus(number)
            made = self.order_for(planned) if number != STAND else self._standing(planned)
            if made and _is_as_planned(made.move, planned):
                built[number] = made
            else:
                choices.drop(number)
                self._add(made, bonus)
                if choices.simulation.seeks_ways_in and not (made and choices.best in built):
                    self._add(self._referees_attack(planned.target), bonus)
            idle = planned.mark == planned.target == NOBODY and (choices.stays(number) or number not in built)
            baulked = bool(self.view.setup.objectives) and attempt >= TRIES // 2 and not built
            if idle and not self._has_sought_detour and (baulked or choices.is_held_up()):
                self._add_detour()
        built.setdefault(STAND, BuiltOrder(None, choices.move(STAND)))
        number = max(built, key=choices.scores.__getitem__)
        return number, built[number]

    def _add(self, made: BuiltOrder | None, bonus: float) -> int | None:
        if made and (number := self.choices.add(made.move, bonus)):
            self._built[number] = made
            return number
        return None

    def _add_detour(self) -> None:
        drilled = self.choices.is_drilled
        number = self._add(self._detour(), DRILLED_DETOUR if drilled else DETOUR)
        if number and drilled:
            self.choices.count_as_progress(number)

    def _referees_attack(self, row: int) -> BuiltOrder | None:
        """The way in that a player would get by dragging the unit onto an enemy. Each is sought once."""
        view, unit, target = self.view, self.unit, self.choices.unit_at(row)
        if not target or row in self._sought or view.foes(unit):
            return None
        self._sought.add(row)
        plan = self.planner.charge(view, unit, target.id)
        if not (plan and plan.order):
            return None
        ghost, stand = plan.ghosts[0], self.choices.move(STAND)
        move = replace(stand, cost=ghost.cost + INSTANT, target=row, charge=_is_charge(plan.order))
        return BuiltOrder(plan.order, self._meeting(_ending(move, ghost.block), ghost.block, target))

    def order_for(self, move: Candidate) -> BuiltOrder | None:
        try:
            if target := self.choices.unit_at(move.target):
                return self._attack(move, target)
            done = self._march(move)
        except Refusal:
            return None
        if done.charged or not self._is_a_move(done) or (done.obstacle and done.inches < STUCK):
            return None
        made = replace(_ending(move, done.block), cost=done.cost)
        order = self.planner.order_for(self.unit, done, exactly=done.stopped)
        return BuiltOrder(order, self._sighted(made, done.block) if self._troops_block_shots else made)

    def _standing(self, move: Candidate) -> BuiltOrder:
        return BuiltOrder(None, self._sighted(move, self.unit.block))

    def _sighted(self, move: Candidate, block: Block) -> Candidate:
        """Asks the referee about a shot that is in any doubt."""
        view, unit = self.view, self.unit
        if move.mark == NOBODY or (move.clear_shot and not view.setup.has_creatures):
            return move
        if block is not unit.block:
            view = changed(view, [Put(unit := unit.on(block))])
        return replace(move, blind=not referee_of(view).has_target(view, unit))

    def _detour(self) -> BuiltOrder | None:
        """By the engine's own route, for when the straight way is barred."""
        focus, unit = self.choices.focus, self.unit
        self._has_sought_detour = True
        done = self.planner.make_for(self.view, unit, (focus.goal_x, focus.goal_y), 1.0)
        self.stuck = done.inches < STUCK and not done.exhausted
        if self.stuck or done.charged or not self._is_a_move(done):
            return None
        move = replace(self.choices.move(STAND), cost=done.cost, inches=done.inches, face=BY_ROUTE)
        return BuiltOrder(self.planner.order_for(unit, done), _ending(move, done.block))

    def _is_a_move(self, done: March) -> bool:
        return done.block != self.unit.block

    @abstractmethod
    def _march(self, move: Candidate) -> March:
        """The real march to a move's place. May raise Refusal."""

    @abstractmethod
    def _attack(self, move: Candidate, target: Unit) -> BuiltOrder | None:
        """The attack, or its first part, if there is a way in. May raise Refusal."""

    @abstractmethod
    def _meeting(self, move: Candidate, block: Block, target: Unit) -> Candidate:
        """An attack that ends on a block, with the side that it strikes and the breadth of the contact."""


def _steps_of(move: Candidate) -> list[Step]:
    steps: list[tuple[object, Step]] = [
        (move.face, Face(ARCS[move.face])),
        (move.run_up, Go(move.run_up, ARCS[move.run_toward])),
        (move.wheel, Wheel(math.degrees(move.wheel))),
        (move.inches, Go(move.inches, ARCS[move.toward])),
    ]
    return [step for wanted, step in steps if wanted]


class BlockOrders(OrderBuilder):
    def best(self) -> tuple[int, BuiltOrder]:
        for files in fronts_to_shoot_from(self.choices.simulation, self.unit):
            self._add(self._reformed(files), self.choices.bonus(STAND))
        return super().best()

    def _reformed(self, files: int) -> BuiltOrder | None:
        """None unless the change can be made now."""
        try:
            after = rehearse(self.view, order := Reform(self.unit.id, files))
        except Refusal:
            return None
        if not after or (unit := after.units[self.unit.id]).block.files != files:
            return None
        move = replace(self.choices.move(STAND), cost=unit.spent + INSTANT)
        return BuiltOrder(order, _ending(move, unit.block))

    def order_for(self, move: Candidate) -> BuiltOrder | None:
        """A facing that costs more than is left is begun now, and finished in the next turn."""
        view, unit, facing = self.view, self.unit, Face(ARCS[move.face])
        if move.face != FRONT and move.target == NOBODY:
            pace = self.planner.pace(view, unit)
            if pace.drill and pace.face_price((), facing.toward) > pace.left + INSTANT:
                order = Move(unit.id, (facing,))
                return None if why_not(view, order) else BuiltOrder(order, move)
        return super().order_for(move)

    def _is_a_move(self, done: March) -> bool:
        """A hair's breadth is no step, and the referee would refuse it."""
        return bool(done.steps) and super()._is_a_move(done)

    def _march(self, move: Candidate) -> March:
        """One that was to leave a shot stops at half of its move, if the ground proves dearer."""
        view, unit, steps = self.view, self.unit, _steps_of(move)
        done, pace = self.planner.made(view, unit, steps), self.planner.pace(view, unit)
        half = (pace.left - unit.spent) / 2 - INSTANT
        if move.mark != NOBODY and move.cost <= half < done.cost:
            field, pace = self.planner.field(view, unit), dataclasses.replace(pace, left=half)
            done = march(field, unit.block, steps, pace)
        return done

    def _attack(self, move: Candidate, target: Unit) -> BuiltOrder | None:
        view, unit, planner = self.view, self.unit, self.planner
        if move.goes_round:
            done = self._march(move)
            return None if done.stopped else BuiltOrder(planner.order_for(unit, done), move, goes_on=True)
        if move.files != unit.block.files and move.face == FRONT:
            return BuiltOrder(Reform(unit.id, move.files), move, goes_on=True)
        pace = (move.charge and referee_of(view).charge_pace(view, unit)) or planner.pace(view, unit)
        done = march(
            planner.field(view, unit), unit.block, [*_steps_of(move), Go(pace.left + pace.least)], pace
        )
        order = Move(unit.id, done.asked, charge=move.charge)
        if done.charged != target.id or (move.charge and why_not(view, order)):
            return None
        made = replace(_ending(move, done.block), cost=done.cost + INSTANT)
        return BuiltOrder(order, self._meeting(made, done.block, target))

    def _meeting(self, move: Candidate, block: Block, target: Unit) -> Candidate:
        found = touches(block, target.block)
        side = found[0].enemy_side if found else target.block.frame.quarter_of(self.unit.block.pose.point)
        return replace(move, side=ARCS.index(side), contact=max(0.1, len(found) * block.base[0]))


class FigureOrders(OrderBuilder):
    def _standing(self, move: Candidate) -> BuiltOrder:
        """He turns to his quarry for nothing."""
        (fx, fy), unit = self.unit.block.pose.forward, self.unit
        turned = fx * move.fx + fy * move.fy < ASKEW and not self.view.foes(unit) and self.order_for(move)
        return turned or super()._standing(move)

    def _march(self, move: Candidate) -> March:
        view, unit, planner = self.view, self.unit, self.planner
        done, field = March(unit.block, track=(unit.block.pose,)), planner.field(view, unit)
        if move.goes_round:
            done = self._walked([(move.via_x, move.via_y), (move.x, move.y)], charge=False)
        elif move.cost:
            done = planner.make_for(view, unit, (move.x, move.y), 0.0)
        return facing(field, done, _pose_of(move).at(0, 100))

    def _walked(self, points: list[Point], charge: bool) -> March:
        view, unit = self.view, self.unit
        pace = (charge and referee_of(view).charge_pace(view, unit)) or self.planner.pace(view, unit)
        return walk_legs(
            self.planner.field(view, unit), unit.block, legs_through(unit.block, points, True), pace
        )

    def _attack(self, move: Candidate, target: Unit) -> BuiltOrder | None:
        view, unit = self.view, self.unit
        done = self._walked([(move.x, move.y)], charge=True) if move.charge else self._march(move)
        done = facing(self.planner.field(view, unit), done, target.block.centre)
        order = self.planner.order_for(unit, replace(done, charged=target.id if move.charge else None))
        if distance(done.block, target.block) > estimator_of(view).reach or (
            move.charge and why_not(view, order)
        ):
            return self._attack(replace(move, charge=False), target) if move.charge else None
        made = replace(_ending(move, done.block), cost=done.cost + INSTANT)
        return BuiltOrder(order, self._meeting(made, done.block, target))

    def _meeting(self, move: Candidate, block: Block, target: Unit) -> Candidate:
        side = quarter(Box(*target.block.centre, *target.block.pose.forward, 0, 0), *block.centre)
        return replace(move, side=side, contact=block.width / 2)


def builder_for(choices: Choices, planner: MovePlanner) -> OrderBuilder:
    return (BlockOrders if choices.simulation.referee.formation.has_ranks else FigureOrders)(choices, planner)
