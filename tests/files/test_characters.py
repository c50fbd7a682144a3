"""Characters by class and level, head counts and named men, as an army list gives them."""

from pathlib import Path

import pytest

from board.engine.games import REFEREES
from board.engine.muster_roll import NamedCharacter
from board.files.armies import parse_army, parse_units, read_army
from board.files.army_text import army_text
from board.files.characters import Character, unpriced_type
from board.table.errors import BadInput
from tests.scenario_kit import begun

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
CHAINMAIL, MEN = REFEREES["chainmail"], REFEREES["chainmail-man"]
ORIEL = 'Dame Oriel: F12, AC -1, hp 61, MV 9", #AT 1, D 1d8+2'
ODO = NamedCharacter("Brother Odo", "cleric", 3)


def listed(lines, rules="book-of-war"):
    """The army, which must also read back the same once it is written."""
    army = parse_army(f"name: Test\nrules: {rules}\n{lines}", "")
    assert parse_army(army_text(army), "").units == army.units
    return army


def numbers(rules, *phrases):
    troop = unpriced_type(REFEREES[rules], Character.read(phrases))
    return troop.solo, troop.health, troop.armor, troop.move, troop.attacks, troop.damage


@pytest.mark.parametrize(("rules", "knight_health"), [("book-of-war", 6), ("book-of-war-2023", 3)])
def test_characters_have_the_numbers_of_the_worked_cases(rules, knight_health):
    assert numbers(rules, "F12", "AC -1", "MV 9", "AT 1", "D 1d8+2") == (True, 1, 7, 9, 1, 1)
    assert numbers(rules, "MU 13", "AC 9", "MV 12") == (True, 1, 6, 12, 0, 0)
    assert numbers(rules, "Fighter 3", "AC 2", "on heavy horse") == (False, knight_health, 6, 12, 2, 1)


def test_a_lord_is_fielded_by_name_with_her_sweep_her_hit_points_and_a_price():
    (oriel,) = listed(ORIEL, "book-of-war-2023").units
    assert (oriel.name, oriel.figures, oriel.muster_roll.hit_points) == ("Dame Oriel", 1, 61)
    assert oriel.troop.amount("sweep") == 3 and oriel.points > 0


@pytest.mark.parametrize(
    "line",
    [
        ORIEL,
        "Dame Oriel (Fighter 12; AC −1 [20]; HP: 61; THAC0 10)",
        "Dame Oriel, 12th-level fighter, AC -1, 61 hp",
        "Dame Oriel – Ftr 12 – AC -1 – 61 hp",
        '1 Level 12 Fighter, armor class -1, hit points 61, "Dame Oriel"',
        "name,type,level,AC,hp,figures\nDame Oriel,Fighter,12,-1,61,",
    ],
)
def test_in_chainmail_she_is_a_super_hero_of_twelve_armored_foot_however_she_is_written(line):
    army = listed(line, "chainmail")
    (oriel,), traits = army.units, army.units[0].troop.creature_traits
    assert (oriel.name, oriel.muster_roll.hit_points, army.warnings) == ("Dame Oriel", 61, ())
    assert (traits.figures, traits.row, oriel.troop.melee_class) == (12, "super_hero", "AF")
    assert oriel.points == 12 * 2.5 * 2


@pytest.mark.parametrize("referee", [CHAINMAIL, MEN], ids=lambda referee: referee.name)
def test_a_magic_user_of_level_eleven_is_chainmails_wizard(referee):
    (voll,) = parse_units("Magister Voll: MU 11", referee)
    assert (voll.troop.creature_traits.row, voll.points) == ("wizard", 100)


@pytest.mark.parametrize(
    ("line", "kit"),
    [
        (ORIEL, "Sword, plate and shield, level 12 fighter"),
        ("Odo: cleric 3, AC 5", "Mace, chain, level 3 cleric"),
        ("Odo: druid 3, AC 6, sling", "Mace, leather and shield, sling, level 3 cleric"),
        ("Bors: paladin 4, AC 2, two-handed sword", "Two-handed sword, plate, level 4 fighter"),
        ("Bors: F4, AC 2, on heavy horse, lance, chain", "Lance, chain, horse, level 4 fighter"),
        ("Ash: MU 5", "Dagger, no armor, level 5 magic-user"),
    ],
)
def test_at_one_to_one_a_character_is_a_man_whose_kit_follows_from_his_class_and_armor_class(line, kit):
    assert listed(line, "chainmail-man").units[0].troop.name == kit


def test_a_class_with_no_rules_keeps_its_name_and_is_converted_as_a_fighter_with_a_warning():
    army = listed("Lyra: Bard 5, AC 4", "chainmail")
    assert army.units[0].troop.name == "Level 5 Bard, AC 4"
    assert army.warnings == ("Line 3: there are no rules for a bard, so a fighter's are used.",)


@pytest.mark.parametrize(
    ("rules", "foot", "level"),
    [("book-of-war", "Pikemen", 9), ("book-of-war-2023", "Pikemen", 8), ("chainmail", "Heavy Foot", 3)],
)
def test_one_below_solo_rank_is_named_among_the_unit_above_and_changes_none_of_its_numbers(
    rules, foot, level
):
    army = listed(f"4 {foot}\n6 {foot}\nSir Bors: F{level}, AC 2", rules)
    assert army.units[1].muster_roll.characters == (NamedCharacter("Sir Bors", "fighter", level),)
    assert army.points == listed(f"10 {foot}", rules).points
    assert "is below solo rank" in army.warnings[0]


@pytest.mark.parametrize(
    "men",
    [
        "with Brother Odo (cleric 3)",
        "led by Brother Odo (C3)",
        "including Brother Odo (3rd-level cleric, AC 4)",
    ],
)
def test_a_units_line_may_name_one_of_its_men(men):
    assert listed(f"6 Pikemen, {men}, 3 files").units[0].muster_roll.characters == (ODO,)


@pytest.mark.parametrize(("heads", "figures"), [(5, 1), (14, 1), (44, 4), (45, 5), (47, 5)])
def test_a_head_count_becomes_figures_at_ten_to_one_with_halves_up(heads, figures):
    for line in (
        f"Pikemen, {heads} creatures",
        f"{heads} creatures of Pikemen",
        f"type,head count\nPikemen,{heads}",
    ):
        (unit,) = listed(line).units
        assert (unit.figures, unit.head_count) == (figures, heads)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Pikemen, 4 creatures", "takes at least 5 creatures"),
        ("6 Pikemen, 47 creatures", "47 creatures make 5 figures, not 6"),
        ("Brother Odo: cleric 3", "has no unit to serve in"),
        ("Odo: cleric 12", "needs an armor class"),
        ("6 Pikemen, led by Dame Oriel (F12)", "has a figure at that level"),
        ("6 Pikemen" + "".join(f", with Man {name} (F1)" for name in "ABCDEFGHI"), "at most 8 characters"),
    ],
)
def test_what_cannot_be_fielded_is_refused_with_its_cause(lines, cause):
    with pytest.raises(BadInput, match=cause):
        listed(lines)


@pytest.mark.parametrize(
    ("rules", "line", "troop", "figures"),
    [
        ("book-of-war-2023", "Wizard 13", "Wizard, 13th Level", 1),
        ("book-of-war-2023", "9th level lord", "Lord, 9th Level", 1),
        ("chainmail", "Dwarf 12", "Dwarves", 12),
        ("chainmail-man", "2 x level 5 sword", "Sword, no armor, level 5 fighter", 2),
    ],
)
def test_a_type_on_the_roster_is_never_taken_for_a_character(rules, line, troop, figures):
    (unit,) = parse_units(line, REFEREES[rules])
    assert (unit.troop.name, unit.figures) == (troop, figures)


def test_at_one_to_one_a_named_man_is_one_of_the_figures():
    fought = begun('"3 x sword, with Brother Odo (cleric 3)"', "FOOT", "chainmail-man")
    names = [unit.name for unit in fought.state.units.values() if unit.side == "red"]
    assert names == ["Brother Odo", "Red Swordsman 2", "Red Swordsman 3"]


def test_a_list_that_carries_its_types_needs_no_other_file():
    army = read_army(FORMATS / "army-campaign.txt")
    assert [(unit.name, unit.figures, unit.head_count) for unit in army.units] == [
        ("Dame Oriel", 1, 0),
        ("Magister Voll", 1, 0),
        ("The Levy", 7, 130),
        (None, 3, 0),
        (None, 2, 45),
    ]
    assert army.units[-1].troop.melee_class == "LH"
    assert parse_army(army_text(army), "").units == army.units


def test_a_fault_among_carried_types_gives_its_line_in_the_list():
    with pytest.raises(BadInput, match=r"line 6: .*armor class"):
        listed("3 Hounds\n\n[troop types]\nHounds: HD 2, MV 18")


@pytest.mark.parametrize("title", ["Level 3 Dungeon", "12th Level Adventurers", "P1"])
def test_a_title_is_not_taken_for_a_character(title):
    army = parse_army(f"{title}\n6 Pikemen", "")
    assert (army.name, army.points, army.units[0].muster_roll.characters) == (title, 30, ())


def test_a_units_name_is_not_read_as_statistics():
    assert listed('6 Pikemen, "C3 move 5"').units[0].name == "C3 move 5"
