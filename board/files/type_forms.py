"""What a screen needs to know of a game's troop types, to let a player change one with the mouse."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class NumberField(NamedTuple):
    column: str
    label: str
    least: float
    most: float
    step: float = 1
    unit: str = ""


class ChoiceField(NamedTuple):
    column: str
    label: str
    choices: Mapping[str, str]
    """Each label with its cell."""


class AbilityField(NamedTuple):
    """An ability is written as its word, then any kind, then any number."""

    label: str
    example: str
    """How it is written when it is first given."""
    about: Callable[[str], str]
    """What it does, as it is written."""
    kinds: Sequence[str] = ()
    most: int = 0
    """The greatest number that it takes, or 0 if it takes none."""
    repeats: bool = False
    """Whether a type may have it once for each kind."""

    @property
    def word(self) -> str:
        return self.example.split()[0]


class TypeForm(NamedTuple):
    fields: Sequence[NumberField | ChoiceField]
    abilities: Sequence[AbilityField]
    cost: NumberField


def choice_of(column: str, label: str, cells: Sequence[str]) -> ChoiceField:
    return ChoiceField(column, label, {cell.replace("_", " ").capitalize() or "None": cell for cell in cells})
