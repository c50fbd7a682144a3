"""A designer's own troop types."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from board.games.book_of_war.troop_file import read_troops, write_troops
from board.table.errors import BadInput
from rules.book_of_war.troops import ROSTERS

SAMPLES = Path(os.environ.get("BOOK_OF_WAR_FILES", Path(__file__).parents[3] / "shared" / "samples"))
"""A folder with the author's UnitTypes.csv and SoloTypes.csv, which are under the GPL and not bundled."""
HEADER = "name,cost,move,armor,health,attacks,damage,rate,range,base,alignment,abilities\n"
OURS = HEADER + "Wyvern Riders,40,12,5,3,2,1,1,18,0.75,chaotic,mounted; breath lightning 9\n"
AUTHORS = (
    "Unit,Cost,Move,Armor,Health,Atks,Dam,Rate,Range,Width,Align,Special\n"
    'Wyvern Riders,40,12,5,3,2,1,1,18,3,C,"Mounts, VoltBreath (9)"\n'
)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", year=2023):
        (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
        return read_troops(tmp_path / "mine.csv", year)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (OURS, "utf-8"),
        (OURS.replace("40,", "40 pts,"), "utf-8"),
        (AUTHORS, "utf-8"),
        (AUTHORS.replace("\n", "\r\n"), "utf-8-sig"),
        (OURS.replace(",", "\t"), "utf-16"),
        ("sep=;\n" + OURS.replace(";", "|").replace(",", ";").replace("0.75", "0,75"), "cp1252"),
        ("My roster,,\n,,\n" + OURS.replace("\n", ",,\n,,,\n# a remark\n"), "utf-8"),
        ("," + OURS.replace("\n", "\n,").replace("armor", " ARMOUR ").replace("40,", "40.00,"), "utf-8"),
        (OURS.replace("0.75", "¾").replace(",18,", ",18 in,").replace(",5,", ",5+,"), "cp1252"),
        (OURS.replace("mounted; breath lightning 9", '"Mounted, Breath Lightning (9)"'), "utf-8"),
    ],
)
def test_one_type_as_people_save_it(read, text, encoding):
    (troops,), warnings = read(text, encoding)
    numbers = troops.cost, troops.move, troops.armor, troops.health, troops.attacks, troops.range, troops.base
    assert (troops.name, numbers) == ("Wyvern Riders", (40, 12, 5, 3, 2, 18, 0.75))
    assert ["Windows-1252" in warning for warning in warnings] == ([] if text.isascii() else [True])
    assert (troops.alignment, troops.abilities, troops.solo) == (
        "chaotic",
        "mounted;breath lightning 9",
        False,
    )


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the author's files are not here")
def test_the_authors_two_files_are_the_2023_roster(read):
    both = "\n".join(
        (SAMPLES / name).read_text(encoding="utf-8") for name in ("UnitTypes.csv", "SoloTypes.csv")
    )
    assert read(both) == (ROSTERS[2023], ())


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the author's files are not here")
def test_each_row_of_the_authors_extra_types_is_loaded_or_named():
    troops, warnings = read_troops(SAMPLES / "ExtraTypes.csv", 2023)
    assert {"Superhero (as Lord 9)", "Ballista (2 figs, 2 each)"} <= {troop.name for troop in troops}
    assert len(troops) + sum("is left out" in warning for warning in warnings) == 10


def test_the_heading_of_the_authors_names_says_which_are_solos(read):
    assert read(AUTHORS.replace("Unit", "Solo")).troops[0].solo
    assert not read(AUTHORS.replace(",3,C", ",2,C")).troops[0].solo


@pytest.mark.parametrize(
    ("text", "year", "warning"),
    [
        (OURS + "Total,40,12,5,3,2,1,1,18,0.75,,\n", 2023, "line 3 is taken for a row of totals"),
        (OURS.replace("0.75", "0.5"), 2023, "taken for a solo"),
        (OURS.replace("0.75", ""), 2023, "no base, so it is taken as 0.75"),
        (OURS.replace("\n", ",notes\n"), 2023, '"notes" is not used'),
        (OURS + OURS.removeprefix(HEADER).lower(), 2023, 'line 3: "wyvern riders" is left out. There is'),
        (OURS + "Mist,?,12,5,3,2,1,1,18,0.75,,", 2023, 'line 3: "Mist" is left out. Cost must be a number'),
        (OURS.replace("\n", ",\n").replace("9,\n", "9,x\n"), 2023, "column 13 has no heading"),
        (OURS.replace("ies\n", "ies,icon\n").replace("9\n", "9,bowmn\n"), 2023, "Did you mean bowman"),
        (AUTHORS, 2011, "for the 2023 rules"),
    ],
)
def test_a_guess_is_never_silent(read, text, year, warning):
    troops, (said,) = read(text, year=year)
    assert len(troops) == 1 and warning in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (AUTHORS.replace("Mounts", "Berserk (2)"), r'line 2: Wyvern Riders: unknown ability "Berserk"'),
        (OURS.replace("mounted", "muonted"), 'unknown ability "muonted". Did you mean mounted'),
        (OURS.replace("mounted", "flight"), 'written "flight N"'),
        (OURS.replace("mounted", "morale -1"), "morale needs a whole number"),
        (OURS.replace("40", "free"), 'cost must be a number .* not "free"'),
        (OURS.replace("40", '"1,200"'), "a fraction or thousands"),
        (OURS.replace("attacks", "atacks"), "Did you mean attacks"),
        (OURS.replace("health,", "notes,"), "no column for health"),
        (OURS.replace("range", "width"), 'two "base" columns'),
        (AUTHORS.replace(",3,C", ",0.75,C"), "width is in quarter inches"),
        (AUTHORS.replace('"', ""), "more cells than the header"),
        (HEADER + "Cut,4,12,4,1", "fewer cells than the header"),
        (OURS.replace("Wyvern", '"Wyvern'), "line 2: .* never closed"),
        (HEADER, "no troop types"),
        ("", "no header row"),
    ],
)
def test_a_fault_is_named(read, text, message):
    with pytest.raises(BadInput, match=f"mine.csv: .*{message}"):
        read(text)


def test_what_is_written_reads_back_and_is_no_formula(tmp_path):
    roster = (*ROSTERS[2023], *(replace(ROSTERS[2023][0], name=name) for name in ("=1+1", "None", "Total")))
    write_troops(tmp_path / "all.csv", roster)
    assert read_troops(tmp_path / "all.csv", 2023) == (roster, ())
    assert "\n'=1+1," in (tmp_path / "all.csv").read_text(encoding="utf-8")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([OURS, AUTHORS]), st.integers(0, 150), st.text('",;\n(9)/.-½²x', max_size=5))
def test_a_damaged_file_is_read_or_refused(read, text, place, noise):
    try:
        assert read(text[:place] + noise + text[place + 1 :]).troops
    except BadInput as error:
        assert "mine.csv" in str(error)
