"""The editor's first tab: the size of the table, and its terrain."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Event

from board.editor.draft import ScenarioDraft
from board.files.locations import MAPS
from board.files.scenarios import find_map
from board.view.app import App
from board.view.editor.tab import EditorForm, EditorTab
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table_tools.terrain_tools import TerrainTools
from board.view.widgets.file_picker import FilePicker
from board.view.widgets.list_dialog import ListDialog, ListItem
from board.view.widgets.messages import show_messages

SIZE_STEP = 6
"""Inches."""


def title_of(path: Path) -> str:
    return path.stem.replace("-", " ").capitalize()


class TerrainTab(EditorTab):
    name = "Terrain"

    def __init__(self, app: App, draft: ScenarioDraft, camera: Callable[[], Camera]) -> None:
        super().__init__(app, draft, camera)
        self.tools = TerrainTools(app, camera, lambda: draft.terrain, draft.set_terrain)

    @property
    def hint(self) -> str:
        return self.tools.hint

    def put_down(self) -> None:
        self.tools.put_down()

    def intercept(self, event: Event) -> bool:
        return self.tools.intercept(event)

    def handle(self, event: Event) -> bool:
        return self.tools.handle(event)

    def draw_on_table(self, pen: Pen) -> None:
        self.tools.draw_on_table(pen)

    def use_map(self, path: Path) -> None:
        def read() -> None:
            reading = find_map(str(path))
            self.draft.use_table(reading.terrain, path.absolute())
            show_messages(self.app, "Please check this map", reading.warnings)

        self.attempt(read)

    def _choose_map(self) -> None:
        shelves = {"Your maps": MAPS.own(), "Bundled maps": list(MAPS.bundled().values())}
        items = [
            ListItem(title_of(path), partial(self.use_map, path), heading=heading)
            for heading, paths in shelves.items()
            for path in paths
        ]
        picker = FilePicker(self.app, "Open a map", MAPS.suffixes, self.use_map)
        self.app.show(
            ListDialog(self.app, "Use a map", items, {"From a file…": partial(self.app.show, picker)})
        )

    def _roll(self) -> None:
        self.attempt(partial(self.draft.roll_terrain, secrets.randbelow(1_000_000)))

    def fill(self, form: EditorForm) -> None:
        terrain, resize = self.draft.terrain, self.draft.resize
        form.y = self.tools.draw_palette(form.pen, form.area.move_to(y=form.y))
        form.heading("The table")
        width, height = terrain.width, terrain.height
        form.number("Width", "inches across", round(width), lambda inches: resize(inches, height), SIZE_STEP)
        form.number("Depth", "inches deep", round(height), partial(resize, width), SIZE_STEP)
        form.buttons({"Roll terrain": self._roll, "Use a map…": self._choose_map})
