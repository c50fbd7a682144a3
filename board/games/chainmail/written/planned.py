"""A side's orders as its writer sees them: sketched on the table, or carried out as if the enemy stood."""

from contextlib import suppress

from msgspec.structs import replace

from board.engine.assault.upkeep import settle_assault
from board.engine.events import Put, changed
from board.engine.movement.drag import Ghost
from board.engine.orders import Refusal, WrittenOrder
from board.engine.phases import Who
from board.engine.play import NoDice, Play
from board.engine.state import State, Unit
from board.engine.written_orders import UNOPENED, OrderSketch
from board.games.chainmail import counters
from board.games.chainmail.mass.commanders import summon
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.written.log import deed_words
from board.games.chainmail.written.option import ALTERNATE, TURN_SEQUENCE
from board.games.chainmail.written.plot import Plot, Plotter
from board.table.sides import Side
from rules.chainmail.written_orders import WRITTEN


def ghost_of(plot: Plot, name: str) -> Ghost | None:
    """Where an order ends, with its path and its place at the pause. A charge ends at its target."""
    if plot.last is None:
        return None
    unit, half = plot.table.units[name], plot.course.at(WRITTEN.pause_at)
    cost = unit.spent - plot.course.stages[0].spent
    track = plot.last.way.track if plot.is_charge else plot.course.track
    on_the_way = plot.course.stages[0].block.pose != half.block.pose and half.spent <= unit.spent
    return Ghost(name, unit.block, track, cost, half.block if on_the_way else None)


def _with_last_deeds(plotter: Plotter, plot: Plot, order: WrittenOrder) -> Ghost | None:
    """The ghost of a unit that may then go up a wall, or the like."""
    ghost, stopped = ghost_of(plot, order.unit), plot.table.units[order.unit].block
    with suppress(Refusal):
        block = plotter.after_deeds(plot.table, order.after).unit(order.unit).block
        if block != stopped:
            ghost = ghost or Ghost(order.unit, stopped, (stopped.pose,))
            return ghost._replace(block=block, track=(*ghost.track, block.pose))
    return ghost


def sketch_of(plotter: Plotter, view: State, order: WrittenOrder) -> OrderSketch:
    try:
        plot = plotter.plot(view, order)
    except Refusal:
        return OrderSketch(order.unit, None, "can't obey")
    unit, named, ward = view.units[order.unit], view.units.get(order.fire_at), view.units.get(order.ward)
    labels = [deed_words(plotter, view, unit, deed) for deed in order.before]
    labels += [part.words for part in plot.parts if part.change and not order.moves[1:]]
    labels += [deed_words(plotter, plot.table, plot.table.units[unit.id], deed) for deed in order.after]
    marks = {
        "unbidden": order.compelled,
        "split move": order.pause is not None,
        "hold fire": order.hold_fire,
        "charge if charged": ward is unit,
        "on guard": ward is not None and ward is not unit,
        "commander": order.commander,
    }
    return OrderSketch(
        unit.id,
        _with_last_deeds(plotter, plot, order),
        ", ".join([*labels, *(mark for mark, shown in marks.items() if shown)]),
        plot.is_charge,
        named.block.centre if named else None,
        ward.block.centre if ward and ward is not unit else None,
    )


def in_ordinary_move(view: State, plotter: Plotter, side: Side, who: Who) -> State:
    """The same table in a battle without written orders, with one side to move."""
    setup = replace(view.setup, options=view.setup.options | {TURN_SEQUENCE.key: ALTERNATE})
    setup.__dict__["has_creatures"] = view.setup.has_creatures  # a view may lack the troops that tell
    first = side if who is Who.FIRST else side.other
    clock = replace(view.clock, phase=ChainmailMovePhase(who, plotter.scale).key, first=first)
    return replace(view, setup=setup, clock=clock, written={}).without(*map(UNOPENED.of, Side))


def as_moved(view: State, plotter: Plotter, side: Side) -> State:
    """Each order is carried out in its turn as an ordinary move, but with no dice, as far as it can be."""
    play = Play(in_ordinary_move(view, plotter, side, Who.FIRST))
    for order in view.written.values():
        unit = view.units[order.unit]
        if unit.side is side:
            with suppress(Refusal, NoDice):
                before = play.state
                _suppose(play, plotter, order, unit)
                if before.equipment:
                    settle_assault(play, before)
    return play.state


def _suppose(play: Play, plotter: Plotter, order: WrittenOrder, unit: Unit) -> None:
    play.state = plotter.after_deeds(play.state, order.before)
    for number in range(len(order.moves) + 1):
        if number == order.pause:
            play.put(plotter.paused(play.state, play.state.unit(unit.id)))
        if number < len(order.moves):
            free = play.state.unit(unit.id).without(counters.HALTED)
            part = plotter.moved_on(changed(play.state, [Put(free)]), free, order.moves[number])
            play.put(part.unit.set(counters.HALTED, unit.get(counters.HALTED)))
            if part.quarry:
                plotter.scale.engage(play, unit.id)
    play.state = plotter.after_deeds(play.state, order.after)
    if order.commander:
        summon(play, play.state.unit(unit.id))
