"""The editor's first tab: the size of the table, and its terrain."""

import secrets
from functools import partial
from pathlib import Path

from board.files.locations import MAPS
from board.files.scenarios import find_map
from board.view.editor.palette_tab import PaletteTab
from board.view.editor.tab import EditorForm
from board.view.table_tools.palettes import COUNTRY
from board.view.widgets.file_picker import FilePicker
from board.view.widgets.list_dialog import ListDialog, ListItem
from board.view.widgets.messages import show_messages

SIZE_STEP = 6
"""Inches."""


def title_of(path: Path) -> str:
    return path.stem.replace("-", " ").capitalize()


class TerrainTab(PaletteTab):
    name = "Terrain"
    items = COUNTRY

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
        self.fill_palette(form, 4)
        form.heading("The table")
        width, height = terrain.width, terrain.height
        form.number("Width", "inches across", round(width), lambda inches: resize(inches, height), SIZE_STEP)
        form.number("Depth", "inches deep", round(height), partial(resize, width), SIZE_STEP)
        form.buttons({"Roll terrain": self._roll, "Use a map…": self._choose_map})
