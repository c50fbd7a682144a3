"""What the window shows of a battle with hidden units in it."""

import pygame
from msgspec.structs import replace

from board.engine.battle import HUMAN, Battle
from board.engine.orders import Use
from board.files.locations import SCENARIOS
from board.files.saves import Game
from board.files.scenarios import read_scenario
from board.table.sides import Side
from board.view.battle.curtain import Curtain
from board.view.picture import thumbnail
from tests.secrets_kit import case
from tests.table_kit import go_to, phase
from tests.view.player import Player


def with_elves_vanished(name, red):
    game = case(name)
    go_to(game, "blue", "Move")
    game.give(Use("blue-2", "vanish"))
    go_to(game, "red", "Move")
    return Player(Game(game, {Side.RED: red, Side.BLUE: HUMAN}))


def hand_overs(name):
    """The phase behind each curtain, from Red's first move to the next turn."""
    player, curtains = with_elves_vanished(name, HUMAN), []
    battle = player.screen.controller.battle
    for _ in range(20):
        player.settle()
        if battle.state.clock.turn > 1:
            return curtains
        if isinstance(player.top, Curtain):
            curtains.append(phase(battle))
            player.key(pygame.K_RETURN)
        elif player.top is not player.screen:  # it warns of a shot that would be wasted
            player.key(pygame.K_RETURN)
        else:
            player.end_phase()
    raise AssertionError("the turn never ended")


def test_the_screen_changes_hands_whether_or_not_hidden_archers_have_a_shot():
    near = hand_overs("curtain")
    assert near == hand_overs("curtain-far")
    assert [side for side, _ in near] == ["red", "blue"]


def test_a_solo_player_is_not_stopped_in_a_phase_with_nothing_to_do():
    player = with_elves_vanished("curtain-far", "reckless")
    player.settle()
    assert player.state.clock.turn == 2


def test_the_menus_picture_of_a_battle_shows_no_hidden_unit():
    opening = read_scenario(SCENARIOS.bundled()["dark-host"]).opening(0)
    seen = {
        name: opening.units[name] for name, unit in Battle(opening).state.units.items() if not unit.hidden
    }
    assert len(seen) < len(opening.units)
    pictures = [thumbnail(state, (400, 300)) for state in (opening, replace(opening, units=seen))]
    assert pygame.image.tobytes(pictures[0], "RGB") == pygame.image.tobytes(pictures[1], "RGB")
