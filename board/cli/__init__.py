"""The `sandtable` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import io
import sys
from typing import NoReturn

import click

from board.cli import battles, checks, convert, lessons, odds, packs, pricing, trials, window
from board.read_file import files_read
from board.table.errors import BadInput


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sand-table")
@window.seat_options
@click.pass_context
def sandtable(
    context: click.Context, seed: int | None, red: str | None, blue: str | None, rules: str | None
) -> None:
    """A miniatures wargame table that is its own referee. With no command, opens the window."""
    files_read.clear()
    if context.invoked_subcommand is None:
        context.invoke(window.play, game=None, seed=seed, red=red, blue=blue, rules=rules, options=())
    elif any(option is not None for option in (seed, red, blue, rules)):
        raise BadInput(f"Put the options after the command: sandtable {context.invoked_subcommand} ...")


for command in (
    window.play,
    window.joust,
    window.render,
    battles.scenarios,
    packs.pack,
    battles.battle,
    battles.replay,
    checks.check_map,
    checks.army,
    convert.convert,
    odds.odds,
    trials.trial,
    trials.show_past_trials,
    trials.print_random_army,
    pricing.matrix,
    pricing.price,
    pricing.duel,
    pricing.lab,
    lessons.lesson,
):
    sandtable.add_command(command)


def main(arguments: list[str] | None = None) -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its old code page, which lacks even the minus sign.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        sandtable.main(arguments, prog_name="sandtable", standalone_mode=False)
    except BadInput as error:
        _fail("\n  ".join(error.lines))
    except click.ClickException as error:
        _fail(" ".join(error.format_message().split()))
    except OSError as error:  # the output may go to a disk that is full
        _fail(f"{error.filename or 'the output'}: {error.strerror or error}.")
    except click.Abort:
        sys.exit(130)


def _fail(message: str) -> NoReturn:
    click.echo(f"sandtable: {message}", err=True)
    sys.exit(2)
