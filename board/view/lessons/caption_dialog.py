"""The dialog in which a step's words are typed."""

from collections.abc import Callable

import pygame
from msgspec.structs import replace
from pygame import Event, Rect
from pygame_gui.elements import UITextEntryLine

from board.files.lessons import LONGEST_CAPTION, LONGEST_TITLE, Step
from board.files.sheets import visible
from board.view import theme
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.dialog import Dialog
from board.view.widgets.layer import WidgetLayer
from board.view.widgets.text_prompt import text_line

FIELDS = {
    "title": ("Heading", LONGEST_TITLE),
    "say": ("Caption", LONGEST_CAPTION),
    "ask": (
        "What a learner is asked to do. Leave it empty to have the lesson make the move",
        LONGEST_CAPTION,
    ),
}
ROW, PREVIEW = 76, 170


class CaptionDialog(Dialog):
    """Calls `typed` with the step as it is edited. The caption is chosen, so that typing replaces it."""

    def __init__(self, app: App, step: Step, typed: Callable[[Step], object]) -> None:
        super().__init__(app)
        self.step, self.typed, self.widgets = step, typed, WidgetLayer()
        self.texts: dict[str, str] = {key: getattr(step, key) for key in FIELDS if step.do or key != "ask"}
        self.lines: dict[str, UITextEntryLine] = {}

    @property
    def _fault(self) -> str:
        for key, text in self.texts.items():
            if len(visible(text)) > (longest := FIELDS[key][1]):
                return f"That is too long: {len(visible(text))} characters, where {longest} will fit."
        return ""

    def _accept(self) -> None:
        if not self._fault:
            self.close()
            self.typed(replace(self.step, **{key: visible(text) for key, text in self.texts.items()}))

    def intercept(self, event: Event) -> bool:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._accept()
            return True
        used = key != pygame.K_ESCAPE and self.widgets.consumes(event)
        self.texts |= {name: line.get_text() for name, line in self.lines.items()}
        return used

    def update(self, seconds: float) -> bool:
        return self.widgets.update(seconds)

    def draw(self, pen: Pen) -> None:
        area = self.frame(
            pen, "The step's words", 1100, pen.px(ROW * len(self.texts) + PREVIEW + self.BUTTON)
        )
        manager, y = self.widgets.rebuild_if_needed(pen), area.y
        for key, text in self.texts.items():
            pen.text(FIELDS[key][0], theme.SMALL, theme.MUTED, topleft=(area.x, y))
            if manager:
                self.lines[key] = text_line(
                    manager, Rect(area.x, y + pen.px(22), area.width, pen.px(42)), text
                )
            y += pen.px(ROW)
        if manager:
            self.widgets.focus(self.lines["say"])
            self.lines["say"].select_range = [0, len(self.texts["say"])]
        with pen.within(Rect(area.x, y, area.width, pen.px(PREVIEW - 10))):
            colour = theme.ALARM if self._fault else theme.CREAM
            pen.paragraph(self._fault or self.texts["say"], area.x, y, area.width, colour=colour)
        self.buttons(pen, area, {"OK": None if self._fault else self._accept, "Cancel": self.close})
        self.widgets.draw(pen)
