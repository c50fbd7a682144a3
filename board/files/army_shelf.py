"""The army lists that a player can choose from: those bundled, and those that the player has saved."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from board.engine.referee import Referee
from board.files.armies import Army, read_army
from board.files.locations import ARMIES
from board.files.saves import file_name
from board.table.errors import BadInput


def armies_folder() -> Path:
    return ARMIES.own_folder


def saved_lists() -> list[Path]:
    return ARMIES.own()


def place_for(name: str) -> Path:
    return armies_folder() / f"{file_name(name)}.txt"


@cache
def is_bundled(key: str) -> bool:
    """Whether a key of `lists_for` names a bundled list."""
    return key in ARMIES.bundled()


def read_from_anywhere(path: Path, referee: Referee | None = None) -> Army:
    """So that it still finds any file of the player's own types once it is saved among their lists."""
    army = read_army(path, referee)
    if army.troops and path.parent.resolve() != armies_folder().resolve():
        return army._replace(troops=(path.parent / army.troops.strip('"')).resolve().as_posix())
    return army


def lists_for(referee: Referee) -> dict[str, Army]:
    """The lists that a game can field, its own first. Bundled lists go by name, and saved ones by path."""
    own, borrowed = {}, {}
    for key, path in (ARMIES.bundled() | {str(path): path for path in saved_lists()}).items():
        with suppress(BadInput):
            army = read_army(path)
            if army.referee is referee:
                own[key] = army
            elif army.referee.name in referee.also_plays:
                borrowed[key] = read_army(path, referee)
    return own | borrowed
