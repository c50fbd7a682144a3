"""The buttons that only written orders have: rubbing out, fire orders, split moves and guarding."""

from msgspec.structs import replace

from board.engine.display import Action
from board.engine.orders import Refusal, Use, Write, WrittenOrder
from board.engine.powers import PlannedUse, Power, PowerButton, PowerRange
from board.engine.state import State, Unit
from board.engine.written_orders import order_of, write
from board.games.chainmail.fantasy.queries import unit_at
from board.games.chainmail.queries import troops_of
from board.games.chainmail.scale import Scale
from board.games.chainmail.written.charges import why_no_guard
from board.games.chainmail.written.plot import Plotter
from board.table.sides import Side
from rules import words
from rules.chainmail.written_orders import WRITTEN

GUARD = "guard"


def _guarding(order: WrittenOrder, ward: Unit) -> WrittenOrder:
    return WrittenOrder(order.unit, before=order.before, ward=ward.id, commander=order.commander)


def order_buttons(state: State, plotter: Plotter, unit: Unit) -> list[Action]:
    order, troops, actions = order_of(state, unit), troops_of(state, unit), []

    def offer(label: str, instead: WrittenOrder, tip: str) -> None:
        actions.append(Action(label, Write((instead,)), tip))

    if order.compelled:
        return []
    if unit.id in state.written:
        offer("Rub out", WrittenOrder(unit.id), "With no order, it stands  (Delete)")
    if not why_no_guard(state, plotter.scale, unit) and order.ward != unit.id:
        tip = "It stands, and at the half-move charges any enemy that is charging it"
        offer("Countercharge", _guarding(order, unit), tip)
    if troops.missile and not state.foes(unit):
        if order.hold_fire or order.fire_at:
            tip = "During the movement, it shoots at the nearest enemy, and first at one that is charging it"
            offer("Fire at will", replace(order, hold_fire=False, fire_at=""), tip)
        if not order.hold_fire:
            tip = "It saves its shots for when all have moved"
            offer("Hold fire", replace(order, hold_fire=True, fire_at=""), tip)
    if order.pause is None and not plotter.why_no_split(state, unit):
        tip = "It shoots at the half-move from where its ghost is. Then drag the ghost on"
        offer("Split here", replace(order, pause=len(order.moves), ward=""), tip)
    return actions


def army_buttons(state: State, scale: Scale, side: Side) -> list[Action]:
    army, actions = state.army(side), []
    idle = (unit for unit in army if unit.id not in state.written and not troops_of(state, unit).missile)
    if guards := tuple(
        WrittenOrder(unit.id, ward=unit.id) for unit in idle if not why_no_guard(state, scale, unit)
    ):
        tip = "All horse with no order and no missiles is to charge if charged"
        actions.append(Action("Horse on guard", Write(guards), tip, "Standing horse is to charge if charged"))
    if blanks := tuple(
        WrittenOrder(unit.id)
        for unit in army
        if unit.id in state.written and not order_of(state, unit).compelled
    ):
        actions.append(Action("Rub out all", Write(blanks), "Undo brings them back"))
    return actions


class Guard(Power):
    """Charge if charged, for the sake of a friend."""

    def __init__(self, scale: Scale) -> None:
        self.scale = scale

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if why_no_guard(state, self.scale, unit) or order_of(state, unit).compelled:
            return None
        within = words.inches(WRITTEN.ward_within)
        tip = f"It stands, and at the half-move charges any enemy that is charging one friend within {within}"
        return PowerButton(GUARD, "Guard a friend", tip, ("Click the friend to guard.",))

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        return PowerRange(unit.block.frame.outline, WRITTEN.ward_within, minor=True)

    def order_for(self, state: State, unit: Unit, use: Use) -> WrittenOrder:
        ward = (
            unit_at(state, use.at, unit.side)
            if use.at and all(abs(number) < 1e6 for number in use.at)
            else None
        )
        if ward is None:
            raise Refusal("Point at a friend.")
        if reason := why_no_guard(state, self.scale, unit, ward):
            raise Refusal(reason)
        return _guarding(order_of(state, unit), ward)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        order = self.order_for(state, unit, use)
        ward = state.units[order.ward]
        return PlannedUse(
            lambda play: write(play, unit.side, order),
            f"Guard {ward.name}",
            (ward.block.frame.outline,),
            tint="holy",
        )
