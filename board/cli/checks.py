"""The commands that check a map or an army list, and work out odds."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from board.cli.options import (
    json_option,
    rules_option,
    troops_option,
)
from board.cli.output import plain_number, print_json, print_table, warn
from board.table.errors import BadInput
from rules import words

if TYPE_CHECKING:
    from rules.forecast import Forecast, Toll


def _inches(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (inches := float(text.lower().removesuffix("in").rstrip('"″ '))) < math.inf:
            return inches
    raise BadInput(f'--range takes a number of inches, as in 12 or 7.5, not "{text}".')


@click.command("map")
@click.argument("file")
@click.option("--at", "probes", metavar="X,Y", multiple=True, help="Name the ground at a point, in inches.")
@json_option
def check_map(file: str, probes: tuple[str, ...], as_json: bool) -> None:
    """Check a Tiled map."""
    from board.files.scenarios import find_map
    from board.table.survey import survey

    terrain, warnings = find_map(file)
    width, height, ground = plain_number(terrain.width), plain_number(terrain.height), survey(terrain)
    points = [_point(probe, width, height) for probe in probes]
    if as_json:
        at = [{"x": x, "y": y, "terrain": ground.ground_at((x, y))} for x, y in points]
        print_json({"width": width, "height": height, "at": at, "warnings": warnings})
        return
    warn(warnings)
    kinds = ", ".join(dict.fromkeys(piece.kind for piece in terrain.pieces)) or "open ground only"
    click.echo(f"{terrain.name}: {width:g} by {height:g} inches; {kinds}.")
    for point in points:
        contours = ground.height_at(point)
        click.echo(
            f"At {point[0]:g},{point[1]:g}: {ground.ground_at(point)}"
            + f", height {contours}" * bool(contours)
        )


def _point(probe: str, width: float, height: float) -> tuple[float, float]:
    try:
        x, y = map(float, probe.split(","))
    except ValueError:
        raise BadInput(f'--at takes two numbers, as in 12,8.5, not "{probe}".') from None
    if not (0 <= x <= width and 0 <= y <= height):
        raise BadInput(f"--at {probe} is off the table, which is {width:g} by {height:g} inches.")
    return plain_number(x), plain_number(y)


@click.command()
@click.argument("file")
@rules_option
@json_option
def army(file: str, rules: str | None, as_json: bool) -> None:
    """Check and price an army list."""
    from board.files.armies import read_army
    from board.files.names import find_rules
    from board.files.shelves import ARMIES

    listed = read_army(ARMIES.find(file), find_rules(rules) if rules else None)
    units = [
        {
            "type": unit.troop.name,
            "figures": unit.figures,
            "files": listed.referee.files_of(unit.troop, unit.figures, unit.files),
            "points": plain_number(unit.troop.price(unit.figures)),
            "name": unit.name,
        }
        for unit in listed.units
    ]
    points = plain_number(listed.points)
    if as_json:
        about = {"name": listed.name, "rules": listed.referee.name}
        print_json({**about, "points": points, "units": units, "warnings": listed.warnings})
        return
    warn(listed.warnings)
    click.echo(f"{listed.name}: {points:g} points in {listed.referee.title}")
    rows = [[cell or "" for cell in unit.values()] for unit in units]
    print_table(["Type", "Figures", "Files", "Points", "Name"], rows, numbers=(1, 2, 3))


@click.command()
@click.argument("attackers")
@click.argument("defenders")
@rules_option
@troops_option
@click.option(
    "--range", "inches", type=_inches, metavar="INCHES", help="A shot at this range, standing still."
)
@click.option(
    "--arc",
    type=click.Choice(["front", "flank", "rear"], case_sensitive=False),
    default="front",
    help="The side of the defenders that is attacked. Default: front.",
)
@click.option("--charge", is_flag=True, help="The attackers have just charged.")
@json_option
def odds(
    attackers: str,
    defenders: str,
    rules: str | None,
    troops: Path | None,
    inches: float | None,
    arc: str,
    charge: bool,
    as_json: bool,
) -> None:
    """Give the exact odds of one attack.

    For example: odds "14 crossbows" "8 light infantry" --range 12
    """
    from board.engine.games import DEFAULT_RULES
    from board.engine.orders import Refusal
    from board.engine.referee import Matchup
    from board.files.armies import parse_units
    from board.files.names import find_rules
    from board.files.own_troops import read_own_troops
    from board.table.block import Arc

    referee = find_rules(rules or DEFAULT_RULES)
    doubts: list[str] = []
    own = read_own_troops(Path(), str(troops), referee, doubts) if troops else ()
    warn(doubts)
    sides = [parse_units(text, referee, own) for text in (attackers, defenders)]
    alone = {unit.troop.bearer for unit in chain(*sides) if unit.troop.alone}
    if any(len(units) > 1 for units in sides):
        raise BadInput('Give one unit for each side, as in "14 crossbows".')
    first, second = ((units[0].troop, units[0].figures) for units in sides)
    try:
        forecast = referee.odds(
            Matchup(first, second, inches, Arc.LEFT if arc == "flank" else Arc(arc), charge)
        )
    except Refusal as refusal:
        raise BadInput(_worded(str(refusal), alone)) from None
    if as_json:
        results = {"results": dict(forecast.results)} if forecast.results else {}
        variants = (
            {"parries": {it.label: _tolls(it.tolls) for it in forecast.variants}} if forecast.singly else {}
        )
        print_json(_tolls(forecast.tolls) | results | variants)
    else:
        _print_forecast(forecast, alone)


def _tolls(tolls: "Sequence[Toll]") -> dict[str, object]:
    first, *others = (
        {"losses": it.losses, "expected_losses": it.expected, "broken": it.broken} for it in tolls
    )
    return {**first, **({"attackers": others[0]} if others else {})}


def _worded(text: str, alone: set[str]) -> str:
    """What is said of a unit, mended for a figure that stands alone."""
    name = next((it for it in alone if text.startswith(f"{it} ")), None)
    return f"{name} {words.of_one(text.removeprefix(f'{name} '))}" if name else text


def _print_forecast(forecast: "Forecast", alone: set[str]) -> None:
    click.echo(forecast.title)
    lines = [*forecast.lines, *(forecast.deaths() if forecast.singly else ())]
    print_table(["", ""], [line[:2] for line in lines], numbers=(1,))
    for toll in () if forecast.singly else forecast.tolls:
        if toll.unit in alone:
            click.echo(f"\n{toll.unit}: {words.percent(toll.broken)} {toll.fate}.")
            continue
        click.echo(
            f"\n{toll.unit} lose {toll.expected:.2f} figures on average; "
            f"{words.percent(toll.broken)} {toll.fate}."
        )
        likely = [(lost, chance) for lost, chance in enumerate(toll.losses) if chance >= 0.0005]
        rows = [(lost, f"{chance:.1%}", "#" * round(chance * 50)) for lost, chance in likely]
        print_table(["Lost", "Chance", ""], rows, numbers=(0, 1))
    if forecast.results:
        click.echo()
        rows_of_results = [(result, words.percent(chance)) for result, chance in forecast.results]
        print_table(["Result", "Chance"], rows_of_results, numbers=(1,))
