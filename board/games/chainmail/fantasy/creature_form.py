"""The parts of a Chainmail creature that a player can change on a screen."""

from functools import cache

from board.files.type_forms import AbilityField, ChoiceField, NumberField, TypeForm, choice_of
from rules.chainmail.troops import Class
from rules.fantasy.abilities import GLOSSARY
from rules.fantasy.creatures import (
    BASES,
    CREATURES,
    MOST_FIGURES,
    MOST_HITS,
    MOST_INCHES,
    MOST_MORALE,
    MOST_POINTS,
)
from rules.fantasy.tables import COMBAT

NOT_OFFERED = ("conjured", "roused", "fly")
"""Two belong to what a spell or an ent brings into play. A creature flies if it has a speed for that."""
TRAITS = [creature.creature_traits for creature in CREATURES.values()]


def _ability(word: str) -> AbilityField:
    """It begins with the terms that the first of the book's creatures to have it has."""
    entry, kinds = GLOSSARY[word], list[str]()
    for take in entry.takes:
        if take == "word":
            kinds = sorted({traits.kin for traits in TRAITS})
        elif take != "number":
            kinds = take.split("|")
    most = MOST_INCHES if "number" in entry.takes else 0
    terms = next(filter(None, (traits.terms(word) for traits in TRAITS)), kinds[:1] + (["1"] if most else []))
    return AbilityField(
        entry.name,
        " ".join([word, *terms]),
        lambda written: entry.about.format(*written.split()[1:]),
        kinds,
        most,
    )


def _inches(column: str, label: str) -> NumberField:
    return NumberField(column, label, 0, MOST_INCHES, unit='"')


@cache
def creature_form() -> TypeForm:
    classes = {each.label.capitalize(): each.value for each in Class}
    fields = (
        NumberField("figures", "Fights as", 1, MOST_FIGURES),
        ChoiceField("attack_as", "Strikes as", classes),
        ChoiceField("defend_as", "Struck as", classes),
        NumberField("hits_to_kill", "Hits to kill", 1, MOST_HITS),
        choice_of("hit_rule", "Hits are", ("normal", "simultaneous", "cumulative", "immune")),
        choice_of("row", "Fantasy row", ("", *COMBAT)),
        _inches("move", "Move"),
        _inches("charge", "Charge"),
        _inches("fly", "Flight"),
        _inches("range", "Bow range"),
        NumberField("morale", "Morale", 0, MOST_MORALE),
        NumberField("base", "Base", *BASES, step=0.25, unit='"'),
        choice_of("alone", "Acts alone", ("no", "yes")),
        choice_of("alignment", "Alignment", ("law", "neutral", "chaos")),
    )
    abilities = sorted(map(_ability, GLOSSARY.keys() - set(NOT_OFFERED)), key=lambda ability: ability.label)
    return TypeForm(fields, abilities, NumberField("points", "Points", 0.5, MOST_POINTS))
