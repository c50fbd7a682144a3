"""Chainmail in the window: aiming, formations, split moves and being led through the melees."""

import math

import pygame
import pytest

from board.engine.battle import HUMAN
from board.engine.orders import RealDice
from board.files.saves import Game
from board.table.sides import Side
from board.view.battle.result import ResultDialog
from tests.chainmail_kit import battle, unit
from tests.table_kit import assert_sound, phase
from tests.view.player import Player


def table(red, blue, **options):
    game = battle(red, blue, **options)
    game.give(RealDice(False))
    return Player(Game(game, dict.fromkeys(Side, HUMAN)), size=(1600, 900))


def end_moves(player):
    for _ in Side:
        player.end_phase()
        player.settle()


def test_an_engine_is_aimed_at_the_ground_and_says_why_it_cannot_reach():
    player = table([unit("1 Heavy Catapult", 40, 70)], [unit("90 Armored Foot, 6 files", 40, 47, 180)])
    end_moves(player)
    player.click(player.pixel(40, 60))
    assert "Too near" in player.screen.controller.notice
    player.click(player.pixel(40, 39.5))
    player.settle()
    assert player.state.units["blue-1"].figures < 90


def test_formations_and_the_commander_are_buttons():
    player = table([unit("16 Swiss, 8 files", 40, 70), unit("8 Archers", 55, 70)], [], commanders="on")
    player.click(player.on("red-2"))
    player.press("Commander")
    player.press("Open order")
    player.click(player.on("red-1"))
    player.press("Square")
    swiss, archers = (player.state.units[name] for name in ("red-1", "red-2"))
    badges = [
        [badge.text for badge in player.screen.controller.referee.badges(player.state, shown)]
        for shown in (swiss, archers)
    ]
    assert (badges, archers.block.width) == ([["hedgehog"], ["commander"]], 8)


def test_horse_archers_shoot_in_mid_move_with_a_click():
    player = table([unit("10 Mongols, 5 files", 40, 64)], [unit("40 Heavy Foot, 10 files", 40, 40, 180)])
    start = player.on("red-1")
    player.drag(start, (start[0], player.pixel(40, 55)[1]))
    player.settle()
    player.click(player.on("blue-1"))
    player.settle()
    # Ten firers kill 3 in half armor on any roll.
    assert (player.state.units["blue-1"].figures, phase(player.screen.controller.battle)) == (
        37,
        ("red", "Move"),
    )


def test_the_camera_leads_through_each_melee_and_the_sum_stays_to_be_read():
    reds = [unit("8 Armored Foot, 4 files", x, 44) for x in (20, 70)]
    player = table(reds, [unit("8 Armored Foot, 4 files", x, 40, 180) for x in (20, 70)])
    for number in 1, 2:
        player.drag(player.on(f"red-{number}"), player.on(f"blue-{number}"))
        player.settle()
    end_moves(player)
    camera = player.screen.camera

    def looking_at():
        player.settle()
        player.wait(1)
        return camera.centre

    assert looking_at() == pytest.approx((20, 40), abs=1)
    player.key(pygame.K_TAB)
    assert looking_at() == pytest.approx((70, 40), abs=1)
    player.end_phase()
    assert looking_at() == pytest.approx((20, 40), abs=1)
    assert "The sum" in player.labels
    assert {"Red total", "Blue total"} < {
        line.label for line in player.screen.controller.playback.pinned.working
    }
    player.press("Fight this melee")
    looking_at()
    assert (camera.zoom, player.state.clock.turn) == (1, 2)


def test_a_ready_battle_is_played_against_the_computer_to_the_result():
    player = Player()
    player.press("Chainmail")
    player.begin("The Swiss", "Blue against")
    assert player.state.setup.title.startswith("The Swiss")
    while not player.state.result:
        player.settle()
        if player.top is not player.screen:
            player.key(pygame.K_RETURN)
            continue
        player.wait(1)
        name, clock = phase(player.screen.controller.battle)[1], player.state.clock
        for mine in player.screen.previews.ready if name in ("Move", "Artillery") else ():
            enemies, own = player.state.army(Side.RED), player.state.units.get(mine)
            if own and enemies and player.state.clock == clock and player.top is player.screen:
                nearest = min(enemies, key=lambda enemy: math.dist(enemy.block.centre, own.block.centre))
                if name == "Artillery":
                    player.click(player.on(mine))
                    player.click(player.on(nearest.id))
                elif player.state.troop(own).mounted:
                    player.drag(player.on(mine), player.on(nearest.id))
                player.settle()
        if player.state.clock == clock and player.top is player.screen:
            player.press("Shoot at will") if name == "Missiles" else player.end_phase()
    player.settle()
    assert isinstance(player.top, ResultDialog)
    assert_sound(player.screen.controller.battle)
    assert any("fires" in event.headline for event in player.screen.controller.battle.events)
