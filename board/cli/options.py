"""The options and the kinds of argument that several commands share."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

import click

from board.read_file import files_read
from board.table.errors import BadInput

if TYPE_CHECKING:
    from board.engine.referee import Referee
    from board.files.scenarios import Scenario

Command = TypeVar("Command", bound=Callable[..., None])
OutputFormat = Literal["text", "csv", "json"]


class WholeNumber(click.ParamType):  # type: ignore[type-arg]
    """An argument that is a whole number within limits."""

    name = "number"

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            if self.least <= (number := int(str(value))) <= self.most:
                return number
        span = f" from {self.least:,} to {self.most:,}" if self.least >= 0 else ", of at most 18 digits"
        raise BadInput(f'{param.opts[0] if param else "It"} takes a whole number{span}, not "{value}".')


SEED = WholeNumber(-(2**63), 2**63 - 1)
COUNT = WholeNumber(1, 10**12)
FILE = click.Path(path_type=Path, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV and nothing else.")
force_option = click.option(
    "--force", is_flag=True, help="Let an output replace a battle that a person played."
)
rules_option = click.option(
    "--rules",
    metavar="RULES",
    help="book-of-war (the default), book-of-war-2023, chainmail or chainmail-man.",
)
troops_option = click.option("--troops", type=FILE, metavar="CSV", help="Troop types of your own.")
game_option = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    help="One of the game's options, as in weather=rain. May be repeated.",
)
jobs_option = click.option(
    "--jobs", type=COUNT, metavar="N", help="Processes. The default is one for each core."
)


def seed_option(fixes: str) -> Callable[[Command], Command]:
    return click.option("--seed", type=SEED, metavar="N", help=f"Fixes {fixes}. The default is a new seed.")


def any_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


def chosen_options(pairs: Sequence[str], referee: "Referee") -> dict[str, str]:
    """Reads each KEY=VALUE of --option, as a scenario's options are read."""
    from board.files.scenarios import read_options

    written: dict[str, bool | int | str] = {}
    for pair in pairs:
        key, _, value = (part.strip() for part in pair.partition("="))
        if not (key and value):
            raise BadInput(f'--option takes KEY=VALUE, as in weather=on, not "{pair[:60]}".')
        if key in written:
            raise BadInput(f'the option "{key[:60]}" is given twice.')
        written[key] = {"true": True, "false": False}.get(value.lower(), value)
    return read_options(written, referee)


def with_options(scenario: "Scenario", pairs: Sequence[str]) -> "Scenario":
    """The scenario, with the values of --option in place of its own."""
    return scenario._replace(options={**scenario.options, **chosen_options(pairs, scenario.referee)})


def output_format(as_csv: bool, as_json: bool) -> OutputFormat:
    if as_csv and as_json:
        raise BadInput("Give --csv or --json, not both.")
    return "json" if as_json else "csv" if as_csv else "text"


def check_outputs(*outputs: Path | None, force: bool, yet_to_read: Path | None = None) -> None:
    """Each must be writable, and replace neither an input, nor a person's battle, nor another output.

    Call it once, after the inputs have been read and before the work is done.
    """
    from board.files.kinds import kind_of
    from board.files.locations import is_file
    from board.files.saves import may_hold_a_persons_battle
    from board.files.text import check_writable

    inputs = [path for path in (*files_read, yet_to_read) if path and is_file(path)]
    written: set[Path] = set()
    for path in filter(None, outputs):
        if is_file(path) and any(map(path.samefile, inputs)):
            what = f"the {kind} itself, which" if (kind := kind_of(path)) else "a file that"
            raise BadInput(f"{path}: is {what} this command reads. Choose another name.")
        if not force and may_hold_a_persons_battle(path):
            raise BadInput(
                f"{path}: holds a battle that a person has played, or may have. "
                "Choose another name, or give --force to replace it."
            )
        check_writable(path)
        if path.resolve() in written:
            raise BadInput(f"{path}: is named for two different things. Choose another name.")
        written.add(path.resolve())
