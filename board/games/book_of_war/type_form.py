"""The parts of a Book of War type that a player can change on a screen."""

from functools import cache

from board.files.type_forms import AbilityField, ChoiceField, NumberField, TypeForm, choice_of
from rules.book_of_war.abilities import ABILITIES, KINDS, MOST, Immune, parse
from rules.book_of_war.numbers import EDITIONS
from rules.book_of_war.troops import ALIGNMENTS, LIMITS, ROSTERS

STEPS = {"base": 0.25}
INCHES = ("move", "range", "base")
NUMBERS = ("health", "armor", "move", "attacks", "damage", "rate", "range", "base")


def _number(column: str) -> NumberField:
    least, most, _ = LIMITS[column]
    unit = '"' if column in INCHES else ""
    return NumberField(column, column.capitalize(), least, most, STEPS.get(column, 1), unit)


def _ability(word: str, year: int) -> AbilityField:
    """It begins with the number and the kind that the first listed type to have it has."""
    ability = ABILITIES[word]
    listed = (troop.ability(word) for roster in reversed(ROSTERS.values()) for troop in roster)
    return AbilityField(
        label=word.replace("-", " ").capitalize(),
        example=str(next(filter(None, listed), ability(next(iter(KINDS)), 1))),
        about=lambda written: parse(written)[0].about(EDITIONS[year]),
        kinds=tuple(KINDS) if "KIND" in ability.takes else (),
        most=MOST if "N" in ability.takes else 0,
        repeats=ability is Immune,
    )


@cache
def type_form(year: int) -> TypeForm:
    fields: tuple[NumberField | ChoiceField, ...] = (
        choice_of("solo", "Solo", ("no", "yes")),
        *map(_number, NUMBERS),
        choice_of("alignment", "Alignment", list(ALIGNMENTS)),
    )
    return TypeForm(fields, [_ability(word, year) for word in sorted(ABILITIES)], _number("cost"))
