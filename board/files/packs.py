"""Packs: a scenario or a lesson with all the files that it needs, in one zip that can be handed on."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from board.engine.battle import HUMAN
from board.engine.games import DEFAULT_RULES
from board.engine.referee import Referee
from board.files.armies import read_army
from board.files.army_text import army_text
from board.files.forms import read_toml
from board.files.kinds import FileKind, kind_of
from board.files.lessons import Lesson, read_lesson, steps_text
from board.files.locations import ARMIES, MAPS
from board.files.map_writer import linked_files, map_files
from board.files.my_types import stored_among
from board.files.names import find_rules
from board.files.own_troops import read_own_troops, troop_file
from board.files.saves import Game, encode_save
from board.files.scenario_text import scenario_text
from board.files.scenarios import RANDOM, Scenario, read_scenario
from board.files.text import opened
from board.files.troop_records import RECORDS_SUFFIX, troop_records
from board.files.units import TroopCatalogue
from board.read_file import (
    PACK_SUFFIX,
    Unreadable,
    confined_like,
    confined_to,
    is_in_pack,
    recording,
    side_by_side,
)
from board.table.errors import BadInput, blaming
from board.table.sides import Side
from board.table.terrain import Terrain
from board.table.tiled import read_map
from rules.profiles import Profile

DATE = 1980, 1, 1, 0, 0, 0
"""Of every file in a pack, so that the same scenario always gives the same bytes."""


class _Contents:
    """The files that are gathered for a pack. Each group has a folder, and keeps its layout there."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add(self, folder: str, files: Mapping[str, bytes], main: str = "") -> str:
        """Returns the name in the pack of the main file, which is the first unless it is named."""
        self.files |= {f"{folder}/{name}": data for name, data in files.items()}
        return f"{folder}/{main or next(iter(files))}"

    def add_troops(self, folder: str, path: Path, referee: Referee) -> tuple[str, tuple[Profile, ...]]:
        with recording() as read:
            own = read_own_troops(path.parent, path.name, referee)
        return self.add(folder, side_by_side(read)), own

    def add_army(self, side: Side, path: Path, referee: Referee, own: tuple[Profile, ...]) -> str:
        with recording() as read:
            army = read_army(path, referee, own)
        if not (army.troops and troop_file(Path(), army.troops).is_absolute()):
            return self.add(side, side_by_side(read))
        troops, _ = self.add_troops(f"{side}/troops", troop_file(path.parent, army.troops), referee)
        text = army_text(army._replace(troops=troops.removeprefix(f"{side}/")))
        return self.add(side, {f"{path.stem}.txt": text.encode()})

    def zipped(self) -> bytes:
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in sorted(self.files.items()):
                entry = zipfile.ZipInfo(name, DATE)
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        return file.getvalue()


def _read(path: Path, is_lesson: bool) -> Scenario:
    return read_lesson(path).scenario if is_lesson else read_scenario(path)


def _map_named(tables: Mapping[str, Any], folder: Path) -> Path | None:
    name = tables.get("map", RANDOM)
    return None if name.strip().lower() == RANDOM else MAPS.find(name, folder)


def _packed(path: Path, scenario: Scenario) -> bytes:
    """`scenario` is what the file was read as."""
    written, folder, contents = read_toml(path, FileKind.SCENARIO), path.parent, _Contents()
    referee = find_rules(written.get("rules", DEFAULT_RULES))
    if "start" in written:
        return pack_lesson(read_lesson(path))
    if map_path := _map_named(written, folder):
        table = linked_files(map_path)
        written["map"] = contents.add("map", table.files, table.name)
    own: tuple[Profile, ...] = ()
    if written.get("troops"):
        written["troops"], own = contents.add_troops("troops", troop_file(folder, written["troops"]), referee)
    units = (unit for army in scenario.armies.values() for unit in army.units)
    if not is_in_pack(path) and (stored := stored_among(referee, units, own)):
        written["troops"] = contents.add(
            "my-types", {f"troops{RECORDS_SUFFIX}": troop_records([*stored, *own])}
        )
    for side in Side:
        if name := written.get(side, {}).get("army"):
            written[side]["army"] = contents.add_army(side, ARMIES.find(name, folder), referee, own)
    contents.files[f"{path.stem}.toml"] = tomli_w.dumps(written, multiline_strings=True).encode()
    return contents.zipped()


def _reopened(data: bytes, stem: str, is_lesson: bool) -> Scenario:
    """A pack is never handed on unless it opens."""
    path = Path(f"{stem}{PACK_SUFFIX}")
    with blaming("it can't be packed"), confined_to(path, data):
        return _read(path, is_lesson)


def pack_file(path: Path) -> tuple[bytes, Scenario]:
    """A pack of a scenario or a lesson, which may itself be packed, and the scenario as it was read."""
    is_lesson = kind_of(path) is FileKind.LESSON
    original = _read(path, is_lesson)
    with opened(path) as main:
        data = _packed(main, original)
    if _reopened(data, main.stem, is_lesson).table != original.table:
        raise BadInput(
            f"{path}: it can't be packed: its map names a picture by its full path. "
            "Put the picture beside the map, and choose it again in Tiled."
        )
    return data, original


def _own_types(scenario: Scenario) -> list[Profile]:
    """Those that can't be had from the rulebook by name."""
    book = TroopCatalogue(scenario.referee)
    troops = dict.fromkeys(unit.troop for army in scenario.armies.values() for unit in army.units)
    return [troop for troop in troops if book.by_name(troop.name) != troop]


def pack_scenario(scenario: Scenario, source_map: Path | None = None) -> bytes:
    """A pack of a scenario that has no files. `source_map` is the Tiled map that its table began as.

    It is refused if that map has gone, or no longer gives the table's art, since its layers would be lost.
    """
    if source_map and not _is_readable(source_map):
        raise BadInput(f"{source_map}: the table began as this map, which can no longer be read.")
    data, table = _packed_from_memory(scenario, source_map)
    if source_map and _has_art(table) != _has_art(scenario.table):
        raise BadInput(f"{source_map}: the table began as this map, which no longer gives its art.")
    return data


def _is_readable(source_map: Path) -> bool:
    try:
        with confined_like(source_map):
            read_map(source_map)
    except (BadInput, Unreadable):
        return False
    return True


def _has_art(table: object) -> bool:
    return isinstance(table, Terrain) and table.art is not None


def _packed_from_memory(scenario: Scenario, source_map: Path | None) -> tuple[bytes, object]:
    """The pack, and the table that is read from it."""
    contents, map_name, troops_name = _Contents(), "", ""
    if isinstance(scenario.table, Terrain):
        written = map_files(scenario.table, source_map)
        map_name = contents.add("map", written.files, written.name)
    if own := _own_types(scenario):
        troops_name = contents.add("troops", {f"troops{RECORDS_SUFFIX}": troop_records(own)})
    contents.files["scenario.toml"] = scenario_text(scenario, map_name, troops_name).encode()
    data = contents.zipped()
    return data, _reopened(data, "scenario", is_lesson=False).table


def pack_lesson(lesson: Lesson) -> bytes:
    """A pack of a lesson that goes on from a battle, with that battle's save."""
    assert lesson.start
    head = {"name": lesson.scenario.title, "about": lesson.scenario.about, "start": "start.json"}
    contents = _Contents()
    contents.files["lesson.toml"] = (tomli_w.dumps(head) + steps_text(lesson.steps)).encode()
    contents.files["start.json"] = encode_save(Game(lesson.start, dict.fromkeys(Side, HUMAN)))
    data = contents.zipped()
    _reopened(data, "lesson", is_lesson=True)
    return data


def map_of(path: Path) -> Path | None:
    """The file of a scenario's map, which may be in a pack. None if its terrain is rolled."""
    with opened(path) as main:
        return _map_named(read_toml(main, FileKind.SCENARIO), main.parent)
