"""What is heard, and when nothing is."""

import os
import subprocess
import sys

import pygame
import pytest

from board.engine.orders import Attack, EndPhase, Move
from board.files.preferences import Preferences, read_preferences
from board.table.march import Go
from board.table.sides import Side
from board.view.battle.playback import Playback
from board.view.sound import Noise, Speaker
from tests.review_kit import ambush, game_of
from tests.table_kit import battle, unit
from tests.view.player import Player


def archers_and_horse():
    return battle(
        [unit("3 Archers", 12, 18), unit("3 Light Cavalry", 30, 18)],
        [unit("40 Pikemen, 10 files", 12, 10, 180)],
    )


def giving(fought, order, viewer=None):
    playback, before = Playback(fought), fought.state
    playback.watch_as(viewer)
    playback.add(before, fought.give(order))
    return playback


def heard(playback):
    noises = []
    while playback.playing:
        noises += playback.take_sounds()
        playback.update(0.05)
    return noises


def test_foot_tramp_and_horse_gallop():
    fought = archers_and_horse()
    assert heard(giving(fought, Move("red-1", (Go(1),)))) == [Noise.MARCHING]
    assert heard(giving(fought, Move("red-2", (Go(1),)))) == [Noise.HOOVES]


def test_a_volley_is_loosed_before_its_dice_fall_and_a_skipped_one_is_silent():
    fought = archers_and_horse()
    fought.give(EndPhase())
    assert heard(giving(fought, Attack("red-1", "blue-1")))[:3] == [Noise.BOWS, Noise.DICE, Noise.HITS]
    fought.undo()
    playback = giving(fought, Attack("red-1", "blue-1"))
    playback.skip()
    assert playback.take_sounds() == []


@pytest.mark.parametrize(("viewer", "noises"), [(Side.RED, [Noise.MARCHING]), (Side.BLUE, [])])
def test_the_enemy_does_not_hear_a_hidden_unit_move(viewer, noises):
    assert heard(giving(ambush(), Move("red-2", (Go(1),)), viewer)) == noises


def test_every_sound_is_short_and_plays_at_the_chosen_volume():
    for noise in Noise:
        speaker = Speaker(Preferences(volume=0.25))
        if pygame.mixer.get_init():
            pygame.mixer.stop()
        speaker.play([noise])
        (sound,) = filter(None, (pygame.mixer.Channel(number).get_sound() for number in range(8)))
        assert sound.get_volume() == 0.25
        assert 0.3 < sound.get_length() < 1.5
        pygame.mixer.stop()


def test_m_mutes_and_is_remembered_until_a_volume_is_chosen():
    player = Player(game_of(archers_and_horse()))
    player.drag(player.on("red-1"), player.pixel(12, 16))
    player.wait(0.01)
    assert pygame.mixer.get_busy()
    player.key(pygame.K_m)
    player.app.speaker.play(Noise)
    assert read_preferences().muted
    assert not pygame.mixer.get_busy()
    player.settle()
    for label in "Menu", "Settings", "Loud":
        player.press(label)
    assert (read_preferences().muted, read_preferences().volume) == (False, 1)


def test_with_no_device_nothing_is_printed():
    program = (
        "import sys; from board.view.sound import *; speaker = Speaker(Preferences());"
        "speaker.play(Noise); speaker.toggle_mute(); speaker.toggle_mute(); print('on', file=sys.stderr)"
    )
    no_device = {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": "absent", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | no_device,
        capture_output=True,
        text=True,
        check=True,
    )
    assert (done.stdout, done.stderr) == ("", "on\n")
