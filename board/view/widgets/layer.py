"""Ordinary widgets from pygame_gui, dressed to match."""

from typing import Any

import pygame
import pygame_gui
from pygame import Event
from pygame_gui.core import UIElement

from board.view import theme
from board.view.keyboard import KEY_REPEAT
from board.view.pen import Pen
from board.view.widgets.fonts import WidgetTheme
from board.view.window import POINTER_EVENTS

REDRAW_SECONDS = 0.6
"""Seconds for which widgets go on being redrawn after the last event."""


def _theme(scale: float, type_size: int) -> dict[str, Any]:
    def hexed(colour: theme.Colour) -> str:
        return f"#{bytes(colour).hex()}"

    colours = {
        theme.CARD: "normal_bg disabled_bg normal_border disabled_border",
        theme.RAISED: "hovered_bg hovered_border active_border",
        theme.BRASS: "selected_bg active_bg selected_border",
        theme.NIGHT: "dark_bg disabled_dark_bg selected_text active_text",
        theme.CREAM: "normal_text hovered_text text_cursor",
        theme.FAINT: "disabled_text",
    }
    font = {
        "name": "body",
        "size": f"{type_size}",
        "regular_path": str(theme.font_path(theme.REGULAR)),
    }
    flat = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": f"{round(6 * scale)}",
        "border_width": "0",
        "shadow_width": "0",
    }
    row = {"list_item_height": f"{round(32 * scale)}", "border_width": "1", "shadow_width": "0"}
    return {
        "defaults": {
            "colours": {name: hexed(colour) for colour, names in colours.items() for name in names.split()}
        },
        "button": {"font": font, "misc": flat},
        "label": {"font": font},
        "text_entry_line": {"font": font, "misc": flat | {"padding": f"{round(10 * scale)},2"}},
        "drop_down_menu": {"misc": flat | {"open_button_width": f"{round(30 * scale)}"}},
        "selection_list": {"colours": {"normal_border": hexed(theme.BRASS)}, "misc": row},
        "selection_list.@selection_list_item": {"misc": {"shape": "rectangle"}},
        "window": {"colours": {"dark_bg": hexed(theme.PANEL), "normal_border": hexed(theme.BRASS)}},
    }


class _Manager(pygame_gui.UIManager):
    pointer = -1, -1
    """In pixels, which on a scaled screen are not the units that pygame would give."""

    def _update_mouse_position(self) -> None:
        self.mouse_position = self.pointer

    def process_events(self, event: Event) -> bool:
        if event.type in POINTER_EVENTS:
            self.pointer = event.pos
        return bool(super().process_events(event))

    def create_new_theme(self, theme_path: Any = None) -> WidgetTheme:
        dress = WidgetTheme(self.resource_loader, self.get_locale())  # type: ignore[no-untyped-call]
        dress.load_theme(theme_path)
        return dress


def new_manager(pen: Pen) -> pygame_gui.UIManager:
    dress = _theme(pen.scale, pen.type_size(theme.BODY))
    return _Manager(pen.surface.get_size(), dress, enable_live_theme_updates=False)


class WidgetLayer:
    """A screen's pygame_gui widgets. They are rebuilt after a resize, or a call of `invalidate`."""

    def __init__(self) -> None:
        self.manager: pygame_gui.UIManager | None = None
        self._made_for: object = None
        self._shown, self._awake = False, REDRAW_SECONDS

    def invalidate(self) -> None:
        self._made_for = None

    def rebuild_if_needed(self, pen: Pen) -> pygame_gui.UIManager | None:
        """Returns a new, empty manager if the widgets must be built again, and otherwise None."""
        if self._made_for == (pen.surface.get_size(), pen.lettering):
            return None
        self._made_for, self.manager = (pen.surface.get_size(), pen.lettering), new_manager(pen)
        self._shown, self._awake = False, REDRAW_SECONDS
        return self.manager

    def focus(self, element: UIElement) -> None:
        if self.manager:
            self.manager.set_focus_set(element)

    def consumes(self, event: Event) -> bool:
        self._awake = REDRAW_SECONDS
        if event.type == KEY_REPEAT and event.key not in (pygame.K_RETURN, pygame.K_KP_ENTER):
            event = Event(pygame.KEYDOWN, event.dict)
        return self.manager is not None and self.manager.process_events(event)

    def update(self, seconds: float) -> bool:
        if self.manager:
            self.manager.update(seconds)
        self._awake -= min(seconds, 0.1)  # a long wait for input is not time spent awake
        return (
            self._awake > 0 or any(pygame.mouse.get_pressed()) or pygame.key.get_pressed()[pygame.K_BACKSPACE]
        )

    def draw(self, pen: Pen) -> None:
        if self.manager:
            if not self._shown:  # new widgets are not drawn until they have been updated
                self.manager.update(0)
                self._shown = True
            self.manager.draw_ui(pen.surface)
