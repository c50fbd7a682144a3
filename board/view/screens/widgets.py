"""Ordinary widgets from pygame_gui, dressed to match, and the dialog that picks a file."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import pygame
import pygame_gui
from pygame import Event, Rect
from pygame_gui.core import UIElement
from pygame_gui.windows import UIFileDialog

from board.files.kinds import FileKind
from board.files.locations import is_file
from board.view import theme
from board.view.app import App
from board.view.keyboard import KEY_REPEAT
from board.view.pen import Pen
from board.view.screens.dialog import Dialog
from board.view.screens.widget_fonts import WidgetTheme
from board.view.window import POINTER_EVENTS

WAKEFUL = 0.6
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
    """A manager that is built afresh whenever the window's size changes, or `stale` is called."""

    def __init__(self) -> None:
        self.manager: pygame_gui.UIManager | None = None
        self._made_for: object = None
        self._shown, self._awake = False, WAKEFUL

    def stale(self) -> None:
        self._made_for = None

    def renewed(self, pen: Pen) -> pygame_gui.UIManager | None:
        """An empty manager if the widgets must be made again, and otherwise None."""
        if self._made_for == (pen.surface.get_size(), pen.lettering):
            return None
        self._made_for, self.manager = (pen.surface.get_size(), pen.lettering), new_manager(pen)
        self._shown, self._awake = False, WAKEFUL
        return self.manager

    def focus(self, element: UIElement) -> None:
        if self.manager:
            self.manager.set_focus_set(element)

    def uses(self, event: Event) -> bool:
        self._awake = WAKEFUL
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


class _Browser(UIFileDialog):
    def __init__(
        self, rect: Rect, manager: pygame_gui.UIManager, title: str, suffixes: Collection[str], folder: str
    ) -> None:
        self._suffixes = tuple(suffixes)
        super().__init__(rect, manager, title, {""}, folder, allow_existing_files_only=True)

    def update_current_file_list(self, should_try_again: bool = True) -> None:
        """Leaves out hidden files and folders, and takes a suffix in capitals too."""
        super().update_current_file_list(should_try_again)
        self.current_file_list = [entry for entry in self.current_file_list if self._is_shown(*entry)]

    def _is_shown(self, name: str, style: str) -> bool:
        wanted = style == "#directory_list_item" or name.lower().endswith(self._suffixes)
        return wanted and not name.startswith(".")


class FilePicker(Dialog):
    def __init__(
        self, app: App, title: str, suffixes: Collection[str], picked: Callable[[Path], object]
    ) -> None:
        super().__init__(app)
        self.title, self.suffixes, self.picked = title, set(suffixes), picked
        self.form = WidgetLayer()
        self.browser: _Browser | None = None

    def _folder(self) -> str:
        """The one on show, or that of the last file picked, if it is still there."""
        folder = self.browser.current_directory_path if self.browser else self.app.preferences.folder
        return folder if os.access(folder, os.R_OK) else str(Path.cwd())

    def _pick(self, path: Path) -> None:
        self.close()
        self.app.preferences.folder = str(path.absolute().parent)
        self.app.preferences.keep()
        self.picked(path)

    def take_file(self, path: Path, kind: FileKind | None) -> bool:
        wanted = path.suffix.lower() in self.suffixes
        if wanted:
            self._pick(path)
        return wanted

    def intercept(self, event: Event) -> bool:
        typed = event.type == pygame_gui.UI_TEXT_ENTRY_FINISHED and is_file(Path(event.text))
        if typed or event.type == pygame_gui.UI_FILE_DIALOG_PATH_PICKED:
            self._pick(Path(event.text))
        elif event.type == pygame_gui.UI_WINDOW_CLOSE:
            self.close()
        escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        return not escape and self.form.uses(event)

    def update(self, seconds: float) -> bool:
        return self.form.update(seconds)

    def draw(self, pen: Pen) -> None:
        pen.surface.fill((105, 105, 105), special_flags=pygame.BLEND_RGB_MULT)
        if manager := self.form.renewed(pen):
            rect = Rect(0, 0, max(520, pen.px(820)), max(340, pen.px(620))).move_to(
                center=pen.surface.get_rect().center
            )
            self.browser = picker = _Browser(rect, manager, self.title, self.suffixes, self._folder())
            picker.delete_button.hide()  # type: ignore[no-untyped-call]
            for number, button in enumerate((picker.cancel_button, picker.ok_button), start=1):
                button.set_anchors({"right": "right", "bottom": "bottom"})
                button.set_dimensions((110, 30))
                button.set_relative_position((-120 * number, -38))
                button.rebuild()  # type: ignore[no-untyped-call]
        self.form.draw(pen)
