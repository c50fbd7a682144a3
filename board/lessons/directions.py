"""A lesson's directions, such as "Knights: charge Pikemen", turned into the orders that a mouse gives."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from board.engine.display import Action
from board.engine.games import referee_of
from board.engine.movement.drag import DRESS, Drag, DragPlan, DragRules
from board.engine.orders import Aim, Attack, EndPhase, Move, Order, Use
from board.engine.state import State, Unit
from board.files.forms import plainly
from board.files.names import key_of, nearest
from board.table.block import Arc
from board.table.errors import BadInput
from board.table.geometry import Point
from board.table.lines import is_one_line
from board.table.march import Face, Go, Step, Wheel
from board.table.sides import Side
from rules import words

NUMBER = r"-?\d{1,4}(?:\.\d+)?"
POINT = rf"({NUMBER}) ?, ?({NUMBER})"
EXACT = "order {"
"""Begins a direction that gives any order at all, written as a save has it."""
CHARGING = " as a charge"
FORMS = (
    '"end", "skip to SIDE PHASE", "press BUTTON", or a unit\'s name, a colon and one of: advance INCHES, '
    "move to X, Y, wheel DEGREES, march STEPS, charge ENEMY, attack ENEMY, aim at X, Y, use POWER, "
    "press BUTTON; "
    "or several names with commas between, a colon and one of: advance INCHES, wheel DEGREES, dress"
)


class DirectedOrder(NamedTuple):
    """An order, with what a learner needs to be shown in order to give it."""

    order: Order
    unit: str = ""
    target: str = ""
    plan: DragPlan | None = None
    """For a drag."""
    at: Point | None = None
    button: str = ""
    choice: str = ""
    """The kind to pick, where the button offers several."""
    others: tuple[str, ...] = ()
    """The rest of the line, where several units are directed together."""


def find_unit(state: State, name: str) -> Unit:
    """The unit of a name. It needs its side in front if both sides have one of that name."""
    units = state.units.values()
    found = [
        unit for unit in units if key_of(name) in (key_of(unit.name), key_of(f"{unit.side} {unit.name}"))
    ]
    found = found or [unit for unit in units if key_of(f"{unit.side} {name}") == key_of(unit.name)]
    if len(found) > 1:
        raise BadInput(f'both sides have "{name}". Put Red or Blue before the name.')
    if not found:
        hint = nearest(name, {key_of(unit.name): unit.name for unit in units})
        raise BadInput(f'there is no unit called "{name[:80]}" on the table. {hint}'.strip())
    return found[0]


def find_units(state: State, names: str) -> list[Unit]:
    """The units in a list with commas between. A name may hold commas itself, so the longest is taken."""
    parts, found = [part.strip() for part in names.split(",")], {}
    while parts:
        for count in range(len(parts), 0, -1):
            try:
                unit = find_unit(state, ", ".join(parts[:count]))
            except BadInput:
                if count == 1:
                    raise
            else:
                found[unit.id], parts = unit, parts[count:]
                break
    return list(found.values())


def phase_sought(state: State, direction: str) -> tuple[Side, str] | None:
    """The side and the phase, if the direction is to skip to one."""
    if not (found := re.fullmatch(r"skip to (red|blue) (.+)", direction.strip().lower())):
        return None
    names = list(dict.fromkeys(phase.name for phase in referee_of(state).phases(state.setup).turn))
    name = next((name for name in names if key_of(name) == key_of(found[2])), None)
    if name is None:
        raise BadInput(f"the phases of this game are {words.listed(names)}.")
    return Side(found[1]), name


def directed_order(state: State, direction: str) -> DirectedOrder:
    """The order that a direction stands for. Raises BadInput if it is none, or can't be given now."""
    if state.result:
        raise BadInput("the battle is over.")
    if direction.strip().lower().startswith(EXACT):
        return _exact_order(direction.strip()[len(EXACT) - 1 :])
    phase = referee_of(state).phase(state)
    name, _, text = " ".join(direction.split()).rpartition(":")
    verb, _, rest = text.strip().partition(" ")
    match verb.lower(), rest:
        case "end", "" if not name:
            return DirectedOrder(EndPhase(), button=phase.way_on(state))
        case "press", _ if not name:
            return _pressed(phase.actions(state), rest)
        case _ if name:
            units = find_units(state, name)
            if len(units) > 1:
                directed = _line_order(state, units, verb.lower(), rest)
            else:
                directed = _unit_order(state, units[0], verb.lower(), rest)
            if directed:
                return directed
    raise BadInput(f"this is not a direction. One can be {FORMS}.")


def _unit_order(state: State, unit: Unit, verb: str, rest: str) -> DirectedOrder | None:
    phase, pose = referee_of(state).phase(state), unit.block.pose
    if verb == "advance" and re.fullmatch(NUMBER, rest):
        return _dragged(state, unit, pose.at(0, float(rest)))
    if verb == "move" and (found := re.fullmatch(f"to {POINT}", rest)):
        return _dragged(state, unit, (float(found[1]), float(found[2])))
    if verb == "wheel" and re.fullmatch(NUMBER, rest):
        return _planned(_drag_rules(state, unit).turn(state, unit, float(rest)), unit)
    if verb == "march":
        steps = tuple(map(_march_step, rest.removesuffix(CHARGING).split(",")))
        return DirectedOrder(Move(unit.id, steps, rest.endswith(CHARGING)), unit.id)
    if verb == "charge" and (found := re.fullmatch(rf"(.+?)(?: in the ({'|'.join(Arc)}))?", rest)):
        return _charged(state, unit, find_unit(state, found[1]), Arc(found[2]) if found[2] else None)
    if verb in ("attack", "shoot", "fight"):
        target = find_unit(state, rest)
        return DirectedOrder(Attack(unit.id, target.id), unit.id, target.id)
    if verb == "aim" and (found := re.fullmatch(f"at {POINT}", rest)):
        at = float(found[1]), float(found[2])
        return DirectedOrder(Aim(unit.id, at), unit.id, at=at)
    if verb == "use" and (found := re.fullmatch(rf"(.+?)(?: (?:on|at) (.+?))?(?: to {POINT})?", rest)):
        return _used(
            state, unit, found[1], found[2], (float(found[3]), float(found[4])) if found[3] else None
        )
    if verb == "press":
        return _pressed(phase.unit_actions(state, unit), rest)._replace(unit=unit.id)
    return None


def _exact_order(text: str) -> DirectedOrder:
    try:
        order: Order = msgspec.json.decode(text, type=Order)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"this is no order: {plainly(str(error))}") from None
    return DirectedOrder(order, getattr(order, "unit", ""))


def _march_step(text: str) -> Step:
    """Such as "ahead 5.2", "left 1", "wheel -20" or "face rear"."""
    word, _, amount = text.strip().lower().partition(" ")
    ways = {"ahead": Arc.FRONT, "back": Arc.REAR, "left": Arc.LEFT, "right": Arc.RIGHT}
    if word == "face" and amount in list(Arc):
        return Face(Arc(amount))
    if word == "wheel" and re.fullmatch(NUMBER, amount):
        return Wheel(float(amount))
    if word in ways and re.fullmatch(NUMBER, amount):
        return Go(float(amount), ways[word])
    raise BadInput('the steps of a march read like "wheel -20, ahead 5.5, left 1, face rear".')


def _line_order(state: State, units: Sequence[Unit], verb: str, rest: str) -> DirectedOrder | None:
    if len({unit.side for unit in units}) > 1:
        raise BadInput("units that move together must be of one side.")
    first, *others = units
    for unit in units:
        drag_rules = _drag_rules(state, unit)
    if verb == "advance" and re.fullmatch(NUMBER, rest):
        pose = first.block.pose
        x, y = pose.at(0, float(rest))
        directed = _planned(drag_rules.drag(state, units, Drag((x - pose.x, y - pose.y), (x, y))), first)
    elif verb == "wheel" and re.fullmatch(NUMBER, rest):
        if not is_one_line({unit.id: unit.block for unit in units}):
            raise BadInput("only units that stand abreast can wheel together.")
        directed = _planned(drag_rules.wheel_line(state, units, float(rest)), first)
    elif verb == "dress" and not rest:
        directed = _planned(drag_rules.dress(state, units), first)._replace(plan=None, button=DRESS)
    else:
        return None
    return directed._replace(others=tuple(unit.id for unit in others))


def _pressed(actions: Sequence[Action], label: str) -> DirectedOrder:
    for action in actions:
        if key_of(action.label) == key_of(label):
            return DirectedOrder(action.order, button=action.label)
    offered = words.listed([f'"{action.label}"' for action in actions], "or")
    hint = f" It can be {offered}." if offered else ""
    raise BadInput(f"there is no such button just then.{hint}")


def _used(state: State, unit: Unit, label: str, mark: str | None, to: Point | None) -> DirectedOrder:
    """The order to use a power. `mark` is a point, or the name of a unit at whose middle it is aimed."""
    powers = referee_of(state).phase(state).powers(state, unit)
    kinds = [
        (key, name, button) for button in powers for key, name in button.kinds or [(button.key, button.label)]
    ]
    key, name, power = next(
        (kind for kind in kinds if key_of(label) in map(key_of, kind[:2])), ("", "", None)
    )
    if power is None:
        offered = words.listed([f'"{key}"' for key, _, _ in kinds], "or") or "nothing"
        raise BadInput(f"just then, {unit.name} can use {offered}.")
    point = re.fullmatch(POINT, mark or "")
    target = find_unit(state, mark) if mark and not point else None
    at = target.block.centre if target else None
    if point:
        at = float(point[1]), float(point[2])
    use, choice = Use(unit.id, key, at, to), name if power.kinds else ""
    return DirectedOrder(use, unit.id, target.id if target else "", at=at, button=power.label, choice=choice)


def _drag_rules(state: State, unit: Unit) -> DragRules:
    """The rules for dragging a unit now. Raises BadInput if it can't move."""
    phase = referee_of(state).phase(state)
    if phase.drag_rules is None:
        raise BadInput(f"units can't move in the {phase.name.lower()} phase.")
    if reason := phase.drag_rules.why_fixed(state, unit):
        raise BadInput(reason)
    return phase.drag_rules


def _planned(plan: DragPlan, unit: Unit) -> DirectedOrder:
    if plan.order is None:
        raise BadInput(plan.warning or f"{unit.name} can't go there.")
    return DirectedOrder(plan.order, unit.id, plan=plan)


def _dragged(state: State, unit: Unit, front: Point) -> DirectedOrder:
    """The drag that brings the middle of a unit's front to a point."""
    pose = unit.block.pose
    drag = Drag((front[0] - pose.x, front[1] - pose.y), front)
    return _planned(_drag_rules(state, unit).drag(state, [unit], drag), unit)


def _charged(state: State, unit: Unit, enemy: Unit, side: Arc | None) -> DirectedOrder:
    frame = enemy.block.frame
    face = frame.facing(side or frame.quarter_of(unit.block.pose.point))
    return _dragged(state, unit, face.pose.at(0, -0.1))._replace(target=enemy.id)
