"""Reads the rulebooks' numbers from the CSV files that lie beside each game's rules."""

import csv
from importlib.resources import files
from typing import TypeVar

import msgspec

Row = TypeVar("Row")


def read_rows(package: str, name: str) -> list[dict[str, str]]:
    """The rows of a table, without their empty cells."""
    lines = files(package).joinpath(name).read_text(encoding="utf-8-sig").splitlines()
    return [{column: cell for column, cell in row.items() if cell} for row in csv.DictReader(lines)]


def read_table(package: str, name: str, row: type[Row]) -> list[Row]:
    return [msgspec.convert(cells, row, strict=False) for cells in read_rows(package, name)]


def read_numbers(package: str, name: str, record: type[Row]) -> Row:
    """A table with a `name` and a `value` in each row, as one record."""
    numbers = {row["name"]: row["value"] for row in read_rows(package, name)}
    return msgspec.convert(numbers, record, strict=False)
