"""A character as the builder and the editor ask for one, and putting him into an army."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from board.engine.muster_roll import NamedCharacter
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.army_text import QUOTES
from board.files.character_phrases import USUAL_CLASS, Rank, character_name, class_name
from board.files.characters import Character, character_of, has_own_figure, unpriced_type
from board.files.muster_rolls import can_hold_characters, with_characters
from board.files.names import tidy_name
from board.files.units import TroopCatalogue
from board.table.errors import BadInput
from rules.conversion.numbers import HORSES
from rules.profiles import Profile

HIGHEST_LEVEL = 99


class Choice(NamedTuple):
    """One of a character's statistics that is picked from a row."""

    pattern: str
    """It matches any way in which a list gives that statistic."""
    options: dict[str, str]
    """Each label, with its statistic."""


CHOICES = {
    "Armor class": Choice(
        r"AC .*", {f"{number}".replace("-", "−"): f"AC {number}" for number in range(9, -4, -1)}
    ),
    "Rides": Choice(
        r".*horse|mounted",
        {"Nothing": ""} | {f"{weight.capitalize()} horse": f"on {weight} horse" for weight in HORSES},
    ),
    "Shoots": Choice(
        r".*bow|sling",
        {"Nothing": ""} | {bow.capitalize(): bow for bow in ("short bow", "longbow", "crossbow", "sling")},
    ),
}


class CharacterPlace(NamedTuple):
    """Where a character is in a list."""

    unit: int
    man: int | None = None
    """His place among the unit's named men, unless he is the unit."""


@dataclass
class CharacterForm:
    name: str = ""
    calling: str = USUAL_CLASS
    level: int = 10
    hit_points: int = 0
    statistics: tuple[str, ...] = ("AC 2",)
    extras: tuple[str, ...] = ()
    """His spells and items. He keeps those that he may still have."""

    @classmethod
    def of(cls, units: Sequence[Recruits], place: CharacterPlace) -> "CharacterForm":
        unit = units[place.unit]
        if place.man is not None:
            man = unit.muster_roll.characters[place.man]
            return cls(man.name, man.calling, man.level)
        character = character_of(unit.troop)
        assert character
        extras = tuple(unit.troop.name.split(", ")[1 + len(character.statistics) :])
        return cls(
            unit.name or "", *character.rank, unit.muster_roll.hit_points, character.statistics, extras
        )

    @property
    def rank(self) -> Rank:
        return Rank(self.calling, self.level)

    def set_level(self, level: int) -> None:
        self.level = max(1, min(level, HIGHEST_LEVEL))

    def set_calling(self, word: str) -> None:
        if not re.fullmatch(r"[A-Za-z]{3,20}", word):
            raise BadInput("a class is one word, of 3 to 20 plain letters.")
        self.calling = class_name(word)

    def chosen(self, choice: Choice) -> str:
        return next((given for given in self.statistics if re.fullmatch(choice.pattern, given, re.I)), "")

    def choose(self, choice: Choice, statistic: str) -> None:
        others = (given for given in self.statistics if given != self.chosen(choice))
        self.statistics = tuple(sorted(filter(None, (*others, statistic))))

    def troop(self, referee: Referee) -> Profile:
        """His figure's type, just as a list would have it. Finding its price may take a moment."""
        catalogue, phrases = TroopCatalogue(referee), [Character(self.rank).title, *self.statistics]
        for extra in self.extras:
            if not catalogue.fault([*phrases, extra]):
                phrases.append(extra)
        return catalogue.troop(phrases)

    def preview(self, referee: Referee) -> Profile:
        """The same at once, and so perhaps with no price."""
        if referee.formation.has_ranks:
            return unpriced_type(referee, Character(self.rank, self.statistics))
        return self.troop(referee)


def character_places(units: Sequence[Recruits], place: int) -> dict[CharacterPlace, str]:
    """Those of one unit that a form can change, each with a label for his button."""
    unit = units[place]
    if unit.troop.alone and character_of(unit.troop):
        return {CharacterPlace(place): "Class, level and armor"}
    return {CharacterPlace(place, man): str(named) for man, named in enumerate(unit.muster_roll.characters)}


def hosts_for(units: Sequence[Recruits], old: CharacterPlace | None) -> list[int]:
    """The units in whose ranks there is room for him."""
    return [
        place
        for place, unit in enumerate(units)
        if can_hold_characters(unit, 1) or (old and old.man is not None and old.unit == place)
    ]


def without_character(units: Sequence[Recruits], old: CharacterPlace) -> list[Recruits]:
    unit = units[old.unit]
    men = tuple(named for man, named in enumerate(unit.muster_roll.characters) if man != old.man)
    left = [] if old.man is None else [unit.with_roll(characters=men)]
    return [*units[: old.unit], *left, *units[old.unit + 1 :]]


def with_character(
    referee: Referee,
    units: Sequence[Recruits],
    form: CharacterForm,
    host: int | None,
    old: CharacterPlace | None,
) -> tuple[list[Recruits], int]:
    """The units with him in place of `old`, and which of them he is or is in. Raises BadInput.

    Below solo rank he is named among the men of `host`.
    """
    others = without_character(units, old) if old else list(units)
    was_figure = old is not None and old.man is None
    if has_own_figure(referee, form.rank):
        place = old.unit if old and was_figure else len(others)
        troop, name = form.troop(referee), tidy_name(QUOTES.sub("'", form.name)) or None
        figure = (
            units[place]._replace(troop=troop, name=name) if was_figure else Recruits(troop, 1, name=name)
        )
        return [*others[:place], figure.with_roll(hit_points=form.hit_points), *others[place:]], place
    if host is None:
        raise BadInput("at this level he needs a unit to serve in.")
    place = host - (old is not None and was_figure and old.unit < host)
    man = NamedCharacter(character_name(form.name) or form.calling.capitalize(), *form.rank)
    others[place] = with_characters(others[place], [man])
    return others, place
