"""A troop type as an army list names it, with its spells and items, and types of a player's own."""

import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from board.engine.orders import Refusal
from board.engine.referee import Referee
from board.files.kits import read_kit
from board.files.names import find_troop, key_of, named_troop, nearest
from board.files.sheets import plain_number, read_sheet
from board.table.errors import BadInput, blaming
from rules import words
from rules.profiles import Profile

MOST_TYPES = 500
LONGEST_NAME = 60


def read_troop(phrases: Sequence[str], referee: Referee, own: Sequence[Profile] = ()) -> Profile:
    """The type, and then any extras. At 1:1, what is no type on the roster is a man's kit."""
    roster = (*referee.roster, *own)
    if referee.singly and not named_troop(phrases[0], roster):
        return read_kit(", ".join(phrases), [it.name for it in roster])
    troop = find_troop(phrases[0].strip(), roster)
    offered = {_key(it.word): it for it in referee.extras(troop)}
    for other in roster if phrases[1:] else ():  # an extra that names a type may use any of its spellings
        for extra in [it for it in offered.values() if it.word.endswith(f" {other.name}")]:
            offered |= {
                _key(extra.word.removesuffix(other.name) + it): extra for it in other.aliases.split(";") if it
            }
    chosen = []
    for phrase in phrases[1:]:
        if _key(phrase) not in offered:
            known = {key: it.word for key, it in offered.items()}
            usual = 'After the type may come "6 files" and a name in quotation marks.'
            listed = f"{troop.name} may take {words.listed(list(known.values()), 'or')}." if known else usual
            written = unicodedata.normalize("NFKC", phrase)[:80]
            raise BadInput(f'can\'t read "{written}". {nearest(phrase, known) or listed}')
        chosen.append(offered[_key(phrase)])
    for extra in chosen:
        if chosen.count(extra) > 1:
            raise BadInput(f'"{extra.word}" is given twice.')
        if sum(it.group == extra.group for it in chosen) > extra.most:
            raise BadInput(f"{troop.name} may have only {extra.most} of these: {extra.group.lower()}.")
    try:
        return referee.equipped(troop, [it.word for it in chosen]) if chosen else troop
    except Refusal as refusal:
        raise BadInput(str(refusal)) from None


def _key(phrase: str) -> str:
    return key_of(phrase.strip().lower().removeprefix("with ").removeprefix("and "))


def read_own_troops(folder: Path, name: str, referee: Referee) -> tuple[Profile, ...]:
    """A CSV file with a header row, which may have a title above it."""
    path = folder / name.strip().strip('"').replace("\\", "/")
    rows = read_sheet(path, lambda cells: "name" in map(str.lower, cells))
    with blaming(path):
        if len(rows) < 2:
            raise BadInput('it needs a header row with a "name" column, and then a row for each type.')
        columns = ["_".join(cell.lower().split()) for cell in rows[0].cells]
        if twice := [it for it in columns if it and columns.count(it) > 1]:
            raise BadInput(f'line {rows[0].line}: there are two "{twice[0]}" columns.')
        troops: list[Profile] = []
        for row in rows[1:]:
            with blaming(f"line {row.line}"):
                troops.append(_own_type(columns, row.cells, referee, troops))
        return tuple(troops)


def _own_type(
    columns: Sequence[str], cells: Sequence[str], referee: Referee, earlier: Sequence[Profile]
) -> Profile:
    if any(cell and not column for column, cell in zip_longest(columns, cells)):
        raise BadInput("this row has a cell under no heading.")
    if len(earlier) >= MOST_TYPES:
        raise BadInput(f"a file holds at most {MOST_TYPES} troop types.")
    filled = ((column, cell) for column, cell in zip(columns, cells, strict=False) if cell)
    row = {column: cell if column == "name" else plain_number(cell) for column, cell in filled}
    name = row.get("name", "")
    if not (key_of(name) and name.isprintable() and len(name) <= LONGEST_NAME):
        raise BadInput(f"a type needs a name, of at most {LONGEST_NAME} characters.")
    if named_troop(name, (*referee.roster, *earlier)):
        raise BadInput(f'there is already a type called "{name}". Give this one another name.')
    try:
        return referee.own_troops(row)
    except Refusal as refusal:
        raise BadInput(str(refusal)) from None
