"""Laying down and altering terrain by hand."""

import math
from functools import partial

import pytest
import shapely
from shapely import affinity

from board.table import shaping
from board.table.survey import survey
from board.table.terrain import COUNTRY_KINDS, ArtLayer, Ground, MapArt, Piece, Terrain
from tests.table_kit import patch

BARE = Terrain("Bare", 48, 36)


@pytest.mark.parametrize("kind", [kind for kind in COUNTRY_KINDS if kind is not Ground.OPEN])
def test_every_kind_can_be_put_down(kind):
    terrain, feature = shaping.added(BARE, shaping.from_palette(kind, (20, 15)))
    assert shaping.area_of(terrain, feature).is_valid
    assert survey(terrain).ground_at((20, 15)) is kind


def test_a_stroke_is_a_strip_for_a_road_and_an_area_for_a_wood():
    stroke = [(10, 10), (20, 10), (20, 18), (10, 18)]
    (wood,), (road,) = (shaping.from_stroke(kind, stroke) for kind in (Ground.WOODS, Ground.ROAD))
    assert shaping.shape_of(wood).area == 80
    assert shaping.shape_of(road).area == pytest.approx(28 * 2.5, rel=0.02)


def test_a_stroke_that_crosses_itself_gives_valid_pieces_and_a_scratch_gives_none():
    pieces = shaping.from_stroke(Ground.MARSH, [(0, 0), (10, 10), (10, 0), (0, 10)])
    assert [shaping.shape_of(piece).area for piece in pieces] == [25, 25]
    assert not shaping.from_stroke(Ground.MARSH, [(0, 0), (5, 0), (10, 0.01)])


def test_a_hill_is_picked_with_its_contours_and_without_its_neighbour():
    pieces = patch("hill", 0, 0, 10, 10), patch("hill", 20, 0, 30, 10), patch("hill", 2, 2, 8, 8)
    terrain = shaping.added(BARE, pieces)[0]
    assert shaping.feature_at(terrain, (5, 5)) == shaping.feature_at(terrain, (1, 1)) == (0, 2)
    assert shaping.feature_at(terrain, (15, 5)) == ()


def test_a_piece_keeps_its_name_and_cannot_be_dragged_off_the_table():
    terrain, feature = shaping.added(BARE, [patch("woods", 0, 0, 10, 10)])
    terrain = shaping.named(terrain, feature, "Black Wood")
    moved = shaping.distorted(terrain, feature, partial(affinity.translate, xoff=5))[0]
    assert (shaping.area_of(moved, feature).bounds, moved.pieces[0].name) == ((5, 0, 15, 10), "Black Wood")
    assert shaping.distorted(terrain, feature, partial(affinity.translate, xoff=90))[0] == terrain


def test_pulling_an_edge_moves_only_what_is_near():
    terrain, feature = shaping.added(BARE, [patch("woods", 0, 0, 20, 20)])
    outline = shaping.distorted(terrain, feature, shaping.pull((20, 10), (23, 10)))[0].pieces[0].outline
    assert min(math.dist(point, (23, 10)) for point in outline) < 0.3
    assert {(0, 0), (20, 0), (20, 20), (0, 20)} <= set(outline)


def test_a_maps_art_keeps_its_place_and_a_pictured_piece_is_grassed_over():
    pictured = Piece(Ground.WOODS, patch("woods", 20, 0, 30, 10).outline, pictured=True)
    art = MapArt((), (), (ArtLayer(1, ()),))
    terrain = Terrain("Art", 48, 36, (patch("marsh", 0, 0, 10, 10), pictured), art=art)
    assert shaping.without(terrain, (0,)).art.layers[0].above == 0
    assert survey(shaping.without(terrain, (1,))).ground_at((25, 5)) is Ground.OPEN


def test_a_river_drawn_nearly_to_the_edges_leaves_no_way_round():
    stroke = shaping.run_off_edges(BARE, [(20, 1), (24, 18), (20, 35)])
    (river,) = shaping.from_stroke(Ground.RIVER, stroke)
    assert len(shapely.box(0, 0, 48, 36).difference(shaping.shape_of(river)).geoms) == 2
