"""Scenarios: the rules, options, table and armies of one battle, and their TOML form."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from board.engine.games import DEFAULT_RULES
from board.engine.orders import Refusal
from board.engine.referee import Referee
from board.engine.setting_up import Recruits, muster
from board.engine.state import Objective, Setup, State, Victory
from board.files.armies import Army, check_size, parse_units, read_army, tidy_name, with_warnings
from board.files.extras import read_own_troops
from board.files.names import find_rules, key_of
from board.files.shelves import ARMIES, MAPS
from board.files.text import read_text
from board.table.errors import BadInput, blaming
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Terrain
from board.table.tiled import read_map
from rules import words
from rules.profiles import Profile

FORMAT = 1
TURN_LIMIT = 20
RANDOM = "random"
Length = Annotated[float, Meta(ge=18, le=240)]


class Scenario(NamedTuple):
    title: str
    referee: Referee
    table: Terrain | tuple[float, float]
    """A map, or the size of a table for which terrain is rolled."""
    armies: Mapping[Side, Army]
    options: Mapping[str, str] = {}
    turn_limit: int = TURN_LIMIT
    victory: Victory = "points"
    first: Side | None = None
    about: str = ""
    warnings: tuple[str, ...] = ()
    source: str = ""
    """The file, for error messages."""
    objectives: tuple[Objective, ...] = ()

    def opening(self, seed: int) -> State:
        table = self.table
        setup = Setup(
            rules=self.referee.name,
            title=self.title,
            terrain=table if isinstance(table, Terrain) else self.referee.random_terrain(*table, seed),
            troops={},
            options=dict(self.options),
            armies={side: army.name for side, army in self.armies.items()},
            turn_limit=self.turn_limit,
            victory=self.victory,
            objectives=self.objectives,
            first=self.first,
        )
        try:
            return muster(self.referee, setup, {side: army.units for side, army in self.armies.items()}, seed)
        except Refusal as refusal:
            raise BadInput(f"{self.source}: {refusal}" if self.source else str(refusal)) from None


class _Placed(Struct, forbid_unknown_fields=True):
    unit: str
    at: tuple[float, float] | None = None
    facing: float | None = None


class _Side(Struct, forbid_unknown_fields=True):
    name: str = ""
    army: str = ""
    units: list[str | _Placed] = []


class _Objective(Struct, forbid_unknown_fields=True):
    side: Side
    at: tuple[float, float]
    name: str = "the objective"
    radius: Annotated[float, Meta(gt=0, le=240)] = 3.0
    turns: Annotated[int, Meta(ge=1, le=1000)] = 1


class _File(Struct, forbid_unknown_fields=True):
    red: _Side
    blue: _Side
    map: str = RANDOM
    size: tuple[Length, Length] | None = None
    name: str = ""
    about: str = ""
    troops: str = ""
    rules: str = DEFAULT_RULES
    options: dict[str, bool | int | str] = {}
    budget: int | None = None
    turn_limit: Annotated[int, Meta(ge=1, le=1000)] = TURN_LIMIT
    victory: Victory = "points"
    first: Side | None = None
    objectives: Annotated[list[_Objective], Meta(max_length=20)] = []
    format: int = FORMAT


def read_scenario(path: Path) -> Scenario:
    return scenario_of(read_toml(path), path)


def read_toml(path: Path, noun: str = "scenario") -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: this is not a {noun} in TOML: {error}.") from None


def scenario_of(tables: dict[str, Any], path: Path) -> Scenario:
    with blaming(path):
        written = _parse(tables)
        referee = find_rules(written.rules)
        own = read_own_troops(path.parent, written.troops, referee) if written.troops else ()
        armies = {
            side: _army(side, getattr(written, side), referee, path.parent, written.budget, own)
            for side in Side
        }
        table, warnings = _table(written, path.parent, referee)
        return Scenario(
            title=tidy_name(written.name or path.stem),
            referee=referee,
            table=table,
            armies=armies,
            options=read_options(written.options, referee),
            turn_limit=written.turn_limit,
            victory=written.victory,
            first=written.first,
            about=" ".join(written.about.split()),
            warnings=(*warnings, *(warning for army in armies.values() for warning in army.warnings)),
            source=str(path),
            objectives=_objectives(written, table),
        )


def _parse(tables: dict[str, Any]) -> _File:
    try:
        if isinstance(number := tables.get("format"), int) and number > FORMAT:
            raise BadInput(f"this scenario is in format {number}, from a newer release of Sand Table.")
        for key in "first", "victory":
            if isinstance(tables.get(key), str):
                tables[key] = tables[key].lower()
        return msgspec.convert(tables, _File)
    except msgspec.ValidationError as error:
        raise BadInput(
            f"this is not a scenario that can be played: {str(error).replace('$.', '')}."
        ) from None


def _table(
    written: _File, folder: Path, referee: Referee
) -> tuple[Terrain | tuple[float, float], tuple[str, ...]]:
    if written.map.lower() == RANDOM:
        return written.size or referee.table_size, ()
    if written.size:
        raise BadInput('"size" is only for map = "random": a map has its own.')
    reading = read_map(MAPS.find(written.map, folder))
    return reading.terrain, reading.warnings


def _objectives(written: _File, table: Terrain | tuple[float, float]) -> tuple[Objective, ...]:
    width, height = (table.width, table.height) if isinstance(table, Terrain) else table
    if written.victory == "objective" and not written.objectives:
        raise BadInput('victory = "objective" needs some [[objectives]].')
    for it in written.objectives:
        if not (0 <= it.at[0] <= width and 0 <= it.at[1] <= height):
            raise BadInput(f"{tidy_name(it.name)} is off the table, which is {width:g} by {height:g} inches.")
    return tuple(
        Objective(tidy_name(it.name), it.side, it.at, it.radius, it.turns) for it in written.objectives
    )


def read_options(written: Mapping[str, bool | int | str], referee: Referee) -> dict[str, str]:
    known = {key_of(option.key): option for option in referee.options}
    chosen = {}
    for key, value in written.items():
        if not (option := known.get(key_of(key))):
            offered = words.listed([option.key for option in referee.options])
            raise BadInput(f'unknown option "{key}". The options of {referee.name} are {offered}.')
        chosen[option.key] = ("on" if value else "off") if isinstance(value, bool) else str(value).lower()
        if chosen[option.key] not in option.choices:
            raise BadInput(
                f'the option "{key}" can be {words.listed(list(option.choices), "or")}, not "{value}".'
            )
    return chosen


def _army(
    side: Side, written: _Side, referee: Referee, folder: Path, budget: int | None, own: Sequence[Profile]
) -> Army:
    listed = (
        read_army(ARMIES.find(written.army, folder), referee, own)
        if written.army
        else Army(side.label, referee, ())
    )
    units = list(listed.units)
    for number, entry in enumerate(written.units, start=1):
        with blaming(f"{side} unit {number}"):
            units += _units(side, _Placed(entry) if isinstance(entry, str) else entry, referee, own)
            check_size(units, referee)
    if not units:
        raise BadInput(f'[{side}] needs an "army" or some "units".')
    return with_warnings(Army(tidy_name(written.name) or listed.name, referee, tuple(units)), budget)


def _units(side: Side, entry: _Placed, referee: Referee, own: Sequence[Profile]) -> list[Recruits]:
    units = parse_units(entry.unit, referee, own)
    if entry.at is None:
        if entry.facing is not None:
            raise BadInput('"facing" needs an "at".')
        return units
    facing = (0.0 if side is Side.RED else 180.0) if entry.facing is None else entry.facing
    if len(units) > 1:
        raise BadInput('only one unit can stand "at" one place.')
    if not all(map(math.isfinite, (*entry.at, facing))):
        raise BadInput('"at" and "facing" must be ordinary numbers.')
    return [units[0]._replace(pose=Pose(*entry.at, facing % 360))]
