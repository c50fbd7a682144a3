"""Hints and the computer's reasons, in the window."""

import time
from concurrent.futures import Future

import pygame

from board.bot.player import Decision
from board.bot.players.background import BackgroundBots
from board.engine.battle import HUMAN
from board.engine.orders import EndPhase
from board.files.saves import Game
from board.table.sides import Side
from tests.table_kit import battle, phase, unit
from tests.view.player import Player


def against_the_captain():
    red, blue = (
        [unit("4 Heavy Cavalry", 30, 36)],
        [unit("6 Light Infantry", 30, 28, 0), unit("8 Archers", 8, 4, 180)],
    )
    return Player(Game(battle(red, blue), {Side.RED: HUMAN, Side.BLUE: "captain"}))


def until(player, done):
    for _ in range(6000):
        player.wait(0.05)
        if done():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def test_a_hint_shows_a_move_and_gives_it_only_when_told_to():
    player = against_the_captain()
    before = player.state
    player.key(pygame.K_h)
    until(player, lambda: "Do so" in player.labels)
    assert player.state is before
    (ghost,) = player.screen.bot_remarks.hint.ghosts
    player.press("Do so")
    assert player.state.units["red-1"].block == ghost.block != before.units["red-1"].block
    player.settle()
    assert "Do so" not in player.labels


def test_the_computers_reasons_are_shown():
    player = against_the_captain()
    player.end_phase()
    until(player, lambda: player.screen.bot_remarks.card and player.screen.controller.bots.remarks)
    side, why = player.screen.controller.bots.remarks[0]
    assert side is Side.BLUE
    assert why.startswith(("Light Infantry: ", "Archers: "))


def test_the_window_answers_while_the_computer_thinks(monkeypatch):
    thought = Future()
    monkeypatch.setattr(BackgroundBots, "ponder", lambda *_: thought)
    player = against_the_captain()
    player.end_phase()
    until(player, lambda: player.screen.controller.bots.thinking > 1)
    pixel = player.pixel(10, 10)
    player.point(player.pixel(24, 24))
    player.send(pygame.MOUSEWHEEL, x=0, y=1, precise_y=1.0)
    player.wait(1.0)
    assert player.pixel(10, 10) != pixel
    assert phase(player.screen.controller.battle) == ("blue", "Move")
    thought.set_result(Decision(EndPhase(), "Nothing more to do"))
    until(player, lambda: phase(player.screen.controller.battle)[0] == "red")
