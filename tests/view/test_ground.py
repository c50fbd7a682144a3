"""The painted ground shows each kind where it truly lies, at any zoom, and a map's own art as Tiled does."""

import itertools
import math
import os
import shutil
import subprocess
from pathlib import Path

import msgspec
import numpy as np
import pygame
import pytest
import shapely
from msgspec.structs import replace

from board.engine.battle import Battle
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.table.scatter import scatter
from board.table.terrain import COUNTRY_KINDS, Ground, Picture, Piece, Terrain
from board.table.tiled import read_map
from board.view.ground import paint_ground
from board.view.ground.canvas import Canvas, finish
from board.view.ground.flat_shapes import FlatShapes
from board.view.ground.painting import OFF_TABLE, GroundPicture
from board.view.ground.weather import CLEAR_DAY, Sky
from board.view.pen import Pen
from board.view.table import backdrop
from board.view.table.camera import Camera

ROOT = Path(__file__).parents[2]
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
TILESET = '<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="quarters.png"/></tileset>'
FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def square(least, most):
    return (least, least), (most, least), (most, most), (least, most)


def table(*pieces):
    return Terrain("Test", 10, 10, pieces)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def changed(terrain, scale):
    """How far each pixel is from that of a bare table."""
    return abs(pixels(paint_ground(terrain, scale)) - pixels(paint_ground(table(), scale))).sum(axis=2)


@pytest.fixture
def art_map(tmp_path):
    """Writes a map 4 inches square. Its one tile is red and green above, blue and white below."""
    tile = pygame.Surface((32, 32))
    for colour, corner in zip((RED, GREEN, BLUE, WHITE), ((0, 0), (16, 0), (0, 16), (16, 16)), strict=True):
        tile.fill(colour, (corner, (16, 16)))
    for suffix in ("png", "jpg", "bmp"):
        pygame.image.save(tile, tmp_path / f"quarters.{suffix}")

    def write(body):
        size = 'orientation="orthogonal" width="4" height="4" tilewidth="32" tileheight="32"'
        (tmp_path / "art.tmx").write_text(f"<map {size}>{TILESET}{body}</map>", encoding="utf-8")
        return tmp_path / "art.tmx"

    return write


def cells(*gids, more=""):
    data = ",".join(map(str, [*gids, *[0] * (16 - len(gids))]))
    return f'<layer name="woods" width="4" height="4" {more}><data encoding="csv">{data}</data></layer>'


def colours(path, *points, scale=32, window=None):
    left, top = window[:2] if window else (0, 0)
    picture = pixels(paint_ground(read_map(path).terrain, scale, window))
    found = [picture[int((x - left) * scale), int((y - top) * scale)] for x, y in points]
    return [pytest.approx(tuple(colour), abs=10) for colour in found]


def test_the_picture_is_the_size_of_the_window_and_dark_beyond_the_table():
    assert paint_ground(Terrain("Test", 48, 36), 6.25).size == (300, 225)
    picture = paint_ground(table(), 10, (-2, 5, 3, 12))
    assert picture.size == (50, 70)
    assert picture.get_at((19, 10))[:3] == picture.get_at((30, 50))[:3] == OFF_TABLE
    assert picture.get_at((20, 49)).g > 100
    assert paint_ground(table(), 10, (50, 50, 51, 51)).get_at((5, 5))[:3] == OFF_TABLE


def test_every_kind_differs_from_every_other_in_overall_colour():
    pictures = {
        kind: paint_ground(table(Piece(kind, square(2, 8))), 12, (2, 2, 8, 8)) for kind in COUNTRY_KINDS
    }
    means = {kind: pixels(picture).mean(axis=(0, 1)) for kind, picture in pictures.items()}
    assert [pair for pair in itertools.combinations(means, 2) if math.dist(*map(means.get, pair)) < 18] == []


@pytest.mark.parametrize("kind", [kind for kind in COUNTRY_KINDS if kind is not Ground.OPEN])
def test_a_piece_shows_its_true_rim_and_leaves_its_hole_and_far_ground_alone(kind):
    difference = changed(table(Piece(kind, square(2, 9), (square(4, 8),))), 20)
    assert difference[39:41, 45:175].max(axis=0).min() > 25
    assert difference[:10].max() == difference[115:125, 115:125].max() == 0


def test_a_slanting_edge_is_anti_aliased():
    shapes, canvas = FlatShapes(), Canvas(pygame.Surface((200, 200), depth=32), 20, (0, 0, 10, 10))
    shapes.fill(shapely.Polygon([(0, 0), (10, 0), (10, 5.05), (0, 5)]), "#ffffff")
    finish(shapes.paint(canvas))
    # From one end of this row to the other, the edge covers from none of a pixel to all of it.
    assert pixels(canvas.surface)[:, 100, 0] == pytest.approx(np.linspace(0, 255, 200), abs=35)


def test_a_hill_is_lit_on_the_left_and_shaded_on_the_right_as_the_figures_are():
    hill = pixels(paint_ground(table(Piece(Ground.HILL, square(1, 9))), 20)).sum(axis=2)
    left, top, right = (hill[x - 5 : x + 5, 80:120].mean() for x in (30, 100, 170))
    assert left > 1.1 * top and right < 0.8 * top


def test_a_house_stands_within_its_plot_with_a_pale_wall_under_its_roof():
    house = table(Piece(Ground.BUILDING, ((2, 3), (8, 3), (8, 7), (2, 7))))
    picture = pixels(paint_ground(house, 40)).sum(axis=2)
    assert np.percentile(picture[90:310, 250:268], 80) > 1.2 * np.percentile(picture[90:310, 170:220], 80)
    # Only trodden earth lies behind it, so troops there don't seem to stand on the roof.
    assert changed(house, 40)[:, :112].max() < 130


def test_trees_thin_out_over_troops_and_nowhere_else():
    picture = GroundPicture(Terrain("Test", 20, 10, (Piece(Ground.WOODS, square(0, 20)),)), 20)
    finish(picture.steps())
    whole = pixels(picture.under(CLEAR_DAY))
    difference = abs(pixels(picture.under(CLEAR_DAY, picture.trees_over([square(4, 6)]))) - whole).sum(axis=2)
    assert (difference[80:120, 80:120] > 10).mean() > 0.8
    assert difference[220:].max() == 0


def test_each_step_of_rain_and_of_darkness_is_darker_and_bluer():
    picture = GroundPicture(table(), 20)
    finish(picture.steps())
    for skies in [Sky(rainfall=step) for step in range(3)], [Sky(darkness=step) for step in range(3)]:
        means = [pixels(picture.under(sky)).mean(axis=(0, 1)) for sky in skies]
        for before, after in itertools.pairwise(means):
            assert after[1] < 0.92 * before[1] and after[2] / after[0] > before[2] / before[0]


@pytest.mark.parametrize(("weather", "rainfall"), [("off", 0), ("sunny", 0), ("rain", 1), ("storm", 2)])
def test_a_battles_weather_says_how_hard_it_rains(weather, rainfall):
    scenario = read_scenario(SCENARIOS.find("battle-of-millbrook"))._replace(options={"weather": weather})
    battle = Battle(scenario.opening(1))
    assert battle.referee.rainfall(battle.state) == rainfall


def test_altered_terrain_is_repainted_over_several_frames_and_ends_as_a_new_picture(monkeypatch):
    monkeypatch.setattr(backdrop, "PAINTING_TIME", -1)
    wooded, camera = table(Piece(Ground.WOODS, square(2, 8))), Camera(10, 10)
    camera.look_through(pygame.Rect(0, 0, 300, 300), 1)

    def drawn(ground):
        pen = Pen(pygame.Surface((300, 300)), 1)
        ground.draw(pen, camera, grid=False)
        return pygame.image.tobytes(pen.surface, "RGB")

    ground = backdrop.Backdrop(table())
    bare, ground.terrain = drawn(ground), wooded
    assert ground.update(camera, 1) and drawn(ground) == bare
    while ground.update(camera, 1):
        pass
    assert drawn(ground) == drawn(backdrop.Backdrop(wooded)) != bare


def test_what_lies_on_top_hides_what_is_beneath():
    road = Piece(Ground.ROAD, square(0, 10))
    covered = paint_ground(table(Piece(Ground.WOODS, square(2, 8)), road), 10)
    assert (pixels(covered) == pixels(paint_ground(table(road), 10))).all()


def test_panning_moves_nothing():
    terrain = scatter(list(COUNTRY_KINDS), 60, 40, 2)
    whole = pixels(paint_ground(terrain, 20))
    part = pixels(paint_ground(terrain, 20, (13.25, 9.5, 43.25, 29.5)))
    assert (abs(whole[265:865, 190:590] - part).max(axis=2) > 16).mean() < 0.002


def test_zooming_moves_nothing():
    terrain = table(Piece(Ground.WOODS, square(0, 10)))
    near = pygame.transform.smoothscale(paint_ground(terrain, 80), (200, 200))
    far = pixels(paint_ground(terrain, 20))[:, :, 1]
    assert np.corrcoef(pixels(near)[:, :, 1].ravel(), far.ravel())[0, 1] > 0.9


@pytest.mark.parametrize("kind", COUNTRY_KINDS)
def test_slivers_and_specks_can_be_painted(kind):
    sliver, speck = ((1, 1), (9, 1.0001), (9, 1.0002)), square(5, 5.001)
    for scale in (0.5, 30):
        paint_ground(table(Piece(kind, sliver), Piece(kind, speck)), scale)


@pytest.mark.parametrize("name", ["old-pasture.tmj", "river-crossing.tmx", "border-village.tmx"])
def test_a_save_paints_the_same_as_its_map(name):
    terrain = read_map(ROOT / "maps" / name).terrain
    before = pixels(paint_ground(terrain, 10))
    saved = msgspec.json.decode(msgspec.json.encode(terrain), type=Terrain)
    assert (pixels(paint_ground(saved, 10)) == before).all()


@pytest.mark.parametrize(
    ("flags", "top_row"),
    [(0, [RED, GREEN]), (FLIP_X, [GREEN, RED]), (FLIP_Y, [BLUE, WHITE]), (TRANSPOSE | FLIP_X, [BLUE, RED])],
)
def test_tiles_are_drawn_flipped_as_the_map_says(art_map, flags, top_row):
    assert colours(art_map(cells(1 | flags)), (0.25, 0.25), (0.75, 0.25)) == top_row


def test_a_large_turned_tile_object_is_right_in_a_close_view(art_map):
    thing = '<object gid="1" x="0" y="0" width="128" height="128" rotation="90"/>'
    path = art_map(f'<objectgroup name="scenery">{thing}</objectgroup>')
    points = (1.8, 1.8), (2.2, 1.8), (2.2, 2.2)
    assert colours(path, *points, scale=200, window=(1.5, 1.5, 3, 2.5)) == [BLUE, RED, GREEN]


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_an_image_layer_repeats_and_painted_terrain_lies_over_it(art_map, suffix):
    backdrop = f'<imagelayer repeatx="1" offsetx="16"><image source="quarters.{suffix}"/></imagelayer>'
    pond = '<objectgroup><object type="pond" x="64" y="0" width="32" height="32"/></objectgroup>'
    first, last, under = colours(art_map(backdrop + pond), (0.25, 0.25), (3.75, 0.25), (2.75, 0.25))
    assert (first, last) == (GREEN, RED)
    assert under != RED


def test_an_images_see_through_colour_shows_the_grass(art_map):
    path = art_map('<imagelayer><image source="quarters.png" trans="ff0000"/></imagelayer>')
    grass = paint_ground(Terrain("Test", 4, 4), 32).get_at((8, 8))[:3]
    assert colours(path, (0.25, 0.25), (0.75, 0.25)) == [grass, GREEN]


def test_terrain_whose_art_is_damaged_is_painted_instead(art_map):
    terrain = read_map(art_map(cells(*[1] * 16))).terrain
    damaged = replace(terrain, art=replace(terrain.art, pictures=(Picture(b"damaged"),)))
    plain = replace(
        terrain, art=None, pieces=tuple(replace(piece, pictured=False) for piece in terrain.pieces)
    )
    assert abs(pixels(paint_ground(damaged, 20)) - pixels(paint_ground(plain, 20))).mean() < 2


@pytest.mark.skipif(shutil.which("tmxrasterizer") is None, reason="Tiled is not installed")
def test_art_matches_tileds_own_picture(art_map, tmp_path):
    flips = cells(*(1 | flags << 29 for flags in [*range(8)] * 2)).replace("woods", "scenery")
    tinted = cells(0, 0, 1 | FLIP_Y, more='opacity="0.5" tintcolor="#ff8040"').replace("woods", "scenery")
    things = (
        '<object id="1" gid="1" x="20" y="100" width="64" height="40" rotation="-30"/>'
        f'<object id="2" gid="{1 | FLIP_X}" x="40" y="90" width="48" height="48"/>'
    )
    path = art_map(f'{flips}{tinted}<objectgroup name="scenery">{things}</objectgroup>')
    command = ["tmxrasterizer", path, tmp_path / "tiled.png"]
    subprocess.run(
        command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, capture_output=True, check=True
    )
    theirs, ours = pygame.image.load(tmp_path / "tiled.png"), paint_ground(read_map(path).terrain, 32)
    # Only the edges of the turned and stretched objects differ, in how they are smoothed.
    assert (abs(pixels(theirs) - pixels(ours)).max(axis=2) > 40).mean() < 0.04
