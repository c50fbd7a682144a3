"""The list of mouse gestures and keys."""

import pygame
from pygame import Event

from board.view import theme
from board.view.pen import Pen
from board.view.widgets.dialog import Dialog

KEYS = {
    "Drag a unit": "Move it there. Drop it on an enemy to charge",
    "Shift while dragging": "Keep its facing, and never snap to a friend or an enemy",
    "W while dragging": "Set a waypoint, as a middle click does. Backspace lifts it",
    "Drag a corner handle": "Wheel the unit, or the whole of a chosen line",
    "Drag on bare table": "Choose several units. Ctrl+click adds one, Ctrl+A takes all",
    "Double-click a unit": "Choose its line, to move, wheel or dress. At 1:1, a group",
    "Point at an enemy": "The odds of attacking it. Click to attack",
    "Click a log entry": "The sum behind its dice",
    "Wheel, + and −": "Zoom. Home shows the whole table",
    "Right-drag, arrow keys": "Pan. So does scrolling sideways, or with Shift",
    "Space": "End the phase, or skip an animation",
    "Tab": "The next unit that can act",
    "Ctrl+Z, Ctrl+Y, Ctrl+S": "Undo, redo, save. A clicker's Page Up and Down go back and on",
    "R, E, G, N": "Ruler, enemy threats, grid, snapping",
    "C": "Miniatures, or flat counters",
    "M": "Sound off, or on again",
    "U, Q, B": "Both armies, the quick-reference sheet, the briefing",
    "H": "A hint: what the computer would do in your place",
    "Esc": "Cancel a drag, let go of a unit, or open the menu",
    "F5": "Presenter mode: P points, D sets the dice, W asks what if",
    "F11, F1": "Full screen, this list",
}
ROW = 30


class KeysDialog(Dialog):
    """Lists the mouse gestures and keys."""

    closes_on_outside_click = True

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_F1, pygame.K_RETURN, pygame.K_SPACE):
            self.close()
        super().handle(event)

    def draw(self, pen: Pen) -> None:
        area = self.frame(
            pen, "Mouse and keys", 740 * pen.lettering, len(KEYS) * pen.px(ROW) + pen.px(self.BUTTON + 14)
        )
        for row, (key, meaning) in enumerate(KEYS.items()):
            y = area.y + row * pen.px(ROW)
            pen.text(key, theme.STRONG, topleft=(area.x, y))
            pen.text(meaning, colour=theme.MUTED, topleft=(area.x + pen.px(215 * pen.lettering), y))
        self.buttons(pen, area, {"Close": self.close})
