"""The settings, which are remembered from one run to the next."""

from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from board.files.shelves import home
from board.files.text import read_text, write_atomically
from board.table.errors import BadInput

Pixels = Annotated[int, Meta(ge=1, le=16384)]


class Preferences(Struct):
    grid: bool = True
    snap: bool = False
    presenting: bool = False
    asked: set[str] = set()
    """The kinds of question to put to the players, instead of giving the standing answer."""
    window: tuple[Pixels, Pixels] | None = None
    """With none, the window is sized to suit the desktop."""
    full_screen: bool = False
    lettering: Annotated[float, Meta(ge=1, le=1.2)] = 1.0
    """How much the type is enlarged."""
    pace: Annotated[float, Meta(ge=0.1, le=1000)] = 1.0
    """How many times their usual speed the animations run at."""

    def keep(self) -> str:
        """Returns why they could not be written, if so. They still hold until the window closes."""
        try:
            write_atomically(home() / "preferences.json", msgspec.json.encode(self))
        except BadInput as error:
            return str(error)
        return ""


def read_preferences() -> Preferences:
    """A setting that makes no sense takes its default, and the others stand."""
    try:
        written = msgspec.json.decode(read_text(home() / "preferences.json"), type=dict[str, object])
    except (BadInput, msgspec.DecodeError, RecursionError):
        return Preferences()
    preferences = Preferences()
    for field in msgspec.structs.fields(Preferences):
        with suppress(KeyError, msgspec.ValidationError):
            setattr(preferences, field.name, msgspec.convert(written[field.name], field.type))
    return preferences
