"""Troop types that an army list or a scenario brings with it."""

import shutil
from pathlib import Path

import pytest

from board.files.armies import parse_army
from board.files.scenarios import read_scenario
from board.games.book_of_war.troop_file import write_troops
from board.table.errors import BadInput
from rules.book_of_war.troops import ROSTERS

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
CREATURES = (FORMATS / "creatures-1.csv").read_text(encoding="utf-8")
HEADER = "name,cost,move,armor,health\n"


@pytest.fixture
def army(tmp_path):
    def army(rules, sheet, line, encoding="utf-8"):
        if sheet:
            (tmp_path / "own.csv").write_bytes(sheet.encode(encoding))
        return parse_army(f"rules: {rules}\ntroops: own.csv\n{line}", "", folder=tmp_path)

    return army


@pytest.mark.parametrize("rules", ["chainmail", "chainmail-man"])
@pytest.mark.parametrize(
    ("sheet", "encoding"),
    [
        (CREATURES, "utf-8-sig"),
        (CREATURES.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        (CREATURES.replace("; detect 12", "").replace(",", ";").replace("12.5", "12,5"), "cp1252"),
        ("Beasts\n\n" + CREATURES.replace("hits_to_kill", "Hits to kill").replace(",,", ",-,"), "utf-8"),
        (CREATURES.replace("\n", ",notes\n") + "Total,,24\n", "utf-8"),
    ],
    ids=["marked", "tabs", "semicolons", "titled", "remarks"],
)
def test_creatures_in_format_1_as_people_save_them(army, rules, sheet, encoding):
    bears, drake, elves = (
        unit.troop for unit in army(rules, sheet, "2 cave bear\nfrost drake\n5 foret elf", encoding).units
    )
    assert (bears.cost, bears.move, bears.charge, bears.hits_to_kill) == (12.5, 9, 12, 3)
    assert (drake.cost, drake.creature_traits.fly, drake.creature_traits.terms("breath")) == (
        80,
        18,
        ["frost", "6"],
    )
    assert (elves.name, elves.move) == ("Forêt Elves", 15)


def test_a_blank_cell_takes_after_the_model_but_none_means_none(army):
    sheet = "name,like,attack_as,abilities\nWyrm,Dragon,null,-\nNewt,Dragon,,None"
    wyrm, newt = (unit.troop.creature_traits for unit in army("chainmail", sheet, "wyrm\nnewt").units)
    assert (wyrm.attack_as, wyrm.has("breath"), newt.has("breath")) == ("HH", True, False)


def test_troop_files_in_format_1_serve_a_list(army):
    ours, theirs = (
        (FORMATS / f"troops-1{ending}.csv").read_text(encoding="utf-8") for ending in ("", "-simulator")
    )
    listed = army("book-of-war-2023", ours + theirs, "Vampire, Elder\n2 Forêt Archers\n3 wyvern riders")
    assert (listed.points, listed.warnings) == (110 + 2 * 12.5 + 3 * 40, ())


def test_a_name_may_begin_with_a_number_or_an_x(army):
    sheet = HEADER + "300 Spartans,9,9,6,1\n7th Cavalry,9,18,4,2\nXorn,30,9,8,7"
    listed = army("book-of-war", sheet, "4 x 300 Spartans\n5 300 spartans\n6 7th Cavalry\n2 Xorn").units
    assert [(recruits.troop.name[:3], recruits.figures) for recruits in listed] == [
        ("300", 4),
        ("300", 5),
        ("7th", 6),
        ("Xor", 2),
    ]


def test_rows_that_repeat_the_book_are_passed_over(army, tmp_path):
    write_troops(tmp_path / "own.csv", ROSTERS[2023])
    assert army("book-of-war-2023", None, "10 pikemen").points == 50


@pytest.mark.parametrize(
    ("rules", "sheet"),
    [
        ("chainmail", "name,like,abilities,notes\nOafs,Ogres,dark sight, dodge,"),
        ("book-of-war-2023", "name,cost,move,armor,health,abilities,icon\nOafs,4,9,4,1,fear, mounted,"),
    ],
)
def test_an_ability_is_never_silently_pushed_into_the_next_column(army, rules, sheet):
    assert "line 2 has more cells than the header" in army(rules, sheet, "3 oafs").warnings[0]


def test_a_guess_about_the_file_is_a_warning_on_the_list(army):
    (warning,) = army("book-of-war", "name,cost,move,armor,health,base\nOafs,4,9,4,1,", "3 oafs").warnings
    assert warning == "own.csv: Oafs has no base, so it is taken as 0.75."


@pytest.mark.parametrize(
    ("rules", "sheet", "complaint"),
    [
        ("book-of-war", None, "there is no such file"),
        (
            "book-of-war",
            HEADER + "Pikemen,1,12,4,1",
            'line 2: Pikemen: there is already a type called "Pikemen"',
        ),
        ("book-of-war", "12 pikemen", "this is an army list, not a troop file"),
        ("chainmail", "name,move\nBears,9", 'line 2: Bears: "defend_as" is missing'),
        ("chainmail", CREATURES.replace("charge", "move"), 'line 1: there are two "move" columns'),
    ],
)
def test_a_fault_names_the_troop_file(army, rules, sheet, complaint):
    with pytest.raises(BadInput, match=f"own.csv: {complaint}"):
        army(rules, sheet, "1 archer")


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        (CREATURES.replace("12.5", "lots"), 'line 2: "Cave Bears" is left out. "points" must be a number'),
        (CREATURES.replace("detect 12,", "detect 12,,x"), 'line 3: "Frost Drake" is left out. This row has'),
        ("Creature,Like,Cost,Painted\nForêt Elves,Elves,9,yes", 'the column "Painted" is not used'),
        ("name,like,icon\nForêt Elves,Elves,no-such-picture", 'there is no icon "no-such-picture"'),
    ],
)
def test_a_file_of_creatures_loads_what_it_can(army, sheet, warning):
    listed = army("chainmail", sheet, "5 foret elves")
    assert listed.units[0].troop.name == "Forêt Elves"
    assert [warning in said for said in listed.warnings] == [True]


def test_a_scenario_that_names_a_type_that_was_left_out_is_told_why(tmp_path):
    (tmp_path / "own.csv").write_text(f"{HEADER}Oafs,4,9,4,1\nMist Spirits,?,9,4,1", encoding="utf-8")
    sides = 'red.units = ["3 oafs"]\nblue.units = ["3 mist spirits"]'
    (tmp_path / "a.toml").write_text(f'troops = "own.csv"\n{sides}', encoding="utf-8")
    with pytest.raises(BadInput, match=r'"Mist Spirits" is left out\. Cost must be a number'):
        read_scenario(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("rules", "sheet", "name"),
    [
        ("book-of-war", HEADER + "Pikes,7,9,4,1", "Pikes"),
        ("chainmail", "name,like,points\nGnoll,Orcs,7", "Gnoll"),
        ("chainmail-man", "name,like,points\nGnoll,Orcs,7", "Gnoll"),
    ],
)
def test_a_type_may_take_a_name_that_is_only_an_alias(army, rules, sheet, name):
    listed = army(rules, sheet, f"2 {name}")
    assert (listed.units[0].troop.name, listed.points, listed.warnings) == (name, 14, ())


def test_a_scenario_in_format_1_brings_its_own_creatures():
    state = read_scenario(FORMATS / "scenario-1-fantasy.toml").opening(1)
    assert [unit.name for unit in state.units.values()][-3:] == ["Frost Drake", "Cave Bears", "Orcs"]


def test_two_armies_cannot_mean_different_things_by_one_name(tmp_path):
    for side, cost in ("red", 4), ("blue", 9):
        (tmp_path / f"{side}.csv").write_text(f"{HEADER}Oafs,{cost},9,4,1", encoding="utf-8")
        (tmp_path / f"{side}.txt").write_text(f"troops: {side}.csv\n5 oafs", encoding="utf-8")
    (tmp_path / "a.toml").write_text('red.army = "red.txt"\nblue.army = "blue.txt"', encoding="utf-8")
    with pytest.raises(BadInput, match='describe "Oafs" differently'):
        read_scenario(tmp_path / "a.toml").opening(1)
    shutil.copy(tmp_path / "red.csv", tmp_path / "blue.csv")
    assert len(read_scenario(tmp_path / "a.toml").opening(1).units) == 2
