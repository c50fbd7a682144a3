import re
from pathlib import Path

import pytest

from board.engine.games import REFEREES
from board.files.armies import read_army
from board.files.locations import ARMIES
from board.files.units import TroopCatalogue
from board.table.errors import BadInput

LEVY = [("Pikemen", 12, 6), ("Light Infantry", 8, None), ("Light Infantry", 8, None), ("Crossbows", 15, None)]
TEXT = """name: The Lévy
rules: book-of-war
12 Pikemen, 6 files
2 x 8 light infantry  # two units of eight
15 crossbows
"""
CSV = "type,figures,files,name\nPikemen,12,6,Zoë's\nlight infantry,8,,\nlight infantry,8,,\ncrossbows,15,,\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "my army.txt"
        path.write_bytes(text.encode(encoding) if isinstance(text, str) else text)
        return read_army(path)

    return read


def units(army):
    return [(unit.troop.name, unit.figures, unit.files) for unit in army.units]


def test_twenty_five_pikemen_and_fifteen_crossbows_cost_exactly_200(read):
    assert read("25 pikemen\n15 crossbows").points == 200


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending(read, encoding, newline):
    typed, sheet = (read(text.replace("\n", newline), encoding) for text in (TEXT, CSV))
    assert units(typed) == units(sheet) == LEVY
    assert (typed.name, sheet.units[0].name) == ("The Lévy", "Zoë's")


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.upper(),
        CSV.replace(",", " , "),
        CSV.replace("\n", "\n,,,\n"),
        "The Levy,,,\n\n" + CSV,
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace("12", "12.0"),
        '"Figures","Notes","Type","Files"\n12,"a, b",pikes,6\n8,,light foot\n8,,light foot\n15,,crossbowmen',
    ],
)
def test_spreadsheets_as_they_are_saved(read, text):
    assert units(read(text)) == LEVY


@pytest.mark.parametrize(
    "line",
    [
        "12 Pikemen",
        "12x Pikemen",
        "12 x pikeman",
        "Pikemen x12",
        "pikes × 12",
        "  12\tPIKE MEN ",
        "12\u00a0Pikemen,",
    ],
)
def test_ways_to_write_a_unit(read, line):
    assert units(read(line)) == [("Pikemen", 12, None)]


def test_a_unit_may_be_named(read):
    assert read('3 heavy cavalry, "No. #1, the Guard", 2 files # knights').units[0][1:4] == (
        3,
        2,
        "No. #1, the Guard",
    )


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            "12 pikemen\n\n8 hevy infantry",
            r'line 3: unknown troop type "hevy infantry". Did you mean Heavy Infantry',
        ),
        ("5 cavalry", "Did you mean .*Light Cavalry"),
        ("pikemen", "line 1: can't read"),
        ("0 pikemen", "from 1 to 1000"),
        ("-3 pikemen", "can't read"),
        ("2.5 pikemen", "can't read"),
        ("1,000 pikemen", "can't read"),
        ("12 pikemen, 15 crossbows", 'can\'t read "15 crossbows"'),
        ("999 x 8 pikemen", "number of units"),
        ("", "no units"),
        ("rules: chess\n3 pikemen", 'unknown rules "chess"'),
        ("type,figures\npikemen,many", 'line 2: the number of figures .* not "many"'),
        ("type,figures\npikemen,1,2", "more cells"),
        ("figures,colour\n12,red", 'needs the columns "type" and "figures"'),
        ('type,figures\n"pikemen,12\n', "not valid CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    ],
)
def test_a_bad_list_names_the_file_and_the_cause(read, text, complaint):
    with pytest.raises(BadInput, match=f"my army.txt: .*{complaint}"):
        read(text)


def test_being_over_budget_is_only_a_warning(read):
    assert "5 over its budget of 55" in read("budget: 55\n12 pikemen").warnings[0]


@pytest.mark.parametrize("name", ARMIES.bundled())
def test_bundled_armies_are_within_budget(name):
    assert not read_army(ARMIES.find(name)).warnings


FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
LORD = "Light Foot, led by Lord, 12th Level"


def test_a_typed_list_in_format_1_opens_whole():
    army = read_army(FORMATS / "army-1.txt")
    assert (army.name, army.budget, army.warnings, army.units[0].name) == (
        "The Lévy",
        700,
        (),
        "The Town Guard",
    )
    assert units(army) == [
        ("Pikemen", 12, 6),
        *[("Light Foot", 8, None)] * 2,
        ("Archers", 10, None),
        ("Heavy Horse", 4, None),
        ("Heavy Foot, led by Lord, 12th Level", 10, 5),
        ("Wizard, 11th Level", 1, None),
        ("Hell Hounds", 3, None),
    ]


def test_chainmail_lists_in_format_1_open_whole():
    typed, sheet, men = (
        read_army(FORMATS / f"army-1-{ending}") for ending in ("chainmail.txt", "chainmail.csv", "man.txt")
    )
    start = [("Heavy Foot", 12, 6), *[("Light Catapult", 3, None)] * 2, ("Wizard, lightning, haste", 1, None)]
    assert units(typed)[:4] == units(sheet)[:4] == start
    assert typed.units[3].name == sheet.units[3].name == "Zoë the Grey"
    assert [unit.troop.creature_traits.number("magic_sword") for unit in typed.units[4:6]] == [2, 2]
    assert typed.units[-1].troop.price(2) == 25
    assert [unit.figures for unit in men.units] == [1, 6, 2, 4, 1]


@pytest.mark.parametrize(
    ("rules", "line", "listed"),
    [
        ("book-of-war", "- 12 pikemen", [("Pikemen", 12, None)]),
        ("book-of-war", "•\t12\u200b pikemen (6 files)", [("Pikemen", 12, 6)]),
        ("book-of-war", "12 pikemen in 6 files", [("Pikemen", 12, 6)]),
        ("book-of-war", '"12 pikemen, 6 files",,', [("Pikemen", 12, 6)]),
        ("book-of-war", "2x12xpikemen", [("Pikemen", 12, None)] * 2),
        ("book-of-war", "# a remark\u202812 pikemen", [("Pikemen", 12, None)]),
        ("book-of-war-2023", "8 light foot, led by lord 12", [(LORD, 8, None)]),
        ("book-of-war-2023", "8 light foot led by 12th level lord, 4 files", [(LORD, 8, 4)]),
        ("book-of-war-2023", "light foot x8, 4 files, led by Lord, 12th Level", [(LORD, 8, 4)]),
        ("book-of-war-2023", "12th level lord", [("Lord, 12th Level", 1, None)]),
        ("book-of-war-2023", "lord 12", [("Lord, 12th Level", 1, None)]),
        ("book-of-war-2023", "2 x 12th level lords", [("Lord, 12th Level", 1, None)] * 2),
        ("book-of-war-2023", "Lord, 12th Level x2", [("Lord, 12th Level", 1, None)] * 2),
        ("chainmail-man", "2-handed sword, plate", [("Two-handed sword, plate", 1, None)]),
        ("chainmail-man", "3 2 handed swords, plate", [("Two-handed sword, plate", 3, None)]),
        ("chainmail-man", "2 hand axes, plate", [("Hand axe, plate", 2, None)]),
        ("chainmail-man", "sword, plate x6", [("Sword, plate", 6, None)]),
    ],
)
def test_counts_are_told_from_the_numbers_in_names(read, rules, line, listed):
    assert units(read(f"rules: {rules}\n{line}")) == listed


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("8 light foot, led by lord 13", 'can\'t read "led by lord 13". Did you mean led by Lord'),
        ("8 light foot, led by lord, led by titan", "only 1 of these: leader"),
        ("2 x 12 pikemen x2", 'can\'t read "x2"'),
        ("12 pikemen, 6", 'A frontage is written "6 files"'),
        ("red dargon", "Did you mean Red Dragon"),
        ("The Levy", 'A title is written "name: The Levy"'),
        ("pikemen", 'as in "6 Pikemen"'),
        ("pikemen,12\ntype,figures\narchers,3", "the header row must come before the units"),
        ("12 pikemen\ntype,figures\narchers,3", "the header row must come before the units"),
        ('type,figures,name\npikemen,12,"Guard\narchers,3,', "line 3: .*never closed"),
        ('type,figures,name\npikemen,12,"Guard\narchers,3,\narchers,4,"Bows"', "line 3: .*never closed"),
        ("12 pikemen\n8 arch\0\0\0\0", "not a text file"),
    ],
)
def test_what_could_be_misread_is_refused(read, text, complaint):
    with pytest.raises(BadInput, match=complaint):
        read(f"rules: book-of-war-2023\n{text}")


def test_a_title_that_names_another_game_earns_a_warning(read):
    assert 'write "rules: chainmail"' in read("Game = Chainmail\ntype,figures\narchers,8").warnings[0]
    assert not read("My Book of War army\ntype,figures\narchers,8").warnings


def test_what_a_sheet_holds_besides_its_units(read):
    army = read(
        "My army;\nRules;chainmail\nbudget:;20 pts\n"
        "Type;Figures;Flies\nArchers;8;4\nType;Figures;Flies\nTotal;8"
    )
    assert (army.referee.name, army.budget, units(army)) == ("chainmail", 20, [("Archers", 8, None)])
    assert army.warnings[0] == 'The column "Flies" is not used. Did you mean files?'


@pytest.mark.parametrize("rules", REFEREES)
def test_every_type_with_any_one_extra_reads_back_by_its_name(rules):
    referee = REFEREES[rules]
    catalogue = TroopCatalogue(referee)
    for troop in referee.roster:
        for made in troop, *(referee.equipped(troop, [extra.word]) for extra in referee.extras(troop)):
            assert [recruits.troop for recruits in catalogue.line(f"1 {made.name}")] == [made]


def test_the_manuals_lines_and_sheet_open(read):
    manual = (Path(__file__).parents[2] / "docs/army-lists.md").read_text(encoding="utf-8")
    lines = re.findall(r"(?m)^\| `((?:book|chain)[\w-]+)` \| `(.*?)`", manual)
    assert [len(read(f"rules: {rules}\n{line}").units) for rules, line in lines] == [1, 1, 2, 1, 2, 1, 1, 1]
    assert len(read(manual.split("```csv\n")[1].split("```")[0]).units) == 4
