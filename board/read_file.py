"""Opening a file that a player names: its bytes within a limit, and its text in any usual encoding."""

import stat
from pathlib import Path
from typing import NamedTuple

from board.limits import MEGABYTE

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

files_read: set[Path] = set()
"""Every file that the present command has opened, so that it can refuse to write over any of them."""


class Decoded(NamedTuple):
    text: str
    warnings: tuple[str, ...] = ()
    """About any guess that was made in reading it."""


class Unreadable(Exception):
    """Why a file cannot be read. Whoever catches it puts the file's name in front."""


def bytes_of(path: Path, most: int) -> bytes:
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise Unreadable(f"it is a {'folder' if stat.S_ISDIR(found.st_mode) else 'device'}, not a file")
        if found.st_size > most:
            raise Unreadable(f"the file is larger than the limit of {most // MEGABYTE} MB")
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
