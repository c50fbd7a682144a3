"""Reading and writing files as people really keep them."""

import codecs
import os
import uuid
from contextlib import suppress
from pathlib import Path

from board.table.errors import BadInput

MEGABYTE = 1_000_000


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except FileNotFoundError:
        raise BadInput(f"{path}: there is no such file.") from None
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else error.strerror
        raise BadInput(f"{path}: can't be read: {cause}.") from None
    if len(data) > megabytes * MEGABYTE:
        raise BadInput(f"{path}: is larger than the limit of {megabytes} MB.")
    return data


def read_text(path: Path, megabytes: int = 1) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line endings."""
    data = read_bytes(path, megabytes)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{path}: is not a text file.")


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, the file holds either all of the new data or what it held before."""
    # Not from tempfile, whose files only their owner can read.
    scratch = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        raise BadInput(f"{path}: can't be written: {error.strerror}.") from None
