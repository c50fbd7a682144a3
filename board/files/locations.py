"""Where things are kept: what is bundled with the program, and the player's own folder."""

import os
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import platformdirs

from board.files.workbooks import SHEET_SUFFIXES
from board.read_file import PACK_SUFFIX, is_in_pack
from board.table.errors import BadInput

BUNDLED = "bundled:"
"""Before a name, it asks for the bundled file even if the player has one of that name."""


def home() -> Path:
    return Path(os.environ.get("SANDTABLE_HOME") or platformdirs.user_data_dir("sand-table", appauthor=False))


class Location(NamedTuple):
    """One kind of file that can be given by name."""

    noun: str
    package: str
    folder: str
    suffixes: tuple[str, ...]

    def bundled(self) -> dict[str, Path]:
        folder = Path(str(files(self.package).joinpath(self.folder)))
        return {path.stem: path for path in sorted(folder.iterdir()) if path.suffix in self.suffixes}

    @property
    def own_folder(self) -> Path:
        return home() / (self.folder or self.package)

    def own(self) -> list[Path]:
        """The player's files of this kind."""
        with suppress(OSError):
            paths = sorted(self.own_folder.iterdir())
            return [path for path in paths if path.suffix.lower() in self.suffixes and is_file(path)]
        return []

    def lookup(self, name: str, beside: Path = Path()) -> Path | None:
        """A file if there is one of that name, or else one of the player's own, or else a bundled one."""
        if is_in_pack(beside):
            return beside / name.replace("\\", "/")
        if name.startswith(BUNDLED):
            return self.bundled().get(_key(name.removeprefix(BUNDLED)))
        key = _key(name)
        places = [beside / name.replace("\\", "/")]
        if not is_bundled_folder(beside):  # a ready battle or lesson is the same for everyone
            places += [
                self.own_folder / f"{stem}{suffix}" for stem in (name, key) for suffix in self.suffixes
            ]
            places += [path for path in self.own() if _key(path.stem) == key]
        return next(filter(is_file, places), self.bundled().get(key))

    def name_of(self, path: Path) -> str:
        """The shortest name by which a bundled file, or one of the player's own, is found."""
        names = path.stem, f"{BUNDLED}{path.stem}"
        return next((name for name in names if self.lookup(name) == path), str(path))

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


def _key(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def is_bundled_folder(folder: Path) -> bool:
    return folder.resolve().is_relative_to(Path(str(files("assets"))).resolve())


def is_file(path: Path) -> bool:
    """False, rather than an error, for a name that the system cannot hold."""
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


MAPS = Location("map", "maps", "", (".tmx", ".tmj"))
ARMIES = Location("army", "assets", "armies", (".txt", *SHEET_SUFFIXES))
SCENARIOS = Location("scenario", "assets", "scenarios", (".toml", PACK_SUFFIX))
