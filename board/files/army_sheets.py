"""An army list kept as a table: what its columns mean, and each row as a unit's entry."""

import difflib
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from board.files.army_lines import Item, label_of, typed_item
from board.files.character_phrases import split_off_characters
from board.files.markup import ListLine, plain_line, with_plain_tables, without_markup
from board.files.sheets import Sheet, SheetRow, parse_sheet
from board.files.synonyms import COLUMNS, label_key
from board.files.unit_lines import Entry, parse_cell
from board.files.units import TroopCatalogue
from board.limits import LONGEST_LINE, MOST_LINES
from board.table.errors import BadInput

OWN_COLUMNS = ("type", "figures", "files", "name", "extras", "crew")
"""The headings that the manual names. Each is preferred to any synonym."""
MAY_HOLD_TYPE = ("type", "unit", "name", "equipment")
COUNTS = ("figures", "quantity", "units", "number")
EQUIPMENT = {
    "equipment": ("", "{}"),
    "shield": ("shield", "{} shield"),
    "horse": ("horse", "{} horse"),
    "sidearm": ("", "sidearm {}"),
    "leader": ("leader", "led by {}"),
    "level": ("", "level {}"),
    "armor_class": ("", "AC {}"),
}
"""For each such column, the extra that a tick in it stands for, and the form of any other value."""
MAY_REPEAT = ("cost", "index", *EQUIPMENT)
MARKED_UP = ("**", "__", "`", "[", "<")
YES = ("yes", "y", "x", "true", "1", "✓", "✔")
BLANK = ("", "-", "–", "—", "n/a")
NO = (*BLANK, "no", "n", "none", "false", "0")


def find_sheet(text: str) -> Sheet | None:
    """None if the list is typed. A column that is headed # is one of numbers, and begins no comment."""
    text = re.sub(r"(?m)^#(?= ?[,;\t|])", "No.", with_plain_tables(text))
    return parse_sheet(text, _is_header)


def _key(heading: str) -> str:
    return label_key(re.sub(r"\(.*\)$", "", without_markup(heading[:60])))


def _is_header(cells: Sequence[str]) -> bool:
    """Whether a row is meant as a header, unlike a typed line that happens to hold a column's name."""
    keys = set(map(_key, set(cells))) - {""}
    if {"type", "figures"} <= keys:
        return True
    if not keys or re.search(r"[\d:]|^#", cells[0]):
        return False
    meanings = {COLUMNS.get(key) for key in keys}
    has_type = bool(meanings.intersection(MAY_HOLD_TYPE))
    if has_type and meanings.intersection((*COUNTS, "head_count")):
        return True
    return bool(keys & {"type", "figures"}) or (has_type and "cost" in meanings)


def sheet_items(sheet: Sheet, catalogue: TroopCatalogue, input_warnings: list[str]) -> Iterator[Item]:
    rows = [
        SheetRow(
            row.line, [without_markup(cell) if cell.startswith(MARKED_UP) else cell for cell in row.cells]
        )
        for row in islice(sheet.rows, MOST_LINES + 1)
        if row.cells != sheet.header.cells
    ]
    unit_rows = [row for row in rows if sum(map(bool, row.cells)) > 1 and not row.is_totals]
    columns = _columns(sheet.header, unit_rows or rows, catalogue)
    input_warnings += _unused(sheet.header, columns, unit_rows)
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        cells = [
            (column, cell) for column, cell in zip(columns, row.cells, strict=False) if cell not in BLANK
        ]
        line = ListLine(row.line, ", ".join(filled))
        kind = dict(cells).get("type", "")
        has_type = re.search(r"[^\W\d]", kind) and label_of(kind) not in ("total", "note")
        if label_of(line.text) in ("total", "note") and (len(filled) == 1 or not has_type):
            costs = [cell for column, cell in cells if column == "cost"]
            text = (
                line.text if len(filled) == 1 else ": ".join([re.sub(r"[\d:]", "", filled[0]), *costs[-1:]])
            )
            yield Item(ListLine(row.line, text), Entry())
        elif len(filled) == 1 and not filled[0].isdecimal():
            if (line := plain_line(row.line, filled[0])).text:
                yield typed_item(line, catalogue)
        elif any(column in COUNTS and cell == "0" for column, cell in cells):
            input_warnings.append(f'Line {row.line}: "{kind[:60]}" has a count of 0, and is left out.')
        elif any(row.cells[len(columns) :]):
            yield Item(line, BadInput("this row has more cells than the header."), is_row=True)
        elif cells:
            try:
                yield Item(line, _entry(cells, catalogue), is_row=True)
            except BadInput as error:
                yield Item(line, error, is_row=True)


def _columns(header: SheetRow, rows: Sequence[SheetRow], catalogue: TroopCatalogue) -> list[str]:
    """What each column holds, judged by its heading and, where that is not enough, by its cells."""
    keys = [_key(heading) for heading in header.cells]
    if twice := [column for column in OWN_COLUMNS if keys.count(column) > 1]:
        raise BadInput(f'line {header.line}: there are two "{twice[0]}" columns.')
    columns = [COLUMNS.get(key, "") for key in keys]
    preferred = sorted(range(len(keys)), key=lambda place: keys[place] not in OWN_COLUMNS)

    def cells(place: int) -> list[str]:
        return [row.cells[place] for row in rows if any(row.cells[place : place + 1])]

    def known_types(place: int) -> int:
        parts = (re.split(r"[,(]", re.sub(r"^\d+ ?x? ", "", cell[:80])) for cell in cells(place)[:30])
        return sum(bool(catalogue.type_span(phrases)) for phrases in parts)

    holders = [place for meaning in MAY_HOLD_TYPE for place in preferred if columns[place] == meaning]
    if not holders:
        raise BadInput(f'line {header.line}: a header row needs the columns "type" and "figures".')
    best = max(holders, key=known_types)
    if keys[holders[0]] == "type" and 2 * known_types(holders[0]) >= known_types(best):
        best = holders[0]
    columns = ["" if column == "type" else column for column in columns]
    columns[best] = "type"
    has_count = any(column in COUNTS[:3] for column in columns)
    for place, column in enumerate(columns):
        numbers = _rising_numbers(cells(place)) if column in ("number", "unit") else []
        numbered = numbers == list(range(1, len(numbers) + 1))
        if numbers and numbered and (has_count or len(numbers) > 2):
            columns[place] = "" if keys[place] == "number" and len(numbers) > 1 else "index"
        elif len(numbers) > 1 and has_count:
            columns[place] = ""  # they may count units or only label them, so a warning is due
        elif column == "unit":
            columns[place] = "name"
    counts = [place for meaning in COUNTS for place in preferred if columns[place] == meaning]
    for place, meaning in zip(counts, ("figures", "units", *[""] * len(counts)), strict=False):
        if (columns[place], meaning) != ("units", "figures"):
            columns[place] = "" if (columns[place], meaning) == ("figures", "units") else meaning
    taken = set()
    for place in preferred:
        if columns[place] in taken and columns[place] not in MAY_REPEAT:
            columns[place] = ""
        taken.add(columns[place])
    return columns


def _rising_numbers(cells: Sequence[str]) -> list[int]:
    """The cells, if they might only number the rows, as 1, 2, 4 might."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
    return numbers if len(numbers) == len(cells) and numbers == sorted(set(numbers)) else []


def _unused(header: SheetRow, columns: Sequence[str], rows: Sequence[SheetRow]) -> Iterator[str]:
    for place, (heading, column) in enumerate(zip(header.cells, columns, strict=True)):
        if column or not any(any(row.cells[place : place + 1]) for row in rows):
            continue
        if not heading:
            yield f"Column {place + 1} has no heading, and is not used."
            continue
        heading, hint = heading[:40], ""
        if heading.lower() in ("rules", "budget"):
            hint = f' Write "{heading}: ..." above the header row.'
        elif close := difflib.get_close_matches(heading.lower(), set(OWN_COLUMNS) - set(columns), 1, 0.7):
            hint = f" Did you mean {close[0]}?"
        yield f'The column "{heading}" is not used.{hint}'


def _entry(cells: Sequence[tuple[str, str]], catalogue: TroopCatalogue) -> Entry:
    single = dict(cells)
    if "type" not in single:
        raise BadInput("this row has no type.")
    entry = parse_cell(f"{single['type']},{single.get('extras', '')}", catalogue.type_span)
    entry.name = single.get("name", "")
    for column, cell in cells:
        if column == "cost":
            entry.costs.append(cell)
        elif column in EQUIPMENT and cell.lower() not in NO:
            phrases = _equipment(column, cell)
            entry.phrases += phrases
            entry.asides.update(phrases)
        elif column == "characters":
            left, entry.characters = split_off_characters(f"with {cell[: 2 * LONGEST_LINE]}")
            if left.strip(" ,;."):
                raise BadInput(f'can\'t read "{cell[:60]}". A character is written "Brother Odo (cleric 3)".')
        elif column in ("figures", "units", "head_count", "hit_points", "files", "ranks", "crew"):
            _enter_number(entry, "times" if column == "units" else column, cell)
    return entry


def _enter_number(entry: Entry, key: str, cell: str) -> None:
    """A count may be written "12x", "12 figs" or "2 x 8"."""
    given = {key: re.sub(r"(?i)^[x×] ?|(?<=\d) ?(?:[x×]|fig\w*|models|men)$", "", cell)}
    if key == "figures" and (both := re.fullmatch(r"(\d+) ?[x×] ?(\d+)", cell)):
        given = {"times": both[1], "figures": both[2]}
    for name, value in given.items():
        if entry.values.setdefault(name, value) != value:
            raise BadInput(f'this row gives both {entry.values[name]} and "{cell[:20]}".')
    entry.counted = True


def _equipment(column: str, cell: str) -> list[str]:
    ticked, form = EQUIPMENT[column]
    if ticked and cell.lower() in YES:
        return [ticked]
    if column == "equipment":
        return [part.strip() for part in re.split("[,;]", cell[:200]) if part.strip()][:12]
    if form.format("").strip().lower() in cell.lower():
        return [cell[:200]]
    return [form.format(cell[:200])]
