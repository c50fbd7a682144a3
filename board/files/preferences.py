"""The settings, which are remembered from one run to the next."""

from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from board.files.guard import GuardedFile, set_aside
from board.files.locations import home, is_file
from board.files.text import read_text
from board.table.errors import BadInput

Pixels = Annotated[int, Meta(ge=1, le=16384)]


class Preferences(Struct, dict=True):
    grid: bool = True
    snap: bool = False
    counters: bool = False
    """Whether troops are drawn as flat counters, instead of as miniatures."""
    presenting: bool = False
    asked: set[str] = set()
    """The kinds of question to put to the players, instead of giving the standing answer."""
    window: tuple[Pixels, Pixels] | None = None
    """With none, the window is sized to suit the desktop."""
    full_screen: bool = False
    folder: str = ""
    """Where a file was last picked."""
    lettering: Annotated[float, Meta(ge=1, le=1.2)] = 1.0
    """How much the type is enlarged."""
    pace: Annotated[float, Meta(ge=0.1, le=1000)] = 1.0
    """How many times their usual speed the animations run at."""
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.5
    muted: bool = False

    def __post_init__(self) -> None:
        self._as_last_kept = deepcopy(asdict(self))

    def keep(self) -> str:
        """Writes the settings that were changed here, and leaves the others as the file now has them.

        Returns why they could not be written, if so. They still hold until the window closes.
        """
        settings, file = asdict(self), GuardedFile.as_it_is(_path())
        changed = {name: value for name, value in settings.items() if value != self._as_last_kept[name]}
        written = _written()
        try:
            if written is None and is_file(file.path):
                set_aside(file.path)
            file.write(msgspec.json.encode(settings | (written or {}) | changed))
        except BadInput as error:
            return str(error)
        self._as_last_kept = deepcopy(settings)
        return ""


def _path() -> Path:
    return home() / "preferences.json"


def _written() -> dict[str, object] | None:
    """What the file holds, or None if it can't be read."""
    try:
        return msgspec.json.decode(read_text(_path()), type=dict[str, object])
    except (BadInput, msgspec.DecodeError, RecursionError):
        return None


def read_preferences() -> Preferences:
    """A setting that makes no sense takes its default, and the others stand."""
    return Preferences(**_sensible(_written() or {}))


def _sensible(written: dict[str, object]) -> dict[str, Any]:
    settings = {}
    for field in msgspec.structs.fields(Preferences):
        with suppress(KeyError, msgspec.ValidationError):
            settings[field.name] = msgspec.convert(written[field.name], field.type, strict=False)
    return settings


def settings_warning() -> str:
    """What is wrong with the settings file, if anything is."""
    written = _written()
    if written is None:
        return f"{_path()} can't be read, so the usual settings apply." if is_file(_path()) else ""
    senseless = sorted(written.keys() & set(Preferences.__struct_fields__) - _sensible(written).keys())
    return (
        f"{_path()} has no usable value for {', '.join(senseless)}, so the usual applies."
        if senseless
        else ""
    )
