"""Turning a move chosen on the rough position into an order, and finding where it would really end."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

from msgspec.structs import replace

from board.bot.model.estimator import Assault, Effort
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.moves.options import MoveOption, effort_of
from board.bot.players.reckless import STUCK
from board.bot.scoring.score import MoveScorer
from board.engine.door import rehearse, why_not
from board.engine.events import Put, changed
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Move, Order, Reform, Refusal
from board.engine.state import State, Unit
from board.table.charging import hasty_charge, plan_charge
from board.table.contact import distance, touches
from board.table.geometry import Point, turn_between
from board.table.march import March
from board.table.walk import facing, legs_through, walk_legs

NEAR = 0.75
"""The share of its move within which a unit may find a devious way into an enemy."""
ASTRAY = 0.6
"""A move that ends so many inches from where it was planned must be judged again."""


class BuiltOrder(NamedTuple):
    order: Order
    option: MoveOption
    """The move as the referee has measured it."""
    as_planned: bool
    """Whether that is near enough what was planned."""


class OrderBuilder(ABC):
    """Makes orders for one unit. A subclass gives the marches and attacks of each formation."""

    def __init__(
        self, position: RoughPosition, view: State, unit: Unit, planner: MovePlanner, efforts: int
    ) -> None:
        """`efforts` is the number of attacks for which every way in is tried before it is given up."""
        self.position, self.view, self.unit, self.planner = position, view, unit, planner
        self.piece, self.efforts = position.pieces[unit.id], efforts
        self.stuck = False
        """Whether even the engine's route has been found to lead nowhere."""

    def check_shots(self, option: MoveOption, scorer: MoveScorer) -> bool:
        """Asks the referee about a shot that is in any doubt, and drops those that it refuses.

        Returns whether all were allowed.
        """
        piece, position = option.piece, self.position
        shoots = piece.facts.range and not option.target and option.effort is not Effort.MORE
        if not (target := shoots and scorer.best_shot(option)[1]) or position.is_clear_shot(piece, target):
            return True
        links = {placed.id: link for placed in scorer.free if (link := position.link(piece, placed)).aim}
        moved = self.unit.on(self.unit.block.at(piece.pose).formed(piece.force.files))
        view = self.view if piece is self.piece else changed(self.view, [Put(moved)])
        unseen = (
            links.keys() - {unit.id for unit in position.referee.targets(view, moved)} - position.foes.keys()
        )
        for name in unseen:
            links[name].aim = links[name].standing = links[name].shot = 0.0
        return not unseen

    def order_for(self, option: MoveOption) -> BuiltOrder | None:
        if option.target and option.assault and option.piece is self.piece:
            return self._charge(option, option.target, option.assault)
        piece = option.piece
        if option.target and option.assault and piece.pose == self.piece.pose:
            order = Reform(self.unit.id, option.assault.force.files)
            return self._then_charge(order, option, option.target, option.assault)
        try:
            done = self._march(option)
        except Refusal:
            return None
        if done.charged or done.block == self.unit.block or (done.obstacle and done.inches < STUCK):
            return None
        if option.target:
            return self._attack_after(done, option, option.target)
        made = self._built_from(done)
        off = math.dist(done.block.pose.point, piece.pose.point)
        turned = abs(turn_between(done.block.pose.heading, piece.pose.heading))
        return made._replace(as_planned=off < ASTRAY and turned < 10 and made.option.effort <= option.effort)

    def _built_from(self, done: March) -> BuiltOrder:
        facts, spent = self.piece.facts, self.unit.spent + done.cost
        files = 0 if done.block.files == self.unit.block.files else done.block.files
        piece = PlacedUnit(self.position, facts, done.block.pose, files)
        option = MoveOption(piece, done.steps, effort_of(spent, facts.move))
        return BuiltOrder(self.planner.order_for(self.unit, done, exactly=True), option, False)

    def detour_order(self, goal: Point) -> BuiltOrder | None:
        """By the engine's own route, for when the straight way is barred."""
        view, unit, planner = self.view, self.unit, self.planner
        done = planner.make_for(view, unit, goal, 1.0)
        self.stuck = done.inches < STUCK and not done.exhausted
        if self.stuck or done.block == unit.block or done.charged:
            return None
        return self._built_from(done)._replace(order=planner.order_for(unit, done))

    def _then_charge(
        self, order: Order, option: MoveOption, target: PlacedUnit, assault: Assault
    ) -> BuiltOrder | None:
        """The order to form wider or to go round, if the attack can be made after it."""
        try:
            view = rehearse(self.view, order)
        except Refusal:
            return None
        if view is None:
            return None
        unit, enemy = view.units[self.unit.id], view.units[target.id]
        if enemy in view.foes(unit):
            real = assault._replace(touching=max(1, len(touches(unit.block, enemy.block))))
            return BuiltOrder(order, option._replace(assault=real), False)
        charge = type(self)(self.position, view, unit, self.planner, 0)._charge(option, target, assault)
        return charge and charge._replace(order=order)

    @abstractmethod
    def _march(self, option: MoveOption) -> March:
        """The real march to an option's place. May raise Refusal."""

    @abstractmethod
    def _attack_after(self, done: March, option: MoveOption, target: PlacedUnit) -> BuiltOrder | None:
        """The order for a march that leads to an attack, if the attack can then be made."""

    @abstractmethod
    def _charge(self, option: MoveOption, target: PlacedUnit, assault: Assault) -> BuiltOrder | None:
        """The attack from where the unit stands, if there is a way in."""


class BlockOrders(OrderBuilder):
    def _march(self, option: MoveOption) -> March:
        return self.planner.made(self.view, self.unit, option.steps)

    def _attack_after(self, done: March, option: MoveOption, target: PlacedUnit) -> BuiltOrder | None:
        if not option.assault:
            return None
        return self._then_charge(self._built_from(done).order, option, target, option.assault)

    def _charge(self, option: MoveOption, target: PlacedUnit, assault: Assault) -> BuiltOrder | None:
        view, unit, planner = self.view, self.unit, self.planner
        charging = self.position.referee.charge_pace(view, unit) if assault.charge else None
        for pace in filter(None, (charging, planner.pace(view, unit))):
            terms = planner.field(view, unit), unit.block, target.id, pace
            done = hasty_charge(*terms)
            if not done and self.efforts and distance(unit.block, target.facts.unit.block) < pace.left * NEAR:
                done, self.efforts = plan_charge(*terms), self.efforts - (pace is not charging)
            if done:
                order = Move(unit.id, done.asked, charge=pace is charging)
                if not (order.charge and why_not(view, order)):
                    touching = max(1, len(touches(done.block, view.units[target.id].block)))
                    real = assault._replace(charge=order.charge, touching=touching)
                    end = PlacedUnit(self.position, self.piece.facts, done.block.pose)
                    return BuiltOrder(order, option._replace(assault=real, end=end), False)
        return None


class FigureOrders(OrderBuilder):
    def order_for(self, option: MoveOption) -> BuiltOrder | None:
        elsewhere = option.piece.pose != self.piece.pose
        charges = option.assault and option.assault.charge
        if option.target and charges and elsewhere and (dash := self._dash(option, option.target)):
            return dash
        return super().order_for(option)

    def _attack_after(self, done: March, option: MoveOption, target: PlacedUnit) -> BuiltOrder | None:
        return self._in_reach(done, target)

    def _charge(self, option: MoveOption, target: PlacedUnit, assault: Assault) -> BuiltOrder | None:
        plan = self.planner.charge(self.view, self.unit, target.id)
        return BuiltOrder(plan.order, option, True) if plan and plan.order else None

    def _march(self, option: MoveOption) -> March:
        piece, via = option.piece, option.via
        view, unit, planner = self.view, self.unit, self.planner
        done = March(unit.block, track=(unit.block.pose,))
        if via:
            legs = legs_through(unit.block, [via, (piece.cx, piece.cy)], turning=True)
            done = walk_legs(planner.field(view, unit), unit.block, legs, planner.pace(view, unit))
        elif math.dist((piece.cx, piece.cy), unit.block.centre) > 0.01:
            done = planner.make_for(view, unit, (piece.cx, piece.cy), 0.0)
        return facing(planner.field(view, unit), done, piece.pose.at(0, 1.0))

    def _in_reach(self, done: March, target: PlacedUnit, charge: bool = False) -> BuiltOrder | None:
        """One man's attack, from wherever his walk has ended."""
        done = facing(self.planner.field(self.view, self.unit), done, (target.cx, target.cy))
        if distance(done.block, target.facts.unit.block) > self.position.estimator.reach:
            return None
        man = PlacedUnit(self.position, self.piece.facts, done.block.pose)
        option = MoveOption(
            man, (), Effort.MORE, target, Assault(man.force, target.side_toward(man.cx, man.cy), charge)
        )
        order = self.planner.order_for(self.unit, replace(done, charged=target.id if charge else None))
        return None if charge and why_not(self.view, order) else BuiltOrder(order, option, False)

    def _dash(self, option: MoveOption, target: PlacedUnit) -> BuiltOrder | None:
        """One man's charge to a place of his choosing."""
        view, unit, end = self.view, self.unit, (option.piece.cx, option.piece.cy)
        field, pace = self.planner.field(view, unit), self.position.referee.charge_pace(view, unit)
        assert pace
        done = walk_legs(field, unit.block, legs_through(unit.block, [end], turning=True), pace)
        return self._in_reach(done, target, charge=True)
