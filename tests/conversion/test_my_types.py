"""The store of the player's own types: what finds it, what never does, and what goes without it."""

import json
import shutil
import zipfile

import pytest
from msgspec.structs import replace
from PIL import Image

from board.armies.draft import Draft
from board.armies.monster_draft import MonsterDraft
from board.cli import main
from board.engine.battle import HUMAN, Battle
from board.engine.games import REFEREES
from board.files.armies import parse_army
from board.files.guard import FileChanged
from board.files.locations import SCENARIOS
from board.files.my_types import MyTypes, my_types, store_path, why_not_fielded
from board.files.own_troops import read_own_troops
from board.files.packs import pack_file, pack_scenario
from board.files.saves import Game, read_save, write_save
from board.files.scenarios import read_scenario
from board.table.errors import BadInput
from board.table.sides import Side
from tests.conversion_kit import SAMPLES, WORKED_CASES, numbers

BOOK = REFEREES["book-of-war"]
BRUTES = 'Marsh Brutes (AC 5; MV 9"; HD 4+1; #AT 1; D 1-10)'
HEADER = "name,cost,move,armor,health\n"


def drafted(text, rules="book-of-war"):
    draft = MonsterDraft(REFEREES[rules])
    draft.set_text(text)
    return draft


def kept(text, rules="book-of-war", cost=17):
    draft = drafted(text, rules)
    MyTypes(REFEREES[rules]).revise([draft.to_store(cost)])
    return draft.at_cost(cost)


def write_store(rows):
    store_path(BOOK).parent.mkdir(parents=True, exist_ok=True)
    store_path(BOOK).write_text(HEADER + rows, encoding="utf-8")


@pytest.mark.parametrize("rules", REFEREES)
def test_every_worked_case_is_kept_listed_and_opened_again_unchanged(rules):
    referee, drafts = REFEREES[rules], [drafted(text, rules) for text in WORKED_CASES]
    MyTypes(referee).revise([draft.to_store(7) for draft in drafts])
    troops = [draft.at_cost(7) for draft in drafts]
    army = parse_army("\n".join(f"1 x {troop.name}" for troop in troops), "", referee)
    assert [unit.troop for unit in army.units] == troops
    for stored in MyTypes(referee).troops:
        again = MonsterDraft.of(referee, stored)
        assert again.to_store(7) == stored
        assert not any(again.is_changed(field.column) for field in again.form.fields)


def test_both_scales_of_chainmail_share_a_creature_and_neither_alters_it():
    kept("Bolt Men: HD 2, AC 5, MV 9, heavy crossbow", "chainmail-man")
    kept(BRUTES, "chainmail-man")
    assert [(troop.name, troop.range) for troop in my_types(REFEREES["chainmail"])] == [
        ("Bolt Men", 24),
        ("Marsh Brutes", 0),
    ]


def test_a_type_that_has_a_name_of_the_books_changes_no_list():
    write_store("Pikemen,1,12,6,9\nKnights,1,12,6,9\nOafs,2,6,4,1\n")
    army = parse_army("2 pikemen\n2 knights\n2 oafs", "", BOOK)
    assert [unit.troop.cost for unit in army.units] == [5, 20, 2]


def test_a_block_with_a_name_of_the_books_is_given_another():
    draft = drafted("Pikemen: HD 1, AC 7, MV 12")
    assert draft.troop.name == "My Pikemen"
    draft.change(name="Knights")
    assert "already means something" in why_not_fielded(BOOK, draft.at_cost(3))


def test_a_lists_own_file_wins_over_the_store(tmp_path):
    write_store("Oafs,2,6,4,1\n")
    (tmp_path / "mine.csv").write_text(HEADER + "Oafs,3,6,4,1\n", encoding="utf-8")
    assert parse_army("troops: mine.csv\n2 oafs", "", BOOK, tmp_path).points == 6


def test_a_ready_battle_never_looks_in_the_store():
    write_store("Oafs,2,6,4,1\n")
    with pytest.raises(BadInput, match="unknown troop type"):
        parse_army("2 oafs", "", BOOK, SCENARIOS.find("ambush").parent)


@pytest.mark.parametrize("rules", REFEREES)
def test_a_save_and_both_kinds_of_pack_open_with_no_store(rules, tmp_path, home):
    troop = kept(BRUTES, rules)
    kept("Secret Weapon: HD 3, AC 2, MV 9", rules)
    (tmp_path / "raid.txt").write_text("2 x Marsh Brutes", encoding="utf-8")
    path = tmp_path / "raid.toml"
    text = f'rules = "{rules}"\n[red]\narmy = "raid.txt"\n[blue]\nunits = ["3 x marsh brutes"]'
    path.write_text(text, encoding="utf-8")
    data, scenario = pack_file(path)
    packs = {"typed.sandtable": data, "edited.sandtable": pack_scenario(scenario)}
    write_save(tmp_path / "raid.json", Game(Battle(scenario.opening(1)), dict.fromkeys(Side, HUMAN)))
    shutil.rmtree(home)
    assert list(read_save(tmp_path / "raid.json").battle.state.setup.troops.values()) == [troop]
    for name, data in packs.items():
        (tmp_path / name).write_bytes(data)
        assert {army.units[0].troop for army in read_scenario(tmp_path / name).armies.values()} == {troop}
        with zipfile.ZipFile(tmp_path / name) as pack:
            assert not any(b"Secret" in pack.read(file) for file in pack.namelist())


def test_a_type_keeps_its_picture_when_its_file_has_gone(tmp_path):
    Image.new("RGBA", (8, 8), "red").save(tmp_path / "oaf.png")
    (tmp_path / "mine.csv").write_text("name,cost,move,armor,health,figure\nOafs,2,6,4,1,oaf.png", "utf-8")
    (troop,) = read_own_troops(tmp_path, "mine.csv", BOOK)
    MyTypes(BOOK).revise([troop])
    (tmp_path / "oaf.png").unlink()
    assert (my_types(BOOK)[0].picture, MyTypes(BOOK).trouble) == (troop.picture, "")


def test_a_row_that_could_not_be_read_is_never_written_over():
    write_store("Oafs,2,6,4,1\nLouts,?,6,4,1\n")
    store = MyTypes(BOOK)
    with pytest.raises(FileChanged):
        store.revise([replace(store.troops[0], cost=3)])
    assert "Louts" in store_path(BOOK).read_text(encoding="utf-8")


def test_thin_armor_that_was_chosen_on_a_screen_is_no_trouble():
    write_store("Oafs,2,6,2,1\n")
    assert MyTypes(BOOK).trouble == ""


def test_a_stored_chainmail_file_still_opens():
    path = store_path(REFEREES["chainmail"])
    path.parent.mkdir(parents=True)
    shutil.copy(SAMPLES.parent / "formats" / "my-types-1-chainmail.csv", path)
    (troop,) = my_types(REFEREES["chainmail"])
    assert (troop.name, troop.cost, troop.creature_traits.row) == ("Marsh Brutes", 16, "ogre")
    assert troop.stat_block == BRUTES


def test_the_units_of_an_open_list_follow_a_changed_type():
    kept(BRUTES)
    draft = Draft(parse_army("3 Marsh Brutes, led by Red Dragon\n2 Marsh Brutes\n4 pikemen", "", BOOK))
    before = draft.army.points
    draft.renew(kept(BRUTES, cost=20))
    assert draft.army.points == before + 5 * 3


def test_changes_outlast_a_mended_block_but_not_another_creature():
    draft = drafted(BRUTES)
    draft.change(armor="6")
    draft.set_text(BRUTES.replace("4+1", "5"))
    assert numbers(draft.troop)[:2] == (5, 6)
    draft.set_text(WORKED_CASES[0])
    assert numbers(draft.troop)[:2] == (1, 4)


def test_a_solo_fielded_as_troops_is_converted_again():
    draft = drafted(WORKED_CASES[18])
    draft.change(solo="no")
    assert (numbers(draft.troop), draft.troop.base) == ((17, 6, 15, 1, 3), 1.5)
    with pytest.raises(BadInput, match="a solo needs 10 hit dice"):
        drafted(BRUTES).change(solo="yes")


def test_chainmails_points_follow_its_men_until_the_player_sets_them():
    draft = drafted(BRUTES, "chainmail")
    draft.change(figures="5")
    assert draft.troop.cost == 5 * 2 * 2  # heavy foot, doubled for a row
    draft.change(points="16")
    draft.change(figures="6")
    assert draft.troop.cost == 16


@pytest.mark.parametrize(
    ("rules", "text", "figures"),
    [
        ("book-of-war", "47 Hyena Men: HD 2, AC 5", [5]),
        ("book-of-war", "4 Hyena Men: HD 2, AC 5", []),
        ("book-of-war", "2 Titans: HD 17, AC 2", [1, 1]),
        ("chainmail", "47 Hyena Men: HD 2, AC 5", [2]),
        ("chainmail", "7 Brutes: HD 4, AC 5", [7]),
        ("chainmail-man", "47 Hyena Men: HD 2, AC 5", [47]),
    ],
)
def test_a_head_count_makes_figures_at_the_games_scale(rules, text, figures):
    draft = drafted(text, rules)
    assert [unit.figures for unit in draft.units(draft.at_cost(5))] == figures


@pytest.fixture
def answer(capsys):
    def run(*arguments):
        main([*map(str, arguments), "--json"])
        return json.loads(capsys.readouterr().out)

    return run


def test_the_commands_find_a_stored_type_by_name(answer):
    write_store("Oafs,2,6,3,1\n")
    # Six dice, each of which hits armor 3 four times in six.
    assert answer("odds", "6 light infantry", "9 oafs")["expected_losses"] == pytest.approx(4)
    assert answer("price", "oaf", "--against", "pikemen", "--duels", 20)["listed"] == 2
    table = answer("matrix", "--type", "pikemen", "--against", "oafs", "--duels", 20)
    assert [(cell["type"], cell["against"]) for cell in table["cells"]] == [("Pikemen", "Oafs")]


def test_a_chainmail_win_table_finds_a_stored_type_by_name(answer):
    kept(BRUTES, "chainmail", cost=16)
    pair = "--type", "marsh brutes", "--against", "heavy foot", "--budget", 16
    table = answer("matrix", "--rules", "chainmail", *pair, "--duels", 1, "--bot", "reckless", "--jobs", 1)
    assert [(row["type"], row["cost"]) for row in table["types"]] == [("Marsh Brutes", 16)]


def test_the_store_changes_no_command_that_does_not_name_its_types(answer, tmp_path):
    write_store("Pikemen,1,12,6,9\nOafs,2,6,3,1\n")
    costs = {row["type"]: row["cost"] for row in answer("matrix", "--duels", 1)["types"]}
    assert (len(costs), costs["Pikemen"]) == (12, 5)
    (tmp_path / "mine.csv").write_text(HEADER + "Oafs,3,6,3,1\n", encoding="utf-8")
    priced = answer("price", "oafs", "--against", "pikes", "--duels", 20, "--troops", tmp_path / "mine.csv")
    assert priced["listed"] == 3
