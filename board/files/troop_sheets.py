"""The one reader of troop files. Each game gives it a `TroopSchema`: its columns, and what a row makes."""

import difflib
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from board.files.figure_pictures import read_picture
from board.files.figure_words import meanings_in, vocabulary
from board.files.names import key_of, nearest
from board.files.sheets import SheetRow, csv_text, parse_sheet, visible
from board.files.type_forms import TypeForm
from board.limits import LONGEST_NAME, MOST_TYPES
from board.read_file import Unreadable
from board.table.errors import BadInput, blaming
from rules import words
from rules.conversion.stat_block import StatBlock
from rules.conversion.worksheet import Worksheet
from rules.profiles import Profile

TroopType = TypeVar("TroopType", bound=Profile, covariant=True)
Checked = TypeVar("Checked", bound=Profile)

BLANKS = ("-", "–", "—", "n/a", "null")
"""What stands for an empty cell."""
NAME_HEADINGS = ("unit", "type", "troop", "troop type", "unit type")
ICON_COLUMNS = {"icon", "badge"}
FIGURE_HEADINGS = ("figure", "miniature")
"""Every game's files may have this column. It is matched as spelt, since "figures" is a count."""
JOINERS = ("a", "an", "and", "with", "on", "in", "none", "armor", "armour")
"""Words that may stand between those of a figure."""
SURE_HEADER = 3
"""A row with so many known headings is a header, wherever it stands."""
LEFT_OUT = re.compile(r'"(.+?)" is left out\. ')


class TroopSchema(ABC, Generic[TroopType]):
    columns: Mapping[str, Sequence[str]]
    """Each column, with its other headings."""
    needed: Sequence[str] = ("name",)
    unskippable: Sequence[str] = ()
    """A row that ends before one of these columns has lost a cell."""

    @abstractmethod
    def troop(self, row: dict[str, str], columns: Sequence[str], warnings: list[str]) -> TroopType:
        """The type that a row's filled cells describe. Raises BadInput if they describe none."""

    @abstractmethod
    def cells_of(self, troop: Profile) -> dict[str, str]:
        """The row from which `troop` would make the type."""

    @abstractmethod
    def convert(self, block: StatBlock) -> Worksheet:
        """The row that a D&D stat block makes. Raises Unconvertible."""

    @property
    @abstractmethod
    def form(self) -> TypeForm:
        """What a screen lets a player change."""

    @abstractmethod
    def follow_changes(self, sheet: Worksheet, changed: Mapping[str, str]) -> None:
        """Brings into line the cells that depend on some that a player has changed, given as they were."""

    def cautions(self, troop: Profile) -> list[str]:
        """The warnings that a type draws though its row is read as it is written."""
        return []

    def suffices(self, headings: Sequence[str]) -> bool:
        """Whether a sheet with these headings is in the game's own terms."""
        return set(self.needed) <= set(map(self.meaning, self.columns_of(headings)))

    def columns_of(self, headings: Sequence[str]) -> list[str]:
        """The column that each heading stands for, or "". A column's own name wins over its other ones."""
        keys = [key_of(re.sub(r"\(.*\)", "", heading[:60])) if heading else "" for heading in headings]
        columns = [self._known.get(key, "") for key in keys]
        exact = {column for key, column in zip(keys, columns, strict=True) if key == key_of(column)}
        return [
            "" if column in exact and key != key_of(column) else column
            for key, column in zip(keys, columns, strict=True)
        ]

    def meaning(self, column: str) -> str:
        """Two columns may be two ways to give one thing."""
        return column

    @cached_property
    def _known(self) -> dict[str, str]:
        return {key_of(name): column for column, others in self.columns.items() for name in (column, *others)}


class RowFault(NamedTuple):
    """Why a row of a troop file, or a stat block, gives no type."""

    line: int
    name: str
    cause: str

    @property
    def refusal(self) -> str:
        return f"line {self.line}: {self.name + ': ' if self.name else ''}{self.cause}"

    @property
    def warning(self) -> str:
        subject = f'"{self.name}"' if self.name else "the row"
        return f"line {self.line}: {subject} is left out. {_sentence(self.cause)}"


def read_types(
    text: str,
    schema: TroopSchema[TroopType],
    warnings: list[str],
    folder: Path,
    check: Callable[[TroopType], object] = lambda troop: None,
) -> list[TroopType]:
    """The types of the rows that can be used. Each other row draws a warning, unless none can be used.

    `folder` holds any pictures that they name. `check` may refuse a type by raising BadInput. A second header
    starts a second table, so that two files may be joined.
    """
    if not (sheet := parse_sheet(text, lambda cells: _is_first_header(schema, cells))):
        raise BadInput(f"there is no header row. It needs a column for {words.listed(list(schema.needed))}.")
    tables = [_Table(schema, sheet.header)]
    types: dict[str, TroopType] = {}
    faults: list[RowFault] = []
    advised: set[str] = set()
    for row in sheet.rows:
        if len(types) + len(faults) + len(tables) > 2 * MOST_TYPES or len(types) > MOST_TYPES:
            break
        if row.cells == sheet.header.cells or _is_header(schema, row.cells):
            tables.append(_Table(schema, row))
        elif row.is_totals:
            warnings.append(f"line {row.line} is taken for a row of totals, and left out.")
        else:
            guesses: list[str] = []
            try:
                troop = _with_checked_figure(tables[-1].troop(row, guesses), folder, guesses)
                if key_of(troop.name) in types:
                    raise BadInput(f'there is already a type called "{troop.name}".')
                check(troop)
            except BadInput as fault:
                name, cause = tables[-1].name_in(row), _advising_once(str(fault), advised)
                faults.append(RowFault(row.line, name, cause))
                warnings.append(faults[-1].warning)
            else:
                types[key_of(troop.name)] = troop
                warnings += guesses
    if len(types) > MOST_TYPES or len(types) + len(faults) + len(tables) > 2 * MOST_TYPES:
        raise BadInput(f"a file holds at most {MOST_TYPES} troop types.")
    if not types:
        raise BadInput(*([fault.refusal for fault in faults] or ["there are no troop types in this file."]))
    warnings += [warning for table in tables for warning in table.unused()]
    return list(types.values())


def has_header(text: str, schema: TroopSchema[Profile]) -> bool:
    return parse_sheet(text, lambda cells: _is_first_header(schema, cells)) is not None


def troop_from(cells: Mapping[str, str], schema: TroopSchema[TroopType], warnings: list[str]) -> TroopType:
    """The type of one row that is in no file. Raises BadInput."""
    filled = {column: cell for column, cell in cells.items() if cell or column == "name"}
    table = _Table(schema, SheetRow(1, list(filled)), checked=False)
    return table.troop(SheetRow(2, [visible(cell) for cell in filled.values()]), warnings)


def troop_file_text(troops: Sequence[Profile], schema: TroopSchema[Profile]) -> str:
    """CSV, without any column that is empty throughout and may be."""
    rows = [schema.cells_of(troop) for troop in troops]
    columns = [column for column in rows[0] if column in schema.needed or any(row[column] for row in rows)]
    return csv_text([columns, *([row[column] for column in columns] for row in rows)])


@contextmanager
def citing_left_out(warnings: Sequence[str]) -> Iterator[None]:
    """Adds the cause to an error about a type that its troop file's warnings say was left out."""
    try:
        yield
    except BadInput as error:
        causes = [text for text in warnings if (found := LEFT_OUT.search(text)) and _names(error, found[1])]
        if causes:
            raise BadInput(*error.lines, *causes) from None
        raise


def _names(error: BadInput, name: str) -> bool:
    """Whether the error quotes the name, in either number."""
    quoted = re.findall(r'"([^"]+)"', " ".join(error.lines))
    return any(key_of(name) in key_of(text) for text in quoted)


class _Table(Generic[TroopType]):
    """A header row, and the reading of the rows below it."""

    def __init__(self, schema: TroopSchema[TroopType], header: SheetRow, checked: bool = True) -> None:
        self._schema, self._headings = schema, header.cells
        self._columns = schema.columns_of(
            [heading if heading.lower() not in FIGURE_HEADINGS else "" for heading in header.cells]
        )
        for place, heading in enumerate(header.cells):
            if heading.lower() in FIGURE_HEADINGS:
                self._columns[place] = "figure"
        self._meanings = [schema.meaning(column) for column in self._columns]
        self._missing = sorted(set(map(schema.meaning, schema.columns)) - set(self._meanings))
        self._filled: set[int] = set()
        if checked:
            with blaming(f"line {header.line}"):
                self._check_header()

    def _check_header(self) -> None:
        if twice := [column for column, count in Counter(self._meanings).items() if column and count > 1]:
            raise BadInput(f'there are two "{twice[0]}" columns.')
        for heading, column in zip(self._headings, self._columns, strict=True):
            if heading and not column and (meant := self._misspelling(heading, cutoff=0.85)):
                raise BadInput(f'unknown column "{heading[:40]}". Did you mean {meant}?')
        if needed := [column for column in self._schema.needed if column in self._missing]:
            raise BadInput(f"the header row has no column for {words.listed(needed, 'or')}.")

    def _misspelling(self, heading: str, cutoff: float) -> str:
        return "".join(difflib.get_close_matches(heading.lower()[:40], self._missing, n=1, cutoff=cutoff))

    def name_in(self, row: SheetRow) -> str:
        return dict(zip(self._meanings, row.cells, strict=False)).get("name", "")[:LONGEST_NAME]

    def troop(self, row: SheetRow, warnings: list[str]) -> TroopType:
        columns, cells = self._columns, row.cells
        if any(cells[len(columns) :]):
            raise BadInput("this row has more cells than the header. Put quotation marks round any commas.")
        if any(column in self._schema.unskippable for column in columns[len(cells) :]):
            raise BadInput("this row has fewer cells than the header.")
        # A bare comma between two abilities pushes the second into the next column, which may be empty.
        if len(cells) > len(columns) and "abilities" in columns and cells[columns.index("abilities") + 1]:
            warnings.append(
                f"line {row.line} has more cells than the header. Put semicolons between abilities."
            )
        filled = {place: cell for place, cell in enumerate(cells) if cell and cell.lower() not in BLANKS}
        self._filled |= filled.keys()
        named = {columns[place]: cell for place, cell in filled.items() if columns[place]}
        named["name"] = dict(zip(self._meanings, cells, strict=False)).get("name", "")
        if not (key_of(named["name"]) and len(named["name"]) <= LONGEST_NAME):
            raise BadInput(f"a type needs a name, of at most {LONGEST_NAME} characters.")
        named |= {
            column: _icon(named[column], named["name"], warnings) for column in named.keys() & ICON_COLUMNS
        }
        figure = named.pop("figure", "")
        if figure.isdecimal() and "figures" in self._missing:  # it is the count, headed in the singular
            named["figures"], figure = figure, ""
        return self._schema.troop(named, columns, warnings).with_figure(figure)

    def unused(self) -> Iterator[str]:
        """A warning for each column in which something was written and not read."""
        for place in sorted(self._filled):
            if self._columns[place]:
                continue
            if heading := self._headings[place]:
                meant = self._misspelling(heading, cutoff=0.7)
                yield f'the column "{heading[:40]}" is not used.' + (
                    f" Did you mean {meant}?" if meant else ""
                )
            else:
                yield f"column {place + 1} has no heading, so it is not used."


def _with_checked_figure(troop: Checked, folder: Path, warnings: list[str]) -> Checked:
    """With the picture that its `figure` names. A fault in that column never costs the type its place."""
    if troop.names_picture:
        try:
            return troop.with_figure(troop.figure, read_picture(folder, troop.figure))
        except Unreadable as fault:
            warnings.append(f'{troop.name}: "{troop.figure[-60:]}" is not shown, since {fault}.')
    elif re.search(r"\.[a-zA-Z]{3,4}$", troop.figure):
        warnings.append(
            f'{troop.name}: "{troop.figure[-60:]}" is not shown, since only a PNG picture can be.'
        )
    elif unknown := [
        word for word, meaning in meanings_in(troop.figure) if meaning is None and word not in JOINERS
    ]:
        hint = nearest(unknown[0], {word: word for word in vocabulary()})
        quoted = words.listed([f'"{word[:40]}"' for word in unknown[:5]], "or")
        warnings.append(f"{troop.name}: no miniature has the word {quoted}. {hint}".strip())
    return troop


def _is_header(schema: TroopSchema[TroopType], cells: Sequence[str]) -> bool:
    return len(set(schema.columns_of(list(set(cells)))) - {""}) >= SURE_HEADER


def _is_first_header(schema: TroopSchema[TroopType], cells: Sequence[str]) -> bool:
    columns = set(schema.columns_of(list(set(cells)))) - {""}
    return len(columns) >= SURE_HEADER or (len(columns) > 1 and columns.issuperset(schema.needed))


def _advising_once(fault: str, advised: set[str]) -> str:
    """Leaves off the advice that follows a fault, such as a list of every ability, if it has been given."""
    cause, _, advice = fault.partition('". ')
    if advice in advised:
        return f'{cause}".'
    if advice:
        advised.add(advice)
    return fault


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def icon_names() -> dict[str, str]:
    """Each bundled icon's name, by its key."""
    names = sorted(file.name for file in files("assets").joinpath("icons").iterdir())
    return {key_of(name.removesuffix(".svg")): name.removesuffix(".svg") for name in names if ".svg" in name}


def _icon(cell: str, troop_name: str, warnings: list[str]) -> str:
    if cell.lower() == "none":
        return cell
    if icon := icon_names().get(key_of(cell.lower().removesuffix(".svg"))):
        return icon
    hint = nearest(cell, icon_names())
    warnings.append(f'{troop_name}: there is no icon "{cell[:40]}", so a flag is drawn. {hint}'.strip())
    return cell
