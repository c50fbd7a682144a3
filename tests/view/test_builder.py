"""The army builder, the new-battle screen and the trials screen, by mouse and key events."""

import csv

import pygame
import pytest

from board.bot import BOTS, DEFAULT_BOT
from board.engine.games import REFEREES
from board.files.armies import read_army
from board.files.army_shelf import armies_folder
from board.lab.trials.ledger import UnitScore
from board.lab.trials.swap_search import SwapSearch, SwapVerdict
from board.lab.trials.swaps import swaps
from board.table.sides import Side
from board.view.armies.screen import BuilderScreen
from board.view.replay.screen import ReplayScreen
from board.view.screens.menu import MenuScreen
from board.view.screens.new_battle import NewBattleScreen
from board.view.trials import proposals
from tests.view.player import Player

CTRL = pygame.KMOD_CTRL


class Modeller(Player):
    def __init__(self, rules="book-of-war"):
        super().__init__(size=(1024, 576))
        self.clicks = 0
        self.app.show(BuilderScreen(self.app, rules))
        self.wait()

    @property
    def units(self):
        return [(unit.figures, unit.troop.name) for unit in self.screen.draft.army.units]

    def click(self, pixel):
        self.clicks += 1
        super().click(pixel)

    def do(self, *labels):
        for label in labels:
            self.press(label)

    def type(self, text):
        for letter in text:
            self.send(pygame.TEXTINPUT, text=letter)
        self.key(pygame.K_RETURN)

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.press("Paste")

    def finish(self):
        for job in self.screen.jobs:
            job.wait()
        self.wait()


@pytest.mark.parametrize("rules", REFEREES)
def test_ten_units_are_built_and_saved_in_under_25_clicks(rules):
    player = Modeller(rules)
    types = [label for label in player.labels if label.startswith("Add ")][:10]
    player.do(*types, "More figures", "Save")
    saved = read_army(armies_folder() / "my-army.txt")
    assert [f"Add {unit.troop.name}" for unit in saved.units] == types
    assert (saved.referee.name, len(saved.units)) == (rules, 10)
    assert player.clicks < 25


def test_a_unit_is_sized_formed_named_and_split_and_being_over_budget_blocks_nothing():
    player = Modeller()
    player.do("Add Pikemen", "Type figures")
    player.type("45")
    player.do("Type files")
    player.type("x")
    player.do("Cancel", "Fewer files", "Name")
    player.type("<b>Old</b> Guard")
    player.do("Split", "Unit 1 −", "Copy")
    assert pygame.scrap.get_text().splitlines()[2:] == [
        "budget: 200",
        '2 x 22 Pikemen, 9 files, "<b>Old</b> Guard"',
    ]
    assert "20 over its budget" in player.screen.draft.army.warnings[0]
    assert {"Save", "Fight a battle", "Run a trial"} <= set(player.labels)
    player.key(pygame.K_z, CTRL)
    assert player.units == [(23, "Pikemen"), (22, "Pikemen")]


def test_typing_one_name_after_another_adds_the_type_of_just_that_name():
    player = Modeller("chainmail")
    for name in "dwarves", "giant", "elv", "werewolf":
        typed = [pygame.Event(pygame.TEXTINPUT, text=letter) for letter in name]
        enter = [
            pygame.Event(kind, key=pygame.K_RETURN, mod=0, unicode="")
            for kind in (pygame.KEYDOWN, pygame.KEYUP)
        ]
        player.app.step([*typed, *enter], 0)
    assert [name for _, name in player.units] == ["Dwarves", "Giant", "Elves", "Werewolves"]


def test_the_roster_is_searched_by_typing_and_scrolled_by_the_wheel():
    player = Modeller("book-of-war-2023")
    player.type("red drag")
    assert player.units == [(1, "Red Dragon")]
    assert "Add Gold Dragon" not in player.labels
    player.point((100, 400))
    player.send(pygame.MOUSEWHEEL, x=0, y=-99)
    player.do("Add Gold Dragon", "Chaotic", "Add Orc Light Foot", "Choose", "Led by Lord, 9th")
    assert player.units[2][1] == "Orc Light Foot, led by Lord, 9th Level"


def test_a_mans_kit_is_chosen():
    player = Modeller("chainmail-man")
    player.do("Add Spear, leather", "Lance", "Plate", "Shield")
    assert player.units[0][1] == "Lance, plate and shield, horse"


@pytest.mark.parametrize("way", ["New", "Random", "Duplicate", "Back", "Chainmail", "Paste"])
def test_an_edited_list_is_not_given_up_unasked(way):
    player = Modeller()
    pygame.scrap.put_text("3 knights")
    player.do("Add Pikemen", way, "Cancel")
    assert [name for _, name in player.units] == ["Pikemen"]
    player.do(way, "Save")
    assert read_army(armies_folder() / "my-army.txt").units[0].troop.name == "Pikemen"


def test_closing_the_window_asks_and_a_crash_loses_nothing():
    player = Modeller()
    player.do("Add Archers")
    built = player.units
    player.send(pygame.QUIT)
    assert player.app.running
    assert Modeller("chainmail").units == built
    player.press("Don't save")
    assert not player.app.running
    assert Modeller().units == []


def test_a_list_that_cannot_be_saved_stays_in_hand(home):
    home.write_text("a file where the folder should be", encoding="utf-8")
    player = Modeller()
    player.do("Add Archers", "Fight a battle", "Save")
    assert "can't be written" in player.top.text
    player.press("OK")
    assert len(player.units) == 1


def test_saving_under_a_name_that_is_taken_overwrites_nothing_unasked():
    player = Modeller()
    player.do("Add Archers", "Save", "New", "Add Pikemen", "Save", "Keep both", "Rename")
    player.type("Pikes")
    player.press("Save")
    lists = {path.name: read_army(path).units[0].troop.name for path in armies_folder().iterdir()}
    assert lists == {"my-army.txt": "Archers", "my-army-2.txt": "Pikemen", "pikes.txt": "Pikemen"}
    (armies_folder() / "my-army-2.txt").unlink()
    player.do("Open", "Delete Pikes", "Delete", "My Army", "Don't save")
    assert [name for _, name in player.units] == ["Archers"]
    assert [path.name for path in armies_folder().iterdir()] == ["my-army.txt"]


def test_pasting_takes_a_spreadsheets_cells_and_explains_a_fault():
    player = Modeller()
    player.paste("8 pikemen\n4 crosbws")
    assert "line 2" in player.top.text and "Crossbows" in player.top.text
    player.press("OK")
    player.paste("Type\tFigures\r\nknights\t3\r\n")
    assert player.units == [(3, "Heavy Cavalry")]


def test_the_builder_leads_to_a_battle_against_the_computer_and_back():
    player = Modeller()
    player.paste("name: Mine\n9 archers")
    player.do("Fight a battle", "Back", "Fight a battle", "Begin")
    assert [unit.figures for unit in player.state.army(Side.RED)] == [9]
    assert player.screen.controller.game.players == {Side.RED: "human", Side.BLUE: DEFAULT_BOT}


def test_a_new_battle_offers_saved_lists_every_bot_and_every_option():
    player = Modeller("chainmail")
    player.paste("name: Mine\n9 archers")
    player.do("Save", "Back")
    assert isinstance(player.screen, MenuScreen)
    (armies_folder() / "spoilt.txt").write_text("nonsense", encoding="utf-8")
    player.app.show(screen := NewBattleScreen(player.app, "chainmail"))
    player.wait()
    picks = [
        *screen.widgets.menus.values(),
        *(down for group in screen.choices.grouped_drop_downs().values() for down in group),
    ]
    assert {pick.key for pick in picks} >= {option.key for option in REFEREES["chainmail"].options}
    player.pick(screen.widgets, "blue army", "Mine")
    player.pick(screen.widgets, "red player", f"The computer ({list(BOTS)[-1]})")
    assert screen.scenario.armies[Side.BLUE].name == "Mine"
    assert screen.choices.players()[Side.RED] == list(BOTS)[-1]
    player.click(
        [hotspot for hotspot in player.app.hotspots if hotspot.label == "Edit this list"][1].rect.center
    )
    assert player.screen.draft.path == armies_folder() / "mine.txt"


def test_a_trial_is_run_written_out_and_one_of_its_games_watched(home):
    player = Modeller()
    player.paste("name: Mine\n3 knights")
    player.do("Run a trial")
    trials = player.screen
    for key, label in ("games", "20 "), ("bot", "Reckless"), ("against bot", "Reckless"):
        player.pick(trials.form.widgets, key, label)
    player.do(f"Against {trials.form.trial().against.name}")
    assert "Run the trial" not in player.labels
    player.do("Against Mine", "Run the trial")
    player.finish()
    player.do("Terrain and weather", "Save as CSV", "Games", "Watch game 2.")
    player.finish()
    assert isinstance(player.screen, ReplayScreen)
    assert player.screen.game.battle.opening.seed == trials.results.games[1].seed
    player.key(pygame.K_ESCAPE)
    assert player.screen is trials
    games, summary = (
        list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
        for path in sorted((home / "trials").glob("mine-*"), key=lambda path: "games" not in path.name)
    )
    assert (home / "trials" / "latest-games.csv").read_bytes().count(b"\n") == 21
    assert (len(games), int(summary[0]["wins"])) == (20, sum(game["result"] == "win" for game in games))
    player.do("Improve this list", "Stop")
    player.finish()
    player.do("Back")
    assert player.units == [(3, "Heavy Cavalry")]


def test_a_proposed_swap_is_made_in_the_builder_and_can_be_undone(monkeypatch):
    def improve(trial, budget, games, workers, locked):
        swap = swaps(trial.army, budget, [UnitScore()] * 2, 1, 1)[0]
        yield SwapSearch("", 1, 1, verdicts=(SwapVerdict(swap),))

    monkeypatch.setattr(proposals, "improve", improve)
    player = Modeller()
    player.paste("3 knights\n10 pikemen")
    player.do("Run a trial", "Improve this list")
    player.finish()
    proposed = player.screen.proposals.search.verdicts[0].swap.army
    player.do("Open in the builder")
    assert player.screen.draft.army.units == proposed.units
    player.do("Undo")
    assert player.units == [(3, "Heavy Cavalry"), (10, "Pikemen")]
