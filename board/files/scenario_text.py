"""A scenario written out as TOML, which `read_scenario` reads back the same."""

from typing import Any

import msgspec
import tomli_w

from board.engine.missions import PITCHED_BATTLE
from board.engine.setting_up import Recruits
from board.engine.state import SiegeTerms
from board.files.army_text import unit_line
from board.files.game_files import files_for
from board.files.scenario_objectives import form_of
from board.files.scenarios import RANDOM, Scenario
from board.table.sides import Side
from board.table.terrain import Terrain


def scenario_text(scenario: Scenario, map_name: str = "", troops_name: str = "") -> str:
    """Every unit is written in the file. The names are those of its map and of any troop file."""
    has_map = isinstance(scenario.table, Terrain)
    if has_map and not map_name:
        raise ValueError("A scenario that has a map needs the name of the map's file.")
    siege, usual = scenario.siege, SiegeTerms()
    tables = {
        "name": scenario.title,
        "about": scenario.about,
        "rules": scenario.referee.name,
        "troops": troops_name,
        "map": map_name if has_map else RANDOM,
        "size": None if has_map else scenario.table,
        "mission": None if scenario.mission == PITCHED_BATTLE else scenario.mission,
        "turn_limit": scenario.turn_limit,
        "victory": scenario.victory,
        "first": scenario.first,
        "castle": None if siege.holder is usual.holder else siege.holder,
        "mines": siege.mines,
        "countermines": siege.countermines,
        "mine_turn": None if siege.mine_turn == usual.mine_turn else siege.mine_turn,
        "ram_caught": None if siege.ram_caught == usual.ram_caught else siege.ram_caught,
        "damage": [{"at": point, "points": points} for point, points in scenario.damage],
        "briefing": _spaced(scenario.briefing),
        "options": dict(scenario.options),
        "objectives": [form_of(objective) for objective in scenario.objectives],
        **{side.value: _side(scenario, side) for side in Side},
    }
    return tomli_w.dumps(msgspec.to_builtins(_given(tables)), multiline_strings=True)


def _given(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}


def _spaced(briefing: str) -> str:
    return briefing.replace("\n", "\n\n")


def _side(scenario: Scenario, side: Side) -> dict[str, Any]:
    army, has_kits = scenario.armies[side], files_for(scenario.referee).kits is not None
    units = [_unit(recruits, has_kits) for recruits in army.units]
    return _given({"name": army.name, "briefing": _spaced(scenario.briefings.get(side, "")), "units": units})


def _unit(recruits: Recruits, has_kits: bool) -> str | dict[str, Any]:
    line = unit_line(recruits, 1, has_kits)
    table: dict[str, Any] = {}
    if pose := recruits.pose:
        table |= {"at": pose.point, "facing": pose.heading}
    if arrival := recruits.arrival:
        table |= _given({"turn": arrival.turn, "roll": arrival.roll, "edge": None if pose else arrival.edge})
    if recruits.hidden:
        table["hidden"] = True
    return {"unit": line, **table} if table else line
