"""The guard on writing: a file is replaced only if it still holds what we last read or wrote."""

import hashlib
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from board.files.locations import is_file
from board.files.text import patiently, write_atomically, writing
from board.table.errors import BadInput


class FileChanged(BadInput):
    """Writing would replace something that we have not seen."""


class GuardedFile:
    """A file, with the version of it that its holder has seen.

    The version belongs to whoever edits the contents, and not to the program as a whole, because
    reading the file again for a menu does not bring the copy in hand up to date.
    """

    def __init__(self, path: Path, version: str = "") -> None:
        """With no version, the file is expected not to exist."""
        self.path, self.version = path, version

    @classmethod
    def as_it_is(cls, path: Path) -> "GuardedFile":
        """Call it before reading the file, or when the player is asked whether to replace it."""
        with suppress(OSError):
            return cls(path, _version_on_disk(path))
        return cls(path)

    def write(self, data: bytes) -> None:
        """Raises FileChanged, and leaves the file alone, if something else has written it."""
        write_atomically(self.path, data, self._check)
        self.version = _version_of(data)

    def write_or_branch(self, data: bytes) -> None:
        """For when nobody can be asked: a changed file is left alone, and a new one is begun beside it."""
        try:
            self.write(data)
        except FileChanged:
            self.path, self.version = unused_path(self.path), ""
            self.write(data)

    def remove(self) -> None:
        """Raises FileChanged as `write` does."""
        with writing(self.path):
            patiently(self._check)
            patiently(lambda: self.path.unlink(missing_ok=True))
        self.version = ""

    def _check(self) -> None:
        if _version_on_disk(self.path) not in ("", self.version):
            raise FileChanged(f"{self.path} has been changed by another program or window.")


def _version_of(data: bytes) -> str:
    """A digest, since a time of change is too coarse on some disks, and a sync program may alter it."""
    return hashlib.sha256(data).hexdigest()


def _version_on_disk(path: Path) -> str:
    return _version_of(path.read_bytes()) if is_file(path) else ""


def unused_path(path: Path) -> Path:
    """The path itself if nothing has its name, or else the first of name-2, name-3... that is free."""
    stem, numbers = path.stem, count(2)
    while os.path.lexists(path):
        path = path.with_stem(f"{stem}-{next(numbers)}")
    return path


def write_new(path: Path, data: bytes) -> Path:
    """Replaces nothing: the name is numbered if it is taken. Returns where the data went."""
    file = GuardedFile(path)
    file.write_or_branch(data)
    return file.path


def set_aside(path: Path) -> Path:
    """Renames a file of ours that can't be read, so that a new one won't replace it. Returns its new name."""
    aside = unused_path(path.with_suffix(".unreadable"))
    with writing(path):
        patiently(lambda: path.rename(aside))
    return aside
