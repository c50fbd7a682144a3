"""Tables written as Tiled maps: they come back the same, and a map that is edited loses nothing."""

import io
import json
import os
import random
import shutil
import subprocess
from pathlib import Path
from xml.etree.ElementTree import canonicalize, parse, tostring

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from PIL import Image
from shapely import Polygon

from board.engine.games import REFEREES
from board.files.locations import MAPS
from board.files.map_writer import map_files
from board.table.errors import BadInput
from board.table.sides import Side
from board.table.survey import survey
from board.table.terrain import Ground, Piece, Terrain, Zone, ring_of
from board.table.tiled import read_map

FIXTURES = Path(__file__).parents[1] / "fixtures" / "maps"
every_map = pytest.mark.parametrize(
    "source", [*sorted(FIXTURES.glob("*.tm?")), *MAPS.bundled().values()], ids=lambda path: path.name
)
SQUARE = (2.0, 2.0), (7.5, 2.0), (7.5, 6.25), (2.0, 6.25)
MARSH = Piece(Ground.MARSH, SQUARE, name='The <"Slough"> & Fen')


def written(folder, terrain, source=None):
    name, files = map_files(terrain, source)
    for file, data in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(data)
    return folder / name


def assert_same(terrain, again):
    def areas(table):
        pieces = [
            ((piece.kind, piece.name, piece.pictured), Polygon(piece.outline, piece.holes))
            for piece in table.pieces
        ]
        return pieces + [(zone.side, Polygon(zone.outline)) for zone in table.zones]

    assert (again.name, again.width, again.height) == (terrain.name, terrain.width, terrain.height)
    assert [label for label, _ in areas(again)] == [label for label, _ in areas(terrain)]
    for (_, one), (_, other) in zip(areas(terrain), areas(again), strict=True):
        assert (one ^ other).area < 0.0003 * one.length


def moved(piece, right=1.5, down=-0.25):
    outline, *holes = (
        tuple((x + right, y + down) for x, y in ring) for ring in (piece.outline, *piece.holes)
    )
    return replace(piece, outline=outline, holes=tuple(holes), pictured=False)


def edited(terrain, seed):
    """With some pieces moved, reshaped, renamed or deleted, and a piece and a zone added."""
    luck, pieces = random.Random(seed), []
    for piece in terrain.pieces:
        reshaped = replace(piece, outline=ring_of(Polygon(piece.outline).envelope.exterior), holes=())
        drawn = [[piece], [piece], [], [moved(piece)], [reshaped], [replace(piece, name="Ours")]]
        pieces += luck.choice([[piece], []] if piece.pictured else drawn)
    return replace(
        terrain, name="Edited", pieces=(*pieces, MARSH), zones=(*terrain.zones[1:], Zone(Side.RED, SQUARE))
    )


@every_map
def test_a_table_with_no_map_behind_it_comes_back_the_same(source, tmp_path):
    terrain = read_map(source).terrain
    again, warnings = read_map(written(tmp_path, terrain))
    assert_same(terrain, again)
    assert not warnings
    stamps = [
        [stamp[1:] for layer in table.art.layers for stamp in layer.stamps] if table.art else []
        for table in (terrain, again)
    ]
    assert np.allclose(*stamps)


@pytest.mark.parametrize("size", [(48, 36), (50.5, 33.25), (18.1, 240)])
def test_rolled_terrain_comes_back_the_same(size, tmp_path):
    terrain = REFEREES["chainmail"].random_terrain(*size, 3)
    assert_same(terrain, read_map(written(tmp_path, terrain)).terrain)


def test_flipped_art_keeps_its_pixels(tmp_path):
    terrain = read_map(FIXTURES / "11-flipped-tiles.tmx").terrain
    art, again = terrain.art, read_map(written(tmp_path, terrain)).terrain.art
    for (old, *_), (new, *_) in zip(art.layers[0].stamps, again.layers[0].stamps, strict=True):
        tile = art.tiles[old]
        left, top, width, height = tile.crop
        sheet = np.array(Image.open(io.BytesIO(art.pictures[tile.picture].file)).convert("RGBA"))
        part = sheet[top : top + height, left : left + width]
        part = (part.swapaxes(0, 1) if tile.transposed else part)[
            :: -1 if tile.flipped_y else 1, :: -1 if tile.flipped_x else 1
        ]
        assert np.array_equal(part, Image.open(io.BytesIO(again.pictures[again.tiles[new].picture].file)))


@pytest.mark.parametrize("corners", [4, 100])
def test_clearings_stay_clear(corners, tmp_path):
    holes = tuple(ring_of(shapely.Point(x, 10).buffer(2, corners).exterior) for x in (6, 14))
    woods = Piece(Ground.WOODS, ((1, 1), (19, 1), (19, 19), (1, 19)), holes)
    ground = survey(read_map(written(tmp_path, Terrain("Glades", 20, 20, (woods,)))).terrain)
    assert ground.area(frozenset([Ground.WOODS])).area == pytest.approx(
        Polygon(woods.outline, holes).area, abs=0.01
    )
    assert [ground.ground_at((x, 10)) for x in (6, 9, 14)] == [Ground.OPEN, Ground.WOODS, Ground.OPEN]


@every_map
def test_an_unchanged_map_is_its_own_bytes(source, tmp_path):
    terrain = read_map(source).terrain
    path = written(tmp_path, terrain, source)
    assert (path.read_bytes(), read_map(path).terrain) == (source.read_bytes(), terrain)


@every_map
def test_an_edited_map_comes_back_as_it_was_edited(source, tmp_path):
    for seed in range(3):
        terrain = edited(read_map(source).terrain, seed)
        source = written(tmp_path / str(seed), terrain, source)
        assert_same(terrain, read_map(source).terrain)


@every_map
def test_adding_a_piece_changes_nothing_that_was_there(source, tmp_path):
    terrain = read_map(source).terrain
    path = written(tmp_path, replace(terrain, pieces=(*terrain.pieces, MARSH)), source)
    if source.suffix == ".tmj":
        old, new = (json.loads(file.read_bytes()) for file in (source, path))
        assert new | {"nextlayerid": 0, "nextobjectid": 0, "layers": new["layers"][:-1]} == old | {
            "nextlayerid": 0,
            "nextobjectid": 0,
        }
    else:
        old, new = (
            [canonicalize(tostring(part), strip_text=True) for part in parse(file).getroot()]
            for file in (source, path)
        )
        assert new[:-1] == old
    assert read_map(path).terrain.art == terrain.art


def test_a_moved_object_keeps_its_shape_its_properties_and_its_neighbours(tmp_path):
    source = FIXTURES / "14-rotated-with-notes.tmx"
    terrain = read_map(source).terrain
    pieces = tuple(moved(piece, 1, 0) if piece.kind is Ground.STREAM else piece for piece in terrain.pieces)
    path = written(tmp_path, replace(terrain, pieces=pieces), source)
    old, new = (
        {
            thing.get("id"): canonicalize(tostring(thing), strip_text=True)
            for thing in parse(file).iter("object")
        }
        for file in (source, path)
    )
    assert new == old | {"4": old["4"].replace('x="704"', 'x="736"')}


@pytest.mark.parametrize("name", ["09-infinite-tiles.tmx", "10-zstd-tiles.tmx"])
def test_painted_ground_that_is_moved_is_rubbed_out_and_drawn(name, tmp_path):
    terrain = read_map(FIXTURES / name).terrain
    last = max(number for number, piece in enumerate(terrain.pieces) if piece.pictured)
    pieces = tuple(moved(piece) if number == last else piece for number, piece in enumerate(terrain.pieces))
    terrain = replace(terrain, pieces=pieces)
    assert_same(terrain, read_map(written(tmp_path, terrain, FIXTURES / name)).terrain)


def test_a_map_is_resized_by_whole_tiles(tmp_path):
    source = FIXTURES / "13-other-scale.tmx"
    terrain = read_map(source).terrain
    wider = replace(terrain, width=terrain.width + 12)
    assert_same(wider, read_map(written(tmp_path, wider, source)).terrain)
    with pytest.raises(BadInput, match="each side must be a multiple"):
        map_files(replace(terrain, width=terrain.width + 0.3), source)


@pytest.mark.skipif(not shutil.which("tiled"), reason="needs Tiled")
@pytest.mark.parametrize("fresh", [False, True], ids=["edited", "fresh"])
@pytest.mark.parametrize(
    "name", ["06-group-offsets.tmx", "07-templates.tmx", "08-json.tmj", "09-infinite-tiles.tmx"]
)
def test_tiled_opens_it_and_saves_the_same_table(name, fresh, tmp_path):
    terrain = read_map(FIXTURES / name).terrain
    terrain = terrain if fresh else edited(terrain, 1)
    path = written(tmp_path, terrain, None if fresh else FIXTURES / name)
    saved = path.with_name("saved.tmx")
    command = ["tiled", "--export-map", "tmx", path, saved]
    subprocess.run(
        command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True, capture_output=True
    )
    again = read_map(saved)
    assert_same(terrain, again.terrain)
    assert again.warnings == read_map(path).warnings
