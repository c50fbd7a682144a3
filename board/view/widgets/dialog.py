"""Boxes that open over a screen."""

from collections.abc import Mapping

import pygame
from pygame import Event, Rect

from board.view import theme
from board.view.app import App, Screen
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback


class Dialog(Screen):
    is_dialog = True
    PAD = 24
    BUTTON = 40

    def close(self) -> None:
        self.app.close(self)

    def intercept(self, event: Event) -> bool:
        """The table can still be zoomed and panned behind a question about it. Esc and undo work too."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if self.aside and (
            key in (pygame.K_ESCAPE, pygame.K_z) or event.type in (pygame.MOUSEWHEEL, pygame.MOUSEMOTION)
        ):
            self.app.screens[0].handle(event)
        return False

    def update(self, seconds: float) -> bool:
        return self.aside and self.app.screens[0].idle(seconds)

    def closing(self, deed: Callback | None) -> Callback:
        def close_and_do() -> None:
            self.close()
            if deed:
                deed()

        return close_and_do

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and not self.aside:
            self.close()

    def frame(self, pen: Pen, title: str, width: float, height: int) -> Rect:
        """Draws the box and returns the room under its title. `height` is in pixels, but `width` is not."""
        pad, screen = pen.px(self.PAD), pen.surface.get_rect()
        rect = Rect(0, 0, pen.px(width), height + pen.px(64) + pad).move_to(center=screen.center)
        if self.aside:
            rect = self.app.screens[0].clear_spot(rect).clamp(screen)
        else:
            pen.surface.fill((105, 105, 105), special_flags=pygame.BLEND_RGB_MULT)
        pen.box(rect, theme.PANEL, radius=12, rim=theme.BRASS)
        pen.hotspot(rect, title, None)
        pen.text(
            title, theme.TITLE, theme.BRASS, rect.width - 2 * pad, midleft=(rect.x + pad, rect.y + pen.px(35))
        )
        return Rect(rect.x + pad, rect.y + pen.px(64), rect.width - 2 * pad, height)

    def buttons(
        self, pen: Pen, area: Rect, deeds: Mapping[str, Callback | None], main: int | None = 0
    ) -> None:
        """A row along the bottom."""
        row = Rect(area.x, area.bottom - pen.px(self.BUTTON), area.width, pen.px(self.BUTTON))
        cells = pen.columns(row, len(deeds), gap=10)
        for number, (label, deed) in enumerate(deeds.items()):
            pen.button(
                cells[number], label, deed, ButtonStyle.PRIMARY if number == main else ButtonStyle.RAISED
            )


class Choice(Dialog):
    """A message with buttons. Enter or Space takes the main one."""

    ACCEPTING: tuple[int, ...] = pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        deeds: Mapping[str, Callback | None],
        aside: bool = False,
        main: int = 0,
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.aside, self.main = title, text, aside, main
        self.deeds = {label: self.closing(deed) for label, deed in deeds.items()}

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in self.ACCEPTING:
            list(self.deeds.values())[self.main]()
        else:
            super().handle(event)

    def draw(self, pen: Pen) -> None:
        widest = max(pen.width_of(label, theme.STRONG) for label in self.deeds) / pen.scale
        width = min(1100, max(460 if self.aside else 560, (widest + 36) * len(self.deeds) + 2 * self.PAD))
        inner = pen.px(width) - 2 * pen.px(self.PAD)
        area = self.frame(
            pen, self.title, width, pen.height_of(self.text, theme.BODY, inner) + pen.px(self.BUTTON + 20)
        )
        pen.paragraph(self.text, area.x, area.y, inner)
        self.buttons(pen, area, self.deeds, self.main)


def tell(app: App, title: str, text: str) -> None:
    app.show(Choice(app, title, text, {"OK": None}))
