"""Excel and OpenDocument workbooks, read as the CSV that one of their sheets would be saved as."""

import csv
import io
import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from defusedxml.ElementTree import iterparse
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from board.limits import MEGABYTE, MOST_COLUMNS, SHEET_ROWS, TEXT_BYTES, UNPACKED_BYTES, WORKBOOK_CELLS
from board.read_file import Decoded, Unreadable
from rules import words

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
"""The first bytes of a workbook."""

XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
XLSX_NO_RESULT = re.compile(rb"""\bt="e"|</f>\s*(?:<v\s*/>|<v></v>)?\s*</c>""")
XLSX_TEXT_RESULT = re.compile(rb"""<c [^<>]*t="str"[^<>]*><f[^<>]*>[^<>]*</f>""")
XLS_DIMENSIONS = re.compile(
    rb"\x00\x02\x0e\x00(..\x00\x00..[\x00\x01]\x00.\x00.[\x00\x01])\x00\x00", re.DOTALL
)
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
TOO_FAR = f"the limit is {SHEET_ROWS:,} rows and {MOST_COLUMNS} columns. Look for a stray cell"


class Extent(NamedTuple):
    """How far a sheet's filled cells reach."""

    rows: int
    columns: int


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def sheet_as_csv(data: bytes) -> Decoded:
    """The first sheet on show that holds a number, which passes over a cover. A row is a line."""
    if len(data) > TEXT_BYTES:
        raise Unreadable(f"the workbook is larger than the limit of {TEXT_BYTES // MEGABYTE} MB")
    try:
        parts = _xml_parts(data) if data.startswith(ZIP) else {}
        _check_extents(list(_extents(data, parts)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
        read = (book.get_sheet_by_name(name, load_merged_cells=False) for name in shown)
        sheets = [sheet for sheet in read if sheet.start]
    except PasswordError:
        raise Unreadable("the workbook has a password. Save a copy without one") from None
    except (CalamineError, BadZipFile, ParseError, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Unreadable("this is not an xlsx, xls or ods workbook, or it is damaged") from None
    if not sheets:
        raise Unreadable("every sheet of the workbook is empty or hidden")
    chosen, warnings = next(filter(_has_number, sheets), sheets[0]), []
    if others := [f'"{sheet.name}"' for sheet in sheets if sheet is not chosen][:5]:
        warnings.append(f'only the sheet "{chosen.name}" is read, not {words.listed(others, "or")}.')
    if any(XLSX_NO_RESULT.search(XLSX_TEXT_RESULT.sub(b"", part)) for part in parts.values()):
        warnings.append("a formula that has an error, or no stored result, is read as an empty cell.")
    return Decoded(_as_csv(chosen), tuple(warnings))


def _has_number(sheet: CalamineSheet) -> bool:
    """Whether it holds a number, or a line such as "12 Pikemen". A year in a sentence is not one."""
    cells = (cell for row in sheet.to_python(nrows=SHEET_ROWS) for cell in row if cell)
    return any(str(cell)[0].isdigit() for cell in cells)


def _as_csv(sheet: CalamineSheet) -> str:
    (top, _), (bottom, right) = sheet.start or (0, 0), sheet.end or (0, 0)
    if bottom >= SHEET_ROWS or right >= MOST_COLUMNS:
        raise Unreadable(
            f'the sheet "{sheet.name}" reaches row {bottom + 1:,}, column {right + 1}: {TOO_FAR}'
        )
    text = io.StringIO()
    text.write("\n" * top)
    for row in sheet.to_python():
        csv.writer(text, lineterminator="\n").writerow(map(_cell_text, row))
        if text.tell() > TEXT_BYTES:
            raise Unreadable(f"the sheet holds more text than the limit of {TEXT_BYTES // MEGABYTE} MB")
    return text.getvalue()


def _cell_text(value: object) -> str:
    """A cell's text, on one line. Every number is stored as a float, so 8 arrives as 8.0."""
    return f"{value:.12g}" if isinstance(value, float) else " ".join(str(value).split())


def _xml_parts(data: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > UNPACKED_BYTES:
            raise Unreadable(f"unpacked, it is larger than the limit of {UNPACKED_BYTES // MEGABYTE} MB")
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(".xml")}


def _check_extents(extents: list[Extent]) -> None:
    """calamine sets memory aside for every cell up to the farthest: 800 MB for one in Z1048576."""
    if sum(rows * columns for rows, columns in extents) > WORKBOOK_CELLS:
        rows, columns = max(extents, key=lambda extent: extent.rows * extent.columns)
        raise Unreadable(
            f"a sheet reaches row {rows:,}, column {columns}, and a workbook may span "
            f"at most {WORKBOOK_CELLS:,} cells. Look for a stray cell"
        )


def _extents(data: bytes, parts: dict[str, bytes]) -> Iterator[Extent]:
    if data.startswith(OLD_EXCEL):
        for record in XLS_DIMENSIONS.findall(data):
            _, rows, _, columns = struct.unpack("<IIHH", record)
            yield Extent(rows, columns)
    elif "content.xml" in parts:
        yield from _ods_extents(parts["content.xml"])
    else:
        yield from (_xlsx_extent(part) for name, part in parts.items() if "worksheets/" in name)


def _xlsx_extent(part: bytes) -> Extent:
    rows = columns = 0
    for letters, row in XLSX_CELL.findall(part):
        column = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
        rows, columns = max(rows, int(row)), max(columns, column)
    return Extent(rows, columns)


def _ods_extents(content: bytes) -> Iterator[Extent]:
    """Like rows and cells are written once, with a count; the empty ones often run to the sheet's end."""
    row = column = rows = columns = 0
    filled = False
    for _, element in iterparse(io.BytesIO(content)):
        tag = element.tag.removeprefix(ODS_TABLE)
        if tag in ("table-cell", "covered-table-cell"):
            column += int(element.get(f"{ODS_TABLE}number-columns-repeated", 1))
            if element.get(ODS_VALUE_TYPE):
                filled, columns = True, max(columns, column)
        elif tag == "table-row":
            row += int(element.get(f"{ODS_TABLE}number-rows-repeated", 1))
            rows, column, filled = row if filled else rows, 0, False
        elif tag == "table":
            yield Extent(rows, columns)
            row = rows = columns = 0
        element.clear()
