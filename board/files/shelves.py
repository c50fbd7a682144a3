"""Where things are kept: what is bundled with the program, and the player's own folder."""

import os
import re
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import platformdirs

from board.table.errors import BadInput


def home() -> Path:
    return Path(os.environ.get("SANDTABLE_HOME") or platformdirs.user_data_dir("sand-table", appauthor=False))


class Shelf(NamedTuple):
    """One kind of file that can be given by name."""

    noun: str
    package: str
    folder: str
    suffixes: tuple[str, ...]

    def bundled(self) -> dict[str, Path]:
        folder = Path(str(files(self.package).joinpath(self.folder)))
        return {path.stem: path for path in sorted(folder.iterdir()) if path.suffix in self.suffixes}

    def lookup(self, name: str, beside: Path = Path()) -> Path | None:
        """A file if there is one of that name, and otherwise a bundled one, or one of the player's own."""
        key = "-".join(name.lower().replace("_", " ").split())
        places = [beside / name.replace("\\", "/"), self.bundled().get(key)]
        if self.folder:
            places += [home() / self.folder / f"{stem}{it}" for stem in (name, key) for it in self.suffixes]
        return next((it for it in places if it and is_file(it)), None)

    def find(self, name: str, beside: Path = Path()) -> Path:
        if found := self.lookup(name, beside):
            return found
        if not name.isprintable():
            raise BadInput(f"there is no {self.noun} called {name!r}. In a path, write / for each \\.")
        if os.path.isdir(path := beside / name):  # noqa: PTH112, as Path.is_dir can raise
            raise BadInput(f"{path}: it is a folder, not a file.")
        if re.search(r"[./\\]", name):
            raise BadInput(f"{path}: there is no such file.")
        raise BadInput(
            f"{path}: there is no such file or bundled {self.noun}. Bundled: {', '.join(self.bundled())}."
        )


def is_file(path: Path) -> bool:
    """False, rather than an error, for a name that the system cannot hold."""
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


MAPS = Shelf("map", "maps", "", (".tmx", ".tmj"))
ARMIES = Shelf("army", "assets", "armies", (".txt", ".csv"))
SCENARIOS = Shelf("scenario", "assets", "scenarios", (".toml",))
