"""The command that turns D&D stat blocks into a troop file."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from board.cli.options import FILE, json_option, rules_option
from board.cli.output import plain_number, print_csv, print_json, warn
from board.table.errors import BadInput, blaming

if TYPE_CHECKING:
    from rules.conversion.worksheet import Worksheet
    from rules.profiles import Profile


@click.command()
@click.argument("file", type=FILE)
@rules_option
@click.option("--no-price", is_flag=True, help="Fight no duels, and leave Book of War's costs empty.")
@json_option
def convert(file: Path, rules: str | None, no_price: bool, as_json: bool) -> None:
    """Turn D&D stat blocks into a troop file.

    FILE holds blocks with blank lines between them, or is a sheet with columns such as HD, AC, MV, #AT and
    Damage. What was assumed or left out goes to standard error.
    """
    from board.engine.games import DEFAULT_RULES
    from board.files.conversions import convert_file
    from board.files.game_files import files_for
    from board.files.kinds import FileKind, expecting
    from board.files.names import find_rules
    from board.files.text import read_text
    from board.files.troop_sheets import troop_file_text
    from board.lab.duels.new_price import new_price
    from rules.book_of_war.troops import BookOfWarTroop

    game, warnings = files_for(find_rules(rules or DEFAULT_RULES)), list[str]()
    with expecting(file, FileKind.TROOPS):
        text = read_text(file, input_warnings=warnings)
        with blaming(file):
            conversions, faults = convert_file(text, game.troop_schema(), warnings)
            if faults:
                raise BadInput(*(fault.refusal for fault in faults))
    sheets = [conversion.worksheet for conversion in conversions]
    troops = [troop if no_price else game.priced(troop) for _, troop in conversions]
    warnings += [
        f"{troop.name}: {caveat}"
        for _, troop in conversions
        if isinstance(troop, BookOfWarTroop)
        and not (no_price or troop.cost)
        and (caveat := new_price(troop).caveat)
    ]
    warn(dict.fromkeys(warnings))
    if as_json:
        print_json([_fields(troop, sheet) for troop, sheet in zip(troops, sheets, strict=True)])
        return
    for sheet in sheets:
        for heading, notes in ("assumed", sheet.assumed), ("left out", sheet.left_out):
            if notes:
                click.echo(f"{sheet.block.name}: {heading}: {'; '.join(notes)}.", err=True)
    print_csv(troop_file_text(troops, game.troop_schema()))


def _fields(troop: "Profile", sheet: "Worksheet") -> dict[str, object]:
    from rules.book_of_war.troops import BookOfWarTroop
    from rules.chainmail.troops import ChainmailTroop

    numbers: dict[str, object] = {}
    if isinstance(troop, BookOfWarTroop):
        numbers = {
            "solo": troop.solo,
            "health": troop.health,
            "armor": troop.armor,
            "move": plain_number(troop.move),
            "attacks": troop.attacks,
            "damage": troop.damage,
        }
    elif isinstance(troop, ChainmailTroop):
        traits = troop.creature_traits
        numbers = {
            "figures": traits.figures,
            "attack_as": traits.attack_as,
            "defend_as": troop.melee_class.value,
            "hits_to_kill": traits.hits_to_kill,
            "hit_rule": traits.hit_rule,
            "row": traits.row or None,
            "move": plain_number(troop.move),
            "charge": plain_number(troop.charge),
        }
    cost = plain_number(troop.cost) if troop.cost else None
    return {"name": troop.name, **numbers, "cost": cost, "assumed": sheet.assumed, "left_out": sheet.left_out}
