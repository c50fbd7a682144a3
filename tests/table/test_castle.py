"""A castle's structures, levels, sight and drops, with cases 1 and 2 of the siege rules."""

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from board.engine.movement.drag import Drag
from board.engine.orders import Refusal
from board.files.map_writer.fresh import fresh_map
from board.games.chainmail.ground_costs import SIGHT
from board.table.castle.building import straight_stretches
from board.table.errors import BadInput
from board.table.sight import sight
from board.table.survey import survey
from board.table.terrain import Terrain, Works
from board.table.tiled import read_map
from tests.chainmail_kit import advance, get, play
from tests.siege_kit import castle, part, siege


def structures(terrain):
    return list(survey(terrain).castle.structures.values())


def test_case_1_towers_and_gates_cut_the_wall_into_sections():
    found = [(each.kind, each.centre[0], each.defense) for each in structures(castle())]
    sections = [("curtain", x, 32) for x in (3, 9, 15, 33, 39, 45)]
    assert found == [*sections[:3], ("tower", 20, 37), ("gate", 24, 37), ("tower", 28, 37), *sections[3:]]


@pytest.mark.parametrize(("length", "sections"), [(15, [5, 5, 5]), (8, [8]), (9, [4.5, 4.5]), (2, [2])])
def test_case_1_a_run_is_split_into_equal_sections(length, sections):
    wall = Terrain("", 48, 48, (part("curtain", 10, 4, 12, 4 + length),))
    assert [each.area.area / 2 for each in structures(wall)] == pytest.approx(sections)


def test_a_wall_that_bends_is_cut_across_each_corner():
    stretches = straight_stretches([(5, 5), (17, 5), (17, 11), (5, 11), (5, 5)], 2)
    assert [stretch.area for stretch in stretches] == pytest.approx([24, 12, 24, 12])
    assert stretches[0].bounds == pytest.approx((4, 4, 18, 6))


@pytest.mark.parametrize(
    ("one", "other", "seen"),
    [
        ((9, 12.5), (9, 20), True),
        ((9, 12.5), (9, 5), True),
        ((9, 20), (9, 5), False),
        ((20, 13), (20, 24), True),
        ((20, 12), (20, 24), False),
        ((9, 12.5), (15, 12), True),
        ((9, 12.5), (33, 12), False),
        ((24, 20), (24, 5), False),
        ((9, 19.5), (9, 7), True),
        ((9, 19.5), (9, 9), False),
    ],
)
def test_case_2_sight_is_the_same_both_ways(one, other, seen):
    """The last two are from the top of a siege tower."""
    towers = (((7.5, 18.5), (10.5, 18.5), (10.5, 21.5), (7.5, 21.5)),) if one == (9, 19.5) else ()
    lines = sight(survey(castle()), SIGHT, towers)
    assert (lines.sees(one, [other])[0], lines.sees(other, [one])[0]) == (seen, seen)


def test_an_open_gate_and_a_breach_are_seen_through():
    terrain = castle(gate={"open": True})
    broken = replace(terrain, castle_state=replace(terrain.castle_state, breached=("9.0,12.0",)))
    lines = sight(survey(broken), SIGHT)
    assert [lines.sees((x, 20), [(x, 5)])[0] for x in (24, 9, 15)] == [True, True, False]
    assert [survey(broken).ground_at((x, 12)) for x in (24, 9, 15)] == ["open", "breach", "curtain"]


def test_a_face_that_borders_the_bailey_is_inner():
    built = survey(castle()).castle
    faces = built.faces(built.structure_at((9, 12)))
    assert {(face.pose, face.length, face.inner) for face in faces} == {
        ((9, 11, 0), 6, True),
        ((9, 13, 180), 6, False),
    }
    assert built.structure_at((9, 12)).heading == 180


def test_troops_stop_at_the_wall_and_do_not_fight_those_on_top():
    game = siege("chainmail", [("8 Heavy Foot, 4 files", 9, 16, 0)], [("8 Archers, 4 files", 9, 13, 180)])
    play(game, advance("red-1", 9))
    assert get(game, "red-1").block.pose.y == pytest.approx(13, abs=0.01)
    assert [game.state.level_of(unit) for unit in game.state.units.values()] == [0, 1]
    assert not game.state.engagements


def test_nobody_walks_off_a_wall_and_horse_cannot_stand_on_one():
    game = siege("chainmail", [("8 Archers, 4 files", 9, 13, 180)], [("4 Heavy Foot", 40, 40, 0)])
    with pytest.raises(Refusal, match="blocked by the wall"):
        play(game, advance("red-1", 3))
    with pytest.raises(BadInput, match="would overlap the wall"):
        siege("chainmail", [("2 Light Horse, 2 files", 9, 13, 180)], [("4 Heavy Foot", 40, 40, 0)])


def walk(game, name, x, y):
    man = get(game, name)
    drag = Drag((x - man.block.centre[0], y - man.block.centre[1]), (x, y))
    play(game, game.referee.phase(game.state).drag_rules.drag(game.state, [man], drag).order)
    return get(game, name)


def test_a_man_goes_up_by_the_stairs_at_half_speed():
    game = siege("chainmail-man", [("sword", 5, 7.5, 180)], [("sword", 40, 40, 0)])
    man = walk(game, next(iter(game.state.units)), 5, 12)
    assert man.block.centre == pytest.approx((5, 12), abs=0.01) and game.state.level_of(man) == 1
    assert man.spent == pytest.approx(5 + 3, abs=0.05)


def test_a_man_finds_the_stairs_and_pays_for_a_towers_door():
    game = siege("chainmail-man", [("sword", 7.5, 7, 180), ("sword", 17, 12, 90)], [("sword", 40, 40, 0)])
    climber, sentry, _ = game.state.units
    assert game.state.survey.ground_at(walk(game, climber, 8, 12).block.centre) == "stairs"
    man = walk(game, sentry, 20, 12)
    assert game.state.level_of(man) == 2 and man.spent == pytest.approx(3.5 + 3, abs=0.15)


MAP = """<map orientation="orthogonal" width="48" height="48" tilewidth="10" tileheight="10"><objectgroup>
<object id="1" type="tower" x="180" y="100" width="40" height="40"><ellipse/></object>
<object id="2" type="Palisade" x="0" y="120"><polyline points="0,0 300,0 300,-120"/>
<properties><property name="Oil" type="int" value="1"/>{}</properties></object>
<object id="3" type="stairs" x="40" y="40" width="20" height="30"/>
</objectgroup></map>"""


def drawn(tmp_path, more=""):
    (path := tmp_path / "castle.tmx").write_text(MAP.format(more), encoding="utf-8")
    return read_map(path)


def test_a_castle_is_read_from_a_map_and_written_back(tmp_path):
    terrain, warnings = drawn(tmp_path, '<property name="defense" value="20"/>')
    found = [(each.kind, each.defense, each.oil, each.burns) for each in structures(terrain)]
    assert sorted(found) == [("palisade", 20, 1, True)] * (3 + 1 + 2) + [("tower", 50, 0, False)]
    assert terrain.pieces[-1].works == Works(defense=20, oil=1)
    for said in 'no "bailey"', "defense of 20, where the book gives 5 to 15", "touch no wall":
        assert sum(said in warning for warning in warnings) == 1
    (tmp_path / "again.tmx").write_bytes(fresh_map(terrain)[0].as_bytes())
    again = structures(read_map(tmp_path / "again.tmx").terrain)
    assert [(each.id, each.defense, each.oil) for each in again] == [
        (each.id, each.defense, each.oil) for each in structures(terrain)
    ]


def test_a_property_that_makes_no_sense_is_named(tmp_path):
    with pytest.raises(BadInput, match=r'castle.tmx.*object 2: slits is "some"'):
        drawn(tmp_path, '<property name="slits" value="some"/>')


@pytest.mark.parametrize("eye", [(9, 30), (9, 12.5), (9, 11.2), (20, 13.2), (20, 12), (12, 5), (36, 21)])
def test_the_field_of_fire_that_is_drawn_is_what_can_be_seen(eye):
    more = part("woods", 32, 18, 42, 26), part("hill", 2, 20, 16, 26), part("tower", 8, 0, 12, 3, level=1)
    looking, luck = sight(survey(castle(*more)), SIGHT), np.random.default_rng(1)
    angles, inches = luck.uniform(0, 2 * np.pi, 120), luck.uniform(0.2, 30, 40)
    rays = np.stack([np.sin(angles), np.cos(angles)], axis=1)
    drawn = looking.stretches_seen(eye, rays, 30, shapely.Point(eye).buffer(31))
    for ray, stretches in zip(rays, drawn, strict=True):
        for far, seen in zip(inches, looking.sees(eye, eye + ray * inches[:, None]), strict=True):
            if all(abs(far - end) > 0.1 for stretch in stretches for end in stretch):  # slivers are joined
                assert any(start <= far <= end for start, end in stretches) == seen, eye + ray * far
