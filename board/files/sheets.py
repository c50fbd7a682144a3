"""Tables as spreadsheets save them: any usual separator, a title above, blank rows and decimal commas."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from board.files.text import read_text
from board.table.errors import BadInput

SEPARATORS = ",;\t|"
WORKBOOKS = (".xlsx", ".xls", ".xlsm", ".ods", ".numbers")
FORMULAS = ("=", "+", "-", "@", "\t", "\r")
FRACTIONS = {"¼": "1/4", "½": "1/2", "¾": "3/4"}


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_sheet(path: Path, is_header: Callable[[Sequence[str]], bool]) -> list[Row]:
    """The rows from the header down, less blank ones and comments. Empty if there is no header."""
    if path.suffix.lower() in WORKBOOKS:
        raise BadInput(f"{path}: is a workbook. Save the sheet as CSV.")
    lines = read_text(path).split("\n")
    for start, line in enumerate(lines):
        for separator in SEPARATORS:
            if separator in line and is_header([_tidy(it).strip('"') for it in line.split(separator)]):
                return list(_rows(path, lines, start, separator))
    return []


def _rows(path: Path, lines: Sequence[str], start: int, separator: str) -> Iterator[Row]:
    text = io.StringIO("\n".join(lines[start:]))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    line = start + 1
    try:
        for raw in reader:
            cells = [_tidy(cell) for cell in raw]
            if any(cell.count("\n") and cell.count(separator) > 8 for cell in raw):
                raise csv.Error("a quotation mark is never closed")
            if any(cells) and not re.match(r"#(\s|$)|```", cells[0]):
                yield Row(line, cells)
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{path}: line {line}: this is not valid CSV: {error}.") from None


def _tidy(cell: str) -> str:
    """On one line, without invisible marks, or the guards that make a spreadsheet keep it as text."""
    spaced = " ".join(re.sub(r"\x1b\[[\d;]*m", "", cell).split())
    cell = "".join(filter(str.isprintable, spaced)).strip()
    return re.sub(r"""^="(.*)"$|^'(?=[-=+@\d])""", r"\1", cell)


def plain_number(cell: str) -> str:
    """As Python writes it: `0,75`, `3/4` and `¾"` are all 0.75. What is no number is left as it is."""
    bare = re.sub(r"""\s*(?:["″”+]|in\.?|inch(?:es)?)$""", "", cell)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", bare) and not re.fullmatch(r".*\.(000|250|500|750)", bare):
        raise BadInput(
            f'"{cell}" could be a fraction or thousands. Write it without a third digit or a mark.'
        )
    for sign, fraction in FRACTIONS.items():
        bare = bare.replace(sign, f" {fraction}")
    bare = unicodedata.normalize("NFKC", bare)
    if mixed := re.fullmatch(r"(\d{0,6}) *\b(\d)/([1-9])", bare):
        return f"{int(mixed[1] or 0) + int(mixed[2]) / int(mixed[3]):g}"
    return bare.replace(",", ".") if re.fullmatch(r"\d*[.,]?\d+", bare) else cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A name that a spreadsheet would take for a formula is marked as text."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{it}" if isinstance(it, str) and it.startswith(FORMULAS) else it for it in row] for row in rows
    )
    return text.getvalue()
