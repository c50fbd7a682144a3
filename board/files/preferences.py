"""The few switches that are remembered from one run to the next."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from board.files.shelves import home
from board.files.text import read_bytes, write_atomically
from board.table.errors import BadInput


class Preferences(Struct):
    grid: bool = True
    snap: bool = False
    presenting: bool = False
    asked: set[str] = set()
    """The kinds of question to put to the players, instead of giving the standing answer."""

    def keep(self) -> None:
        with suppress(BadInput):  # they still hold until the window closes
            write_atomically(home() / "preferences.json", msgspec.json.encode(self))


def read_preferences() -> Preferences:
    try:
        return msgspec.json.decode(read_bytes(home() / "preferences.json", 1), type=Preferences)
    except (BadInput, msgspec.DecodeError):
        return Preferences()
