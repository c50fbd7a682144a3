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
    """Hides the whole screen until the next player is ready."""

    def __init__(self, app: App, controller: BattleController, side: Side) -> None:
        super().__init__(app)
        self.side = side
        self._lift = self.closing(lambda: controller.hand_to(side))

    def handle(self, event: Event) -> None:
        """Enter lifts it. Space does not, since it has just ended a phase and may be pressed twice."""
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._lift()

    def draw(self, pen: Pen) -> None:
        side, (x, y) = self.side, pen.surface.get_rect().center
        pen.surface.fill(theme.mix(theme.NIGHT, theme.SIDES[side], 0.25))
        crest = theme.icon("knight-banner", pen.px(150), theme.CREAM)
        pen.surface.blit(crest, crest.get_rect(midbottom=(x, y - pen.px(90))))
        pen.text(f"Hand over to {side.label}", theme.BANNER, center=(x, y - pen.px(45)))
        pen.text(f"{side.other.label}, please look away.", theme.LARGE, center=(x, y + pen.px(10)))
        button = Rect(0, 0, pen.px(340), pen.px(52)).move_to(center=(x, y + pen.px(85)))
        pen.button(
            button, f"{side.label} is ready  (Enter)", self._lift, ButtonStyle.PRIMARY, style=theme.LARGE
        )
