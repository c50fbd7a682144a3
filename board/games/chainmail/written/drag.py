"""What a drag means while orders are written: it plans an ordinary move, and writes that down."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from board.engine.assault.crews import leaders_of
from board.engine.events import Put, SetWritten, changed
from board.engine.movement.block_planning import BlockPlanner
from board.engine.movement.drag import Drag, DragPlan, Ghost
from board.engine.movement.planning import SNAP, MovePlanner, nearest_enemy
from board.engine.orders import Move, Order, Refusal, UnitOrder, Use, Walks, Write, WrittenOrder
from board.engine.state import State, Unit, once_a_position
from board.engine.written_orders import order_of
from board.games.chainmail.written.planned import ghost_of
from board.games.chainmail.written.plot import Plot, Plotter, moves_last, standing_friends, unit_of
from board.games.chainmail.written.scales import among
from board.games.chainmail.written.writing import why_no_orders
from board.table.block import Block
from board.table.geometry import Point, along, bounds_meet
from board.table.march import Go
from board.table.meeting import overlaps
from rules import words

PRESSING = 0.05
"""Inches by which a march into contact is written to go beyond the touch."""
Planning = Callable[[State, Sequence[Unit]], DragPlan]
"""Plans an ordinary move for some units on a table."""


class WritingDrag(MovePlanner):
    def __init__(self, plotter: Plotter) -> None:
        self.plotter, self.ordinary = plotter, plotter.scale.movement.drag_rules
        super().__init__(self.ordinary.barred, self.ordinary.pace, self.ordinary.halt)
        self.plots = once_a_position(self._plots)

    def __reduce__(self) -> tuple[type["WritingDrag"], tuple[Plotter]]:
        """It is sent to another process to plan a large selection's routes, and `plots` can't be."""
        return type(self), (self.plotter,)

    def _plots(self, view: State) -> dict[str, Plot]:
        plots = {}
        for name, order in view.written.items():
            with suppress(Refusal):
                plots[name] = self.plotter.plot(view, order)
        return plots

    def why_fixed(self, state: State, unit: Unit) -> str | None:
        return why_no_orders(state, unit) or self.ordinary.why_fixed(state, unit)

    def pivot(self, block: Block, handle: int) -> Point:
        return self.ordinary.pivot(block, handle)

    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan:
        """Dropped on an enemy, it is a charge. A march goes round its friends' ghosts, if it can."""
        units = leaders_of(state, units) or units
        at_enemy = not drag.keep_facing and nearest_enemy(
            state, self.field(state, units[0]), drag.pointer, SNAP
        )
        kept = [self._kept(state, unit, drag.from_ghost, restart=bool(at_enemy)) for unit in units]
        origin = units[0].block.pose.point

        def planning(table: State, bases: Sequence[Unit]) -> DragPlan:
            gone = bases[0].block.pose.x - origin[0], bases[0].block.pose.y - origin[1]
            offset, *waypoints = (along(point, gone, -1) for point in (drag.offset, *drag.waypoints))
            return self.ordinary.drag(table, bases, drag._replace(offset=offset, waypoints=tuple(waypoints)))

        if at_enemy:
            solid = [*standing_friends(state, units[0]), *(enemy.id for enemy in state.enemies(units[0]))]
            return self._written(state, kept, planning, solid)
        plan = self._written(state, kept, planning, None)
        if not plan.warning:
            return plan

        def shortfall(other: DragPlan) -> float:
            ghost = next((ghost for ghost in other.ghosts if other.order and ghost.unit == units[0].id), None)
            return math.dist(ghost.block.pose.point, along(origin, drag.offset, 1)) if ghost else math.inf

        direct = self._written(state, kept, planning, [])
        return direct if shortfall(direct) < shortfall(plan) - SNAP else plan

    def turn(self, state: State, unit: Unit, degrees: float) -> DragPlan:
        """At the end of its order."""
        (unit,) = leaders_of(state, [unit]) or [unit]

        def planning(table: State, bases: Sequence[Unit]) -> DragPlan:
            return self.ordinary.turn(table, bases[0], degrees)

        return self._written(state, [order_of(state, unit)], planning, [])

    def wheel_line(self, state: State, units: Sequence[Unit], degrees: float) -> DragPlan:
        afresh = [self._kept(state, unit, from_ghost=False, restart=True) for unit in units]
        return self._written(
            state, afresh, lambda table, line: self.ordinary.wheel_line(table, line, degrees), []
        )

    def dress(self, state: State, units: Sequence[Unit]) -> DragPlan:
        afresh = [self._kept(state, unit, from_ghost=False, restart=True) for unit in units]
        return self._written(state, afresh, self.ordinary.dress, [])

    def dropped(self, state: State, plan: DragPlan) -> DragPlan:
        """The plan of an ordinary drop on a wall or a ladder, written in place of its unit's march."""
        if not isinstance(part := plan.order, UnitOrder):
            return plan
        unit = state.units[unit_of(part)]
        order = replace(order_of(state, unit), moves=(), after=(), pause=None, ward="")
        if self.plotter.is_move(state, unit, part):
            return self._drawn(state, plan, [replace(order, moves=(part,))])
        return plan._replace(order=Write((replace(order, after=(part,)),)))

    def _kept(self, state: State, unit: Unit, from_ghost: bool, restart: bool) -> WrittenOrder:
        """What a drag leaves of a unit's order.

        Dragging the ghost rewrites the marching since the last change of formation or pause. Dragging the
        unit itself keeps only the changes that it is to make where it stands.
        """
        order, plot = replace(order_of(state, unit), ward=""), self.plots(state).get(unit.id)
        if not order.moves:  # what it was to do last was its whole move
            order = replace(order, after=())
        changes = [part.change is not None for part in plot.parts] if plot and not restart else []
        if from_ghost and not restart:
            count = max([order.pause or 0, *(number + 1 for number, change in enumerate(changes) if change)])
            kept = replace(order, moves=order.moves[:count])
        else:
            pause = 0 if order.pause == 0 and not restart else None
            kept = replace(order, moves=order.moves[: len(list(takewhile(bool, changes)))], pause=pause)
        with suppress(Refusal):
            table = self.plotter.plot(state, kept).table
            if not self.ordinary.why_fixed(table, table.units[unit.id]):
                return kept
        return replace(order, moves=(), pause=None)

    def _written(
        self, state: State, kept: Sequence[WrittenOrder], planning: Planning, solid: Sequence[str] | None
    ) -> DragPlan:
        """The plan that adds a move to some orders. If `solid` is None, friends' ghosts are in the way."""
        orders = {order.unit: order for order in kept}
        try:
            bases = [self.plotter.plot(state, order).table.units[order.unit] for order in kept]
        except Refusal as refusal:
            return DragPlan(None, (), warning=str(refusal))
        table = changed(self.plotter.after_deeds(state, kept[0].before), map(Put, bases))
        if solid is None:
            friends = self._friends_at_their_ghosts(state, bases)
            table, solid = changed(table, map(Put, friends)), [friend.id for friend in friends]
        table = among(table, {*solid, *orders})
        if not bases[1:] and (reason := self.ordinary.why_fixed(table, bases[0])):
            return DragPlan(None, (), warning=reason)
        plan, others = planning(table, bases), among(table, set(solid) - orders.keys())
        written = [
            replace(orders[name], moves=(*orders[name].moves, self._exact(others, table.units[name], move)))
            for name, move in (self._parts(plan.order) if plan.order else ())
        ]
        return self._drawn(state, plan, written) if written else plan._replace(order=None)

    def _friends_at_their_ghosts(self, state: State, bases: Sequence[Unit]) -> list[Unit]:
        """But for any that is to take the place of one of these."""
        plots, names = self.plots(state), {base.id for base in bases}
        others = (friend for friend in state.army(bases[0].side) if friend.id not in names)
        ends = (
            friend.on(plots[friend.id].table.units[friend.id].block) if friend.id in plots else friend
            for friend in others
        )
        return [
            friend
            for friend in ends
            if not any(
                bounds_meet(friend.block.extent, base.block.extent) and overlaps(friend.block, base.block)
                for base in bases
            )
        ]

    def _parts(self, order: Order) -> list[tuple[str, UnitOrder]]:
        if isinstance(order, Use):
            return [(order.unit, order)]
        moves = self.plotter.scale.movement.moves_in(order)
        return [(name, move) for name, move in moves if isinstance(move, Move | Walks)]

    def _exact(self, table: State, unit: Unit, move: UnitOrder) -> UnitOrder:
        """A march that is stopped by a unit is written to end there, where its ghost is."""
        if isinstance(move, Move) and not move.charge:
            with suppress(Refusal):
                way = self.plotter.scale.movement.measured(table, unit, move)
                if way.obstacle and way.obstacle.block:
                    return Move(unit.id, (*way.steps, Go(PRESSING)) if way.charged else way.steps)
        return move

    def _drawn(self, state: State, plan: DragPlan, orders: Sequence[WrittenOrder]) -> DragPlan:
        """With the ghosts of the whole orders, and a warning if they cross friends who are to stand."""
        table = changed(state, [SetWritten(tuple(orders))])
        first = table.units[orders[0].unit]
        standing = {name: table.units[name].block for name in standing_friends(table, first)}
        sound, ghosts, crossed, refusal = list[WrittenOrder](), list[Ghost](), list[str](), ""
        for order in orders:
            try:
                plot = self.plotter.plot(table, order)
            except Refusal as reason:
                refusal = str(reason)
                continue
            try:
                self.plotter.after_deeds(plot.table, order.after)
            except Refusal:
                order = replace(order, after=())
            sound.append(order)
            ghosts += filter(None, [ghost_of(plot, order.unit)])
            unit = plot.table.units[order.unit]
            if not (plot.is_charge or unit.aloft or moves_last(plot.table, unit)):
                crossed += plot.course.crosses(standing)
        if not sound:
            return DragPlan(None, plan.ghosts, warning=refusal)
        names = list(dict.fromkeys(table.units[name].group or table.units[name].name for name in crossed))
        warning = f"The way crosses {words.listed(names)}, with no order to move" if names else plan.warning
        return DragPlan(Write(tuple(sound)), tuple(ghosts), plan.note, warning)


class BlockWritingDrag(WritingDrag, BlockPlanner):
    """For troops in ranks, whose marches take waypoints."""
