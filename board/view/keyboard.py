"""Key events as the screens want them: one to a press, and the same letter under any layout."""

import pygame
from pygame import Event

KEY_REPEAT = pygame.event.custom_type()
"""Takes the place of KEYDOWN while a key is held. Only text boxes heed it."""
FIRST_NON_LATIN = 0x370
SIGNS = {"+": pygame.K_PLUS, "-": pygame.K_MINUS}
"""These lie on a digit's key in some layouts."""


def _latin_key(event: Event) -> int:
    """Under a layout with no Latin letters, a key stands for the letter that it has on a US keyboard."""
    key: int = event.key
    scancode: int = getattr(event, "scancode", pygame.KSCAN_UNKNOWN)
    if pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z and (key >= FIRST_NON_LATIN or key == pygame.K_UNKNOWN):
        return pygame.K_a + scancode - pygame.KSCAN_A
    return SIGNS.get(getattr(event, "unicode", ""), key)


class Keyboard:
    """Marks key repeats, which pygame_gui turns on for the whole program and pygame does not mark."""

    def __init__(self) -> None:
        self._held: set[int] = set()

    def translate(self, event: Event) -> Event:
        if event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
            return event
        kind, physical_key = event.type, getattr(event, "scancode", event.key)
        if kind == pygame.KEYUP:
            self._held.discard(physical_key)
        elif physical_key in self._held:
            kind = KEY_REPEAT
        else:
            self._held.add(physical_key)
        return Event(kind, event.dict | {"key": _latin_key(event)})
