"""Reading the files in a pack, which is a zip, in memory and within limits."""

import io
import unicodedata
import zipfile
import zlib
from pathlib import PurePosixPath

from board import limits

ENTRY_MARK = b"PK\x01\x02"
"""It begins each entry in a zip's directory."""
FAULTS = zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError, OSError


class BadZip(Exception):
    """Why a pack, or a file in it, cannot be read."""


def _key(name: str) -> str:
    """Systems differ in their slashes, in the case of letters and in how they store accents."""
    return unicodedata.normalize("NFC", name.replace("\\", "/")).casefold()


class Archive:
    def __init__(self, data: bytes) -> None:
        if data.count(ENTRY_MARK) > limits.PACK_FILES:
            raise BadZip(f"a pack holds at most {limits.PACK_FILES:,} files")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except FAULTS:
            raise BadZip("it is not a whole zip file. It may have been cut short in sending") from None
        entries = [entry for entry in self._zip.infolist() if not entry.filename.endswith("/")]
        if sum(entry.file_size for entry in entries) > limits.PACK_CONTENT_BYTES:
            raise BadZip(
                f"it unpacks to more than the limit of {limits.PACK_CONTENT_BYTES // limits.MEGABYTE} MB"
            )
        self._entries = {_key(entry.filename): entry for entry in entries}
        self._entries |= {entry.filename: entry for entry in entries}

    @property
    def main(self) -> str:
        """The name of its scenario or lesson: the one TOML file that is in the fewest folders."""
        names = {PurePosixPath(entry.filename.replace("\\", "/")) for entry in self._entries.values()}
        plain = [
            name
            for name in names
            if name.suffix.lower() == ".toml"
            and not any(part[0] in "./" or ":" in part for part in name.parts)
        ]
        if not plain:
            raise BadZip("it holds no scenario or lesson, which would be a .toml file")
        first, *others = sorted(plain, key=lambda name: (len(name.parts), name))
        if others and len(others[0].parts) == len(first.parts):
            raise BadZip(f"it holds both {first.name!r} and {others[0].name!r}, and may hold only one")
        return str(first)

    def size_of(self, name: str) -> int | None:
        """None if it has no such file."""
        entry = self._entry(name)
        return entry.file_size if entry else None

    def _entry(self, name: str) -> zipfile.ZipInfo | None:
        return self._entries.get(name) or self._entries.get(_key(name))

    def read(self, name: str) -> bytes:
        entry = self._entry(name)
        if entry is None:
            raise BadZip("there is no such file in the pack")
        if entry.flag_bits & 1:
            raise BadZip("it is locked with a password")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadZip("it is compressed in an unusual way. Zip it again with the usual settings")
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)
        except FAULTS:
            raise BadZip("it is damaged") from None
