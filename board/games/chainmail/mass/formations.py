"""Line, column, square and open order, and changes that take more than one turn to pay for."""

import math

from msgspec.structs import replace

from board.engine.display import Action
from board.engine.events import Put
from board.engine.movement.collisions import reveal_in_the_way
from board.engine.movement.drag import obstacle_name
from board.engine.movement.engagements import close_up, engage, sides_engaged
from board.engine.movement.placing import check_files
from board.engine.orders import Command, Move, Reform, Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.counters import Mark
from board.games.chainmail.ground_costs import barred, field_of, in_thicket, pace_of
from board.games.chainmail.mass.move_rules import MASS_DRAG, why_no_orders
from board.games.chainmail.queries import troops_of
from board.table.block import Arc, Block
from board.table.march import Face
from rules import words
from rules.chainmail.numbers import MANEUVERS, NUMBERS

SHAPES = "line", "column", "square"
ORDERS = "open order", "close order"
LEAST_SQUARE = 4
WIDEST_COLUMN = 4
WIDEST_LINE = 12


def shape_of(block: Block) -> str:
    return "square" if block.outward else "line" if block.width >= block.depth else "column"


def line_files(figures: int, base: tuple[float, float]) -> int:
    """One rank for a handful; otherwise two, which can all shoot, or more if that would be unwieldy."""
    files = figures if figures <= 6 else min(math.ceil(figures / 2), WIDEST_LINE)
    while files < figures and files * base[0] < math.ceil(figures / files) * base[1]:
        files += 1
    return files


def reshaped(state: State, unit: Unit, change: str) -> Block:
    """A change is a shape, an order, "face" and a side, or "files" and a number."""
    troops, block = troops_of(state, unit), unit.block
    kind, _, detail = change.partition(" ")
    if kind == "face":
        return block.faced(Arc(detail))
    if troops.wheeled or troops.alone:
        raise Refusal(state.say(unit, "{name} {have} no formations."))
    if change in (shape_of(block), ORDERS[not block.spread]):
        raise Refusal(state.say(unit, "{name} {are} already in {}.", change))
    plain = replace(block, outward=False)
    if kind == "files":
        if block.outward:
            raise Refusal("A square has no frontage to change. Form line or column first.")
        check_files(state, unit, int(detail))
        if int(detail) == block.files:
            raise Refusal(state.say(unit, "{name} {are} already {} wide.", words.count(block.files, "file")))
        return plain.formed(int(detail))
    if change == "line":
        return plain.formed(line_files(block.figures, block.base))
    if change == "column":
        columns = (plain.formed(files) for files in range(WIDEST_COLUMN, 0, -1))
        if column := next((other for other in columns if other.depth >= 2 * other.width), None):
            return column
        raise Refusal(state.say(unit, "{name} {are} too few to form a column."))
    if change == "square":
        if troops.mounted or block.spread or block.figures < LEAST_SQUARE:
            raise Refusal(f"Only foot in close order, {LEAST_SQUARE} figures or more, can form square.")
        return replace(block.formed(math.ceil(math.sqrt(block.figures))), outward=True)
    if block.outward:
        raise Refusal("A square can't open its order. Form line or column first.")
    width, depth = troops.base_size
    frontage = NUMBERS.open_frontage if change == "open order" else width
    return replace(block.formed(block.files), base=(frontage, depth), spread=frontage - width)


def _places(state: State, unit: Unit, change: str) -> list[Block]:
    """The new formation about the same front centre, and then with one flank where it was."""
    block = reshaped(state, unit, change)
    half = (block.width - unit.block.width) / 2
    shifts = ((0, 0), (0, -block.base[0])) if change.startswith("face") else ((0, 0), (half, 0), (-half, 0))
    return [block.at(block.pose.shifted(*shift)) for shift in shifts]


def _feel_for_room(play: Play, unit: Unit, change: str) -> None:
    """Reveals a hidden enemy that stands where the new formation would."""
    state = play.state
    reveal_in_the_way(
        play, field_of(state, unit), lambda known: known.first_free(_places(state, unit, change))
    )


def fitted(state: State, unit: Unit, change: str) -> Block:
    """The first place that has room for the new formation."""
    places, field = _places(state, unit, change), field_of(state, unit)
    found = field.first_free(places)
    if found is None:
        obstacle = field.known.in_the_way(places[0]) or field.in_the_way(places[0])
        raise Refusal(
            state.say(unit, "No room: {they} would overlap {}.", obstacle and obstacle_name(state, obstacle))
        )
    if change == "close order" and in_thicket(state, found):
        raise Refusal("Troops can't close their order in the woods.")
    return found


def _first_shape(unit: Unit) -> tuple[str, float]:
    """The formation in which a unit came to this place, and the moves that it has paid to change it."""
    marker = unit.marker(Mark.REFORMED)
    return (marker.about, marker.count / 100) if marker else (shape_of(unit.block), 0.0)


def _moves_for(unit: Unit, block: Block) -> float:
    return MANEUVERS.get(f"{_first_shape(unit)[0]}_to_{shape_of(block)}", MANEUVERS["change_frontage"])


def price_of(state: State, unit: Unit, change: str) -> float:
    """Only the net change made in one place is paid for, so a frontage can be set a file at a time."""
    troops, block = troops_of(state, unit), reshaped(state, unit, change)
    if change.startswith("face"):
        return pace_of(state, unit).face_price((), Arc(change.removeprefix("face ")))
    if change in ORDERS:
        return MANEUVERS["change_frontage"] * troops.training * troops.move
    return max(0.0, _moves_for(unit, block) - _first_shape(unit)[1]) * troops.training * troops.move


def turn_in_melee(state: State, unit: Unit) -> Arc | None:
    """The side to which a unit in melee may turn: the only one on which it is engaged, once it has fought."""
    sides = sides_engaged(state, unit)
    if any(
        not engagement.rounds
        for engagement in state.engagements
        if unit.id in (engagement.attacker, engagement.defender)
    ):
        return None
    free = not (
        why_no_orders(state, unit)
        or unit.block.outward
        or troops_of(state, unit).breed.fantastic
        or unit.count(Mark.MOVED)
    )
    return sides.pop() if free and len(sides) == 1 and Arc.FRONT not in sides else None


def _doing(change: str) -> str:
    kind, _, detail = change.partition(" ")
    if kind == "face":
        return f"face {'about' if detail == Arc.REAR else detail}"
    if kind == "files":
        return f"form {words.count(int(detail), 'file')} wide"
    return f"take {change}" if change in ORDERS else f"form {change}"


def begin_change(play: Play, unit: Unit, change: str) -> None:
    state, troops = play.state, troops_of(play.state, unit)
    block, price = fitted(state, unit, change), price_of(state, unit, change)
    turning = change == f"face {turn_in_melee(state, unit)}"
    tired_out = MASS_DRAG.why_fixed(state, unit) if price else MASS_DRAG.halt(state, unit)
    if tired_out and not turning:
        raise Refusal(tired_out)
    _feel_for_room(play, unit, change)
    left = max(0.0, min(pace_of(state, unit).left, troops.move - unit.spent))
    begun = replace(unit, spent=unit.spent + min(price, left)).stamped(Mark.MOVED, 1)
    if change.startswith("face"):
        drill = pace_of(state, unit).drill
        turned = drill.net_turn([Face(Arc(change.removeprefix("face ")))]) if drill else 0
        begun = begun.stamped(Mark.TURNED, round(turned)).cleared({Mark.REFORMED})
    elif change not in ORDERS:
        shape, paid = _first_shape(unit)
        begun = begun.stamped(Mark.REFORMED, round(100 * max(paid, _moves_for(unit, block))), shape)
    if owed := round(100 * max(0.0, price - left)):
        outcome = play.state.say(
            unit, "{} still to pay; until then {they} {count} as flanked", words.inches(owed / 100)
        )
        begun = begun.stamped(Mark.CHANGING, owed, change)
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {begin} to {}", _doing(change)),
            Put(begun),
            outcome=outcome,
        )
    else:
        _complete(play, begun, change, block)


def pay_on(play: Play, unit: Unit) -> None:
    """Goes on with a change that was begun in an earlier turn."""
    if not (owing := unit.marker(Mark.CHANGING)):
        return
    paid = min(owing.count, round(100 * troops_of(play.state, unit).move))
    unit = replace(unit, spent=paid / 100).stamped(Mark.MOVED, 1)
    unit = unit.stamped(Mark.CHANGING, owing.count - paid, owing.about)
    play.put(unit)
    if paid == owing.count:
        try:
            _feel_for_room(play, unit, owing.about)
            _complete(play, unit, owing.about, fitted(play.state, unit, owing.about))
        except Refusal as refusal:
            play.tell(
                unit.side,
                play.state.say(unit, "{name} {fail} to {}", _doing(owing.about)),
                outcome=str(refusal),
            )


def _complete(play: Play, unit: Unit, change: str, block: Block) -> None:
    play.tell(unit.side, play.state.subject(unit).does(_doing(change)), Put(unit.on(block)))
    close_up(play, unit.id, barred)
    engage(play, unit.id)


def changes_open_to(state: State, unit: Unit) -> list[str]:
    troops, block = troops_of(state, unit), unit.block
    shapes = [shape for shape in SHAPES[: 2 if troops.mounted else 3] if shape != shape_of(block)]
    return [] if troops.wheeled or troops.alone else [*shapes, ORDERS[block.spread > 0]]


def formation_actions(state: State, unit: Unit) -> list[Action]:
    def cost(change: str) -> str:
        try:
            return f"Costs {words.inches(price_of(state, unit, change))}"
        except Refusal as refusal:
            return str(refusal)

    facings = {"Face left": Arc.LEFT, "About": Arc.REAR, "Face right": Arc.RIGHT}
    actions = [
        Action(label, Move(unit.id, (Face(arc),)), cost(f"face {arc}")) for label, arc in facings.items()
    ]
    actions = [] if troops_of(state, unit).alone else actions  # its handles turn it for nothing
    actions += [
        Action(change.capitalize(), Command(unit.id, change), cost(change))
        for change in changes_open_to(state, unit)
    ]
    if changes_open_to(state, unit) and not unit.block.outward:
        for label, files in ("Fewer files", unit.block.files - 1), ("More files", unit.block.files + 1):
            actions.append(Action(label, Reform(unit.id, files), cost(f"files {files}")))
    return actions
