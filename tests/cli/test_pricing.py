"""The matrix, price and duel commands."""

import csv
import io
import json
import shlex
from pathlib import Path

import pytest
from PIL import Image

from board.cli import main

NEW = "--rules book-of-war-2023 --seed 1"
MINE = "name,cost,move,armor,health,abilities\n=Guards $x^$,30,9,5,1,\nPikemen,5,12,4,1,pikes\n"
MANUAL = (Path(__file__).parents[2] / "docs" / "troop-files.md").read_text(encoding="utf-8")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text(MINE, encoding="utf-8")

    def run(command):
        main(shlex.split(command))
        printed = capsys.readouterr().out
        if "--csv" in command:
            return list(csv.DictReader(io.StringIO(printed)))
        return json.loads(printed) if "--json" in command else printed

    return run


def test_one_cell_is_near_the_authors(run):
    (row,) = run(f"matrix {NEW} --type pikes --against 'HEAVY horse' --duels 20000 --csv")
    assert (row["type"], row["against"]) == ("Pikemen", "Heavy Horse")
    assert float(row["percent"]) == pytest.approx(100 - 19.9, abs=2)
    assert float(row["margin"]) == pytest.approx(0.56, abs=0.03)


def test_a_seed_gives_the_same_cells_for_any_jobs_and_any_other_types(run):
    two = f"matrix {NEW} --type trolls --type archers --duels 100001 --csv"
    cells = run(f"{two} --jobs 1")
    assert cells == [row for row in run(f"{two} --type ogres --jobs 2") if "Ogres" not in row.values()]
    assert cells != run(f"{two} --seed 2") and len(cells) == 2


def test_the_whole_table_names_what_survives(run):
    table = run("matrix --seed 1 --duels 2000 --json")
    assert len(table["cells"]) == 12 * 11
    assert "Light Infantry" not in table["survivors"] and "Pikemen" in table["survivors"]
    assert max(table["types"], key=lambda row: row["wins"])["type"] == "Heavy Cavalry"


@pytest.mark.parametrize(
    ("pair", "better", "worse"),
    [
        ("archers --against pikes", "--terrain 0", "--terrain woods"),
        ("archers --against pikes", "--terrain marsh=50", "--terrain woods=30,gully=30"),
        ("archers --against pikes", "--weather sunny", "--weather Storm"),
        ("pikes --against knights", "--flank 0", "--flank 100%"),
        ("knights --against 'medium infantry'", "--budget 100-500", "--budget 20-100"),
    ],
)
def test_the_conditions_tell(run, pair, better, worse):
    high, low = (
        run(f"matrix --type {pair} --seed 1 --csv {option}")[0]["percent"] for option in (better, worse)
    )
    assert float(high) > float(low) + 10


def test_a_file_is_tabled_and_drawn_with_its_names_as_text(run):
    rows = run(f"matrix {NEW} --troops mine.csv --duels 500 --png map.png --csv")
    assert [row["type"] for row in rows] == ["'=Guards $x^$", "Pikemen"]
    assert Image.open("map.png").width > 400


def test_a_price_is_found_drawn_and_saved(run):
    found = run(
        f"price '=guards $x^$' {NEW} --troops mine.csv --against 'medium foot' --png c.png --save s --json"
    )
    assert found["price"] == 5 and found["win_rate"] == pytest.approx(0.5, abs=0.02)
    assert {5, 30} <= {point["price"] for point in found["curve"]}
    assert Image.open("c.png").width > 400
    assert "$x^$,5,9,5,1," in Path("s").read_text(encoding="utf-8")


def test_all_of_a_file_is_rebalanced(run):
    prices = run(f"price --all {NEW} --troops mine.csv --duels 300 --jobs 1 --json")
    assert [price["listed"] for price in prices] == [30, 5] and prices[0]["price"] in (5, 6)


def test_chainmail_is_tabled_by_battles(run):
    rows = run(
        "matrix --rules chainmail --type knights --type levies --budget 10 --duels 2 --seed 1 --jobs 1 --csv"
    )
    assert [row["type"] for row in rows] == ["Mounted Knights", "Levies"]
    assert sum(float(row["percent"]) for row in rows) == 100 and float(rows[0]["margin"]) > 30


def test_the_manuals_troop_file_is_priced(run):
    Path("mine.csv").write_text(MANUAL.split("```csv\n")[1].split("```")[0], encoding="utf-8")
    assert "Hell Hounds: " in run(f"price 'hell hounds' {NEW} --troops mine.csv --duels 200")


def test_a_duel_is_told_the_same_way_twice(run):
    told = run(f"duel 'red dragon' trolls {NEW} --terrain marsh")
    assert told == run(f"duel 'red dragon' trolls {NEW} --terrain marsh")
    assert told.startswith("They meet in a marsh") and "Victory to" in told


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("matrix --type pikmen", "Did you mean Pikemen"),
        ("matrix --budget 200-50", "--budget takes"),
        ("matrix --budget 90000", "too many for a duel"),
        ("matrix --duels 0", "--duels"),
        ("matrix --terrain lava", "open, hill, woods"),
        ("matrix --terrain woods=70,hill=70", "140%"),
        ("matrix --terrain inf", "--terrain"),
        ("matrix --weather storm --rules book-of-war-2023", "sunny, cloudy or rain"),
        ("matrix --flank 0.3", "Write 30"),
        ("matrix --flank nan", "from 0 to 100"),
        ("matrix --csv --json", "not both"),
        ("matrix --troops absent.csv", "absent.csv: there is no such file"),
        ("matrix --troops book.numbers", "Export it as xlsx or CSV"),
        ("matrix --rules chainmail --flank 10", "--flank is for Book of War"),
        ("matrix --rules chainmail --type wagons", "cost nothing"),
        ("matrix --rules chainmail-man", "Name two or more"),
        ("price", "Name one troop type"),
        ("price pikes --against pikes", "against itself alone"),
        ("price knights --rules chainmail", "Only Book of War has duels"),
        ("lab --troops absent.csv", "no such file"),
    ],
)
def test_bad_input_exits_with_one_message(capsys, command, cause):
    with pytest.raises(SystemExit, match="2"):
        main(command.split())
    printed = capsys.readouterr()
    assert not printed.out and cause in printed.err and printed.err.count("\n") == 1
