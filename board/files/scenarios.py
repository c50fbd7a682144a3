"""Scenarios: the rules, options, table and armies of one battle, and their TOML form."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from board import limits
from board.engine.games import DEFAULT_RULES
from board.engine.missions import MISSIONS, PITCHED_BATTLE
from board.engine.orders import Refusal
from board.engine.referee import Referee
from board.engine.setting_up import Recruits, muster
from board.engine.siege.damage import with_damage
from board.engine.state import Arrival, Objective, RamCaught, Setup, SiegeTerms, State, Victory
from board.files.armies import Army, check_size, read_army, with_warnings
from board.files.forms import MISPLACED, filled, read_toml
from board.files.kinds import FileKind, expecting
from board.files.locations import ARMIES, MAPS
from board.files.my_types import with_my_types
from board.files.names import find_rules, key_of, nearest, tidy_name
from board.files.own_troops import read_own_troops
from board.files.scenario_objectives import ObjectiveForm, Turns, for_armies, objective_of
from board.files.sheets import visible
from board.files.text import opened
from board.files.troop_sheets import citing_left_out
from board.files.units import TroopCatalogue
from board.table.edges import TableEdge
from board.table.errors import BadInput, blaming
from board.table.geometry import Point, Pose
from board.table.sides import Side
from board.table.terrain import Terrain
from board.table.tiled import MapReading, read_map
from board.table.zones import with_zones
from rules import words
from rules.siege.numbers import NUMBERS as SIEGE

FORMAT = 1
TURN_LIMIT = 20
RANDOM = "random"
Length = Annotated[float, Meta(ge=limits.LEAST_ROLLED_INCHES, le=limits.ROLLED_INCHES)]
Briefing = Annotated[str, Meta(max_length=limits.LONGEST_BRIEFING)]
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
    """One to slay or protect gives only its unit's name here."""
    briefing: str = ""
    """What both sides are told."""
    briefings: Mapping[Side, str] = {}
    """What each side alone is told."""
    mission: str = PITCHED_BATTLE
    """A key of `MISSIONS`. It adds its own objectives and arrivals, once the table is known."""
    siege: SiegeTerms = SiegeTerms()
    damage: tuple[tuple[Point, int], ...] = ()
    """What the structure at each of some points has taken before the battle."""

    def opening(self, seed: int) -> State:
        try:
            self._check_types()
            return self._mustered(seed)
        except Refusal as refusal:
            raise BadInput(f"{self.source}: {refusal}" if self.source else str(refusal)) from None

    def _mustered(self, seed: int) -> State:
        referee, table, mission = self.referee, self.table, MISSIONS[self.mission]
        terrain = table if isinstance(table, Terrain) else referee.random_terrain(*table, seed)
        terrain, markers = with_damage(terrain, self.damage)
        listed = {side: army.units for side, army in self.armies.items()}
        terms = mission.terms(referee, with_zones(terrain, referee.zone_depth), listed)
        setup = Setup(
            rules=referee.name,
            title=self.title,
            terrain=terrain,
            siege=self.siege,
            troops={},
            options=dict(self.options),
            armies={side: army.name for side, army in self.armies.items()},
            turn_limit=self.turn_limit,
            victory=terms.victory or self.victory,
            objectives=(*(for_armies(objective, listed) for objective in self.objectives), *terms.objectives),
            first=self.first,
            about=self.about,
            briefing="\n".join(filter(None, (self.briefing, mission.briefing))),
        )
        briefings = {side: text for side, text in self.briefings.items() if text}
        return replace(muster(referee, setup, terms.armies, seed), briefings=briefings, markers=markers)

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
    turn: Turns | None = None
    roll: Annotated[int, Meta(ge=2, le=6)] | None = None
    edge: TableEdge | None = None
    hidden: bool = False


class _Damage(Struct, forbid_unknown_fields=True):
    at: tuple[Number, Number]
    points: Annotated[int, Meta(ge=1, le=limits.GREATEST_NUMBER)]


class _Side(Struct, forbid_unknown_fields=True):
    name: str = ""
    army: str = ""
    briefing: Briefing = ""
    units: list[str | _Placed] = []


class _File(Struct, forbid_unknown_fields=True):
    red: _Side
    blue: _Side
    map: str = RANDOM
    size: tuple[Length, Length] | None = None
    name: str = ""
    about: str = ""
    briefing: Briefing = ""
    mission: str = PITCHED_BATTLE
    troops: str = ""
    rules: str = DEFAULT_RULES
    options: dict[str, bool | int | str] = {}
    budget: Annotated[int, Meta(ge=1, le=limits.MOST_BUDGET)] | None = None
    turn_limit: Turns = TURN_LIMIT
    victory: Victory = "points"
    first: Side | None = None
    objectives: Annotated[list[ObjectiveForm], Meta(max_length=limits.MOST_OBJECTIVES)] = []
    castle: Side = SiegeTerms().holder
    damage: Annotated[list[_Damage], Meta(max_length=limits.STRUCTURES.most)] = []
    mines: Annotated[int, Meta(ge=0, le=SIEGE.most_mines)] = 0
    countermines: Annotated[int, Meta(ge=0, le=SIEGE.most_countermines)] = 0
    mine_turn: Turns = SIEGE.mine_turn
    ram_caught: RamCaught = SiegeTerms().ram_caught
    format: Annotated[int, Meta(ge=1)] = FORMAT


def read_scenario(path: Path) -> Scenario:
    input_warnings: list[str] = []
    with opened(path) as main, expecting(main, FileKind.SCENARIO):
        return scenario_of(read_toml(main, FileKind.SCENARIO, input_warnings), main, input_warnings)


def scenario_of(tables: dict[str, Any], path: Path, input_warnings: list[str]) -> Scenario:
    """`input_warnings` holds the warnings from reading the file, and gains those of its troop file."""
    with blaming(path), citing_left_out(input_warnings):
        written = _parse(tables)
        referee = find_rules(written.rules)
        own = read_own_troops(path.parent, written.troops, referee, input_warnings) if written.troops else ()
        catalogue = TroopCatalogue(referee, with_my_types(referee, own, path.parent))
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
                *input_warnings,
                *warnings,
                *(warning for army in armies.values() for warning in army.warnings),
            ),
            source=str(path),
            objectives=_objectives(written, table),
            briefing=_paragraphs(written.briefing),
            briefings={side: _paragraphs(getattr(written, side).briefing) for side in Side},
            mission=_mission(written.mission),
            siege=SiegeTerms(
                written.castle, written.mines, written.countermines, written.mine_turn, written.ram_caught
            ),
            damage=tuple((entry.at, entry.points) for entry in written.damage),
        )


def _parse(tables: dict[str, Any]) -> _File:
    if isinstance(number := tables.get("format"), int) and number > FORMAT:
        raise BadInput(f"this file is in format {number}, from a newer release of Sand Table.")
    objectives = tables.get("objectives")
    objective_tables = objectives if isinstance(objectives, list) else []
    for table in tables, *objective_tables, *_unit_tables(tables):
        for key in "first", "victory", "side", "edge", "exit", "castle":
            if isinstance(table, dict) and isinstance(table.get(key), str):
                table[key] = table[key].strip().lower()
    written = filled(_File, tables)
    if misplaced := [key for key in written.options if key in _File.__struct_fields__]:
        raise BadInput(f'"{misplaced[0]}" {MISPLACED}')
    return written


def _unit_tables(tables: dict[str, Any]) -> Iterator[object]:
    for side in Side:
        match tables.get(side):
            case {"units": list(units)}:
                yield from units


def _paragraphs(text: str) -> str:
    """A line for each paragraph. Only a blank line parts two, so the text may be wrapped in the file."""
    return "\n".join(filter(None, map(visible, re.split(r"\n\s*\n", text))))


def _mission(name: str) -> str:
    for key, mission in MISSIONS.items():
        if key_of(name) in (key_of(key), key_of(mission.title)):
            return key
    raise BadInput(f'unknown mission "{name[:60]}". It can be {words.listed(list(MISSIONS), "or")}.')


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
    has_own = _mission(written.mission) in ("hold-the-hill", "breakthrough")
    if written.victory == "objective" and not (written.objectives or has_own):
        raise BadInput('victory = "objective" needs some [[objectives]].')
    return tuple(objective_of(form, width, height) for form in written.objectives)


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
    units, input_warnings = list(listed.units), list(listed.input_warnings)
    for number, entry in enumerate(written.units, start=1):
        with blaming(f"{side} unit {number}"):
            found: list[str] = []
            units += _units(side, _Placed(entry) if isinstance(entry, str) else entry, catalogue, found)
            input_warnings += [f"{side.label} unit {number}: {warning}" for warning in found]
            check_size(units, referee)
    if not units:
        raise BadInput(f'[{side}] needs an "army" or some "units".')
    name = tidy_name(written.name) or listed.name
    return with_warnings(Army(name, referee, tuple(units), input_warnings=tuple(input_warnings)), budget)


def _units(
    side: Side, entry: _Placed, catalogue: TroopCatalogue, input_warnings: list[str]
) -> list[Recruits]:
    arrival = _arrival(entry)
    units = [
        unit._replace(arrival=arrival, hidden=entry.hidden)
        for unit in catalogue.line(entry.unit, input_warnings)
    ]
    if entry.at is None:
        if entry.facing is not None:
            raise BadInput('"facing" needs an "at".')
        return units
    facing = (0.0 if side is Side.RED else 180.0) if entry.facing is None else entry.facing
    if len(units) > 1:
        raise BadInput('only one unit can stand "at" one place.')
    return [units[0]._replace(pose=Pose(*entry.at, facing % 360))]


def _arrival(entry: _Placed) -> Arrival | None:
    if entry.edge and entry.at:
        raise BadInput('a unit arrives by an "edge" or "at" a place, not both.')
    if entry.turn is None:
        if entry.roll or entry.edge:
            raise BadInput(
                f'"{"roll" if entry.roll else "edge"}" needs the "turn" from which the unit arrives.'
            )
        return None
    return Arrival(entry.turn, entry.roll or 0, entry.edge)
