"""What a player is told of a structure, and of a unit's part in a siege."""

from collections.abc import Iterator

from board.engine.display import Badge
from board.engine.siege import counters
from board.engine.siege.cover import is_at_work, is_down
from board.engine.siege.damage import capitalised, is_burning, last_turn_of, strength_of, target_name
from board.engine.state import State, Unit
from board.table.castle.structure import Structure
from board.table.terrain import Ground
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
    if structure.burns:
        yield "It is of wood, and can burn."


def siege_badges(state: State, unit: Unit) -> list[Badge]:
    if state.survey.castle is None:
        return []
    marks = {"down": is_down(state, unit), "at work": is_at_work(state, unit)}
    return [Badge(text) for text, shown in marks.items() if shown]
