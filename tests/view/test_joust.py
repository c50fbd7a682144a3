import pygame

from rules.joust.ride import Course
from tests.view.player import Player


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
