"""The troop type of a character whom an army list gives by class and level."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.referee import Referee
from board.files.character_phrases import STATISTIC, Rank, character_span, leading_rank
from board.files.conversions import worksheet_of
from board.files.game_files import files_for
from board.files.stat_blocks.block import read_block
from board.files.troop_sheets import troop_from
from board.limits import MOST_TYPES
from board.table.errors import BadInput
from rules.conversion.defaults import NO_ARMOR_CLASS
from rules.conversion.stat_block import StatBlock
from rules.grammar import plural_of
from rules.profiles import Profile
from rules.troop import Troop


class Character(NamedTuple):
    rank: Rank
    statistics: tuple[str, ...] = ()
    """Such as "AC 2" and "on heavy horse"."""

    @classmethod
    def read(cls, phrases: Sequence[str]) -> "Character":
        """From phrases that begin with a class and a level."""
        found = leading_rank(phrases)
        assert found
        statistics = phrases[found[1] : character_span(phrases)]
        return cls(found[0], tuple(filter(STATISTIC.fullmatch, statistics)))

    @property
    def title(self) -> str:
        return f"Level {self.rank.level} {self.rank.calling.capitalize()}"

    @property
    def block(self) -> StatBlock:
        rank = f"Level {self.rank.level} {self.rank.rules_class}"
        return read_block(", ".join([rank, *self.statistics]), self.title)


@lru_cache(maxsize=MOST_TYPES)
def unpriced_type(referee: Referee, character: Character) -> Profile:
    """Its cost is 0 if that is for duels to find. Raises BadInput.

    Its name reads back as the same character, so a list needs no troop file for it.
    """
    schema = files_for(referee).troop_schema()
    try:
        cells = worksheet_of(character.block, schema).cells
    except BadInput as error:
        if NO_ARMOR_CLASS in str(error):
            raise no_armor_class(character) from None
        raise
    troop = troop_from(cells, schema, [])
    assert isinstance(troop, Troop)
    title = character.title if troop.alone else plural_of(character.title)
    name = ", ".join([title, *character.statistics])
    return replace(troop, name=name, singular=character.title, aliases="")


def character_of(troop: Profile) -> Character | None:
    """The character that a type was made from, if it was made from one."""
    phrases = troop.name.split(", ")
    is_made_so = troop.stat_block and troop.name.startswith("Level ") and character_span(phrases)
    return Character.read(phrases) if is_made_so else None


def character_type(referee: Referee, character: Character) -> Profile:
    return files_for(referee).priced(unpriced_type(referee, character))


def no_armor_class(character: Character) -> BadInput:
    return BadInput(f'a {character.title.lower()} needs an armor class, as in "{character.title}, AC 4".')


def has_own_figure(referee: Referee, rank: Rank) -> bool:
    """Whether one such character is a figure, and not merely one of a unit's men."""
    return not referee.formation.has_ranks or unpriced_type(referee, Character(rank, ("AC 9",))).alone
