"""Printing what a campaign takes from a battle: its losses in creatures, and its survivors."""

from typing import TYPE_CHECKING

import click

from board.cli.output import plain_number, print_csv, print_json, print_table, warn

if TYPE_CHECKING:
    from board.review.record import BattleRecord


def print_losses(record: "BattleRecord") -> None:
    """A line for each side. A battle that was given in a campaign's terms has each unit and character too."""
    from board.review.campaign_losses import USUAL_FATES, after_the_battle, is_from_a_campaign

    if not (armies := after_the_battle(record)):
        return
    click.echo("\nAfter the battle")
    if is_from_a_campaign(record.battle.opening):
        print_table(
            ["Side", "Unit", "Creatures", *(fate.capitalize() for fate in USUAL_FATES), ""],
            [
                (
                    army.side.label,
                    unit.name,
                    unit.creatures,
                    *(unit.counts[fate] for fate in USUAL_FATES),
                    unit.remark,
                )
                for army in armies
                for unit in army.units
            ],
            numbers=range(2, 6),
        )
        click.echo()
    for army in armies:
        click.echo(f"{army.side.label}. {army.summary}.")
        for character in army.characters:
            click.echo(f"  {character.title}: {character.outcome}")


def losses_as_json(record: "BattleRecord") -> dict[str, object]:
    from board.review.campaign_losses import CampaignFate, after_the_battle

    units = [(army.side, unit) for army in after_the_battle(record) for unit in army.units]
    return {
        "losses": [
            {"side": side, "name": unit.name, "creatures": unit.creatures}
            | {fate.value: unit.counts[fate] for fate in CampaignFate}
            for side, unit in units
        ],
        "characters": [
            {
                "side": side,
                "name": character.name,
                "unit": unit.name,
                "fate": character.fate,
                "hit_points": character.hit_points_left if character.hit_points else None,
            }
            for side, unit in units
            for character in unit.characters
        ],
    }


def print_survivors(record: "BattleRecord", side_name: str, with_fled: bool, as_json: bool) -> None:
    from board.review.survivors import survivors_of
    from board.table.sides import Side

    side = Side(side_name)
    if record.has_secrets and side in record.viewer.kept_by:
        raise click.UsageError(
            f"the list could give away {side.label}'s secrets. To see it, add --as {side}."
        )
    survivors = survivors_of(record, side, with_fled)
    if not record.end.result:
        warn([f"The battle is unfinished, so this is the army as it stands in turn {record.last_turn}."])
    if as_json:
        army = survivors.army
        print_json({"name": army.name, "points": plain_number(army.points), "list": survivors.text})
    else:
        print_csv(survivors.text)
