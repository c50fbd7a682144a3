"""What a drag means with creatures on the table: it may take wing, or be turned aside by a spell."""

from collections.abc import Sequence
from contextlib import suppress

from board.engine.movement.drag import Drag, DragPlan, Ghost
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Order, Refusal, Use
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.fantasy.abilities.flying import FLY, flight_to, why_no_flight
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.scale import scale_of
from board.table.geometry import along
from board.table.march import March


def diverted(state: State, unit: Unit, move: Order) -> tuple[March, str] | None:
    """What a unit would do instead of a move."""
    if all(type(rule).diverts is hooks.TableRule.diverts for rule in hooks.hooks_on(state, unit)):
        return None
    return turned_aside(state, unit, scale_of(state).movement.measured(state, unit, move))


def turned_aside(state: State, unit: Unit, done: March) -> tuple[March, str] | None:
    """The way that a unit would go instead of one that has been measured, and why."""
    why = ""
    for hook in hooks.hooks_on(state, unit):
        done, why = hook.diverts(state, unit, done) or (done, why)
    return (done, why) if why else None


class FlyingDrag(MovePlanner):
    """A flier that is dragged further than it can walk takes wing."""

    def why_fixed(self, state: State, unit: Unit) -> str | None:
        reason = super().why_fixed(state, unit)
        return (
            reason
            if not (reason and creature_traits_of(state, unit).fly)
            else why_no_flight(state, unit) or None
        )

    def drag(self, state: State, units: Sequence[Unit], drag: Drag) -> DragPlan:
        unit, walking = units[0], scale_of(state).movement.planner
        afoot = [other for other in units if not walking.why_fixed(state, other)]
        plan = walking.drag(state, afoot, drag) if afoot else DragPlan(None, ())
        if len(units) > 1:
            return plan if afoot else plan._replace(warning="Fliers are moved one at a time")
        goal = along(unit.block.centre, drag.offset, 1)
        short = not plan.order or plan.warning.startswith(("Out of move", "Stopped"))
        if short and not why_no_flight(state, unit):
            with suppress(Refusal):
                flown = flight_to(state, unit, goal, drag.pointer)
                ghost = Ghost(unit.id, flown.block, (unit.block.pose, flown.block.pose), flown.inches)
                return DragPlan(Use(unit.id, FLY, goal, drag.pointer), (ghost,), flown.note)
        with suppress(Refusal):
            if plan.order and (instead := diverted(state, unit, plan.order)):
                return DragPlan(
                    plan.order, (Ghost(unit.id, instead[0].block, instead[0].track),), warning=instead[1]
                )
        return plan
