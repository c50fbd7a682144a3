"""Scenarios: the rules, options, table and armies of one battle, and their TOML form."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from board import limits
from board.engine.games import DEFAULT_RULES
from board.engine.orders import Refusal
from board.engine.referee import Referee
from board.engine.setting_up import Recruits, muster
from board.engine.state import Objective, Setup, State, Victory
from board.files.armies import Army, check_size, read_army, with_warnings
from board.files.forms import MISPLACED, filled, read_toml
from board.files.kinds import FileKind, expecting
from board.files.locations import ARMIES, MAPS
from board.files.names import find_rules, key_of, nearest, tidy_name
from board.files.own_troops import read_own_troops
from board.files.sheets import visible
from board.files.troop_sheets import citing_left_out
from board.files.units import TroopCatalogue
from board.table.errors import BadInput, blaming
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.terrain import Terrain
from board.table.tiled import MapReading, read_map
from rules import words

FORMAT = 1
TURN_LIMIT = 20
RANDOM = "random"
Length = Annotated[float, Meta(ge=limits.LEAST_ROLLED_INCHES, le=limits.ROLLED_INCHES)]
Turns = Annotated[int, Meta(ge=1, le=limits.MOST_TURNS)]
Number = Annotated[float, Meta(ge=-limits.GREATEST_NUMBER, le=limits.GREATEST_NUMBER)]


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
            self._check_types()
            return muster(self.referee, setup, {side: army.units for side, army in self.armies.items()}, seed)
        except Refusal as refusal:
            raise BadInput(f"{self.source}: {refusal}" if self.source else str(refusal)) from None

    def _check_types(self) -> None:
        """Refuses two different types of one name, since a battle knows a type only by its name."""
        types: dict[str, object] = {}
        for troop in (unit.troop for army in self.armies.values() for unit in army.units):
            if types.setdefault(troop.name, troop) != troop:
                raise Refusal(f'Two troop files describe "{troop.name}" differently. Rename one of them.')


class _Placed(Struct, forbid_unknown_fields=True):
    unit: str
    at: tuple[Number, Number] | None = None
    facing: Number | None = None


class _Side(Struct, forbid_unknown_fields=True):
    name: str = ""
    army: str = ""
    units: list[str | _Placed] = []


class _Objective(Struct, forbid_unknown_fields=True):
    side: Side
    at: tuple[float, float]
    name: str = "the objective"
    radius: Annotated[float, Meta(gt=0, le=limits.ROLLED_INCHES)] = 3.0
    turns: Turns = 1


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
    budget: Annotated[int, Meta(ge=1, le=limits.MOST_BUDGET)] | None = None
    turn_limit: Turns = TURN_LIMIT
    victory: Victory = "points"
    first: Side | None = None
    objectives: Annotated[list[_Objective], Meta(max_length=limits.MOST_OBJECTIVES)] = []
    format: Annotated[int, Meta(ge=1)] = FORMAT


def read_scenario(path: Path) -> Scenario:
    doubts: list[str] = []
    with expecting(path, FileKind.SCENARIO):
        return scenario_of(read_toml(path, FileKind.SCENARIO, doubts), path, doubts)


def scenario_of(tables: dict[str, Any], path: Path, doubts: list[str]) -> Scenario:
    """`doubts` holds the warnings from reading the file, and gains those of its troop file."""
    with blaming(path), citing_left_out(doubts):
        written = _parse(tables)
        referee = find_rules(written.rules)
        own = read_own_troops(path.parent, written.troops, referee, doubts) if written.troops else ()
        catalogue = TroopCatalogue(referee, own)
        armies = {
            side: _army(side, getattr(written, side), catalogue, path.parent, written.budget) for side in Side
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
            about=visible(written.about),
            warnings=(
                *doubts,
                *warnings,
                *(warning for army in armies.values() for warning in army.warnings),
            ),
            source=str(path),
            objectives=_objectives(written, table),
        )


def _parse(tables: dict[str, Any]) -> _File:
    if isinstance(number := tables.get("format"), int) and number > FORMAT:
        raise BadInput(f"this file is in format {number}, from a newer release of Sand Table.")
    objectives = tables.get("objectives")
    objective_tables = objectives if isinstance(objectives, list) else []
    for table in tables, *objective_tables:
        for key in "first", "victory", "side":
            if isinstance(table, dict) and isinstance(table.get(key), str):
                table[key] = table[key].strip().lower()
    written = filled(_File, tables)
    if misplaced := [key for key in written.options if key in _File.__struct_fields__]:
        raise BadInput(f'"{misplaced[0]}" {MISPLACED}')
    return written


def _table(
    written: _File, folder: Path, referee: Referee
) -> tuple[Terrain | tuple[float, float], tuple[str, ...]]:
    if written.map.strip().lower() == RANDOM:
        return written.size or referee.table_size, ()
    if written.size:
        raise BadInput('"size" is only for map = "random": a map has its own.')
    reading = find_map(written.map, folder)
    return reading.terrain, reading.warnings


def find_map(name: str, folder: Path = Path()) -> MapReading:
    """A file, or a bundled map."""
    with expecting(path := MAPS.find(name, folder), FileKind.MAP):
        return read_map(path)


def _objectives(written: _File, table: Terrain | tuple[float, float]) -> tuple[Objective, ...]:
    width, height = (table.width, table.height) if isinstance(table, Terrain) else table
    if written.victory == "objective" and not written.objectives:
        raise BadInput('victory = "objective" needs some [[objectives]].')
    for objective in written.objectives:
        if not (0 <= objective.at[0] <= width and 0 <= objective.at[1] <= height):
            raise BadInput(
                f"{tidy_name(objective.name)} is off the table, which is {width:g} by {height:g} inches."
            )
    return tuple(
        Objective(tidy_name(other.name), other.side, other.at, other.radius, other.turns)
        for other in written.objectives
    )


def read_options(written: Mapping[str, bool | int | str], referee: Referee) -> dict[str, str]:
    known = {key_of(option.key): option for option in referee.options}
    chosen = {}
    for key, value in written.items():
        if not (option := known.get(key_of(key))):
            offered = {spelt: other.key for spelt, other in known.items()}
            hint = nearest(key, offered) or f"The options are {words.listed(list(offered.values()))}."
            raise BadInput(f'unknown option "{key[:60]}" in {referee.name}. {hint}')
        if option.key in chosen:
            raise BadInput(f'the option "{option.key}" is given twice.')
        spelt = ("on" if value else "off") if isinstance(value, bool) else str(value).strip().lower()
        chosen[option.key] = spelt
        if chosen[option.key] not in option.choices:
            raise BadInput(
                f'the option "{key}" can be {words.listed(list(option.choices), "or")}, not "{value}".'
            )
    return chosen


def _army(side: Side, written: _Side, catalogue: TroopCatalogue, folder: Path, budget: int | None) -> Army:
    referee = catalogue.referee
    listed = Army(side.label, referee, ())
    if written.army:
        listed = read_army(ARMIES.find(written.army, folder), referee, catalogue.own)
    units, doubts = list(listed.units), list(listed.doubts)
    for number, entry in enumerate(written.units, start=1):
        with blaming(f"{side} unit {number}"):
            found: list[str] = []
            units += _units(side, _Placed(entry) if isinstance(entry, str) else entry, catalogue, found)
            doubts += [f"{side.label} unit {number}: {doubt}" for doubt in found]
            check_size(units, referee)
    if not units:
        raise BadInput(f'[{side}] needs an "army" or some "units".')
    name = tidy_name(written.name) or listed.name
    return with_warnings(Army(name, referee, tuple(units), doubts=tuple(doubts)), budget)


def _units(side: Side, entry: _Placed, catalogue: TroopCatalogue, doubts: list[str]) -> list[Recruits]:
    units = catalogue.line(entry.unit, doubts)
    if entry.at is None:
        if entry.facing is not None:
            raise BadInput('"facing" needs an "at".')
        return units
    facing = (0.0 if side is Side.RED else 180.0) if entry.facing is None else entry.facing
    if len(units) > 1:
        raise BadInput('only one unit can stand "at" one place.')
    return [units[0]._replace(pose=Pose(*entry.at, facing % 360))]
