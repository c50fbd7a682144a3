"""Boxes that open over a screen."""

from collections.abc import Mapping

import pygame
from pygame import Event, Rect

from board.view import theme
from board.view.app import App, Screen
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback


class Dialog(Screen):
    """A box over a screen. Esc closes it, unless it is non-modal."""

    is_dialog = True
    closes_on_outside_click = False
    """True of a sheet that is only read, where a stray click loses nothing."""
    PAD = 24
    BUTTON = 40

    def close(self) -> None:
        self.app.close(self)

    def intercept(self, event: Event) -> bool:
        """The table can still be zoomed and panned behind a question about it. Esc, undo and redo work."""
        key = event.key if event.type == pygame.KEYDOWN else None
        passed_on = pygame.K_ESCAPE, pygame.K_z, pygame.K_y, pygame.K_PAGEUP
        if self.non_modal and (key in passed_on or event.type in (pygame.MOUSEWHEEL, pygame.MOUSEMOTION)):
            self.app.screens[0].handle(event)
        return False

    def update(self, seconds: float) -> bool:
        return self.non_modal and self.app.screens[0].idle(seconds)

    def closing(self, action: Callback | None) -> Callback:
        """A callback that closes the dialog, and then calls `action`."""

        def close_and_do() -> None:
            self.close()
            if action:
                action()

        return close_and_do

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and not self.non_modal:
            self.close()

    def place(self, rect: Rect, screen: Rect) -> Rect:
        """Where the box goes, if it is non-modal."""
        return self.app.screens[0].clear_spot(rect).clamp(screen)

    def frame(self, pen: Pen, title: str, width: float, height: int) -> Rect:
        """Draws the box and returns the room under its title. `height` is in pixels, but `width` is not."""
        pad, screen = pen.px(self.PAD), pen.surface.get_rect()
        rect = Rect(0, 0, pen.px(width), height + pen.px(64) + pad).move_to(center=screen.center)
        if self.non_modal:
            rect = self.place(rect, screen)
        else:
            pen.surface.fill((105, 105, 105), special_flags=pygame.BLEND_RGB_MULT)
        if self.closes_on_outside_click:
            pen.hotspot(screen, "Outside the box", self.close)
        pen.box(rect, theme.PANEL, radius=12, rim=theme.BRASS)
        pen.hotspot(rect, title, None)
        pen.text(
            title, theme.TITLE, theme.BRASS, rect.width - 2 * pad, midleft=(rect.x + pad, rect.y + pen.px(35))
        )
        return Rect(rect.x + pad, rect.y + pen.px(64), rect.width - 2 * pad, height)

    def buttons(
        self, pen: Pen, area: Rect, actions: Mapping[str, Callback | None], main: int | None = 0
    ) -> None:
        """Draws a row of buttons along the bottom of an area. `main` is the one to highlight."""
        row = Rect(area.x, area.bottom - pen.px(self.BUTTON), area.width, pen.px(self.BUTTON))
        cells = pen.columns(row, len(actions), gap=10)
        for number, (label, action) in enumerate(actions.items()):
            pen.button(
                cells[number], label, action, ButtonStyle.PRIMARY if number == main else ButtonStyle.RAISED
            )


class ChoiceDialog(Dialog):
    """A message with buttons. Enter or Space takes the main one."""

    ACCEPTING: tuple[int, ...] = pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        actions: Mapping[str, Callback | None],
        non_modal: bool = False,
        main: int = 0,
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.non_modal, self.main = title, text, non_modal, main
        self.actions = {label: self.closing(action) for label, action in actions.items()}

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in self.ACCEPTING:
            list(self.actions.values())[self.main]()
        else:
            super().handle(event)

    def draw(self, pen: Pen) -> None:
        widest = max(pen.width_of(label, theme.STRONG) for label in self.actions) / pen.scale
        width = min(
            1100, max(460 if self.non_modal else 560, (widest + 36) * len(self.actions) + 2 * self.PAD)
        )
        inner = pen.px(width) - 2 * pen.px(self.PAD)
        area = self.frame(
            pen, self.title, width, pen.height_of(self.text, theme.BODY, inner) + pen.px(self.BUTTON + 20)
        )
        pen.paragraph(self.text, area.x, area.y, inner)
        self.buttons(pen, area, self.actions, self.main)


def show_message(app: App, title: str, text: str) -> None:
    """Shows a message with an OK button."""
    app.show(ChoiceDialog(app, title, text, {"OK": None}))
