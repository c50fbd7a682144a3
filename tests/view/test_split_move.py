"""Book of War's split move, with the mouse."""

import pytest

from board.engine.battle import HUMAN
from board.files.saves import Game
from board.table.sides import Side
from tests.table_kit import battle, phase, unit
from tests.view.monkey import reading
from tests.view.player import Player


def table(riders):
    game = battle([unit(riders, 20, 40)], [unit("12 Medium Infantry", 20, 20, 180)])
    return Player(Game(game, dict.fromkeys(Side, HUMAN)))


def test_horse_archers_are_dragged_up_shoot_and_are_dragged_back():
    player = table("4 Horse Archers")
    player.drag(player.pixel(20.2, 41), player.pixel(20.2, 29))
    player.settle()
    player.end_phase()
    player.settle()
    player.click(player.on("red-1"))
    player.click(player.on("blue-1"))
    player.settle()
    assert phase(player.screen.controller.battle) == ("red", "Split move")
    player.drag(player.pixel(20.2, 29), player.pixel(20.2, 33))
    player.settle()
    assert player.state.units["red-1"].block.centre == pytest.approx((20, 33), abs=0.2)


@pytest.mark.parametrize(("riders", "listed"), [("4 Horse Archers", True), ("4 Light Cavalry", False)])
def test_the_top_bar_names_the_phase_only_if_somebody_can_use_it(riders, listed):
    player = table(riders)
    with reading() as texts:
        player.app.draw()
    assert "Morale" in texts
    assert ("Split move" in texts) == listed
