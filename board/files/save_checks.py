"""What a save must be, beyond what its types ensure, for its battle to be looked back on and played on."""

import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from board import limits
from board.engine.ambush import given_to
from board.engine.battle import HistoryEntry
from board.engine.counters import On
from board.engine.events import (
    Ask,
    Event,
    Marched,
    Plotted,
    Put,
    SetEffects,
    SetEngagements,
    SetMarkers,
    SetWritten,
    changed,
)
from board.engine.games import referee_of
from board.engine.muster_roll import MusterRoll
from board.engine.orders import WrittenOrder
from board.engine.phases import Schedule
from board.engine.referee import Referee
from board.engine.state import Arrival, Clock, Engagement, Objective, Pin, Question, Setup, State, Unit
from board.files.game_files import files_for
from board.table.block import Block
from board.table.errors import BadInput
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import MapArt, Piece, Terrain, Zone, is_area
from board.table.tiled.pictures import picture_size
from rules.pools import Lookup, Pool
from rules.procedure import Roll, Rolled
from rules.troop import Troop

MOST_SIDES = 100
MOST_DICE = 1_000_000
LEAST_BASE, GREATEST_BASE = 0.1, 50.0


def check_battle(referee: Referee, opening: State, history: Sequence[HistoryEntry]) -> None:
    """Raises BadInput. No rule is run, so a save stays sound when a rule is corrected."""
    if opening.seed is None:
        raise damaged("it has no seed")
    if (
        opening.clock.phase
        or opening.engagements
        or opening.effects
        or opening.asking
        or opening.before
        or opening.departed
        or opening.written
        or opening.passable
    ):
        raise damaged("its opening position is not the start of a battle")
    if any(name != unit.id for name, unit in opening.units.items()):
        raise damaged("a unit is listed under another's number")
    _check_counters(opening, referee)
    clocks = []
    for part in _records_in(
        [
            opening.setup,
            opening.units,
            opening.clock,
            opening.markers,
            opening.reserves,
            opening.briefings,
            history,
        ]
    ):
        if what := _impossible(part, referee):
            raise damaged(f"it holds {what}")
        _check_counters(part, referee)
        if isinstance(part, Clock):
            clocks.append(part)
    schedule = referee.phases(with_every_option(opening.setup, referee))
    if not all(_is_on_schedule(clock, schedule) for clock in clocks):
        raise damaged("it holds a turn or a phase that the game does not have")
    _check_history(opening, history)


def check_troops(referee: Referee, troops: Sequence[object]) -> None:
    """Raises BadInput unless a save could hold these troop types."""
    for part in _records_in(list(troops)):
        if what := _impossible(part, referee):
            raise BadInput(f"it holds {what}.")


def with_every_option(setup: Setup, referee: Referee) -> Setup:
    """An option that is newer than the save takes its default."""
    defaults = {option.key: next(iter(option.choices)) for option in referee.options}
    return replace(setup, options=defaults | setup.options)


def damaged(why: str) -> BadInput:
    return BadInput(f"this save is damaged: {why}.")


def _records_in(values: list[object]) -> Iterator[object]:
    """Every nested record, the innermost first. Refuses huge numbers and null characters."""
    records: list[object] = []
    while values:
        value = values.pop()
        if isinstance(value, int | float):
            if abs(value) > limits.GREATEST_NUMBER:
                raise damaged(f"it holds a number greater than {limits.GREATEST_NUMBER:,}")
        elif isinstance(value, str):
            if "\0" in value:
                raise damaged("its text holds a character that can't be shown")
        elif isinstance(value, tuple | list | dict):
            values += value.values() if isinstance(value, dict) else value
            if isinstance(value, Pose):
                records.append(value)
        elif isinstance(value, Struct):
            values += astuple(value)
            records.append(value)
    return reversed(records)


def _impossible(part: object, referee: Referee) -> str | None:
    match part:
        case Pose(x, y) if max(abs(x), abs(y)) > limits.FARTHEST:
            return "a place that is far off the table"
        case Unit() if not (_is_block(part.block) and min(part.hits, part.lost, part.mustered - 1) >= 0):
            return f"{part.name[:80]}, which is not a possible unit"
        case MusterRoll(heads, hit_points, men) if (
            min(heads, hit_points) < 0 or len(men) > limits.MOST_CHARACTERS
        ):
            return "an impossible muster roll"
        case Pool() if not (0 <= part.dice <= MOST_DICE and 0 < part.sides <= MOST_SIDES):
            return "impossible dice"
        case Lookup() if not 0 < part.dice == len(part.cells):
            return "impossible dice"
        case Rolled(roll, faces) if not _are_faces(roll, faces):
            return "a roll whose faces do not match its dice"
        case Marched(track=()) | Plotted(track=()):
            return "a move that goes nowhere"
        case Marched(_, track, times) if times and not _are_times(times, len(track)):
            return "a move whose times do not match its path"
        case Question(roll=None) if part.standing not in range(len(part.choices)):
            return "a question with no answer"
        case Troop() if not files_for(referee).is_playable(part):
            return f"{part.name[:80]}, which is not a possible troop type of {referee.name}"
        case Piece(kind, outline, holes) if not is_area(outline, holes):
            return f"a piece of {kind} with no proper outline"
        case Zone(_, outline) if not is_area(outline):
            return "a set-up zone with no proper outline"
        case Pin(at, label) if max(map(abs, at)) > limits.FARTHEST or len(label) > limits.LONGEST_NAME:
            return "a marker that is far off the table, or has too long a label"
        case Terrain() if not _is_table(part):
            return "a table of an impossible size, or with no set-up zones"
        case MapArt() if not _is_art(part):
            return "tile art that can't be drawn"
        case Objective() if not 0 < part.radius <= limits.ROLLED_INCHES:
            return "an objective of an impossible size"
        case Objective(kind="exit") if part.edge is None or part.points <= 0:
            return "an exit with no edge or no points"
        case Arrival() if part.turn < 1 or not 0 <= part.roll <= 6:
            return "an arrival that is impossible"
        case Setup() if len(part.armies) < len(Side) or part.rules != referee.name:
            return "no proper list of its rules and armies"
        case Setup(options=options):
            odd = (
                option for option in referee.options if options.get(option.key) not in (None, *option.choices)
            )
            return next((f'an unknown choice for the option "{option.key}"' for option in odd), None)
    return None


def _check_counters(part: object, referee: Referee) -> None:
    match part:
        case Unit():
            invalid = referee.counters.first_invalid(part.markers, On.UNIT)
        case Engagement():
            invalid = referee.counters.first_invalid(part.markers, On.MELEE)
        case State() | SetMarkers():
            invalid = referee.counters.first_invalid(part.markers, On.TABLE)
        case _:
            return
    if invalid:
        raise damaged(f'it holds a "{invalid.kind[:80]}" counter that the game can\'t use')


def _is_on_schedule(clock: Clock, schedule: Schedule) -> bool:
    if not clock.phase:
        return clock.turn == 0
    return clock.turn >= 0 and any(phase.key == clock.phase for phase in schedule.of_turn(clock.turn))


def _is_block(block: Block) -> bool:
    sized = all(LEAST_BASE <= side <= GREATEST_BASE for side in block.base)
    ranked = 0 < block.files <= block.in_ranks and block.figures <= limits.MOST_FIGURES
    winged = all(0 <= files <= limits.MOST_FIGURES for files in block.wings)
    return sized and ranked and winged and 0 <= block.spread < block.base[0]


def _are_times(times: Sequence[float], poses: int) -> bool:
    return len(times) == poses and list(times) == sorted(times) and times[0] >= 0 and times[-1] <= 1


def _are_faces(roll: Roll, faces: Sequence[int]) -> bool:
    counted = sum(pool.dice for pool in roll.pools) == len(faces)
    return counted and all(0 < face <= most for face, most in zip(faces, roll.sides, strict=True))


def _is_table(terrain: Terrain) -> bool:
    sides = terrain.width, terrain.height
    sized = all(limits.LEAST_TABLE_INCHES <= side <= limits.TABLE_INCHES for side in sides)
    return sized and {zone.side for zone in terrain.zones} == set(Side)


def _is_art(art: MapArt) -> bool:
    sizes = [picture_size(picture.file) for picture in art.pictures]
    return (
        all(sizes)
        and sum(map(math.prod, filter(None, sizes))) <= limits.PICTURE_PIXELS.most
        and all(0 <= part <= 255 for tile in art.tiles for part in tile.tint)
        and all(0 <= side <= limits.FARTHEST for tile in art.tiles for side in (tile.width, tile.height))
    )


def _check_history(state: State, history: Sequence[HistoryEntry]) -> None:
    """Replays the changes, and checks that whatever an event names exists by then."""
    mustered: set[str] = set()
    _check_new_units([*state.units.values(), *state.off_table], state, mustered)
    for entry in history:
        for event in entry.events:
            state = changed(state, event.changes)
            _check_new_units(
                (change.unit for change in event.changes if isinstance(change, Put)), state, mustered
            )
            _check_names(event, state, mustered)
        if not state.clock.phase and not state.asking:
            raise damaged("its battle never begins")


def _check_new_units(units: Iterable[Unit], state: State, mustered: set[str]) -> None:
    for unit in units:
        if unit.troop not in state.setup.troops:
            raise damaged(f"it does not describe the troops of {unit.name[:80]}")
        mustered.add(unit.id)
        if len(mustered) > limits.MOST_ON_TABLE:
            raise BadInput(f"a save holds at most {limits.MOST_ON_TABLE:,} units.")
        _check_new_units([unit.leader] if unit.leader else (), state, mustered)


def _is_for_its_unit(order: WrittenOrder) -> bool:
    return all(given_to(part) == [order.unit] for part in (*order.before, *order.moves, *order.after))


def _check_names(event: Event, state: State, mustered: set[str]) -> None:
    for change in event.changes:
        match change:
            case SetMarkers():
                try:
                    referee_of(state).conditions(state)
                except (LookupError, StopIteration, ValueError):
                    raise damaged("it names weather that the game does not have") from None
            case SetEngagements():
                if any(
                    {engagement.attacker, engagement.defender} - state.units.keys()
                    for engagement in state.engagements
                ):
                    raise damaged("a melee names a unit that is not on the table")
            case SetEffects(effects):
                for effect in effects:
                    if fault := files_for(referee_of(state)).effect_fault(state, effect):
                        raise damaged(fault)
                if any({effect.use.unit, *effect.targets} - mustered for effect in effects):
                    raise damaged("a spell names a unit that was never in the battle")
            case SetWritten(orders) if (
                not all(map(_is_for_its_unit, orders)) or state.written.keys() - state.units.keys()
            ):
                raise damaged("a written order names the wrong unit")
            case Ask(asking) if asking.question.unit not in (None, *mustered):
                raise damaged("a question names a unit that was never in the battle")
