"""The command that makes one file of a scenario or a lesson."""

from pathlib import Path

import click

from board.cli.options import FILE, check_outputs, force_option
from board.cli.output import warn
from board.read_file import PACK_SUFFIX
from board.table.errors import BadInput


@click.command()
@click.argument("subject", metavar="SCENARIO|LESSON")
@click.option("-o", "--output", type=FILE, required=True, metavar=f"FILE{PACK_SUFFIX}", help="Write it here.")
@force_option
def pack(subject: str, output: Path, force: bool) -> None:
    """Make one file of a scenario, to hand to a friend.

    It holds the map, the army lists, and any troop types and pictures.
    """
    from board.files.lessons import LESSONS
    from board.files.locations import SCENARIOS, is_file
    from board.files.packs import pack_file
    from board.files.text import write_atomically

    if output.suffix.lower() != PACK_SUFFIX:
        raise BadInput(f"{output}: a pack's name must end in {PACK_SUFFIX}.")
    data, scenario = pack_file(
        SCENARIOS.lookup(subject) or LESSONS.lookup(subject) or SCENARIOS.find(subject)
    )
    check_outputs(output, force=force)
    if is_file(output) and not force and output.read_bytes() != data:
        raise BadInput(f"{output}: is there already. Choose another name, or give --force to replace it.")
    warn(scenario.warnings)
    write_atomically(output, data)
    click.echo(f"{scenario.title} is in {output}.")
