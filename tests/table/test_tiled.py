"""The map convention, on maps saved in every way that Tiled can."""

import base64
import csv
import gzip
import json
import math
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import msgspec
import pytest
import zstandard
from shapely import Polygon

from board.table.survey import survey
from board.table.terrain import Terrain
from board.table.tiled import read_map

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/fixtures/maps"
PROBES = list(csv.DictReader((SAMPLES / "expected.csv").read_text(encoding="utf-8").splitlines()))
TILESET = '<tileset firstgid="1" source="terrain.tsx"/>'
OPEN, WOODS, HILL, ROUGH = 1, 2, 3, 4


@pytest.fixture
def read(tmp_path):
    """Reads a table 10 inches square, at 32 pixels to the inch, with the sample tileset beside it."""
    for name in ("terrain.tsx", "terrain.png"):
        shutil.copy(SAMPLES / name, tmp_path)

    def read(body, size='width="10" height="10" tilewidth="32" tileheight="32"'):
        path = tmp_path / "field.tmx"
        path.write_text(f'<map orientation="orthogonal" {size}>{body}</map>', encoding="utf-8")
        return read_map(path)

    return read


def box(kind, x=0, y=0, width=10, height=10, more="", inside=""):
    place = f'x="{x * 32}" y="{y * 32}" width="{width * 32}" height="{height * 32}"'
    return f'<object type="{kind}" {place} {more}>{inside}</object>'


def objects(*things, more=""):
    return f"<objectgroup {more}>{''.join(things)}</objectgroup>"


def row(*gids, more=""):
    cells = ",".join(map(str, gids))
    return f'<layer width="{len(gids)}" height="1" {more}><data encoding="csv">{cells}</data></layer>'


def properties(**values):
    members = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{members}</properties>"


def ground(reading, *points):
    return [survey(reading.terrain).ground_at(point) for point in points]


def bounds(reading):
    return pytest.approx(Polygon(reading.terrain.pieces[0].outline).bounds, abs=0.001)


@pytest.mark.parametrize("name", sorted({probe["file"] for probe in PROBES}))
def test_every_way_of_saving_the_table_gives_the_expected_ground(name):
    reading = read_map(SAMPLES / name)
    probes = [probe for probe in PROBES if probe["file"] == name]
    points = [(float(probe["x_inches"]), float(probe["y_inches"])) for probe in probes]
    assert ground(reading, *points) == [probe["terrain"] for probe in probes]
    assert (reading.terrain.width, reading.terrain.height, reading.warnings) == (48, 36, ())


def test_reading_a_map_prints_nothing_and_leaves_pygame_unloaded_but_loadable():
    script = (
        "import os, pathlib, sys; from board.table.tiled import read_map;"
        "read_map(pathlib.Path(sys.argv[1])); assert 'pygame' not in sys.modules;"
        "os.environ['PYGAME_HIDE_SUPPORT_PROMPT'] = '1'; import pygame"
    )
    command = [sys.executable, "-c", script, str(SAMPLES / "10-zstd-tiles.tmx")]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("name", ["12-bom-crlf.tmx", "08-json.tmj"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"])
def test_a_map_saved_by_a_text_editor_reads_like_the_clean_one(tmp_path, name, encoding):
    path = tmp_path / "Mes cartes é" / f"Forêt {name.upper()}"
    path.parent.mkdir()
    text = "\n" + (SAMPLES / name).read_text(encoding="utf-8-sig")
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    pieces, plain = (read_map(file).terrain.pieces for file in (path, SAMPLES / "01-plain.tmx"))
    assert pieces == read_map(SAMPLES / name).terrain.pieces
    assert [(piece.kind, piece.outline, piece.holes) for piece in pieces] == [
        (piece.kind, piece.outline, piece.holes) for piece in plain
    ]


def test_the_name_is_the_map_property_or_else_the_file_stem(read):
    assert read(properties(name="Crécy")).terrain.name == "Crécy"
    assert read("").terrain.name == "field"


def test_the_higher_layer_wins_whatever_kind_of_layer_it_is(read):
    reading = read(
        TILESET + objects(box("marsh")) + row(WOODS, WOODS, OPEN) + objects(box("road", 0, 0, 1, 1))
    )
    assert ground(reading, (0.5, 0.5), (1.5, 0.5), (2.5, 0.5), (3.5, 0.5)) == [
        "road",
        "woods",
        "open",
        "marsh",
    ]


@pytest.mark.parametrize(("order", "on_top"), [("", "woods"), ('draworder="index"', "rough")])
def test_within_a_layer_objects_stack_in_the_layers_drawing_order(read, order, on_top):
    assert ground(read(objects(box("woods", y=2), box("rough"), more=order)), (5, 5)) == [on_top]


def test_a_bridge_under_its_river_earns_a_warning(read):
    (warning,) = read(objects(box("river", 0, 4, 10, 2), box("bridge", 2, 3, 7, 4))).warnings
    assert "bridge lies under the river" in warning


def test_a_hill_keeps_its_height_under_a_wood(read):
    reading = read(objects(box("hill"), box("hill", 2, 2, 6, 6), box("woods", 4, 4, 2, 2)))
    assert ground(reading, (5, 5)) == ["woods"]
    assert [survey(reading.terrain).height_at(point) for point in ((1, 1), (3, 3), (5, 5))] == [1, 2, 2]


def test_hill_tiles_make_one_contour_for_each_layer(read):
    reading = read(TILESET + row(HILL, HILL | 1 << 31, HILL) + row(0, HILL, 0))
    assert len(reading.terrain.pieces) == 2
    assert [survey(reading.terrain).height_at((x, 0.5)) for x in (0.5, 1.5, 3.5)] == [1, 2, 0]


def test_hidden_layers_groups_and_objects_are_ignored(read):
    hidden = 'visible="0"'
    group = f"<group {hidden}><group>{objects(box('pond'))}</group></group>"
    reading = read(TILESET + row(WOODS, more=hidden) + group + objects(box("lava", more=hidden)))
    assert (reading.terrain.pieces, reading.terrain.art, reading.warnings) == ((), None, ())


def test_an_unknown_kind_covers_nothing_and_is_named_once(read):
    reading = read(objects(box("woods"), box("Lava"), box("lava"), box("scenery")))
    assert ground(reading, (5, 5)) == ["woods"]
    assert reading.warnings == ('"Lava" is not a kind of terrain, so it is only scenery.',)


def test_a_misspelt_kind_gets_a_suggestion(read):
    assert 'Did you mean "woods"?' in read(objects(box("wood"))).warnings[0]


def test_class_comes_before_property_and_property_before_layer_name(read):
    marsh = properties(Terrain=" Marsh ")
    things = box("woods", 0, 0, 1, 1, inside=marsh), box("", 1, 0, 1, 1, inside=marsh), box("", 2, 0, 1, 1)
    reading = read(objects(*things, more='name="Rough"'))
    assert ground(reading, (0.5, 0.5), (1.5, 0.5), (2.5, 0.5)) == ["woods", "marsh", "rough"]


def test_red_and_blue_objects_are_set_up_zones_cut_to_the_table(read):
    terrain = read(objects(box("Blue", 0, 0, 10, 2), box("red", -1, 7, 12, 5))).terrain
    zones = {zone.side: Polygon(zone.outline).bounds for zone in terrain.zones}
    assert (zones, terrain.pieces) == ({"blue": (0, 0, 10, 2), "red": (0, 7, 10, 10)}, ())


def test_points_text_and_things_of_no_size_are_not_terrain(read):
    empty = ("<point/>", "<text>Here</text>", '<polygon points="0,0 9,9"/>', '<polyline points=""/>')
    reading = read(objects(box("woods", width=0), *(box("note", inside=shape) for shape in empty)))
    assert (reading.terrain.pieces, reading.warnings) == ((), ())


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        ("<ellipse/>", math.pi * 4 * 2),
        ("<capsule/>", 4 * 4 + math.pi * 2**2),
        ('<polygon points="0,0 128,128 128,0 0,128"/>', 8),
        ('<polyline points="0,0 96,128"/>', 5),
    ],
)
def test_each_shape_covers_its_true_area(read, shape, area):
    pieces = read(objects(box("woods", 1, 1, 8, 4, inside=shape))).terrain.pieces
    assert sum(Polygon(piece.outline).area for piece in pieces) == pytest.approx(area, rel=0.002)


def test_properties_that_pytmx_chokes_on_do_no_harm(read):
    awkward = properties(points="3", closed="no", x="far", visible="0", shape="point").replace(
        "</properties>", '<property name="loot" type="list"><item value="1"/></property></properties>'
    )
    assert bounds(read(objects(box("woods", 1, 2, 3, 4, inside=awkward)))) == (1, 2, 4, 6)


def test_a_tile_that_is_not_square_is_still_an_inch_each_way(read):
    reading = read(objects(box("woods", 1, 1, 2, 2)), 'width="10" height="10" tilewidth="32" tileheight="16"')
    assert bounds(reading) == (1, 2, 3, 6)


PACKED = struct.pack("<2I", ROUGH | 0xF0000000, WOODS)


@pytest.mark.parametrize(
    ("compression", "content"),
    [
        ("", PACKED),
        ("zlib", zlib.compress(PACKED)),
        ("gzip", gzip.compress(PACKED)),
        ("zstd", zstandard.compress(PACKED)),
    ],
    ids=["plain", "zlib", "gzip", "zstd"],
)
def test_packed_layers_are_read_with_all_four_flag_bits_masked(read, compression, content):
    data = f'<data encoding="base64" compression="{compression}">{base64.b64encode(content).decode()}</data>'
    reading = read(f'{TILESET}<layer width="2" height="1">{data}</layer>')
    assert ground(reading, (0.5, 0.5), (1.5, 0.5)) == ["rough", "woods"]


def test_the_old_xml_layer_form_is_read(read):
    reading = read(f'{TILESET}<layer width="2" height="1"><data><tile/><tile gid="2"/></data></layer>')
    assert ground(reading, (0.5, 0.5), (1.5, 0.5)) == ["open", "woods"]


def test_an_offset_brings_chunks_at_negative_places_on_to_the_table(read):
    chunk = '<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">2,2</chunk></data>'
    size = 'width="10" height="10" tilewidth="32" tileheight="32" infinite="1"'
    empty = '<layer width="10" height="10"><data encoding="csv"/></layer>'
    assert bounds(read(f'{TILESET}{empty}<layer offsetx="80" offsety="64">{chunk}</layer>', size)) == (
        0.5,
        1,
        2.5,
        2,
    )
    assert "off the table" in read(f"{TILESET}<layer>{chunk}</layer>", size).warnings[0]


@pytest.mark.parametrize(
    ("alignment", "rotation", "expected"),
    [("unspecified", 0, (5, 4, 7, 5)), ("unspecified", 90, (5, 5, 6, 7)), ("center", 90, (4.5, 4, 5.5, 6))],
)
def test_a_tile_object_takes_its_tiles_class_and_turns_about_its_anchor(read, alignment, rotation, expected):
    tileset = (
        f'<tileset firstgid="1" tilewidth="32" tileheight="32" objectalignment="{alignment}">'
        '<image source="terrain.png"/><tile id="1" class="woods"/></tileset>'
    )
    reading = read(tileset + objects(box("", 5, 5, 2, 1, f'gid="2" rotation="{rotation}"')))
    assert (reading.terrain.pieces[0].kind, bounds(reading)) == ("woods", expected)


@pytest.mark.parametrize("listed", ["", '<tileset firstgid="40" source="parts/set.tsj"/>'])
def test_a_json_template_numbers_its_tile_from_its_own_json_tileset(read, tmp_path, listed):
    (tmp_path / "parts").mkdir()
    tileset = {
        "tilewidth": 32,
        "tileheight": 32,
        "image": "../terrain.png",
        "tiles": [{"id": 1, "type": "pond"}],
    }
    template = {
        "tileset": {"firstgid": 1, "source": "set.tsj"},
        "object": {"gid": 2, "width": 64, "height": 64},
    }
    (tmp_path / "parts/set.tsj").write_text(json.dumps(tileset), encoding="utf-8")
    (tmp_path / "parts/pond.tj").write_text(json.dumps(template), encoding="utf-8")
    reading = read(TILESET + listed + objects(r'<object template="parts\pond.tj" x="32" y="96"/>'))
    assert (reading.terrain.pieces[0].kind, bounds(reading), reading.warnings) == ("pond", (1, 1, 3, 3), ())


def test_a_tile_from_a_collection_of_images_is_as_large_as_its_image(read):
    tileset = '<tileset firstgid="1"><tile id="7" type="wall"><image source="terrain.png"/></tile></tileset>'
    assert bounds(read(tileset + objects('<object gid="8" x="0" y="64"/>'))) == (0, 1, 5, 2)


@pytest.mark.parametrize("content", [None, b"not a picture"])
def test_a_missing_or_unreadable_image_is_a_warning_and_the_terrain_stands(read, tmp_path, content):
    (tmp_path / "terrain.png").write_bytes(content) if content else (tmp_path / "terrain.png").unlink()
    reading = read(TILESET + row(WOODS, ROUGH) + "<imagelayer/>")
    (warning,) = reading.warnings
    assert "terrain.png" in warning
    assert ground(reading, (0.5, 0.5), (1.5, 0.5)) == ["woods", "rough"]
    assert reading.terrain.art is None
    assert not any(piece.pictured for piece in reading.terrain.pieces)


def test_tile_art_survives_a_save():
    terrain = read_map(SAMPLES / "11-flipped-tiles.tmx").terrain
    assert terrain.art.pictures[0].file == (SAMPLES / "terrain.png").read_bytes()
    assert msgspec.json.decode(msgspec.json.encode(terrain), type=Terrain) == terrain


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (objects(box(""), more='name="Layer 1" class="Woods"'), "woods"),
        (objects(properties(terrain="marsh"), box(""), more='name="Layer 1"'), "marsh"),
        (f'<group name="Woods"><group name="North">{objects(box(""))}</group></group>', "woods"),
        (f'<group name="Wet" class="marsh">{objects(box(""))}</group>', "marsh"),
        (f'<group name="Woods"><group name="Rough">{objects(box(""))}</group></group>', "rough"),
        (f'<group name="Woods">{objects(box("pond"))}</group>', "pond"),
    ],
)
def test_an_object_takes_its_kind_from_its_layer_or_the_nearest_group(read, body, kind):
    terrain, warnings = read(body)
    assert ([piece.kind for piece in terrain.pieces], warnings) == ([kind], ())


def test_a_scenery_layer_stays_scenery_in_a_group_of_woods(read):
    layer = objects(box(""), more='name="Scenery"')
    terrain, warnings = read(f'<group name="Woods">{layer}</group>')
    assert (terrain.pieces, warnings) == ((), ())


def test_a_misspelt_layer_class_is_named(read):
    (warning,) = read(objects(box(""), more='name="Layer 1" class="wodos"')).warnings
    assert 'Did you mean "woods"?' in warning
