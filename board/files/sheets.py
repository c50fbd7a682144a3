"""Tables as spreadsheets save them: any usual separator, a title above, blank rows and decimal commas."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from board.limits import MOST_COLUMNS
from board.table.errors import BadInput

SEPARATORS = ",;\t|"
LOWEST_HEADER = 200
"""Lines."""
LONGEST_NUMBER = 40
FORMULAS = ("=", "+", "-", "@", "\t", "\r")
FRACTIONS = {"¼": "1/4", "½": "1/2", "¾": "3/4"}
TOTALS = re.compile(r"(grand )?(totals?|sum|average|mean):?[\d\s.,]*", re.IGNORECASE)


class SheetRow(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_totals(self) -> bool:
        return bool(TOTALS.fullmatch(" ".join(self.cells).strip()))


class Sheet(NamedTuple):
    above: list[SheetRow]
    """A title, or whatever else stands over the header."""
    header: SheetRow
    rows: Iterator[SheetRow]
    """The rows, without comments and without those that are blank or only ruled."""


def parse_sheet(text: str, is_header: Callable[[Sequence[str]], bool]) -> Sheet | None:
    """None if it has no header row."""
    lines = text.split("\n")
    for start, line in enumerate(lines[:LOWEST_HEADER]):
        for separator in (other for other in SEPARATORS if other in line):
            if is_header(_split(line, separator)) and (header := next(_rows([line], start, separator), None)):
                if sum(map(bool, header.cells)) > MOST_COLUMNS:
                    raise BadInput(f"line {header.line}: a sheet has at most {MOST_COLUMNS} columns.")
                above = [
                    SheetRow(at, _split(line, separator)) for at, line in enumerate(lines[:start], start=1)
                ]
                return Sheet(above, header, _rows(lines[start + 1 :], start + 1, separator))
    return None


def _split(line: str, separator: str) -> list[str]:
    try:
        return [_tidy(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    except csv.Error:
        return []


def _rows(lines: Sequence[str], skipped: int, separator: str) -> Iterator[SheetRow]:
    """A quotation mark that is never closed would swallow the rows below it, and so swallows the end mark."""
    end = "\x1a"
    reader = csv.reader([f"{line}\n" for line in (*lines, end)], delimiter=separator, skipinitialspace=True)
    line = skipped + 1
    try:
        for raw in reader:
            swallowed = any("\n" in cell and cell.count(separator) >= max(len(raw), 2) for cell in raw)
            if swallowed or (raw and raw[-1].endswith(f"\n{end}\n")):
                raise csv.Error("a quotation mark is never closed")
            cells = [_tidy(cell) for cell in raw]
            if "".join(cells).strip(":-") and not re.match(r"#(\s|$)|```", cells[0]):
                yield SheetRow(line, cells)
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"line {line}: this is not valid CSV: {error}.") from None


def visible(text: str) -> str:
    """On one line, without a terminal's colours or any invisible mark."""
    spaced = " ".join(re.sub(r"\x1b\[[\d;]*m", "", text).split())
    if not spaced.isprintable():
        spaced = " ".join("".join(filter(str.isprintable, spaced)).split())
    return unicodedata.normalize("NFC", spaced)


def _tidy(cell: str) -> str:
    """Without the guards that make a spreadsheet keep it as text."""
    return cell and re.sub(r"""^="(.*)"$|^'(?=[-=+@\d])""", r"\1", visible(cell))


def plain_number(cell: str) -> str:
    """As Python writes it: `0,75`, `3/4` and `¾"` are all 0.75. What is no number is left as it is."""
    if len(cell) > LONGEST_NUMBER:
        return cell
    bare = re.sub(r"""\s*(?:["″”+]|in\.?|inch(?:es)?|pts?\.?|points?|gp)$""", "", cell)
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
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULAS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
