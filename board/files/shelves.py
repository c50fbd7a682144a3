"""Where things are kept: what is bundled with the program, and the player's own folder."""

import os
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

    def find(self, name: str, beside: Path = Path()) -> Path:
        """A file if there is one of that name, and otherwise a bundled one, or one of the player's own."""
        path = beside / name.replace("\\", "/")
        if is_file(path):
            return path
        bundled = self.bundled()
        if (key := "-".join(name.lower().replace("_", " ").split())) in bundled:
            return bundled[key]
        kept = (home() / self.folder / f"{stem}{suffix}" for stem in (name, key) for suffix in self.suffixes)
        if self.folder and (found := next(filter(is_file, kept), None)):
            return found
        raise BadInput(
            f"{path}: there is no such file or bundled {self.noun}. Bundled: {', '.join(bundled)}."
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
