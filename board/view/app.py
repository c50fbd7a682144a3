"""The one loop: a stack of screens, each of which handles events, updates and draws."""

import gc
import secrets
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect, Surface

from board.files.kinds import FileKind
from board.files.preferences import read_preferences
from board.table.sides import Side
from board.view import routes, theme
from board.view.autosaves import Autosaves
from board.view.keyboard import Keyboard
from board.view.miniatures.sprites import SPRITES
from board.view.pen import Hotspot, Pen
from board.view.routes import Callback
from board.view.sound import Speaker
from board.view.window import DESIGN_SIZE, LEAST_SIZE, POINTER_EVENTS, GameWindow

FRAME_RATE = 60
LEAST_SCALE = 0.55
SPRITE_MADE = pygame.event.custom_type()
"""Wakes the loop, so that a new sprite is shown."""


class Screen:
    """A whole screen, or with `is_dialog` a box over the one beneath."""

    is_dialog = False
    non_modal = False
    """Whether a dialog leaves the screen beneath undimmed, with its buttons live."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self, pen: Pen) -> None:
        raise NotImplementedError

    def intercept(self, event: Event) -> bool:
        """Sees an event before any button does. Returns True if it consumed the event."""
        return False

    def handle(self, event: Event) -> None:
        """Gets each event that no button used."""

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        """Offers the screen a file that was dropped on the window. Returns True if it took the file."""
        return False

    def update(self, seconds: float) -> bool:
        """Returns True while there is more to show without any input."""
        return False

    def leave(self, action: Callback) -> None:
        """Calls `action`, which ends this screen, after asking about anything that would be lost."""
        action()

    def autosave_after_error(self) -> Path | None:
        """After an unexpected error, autosaves any open battle, and returns the path of the save."""
        return None

    def recovery_actions(self) -> dict[str, Callback]:
        """The buttons that return to this screen after an unexpected error."""
        return {"Go back": lambda: self.app.show(self)}

    def clear_spot(self, rect: Rect) -> Rect:
        """Returns the dialog's rectangle, moved to where it hides the least."""
        return rect

    def idle(self, seconds: float) -> bool:
        """Takes the place of `update` while a non-modal dialog is open over this screen."""
        return False


def _wait_for_events() -> list[Event]:
    return [pygame.event.wait(), *pygame.event.get()]


class App:
    """The window, its stack of screens, and the loop that runs them."""

    def __init__(
        self,
        router: Callable[["App", routes.Route], None],
        seats: Mapping[Side, str] | None = None,
        seed: int | None = None,
    ) -> None:
        """`router` opens the screen that a route leads to.

        `seats` and `seed` come from the command line, and apply to battles begun from the menu.
        """
        self._router = router
        self.seats, self.seed = dict(seats or {}), seed
        self.preferences = read_preferences()
        self.window = GameWindow(self.preferences)
        self.speaker = Speaker(self.preferences)
        self.screens: list[Screen] = []
        self.hotspots: list[Hotspot] = []
        self.pointer = -1, -1
        self.running = True
        self.on_quit: list[Callback] = []
        self.autosaves = Autosaves()
        self._keyboard = Keyboard()
        self._again = self._resized = False
        self._pressed: Hotspot | None = None
        self._clicked_at: tuple[int, int] | None = None

    @property
    def surface(self) -> Surface:
        return self.window.surface

    @property
    def scale(self) -> float:
        width, height = self.surface.get_size()
        return max(LEAST_SCALE, min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1]))

    def new_seed(self) -> int:
        """The seed given on the command line, or else a random one."""
        return secrets.randbelow(1_000_000) if self.seed is None else self.seed

    def go(self, route: routes.Route) -> None:
        """Opens the screen that a route leads to."""
        self._router(self, route)

    def link(self, route: routes.Route) -> Callback:
        """A callback that follows a route, for a button."""
        return partial(self.go, route)

    def link_away(self, route: routes.Route) -> Callback:
        """As `link`, but the screen that is left may first ask about anything that would be lost."""
        return lambda: self.screens[0].leave(self.link(route))

    def show(self, screen: Screen) -> None:
        """A dialog goes on top; a whole screen replaces everything."""
        self.screens = [*self.screens, screen] if screen.is_dialog else [screen]
        self.hotspots = []

    def close(self, dialog: Screen) -> None:
        self.screens = [screen for screen in self.screens if screen is not dialog]
        self.hotspots = []

    def close_window(self) -> None:
        """Quits, once the players have been asked about anything that would be lost."""
        self.screens[0].leave(self.link(routes.ToExit()))

    def quit(self) -> None:
        self.running = False
        if self._resized:
            self.preferences.keep()
        for action in self.on_quit:
            action()

    def run(self) -> None:
        clock, busy = pygame.Clock(), True
        gc.freeze()  # a full collection would spend two frames on the modules and tables, which never go
        SPRITES.on_made = partial(pygame.event.post, Event(SPRITE_MADE))
        while self.running:
            events = pygame.event.get() if busy else _wait_for_events()
            seconds = clock.tick(FRAME_RATE) / 1000
            busy = self.safely_step(events, min(seconds, 0.1) if busy else 0.0)
            self.window.flip()
        SPRITES.cancel()
        SPRITES.finish()

    def safely_step(self, events: Iterable[Event], seconds: float) -> bool:
        """As `step`, but an unexpected error is reported in the window instead of ending the program."""
        try:
            return self.step(events, seconds)
        except Exception as error:
            self._pressed = None
            self.surface.set_clip(None)
            self.go(routes.ToCrash(error))
            return self.step((), 0)

    def step(self, events: Iterable[Event], seconds: float) -> bool:
        """One frame. Returns True if another is wanted without waiting for input."""
        # All are translated first, so that an error in handling one does not lose a key's release.
        for event in [self._keyboard.translate(self.window.in_pixels(event)) for event in events]:
            if not self.hotspots and event.type == pygame.MOUSEBUTTONDOWN:
                self.draw()
            self._dispatch(event)
        top, self._again = self.screens[-1], False
        busy = top.update(seconds) | self.autosaves.update()
        self.draw()
        return busy or self._again or top is not self.screens[-1]

    def park_pointer(self) -> None:
        """For a curtain: where one player left the pointer would tell the next what he chose."""
        self.window.centre_pointer()
        self.pointer = self.window.surface.get_rect().center

    def hotspot_at(self, point: tuple[int, int]) -> Hotspot | None:
        return next((spot for spot in reversed(self.hotspots) if spot.rect.collidepoint(point)), None)

    def _dispatch(self, event: Event) -> None:
        screen = self.screens[-1]
        if event.type in POINTER_EVENTS:
            self.pointer = event.pos
        if event.type == pygame.QUIT:
            self.close_window()
        elif event.type == pygame.VIDEORESIZE and not self.preferences.full_screen:
            self.preferences.window, self._resized = event.size, True
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.toggle_full_screen()
        elif event.type == pygame.DROPFILE:
            self.go(routes.ToDroppedFile(Path(event.file)))
        elif screen.intercept(event):
            self._pressed = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and self.hotspot_at(event.pos):
            self._pressed = self.hotspot_at(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._pressed:
            pressed, self._pressed = self._pressed, None
            if pressed.action and pressed.rect.collidepoint(event.pos):
                self.hotspots, self._clicked_at = [], event.pos
                pressed.action()
        else:
            screen.handle(event)

    def resize(self, size: tuple[int, int]) -> None:
        self.preferences.window, self.preferences.full_screen = size, False
        self.window.set_full_screen(False)
        self.window.resize(size)
        self.preferences.keep()

    def toggle_full_screen(self) -> None:
        self.preferences.full_screen = not self.preferences.full_screen
        self.window.set_full_screen(self.preferences.full_screen)
        self.preferences.keep()

    def draw_again(self) -> None:
        """Asks for one more frame, even if there is no input."""
        self._again = True

    def draw(self) -> None:
        live = self.screens[-2:] if self.screens[-1].non_modal else self.screens[-1:]
        self.hotspots = []
        if not self.surface.get_rect().contains((0, 0), LEAST_SIZE):
            self.surface.fill(theme.NIGHT)
            Pen(self.surface, 1).text("The window is too small", center=self.surface.get_rect().center)
            return
        for screen in self.screens:
            pen = Pen(
                self.surface,
                self.scale,
                self.pointer if screen in live else (-1, -1),
                self.preferences.lettering,
                self.preferences.counters,
                live=True,
            )
            screen.draw(pen)
            self.hotspots += pen.hotspots if screen in live else []
        spot = self.hotspot_at(self.pointer)
        if spot and spot.tip and self.pointer != self._clicked_at:
            under = spot.rect.centerx, spot.rect.bottom + pen.px(6)
            pen.note(spot.tip, self.surface.get_rect(), clear_of=spot.rect, midtop=under)
