"""What a player is told of a structure, and of a unit's part in a siege."""

from collections.abc import Iterator

import shapely

from board.engine.assault.crews import in_ranks
from board.engine.assault.oil import oil_left
from board.engine.assault.parapet import rocks_left
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wall_fights import ascent_of
from board.engine.assault.wrecking import area_of, last_turn_alight, piece_name, piece_strength
from board.engine.display import Badge
from board.engine.siege import counters
from board.engine.siege.cover import is_at_work, is_down
from board.engine.siege.damage import capitalised, is_burning, last_turn_of, strength_of, target_name
from board.engine.state import State, Unit, once_a_position
from board.table.castle.structure import Structure
from board.table.geometry import Point
from board.table.terrain import Ground
from rules import words
from rules.siege.equipment import PieceKind
from rules.siege.numbers import NUMBERS


def describe_structure(state: State, structure: Structure) -> tuple[str, list[str]]:
    """A title, and then its strength and whatever else is true of it."""
    left, said = strength_of(state, structure), []
    if structure.fallen and not structure.has_abatis:
        said = ["Rough ground. Its holder can block it with an abatis."]
    elif structure.fallen:
        said = [
            f"Strength {left} of {NUMBERS.abatis_defense}.",
            "It bars movement and melee, and gives cover.",
        ]
    else:
        said = [f"Strength {left} of {structure.defense}.", *_features(state, structure)]
    if turns := state.get(counters.WORK_DONE.of(structure.id)):
        said.append(f"{turns} of {NUMBERS.work_turns} turns of work are done.")
    if is_burning(state, structure):
        said.insert(1, f"On fire: it is gone after turn {last_turn_of(state, structure)}.")
    breach = structure.fallen and not structure.has_abatis
    return capitalised(f"the breach in {structure.name}" if breach else target_name(structure)), said


def _features(state: State, structure: Structure) -> Iterator[str]:
    if structure.kind is Ground.GATE:
        yield f"It is {'open' if structure.is_open else 'shut'}, and is worked from inside."
    else:
        yield f"Its top is on level {structure.level}."
        yield (
            "Its slits stop arrows from outside."
            if structure.slits
            else "Soft cover against shots from outside."
        )
        stocks = (rocks_left(state, structure), "rock"), (oil_left(state, structure), "pot")
        if held := [words.count(left, thing) for left, thing in stocks if left]:
            yield f"It has {words.listed(held)}{' of oil' if stocks[1][0] else ''}."
    if structure.burns:
        yield "It is of wood, and can burn."


@once_a_position
def _equipment_index(state: State) -> shapely.STRtree:
    return shapely.STRtree([area_of(state, piece) for piece in state.equipment.values()])


def describe_equipment(state: State, point: Point) -> tuple[str, list[str]] | None:
    """The same for a piece of equipment or a pool of oil, if one lies at a point."""
    if len(under := _equipment_index(state).query(shapely.Point(point), "intersects")):
        piece = list(state.equipment.values())[min(under)]
        return piece_name(piece), list(_piece_features(state, piece))
    for pool in state.pools:
        if shapely.intersects_xy(shapely.Polygon(pool.outline), *point):
            return "Burning oil", [f"Nobody can enter it until turn {pool.until + 1}."]
    return None


def _piece_features(state: State, piece: SiegePiece) -> Iterator[str]:
    if piece.row.defense:
        yield f"Strength {piece_strength(piece)} of {piece.row.defense}."
    if piece.alight:
        yield f"On fire: it is gone after turn {last_turn_alight(piece)}."
    elif piece.caught:
        yield "The garrison has caught it."
    elif piece.against:
        yield f"It stands against {state.structure(piece.against).name}."
    elif not piece.crew:
        yield "Nobody has hold of it."
    elif piece.kind is not PieceKind.MANTLET:
        yield "Drag its crew onto a wall or a gate."
    else:
        yield "It covers those behind it from the front."


def siege_badges(state: State, unit: Unit) -> list[Badge]:
    if state.survey.castle is None:
        return []
    marks = {"down": is_down(state, unit), "at work": is_at_work(state, unit)}
    marks["storming"] = in_ranks(state) and ascent_of(state, unit) is not None
    return [Badge(text) for text, shown in marks.items() if shown]
