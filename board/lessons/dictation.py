"""Writing an order down as a lesson's direction: in words where they give just that order."""

from collections.abc import Callable, Iterator

import msgspec

from board.engine.games import referee_of
from board.engine.orders import Aim, Attack, EndPhase, Move, Order, Refusal, Use
from board.engine.state import State
from board.lessons.directions import CHARGING, directed_order
from board.table.block import Arc
from board.table.errors import BadInput
from board.table.geometry import Point
from board.table.march import Face, Go, Step, Wheel

WAYS = {Arc.FRONT: "ahead", Arc.REAR: "back", Arc.LEFT: "left", Arc.RIGHT: "right"}


def direction_for(state: State, order: Order, does_the_same: Callable[[Order], bool]) -> str:
    """The plainest direction that gives an order, or another that `does_the_same`."""
    for direction in _wordings(state, order):
        try:
            directed = directed_order(state, direction).order
            if directed == order or does_the_same(directed):
                return direction
        except (BadInput, Refusal):
            continue
    return f"order {msgspec.json.encode(order).decode()}"


def _wordings(state: State, order: Order) -> Iterator[str]:
    phase = referee_of(state).phase(state)
    if isinstance(order, EndPhase):
        yield "end"
    yield from (f"press {action.label}" for action in phase.actions(state) if action.order == order)
    if unit := state.units.get(getattr(order, "unit", "")):
        pressed = (action for action in phase.unit_actions(state, unit) if action.order == order)
        yield from (f"{unit.name}: press {action.label}" for action in pressed)
        yield from (f"{unit.name}: {wording}" for wording in _unit_wordings(state, order))


def _unit_wordings(state: State, order: Order) -> Iterator[str]:
    match order:
        case Attack(target=target) if target in state.units:
            yield f"attack {state.units[target].name}"
        case Aim(at=at):
            yield f"aim at {_point(at)}"
        case Use(power=power, at=None):
            yield f"use {power}"
        case Use(power=power, at=tuple(at), to=to):
            onward = f" to {_point(to)}" if to else ""
            if name := state.base_index.nearest(at, 0.01):
                yield f"use {power} on {state.units[name].name}{onward}"
            yield f"use {power} at {_point(at)}{onward}"
        case Move(steps=steps, charge=charge):
            march = ", ".join(map(_step, steps))
            yield f"march {march}{CHARGING}" if charge else f"march {march}"


def _number(value: float) -> str:
    """Every digit, since a later order may depend on just where this one ends."""
    return repr(float(value)).removesuffix(".0")


def _point(point: Point) -> str:
    return f"{_number(point[0])}, {_number(point[1])}"


def _step(step: Step) -> str:
    match step:
        case Go(inches, toward):
            return f"{WAYS[toward]} {_number(inches)}"
        case Wheel(degrees):
            return f"wheel {_number(degrees)}"
        case Face(toward):
            return f"face {toward}"
