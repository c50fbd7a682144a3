"""Printing for people and for machines."""

import json
from collections.abc import Iterable, Sequence

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
rules_option = click.option(
    "--rules",
    metavar="RULES",
    help="book-of-war (the default), book-of-war-2023, chainmail or chainmail-man.",
)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def plain_number(number: float) -> float:
    """200 rather than 200.0."""
    return int(number) if number == int(number) else number


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], numbers: Sequence[int] = ()
) -> None:
    """`numbers` lists the columns to align right. Cells are never read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_header=any(headings), show_edge=False, pad_edge=False)
    for column, heading in enumerate(headings):
        table.add_column(Text(heading), justify="right" if column in numbers else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    Console().print(table)
