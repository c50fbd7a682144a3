"""Castles that are laid out by hand: what they are in play, and that a map keeps them."""

import os
import random
import shutil
import subprocess
from collections import Counter
from functools import partial

import pytest
from msgspec.structs import replace
from shapely import affinity

from board.editor import starts
from board.editor.draft import ScenarioDraft
from board.engine.games import REFEREES
from board.engine.orders import Use
from board.engine.siege.damage import strength_of
from board.table import shaping
from board.table.castle import laying_out
from board.table.errors import BadInput
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.survey import survey
from board.table.terrain import RAMPARTS, Ground, Terrain, Works
from board.table.tiled import read_map
from board.table.tiled.works import castle_warnings
from board.view.table_tools.palettes import CASTLE
from tests import siege_kit
from tests.files.test_map_writer import written

BARE = Terrain("Bare", 60.0, 40.0)
MAP = """<map orientation="orthogonal" width="48" height="36" tilewidth="10" tileheight="10">
<objectgroup name="Castle"><properties><property name="slits" type="bool" value="true"/></properties>
<object id="1" type="curtain" x="0" y="120"><polyline points="0,0 240,0 240,120"/>
<properties><property name="defence" value="40"/><property name="mason" value="Hugh"/></properties></object>
<object id="2" type="tower" x="220" y="100" width="40" height="40"/>
</objectgroup></map>"""


def laid(*steps, terrain=BARE):
    for step, place in steps:
        terrain, _ = shaping.added(terrain, step(terrain, place))
    return terrain


def ready():
    return laid((laying_out.castle_at, (30, 15)))


def curtain(*stroke):
    return partial(laying_out.wall_along, Ground.CURTAIN), stroke


def as_played(terrain):
    return [
        (
            each.id,
            each.kind,
            each.defense,
            each.level,
            each.slits,
            each.rocks,
            each.oil,
            each.burns,
            each.is_open,
        )
        for each in survey(terrain).castle.structures.values()
    ]


def draft_of(terrain):
    draft = ScenarioDraft(starts.blank(REFEREES["chainmail"])._replace(table=terrain))
    for side in Side:
        draft.add_unit(side, draft.scenario.referee.roster[0])
    return draft


@pytest.mark.parametrize("degrees", [0, 90, 33])
def test_the_ready_castle_is_shut_all_round_however_it_is_turned(degrees):
    terrain = laid((laying_out.castle_at, (40, 40)), terrain=Terrain("Large", 80.0, 80.0))
    whole = laying_out.whole_castle(terrain, 3)
    terrain, _ = shaping.distorted(terrain, whole, partial(affinity.rotate, angle=degrees, origin=(40, 40)))
    castle = survey(terrain).castle
    kinds = Counter(structure.kind for structure in castle.structures.values())
    # Between its towers, the back is 35" long, each side 13", and each half of the front 10".
    assert kinds == {Ground.CURTAIN: 6 + 2 * 2 + 2 * 2, Ground.TOWER: 6, Ground.GATE: 1}
    assert len(castle.masonry.interiors) == 1
    assert [*castle_warnings(terrain)] == []


def test_a_shaky_ring_is_four_square_walls_round_a_bailey():
    terrain = laid(curtain((10.2, 9.8), (25, 10.6), (40.3, 10.9), (39.6, 29.9), (10.9, 30.4), (10.4, 11.5)))
    assert [piece.kind for piece in terrain.pieces] == [Ground.BAILEY] + [Ground.CURTAIN] * 4
    assert survey(terrain).castle.masonry.bounds == pytest.approx((9, 10, 41, 32), abs=1.01)
    assert all(each.heading % 90 == 0 for each in survey(terrain).castle.structures.values())


def test_parts_find_their_places_on_a_slanting_wall():
    terrain = laid(
        curtain((1, 10), (59, 25)),
        (laying_out.bailey_at, (30, 5)),
        (laying_out.gate_at, (30, 18.6)),
        (partial(laying_out.tower_at, True), (45, 20)),
        (laying_out.stairs_at, (15, 16)),
    )
    castle = survey(terrain).castle
    assert castle.is_inside((1, 1)) and castle.is_inside((59, 20)) and not castle.is_inside((30, 25))
    gate = castle.structure_at((30, 17.5))
    assert gate.kind is Ground.GATE and gate.area.area == pytest.approx(7 * 2, abs=0.1)
    assert sorted(face.inner for face in castle.faces(gate)) == [False, True]
    assert castle.structure_at((45, 21.4)).is_round
    assert castle.stairs[0].leads_up and castle.is_inside(castle.stairs[0].foot.point)


def test_a_stretched_wall_is_longer_and_no_broader():
    terrain = laid(curtain((10, 10), (22, 10)))
    stretch = laying_out.keeping_breadth(partial(affinity.scale, xfact=2, yfact=4, origin=(10, 10)))
    terrain, feature = shaping.distorted(terrain, (0,), stretch)
    assert shaping.area_of(terrain, feature).bounds == (10, 9, 34, 11)


def test_damage_is_to_one_section_and_goes_with_its_wall():
    draft = draft_of(laid(curtain((10, 20), (28, 20))))
    draft.set_damage(survey(draft.terrain).castle.structure_at((19, 20)), 12)
    lower = partial(affinity.translate, yoff=5)
    draft.set_terrain(
        shaping.distorted(draft.terrain, (0,), lower)[0], partial(shaping.carried, distort=lower)
    )
    state = draft.scenario.opening(0)
    assert [strength_of(state, state.survey.castle.structure_at((x, 25))) for x in (13, 19, 25)] == [
        32,
        20,
        32,
    ]
    draft.set_terrain(BARE)
    assert (draft.scenario.damage, draft.problem) == ((), "")


def test_a_siege_puts_the_holder_inside_and_a_holder_outside_is_a_problem():
    draft = draft_of(ready())
    draft.besiege(Side.RED)
    state = draft.scenario.opening(0)
    assert [state.survey.castle.is_inside(state.army(side)[0].block.centre) for side in Side] == [True, False]
    assert state.setup.objectives[0].side is Side.BLUE
    draft.set_siege(holder=Side.BLUE)
    assert draft.problem == "Blue holds the castle, but Red sets up nearer to it."
    with pytest.raises(BadInput, match="needs a castle"):
        draft_of(BARE).besiege(Side.RED)


def test_a_position_is_edited_with_its_damage_its_breaches_and_its_open_gate(tmp_path):
    game = siege_kit.siege(
        "chainmail",
        [("4 Heavy Foot, 4 files", 24, 11, 180)],
        [("4 Heavy Foot", 9, 5, 180)],
        damage=(((9, 12), 32), ((33, 12), 5)),
    )
    game.give(Use("red-1", "gate"))
    scenario = starts.from_position(game.state)
    state = scenario._replace(table=read_map(written(tmp_path, scenario.table)).terrain).opening(0)
    breach, gate, wall = (state.survey.castle.structure_at((x, 12)) for x in (9, 24, 33))
    assert (breach.fallen, gate.is_open, strength_of(state, wall)) == (True, True, 27)


@pytest.mark.parametrize("through_tiled", [False, True])
def test_a_map_keeps_a_castle_and_its_properties(through_tiled, tmp_path):
    if through_tiled and not shutil.which("tiled"):
        pytest.skip("needs Tiled")
    terrain, whole = shaping.added(BARE, laying_out.ready_castle(Pose(30, 20, 160), 30, 14))
    terrain = shaping.with_works(terrain, whole[1:2], defense=28, slits=True, rocks=0, oil=2)
    terrain = shaping.with_works(terrain, whole[5:6], level=1, wood=True)
    terrain = shaping.with_works(terrain, whole[11:12], open=True)
    path = written(tmp_path, terrain)
    if through_tiled:
        command = ["tiled", "--export-map", "json", path, path := tmp_path / "saved.tmj"]
        subprocess.run(
            command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True, capture_output=True
        )
    again = read_map(path)
    assert [piece.works for piece in again.terrain.pieces] == [piece.works for piece in terrain.pieces]
    assert (as_played(again.terrain), again.warnings) == (as_played(terrain), ())


@pytest.mark.parametrize("changed", [(0,), (1,), (2,), (1, 2)])
def test_a_property_that_is_cleared_overrides_its_layers_and_others_are_kept(changed, tmp_path):
    (source := tmp_path / "castle.tmx").write_text(MAP)
    terrain = read_map(source).terrain
    pieces = [
        replace(piece, works=Works()) if at in changed else piece for at, piece in enumerate(terrain.pieces)
    ]
    terrain = replace(terrain, pieces=tuple(pieces))
    path = written(tmp_path / "copy", terrain, source)
    assert as_played(read_map(path).terrain) == as_played(terrain)
    assert "Hugh" in path.read_text()
    assert ("polyline" in path.read_text()) == (changed not in ((1,), (2,)))


def scribbled(seed, steps=10):
    """A table on which parts are clicked, drawn, turned and stretched at random, on it and off it."""
    luck, terrain = random.Random(seed), BARE
    for _ in range(steps):
        item, (x, y) = luck.choice(CASTLE), (luck.uniform(0, 60), luck.uniform(0, 40))
        reach = luck.choice([0.5, 5, 25])
        stroke = [
            (x + luck.uniform(-reach, reach), y + luck.uniform(-reach, reach))
            for _ in range(luck.randint(2, 6))
        ]
        pieces = item.put(terrain, (x, y)) if luck.random() < 0.4 else item.draw(terrain, [(x, y), *stroke])
        terrain, feature = shaping.added(terrain, pieces)
        if len(pieces) == 1 and luck.random() < 0.4:
            turn = partial(affinity.rotate, angle=luck.uniform(0, 90))
            stretch = partial(affinity.scale, xfact=luck.uniform(0.1, 3), yfact=luck.uniform(0.1, 3))
            is_wall = pieces[0].kind in RAMPARTS | {Ground.GATE}
            for distort in turn, stretch:
                kept = laying_out.keeping_breadth(distort) if is_wall else distort
                terrain, feature = shaping.distorted(terrain, feature, kept)
    return terrain


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_scribbled_is_the_same_castle_once_it_is_saved(seed, tmp_path):
    terrain = scribbled(seed)
    assert as_played(read_map(written(tmp_path, terrain)).terrain) == as_played(terrain)
