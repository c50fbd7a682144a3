"""A conversion's result: a row of a troop file, with the rule behind each cell."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rules.conversion.stat_block import StatBlock


class RuleSource(StrEnum):
    AUTHOR = "author's"
    RULING = "ruling"
    """Ours, where the author is silent."""
    FITTED = "fitted"
    """Chosen so that it reproduces the author's own types."""


class Reason(NamedTuple):
    """A rule that gave a cell its value, or a part of it."""

    source: RuleSource
    text: str


class Unconvertible(Exception):
    """Why a block gives no troop type, in a player's words."""


@dataclass
class Worksheet:
    block: StatBlock
    cells: dict[str, str] = field(default_factory=dict)
    """By the columns of the game's troop files."""
    reasons: dict[str, list[Reason]] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, block: StatBlock) -> "Worksheet":
        assumed = [*block.assumed]
        if block.mount:
            assumed += [f"{block.mount.name}: {assumption}" for assumption in block.mount.assumed]
        return cls(block, {"name": block.name}, assumed=assumed)

    def put(self, column: str, value: float | str, source: RuleSource, text: str) -> None:
        self.cells[column] = value if isinstance(value, str) else f"{value:g}"
        self.reasons[column] = [Reason(source, text)]

    def explain(self, column: str, source: RuleSource, text: str) -> None:
        self.reasons.setdefault(column, []).append(Reason(source, text))

    def add_ability(self, ability: str, source: RuleSource, cause: str) -> None:
        """Of two with one word the first stands, though there may be several kinds of immunity."""
        held = [other for other in self.cells.get("abilities", "").split("; ") if other]
        word = ability.split()[0]
        if ability not in held and (word == "immune" or word not in (other.split()[0] for other in held)):
            self.cells["abilities"] = "; ".join([*held, ability])
            self.explain("abilities", source, f"{ability.replace('_', ' ')}: {cause}.")

    def limit(self, column: str, least: float, most: float) -> None:
        """Keeps a number within what a troop file may hold."""
        number = float(self.cells[column])
        if not least <= number <= most:
            self.cells[column] = f"{min(max(number, least), most):g}"
            self.assumed.append(
                f"{column} {self.cells[column]}, the nearest to {number:g} that a type may have"
            )

    def leave_out(self, text: str) -> None:
        if text not in self.left_out:
            self.left_out.append(text)
