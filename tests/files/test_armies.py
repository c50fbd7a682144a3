import pytest

from board.files.armies import read_army
from board.files.shelves import ARMIES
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
        ("type,count\npikemen,12", 'needs the columns "type" and "figures"'),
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
