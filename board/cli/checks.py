"""The commands that check a map or an army list."""

from collections import Counter
from typing import Any

import click

from board.cli.options import json_option, rules_option
from board.cli.output import plain_number, print_json, print_table, warn
from board.table.errors import BadInput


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
        elevation = f", height {contours}" if contours else ""
        click.echo(f"At {point[0]:g},{point[1]:g}: {ground.ground_at(point)}{elevation}")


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
    from board.files.locations import ARMIES
    from board.files.names import find_rules
    from rules.siege.equipment import equipment_phrases

    listed = read_army(ARMIES.find(file), find_rules(rules) if rules else None)
    units: list[dict[str, Any]] = [
        {
            "type": unit.troop.name,
            "figures": unit.figures,
            "files": listed.referee.files_of(unit.troop, unit.figures, unit.files),
            "points": plain_number(unit.points),
            "name": unit.name,
        }
        | ({"equipment": Counter(kind.value for kind in unit.equipment)} if unit.equipment else {})
        for unit in listed.units
    ]
    points = plain_number(listed.points)
    if as_json:
        about = {"name": listed.name, "rules": listed.referee.name}
        print_json({**about, "points": points, "units": units, "warnings": listed.warnings})
        return
    warn(listed.warnings)
    click.echo(f"{listed.name}: {points:g} points in {listed.referee.title}")
    shown = "figures", "files", "points", "name"
    rows = [
        [
            ", ".join([unit["type"], *equipment_phrases(recruits.equipment)]),
            *(unit[key] or "" for key in shown),
        ]
        for unit, recruits in zip(units, listed.units, strict=True)
    ]
    print_table(["Type", "Figures", "Files", "Points", "Name"], rows, numbers=(1, 2, 3))
