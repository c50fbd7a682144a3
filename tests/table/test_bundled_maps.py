"""The bundled maps are fit to play on, and open in Tiled itself."""

import itertools
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from shapely import Polygon

from board.table.polygons import polygons_of
from board.table.survey import survey
from board.table.terrain import COUNTRY_KINDS
from board.table.tiled import read_map

MAPS = Path(__file__).parents[2] / "maps"
TABLES = {
    "border-village.tmx": (
        48,
        36,
        {(17, 12): "building", (15, 7.8): "wall", (24, 18): "road", (4, 25): "pond"},
    ),
    "crecy-ridge.tmx": (66, 48, {(33, 42): "hill", (3, 37): "woods", (64, 34): "building"}),
    "lakeside.tmx": (66, 48, {(64, 24): "pond", (8, 20): "hill", (4, 38): "woods", (33, 24): "open"}),
    "senlac-hill.tmx": (66, 48, {(25, 11): "hill", (5, 26): "marsh", (62, 7): "woods"}),
    "steppe.tmx": (72, 52, {(12, 25): "hill", (60, 29): "rough", (64, 19): "gully"}),
    "hill-and-woods.tmx": (36, 36, {(11, 10): "hill", (29, 13): "woods", (5, 23): "woods"}),
    "castle-gate.tmx": (
        44,
        32,
        {(22, 12): "road", (18, 12): "building", (10, 13): "wall", (22, 17): "bridge"},
    ),
    "curtain-wall.tmx": (48, 32, {(9, 12): "curtain", (20, 12): "tower", (24, 12): "gate", (24, 18): "road"}),
    "town-walls.tmx": (72, 48, {(20, 16): "curtain", (12, 16): "tower", (36, 16): "gate", (50, 22): "gully"}),
    "border-hold.tmx": (60, 40, {(10, 12): "curtain", (30, 22): "palisade", (30, 12): "gate"}),
    "forest-road.tmx": (54, 32, {(22, 8): "woods", (27, 16): "road", (29, 25): "woods"}),
    "old-bridge.tmx": (42, 30, {(21, 14): "bridge", (10, 13): "river", (35, 15): "ford"}),
    "tourney-field.tmx": (30, 22, {(15, 11): "road", (26.4, 11): "pond"}),
    "lone-wood.tmx": (36, 36, {(18, 18): "woods"}),
    "millbrook.tmx": (60, 40, {(14, 15): "hill", (38, 20): "woods", (6, 27): "rough", (47, 20): "stream"}),
    "old-pasture.tmj": (48, 32, {(11, 13): "hill", (32, 11): "woods", (41, 16): "ford"}),
    "open-field.tmx": (48, 36, {(24, 18): "open"}),
    "river-crossing.tmx": (
        72,
        48,
        {(36, 24): "bridge", (10, 23): "ford", (21, 25): "river", (48, 18): "marsh"},
    ),
}
each_map = pytest.mark.parametrize("name", TABLES)


def run(*command):
    if shutil.which(command[0]) is None:
        pytest.skip("Tiled is not installed")
    subprocess.run(
        command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, capture_output=True, check=True
    )


def test_every_bundled_map_is_listed_here():
    assert {path.name for path in MAPS.glob("*.tm?")} == set(TABLES)


@each_map
def test_a_map_has_its_name_size_landmarks_and_zones_and_no_warning(name):
    width, height, landmarks = TABLES[name]
    terrain, warnings = read_map(MAPS / name)
    assert (terrain.width, terrain.height, warnings) == (width, height, ())
    assert terrain.name != Path(name).stem
    assert {point: survey(terrain).ground_at(point) for point in landmarks} == landmarks
    zones = {zone.side: Polygon(zone.outline).bounds for zone in terrain.zones}
    left, right = (13, 59) if name == "town-walls.tmx" else (0, width)
    assert zones == {"blue": (left, 0, right, 6), "red": (0, height - 6, width, height)}


@pytest.mark.parametrize(
    "name", sorted(set(TABLES) - {"castle-gate.tmx", "old-bridge.tmx"})
)  # for single men
def test_every_gap_bridge_and_ford_is_seven_inches_wide(name):
    ground = survey(read_map(MAPS / name).terrain)
    for kinds in ({"river", "pond", "wall", "building"}, {"stream"}):
        for one, other in itertools.combinations(polygons_of(ground.area(frozenset(kinds))), 2):
            # Neighbouring houses, too close for any unit to try, are one obstacle.
            assert not 1 < one.distance(other) < 7


def test_the_tileset_has_every_kind():
    kinds = {tile.get("type") for tile in ElementTree.parse(MAPS / "terrain.tsx").iter("tile")}
    assert kinds == {*COUNTRY_KINDS, "scenery"}


@each_map
def test_a_map_that_tiled_saves_in_the_other_format_is_the_same_table(name, tmp_path):
    form = "json" if name.endswith(".tmx") else "tmx"
    saved = tmp_path / f"saved.{form}"
    run("tiled", "--embed-tilesets", "--export-map", form, MAPS / name, saved)
    assert "terrain.png" in saved.read_text(encoding="utf-8")
    assert read_map(saved) == read_map(MAPS / name)


@each_map
def test_tiled_can_draw_a_map(name, tmp_path):
    run("tmxrasterizer", "--tilesize", "4", MAPS / name, tmp_path / "map.png")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
