"""Rolled terrain is laid out apart, clear of the armies, and the same every time."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

import pytest
import shapely
from shapely import Polygon

from board.table.polygons import polygons_of
from board.table.scatter import scatter
from board.table.survey import survey
from board.table.terrain import COUNTRY_KINDS, Ground

MIXED = [Ground.WOODS, Ground.ROUGH, Ground.STREAM, Ground.MARSH, Ground.GULLY, Ground.POND]
SEEDS = range(12)


def shapes(terrain, *kinds):
    return [Polygon(piece.outline) for piece in terrain.pieces if not kinds or piece.kind in kinds]


def test_the_same_seed_gives_the_same_table_in_another_process():
    script = "from board.table.scatter import *; from board.table.terrain import *;"
    script += "print(scatter(list(COUNTRY_KINDS), 72, 48, 5))"
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "99"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.strip() == str(scatter(list(COUNTRY_KINDS), 72, 48, 5))
    assert scatter(MIXED, 72, 48, 5) != scatter(MIXED, 72, 48, 6)


def test_rolls_of_nothing_leave_the_table_bare():
    terrain = scatter([Ground.OPEN] * 3, 36, 24, 1)
    assert (terrain.width, terrain.height, terrain.pieces, terrain.zones) == (36, 24, (), ())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("kinds", "width", "height"), [(MIXED, 72, 48), (MIXED * 3, 24, 24)], ids=["roomy", "full"]
)
def test_every_piece_is_placed_apart_and_clear_of_the_set_up_strips(kinds, width, height, seed):
    terrain = scatter(kinds, width, height, seed)
    assert sorted(piece.kind for piece in terrain.pieces) == sorted(kinds)
    assert all(shape.is_valid for shape in shapes(terrain))
    assert not any(one.intersects(other) for one, other in itertools.combinations(shapes(terrain), 2))
    room = shapely.box(0, 6, width, height - 6).buffer(0.001)
    assert all(room.contains(shape) for shape in shapes(terrain, *set(kinds) - {Ground.STREAM}))


def test_a_table_too_shallow_for_the_strips_still_gets_its_pieces():
    assert len(scatter([Ground.WOODS, Ground.POND], 10, 8, 1).pieces) == 2


@pytest.mark.parametrize("seed", SEEDS)
def test_woods_are_about_the_piece_size_ponds_smaller_and_gullies_narrow(seed):
    wood, pond, gully = shapes(scatter([Ground.WOODS, Ground.POND, Ground.GULLY], 72, 48, seed))
    assert 0.6 * 144 < wood.area < 144
    assert pond.area < wood.area / 2
    assert 2 * shapely.minimum_bounding_radius(gully) > 14
    assert 2 * shapely.maximum_inscribed_circle(gully).length < 4


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hill_has_two_or_three_nested_contours(seed):
    contours = shapes(scatter([Ground.HILL], 36, 36, seed))
    assert len(contours) in (2, 3)
    assert all(outer.contains(inner) for outer, inner in itertools.pairwise(contours))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_river_parts_the_table_but_for_a_crossing_seven_inches_wide(seed):
    terrain = scatter([Ground.RIVER, Ground.WOODS], 72, 48, seed, river_breadth=4)
    table = shapely.box(0, 0, 72, 48)
    (river,) = shapes(terrain, Ground.RIVER)
    assert len(list(polygons_of(table - river))) == 2
    assert (river & table).area / 48 == pytest.approx(4, rel=0.15)
    upstream, downstream = polygons_of(survey(terrain).area(frozenset({Ground.RIVER})))
    assert upstream.distance(downstream) >= 7
