"""Opening the sealed orders: reading them out, and readying each unit to move."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from board.engine.ambush import spring_ambushes
from board.engine.orders import Refusal, UnitOrder, WrittenOrder
from board.engine.play import NoDice, Play
from board.engine.state import State, Unit
from board.engine.visibility import view_of
from board.engine.written_orders import open_orders
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.queries import DIVERTED
from board.games.chainmail.ground_costs import pace_of
from board.games.chainmail.mass.retreat import begin_flight, next_flight
from board.games.chainmail.written.course import Stage, TimedCourse, paced, tracked_stages
from board.games.chainmail.written.log import order_words, tell_orders
from board.games.chainmail.written.mover import Mover
from board.games.chainmail.written.plot import Plot, Plotter, is_fleeing, is_flight
from board.games.chainmail.written.scales import among
from board.table.march import March, glide
from board.table.sides import Side
from rules import dice

LOT = 2**30
"""The sides of the die that settles ties."""


def by_lot(state: State, names: Iterable[str]) -> list[str]:
    """Units in the order of a roll-off among them all, which settles every tie of this turn's movement."""
    if (seed := state.seed) is None:
        raise NoDice
    return sorted(names, key=lambda name: dice.throw((LOT,), seed, state.clock.turn, f"{name}/lot"))


def read_out(play: Play, plotter: Plotter) -> tuple[dict[str, WrittenOrder], dict[str, Plot]]:
    """Opens the orders. One that the referee's changes have made impossible is struck out."""
    state = play.state
    views = {side: view_of(state, side) for side in Side}
    orders, plots, told, void = {}, {}, {}, {}
    for name in by_lot(state, state.written):
        order, view = state.written[name], views[state.units[name].side]
        try:
            as_written = plotter.plot(view, order)
            told[name] = order_words(plotter, view, order, as_written)
            plots[name] = as_written
            orders[name] = order
        except Refusal as refusal:
            void[name] = str(refusal)
    open_orders(play)
    for order in orders.values():
        for part in (*order.before, *order.moves, *order.after)[:1]:
            spring_ambushes(play, part, play[order.unit].side)
    tell_orders(play, told, plots)
    for name, why in void.items():
        unit = play[name]
        play.tell(
            unit.side, state.say(unit, "{name} can't obey, and {stand}"), outcome=why, secret=unit.hidden
        )
    for name in orders if state.setup.has_creatures else ():
        with suppress(Refusal):
            plots[name] = plotter.plot(views[state.units[name].side], orders[name], opened=True)
    return orders, plots


def do_deeds(play: Play, plotter: Plotter, name: str, deeds: Sequence[UnitOrder]) -> None:
    """A deed that can no longer be done is logged, with the reason."""
    for deed in deeds:
        if name in play.state.units and not play.state.result:
            try:
                plotter.do(play, deed)
            except Refusal as refusal:
                give_up(play, play[name], str(refusal))


def give_up(play: Play, unit: Unit, why: str) -> None:
    headline = play.state.say(unit, "{name} can't finish {their} order")
    play.tell(unit.side, headline, outcome=why, secret=unit.hidden)


def mover_for(play: Play, plotter: Plotter, order: WrittenOrder, plot: Plot | None) -> Mover:
    """A unit with its course before it. One that is no longer where its order begins stands."""
    state, unit = play.state, play[order.unit]
    mover = standing_mover(state, unit)
    if plot and plot.last and plot.course.stages[0].block == unit.block:
        mover.follow(plot.course)
        mover.fleeing, mover.aloft = is_fleeing(order.moves[0]), is_flight(order.moves[0])
        mover.charging = plot.is_charge and not (plot.diverted and _is_confused(state, unit))
        mover.target = plot.last.quarry
        if plot.parts[1:]:
            mover.first_facing = plot.parts[-2].unit.block.pose.heading
        if plot.diverted:
            play.tell(
                unit.side, state.say(unit, "{name} {go} astray"), outcome=plot.diverted, secret=unit.hidden
            )
    elif _is_confused(state, unit) and not (
        state.foes(unit) or plotter.scale.movement.planner.why_fixed(state, unit)
    ):
        mover.follow(_straight_ahead(among(state, ()), plotter, unit))
        why = state.say(unit, "Confused: {they} {were} told to stand")
        play.tell(unit.side, state.say(unit, "{name} {go} astray"), outcome=why, secret=unit.hidden)
    return mover


def standing_mover(state: State, unit: Unit) -> Mover:
    course, hovering = TimedCourse([Stage(unit.block, unit.spent)]), unit.aloft and not state.foes(unit)
    level = 0 if state.setup.terrain.single_figures else state.level_of(unit)
    return Mover(
        unit.id, unit.side, course, unit.hidden, hovering, level, first_facing=unit.block.pose.heading
    )


def _is_confused(state: State, unit: Unit) -> bool:
    return any(hook.contrary(state, unit) for hook in hooks.hooks_on(state, unit))


def _straight_ahead(bare: State, plotter: Plotter, unit: Unit) -> TimedCourse:
    field, pace, start = plotter.scale.field(bare, unit), pace_of(bare, unit), Stage(unit.block, 0.0)
    way = glide(field, March(unit.block, track=(unit.block.pose,)), unit.block.pose.forward, math.inf, pace)
    stages = [start, *paced(tracked_stages(field, unit.block, way, pace), start, way.cost)]
    return TimedCourse([stage._replace(spent=unit.spent + stage.spent) for stage in stages])


def set_off(play: Play, mover: Mover) -> None:
    """Marks a unit as under way, however soon it may be stopped."""
    state, unit = play.state, play[mover.name]
    if _is_confused(state, unit):
        unit = unit.set(counters.HALTED, DIVERTED)
    if mover.is_under_way and mover.course.end.spent > mover.place.spent:
        unit = unit.set(counters.UNDER_WAY, True).set(counters.CHARGING, mover.charging)
        if mover.aloft:
            unit = replace(unit, aloft=True).set(counters.FLEW, True)
    play.put(unit)
    if mover.fleeing:
        begin_flight(play, unit, next_flight(state, unit))
