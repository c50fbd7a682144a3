"""A dialog that asks for one line of text, or a number."""

from collections.abc import Callable

import pygame
import pygame_gui
from pygame import Event, Rect
from pygame_gui.elements import UITextEntryLine

from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.dialog import Dialog
from board.view.widgets.layer import WidgetLayer


class TextPrompt(Dialog):
    """A dialog that asks for a line of text, and calls `typed` with it."""

    def __init__(
        self, app: App, title: str, text: str, typed: Callable[[str], object], digits: int = 0
    ) -> None:
        """With `digits`, it takes only a whole number of at most that many."""
        super().__init__(app)
        self.title, self.text, self.typed, self.digits = title, text, typed, digits
        self.widgets = WidgetLayer()
        self.line: UITextEntryLine | None = None

    @property
    def _fault(self) -> str:
        text = self.text.strip()
        sound = not self.digits or (text.isdecimal() and len(text) <= self.digits)
        return "" if sound else f"Type a whole number, of at most {self.digits} digits."

    def _accept(self) -> None:
        if not self._fault:
            self.close()
            self.typed(self.text.strip())

    def intercept(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._accept()
            return True
        escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        used = not escape and self.widgets.consumes(event)
        self.text = self.line.get_text() if self.line else self.text
        return used

    def update(self, seconds: float) -> bool:
        return self.widgets.update(seconds)

    def draw(self, pen: Pen) -> None:
        area = self.frame(pen, self.title, 560, pen.px(80 + self.BUTTON))
        field = Rect(area.topleft, (area.width, pen.px(42)))
        if manager := self.widgets.rebuild_if_needed(pen):
            self.line = text_line(manager, field, self.text)
            self.widgets.focus(self.line)
            self.line.select_range = [0, len(self.text)]
        if self.text:
            pen.text(self._fault, theme.SMALL, theme.ALARM, topleft=(field.x, field.bottom + pen.px(6)))
        self.buttons(pen, area, {"OK": None if self._fault else self._accept, "Cancel": self.close})
        self.widgets.draw(pen)


def text_line(
    manager: pygame_gui.UIManager, rect: Rect, text: str, hint: str | None = None
) -> UITextEntryLine:
    line = UITextEntryLine(rect, manager, placeholder_text=hint)
    line.set_text(text)
    line.edit_position = len(text)
    return line


def ask_number(app: App, title: str, number: int, typed: Callable[[int], object], digits: int = 6) -> None:
    app.show(TextPrompt(app, title, f"{number}", lambda text: typed(int(text)), digits))
