"""A failed autosave, closing the window, and an unexpected error."""

import threading
from pathlib import Path

import pygame
import pytest

from board.engine.battle import Battle
from board.files.locations import SCENARIOS
from board.files.saves import kept_games, read_save
from board.files.scenarios import read_scenario
from board.table.sides import Side
from board.view import autosaves
from board.view.battle.bot_players import BotPlayers
from board.view.battle.tabletop import Tabletop
from board.view.screens.crash import CrashScreen
from board.view.screens.menu import MenuScreen
from tests.view.player import Player


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Stands for the player's home folder."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "elsewhere")
    return tmp_path / "elsewhere"


@pytest.fixture
def blocked(home, elsewhere):
    """A file stands where the program's folder should be, so that nothing can be written there."""
    home.write_bytes(b"")
    return home


def battle(label="Two players"):
    """On the first seed that gives Red the first move."""
    scenario = read_scenario(SCENARIOS.find("pikes-and-crossbows"))
    seed = next(seed for seed in range(50) if Battle(scenario.opening(seed)).state.clock.first is Side.RED)
    player = Player(seed=seed)
    player.begin("Pikes and Crossbows", label)
    return player


def advance(player, name="red-1"):
    pose = player.state.units[name].block.pose
    player.drag(player.pixel(*pose.at(0, -0.3)), player.pixel(*pose.at(0, 3)))
    player.settle()
    assert player.state.units[name].spent > 0
    return player


def fail(*_):
    raise ZeroDivisionError("a planted fault")


def test_play_goes_on_while_the_disk_is_busy_and_the_last_order_is_the_one_kept(monkeypatch):
    free, write = threading.Event(), autosaves.encode_save
    monkeypatch.setattr(autosaves, "encode_save", lambda *save: free.wait(30) and write(*save))
    player = battle()
    monkeypatch.setattr(player.app.autosaves, "finish", lambda: None)
    for name in "red-1", "red-2", "red-3":
        advance(player, name)
    assert not kept_games()
    free.set()
    autosaves.Autosaves.finish(player.app.autosaves)
    assert read_save(kept_games()[0]).battle.state == player.state


def test_a_failed_autosave_is_said_until_one_succeeds(blocked):
    player = advance(battle())
    player.wait(60)
    player.press("The autosave failed")
    assert "can't be written" in player.top.text
    blocked.unlink()
    player.press("Try again")
    assert "The autosave failed" not in player.labels
    assert read_save(kept_games()[0]).battle.state == player.state


def test_a_battle_that_is_not_on_disk_can_still_be_continued_from_the_menu(blocked):
    player = advance(battle())
    state = player.state
    for label in "Menu", "Main menu", "Continue":
        player.press(label)
    assert player.state == state


def test_closing_the_window_asks_about_an_unsaved_battle_even_after_another_is_begun(blocked, elsewhere):
    player = advance(battle())
    state = player.state
    for label in "Menu", "Main menu":
        player.press(label)
    player.begin("Cavalry Clash", "Two players")
    player.send(pygame.QUIT)
    assert player.app.running and "Pikes and Crossbows" in player.top.text
    player.press("Save it elsewhere")
    (path,) = elsewhere.iterdir()
    assert str(path) in player.top.text and read_save(path).battle.state == state
    player.press("OK")
    assert not player.app.running


def test_closing_the_window_asks_nothing_when_the_battle_is_on_disk():
    player = advance(battle())
    player.send(pygame.QUIT)
    assert not player.app.running and read_save(kept_games()[0]).battle.state == player.state


def test_an_error_saves_the_battle_writes_a_log_and_says_where_both_are(home, monkeypatch, capsys):
    player = battle()
    state = player.state
    with monkeypatch.context() as patch:
        patch.setattr(Tabletop, "draw", fail)
        player.app.safely_step([], 0)
    (save,), (log,) = kept_games(), (home / "logs").iterdir()
    assert read_save(save).battle.state == state
    assert "ZeroDivisionError: a planted fault" in log.read_text("utf-8")
    for told in player.top.text, capsys.readouterr().err:
        assert str(save) in told and str(log) in told
    player.press("Back to the battle")
    advance(player)
    assert kept_games() == [save]


def test_after_an_error_with_its_folder_unwritable_both_go_elsewhere(blocked, elsewhere, monkeypatch):
    player = advance(battle())
    monkeypatch.setattr(Tabletop, "draw", fail)
    player.app.safely_step([], 0)
    assert sorted(path.suffix for path in elsewhere.iterdir()) == [".json", ".txt"]
    assert all(str(path) in player.top.text for path in elsewhere.iterdir())


def test_an_error_that_recurs_never_ends_the_program(monkeypatch):
    player = battle()
    monkeypatch.setattr(Tabletop, "draw", fail)
    player.app.safely_step([], 0)
    player.top.actions["Back to the battle"]()
    player.app.safely_step([], 0)
    assert isinstance(player.top, CrashScreen)
    player.press("Main menu")
    assert isinstance(player.top, MenuScreen)


def test_if_the_computer_fails_the_players_can_take_its_side(monkeypatch):
    player = battle("Red against")
    monkeypatch.setattr(BotPlayers, "decision", fail)
    player.key(pygame.K_SPACE)
    player.app.safely_step([pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")], 0)
    for _ in range(5):
        player.app.safely_step([], 2)
    player.press("Play both sides")
    advance(player, "blue-1")
