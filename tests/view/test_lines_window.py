"""Commanding a line with the mouse."""

import math

import pygame
from pytest import approx

from board.engine.battle import HUMAN
from board.files.saves import Game
from board.table.sides import Side
from tests.table_kit import battle, patch, unit
from tests.view.monkey import reading
from tests.view.player import Player

FOOT = "8 Light Infantry, 4 files"


def table(red, *pieces):
    game = battle(red, [unit("4 Archers", 44, 2, 180)], *pieces)
    return Player(Game(game, dict.fromkeys(Side, HUMAN)))


def line_of_three():
    player = table([unit(FOOT, *place) for place in ((17, 40), (20, 41), (23, 40), (35, 40))])
    player.double_click(player.on("red-2"))
    return player


def test_a_double_click_chooses_the_line_and_the_bar_tells_of_it():
    player = line_of_three()
    assert sorted(player.screen.gestures.chosen) == ["red-1", "red-2", "red-3"]
    player.click(player.on("red-1"))
    with reading() as texts:
        player.wait()
    assert any("double click" in text for text in texts)


def test_the_button_dresses_the_line_and_then_says_that_it_is_dressed():
    player = line_of_three()
    player.press("Dress the line")
    player.settle()
    assert [other.block.pose.y for other in player.state.army(Side.RED)] == approx([40] * 4)
    (button,) = (spot for spot in player.app.hotspots if spot.label == "Dress the line")
    assert (button.action, button.tip) == (None, "The line is already dressed")


def test_a_handle_wheels_the_whole_line_and_the_log_has_one_line_for_it():
    player = line_of_three()
    entries = len(player.screen.controller.playback.log)
    player.drag(player.screen.gestures.handles()[0], player.pixel(24.5 - 9, 40 - 9))
    player.settle()
    left, middle, right, _ = (other.block for other in player.state.army(Side.RED))
    assert left.pose.heading == approx(45, abs=2)
    assert right.front[1] == approx((24.5, 40))
    assert math.dist(left.front[1], middle.front[0]) + math.dist(middle.front[1], right.front[0]) < 0.01
    assert len(player.screen.controller.playback.log) == entries + 1


def test_a_dragged_unit_snaps_behind_a_friend():
    player = table([unit(FOOT, 20, 40), unit(FOOT, 20, 33)])
    player.drag(player.pixel(20, 40.5), player.pixel(20.1, 35.5))
    assert player.state.units["red-1"].block.pose == approx((20, 34.5, 0))


def test_waypoints_are_set_and_lifted_in_the_middle_of_a_drag():
    player = table([unit("2 Light Cavalry", 20, 40)], patch("woods", 17, 31, 22, 36))
    player.hold(player.pixel(20, 40.2), player.pixel(24, 37.2))
    player.key(pygame.K_w)
    for point in (24, 30.2), (40, 30.2):
        player.point(player.pixel(*point), (1, 0, 0))
        player.send(pygame.MOUSEBUTTONDOWN, pos=player.app.pointer, button=2)
    player.key(pygame.K_BACKSPACE)
    player.point(player.pixel(20, 26.2), (1, 0, 0))
    track = player.screen.gestures.plan.ghosts[0].track
    player.let_go()
    assert all(any(math.dist(pose.point, point) < 0.2 for pose in track) for point in ((24, 37), (24, 30)))
    assert player.state.units["red-1"].block.pose.point == approx((20, 26), abs=0.2)


def test_the_panel_names_a_unit_that_would_be_left_behind():
    player = line_of_three()
    player.drag(player.screen.gestures.handles()[0], player.pixel(26, 30))  # all the outer unit's move
    player.settle()
    with reading() as texts:
        player.wait()
    assert any("Light Infantry A can't move" in text for text in texts)
