"""Buying siege equipment: in army lists, in the builder's draft, and as it is handed out on the table."""

import pytest

from board.armies.draft import Draft
from board.engine.games import REFEREES
from board.files.armies import parse_army
from board.files.army_text import army_text
from board.table.errors import BadInput
from rules.siege.equipment import PieceKind

LADDER, MANTLET, RAM, TOWER = PieceKind.LADDER, PieceKind.MANTLET, PieceKind.RAM, PieceKind.SIEGE_TOWER


def army(text, rules="chainmail"):
    return parse_army(text, "Test", REFEREES[rules])


@pytest.mark.parametrize(
    "line",
    [
        "18 Heavy Foot, 4 ladders, ram",
        "18 Heavy Foot with 4 ladders and a ram",
        "18 heavy foot (battering ram, four scaling ladders)",
        "18 Heavy Foot, ram, ladders x4",
        "18 Heavy Foot; Ladders: 4; 1 Ram",
        "18 Heavy Foot, 4x ladders, ram, 50 pts",
        'type,figures,extras\nHeavy Foot,18,"4 ladders, ram"',
        "type,figures,equipment\nHeavy Foot,18,ram; 4 ladders",
    ],
)
def test_equipment_may_be_written_in_any_usual_way(line):
    listed = army(line)
    assert [(unit.figures, unit.equipment) for unit in listed.units] == [(18, (RAM, *[LADDER] * 4))]
    assert (listed.points, listed.warnings) == (18 * 2 + 4 + 10, ())


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("chainmail", "2 x 20 Orcs with 4 ladders each"),
        ("chainmail-man", "16 x sword, chain and 2 ladders, siege tower, 1 mantlet"),
        ("book-of-war", "12 Pikemen, 3 mantlets, 6 files"),
    ],
)
def test_a_list_with_equipment_reads_back_as_it_was_written_out(rules, line):
    listed = army(line, rules)
    assert all(unit.equipment for unit in listed.units)
    assert army(army_text(listed), rules).units == listed.units


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("11 Heavy Foot, 4 ladders", "one ladder for each 3 figures, so 3 for 11"),
        ("6 Heavy Horse, 1 ladder", "man-sized foot"),
        ("6 Ogres, ram", "man-sized foot"),
        ("3 Heavy Foot, ram", "at least 4 figures"),
        ("18 Heavy Foot, ram, siege tower", "only one ram or siege tower"),
        ("18 Heavy Foot, 2 ladders, 2 ladders", "given twice"),
        ("18 Heavy Foot\n6 ladders", "line of the unit that brings it"),
    ],
)
def test_equipment_that_a_unit_cannot_have_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        army(text)


def test_a_remark_that_names_a_tower_buys_none():
    listed = army("18 Heavy Foot (tower)")
    assert not listed.units[0].equipment
    assert "not used" in listed.warnings[0]


def test_the_builder_keeps_a_units_equipment_within_what_it_may_have():
    draft = Draft(army("12 Heavy Foot, ram"))
    draft.set_pieces(0, LADDER, 9)
    draft.set_pieces(0, TOWER, 1)
    assert draft.army.units[0].equipment == (TOWER, *[LADDER] * 4)
    with pytest.raises(BadInput, match="so 4 for 12"):
        draft.set_pieces(0, LADDER, 5)
    draft.split(0)
    assert [unit.equipment for unit in draft.army.units] == [(TOWER, LADDER, LADDER), (LADDER, LADDER)]
    draft.resize(1, 4)
    assert draft.army.units[1].equipment == (LADDER,)
