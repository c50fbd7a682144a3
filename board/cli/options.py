"""The options and the kinds of argument that several commands share."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

import click

from board.table.errors import BadInput

Command = TypeVar("Command", bound=Callable[..., None])
Form = Literal["text", "csv", "json"]


class Whole(click.ParamType):  # type: ignore[type-arg]
    name = "number"

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            if self.least <= (number := int(str(value))) <= self.most:
                return number
        span = f" from {self.least:,} to {self.most:,}" if self.least >= 0 else ", of at most 18 digits"
        raise BadInput(f'{param.opts[0] if param else "It"} takes a whole number{span}, not "{value}".')


SEED = Whole(-(2**63), 2**63 - 1)
COUNT = Whole(1, 10**12)
FILE = click.Path(path_type=Path, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV and nothing else.")
rules_option = click.option(
    "--rules",
    metavar="RULES",
    help="book-of-war (the default), book-of-war-2023, chainmail or chainmail-man.",
)
troops_option = click.option("--troops", type=FILE, metavar="CSV", help="Troop types of your own.")
jobs_option = click.option(
    "--jobs", type=COUNT, metavar="N", help="Processes. The default is one for each core."
)


def seed_option(fixes: str) -> Callable[[Command], Command]:
    return click.option("--seed", type=SEED, metavar="N", help=f"Fixes {fixes}. The default is a new seed.")


def any_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


def form_of(as_csv: bool, as_json: bool) -> Form:
    if as_csv and as_json:
        raise BadInput("Give --csv or --json, not both.")
    return "json" if as_json else "csv" if as_csv else "text"


def check_outputs(*outputs: Path | None, **inputs: Path | None) -> None:
    """Before any work is done: each can be written, and would replace neither an input nor another output.

    Each input is named by what it is.
    """
    from board.files.shelves import is_file
    from board.files.text import check_writable

    written: set[Path] = set()
    for path in filter(None, outputs):
        for noun, source in inputs.items():
            if source and is_file(source) and is_file(path) and path.samefile(source):
                raise BadInput(f"{path}: is the {noun.replace('_', ' ')} itself. Choose another name.")
        check_writable(path)
        if path.resolve() in written:
            raise BadInput(f"{path}: is named for two different things. Choose another name.")
        written.add(path.resolve())
