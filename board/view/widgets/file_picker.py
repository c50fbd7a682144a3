"""The dialog that picks a file."""

import os
from collections.abc import Callable, Collection
from pathlib import Path

import pygame
import pygame_gui
from pygame import Event, Rect
from pygame_gui.windows import UIFileDialog

from board.files.kinds import FileKind
from board.files.locations import is_file
from board.view.app import App
from board.view.pen import Pen
from board.view.widgets.dialog import Dialog
from board.view.widgets.layer import WidgetLayer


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
    """A dialog that browses for a file, and calls `picked` with its path."""

    def __init__(
        self,
        app: App,
        title: str,
        suffixes: Collection[str],
        picked: Callable[[Path], object],
        start: Path | None = None,
    ) -> None:
        """It opens in `start`, if there is such a folder, and otherwise where the last file was picked."""
        super().__init__(app)
        self.start = str(start) if start and os.access(start, os.R_OK) else app.preferences.folder
        self.title, self.suffixes, self.picked = title, set(suffixes), picked
        self.widgets = WidgetLayer()
        self.browser: _Browser | None = None

    def _folder(self) -> str:
        """The folder being shown, or the first to show, if it still exists."""
        folder = self.browser.current_directory_path if self.browser else self.start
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
        return not escape and self.widgets.consumes(event)

    def update(self, seconds: float) -> bool:
        return self.widgets.update(seconds)

    def draw(self, pen: Pen) -> None:
        pen.surface.fill((105, 105, 105), special_flags=pygame.BLEND_RGB_MULT)
        if manager := self.widgets.rebuild_if_needed(pen):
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
        self.widgets.draw(pen)
