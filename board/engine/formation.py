"""How a game's figures stand and move: together in ranks, or each by himself.

The bots' half of each formation, its candidate moves, is in `board.bot.moves.tactics`.
"""

import re
from abc import ABC, abstractmethod
from typing import ClassVar

from msgspec.structs import replace

from board.engine.muster_roll import MusterRoll
from board.engine.state import Unit
from board.table.block import Block
from rules.grammar import plural_of
from rules.profiles import Profile


class Formation(ABC):
    has_ranks: ClassVar[bool]
    """Whether a unit is a block of figures, with a frontage and a strength, that routs as one."""
    unit_word: ClassVar[str]
    """What its units are called, in the plural."""

    @abstractmethod
    def mustered(self, unit: Unit, troop: Profile) -> list[Unit]:
        """The units that one entry of an army list becomes, once it has been placed as a block."""

    @abstractmethod
    def units_in(self, figures: int) -> int:
        """How many units an entry of so many figures becomes."""


class Ranks(Formation):
    """Each entry of an army list is one block, which wheels and changes its frontage."""

    has_ranks = True
    unit_word = "units"

    def mustered(self, unit: Unit, troop: Profile) -> list[Unit]:
        return [unit]

    def units_in(self, figures: int) -> int:
        return 1


class Loose(Formation):
    """Each figure is a unit of its own, and turns for nothing."""

    has_ranks = False
    unit_word = "men at 1:1"
    DEGREES_TO_THE_INCH = 30
    """When a man's opponent is chosen, one who is so many degrees to the side counts as an inch further."""

    def mustered(self, unit: Unit, troop: Profile) -> list[Unit]:
        """Any named characters are its first men."""
        men = [unit] if unit.figures == 1 else self._men_of(unit, troop)
        for place, character in enumerate(unit.muster_roll.characters[: len(men)]):
            roll = MusterRoll(characters=(character,))
            men[place] = replace(men[place], name=character.name, muster_roll=roll)
        return men

    def _men_of(self, unit: Unit, troop: Profile) -> list[Unit]:
        is_lettered = re.search(r" [A-Z]$", unit.name)
        stem = unit.name if is_lettered else f"{unit.name} "  # "Archer 2", but "Archer B2"
        poses = [base.shrunk(troop.elbow_room / 2).pose for base in unit.block.bases]
        return [
            Unit(
                f"{unit.id}.{number}",
                unit.side,
                f"{stem}{number}",
                unit.troop,
                1,
                Block(pose, 1, 1, troop.base_size),
                group=plural_of(unit.name),
                hidden=unit.hidden,
                in_ambush=unit.in_ambush,
            )
            for number, pose in enumerate(poses, start=1)
        ]

    def units_in(self, figures: int) -> int:
        return figures
