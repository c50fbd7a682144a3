"""What a drag means for troops in ranks: lines, waypoints, and falling in beside or behind a friend."""

import math
from collections.abc import Sequence
from dataclasses import replace

from board.engine.movement.drag import Drag, DragPlan, berth_words, friends_of
from board.engine.movement.line_planning import GroupMove
from board.engine.movement.planning import SNAP, MovePlanner, nearest_enemy
from board.engine.state import State, Unit
from board.table.alongside import berths_near
from board.table.block import Block
from board.table.charging import plan_charge
from board.table.exact_ways import EXACT, march_to
from board.table.geometry import Pose, along, turn_between
from board.table.march import March, march
from board.table.route import plan_move


class BlockPlanner(MovePlanner):
    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan:
        if top := state.survey.castle and state.survey.castle.top_under(units[0].block):
            # It keeps its facing up there, and on a wall it slides along.
            run = Pose(0, 0, top.heading)
            offset = run.at(run.local(drag.offset)[0], 0) if top.is_wall else drag.offset
            drag = Drag(offset, drag.pointer, keep_facing=True)
        if len(units) > 1:
            return GroupMove(self, state, units).drag(drag)
        if drag.waypoints:
            return self.plan_of(state, units[0], self._by_waypoints(state, units[0], drag))
        return (drag.assisted and self._fall_in(state, units[0], drag)) or super().drag(state, units, drag)

    def wheel_line(self, state: State, units: Sequence[Unit], degrees: float) -> DragPlan:
        return GroupMove(self, state, units).wheel(degrees)

    def dress(self, state: State, units: Sequence[Unit]) -> DragPlan:
        return GroupMove(self, state, units).dress()

    def _by_waypoints(self, state: State, unit: Unit, drag: Drag) -> March:
        """Each leg is planned from the end of the last, and then the whole is priced as one move."""
        field, pace = self.field(state, unit), self.pace(state, unit)
        enemy = None if drag.keep_facing else nearest_enemy(state, field, drag.pointer, SNAP)
        done = March(unit.block)
        for number, offset in enumerate((*drag.waypoints, drag.offset)):
            left, leg = replace(pace, left=pace.left - done.cost, least=0.0), None
            if enemy and number == len(drag.waypoints):
                leg = plan_charge(field, done.block, enemy, left, drag.pointer)
            goal = along(unit.block.pose.point, offset, 1)
            leg = leg or plan_move(field, done.block, goal, left, drag.keep_facing)
            done = march(field, unit.block, (*done.asked, *leg.asked), pace)
            if done.stopped:
                break
        return done

    def _fall_in(self, state: State, unit: Unit, drag: Drag) -> DragPlan | None:
        """The move into a place by a friend, if the drag ends near one that the unit can reach."""
        field, pace = self.field(state, unit), self.pace(state, unit)
        if nearest_enemy(state, field, drag.pointer, SNAP):
            return None
        for berth in berths_near(unit.block.moved(drag.offset), friends_of(state, [unit])):
            if math.dist(berth.block.pose.point, unit.block.pose.point) < SNAP:
                continue  # it is leaving that place
            ahead = _level_with(unit.block, berth.block.pose) if pace.drill else None
            for goal in filter(None, (ahead, berth.block.pose)):
                done = march_to(field, unit.block, goal, pace) if field.fits(unit.block.at(goal)) else None
                if done and not done.stopped:
                    plan = self.plan_of(state, unit, done)
                    return plan._replace(note=f"{berth_words(state, berth)}: {plan.note}")
        return None


def _level_with(block: Block, place: Pose) -> Pose | None:
    """The pose straight ahead that is next to a place, where turning is too dear to close a small gap."""
    right, ahead = block.pose.local(place.point)
    parallel = abs(turn_between(block.pose.heading, place.heading)) <= EXACT
    return block.pose.shifted(0, ahead) if parallel and abs(right) <= 1 else None
