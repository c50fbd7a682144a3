"""The curtain that covers the table while one player hands it to the other."""

import pygame
from pygame import Event, Rect

from board.table.sides import Side
from board.view import theme
from board.view.app import App
from board.view.battle.controller import BattleController
from board.view.pen import ButtonStyle, Pen
from board.view.widgets.dialog import Dialog


class Curtain(Dialog):
    """Hides the whole screen until the next player is ready; with no side, until both are."""

    def __init__(self, app: App, controller: BattleController, side: Side | None) -> None:
        super().__init__(app)
        self.controller, self.side = controller, side
        self._lift = self.closing(self._hand_over)

    def _hand_over(self) -> None:
        if self.side:
            self.controller.hand_to(self.side)

    def _do_without(self) -> None:
        self.controller.curtains_orders = False
        self._lift()

    def handle(self, event: Event) -> None:
        """Enter lifts it. Space does not, since it has just ended a phase and may be pressed twice."""
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._lift()

    def draw(self, pen: Pen) -> None:
        side, (x, y) = self.side, pen.surface.get_rect().center
        pen.surface.fill(theme.mix(theme.NIGHT, theme.SIDES[side], 0.25))
        crest = theme.icon("knight-banner", pen.px(150), theme.CREAM)
        pen.surface.blit(crest, crest.get_rect(midbottom=(x, y - pen.px(90))))
        title, request, ready = "The orders are sealed", "Both players may look now.", "Open the orders"
        if side:
            title = f"{side.label} writes orders" if self.controller.writing else f"Hand over to {side.label}"
            request, ready = f"{side.other.label}, please look away.", f"{side.label} is ready"
        pen.text(title, theme.BANNER, center=(x, y - pen.px(45)))
        pen.text(request, theme.LARGE, center=(x, y + pen.px(10)))
        button = Rect(0, 0, pen.px(340), pen.px(52)).move_to(center=(x, y + pen.px(85)))
        pen.button(button, f"{ready}  (Enter)", self._lift, ButtonStyle.PRIMARY, style=theme.LARGE)
        if side and self.controller.writing and self.controller.curtains_orders:
            tip = "For teaching, or one person playing both sides. It lasts until this battle is closed"
            below = button.move(0, pen.px(80)).inflate(-pen.px(60), -pen.px(16))
            pen.button(below, "Write without the curtain", self._do_without, ButtonStyle.PLAIN, tip)
