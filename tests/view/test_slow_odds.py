"""Routes and odds that are too slow for a frame are worked out in another process."""

import pygame
import pytest

from board.engine.movement.drag_odds import outlook
from tests.bench.hosts import hosts
from tests.review_kit import game_of
from tests.table_kit import battle, unit
from tests.view.player import Player


def rest_at(player, start, end):
    """Drags, and rests for one frame."""
    player.hold(start, start)
    player.point(end, (1, 0, 0))
    return player.wait()


def test_the_odds_of_dice_on_the_way_come_later_and_the_window_stays_awake_for_them():
    fought = battle([unit("4 Heavy Cavalry", 12, 18)], [unit("6 Pikemen", 12, 12, 180)], size=(24, 24))
    player = Player(game_of(fought))
    gestures = player.screen.gestures
    assert rest_at(player, player.on("red-1"), player.on("blue-1"))
    assert gestures.summing and gestures.plan.order and not gestures.drag_preview.forecasts
    player.await_odds()
    assert gestures.drag_preview.forecasts == outlook(player.screen.controller.view, gestures.plan) != []


def test_a_crowds_routes_are_for_where_the_pointer_last_rested_and_are_the_move_that_is_made():
    player = Player(hosts("chainmail-man", 24))
    gestures = player.screen.gestures
    player.key(pygame.K_a, pygame.KMOD_CTRL)
    x, y = player.state.units["red-1"].block.centre
    assert rest_at(player, player.pixel(x, y), player.pixel(x, y - 2))
    assert gestures.plan.order is None
    player.point(player.pixel(x, y - 5), (1, 0, 0))
    player.await_odds()
    ghosts = gestures.plan.ghosts
    player.let_go()
    player.settle()
    assert abs(player.state.units["red-1"].block.centre[1] - (y - 5)) < 0.2
    assert len(ghosts) == 12
    for ghost in ghosts:
        assert player.state.units[ghost.unit].block.centre == pytest.approx(ghost.block.centre)
