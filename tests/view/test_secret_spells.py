"""Two players at one screen, with spells that the other must not see chosen."""

import pygame

from board.engine.visibility import public_view
from board.view.battle.curtain import Curtain
from board.view.widgets.dialog import ChoiceDialog
from tests.view.player import Player
from tests.view.test_window import table, unit


def test_the_curtain_falls_before_a_wizard_could_choose_a_secret_spell():
    player = Player(seed=1)
    player.press("Chainmail")
    player.send(pygame.MOUSEMOTION, pos=(700, 400), rel=(0, 0), buttons=(0, 0, 0))
    player.send(pygame.MOUSEWHEEL, x=0, y=-20)
    player.begin("Wizards' Duel", "Two players")
    for _ in range(12):
        player.settle()
        if isinstance(player.top, Curtain):
            break
        player.end_phase()
    assert isinstance(player.top, Curtain) and player.state.clock.turn == 1
    assert public_view(player.state).units == player.state.units


def test_the_undo_key_works_while_a_question_is_open():
    player = table([unit("12 Heavy Infantry, 3 files", 20, 30)], [unit("6 Heavy Infantry", 20, 30, 180)])
    player.app.preferences.asked.add("lapping")
    before = player.state
    player.end_phase()
    player.settle()
    assert isinstance(player.top, ChoiceDialog)
    player.key(pygame.K_z, pygame.KMOD_CTRL)
    assert player.state == before and player.top is player.screen
