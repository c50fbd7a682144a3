"""Line, column, square and open order, and changes that take more than one turn to pay for."""

import math

from msgspec.structs import replace

from board.engine.counters import Inches, Labelled
from board.engine.display import Action
from board.engine.events import Put
from board.engine.movement.drag import obstacle_name
from board.engine.movement.engagements import close_up, engage, sides_engaged
from board.engine.movement.placing import check_files
from board.engine.orders import Command, Move, Reform, Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.formation_changes import Facing, FormationChange, Frontage, Shape, Spacing
from board.games.chainmail.ground_costs import barred, field_of, in_thicket, pace_of
from board.games.chainmail.mass.move_rules import MASS_DRAG, why_no_orders
from board.games.chainmail.queries import troops_of
from board.table.block import Arc, Block
from board.table.march import Face
from rules import words
from rules.chainmail.numbers import MANEUVERS, NUMBERS

LEAST_SQUARE = 4
WIDEST_COLUMN = 4
WIDEST_LINE = 12


def shape_of(block: Block) -> Shape:
    if block.outward:
        return Shape.SQUARE
    return Shape.LINE if block.width >= block.depth else Shape.COLUMN


def _spacing_of(block: Block) -> Spacing:
    return Spacing.OPEN if block.spread else Spacing.CLOSE


def line_files(figures: int, base: tuple[float, float]) -> int:
    """One rank for a handful; otherwise two, which can all shoot, or more if that would be unwieldy."""
    files = figures if figures <= 6 else min(math.ceil(figures / 2), WIDEST_LINE)
    while files < figures and files * base[0] < math.ceil(figures / files) * base[1]:
        files += 1
    return files


def reshaped(state: State, unit: Unit, change: FormationChange) -> Block:
    """The unit's block after a change, whether or not there is room for it. May raise Refusal."""
    troops, block = troops_of(state, unit), unit.block
    if isinstance(change, Facing):
        return block.faced(change.toward)
    if troops.wheeled or troops.alone:
        raise Refusal(state.say(unit, "{name} {have} no formations."))
    if change in (shape_of(block), _spacing_of(block)):
        raise Refusal(state.say(unit, "{name} {are} already in {}.", change))
    plain = replace(block, outward=False)
    if isinstance(change, Frontage):
        if block.outward:
            raise Refusal("A square has no frontage to change. Form line or column first.")
        check_files(state, unit, change.files)
        if change.files == block.files:
            raise Refusal(state.say(unit, "{name} {are} already {} wide.", words.count(block.files, "file")))
        return plain.formed(change.files)
    if change is Shape.LINE:
        return plain.formed(line_files(block.figures, block.base))
    if change is Shape.COLUMN:
        columns = (plain.formed(files) for files in range(WIDEST_COLUMN, 0, -1))
        if column := next((other for other in columns if other.depth >= 2 * other.width), None):
            return column
        raise Refusal(state.say(unit, "{name} {are} too few to form a column."))
    if change is Shape.SQUARE:
        if troops.mounted or block.spread or block.figures < LEAST_SQUARE:
            raise Refusal(f"Only foot in close order, {LEAST_SQUARE} figures or more, can form square.")
        return replace(block.formed(math.ceil(math.sqrt(block.figures))), outward=True)
    if block.outward:
        raise Refusal("A square can't open its order. Form line or column first.")
    width, depth = troops.base_size
    frontage = NUMBERS.open_frontage if change is Spacing.OPEN else width
    return replace(block.unlapped(), base=(frontage, depth), spread=frontage - width)


def _places(state: State, unit: Unit, change: FormationChange) -> list[Block]:
    """The new formation about the same front centre, and then with one flank where it was."""
    block = reshaped(state, unit, change)
    half = (block.width - unit.block.width) / 2
    shifts = ((0, 0), (0, -block.base[0])) if isinstance(change, Facing) else ((0, 0), (half, 0), (-half, 0))
    return [block.at(block.pose.shifted(*shift)) for shift in shifts]


def fitted(state: State, unit: Unit, change: FormationChange) -> Block:
    """The first place that has room for the new formation."""
    places, field = _places(state, unit, change), field_of(state, unit)
    found = field.first_free(places)
    if found is None:
        obstacle = field.known.in_the_way(places[0]) or field.in_the_way(places[0])
        raise Refusal(
            state.say(unit, "No room: {they} would overlap {}.", obstacle and obstacle_name(state, obstacle))
        )
    if change is Spacing.CLOSE and in_thicket(state, found):
        raise Refusal("Troops can't close their order in the woods.")
    return found


def _first_shape(unit: Unit) -> Labelled[Shape, float]:
    """The formation in which a unit came to this place, and the moves that it has paid to change it."""
    return unit.get(counters.REFORMED) or Labelled(shape_of(unit.block), 0.0)


def _moves_for(unit: Unit, block: Block) -> float:
    return MANEUVERS.get(f"{_first_shape(unit).label}_to_{shape_of(block)}", MANEUVERS["change_frontage"])


def price_of(state: State, unit: Unit, change: FormationChange) -> float:
    """Only the net change made in one place is paid for, so a frontage can be set a file at a time."""
    troops, block = troops_of(state, unit), reshaped(state, unit, change)
    if isinstance(change, Facing):
        return pace_of(state, unit).face_price((), change.toward)
    if isinstance(change, Spacing):
        return MANEUVERS["change_frontage"] * troops.training * troops.move
    return max(0.0, _moves_for(unit, block) - _first_shape(unit).amount) * troops.training * troops.move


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
        or troops_of(state, unit).creature_traits.fantastic
        or unit.get(counters.MOVED)
    )
    return sides.pop() if free and len(sides) == 1 and Arc.FRONT not in sides else None


def change_words(change: FormationChange) -> str:
    if isinstance(change, Facing):
        return f"face {'about' if change.toward is Arc.REAR else change.toward}"
    if isinstance(change, Frontage):
        return f"form {words.count(change.files, 'file')} wide"
    return f"take {change}" if isinstance(change, Spacing) else f"form {change}"


def begin_change(play: Play, unit: Unit, change: FormationChange) -> None:
    state, troops = play.state, troops_of(play.state, unit)
    block, price = fitted(state, unit, change), price_of(state, unit, change)
    turning = isinstance(change, Facing) and change.toward is turn_in_melee(state, unit)
    tired_out = MASS_DRAG.why_fixed(state, unit) if price else MASS_DRAG.halt(state, unit)
    if tired_out and not turning:
        raise Refusal(tired_out)
    left = max(0.0, min(pace_of(state, unit).left, troops.move - unit.spent))
    begun = replace(unit, spent=unit.spent + min(price, left)).set(counters.MOVED, True)
    if isinstance(change, Facing):
        drill = pace_of(state, unit).drill
        turned = drill.net_turn([Face(change.toward)]) if drill else 0
        begun = begun.set(counters.TURNED, round(turned)).without(counters.REFORMED)
    elif not isinstance(change, Spacing):
        shape, paid = _first_shape(unit)
        begun = begun.set(counters.REFORMED, Labelled(shape, max(paid, _moves_for(unit, block))))
    if owed := Inches.rounded(max(0.0, price - left)):
        outcome = play.state.say(
            unit, "{} still to pay; until then {they} {count} as flanked", words.inches(owed)
        )
        begun = begun.set(counters.CHANGING, Labelled(change, owed))
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {begin} to {}", change_words(change)),
            Put(begun),
            outcome=outcome,
        )
    else:
        _complete(play, begun, change, block)


def pay_on(play: Play, unit: Unit) -> None:
    """Goes on with a change that was begun in an earlier turn."""
    if not (changing := unit.get(counters.CHANGING)):
        return
    change, owed = changing
    paid = min(owed, Inches.rounded(troops_of(play.state, unit).move))
    unit = replace(unit, spent=paid).set(counters.MOVED, True)
    unit = unit.set(counters.CHANGING, Labelled(change, owed - paid))
    play.put(unit)
    if paid == owed:
        try:
            _complete(play, unit, change, fitted(play.state, unit, change))
        except Refusal as refusal:
            headline = play.state.say(unit, "{name} {fail} to {}", change_words(change))
            play.tell(unit.side, headline, outcome=str(refusal))


def _complete(play: Play, unit: Unit, change: FormationChange, block: Block) -> None:
    play.tell(unit.side, play.state.subject(unit).does(change_words(change)), Put(unit.on(block)))
    close_up(play, unit.id, barred)
    engage(play, unit.id)


def changes_open_to(state: State, unit: Unit) -> list[Shape | Spacing]:
    troops, block = troops_of(state, unit), unit.block
    if troops.wheeled or troops.alone:
        return []
    shapes = [Shape.LINE, Shape.COLUMN] if troops.mounted else list(Shape)
    spacing = Spacing.CLOSE if block.spread else Spacing.OPEN
    return [*(shape for shape in shapes if shape is not shape_of(block)), spacing]


def formation_actions(state: State, unit: Unit) -> list[Action]:
    def cost(change: FormationChange) -> str:
        try:
            return f"Costs {words.inches(price_of(state, unit, change))}"
        except Refusal as refusal:
            return str(refusal)

    facings = {"Face left": Arc.LEFT, "About": Arc.REAR, "Face right": Arc.RIGHT}
    actions = [
        Action(label, Move(unit.id, (Face(arc),)), cost(Facing(arc))) for label, arc in facings.items()
    ]
    actions = [] if troops_of(state, unit).alone else actions  # its handles turn it for nothing
    actions += [
        Action(change.capitalize(), Command(unit.id, change.value), cost(change))
        for change in changes_open_to(state, unit)
    ]
    if changes_open_to(state, unit) and not unit.block.outward:
        for label, files in ("Fewer files", unit.block.files - 1), ("More files", unit.block.files + 1):
            actions.append(Action(label, Reform(unit.id, files), cost(Frontage(files))))
    return actions
