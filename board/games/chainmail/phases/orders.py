"""The phases of a simultaneous turn: its opening, each side's writing of orders, and the movement."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from board.engine.display import Action, Sighting
from board.engine.events import SetClock
from board.engine.movement.drag import DragPlan
from board.engine.orders import Attack, Order, Refusal, UnitOrder, Use, Write, WrittenOrder
from board.engine.phases import Who
from board.engine.play import Play
from board.engine.powers import Power, PowerButton
from board.engine.setting_up import roll_off
from board.engine.state import State, Unit
from board.engine.visibility import view_of
from board.engine.written_orders import UNOPENED, OrderSketch, WritingPhase, order_of, write
from board.games.chainmail.fantasy.abilities.flying import FLY, Fly
from board.games.chainmail.man.queries import so_many
from board.games.chainmail.phases.base import ChainmailPhase
from board.games.chainmail.phases.initiative import open_turn
from board.games.chainmail.phases.move import ChainmailMovePhase, all_have_moved
from board.games.chainmail.queries import troops_of
from board.games.chainmail.written import planned, writing
from board.games.chainmail.written.buttons import GUARD, Guard, army_buttons, order_buttons
from board.games.chainmail.written.drag import BlockWritingDrag, WritingDrag
from board.games.chainmail.written.log import order_words
from board.games.chainmail.written.movement import SimultaneousMove
from board.games.chainmail.written.opening import by_lot
from board.games.chainmail.written.plot import Plotter, unit_of
from board.games.chainmail.written.scales import among
from board.table.geometry import Point
from board.table.sides import Side
from rules import words

MOST_NAMED = 4
"""A warning names so many units, and counts any more."""


class TurnOpeningPhase(ChainmailPhase):
    """The weather, rallies and obedience, and the orders that the referee writes."""

    name = "Opening"

    def __init__(self, plotter: Plotter) -> None:
        super().__init__(Who.FIRST, plotter.scale)

    def listed(self, state: State) -> bool:
        return False

    def begin(self, play: Play) -> None:
        open_turn(play, self.scale)
        for who in Who:
            if not play.state.result:
                ChainmailMovePhase(who, self.scale).begin(play)
        clock, opener = play.state.clock, play.state.setup.first or Side.RED
        play.change(SetClock(replace(clock, first=opener if clock.turn % 2 else opener.other)))
        for side in Side:
            play.set(UNOPENED.of(side), True)


class OrdersPhase(ChainmailMovePhase, WritingPhase):
    name = "Orders"
    button = "Seal the orders"

    def __init__(self, who: Who, plotter: Plotter) -> None:
        super().__init__(who, plotter.scale)
        self.plotter, self.ordinary = plotter, ChainmailMovePhase(who, plotter.scale)
        self.drag_rules = self.writing = (
            BlockWritingDrag if self.scale.formation.has_ranks else WritingDrag
        )(plotter)
        self.prompt = "Drag a unit to write its march, or onto an enemy to write a charge."

    def begin(self, play: Play) -> None:
        pass

    def end(self, play: Play) -> None:
        side = self.side(play.state)
        play.tell(side, f"{side.label}'s orders are sealed")

    def can_act(self, state: State, unit: Unit) -> bool:
        """One of a crew goes with its carrier."""
        leaders = {piece.carrier for piece in state.pieces_with(unit)}
        return state.written.keys().isdisjoint({unit.id, *leaders}) and self.ordinary.can_act(state, unit)

    def idle(self, state: State) -> bool:
        """It does not depend on the orders, and a side with hidden units always has the chance to write."""
        return self.ordinary.idle(state) and not any(unit.hidden for unit in state.army(self.side(state)))

    def attacks_with(self, state: State, unit: Unit) -> bool:
        """A click on an enemy names it as the target of a unit's fire during the movement."""
        if unit.side is not self.side(state) or not troops_of(state, unit).missile or state.foes(unit):
            return False
        standing = not order_of(state, unit).moves or troops_of(state, unit).weapon == "thrown"
        return standing or self.ordinary.attacks_with(state, unit)

    def warning(self, state: State) -> str | None:
        waiting = [unit for unit in state.army(self.side(state)) if self.can_act(state, unit)]
        if not waiting:
            return None
        if len(waiting) == 1:
            return state.say(waiting[0], "{name} {have} no order, and will stand.")
        who = words.listed([unit.name for unit in waiting])
        if len(waiting) > MOST_NAMED:
            who = (
                words.count(len(waiting), "unit")
                if self.scale.formation.has_ranks
                else so_many(state, len(waiting))
            )
        return f"{who} have no orders, and will stand."

    def hint(self, state: State, chosen: Unit | None) -> str:
        if not (chosen and (plot := self.writing.plots(state).get(chosen.id))):
            shoots = chosen and self.attacks_with(state, chosen)
            return (
                "Drag to march. If it stands, click an enemy to name its target."
                if shoots
                else super().hint(state, chosen)
            )
        order = order_of(state, chosen)
        told = f"Order: {', then '.join(order_words(self.plotter, state, order, plot))}."
        if order.pause == len(order.moves):
            return f"{told}  Drag the ghost on for the second half."
        return told if order.compelled else f"{told}  Drag again to change it."

    def _as_ordered(self, state: State, unit: Unit) -> tuple[State, Unit]:
        """The table with a unit as its order leaves it."""
        plot = self.writing.plots(state).get(unit.id)
        table = plot.table if plot else state
        with suppress(Refusal):
            table = self.plotter.after_deeds(table, order_of(state, unit).after)
        return table, table.units.get(unit.id, unit)

    def offered_powers(self, state: State, unit: Unit) -> Iterator[tuple[Power, PowerButton]]:
        """A flight is offered from where the unit stands, and anything else from where its order ends."""
        table, ordered = self._as_ordered(state, unit)
        for power in *self.powers_of(table, ordered), *self.powers_of_the_table(table), Guard(self.scale):
            afresh = isinstance(power, Fly | Guard)
            if button := power.offer(state, unit) if afresh else power.offer(table, ordered):
                yield power, button

    def aiming(self, state: State, use: Use) -> Sighting | None:
        if use.unit not in state.units or use.power in (FLY, GUARD):
            return super().aiming(state, use)
        return self.ordinary.aiming(self._as_ordered(state, state.units[use.unit])[0], use)

    def drop(self, state: State, unit: Unit, point: Point) -> DragPlan | None:
        order = order_of(state, unit)
        if order.compelled or not state.survey.castle:
            return None
        with suppress(Refusal):
            table = self.plotter.after_deeds(state, order.before)
            if plan := self.ordinary.drop(table, table.unit(unit.id), point):
                return self.writing.dropped(state, plan)
        return None

    def actions(self, state: State) -> list[Action]:
        return army_buttons(state, self.scale, self.side(state))

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        ordinary = self.ordinary.unit_actions(*self._as_ordered(state, unit))
        return [*ordinary, *order_buttons(state, self.plotter, unit)]

    def obey(self, play: Play, order: Order) -> None:
        side = self.side(play.state)
        view = view_of(play.state, side)
        orders = self._orders_from(view, order)
        for written in orders:
            self.own(view, written.unit)
        write(play, side, *writing.checked(self.plotter, view, orders))

    def _orders_from(self, view: State, order: Order) -> Sequence[WrittenOrder]:
        match order:
            case Write(orders):
                return orders
            case Attack(name, target):
                return [writing.with_target(self.plotter, view, self.own(view, name), view.unit(target))]
            case Use(name, power) if power == GUARD:
                return [Guard(self.scale).order_for(view, self.own(view, name), order)]
        parts = [move for _, move in self.movement.moves_in(order)] or [order]
        if not all(isinstance(part, UnitOrder) and getattr(part, "walks", True) for part in parts):
            raise Refusal("That can't be done while orders are written.")
        return [writing.with_part(self.plotter, view, part) for part in parts if isinstance(part, UnitOrder)]

    def sketches(self, view: State) -> list[OrderSketch]:
        return [planned.sketch_of(self.plotter, view, order) for order in view.written.values()]

    def as_aiming(self, view: State, unit: Unit) -> State:
        order = order_of(view, unit)
        with suppress(Refusal):
            return self.plotter.plot(view, replace(order, moves=order.moves[: order.pause], pause=None)).table
        return view

    def as_moved(self, view: State) -> State:
        return planned.as_moved(view, self.plotter, self.side(view))

    def as_ordinary(self, view: State, order: Order) -> tuple[State, Order] | None:
        """Only for the last move of one unit's order, or the siege work that it has instead."""
        written = order.orders[0] if isinstance(order, Write) and len(order.orders) == 1 else None
        if not (written and (written.moves or written.after)):
            return None
        last = (written.moves or written.after)[-1]
        try:
            table = self.plotter.plot(view, replace(written, moves=written.moves[:-1])).table
        except Refusal:
            return None
        unit = table.units[unit_of(last)]
        table = among(table, [enemy.id for enemy in table.enemies(unit)])
        return planned.in_ordinary_move(table, self.plotter, unit.side, Who.SECOND), last


class SimultaneousMovePhase(ChainmailPhase):
    """Nobody acts in it. It ends with the roll for the side that comes first in the rest of the turn."""

    name = "Move"
    key_stem = "simultaneous-move"

    def __init__(self, plotter: Plotter) -> None:
        super().__init__(Who.FIRST, plotter.scale)
        self.plotter = plotter

    def shown_side(self, state: State) -> None:
        return None

    def begin(self, play: Play) -> None:
        with play.without_asking():
            SimultaneousMove(play, self.plotter).carry_out()

    def end(self, play: Play) -> None:
        for side in Side:
            self.scale.movement.end(play, side)
        all_have_moved(play, by_lot(play.state, play.state.units))
        if not play.state.result:
            first = roll_off(play, "first side")
            clock, outcome = (
                SetClock(replace(play.state.clock, first=first)),
                f"{first.label} aims and chooses first",
            )
            play.tell(first, "Red and Blue roll off", clock, outcome=outcome)
