"""What the file readers ask of a game: its kits, its troop files' columns, and checks on its saves."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import cache
from pkgutil import resolve_name

from board import limits
from board.engine.games import GAMES
from board.engine.referee import Referee
from board.engine.state import Effect, State
from board.files.troop_sheets import TroopSchema
from board.table.errors import BadInput
from rules.conversion.stat_block import StatBlock
from rules.profiles import Profile

KIT_SEPARATOR = re.compile(r"\sw/|[,;+&/]|\s(?:and|armed with|with|in|on|wearing)\s", re.IGNORECASE)
"""What stands between two items of a kit."""
UNKNOWN_SPELL = "it holds a spell that the game does not have"


class KitReader(ABC):
    """For a game whose army lists may describe a figure by his equipment, in place of naming a type."""

    keys: Collection[str]
    """The `key_of` each word that a kit may hold."""

    @abstractmethod
    def begins_kit(self, phrase: str) -> bool: ...

    @abstractmethod
    def read(self, text: str, other_names: Sequence[str] = ()) -> Profile:
        """Raises BadInput. `other_names` are offered too when a word is misspelt."""

    @abstractmethod
    def character_kit(self, block: StatBlock, written: Sequence[str], input_warnings: list[str]) -> list[str]:
        """The phrases of a D&D character's kit. What is not `written` follows from his class and numbers."""

    @abstractmethod
    def plain_figure(self) -> Profile:
        """A figure who is offered every extra that any kit may take."""

    @abstractmethod
    def usual_figures(self) -> Sequence[Profile]:
        """Some common kits, which stand in for a roster."""


class GameFiles:
    """The defaults suit a game with a fixed roster and no spells."""

    kits: KitReader | None = None
    pricer = ""
    """Where to import a function that gives a type its fair price, as "module:name"."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee

    def troop_schema(self) -> TroopSchema[Profile]:
        """The columns of a player's own troop file."""
        raise BadInput(f"{self.referee.title} takes no troop types of your own.")

    def priced(self, troop: Profile) -> Profile:
        """At its fair price, if it has no cost and the game can find one. That takes a moment."""
        found: Profile = resolve_name(self.pricer)(troop) if self.pricer and not troop.cost else troop
        return found

    def is_replaceable(self, listed: Profile) -> bool:
        """Whether a player's own type may take the name, and so the place, of one on the roster."""
        return False

    def is_playable(self, troop: Profile) -> bool:
        """Whether the rules could play a saved troop type. Its numbers need not be the book's."""
        return troop.cost >= 0 and are_table_inches(troop.move)

    def effect_fault(self, state: State, effect: Effect) -> str | None:
        """What is wrong with a saved lasting effect, if anything."""
        return UNKNOWN_SPELL


def are_table_inches(*lengths: float) -> bool:
    return all(0 <= length <= limits.TABLE_INCHES for length in lengths)


@cache
def files_for(referee: Referee) -> GameFiles:
    path = GAMES[referee.name].files
    files_type: type[GameFiles] = resolve_name(path) if path else GameFiles
    return files_type(referee)
