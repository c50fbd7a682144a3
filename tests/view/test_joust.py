from pathlib import Path

import pygame
import pytest

from board.files.joust_saves import Entrant, JoustGame, read_joust
from board.files.saves import kept_games, saves_folder
from board.table.errors import BadInput
from board.view import routes
from rules.joust.ride import Course
from rules.joust.tournament import Form, Tournament
from tests.view.player import Player

JOUST_1 = Path(__file__).parents[1] / "fixtures" / "formats" / "joust-1.json"


def joust():
    player = Player()
    player.press("Joust")
    return player


def picture(player):
    player.point((0, 0))
    return pygame.image.tobytes(player.app.surface, "RGB")


def two_people(aim, seat):
    """With the first knight's choice made."""
    player = joust()
    player.click([spot.rect.center for spot in player.app.hotspots if spot.label == "A person"][1])
    for label in "Begin", "Open the curtain", aim, seat, "Ride!":
        player.press(label)
    return player


def test_two_people_choose_behind_the_curtain_and_the_ride_is_scored():
    player = two_people("Base", "Shield Low")
    for label in "Open the curtain", "Sinister Chief", "Shield High", "Ride!":
        player.press(label)
    assert player.top.joust.rides[0].courses == (
        Course("base", "shield_low"),
        Course("sinister_chief", "shield_high"),
    )
    for _ in range(6):
        player.wait(0.5)
    player.press("Continue")
    assert [standing.points for standing in player.top.tournament.standings()] == [19, 10]
    assert "Ride again" in player.labels


def test_nothing_on_the_screen_betrays_the_first_knights_choice():
    def seen(aim, seat):
        player = two_people(aim, seat)
        curtain = picture(player)
        player.press("Open the curtain")
        return curtain, picture(player)

    assert seen("Base", "Shield Low") == seen("Helm", "Steady Seat")


def test_a_seat_that_the_aim_forbids_says_why():
    player = joust()
    for label in "Begin", "Lean Left", "Helm":
        player.press(label)
    assert not {"Lean Left", "Ride!"} & set(player.labels)
    assert "can't take Lean Left" in next(
        spot.tip for spot in player.app.hotspots if spot.label == "Lean Left"
    )


def test_a_knockout_is_ridden_to_a_champion():
    player = joust()
    for label in "Knockout", "More knights", "Begin":
        player.press(label)
    while "Ride again" not in player.labels:
        if "Ride!" in [spot.label for spot in player.app.hotspots]:
            for label in "Fess Pale", "Steady Seat", "Ride!":
                player.press(label)
        elif "Watch" in player.labels:
            player.press("Skip")
        else:
            player.key(pygame.K_SPACE)
    assert len(player.top.tournament.champions()) == 1
    assert len(player.top.tournament.meetings) >= 4


def test_a_joust_that_is_left_between_the_choices_goes_on_behind_the_curtain():
    player = two_people("Base", "Shield Low")
    player.press("Leave")
    player = Player()
    for label in "Continue", "Open the curtain", "Sinister Chief", "Shield High", "Ride!":
        player.press(label)
    assert player.top.joust.rides[0].courses == (
        Course("base", "shield_low"),
        Course("sinister_chief", "shield_high"),
    )
    assert len(kept_games()) == 1


def test_a_tournament_is_saved_by_name_and_the_computer_rides_on_as_it_would_have():
    entrants = tuple(Entrant(name, computer=True) for name in ("Ann", "Bors", "Cai"))
    player = Player()
    player.app.go(routes.ToJoust(JoustGame(Tournament(Form.ROUND_ROBIN, 3, 7), entrants)))
    player.wait()
    for label in "Watch", "Save…", "Save":
        player.press(label)
    unbroken = player.screen
    player.app.go(routes.ToDroppedFile(saves_folder() / "Round robin.json"))
    assert player.screen is not unbroken and player.screen.joust == unbroken.joust
    for screen in unbroken, player.screen:
        screen._skip_computers()
    assert len(unbroken.tournament.meetings) == 3 and player.screen.tournament == unbroken.tournament


def test_a_joust_of_format_1_opens():
    game = read_joust(JOUST_1)
    assert [standing.points for standing in game.tournament.standings()] == [19, 10, 0]
    assert (game.sealed, game.entrants[2].name) == (Course("helm", "steady_seat"), "Sir Cai")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"base"', '"knee"', "an aim or a seat that is not allowed"),
        ("Round robin", "Single joust", "a single joust has two knights"),
        ('"format":1', '"format":9', "format 9, from a newer release"),
        ("]],", "", "damaged"),
    ],
)
def test_a_damaged_joust_is_refused_with_its_cause(tmp_path, old, new, cause):
    (path := tmp_path / "bad.json").write_text(JOUST_1.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(BadInput, match=f"bad.json.*{cause}"):
        read_joust(path)
