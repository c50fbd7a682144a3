"""Each troops.* has a hidden first sheet, and then a table whose header is in B3."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from board.files.armies import read_army
from board.games.book_of_war.troop_file import read_troops
from board.table.errors import BadInput

BOOKS = Path(__file__).parents[1] / "fixtures" / "workbooks"
FORMS = ["xlsx", "xls", "ods"]


@pytest.mark.parametrize("name", ["army.xlsx", "army.ods"])
def test_an_army_list_may_be_a_workbook(name):
    army = read_army(BOOKS / name)
    assert ([unit.figures for unit in army.units], army.points) == ([12, 8], 100)


@pytest.mark.parametrize("form", FORMS)
def test_the_first_sheet_on_show_is_read_and_its_rows_keep_their_numbers(form):
    (oafs,), (warning,) = read_troops(BOOKS / f"troops.{form}", 2011)
    assert (oafs.name, oafs.cost, oafs.move, oafs.armor) == ("Oafs", 4.5, 9, 4)
    assert 'line 5: "Mist" is left out' in warning


def test_a_cover_sheet_is_passed_over_and_a_formula_with_no_result_is_told_of():
    sheets, formula, _ = read_troops(BOOKS / "two-sheets.xlsx", 2011).warnings
    assert 'only the sheet "Troops" is read, not "Notes"' in sheets
    assert "formula" in formula


@pytest.mark.parametrize(("form", "row"), [("xlsx", "1,048,576"), ("xls", "65,536"), ("ods", "1,048,576")])
def test_a_stray_cell_far_down_is_refused_before_the_workbook_is_opened(form, row):
    with pytest.raises(BadInput, match=f"reaches row {row},.* at most 2,000,000 cells"):
        read_troops(BOOKS / f"stray-cell.{form}", 2011)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with ZipFile(tmp_path / "big.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 10_000_001)
    with pytest.raises(BadInput, match="limit of 10 MB"):
        read_army(tmp_path / "big.xlsx")


@pytest.mark.parametrize("form", FORMS)
def test_a_workbook_that_is_cut_short_is_called_damaged(tmp_path, form):
    (tmp_path / f"cut.{form}").write_bytes((BOOKS / f"troops.{form}").read_bytes()[:700])
    with pytest.raises(BadInput, match=f"cut.{form}: .*damaged"):
        read_army(tmp_path / f"cut.{form}")


def test_a_list_that_names_a_type_that_was_left_out_is_told_why(tmp_path):
    (tmp_path / "army.txt").write_text(f"troops: {BOOKS / 'troops.xlsx'}\n4 Oafs\n2 Mist", encoding="utf-8")
    with pytest.raises(BadInput, match='line 5: "Mist" is left out'):
        read_army(tmp_path / "army.txt")
