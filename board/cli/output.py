"""Printing for people and for machines."""

import json
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from board.engine.events import Event

LOG_WIDTH = 100
"""Characters."""


def print_json(value: object) -> None:
    """Prints JSON. An object also gets the warnings given so far, under "warnings"."""
    if isinstance(value, dict) and (given := _warnings_given()):
        value = value | {"warnings": list(dict.fromkeys([*given, *value.get("warnings", ())]))}
    click.echo(json.dumps(value))


def print_csv(text: str) -> None:
    """Prints text as UTF-8, whatever the system's own encoding."""
    click.echo(text.encode(), nl=False)


def warn(warnings: Iterable[str]) -> None:
    """Prints warnings on stderr, and keeps them for any JSON object that the command prints later."""
    for warning in warnings:
        _warnings_given().append(warning)
        click.echo(f"Warning: {warning}", err=True)


def explain_first_wait() -> None:
    from board.bot.simulator.cache import is_compiled

    if not is_compiled():
        click.echo("The first time, the captain and the general need about a minute to get ready.", err=True)


def _warnings_given() -> list[str]:
    context = click.get_current_context(silent=True)
    given: list[str] = context.meta.setdefault("warnings", []) if context else []
    return given


def plain_number(number: float) -> float:
    """A whole number as an int, so that it prints as 200 rather than 200.0."""
    return int(number) if number == int(number) else number


def print_event(event: "Event") -> None:
    if not event.headline:
        return
    speaker = f"{event.side.label}:" if event.side else ""
    if event.is_heading:
        click.echo(f"\n{event.headline}")
    else:
        _print_wrapped(event.headline, f"{speaker:6}")
    for detail in filter(None, _details(event)):
        _print_wrapped(detail, " " * 8)
    for line in event.working:
        click.echo(f"          {line.label:<40} {line.value:>21}".rstrip())


def _details(event: "Event") -> list[str]:
    """The dice in brackets, a pair for each throw, and what came of them."""
    dice = [f"[{' '.join(map(str, faces))}]" for _, faces in event.throws]
    if not event.is_long:
        return [" ".join([*dice, event.verdict]).strip()]
    throws = zip(dice, event.throws, strict=True)
    return [
        event.preface,
        *(f"{shown} {pool.summary(faces)}" for shown, (pool, faces) in throws),
        event.outcome,
    ]


def _print_wrapped(text: str, lead: str) -> None:
    click.echo(textwrap.fill(text, LOG_WIDTH, initial_indent=lead, subsequent_indent=" " * 10))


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
