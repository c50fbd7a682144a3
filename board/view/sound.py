"""Playing the sounds in `assets/sounds/`. With no sound device, nothing is played and nothing is said."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import StrEnum, auto
from functools import cached_property
from importlib import resources
from pathlib import Path

import pygame

from board.files.preferences import Preferences

MUTE_KEY = pygame.K_m
STANDARD_ERROR = 2
MOST_AT_ONCE = 2
"""Copies of one sound. A hurried playback would otherwise pile them up into a roar."""


class Noise(StrEnum):
    """Each is the name of a file."""

    DICE = auto()
    MARCHING = auto()
    HOOVES = auto()
    WINGS = auto()
    BOWS = auto()
    HITS = auto()
    GUNS = auto()
    CANNON = auto()
    CATAPULT = auto()
    CRASH = auto()
    MELEE = auto()
    FIRE = auto()
    THUNDER = auto()
    MAGIC = auto()


@contextmanager
def _standard_error_muted() -> Iterator[None]:
    """ALSA complains of a missing device straight to the descriptor. A windowed program may have none."""
    with ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            kept = os.dup(STANDARD_ERROR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, STANDARD_ERROR)
            os.dup2(nowhere.fileno(), STANDARD_ERROR)
        yield


class Speaker:
    """Plays sounds at the player's volume. The device is not opened until the first is wanted."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    @cached_property
    def _sounds(self) -> dict[Noise, pygame.mixer.Sound]:
        """Empty if there is no device."""
        try:
            with _standard_error_muted():
                pygame.mixer.init(44100, -16, 1, 512, allowedchanges=0)
        except pygame.error:
            return {}
        folder = resources.files("assets") / "sounds"
        return {
            noise: pygame.mixer.Sound(io.BytesIO((folder / f"{noise}.ogg").read_bytes())) for noise in Noise
        }

    def play(self, noises: Iterable[Noise]) -> None:
        for noise in () if self._preferences.muted else noises:
            sound = self._sounds.get(noise)
            if sound and sound.get_num_channels() < MOST_AT_ONCE:
                sound.set_volume(self._preferences.volume)
                sound.play()

    def toggle_mute(self) -> None:
        """Stops whatever is playing, or rattles the dice to show that sound is back."""
        self._preferences.muted = not self._preferences.muted
        self._preferences.keep()
        if pygame.mixer.get_init():
            pygame.mixer.stop()
        self.play([Noise.DICE])
