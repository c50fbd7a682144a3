"""The troop types of a player's own that an army list or a scenario names, for any game."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from board.engine.orders import Refusal
from board.engine.referee import Referee
from board.files.forms import plainly
from board.files.kinds import Kind, expecting
from board.files.names import key_of, spellings
from board.files.sheets import parse_sheet, plain_number
from board.files.text import read_text
from board.files.troops import BLANKS, cells_of, check_name, listed_troops, overflow
from board.limits import MOST_TYPES
from board.table.errors import BadInput, blaming
from rules.book_of_war.troops import Troops
from rules.profiles import Profile

REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
"""Columns that are for people."""

Rows = Iterator[tuple[int, dict[str, str]]]


def read_own_troops(
    folder: Path, name: str, referee: Referee, doubts: list[str] | None = None
) -> tuple[Profile, ...]:
    """A row that only repeats one of the book's types is passed over. Any guess is added to `doubts`."""
    path = folder / name.strip().strip('"').replace("\\", "/")
    book, known, guesses = referee.roster[0], spellings(referee.roster), list[str]()
    own: list[Profile] = []
    with expecting(path, Kind.TROOPS):
        text = read_text(path)
        with blaming(path):
            rows = (
                _book_of_war(text, book.year, guesses) if isinstance(book, Troops) else _rows(text, guesses)
            )
            for line, row in rows:
                with blaming(f"line {line}"):
                    troop = _own_type(row, referee)
                    if troop == known.get(key_of(troop.name)):
                        continue
                    if key_of(troop.name) in known:
                        raise BadInput(
                            f'there is already a type called "{troop.name}". Give this one another name.'
                        )
                    if len(own) == MOST_TYPES:
                        raise BadInput(f"a file holds at most {MOST_TYPES} troop types.")
                    own.append(troop)
                    known |= spellings([troop])
    if doubts is not None:
        doubts += [f"{path.name}: {it}" for it in dict.fromkeys(guesses)]
    return tuple(own)


def _own_type(row: dict[str, str], referee: Referee) -> Profile:
    check_name(row.get("name", ""))
    try:
        return referee.own_troops(row)
    except Refusal as refusal:
        raise BadInput(plainly(str(refusal))) from None


def _book_of_war(text: str, year: int, guesses: list[str]) -> Rows:
    """In any of the forms that the lab reads."""
    return ((line, cells_of(troops)) for line, troops in listed_troops(text, year, guesses))


def _rows(text: str, guesses: list[str]) -> Rows:
    """The game itself says which columns it takes."""
    sheet = parse_sheet(text, lambda cells: "name" in map(str.lower, cells))
    rows = [it for it in sheet.rows if it.cells != sheet.header.cells and not it.is_totals] if sheet else []
    if not (sheet and rows):
        raise BadInput('it needs a header row with a "name" column, and then a row for each type.')
    columns = ["_".join(cell.lower().replace("-", " ").split()) for cell in sheet.header.cells]
    if twice := next((it for it, times in Counter(columns).items() if it and times > 1), None):
        raise BadInput(f'line {sheet.header.line}: there are two "{twice}" columns.')
    guesses += [it for row in rows for it in overflow(columns, row)]
    for line, cells in rows:
        with blaming(f"line {line}"):
            filled = {column: cell for column, cell in zip_longest(columns, cells) if cell}
            if not all(filled):
                raise BadInput("this row has a cell under no heading. Put quotation marks round any commas.")
            name = filled.get("name", "")
            row = {key: plain_number(it) for key, it in filled.items() if it.lower() not in BLANKS}
        if row.get("abilities", "").lower() == "none":
            row["abilities"] = ""  # unlike an empty cell, it takes none from the creature that it is like
        yield line, {key: it for key, it in row.items() if key not in REMARKS} | {"name": name}
