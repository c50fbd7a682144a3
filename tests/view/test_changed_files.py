"""The window never replaces, unasked, what an editor or another window has written."""

import json

import pygame
import pytest

from board.armies.draft import Draft
from board.engine.battle import HUMAN, Battle
from board.engine.games import REFEREES
from board.engine.orders import EndPhase
from board.files.armies import read_army
from board.files.army_shelf import armies_folder
from board.files.locations import ARMIES
from board.files.my_types import store_path
from board.files.preferences import read_preferences
from board.files.saves import Game, kept_games, read_save
from board.files.scenarios import read_scenario
from board.games.book_of_war.troop_file import read_troops
from board.lab.trials.ledger import UnitScore
from board.lab.trials.record import TrialRecord
from board.lab.trials.swap_search import SwapSearch, SwapVerdict
from board.lab.trials.swaps import swaps
from board.lab.trials.trial import Trial
from board.lab.workers import Workers
from board.table.sides import Side
from board.view import routes
from board.view.armies.screen import BuilderScreen
from board.view.lab.screen import LabScreen
from board.view.start_battle import open_battle_file
from board.view.trials import proposals, results
from tests.view.player import Player
from tests.view.test_builder import Modeller

MINE, EDITED = "name: Mine\n8 pikemen\n", "name: Mine\n5 archers\n"


def lists():
    armies = {path.name: read_army(path) for path in armies_folder().iterdir()}
    return {name: [unit.troop.name for unit in army.units] for name, army in armies.items()}


@pytest.fixture
def builder():
    """With the saved list Mine in hand, and a unit added to it."""
    armies_folder().mkdir(parents=True)
    (armies_folder() / "mine.txt").write_text(MINE, encoding="utf-8")
    player = Modeller()
    player.do("Open", "Mine", "Add Crossbows")
    return player


def restart(player):
    player.app.show(BuilderScreen(player.app))
    player.wait()


@pytest.mark.parametrize("restarted", [False, True])
def test_saving_a_renamed_list_leaves_the_original(builder, restarted):
    builder.press("Rename")
    builder.type("Other")
    if restarted:
        restart(builder)
    builder.press("Save")
    assert (armies_folder() / "mine.txt").read_text(encoding="utf-8") == MINE
    assert lists() == {"mine.txt": ["Pikemen"], "other.txt": ["Pikemen", "Crossbows"]}


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("Cancel", {"mine.txt": ["Archers"]}),
        ("Keep both", {"mine.txt": ["Archers"], "mine-2.txt": ["Pikemen", "Crossbows"]}),
        ("Replace it", {"mine.txt": ["Pikemen", "Crossbows"]}),
    ],
)
def test_saving_over_an_edit_made_meanwhile_asks(builder, answer, kept, restarted):
    (armies_folder() / "mine.txt").write_text(EDITED, encoding="utf-8")
    builder.do("Open", "Cancel")  # which reads every list again
    if restarted:
        restart(builder)
    builder.press("Save")
    assert builder.top.title == "The file has changed"
    builder.press(answer)
    assert lists() == kept


def test_saving_an_untouched_file_asks_nothing_even_after_a_restart(builder):
    builder.do("Save", "Add Archers")
    restart(builder)
    builder.press("Save")
    assert lists() == {"mine.txt": ["Pikemen", "Crossbows", "Archers"]}


def test_saving_a_list_whose_file_was_read_with_doubts_asks():
    armies_folder().mkdir(parents=True)
    (armies_folder() / "mine.txt").write_text(
        "name: Mine\ntype,figures,extrass\npikemen,8,x\n", encoding="utf-8"
    )
    player = Modeller()
    player.do("Open", "Mine", "OK", "Add Archers", "Save", "Keep both")
    assert lists() == {"mine.txt": ["Pikemen"], "mine-2.txt": ["Pikemen", "Archers"]}


def test_two_builders_each_keep_a_copy_of_their_unsaved_list():
    first, second = Modeller(), Modeller()
    first.press("Add Archers")
    second.do("Add Pikemen", "Save")
    assert [unit.troop.name for unit in Draft.left_unsaved().army.units] == ["Archers"]


def test_two_windows_on_one_autosave_both_keep_their_battles(tmp_path):
    sides = "".join(f'[{side}]\nunits = ["4 pikemen"]\n' for side in ("red", "blue"))
    (tmp_path / "a.toml").write_text(f'map = "open-field"\n{sides}', encoding="utf-8")
    battle = Battle(read_scenario(tmp_path / "a.toml").opening(1))
    first, second = Player(Game(battle, dict.fromkeys(Side, HUMAN))), Player()

    def play(player, orders):
        for _ in range(orders):
            assert player.screen.controller.give(EndPhase())
            player.app.autosaves.finish()

    play(first, 1)
    open_battle_file(second.app, kept_games()[0])
    play(second, 1)
    assert len(kept_games()) == 1
    play(first, 3)
    play(second, 1)
    assert sorted(len(read_save(path).battle.history) for path in kept_games()) == [1 + 3, 1 + 4]
    first.wait()
    assert first.top.title == "This battle now has two autosaves"


def test_a_setting_changed_elsewhere_survives_a_change_to_another(home):
    first, second = read_preferences(), read_preferences()
    first.snap = True
    first.asked.add("parry")
    first.keep()
    second.grid = False
    second.keep()
    kept = read_preferences()
    assert (kept.snap, kept.asked, kept.grid) == (True, {"parry"}, False)


def test_settings_with_a_typing_slip_are_set_aside_and_not_replaced(home):
    home.mkdir()
    (home / "preferences.json").write_text('{"pace": 3,}', encoding="utf-8")
    assert not read_preferences().keep()
    assert (home / "preferences.unreadable").read_text(encoding="utf-8") == '{"pace": 3,}'
    assert json.loads((home / "preferences.json").read_bytes())["pace"] == 1


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("Cancel", {"my-types-2011": "Oafs"}),
        ("Keep both", {"my-types-2011": "Pikemen", "my-types-2011-2": "Oafs"}),
        ("Replace it", {"my-types-2011": "Pikemen"}),
    ],
)
def test_the_lab_asks_before_it_replaces_types_written_meanwhile(answer, kept):
    player, path = Player(), store_path(REFEREES["book-of-war"])
    player.app.show(LabScreen(player.app))
    player.screen._pick_type("Pikemen")
    path.parent.mkdir(parents=True)
    path.write_text("name,cost,move,armor,health\nOafs,2,6,4,1\n", encoding="utf-8")
    player.screen.panel.change(cost="9")
    player.wait()
    player.press(answer)
    assert {file.stem: read_troops(file, 2011)[0][0].name for file in path.parent.iterdir()} == kept


def test_a_stopped_trial_leaves_the_rows_of_the_last_finished_one(home, tmp_path):
    (tmp_path / "few.txt").write_text("2 pikemen", encoding="utf-8")
    army = read_army(tmp_path / "few.txt")
    trial = Trial(army, army, 1, "reckless", "reckless")
    with Workers(1) as workers:
        list(results.TrialResults(TrialRecord.unfought(trial, 2))._fight(workers))
        stopped = results.TrialResults(TrialRecord.unfought(trial, 50))._fight(workers)
        next(stopped)
        stopped.close()
    rows = {path.stem: path.read_bytes().count(b"\n") - 1 for path in (home / "trials").glob("*-games.csv")}
    assert rows == {"latest-games": 2, "latest-unfinished-games": 1}


def test_a_swap_for_a_list_from_the_menu_can_be_undone_and_its_old_figures_go(monkeypatch):
    def improve(trial, budget, games, workers, locked):
        swap = swaps(trial.army, budget, [UnitScore()] * len(trial.army.units), 1, 1)[0]
        yield SwapSearch("", 1, 1, verdicts=(SwapVerdict(swap),))

    monkeypatch.setattr(proposals, "improve", improve)
    player, levy = Modeller(), read_army(ARMIES.find("levy"))
    player.app.go(routes.ToTrials())
    player.wait()
    player.press("Improve this list")
    player.finish()
    player.press("Open in the builder")
    assert player.screen.draft.army.units != levy.units
    player.press("Undo")
    assert player.screen.draft.army.units == levy.units
    player.press("Run a trial")
    assert "Open in the builder" in player.labels, "the figures are still about this list"
    player.key(pygame.K_ESCAPE)
    player.do("Redo", "Run a trial")
    assert "Open in the builder" not in player.labels
