"""Book of War's split move, with the mouse."""

import pygame
import pytest

from board.files.saves import HUMAN, Game
from board.table.sides import Side
from tests.table_kit import battle, phase, unit
from tests.view.player import Player


def table(riders):
    game = battle([unit(riders, 20, 40)], [unit("12 Medium Infantry", 20, 20, 180)])
    return Player(Game(game, dict.fromkeys(Side, HUMAN)))


def test_horse_archers_are_dragged_up_shoot_and_are_dragged_back():
    player = table("4 Horse Archers")
    player.drag(player.pixel(20.2, 41), player.pixel(20.2, 29))
    player.settle()
    player.key(pygame.K_SPACE)
    player.settle()
    player.click(player.on("red-1"))
    player.click(player.on("blue-1"))
    player.settle()
    assert phase(player.screen.sitting.battle) == ("red", "Split move")
    player.drag(player.pixel(20.2, 29), player.pixel(20.2, 33))
    player.settle()
    assert player.state.units["red-1"].block.centre == pytest.approx((20, 33), abs=0.2)
