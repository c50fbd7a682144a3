"""Stat blocks as people write them, alone, in files and in sheets."""

import json
from itertools import permutations

import pytest

from board.cli import main
from board.files.armies import parse_army
from board.files.stat_blocks.block import read_block
from board.table.errors import BadInput
from tests.conversion_kit import SAMPLES, WORKED_CASES, abilities, conversions, converted, numbers

SHEET = (SAMPLES / "bestiary.csv").read_text(encoding="utf-8")
SHEET_NUMBERS = [(1, 4, 9, 1, 1), (4, 5, 9, 1, 1), (6, 5, 12, 2, 1), (7, 5, 12, 2, 1), (2, 6, 15, 1, 1)]


@pytest.mark.parametrize(
    ("dice", "whole"),
    [
        *((written, 4) for written in ("4+1", "4d8+1", "4**", "4 (18hp)", "4 (+4)", "4 + 1")),
        *((written, 1) for written in ("½", "1/2", "1-1", "1d4 hp", "1-4 hit points", "2-5 hp", "0.5", "1½")),
        ("6-8", 6),
    ],
)
def test_hit_dice(dice, whole):
    assert read_block(f"Thing: AC 5, HD {dice}, MV 9").hit_dice == whole


@pytest.mark.parametrize(
    "level",
    [
        "F9",
        "Ftr 9",
        "Fighter 9",
        "9th-level fighter",
        "Level 9",
        "Lvl: 9",
        "fighter level 9",
        "Fighter, Lvl 9",
    ],
)
def test_levels(level):
    for text in f"Odo: {level}, AC 2", f"Odo (AC 2; {level})":
        block = read_block(text)
        assert (block.name, block.calling, block.hit_dice, block.specials) == ("Odo", "fighter", 9, ())


@pytest.mark.parametrize(
    "other",
    ["Save F9", "Sv F9", "Save As: Fighter: 9", "SV D12 W13 P14 B15 S16 (9)", "casts as a 9th-level cleric"],
)
def test_a_level_that_is_not_its_own(other):
    block = read_block(f"Thing: AC 5, HD 2, {other}")
    assert (block.calling, block.hit_dice, block.attacks[0].mean) == ("", 2, 3.5)
    with pytest.raises(BadInput, match="lacks hit dice"):
        read_block(f"Thing: AC 5, {other}")


@pytest.mark.parametrize(
    ("move", "ground", "flight"),
    [
        ("9", 9, 0),
        ("90 ft.", 9, 0),
        ("120 (40)", 12, 0),
        ('9"/24"', 9, 24),
        ('9"/24"//6"', 9, 24),
        ('9" (3")', 9, 0),
        ("60' (20') / 120' (40') swimming", 6, 0),
        ("6 (Fly 18)", 6, 18),
        ("12 (24 when flying)", 12, 24),
        ("6, Fl 18 (C), Sw 9", 6, 18),
        ("90' (30'), flying 240' (80')", 9, 24),
        ("Fly 180'", 18, 18),
    ],
)
def test_moves(move, ground, flight):
    block = read_block(f"Thing: AC 5, HD 2, MV {move}, #AT 1")
    assert (block.move, block.flight) == (ground, flight)


def test_basic_fantasy_counts_from_20_and_in_feet_a_round():
    block = read_block("Thing: AC 16, HD 2, Mv 20' Fly 80' (10')")
    assert (block.armor_class, block.move, block.flight) == (4, 6, 24)


def test_fields_come_in_any_order_with_any_separator():
    fields = ("AC 4", 'MV 12"', "HD 6+6", "#AT 3", "D 5-8/5-8/2-12")
    for number, order in enumerate(permutations(fields)):
        block = read_block("12 Crag Stalkers " + (", ", "; ", "\n", " ")[number % 4].join(order))
        assert (block.head_count, block.name, block.specials) == (12, "Crag Stalkers", ())
        assert (block.armor_class, block.move, block.hit_dice) == (4, 12, 6)
        assert [attack.mean for attack in block.attacks] == [6.5, 6.5, 7]


@pytest.mark.parametrize(
    "name", ["Attack Dog", "Company D", "Speed Demon", "Wood Elf 2", "Riding Horse", "Дракон"]
)
def test_a_name_may_look_like_a_field(name):
    block = read_block(f"{name}: AC 5, HD 1")
    assert (block.name, block.hit_dice, block.mount) == (name, 1, None)


def test_pages_from_books():
    lurker, wight, archers, knight = conversions((SAMPLES / "pages.txt").read_text(encoding="utf-8"))
    assert (lurker.troop.name, numbers(lurker.troop)) == ("Fen Lurker", (5, 5, 12, 2, 1))
    assert (abilities(lurker.troop), lurker.troop.alignment) == ({"woods-cover", "magic-to-hit"}, "chaotic")
    assert lurker.worksheet.left_out == ["magic resistance 25%", "its swimming speed"]
    assert (wight.troop.name, numbers(wight.troop)) == ("Mire Wight", (3, 5, 9, 1, 1))
    assert abilities(wight.troop) == {"fearless", "undead", "immune poison", "silver-to-hit"}
    assert "energy drain" in wight.worksheet.left_out
    assert (archers.worksheet.block.head_count, archers.troop.armor, archers.troop.range) == (40, 4, 21)
    assert (knight.troop.name, knight.troop.solo, knight.troop.move) == ("Sir Odo", True, 12)


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET,
        "My monsters\n\n"
        + SHEET.replace("Name,HD,AC,MV,#AT", "Monster,Hit Dice,Armour Class,Move (in),Attacks"),
        SHEET.replace(", ", "&").replace(",", "\t").replace("&", ", "),
        "| "
        + SHEET.replace(", ", "&")
        .replace(",", " | ")
        .replace("\n", " |\n| ")
        .replace('"', "")
        .replace("&", ", "),
        SHEET.replace("Name", "Beast").replace(",1,6,9,1,", ",1.0,6.0,9.0,1.0,"),
    ],
    ids=["plain", "titled", "tabs", "markdown", "floats"],
)
def test_a_sheet(sheet):
    assert [numbers(troop) for _, troop in conversions(sheet)] == SHEET_NUMBERS


@pytest.fixture
def convert(tmp_path, capsys):
    def convert(text, *options):
        (tmp_path / "blocks.txt").write_text(text, encoding="utf-8")
        try:
            main(["convert", str(tmp_path / "blocks.txt"), *options])
        except SystemExit as stop:
            assert stop.code == 2
        return capsys.readouterr()

    return convert


@pytest.fixture
def army(tmp_path):
    def army(rules, troop_file, lines):
        (tmp_path / "own.csv").write_text(troop_file, encoding="utf-8")
        return parse_army(f"rules: {rules}\ntroops: own.csv\n{lines}", "", folder=tmp_path)

    return army


def test_the_commands_json(convert):
    printed = convert("Mire Hound: AC 6, HD 3+3, Dam 1d6, SA howls", "--json", "--no-price")
    assert json.loads(printed.out) == [
        {
            **{"name": "Mire Hound", "solo": False, "health": 3, "armor": 4, "move": 12, "attacks": 1},
            **{"damage": 1, "cost": None, "left_out": ["howls"]},
            "assumed": [
                "one melee attack a round, since the block gives none",
                'move 12", since the block gives none',
            ],
        }
    ]


def test_a_man_in_mail_is_priced_as_the_books_are_whatever_he_is_called(convert):
    printed = convert("Guard: AC 4, HD 1, MV 9\n\nWatchman: AC 4, HD 1, MV 9", "--json")
    guard, watchman = (fields["cost"] for fields in json.loads(printed.out))
    assert guard == watchman and abs(guard - 5) <= 1


@pytest.mark.parametrize("rules", ["book-of-war", "book-of-war-2023", "chainmail", "chainmail-man"])
def test_what_the_command_prints_is_a_troop_file_of_the_same_types(convert, army, rules):
    text = (
        "\n\n".join(block.replace("AC", "Cost 9, AC", 1) for block in WORKED_CASES)
        + "\n\nOgres: HD 3, AC 9, Cost 9"
    )
    troops = [troop for _, troop in conversions(text.replace("Armor Class", "Cost 9; Armor Class"), rules)]
    printed = convert(text.replace("Armor Class", "Cost 9; Armor Class"), "--rules", rules).out
    listed = army(rules, printed, "\n".join(f"1 {troop.name}" for troop in troops))
    assert ([unit.troop for unit in listed.units], listed.warnings) == (troops, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Shade: AC 5, MV 9", "line 1: Shade: it lacks hit dice (HD) or a level."),
        ("Imp: AC 7, HD 1\n\nShade: HD 2, MV 9", "line 3: Shade: it lacks an armor class (AC)."),
        ("Squire: F3", "Squire: it lacks an armor class"),
        ("Shade: tall and grim", "it lacks hit dice (HD) or a level, and an armor class (AC)."),
        ("Imp: AC 7, HD 1, riding a Hound: HD 3, MV 18", "its mount lacks an armor class"),
        ("Imp: AC 7, HD 1, Solo: yes", "a solo needs 10 hit dice"),
        ("Name,HD,AC,Damage\nImp,1,7,06-Jan", 'line 2: Imp: its damage, "06-Jan", looks like a date'),
        ("Name,HD,MV\nImp,1,9", "line 2: Imp: it lacks an armor class"),
        ("", "there is no stat block"),
    ],
)
def test_a_block_that_cannot_be_read_is_refused_with_what_it_lacks(convert, text, cause):
    printed = convert(text, "--no-price")
    assert (printed.out, cause in printed.err, "blocks.txt" in printed.err) == ("", True, True)


def test_a_sheet_is_a_troop_file_as_it_stands(army):
    listed = army(
        "book-of-war",
        "Name,HD,AC,MV,Cost\nKnight Afoot,3,2,6,\nOafs,1,9,9,2\nShade,2,,9,",
        "3 knight afoot\n5 oafs",
    )
    knights, oafs = (unit.troop for unit in listed.units)
    assert (numbers(knights), oafs.cost) == ((3, 6, 6, 1, 1), 2)
    assert 2 * 9 < knights.cost < 5 * 9  # each is three of the book's heavy infantry, and hits harder
    assert listed.warnings == ('own.csv: line 4: "Shade" is left out. It lacks an armor class (AC).',)
    assert army("chainmail", SHEET, "2 marsh brutes").points == 2 * 16


def test_armor_below_3_looks_like_an_armor_class(army):
    (warning,) = army(
        "book-of-war", "name,cost,move,armor,hd\nPaladins,9,6,2,1\nOafs,2,9,3,1", "3 oafs"
    ).warnings
    assert "Paladins has armor 2, which looks like an armor class" in warning


def test_what_men_cannot_hurt_is_priced_against_those_who_can(convert):
    printed = convert(
        "Rat: AC 5, HD 3\n\nMoon Rat: AC 5, HD 3, silver to hit", "--json", "--rules", "book-of-war-2023"
    )
    plain, warded = (fields["cost"] for fields in json.loads(printed.out))
    assert plain / 2 < warded < plain * 3
    assert "Moon Rat: Ordinary troops can't hurt it" in printed.err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Raiders (12): AC 7, HD 1, hp 5 each, #AT 1, D 1-6, MV (40'), Save F 1, ML 8", (1, 4, 12, 1, 1)),
        (
            "Lurker\nArmor Class: 4\nHit Dice: 6\nAttacks: 3 (2 claws, bite)\nDamage: 1d6/1d6/1d10",
            (6, 5, 9, 2, 1),
        ),
        ("Lurker: AC 4, HD 6, Attacks 2 (claws), Damage 2d8", (6, 5, 9, 2, 2)),
        ("Spiker: HD 6; AC 4[15]; Atk 2 claws (1d3), 1 bite (1d8), 6 tail spikes (1d6)", (6, 5, 9, 2, 1)),
        ("Raptor: Atk bite +9 melee (2d6) and claw +5 melee (2d6); AC 17; HD 7d10; MV 30'", (7, 6, 9, 2, 2)),
        ("bandits x30 - ac 7, 2 hd, move 12, dmg d6", (2, 4, 12, 1, 1)),
        ("Odo: F3, AC 2, S 17, I 11, W 14, D 12, C 15, Ch 17", (3, 6, 6, 1, 1)),
    ],
    ids=["encounter speed", "itemized", "counted", "spikes", "to hit", "dice last", "ability scores"],
)
def test_blocks_as_modules_and_notes_give_them(text, expected):
    assert numbers(converted(text)) == expected


def test_the_manuals_blocks_and_sheet_convert():
    page = (SAMPLES.parents[2] / "docs" / "conversion.md").read_text(encoding="utf-8")
    blocks, sheet = (page.split(f"```{kind}\n")[1].split("```")[0] for kind in ("text", "csv"))
    assert [troop.health for _, troop in conversions(blocks)] == [1, 6, 8, 2, 3, 2]
    assert [troop.health for _, troop in conversions(sheet)] == [4, 6]


def test_a_troop_file_is_not_converted_again():
    with pytest.raises(BadInput, match="already a troop file"):
        conversions("name,cost,move,armor,health\nOafs,2,6,4,1")
