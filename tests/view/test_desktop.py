"""Dropped files, the file picker, trackpads, scaled screens and a Mac's keys."""

from pathlib import Path

import pygame
import pytest

from board.files.locations import MAPS, SCENARIOS
from board.files.saves import kept_games, read_save
from board.view.widgets.file_picker import FilePicker
from board.view.window import GameWindow
from tests.view.player import Player
from tests.view.test_window import table

SCREENS = "New battle", "Armies", "Trials", "Lessons", "Settings", "Load"
LESSON = next((Path(__file__).parents[2] / "assets" / "lessons").glob("*.toml"))


def drop(player, path):
    player.send(pygame.DROPFILE, file=str(path))


@pytest.fixture
def army(tmp_path):
    path = tmp_path / "B.TXT"
    path.write_text("name: Dropped\n8 Archers\n")
    return path


@pytest.mark.parametrize("screen", SCREENS)
def test_a_scenario_can_be_dropped_on_any_screen(screen):
    player = Player()
    player.press(screen)
    drop(player, SCENARIOS.find("pikes-and-crossbows"))
    assert player.state.setup.title == "Pikes and Crossbows"


def test_each_kind_of_file_opens_the_screen_that_takes_it(army, tmp_path):
    player = Player()
    drop(player, army)
    assert player.screen.draft.army.name == "Dropped"
    drop(player, MAPS.find("open-field"))
    assert player.screen.choices.chosen["map"] == str(MAPS.find("open-field"))
    drop(player, army)
    player.press("Blue army")
    assert player.screen.scenario.title.endswith("against Dropped")
    drop(player, LESSON)
    assert type(player.screen).__name__ == "LessonScreen"
    (tmp_path / "types.csv").write_text("name,cost,move,armor,health\nMarsh Men,4,12,4,1\n")
    drop(player, tmp_path / "types.csv")
    assert type(player.screen).__name__ == "LabScreen"


def test_a_drop_asks_about_an_unsaved_list(army):
    player = Player()
    drop(player, army)
    player.press("Random")
    rolled = player.screen.draft.army
    drop(player, SCENARIOS.find("pikes-and-crossbows"))
    player.press("Cancel")
    assert player.screen.draft.army == rolled


def test_a_bad_drop_leaves_the_battle_in_hand_and_a_good_one_leaves_it_saved(army, tmp_path):
    player = table()
    player.drag(player.on("red-2"), player.pixel(30, 36))
    moved = player.state
    (tmp_path / "typo.txt").write_text("8 Zzyzx")
    drop(player, tmp_path / "typo.txt")
    player.press("OK")
    assert player.state == moved
    drop(player, army)
    assert read_save(kept_games()[0]).battle.state == moved


def pick_from(player, picked):
    player.app.show(FilePicker(player.app, "Open", (".csv",), picked.append))
    player.wait()
    return player.top.browser


def test_the_picker_shows_suffixes_in_capitals_and_remembers_its_folder(tmp_path):
    folder, picked = tmp_path / "lists", []
    (folder / "more").mkdir(parents=True)
    for name in "B.CSV", "a.csv", "c.png", ".hidden.csv":
        (folder / name).touch()
    player = Player()
    pick_from(player, picked)
    drop(player, folder / "B.CSV")
    assert picked == [folder / "B.CSV"]
    assert {name for name, _ in pick_from(Player(), []).current_file_list} == {"more", "B.CSV", "a.csv"}
    folder.rename(tmp_path / "gone")
    assert Path(pick_from(Player(), []).current_directory_path) == Path.cwd()


def test_backspace_removes_a_unit_unless_it_is_rubbing_out_a_search(army):
    player = Player()
    drop(player, army)
    player.screen.draft.chosen = 0
    player.key(pygame.K_p, text="p")
    for _ in range(2):
        player.key(pygame.K_BACKSPACE)
    assert len(player.screen.draft.army.units) == 1
    player.press("Unit 1:")
    player.key(pygame.K_BACKSPACE)
    assert not player.screen.draft.army.units


def test_a_trackpad_zooms_by_fractions_of_a_notch_and_pans_sideways():
    player = table()
    camera = player.screen.camera
    player.point(camera.view.center)
    player.send(pygame.MOUSEWHEEL, y=0, precise_y=0.25)
    assert camera.zoom == pytest.approx(1.2**0.25)
    player.send(pygame.MOUSEWHEEL, y=4)
    zoom, (x, y) = camera.zoom, camera.centre
    player.send(pygame.MOUSEWHEEL, y=0, precise_x=0.5)
    assert camera.centre[0] > x
    pygame.key.set_mods(pygame.KMOD_SHIFT)
    player.send(pygame.MOUSEWHEEL, y=0, precise_y=0.5)
    assert camera.centre[1] < y and camera.zoom == zoom


def test_on_a_screen_of_double_density_a_click_lands_under_the_pointer(monkeypatch):
    player = Player()
    monkeypatch.setattr(GameWindow, "size", (640, 360))
    x, y = next(spot.rect.center for spot in player.app.hotspots if spot.label == "Settings")
    for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        player.send(kind, pos=(x // 2, y // 2), button=1)
    assert "Full screen" in player.labels
