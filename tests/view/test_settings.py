"""The settings are set with the mouse, take effect at once, and are remembered."""

import pygame
import pytest

from board.files.locations import home
from board.files.preferences import Preferences, read_preferences, settings_warning
from board.view import theme
from board.view.pen import Pen
from board.view.window import GameWindow
from tests.view.player import Player


@pytest.fixture(autouse=True)
def desktop(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])


def test_what_is_set_from_the_menu_is_there_the_next_time():
    player = Player()
    for label in "Settings", "1600 × 900", "Largest", "Fast", "Chainmail man", "Ask about parrying", "Done":
        player.press(label)
    assert player.app.surface.size == (1600, 900)
    assert read_preferences() == Preferences(window=(1600, 900), lettering=1.2, pace=2, asked={"parry"})


def test_no_size_larger_than_the_desktop_is_offered_or_restored():
    player = Player()
    player.press("Settings")
    assert [label for label in player.labels if "×" in label] == ["1280 × 720", "1600 × 900", "1920 × 1080"]
    assert GameWindow(Preferences(window=(3840, 2160))).surface.size == (1690, 950)  # 88% of the desktop


def test_a_window_that_was_dragged_to_a_size_opens_at_it_again():
    player = Player()
    player.send(pygame.VIDEORESIZE, size=(1111, 777), w=1111, h=777)
    player.send(pygame.QUIT)
    assert GameWindow(read_preferences()).surface.size == (1111, 777)


@pytest.mark.parametrize(("pace", "playing"), [("Slow", True), ("Usual", False), ("Instant", False)])
def test_a_march_of_four_tenths_of_a_second_outlasts_half_a_second_only_when_slow(pace, playing):
    player = Player(seed=2)
    for label in "Two players", "Menu", "Settings", pace, "Done", "Back":
        player.press(label)
    pose = player.state.army(player.screen.controller.acting)[0].block.pose
    player.drag(player.pixel(*pose.at(0, -0.3)), player.pixel(*pose.at(0, 3)))
    player.wait(0.5)
    assert player.screen.controller.playback.playing == playing


def test_the_largest_text_is_a_fifth_larger():
    pen = Pen(pygame.Surface((1, 1)), 2, lettering=1.2)
    assert pen.type_size(theme.TextStyle(theme.REGULAR, 15)) == 36


def test_a_setting_that_makes_no_sense_takes_its_default_and_the_rest_stand(home):
    home.mkdir()
    text = '{"snap": true, "lettering": 40, "window": [0, 0], "pace": "x", "newer": 1}'
    (home / "preferences.json").write_text(text, "utf-8-sig")
    assert read_preferences() == Preferences(snap=True)


@pytest.mark.parametrize(
    ("written", "said"),
    [('{"grid": false}', ""), ("{grid", "can't be read"), ('{"pace": "x", "snap": true}', "value for pace,")],
)
def test_settings_that_were_not_read_are_named(written, said):
    home().mkdir(parents=True, exist_ok=True)
    (home() / "preferences.json").write_text(written, encoding="utf-8")
    assert said in settings_warning() and bool(said) == bool(settings_warning())
