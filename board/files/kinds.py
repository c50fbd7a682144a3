"""Telling one kind of file from another by what it holds, whether or not it is sound."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

from board.files.text import opened, read_text
from board.limits import SAVE_BYTES, TEXT_BYTES
from board.table.errors import BadInput
from rules import words

SAVE_MARK = "sand-table-save"
JOUST_MARK = "sand-table-joust"


class FileKind(StrEnum):
    SAVE = "save"
    JOUST = "saved joust"
    MAP = "map"
    LESSON = "lesson"
    SCENARIO = "scenario"
    ARMY = "army list"
    TROOPS = "troop file"


SIGNS = {
    FileKind.LESSON: r"\[\[steps\]\]",
    FileKind.SCENARIO: r"\[(red|blue)\]|(name|rules|map) *=",
    FileKind.ARMY: r"(name|rules|budget):|\d+ ?x? +[a-z]|(?=.*\btype\b).*\bfigures\b",
    FileKind.TROOPS: r"(?=.*\b(cost|points)\b).*[,;\t]\W?move\b",
}
"""How a line begins, in a file of each kind that is neither JSON nor XML."""
STAT_BLOCK_SIGN = re.compile(r"(?=.*\bac\b).*\bhd\b|(hit dice|hd):? *\d")
"""A line of a stat block, or the header of a sheet of them."""
NAMES_OTHER_FILES = re.compile(r"(rules|budget|troops):|\[|\w+ *=")
"""A line of a list, a scenario or a lesson, which may quote a stat block."""


def _kind(text: str) -> FileKind | None:
    opening = text[:1000].lstrip()[:1]
    if opening == "{":
        if SAVE_MARK not in text and JOUST_MARK in text:
            return FileKind.JOUST
        return FileKind.SAVE if SAVE_MARK in text else FileKind.MAP if '"tilewidth"' in text else None
    if opening == "<":
        return FileKind.MAP if "<map" in text[:1000] else None
    lines = [line[:200].strip().lower() for line in text[:TEXT_BYTES].split("\n")]
    if any(map(STAT_BLOCK_SIGN.match, lines[:40])) and not any(map(NAMES_OTHER_FILES.match, lines)):
        return FileKind.TROOPS
    return next((kind for kind, sign in SIGNS.items() if any(map(re.compile(sign).match, lines))), None)


def kind_of(path: Path, input_warnings: list[str] | None = None) -> FileKind | None:
    """None if it is no kind that is known, or cannot be read."""
    try:
        with opened(path) as main:
            return _kind(read_text(main, SAVE_BYTES if main is path else TEXT_BYTES, input_warnings))
    except BadInput:
        return None


@contextmanager
def expecting(path: Path, *kinds: FileKind) -> Iterator[None]:
    """When a reader fails on a file that is plainly of none of these kinds, says that instead.

    Any other fault is told with the guesses made in opening the file, which may be its cause.
    """
    try:
        yield
    except BadInput as error:
        guesses: list[str] = []
        if (found := kind_of(path, guesses)) and found not in kinds:
            raise BadInput(f"{path}: this is {words.one(found)}, not {words.one(kinds[0])}.") from None
        raise BadInput(*error.lines, *guesses) from None
