"""A troop type as an army list names it, with its spells and items, and types of a player's own."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from board.engine.orders import Refusal
from board.engine.referee import Referee
from board.files.kits import read_kit
from board.files.names import find_troop, key_of, named_troop, nearest
from board.files.text import read_text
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
    chosen = []
    for phrase in phrases[1:]:
        if _key(phrase) not in offered:
            known = {key: it.word for key, it in offered.items()}
            usual = 'After the type may come "6 files" and a name in quotation marks.'
            listed = f"{troop.name} may take {words.listed(list(known.values()), 'or')}." if known else usual
            raise BadInput(f'can\'t read "{phrase[:80]}". {nearest(phrase, known) or listed}')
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
    lines = read_text(path).split("\n")
    with blaming(path):
        start, separator = _header(lines)
        reader = csv.reader(
            io.StringIO("\n".join(lines[start:])), delimiter=separator, skipinitialspace=True, strict=True
        )
        troops: list[Profile] = []
        try:
            columns = ["_".join(cell.lower().split()) for cell in next(reader)]
            for cells in (it for it in reader if any(map(str.strip, it))):
                with blaming(f"line {start + reader.line_num}"):
                    troops.append(_own_type(columns, cells, separator, referee, troops))
        except csv.Error as error:
            raise BadInput(f"line {start + reader.line_num}: this is not valid CSV: {error}.") from None
        if not troops:
            raise BadInput("there are no troop types in this file.")
        return tuple(troops)


def _header(lines: Sequence[str]) -> tuple[int, str]:
    for number, line in enumerate(lines):
        for separator in ",;\t":
            cells = [cell.strip().strip('"').strip().lower() for cell in line.split(separator)]
            if "name" in cells and len(cells) > 1:
                if twice := [it for it in cells if it and cells.count(it) > 1]:
                    raise BadInput(f'line {number + 1}: there are two "{twice[0]}" columns.')
                return number, separator
    raise BadInput('there is no header row with a "name" column.')


def _own_type(
    columns: Sequence[str], cells: Sequence[str], separator: str, referee: Referee, earlier: Sequence[Profile]
) -> Profile:
    if any(map(str.strip, cells[len(columns) :])):
        raise BadInput("this row has more cells than the header.")
    if len(earlier) >= MOST_TYPES:
        raise BadInput(f"a file holds at most {MOST_TYPES} troop types.")
    row = {
        column: " ".join(cell.split()) for column, cell in zip(columns, cells, strict=False) if cell.strip()
    }
    if separator != ",":  # where commas do not part the cells, they may be decimal points
        row = {
            key: it.replace(",", ".") if it.replace(",", "", 1).isdecimal() else it for key, it in row.items()
        }
    name = row.get("name", "")
    if not (key_of(name) and name.isprintable() and len(name) <= LONGEST_NAME):
        raise BadInput(f"a type needs a name, of at most {LONGEST_NAME} characters.")
    if named_troop(name, (*referee.roster, *earlier)):
        raise BadInput(f'there is already a type called "{name}". Give this one another name.')
    try:
        return referee.own_troops(row)
    except Refusal as refusal:
        raise BadInput(str(refusal)) from None
