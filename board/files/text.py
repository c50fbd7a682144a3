"""Reading files as people really keep them, and writing them so that nothing is lost."""

import errno
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from board.files.workbooks import is_workbook, sheet_as_csv
from board.limits import TEXT_BYTES
from board.read_file import Unreadable, bytes_of, confined_to, decode, is_pack
from board.table.errors import BadInput

SAVED_AS = {
    ".numbers": "a Numbers workbook. Export it as xlsx or CSV",
    **dict.fromkeys((".docx", ".doc", ".odt", ".pages", ".rtf"), "a document. Save it as plain text"),
}
SCRATCH = ".sand-table-{}.part"
STALE = 3600
"""The seconds after which a scratch file must have been left by a program that was killed."""
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
"""The seconds between tries at a file that another program has open."""
IN_USE = (5, 32, 33)
"""Windows' error numbers for such a file."""


def read_text(path: Path, most_bytes: int = TEXT_BYTES, input_warnings: list[str] | None = None) -> str:
    """A workbook is read as CSV. Warnings, such as of a guessed encoding, are added to `input_warnings`."""
    try:
        if saved_as := SAVED_AS.get(path.suffix.lower()):
            raise Unreadable(f"this is {saved_as}")
        data = bytes_of(path, most_bytes)
        text, warnings = sheet_as_csv(data) if is_workbook(data) else decode(data)
        if text.startswith("{\\rtf"):
            raise Unreadable(f"this is {SAVED_AS['.rtf']}")
    except Unreadable as fault:
        raise BadInput(f"{path}: {fault}.") from None
    if input_warnings is not None:
        input_warnings += [f"{path.name}: {warning}" for warning in warnings]
    return text


@contextmanager
def opened(path: Path) -> Iterator[Path]:
    """Yields a plain file itself, or a pack's scenario or lesson. Then only the pack can be read."""
    with ExitStack() as stack:
        try:
            main = stack.enter_context(confined_to(path)) if is_pack(path) else path
        except Unreadable as fault:
            raise BadInput(f"{path}: {fault}.") from None
        yield main


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Gives the system's errors in plain words."""
    try:
        yield
    except (FileExistsError, NotADirectoryError):
        raise BadInput(f"{path}: can't be written: a file has the name of one of its folders.") from None
    except OSError as error:
        cause = "the disk is full" if error.errno == errno.ENOSPC else (error.strerror or str(error)).lower()
        if getattr(error, "winerror", None) in IN_USE:
            cause = "another program has it open, or access to it is denied"
        raise BadInput(f"{path}: can't be written: {cause}.") from None
    except ValueError:
        raise BadInput(f"{path}: can't be written: no file can have that name.") from None


def patiently(change: Callable[[], object]) -> None:
    """Tries again for a while: Windows refuses to change a file that a virus scanner, say, is reading."""
    for pause in PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


@contextmanager
def _scratch_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """A name for a new file, and the file beside it that it may replace. A link is followed."""
    with writing(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise BadInput(f"{path}: can't be written: it is a {'folder' if target.is_dir() else 'device'}.")
        if target.exists() and not os.access(target, os.W_OK):
            raise BadInput(f"{path}: can't be written: it is read-only.")
        target.parent.mkdir(parents=True, exist_ok=True)
        # Not from tempfile, whose files only their owner can read.
        scratch = target.with_name(SCRATCH.format(uuid.uuid4().hex))
        try:
            yield scratch, target
        finally:
            with suppress(OSError):
                scratch.unlink()


def check_writable(path: Path) -> None:
    """Raises BadInput if a file can't be written, so that no long work is done for it."""
    with _scratch_for(path) as (scratch, _):
        scratch.write_bytes(b"?")


def write_atomically(path: Path, data: bytes, check: Callable[[], None] = lambda: None) -> None:
    """Whatever happens, the file holds either all of the new data or what it held before.

    `check` is called at the last moment, and may raise. A file that anyone else may edit is written
    through `guard.GuardedFile`, which supplies it.
    """
    with _scratch_for(path) as (scratch, target):
        _sweep(target.parent)
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, scratch)

        def replace() -> None:
            check()
            scratch.replace(target)

        patiently(replace)


def _sweep(folder: Path) -> None:
    with suppress(OSError):
        for path in folder.glob(SCRATCH.format("*")):
            if path.stat().st_mtime < time.time() - STALE:
                path.unlink()
