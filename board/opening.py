"""Opening a file that a player names: its bytes within a limit, and its text in any usual encoding."""

import codecs
import stat
from contextlib import suppress
from pathlib import Path

from board.limits import MEGABYTE

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Unreadable(Exception):
    """Why a file cannot be read. Whoever catches it puts the file's name in front."""


def bytes_of(path: Path, most: int) -> bytes:
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise Unreadable(f"it is a {'folder' if stat.S_ISDIR(found.st_mode) else 'device'}, not a file")
        if found.st_size > most:
            raise Unreadable(f"the file is larger than the limit of {most // MEGABYTE} MB")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Unreadable("there is no such file") from None
    except OSError as error:
        raise Unreadable(f"the file can't be read: {error.strerror}") from None


def text_of(data: bytes, declared: str = "utf-8") -> str:
    """Unicode, or else what the file declares, or else Windows-1252; with any line endings."""
    encodings = [name for mark, name in MARKS.items() if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings or ("utf-8", declared, "cp1252"):
        with suppress(UnicodeError, LookupError):
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Unreadable("this is not a text file in UTF-8, UTF-16 or Windows-1252")
