"""Characters in the builder and the editor, and a battle's losses in the result, the report and a command."""

import json

import pytest

from board.cli import main
from board.engine.muster_roll import NamedCharacter
from board.files.armies import parse_army, read_army
from board.files.army_shelf import saved_lists
from board.files.locations import SCENARIOS
from board.files.saves import write_save
from board.files.scenarios import read_scenario
from board.table.sides import Side
from tests.review.test_survivors import ROUTS, shot_at
from tests.review_kit import ambush, game_of
from tests.view.player import Player
from tests.view.test_builder import Modeller
from tests.view.test_editor import Builder, save

HOST = "Gnolls, 47 creatures, with Grish & Co (F2)\n3 Pikemen"


def saved_units(player):
    player.press("Save")
    (path,) = saved_lists()
    return read_army(path).units


def test_a_character_serves_in_the_ranks_until_a_higher_level_gives_him_a_figure():
    player = Modeller("chainmail")
    player.do("Add Heavy Foot", "Type head count")
    player.type("130")
    player.do("New character", "Cleric", "Type level")
    player.type("3")
    player.type("Odo")
    (foot,) = saved_units(player)
    assert (foot.figures, foot.head_count) == (7, 130)
    assert foot.muster_roll.characters == (NamedCharacter("Odo", "cleric", 3),)
    player.do("Odo (level 3", "More level", "5", "Heavy horse", "More hit points", "OK")
    foot, odo = saved_units(player)
    assert (foot.muster_roll.characters, odo.name, odo.muster_roll.hit_points) == ((), "Odo", 1)
    assert (odo.troop.melee_class, odo.points) == ("MH", 4 * 4 * 2)
    player.do("Magic sword", "Class, level", "More level", "OK")
    assert saved_units(player)[1].troop.name == "Level 5 Cleric, AC 5, on heavy horse, magic sword"
    player.do("Class, level", "Fewer level", "Fewer level", "OK")
    assert [unit.muster_roll.characters[0].name for unit in saved_units(player)] == ["Odo"]


def test_splitting_a_unit_shares_out_its_heads_and_repeating_it_copies_no_character():
    player = Modeller()
    player.paste("Pikemen, 47 creatures, with Ann (F1), with Bo (F1)")
    player.do("Unit 1:", "Split", "Repeat")
    rolls = [
        (unit.head_count, *(man.name for man in unit.muster_roll.characters)) for unit in saved_units(player)
    ]
    assert rolls == [(24, "Ann"), (23, "Bo"), (23,)]


def test_the_editor_fields_a_character_by_name_at_one_to_one_and_saves_him():
    builder = Builder()
    builder.draft.set_rules(parse_army("rules: chainmail-man\nsword", "").referee)
    builder.press("Armies")
    for side in Side:
        builder.press(side.label)
        builder.press("New character")
        builder.type(f"Sir {side.label}")
    save(builder, "Duel")
    units = read_scenario(SCENARIOS.own()[0]).opening(1).units.values()
    kit = "Sword, plate and shield, level 10 fighter"
    assert [(unit.name, unit.troop) for unit in units] == [("Sir Red", kit), ("Sir Blue", kit)]


def test_the_result_saves_the_survivors_with_or_without_the_fled_and_replaces_no_list():
    player = Player(game_of(shot_at(HOST, 7, ROUTS).battle))
    player.settle()
    assert [row.counts for row in player.top.tabs[player.top.tab][Side.BLUE].rows[::2]] == [
        [32, 15, 0],
        [0, 0, 30],
    ]
    for way in "With those", "Without them":
        for label in "Save the survivors", "Blue", way, "Save the list", "OK":
            player.press(label)
    assert sorted([unit.figures for unit in read_army(path).units] for path in saved_lists()) == [[2, 3], [3]]


def test_replay_prints_a_list_that_needs_no_other_file_and_reports_the_losses(tmp_path, capsys):
    path, page = tmp_path / "save.json", tmp_path / "report.html"
    write_save(path, game_of(shot_at(HOST, 7, ROUTS).battle))
    main(["replay", str(path), "--survivors", "Blue"])
    assert [unit.points for unit in parse_army(capsys.readouterr().out, "").units] == [2 * 6, 3 * 5]
    main(["replay", str(path), "--json", "--html", str(page)])
    printed, report = json.loads(capsys.readouterr().out), page.read_text(encoding="utf-8")
    assert [(row["fallen"], row["scattered"]) for row in printed["losses"]] == [(0, 0), (32, 15), (0, 0)]
    assert "<td>Gnolls</td><td>47</td><td>32</td><td>15</td>" in report
    assert f"Grish &amp; Co (level 2 fighter):</b> {printed['characters'][0]['fate']}" in report


def test_an_unfinished_battle_gives_its_survivors_only_to_one_who_may_know_its_secrets(tmp_path, capsys):
    write_save(path := tmp_path / "save.json", game_of(ambush()))
    with pytest.raises(SystemExit):
        main(["replay", str(path), "--survivors", "red"])
    assert "Lurkers" not in "".join(capsys.readouterr())
    main(["replay", str(path), "--survivors", "red", "--as", "red"])
    printed = capsys.readouterr()
    assert "Lurkers" in printed.out and "unfinished" in printed.err
