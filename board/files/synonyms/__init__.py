"""The other words that players use in army lists, from the tables beside this file."""

import re
from typing import NamedTuple

from rules.tables import read_rows


class TypeSynonym(NamedTuple):
    rules: list[str]
    spellings: list[str]
    means: str
    """A type and any extras, as a list would give them."""
    guess: bool
    """Whether it might mean another type, and so earns a warning."""


def label_key(label: str) -> str:
    """The same for labels that differ only in case and punctuation. Unlike a type's key, it keeps plurals."""
    return re.sub(r"[\W_]", "", label.casefold().replace("#", "no"))


def _meanings(table: str) -> dict[str, str]:
    """What each spelling means, in the table's order."""
    rows = read_rows(__name__, table)
    return {label_key(word): row.get("means", "") for row in rows for word in row["spellings"].split(";")}


COLUMNS = _meanings("columns.csv")
LABELS = _meanings("labels.csv")
NUMBERS = _meanings("numbers.csv")
NAME_WORDS = _meanings("name-words.csv")
TYPES = [
    TypeSynonym(row["rules"].split(), row["spellings"].split(";"), row["means"], "guess" in row)
    for row in read_rows(__name__, "types.csv")
]
