"""Writing an order: adding to what a unit already has, and checking the whole."""

from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.events import Put, SetWritten, changed
from board.engine.orders import Command, Refusal, UnitOrder, Walks, WrittenOrder
from board.engine.play import Play
from board.engine.state import State, Unit
from board.engine.written_orders import order_of
from board.games.chainmail.mass.commanders import SUMMON, summon
from board.games.chainmail.queries import commanded, troops_of
from board.games.chainmail.written.charges import why_no_guard
from board.games.chainmail.written.plot import Plot, Plotter, is_flight, standing_friends, unit_of
from board.games.chainmail.written.scales import among


def with_part(plotter: Plotter, view: State, part: UnitOrder) -> WrittenOrder:
    """A unit's order, with an ordinary order added to it. A flight takes the place of any other move."""
    unit = view.unit(unit_of(part))
    order = order_of(view, unit)
    if isinstance(part, Command) and part.what == SUMMON:
        if order.commander:
            raise Refusal(f"The commander is already to ride to {unit.name}.")
        return replace(order, commander=True)
    if is_flight(part):
        return replace(order, moves=(part,), pause=None, ward="")
    if plotter.is_move(view, unit, part):
        return replace(order, moves=(*order.moves, part), ward="")
    if order.moves or order.after or plotter.is_siege_work(view, unit, part):
        return replace(order, after=(*order.after, part), ward="")
    return replace(order, before=(*order.before, part))


def with_target(plotter: Plotter, view: State, unit: Unit, enemy: Unit) -> WrittenOrder:
    """A unit's order, with an enemy named for its fire. One that is on the move splits its move to shoot."""
    order = replace(order_of(view, unit), fire_at=enemy.id, hold_fire=False, ward="")
    only_hurls = troops_of(view, unit).weapon == "thrown" and plotter.why_no_split(view, unit)
    splits = order.moves and order.pause is None and not only_hurls
    if splits:
        return replace(order, pause=len(order.moves))
    if order == order_of(view, unit):
        raise Refusal(view.say(unit, "{name} {are} already to shoot at {}.", enemy.name))
    return order


def why_no_orders(view: State, unit: Unit) -> str | None:
    compelled = order_of(view, unit).compelled
    return view.say(unit, "{name} will not wait for orders, and {have} {their} own.") if compelled else None


def checked(plotter: Plotter, view: State, orders: Sequence[WrittenOrder]) -> list[WrittenOrder]:
    """Those of some orders that are legal, with any that must change with them. Refuses if none is."""
    sound, refusals = list[WrittenOrder](), []
    table = changed(view, [SetWritten(tuple(order for order in orders if order.unit in view.units))])
    for order in orders:
        try:
            _check(plotter, view, table, order)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            sound.append(order)
    if not sound:
        raise refusals[0] if refusals else Refusal("Nobody was chosen.")
    summoning = [order.unit for order in sound if order.commander]
    if not summoning:
        return sound
    whole = changed(view, [SetWritten(tuple(sound))]).written.values()
    return sound + [
        replace(order, commander=False) for order in whole if order.commander and order.unit != summoning[0]
    ]


def _check(plotter: Plotter, view: State, table: State, order: WrittenOrder) -> None:
    """`table` is the view with all the new orders written."""
    unit, parts = view.unit(order.unit), (*order.before, *order.moves, *order.after)
    before = order_of(view, unit)
    if before.compelled and order != replace(before, commander=order.commander):
        raise Refusal(why_no_orders(view, unit) or "")
    if (
        order.compelled != before.compelled
        or any(isinstance(part, Walks) and len(part.walks) != 1 for part in parts)
        or any(unit_of(part) != unit.id for part in parts)
        or any(plotter.is_move(view, unit, part) for part in (*order.before, *order.after))
        or any(plotter.is_siege_work(view, unit, part) for part in order.before)
        or not all(plotter.is_move(view, unit, part) for part in order.moves)
        or any(isinstance(part, Command) and part.what == SUMMON for part in parts)
        or order.pause not in (None, *range(len(order.moves) + 1))
    ):
        raise Refusal("That is not an order that can be written.")
    plot = plotter.plot(table, order)
    plotter.after_deeds(plot.table, order.after)
    if plot.is_charge:
        _check_charge(plotter, table, order)
    if order.fire_at or order.hold_fire:
        _check_fire(view, unit, order)
    if order.ward and (order.moves or order.after or order.pause is not None):
        raise Refusal("Horse that is to charge if charged must stand.")
    if order.ward and (
        reason := why_no_guard(plot.table, plotter.scale, plot.table.unit(unit.id), view.unit(order.ward))
    ):
        raise Refusal(reason)
    if order.commander and not before.commander:
        _check_ride(plotter, plot, unit)


def _check_charge(plotter: Plotter, table: State, order: WrittenOrder) -> None:
    """It must get past the friends who are to stand."""
    start = plotter.plot(table, replace(order, moves=order.moves[:-1])).table
    unit = start.units[order.unit]
    solid = [*standing_friends(start, unit), *(enemy.id for enemy in start.enemies(unit))]
    plotter.moved_on(among(start, solid), unit, order.moves[-1])


def _check_fire(view: State, unit: Unit, order: WrittenOrder) -> None:
    if not troops_of(view, unit).missile:
        raise Refusal(view.say(unit, "{name} {have} no missiles."))
    if order.fire_at and (target := view.unit(order.fire_at)).side is unit.side:
        raise Refusal(view.say(target, "{name} {are} on the same side."))


def _check_ride(plotter: Plotter, plot: Plot, unit: Unit) -> None:
    """From where his own unit is to end."""
    table = plot.table
    if (escort := commanded(table, unit)) and escort.id != unit.id:
        moved = plotter.plot(table, order_of(table, escort)).table.units[escort.id]
        table = changed(table, [Put(moved)])
    summon(Play(table), table.units[unit.id])
