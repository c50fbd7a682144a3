"""A key acts once a press, under any layout, and no slip of a finger throws a move away."""

import pygame
import pytest
from msgspec.structs import replace

from board.engine.battle import Battle
from board.engine.orders import EndPhase
from board.table.sides import Side
from board.view.widgets.text_prompt import TextPrompt
from tests.table_kit import phase
from tests.view.player import Player
from tests.view.test_window import table


def hold(player, key, repeats):
    for _ in range(1 + repeats):
        player.send(pygame.KEYDOWN, key=key, mod=0, unicode="")
        player.wait(1)
    player.send(pygame.KEYUP, key=key, mod=0)


def passes(battle):
    return [(event.headline, event.outcome) for event in battle.events if event.headline.endswith("passes")]


def test_a_held_key_acts_once():
    player = table()
    hold(player, pygame.K_r, repeats=1)
    assert player.screen.gestures.measuring
    hold(player, pygame.K_r, repeats=3)
    assert not player.screen.gestures.measuring


def test_a_held_key_repeats_in_a_text_box():
    player, typed = Player(), []
    player.app.show(TextPrompt(player.app, "Name", "Pikemen", typed.append))
    player.wait()
    player.key(pygame.K_END)
    hold(player, pygame.K_BACKSPACE, repeats=2)
    player.key(pygame.K_RETURN)
    assert typed == ["Pike"]


@pytest.mark.parametrize("key", [pygame.K_SPACE, pygame.K_PAGEDOWN])
def test_the_press_that_skips_an_animation_does_not_end_the_phase(key):
    player = table()
    player.drag(player.on("red-2"), player.pixel(30, 36))
    battle = player.screen.controller.battle
    assert player.screen.controller.playback.playing
    player.key(key)
    assert not player.screen.controller.playback.playing and phase(battle) == ("red", "Move")
    player.key(key)
    if key == pygame.K_PAGEDOWN:  # a clicker asks first
        assert phase(battle) == ("red", "Move")
        player.key(pygame.K_RETURN)
    assert phase(battle) != ("red", "Move") and not passes(battle)


def test_no_number_of_spaces_passes_a_move_but_enter_does_and_it_is_logged():
    player = table()
    battle = player.screen.controller.battle
    for _ in range(5):
        player.key(pygame.K_SPACE)
    assert player.top.text == "Red has not moved anything." and phase(battle) == ("red", "Move")
    player.key(pygame.K_RETURN)
    assert phase(battle) != ("red", "Move")
    assert passes(battle) == [("Red passes", "No orders in the move phase")]


def test_a_move_that_was_undone_is_no_move():
    player = table()
    player.drag(player.on("red-2"), player.pixel(30, 36))
    player.key(pygame.K_z, pygame.KMOD_CTRL)
    player.key(pygame.K_SPACE)
    assert player.top.text == "Red has not moved anything."


def test_a_side_with_a_hidden_unit_passes_in_secret():
    opening = table().screen.controller.battle.opening
    hidden = replace(opening.units["red-2"], hidden=True)
    battle = Battle(replace(opening, units=opening.units | {"red-2": hidden}))
    first = battle.give(EndPhase())[0]
    assert (first.headline, first.secret) == ("Red passes", Side.RED)


@pytest.mark.parametrize(
    ("letter", "scancode", "measuring"),
    [
        ("к", pygame.KSCAN_R, True),  # Russian
        ("ρ", pygame.KSCAN_R, True),  # Greek
        ("ר", pygame.KSCAN_R, True),  # Hebrew
        ("r", pygame.KSCAN_O, True),  # Dvorak
        ("p", pygame.KSCAN_R, False),  # Dvorak
    ],
)
def test_r_is_the_ruler_under_any_layout(letter, scancode, measuring):
    player = table()
    player.send(pygame.KEYDOWN, key=ord(letter), scancode=scancode, mod=0, unicode=letter)
    assert player.screen.gestures.measuring == measuring
