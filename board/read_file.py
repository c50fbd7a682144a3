"""Opening a file that a player names: its bytes within a limit, and its text in any usual encoding."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from board.limits import MEGABYTE, PACK_BYTES
from board.zips import Archive, BadZip

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "cp949": "Korean (Windows-949)",
}
"""More would spoil the guess for short files: with Windows-1250, French is taken for Polish."""
TERMINAL_CODES = bytes.maketrans(b"\x1a\x1b", b"  ")
"""An end-of-file mark or pasted colours would make chardet take a short text for binary."""
PACK_SUFFIX = ".sandtable"
"""The files in a pack are named as if it were a folder: `hill.sandtable/map/hill.tmx`."""

files_read: set[Path] = set()
"""Every file that the present command has opened, so that it can refuse to write over any of them."""


class Decoded(NamedTuple):
    text: str
    warnings: tuple[str, ...] = ()
    """About any guess that was made in reading it."""


class Unreadable(Exception):
    """Why a file cannot be read. Whoever catches it puts the file's name in front."""


class _OpenPack(NamedTuple):
    path: Path
    archive: Archive


_confinement: ContextVar[_OpenPack | None] = ContextVar("confinement", default=None)
_recorded: ContextVar[dict[Path, bytes] | None] = ContextVar("recorded", default=None)


def plain_path(path: Path) -> Path:
    """The whole path, with no `..` in it. Links are not followed."""
    return Path(os.path.normpath(path.absolute()))


def is_pack(path: Path) -> bool:
    if confinement := _confinement.get():
        return plain_path(path) == confinement.path
    return path.suffix.lower() == PACK_SUFFIX and os.path.isfile(path)  # noqa: PTH113, as Path.is_file can raise


@lru_cache(maxsize=1)
def _archive(data: bytes) -> Archive:
    try:
        return Archive(data)
    except BadZip as fault:
        raise Unreadable(str(fault)) from None


def _open_pack(path: Path) -> _OpenPack:
    return _confinement.get() or _OpenPack(plain_path(path), _archive(_bytes_on_disk(path, PACK_BYTES)))


def _pack_around(path: Path) -> Path | None:
    confinement = _confinement.get()
    return confinement.path if confinement else next(filter(is_pack, path.parents), None)


def is_in_pack(path: Path) -> bool:
    """Whether a file or a folder is looked for in a pack, instead of on the disk."""
    return is_pack(path) or _pack_around(path) is not None


@contextmanager
def confined_to(path: Path, data: bytes | None = None) -> Iterator[Path]:
    """Meanwhile no file can be read but those in a pack. Yields the path of its scenario or lesson.

    With `data`, the pack need not be on the disk.
    """
    pack = _open_pack(path) if data is None else _OpenPack(plain_path(path), _archive(data))
    try:
        main = path / pack.archive.main
    except BadZip as fault:
        raise Unreadable(str(fault)) from None
    token = _confinement.set(pack)
    try:
        yield main
    finally:
        _confinement.reset(token)


def confined_like(path: Path) -> AbstractContextManager[object]:
    """Confines reading to the pack that a file is in, if it is in one."""
    pack = _pack_around(path)
    return confined_to(pack) if pack else nullcontext()


@contextmanager
def recording() -> Iterator[dict[Path, bytes]]:
    """Yields the files that are read meanwhile, in order."""
    read: dict[Path, bytes] = {}
    token = _recorded.set(read)
    try:
        yield read
    finally:
        _recorded.reset(token)


def side_by_side(files: Mapping[Path, bytes]) -> dict[str, bytes]:
    """Files by their paths from the nearest folder that holds them all, so that their links hold."""
    near = {path: data for path, data in files.items() if path.drive == next(iter(files)).drive}
    folder = os.path.commonpath([path.parent for path in near])
    return {path.relative_to(folder).as_posix(): data for path, data in near.items()}


def bytes_of(path: Path, most: int) -> bytes:
    pack = _pack_around(path)
    data = _bytes_in_pack(_open_pack(pack), path, most) if pack else _bytes_on_disk(path, most)
    if (read := _recorded.get()) is not None:
        read[plain_path(path)] = data
    return data


def _too_large(most: int) -> Unreadable:
    return Unreadable(f"the file is larger than the limit of {most // MEGABYTE} MB")


def _bytes_in_pack(pack: _OpenPack, path: Path, most: int) -> bytes:
    if not plain_path(path).is_relative_to(pack.path):
        raise Unreadable("it is outside the pack, which may use only its own files")
    name = plain_path(path).relative_to(pack.path).as_posix()
    if (pack.archive.size_of(name) or 0) > most:
        raise _too_large(most)
    try:
        return pack.archive.read(name)
    except BadZip as fault:
        raise Unreadable(str(fault)) from None


def _bytes_on_disk(path: Path, most: int) -> bytes:
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise Unreadable(f"it is a {'folder' if stat.S_ISDIR(found.st_mode) else 'device'}, not a file")
        if found.st_size > most:
            raise _too_large(most)
        files_read.add(path.absolute())
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Unreadable("there is no such file") from None
    except OSError as error:
        raise Unreadable(f"the file can't be read: {error.strerror}") from None


def decode(data: bytes, declares_encoding: bool = False) -> Decoded:
    """The text, with its lines ended by \\n. XML that declares its encoding may be in any."""
    import chardet  # slow to import, and worker processes read no files

    encoding = chardet.detect(
        data.translate(TERMINAL_CODES),
        include_encodings=None if declares_encoding else (*UNICODE, *CODE_PAGES),
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a") if encoding else None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        raise Unreadable("this is not a text file, or it is damaged. Save it as UTF-8")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if encoding in UNICODE:
        return Decoded(text)
    taken = CODE_PAGES.get(str(encoding), encoding)
    warning = f"it is not Unicode, so it is read as {taken}. If names look wrong, save it as UTF-8."
    return Decoded(text, (warning,))
