"""The troop types of a player's own that an army list or a scenario names, for any game."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from board.engine.referee import Referee
from board.files.conversions import converted_types, needs_converting
from board.files.game_files import files_for
from board.files.kinds import FileKind, expecting
from board.files.names import key_of
from board.files.text import read_text
from board.files.troop_records import RECORDS_SUFFIX, read_troop_records
from board.files.troop_sheets import TroopSchema, TroopType, read_types
from board.limits import TROOP_RECORD_BYTES
from board.table.errors import BadInput, blaming
from rules.profiles import Profile


def troop_file(folder: Path, name: str) -> Path:
    return folder / name.strip().strip('"').replace("\\", "/")


def read_troop_file(
    path: Path,
    schema: TroopSchema[TroopType],
    input_warnings: list[str],
    check: Callable[[TroopType], object] = lambda troop: None,
) -> list[TroopType]:
    """A sheet in the game's own columns, or D&D stat blocks. `check` may refuse a type of the first kind."""
    warnings: list[str] = []
    with expecting(path, FileKind.TROOPS):
        text = read_text(path, input_warnings=input_warnings)
        with blaming(path):
            troops = _types_in(text, schema, warnings, path.parent, check)
    input_warnings += [f"{path.name}: {warning}" for warning in dict.fromkeys(warnings)]
    return troops


def _types_in(
    text: str,
    schema: TroopSchema[TroopType],
    warnings: list[str],
    folder: Path,
    check: Callable[[TroopType], object],
) -> list[TroopType]:
    if needs_converting(text, schema):
        return converted_types(text, schema, warnings)
    return read_types(text, schema, warnings, folder, check)


def read_own_troops(
    folder: Path, name: str, referee: Referee, input_warnings: list[str] | None = None
) -> tuple[Profile, ...]:
    """A row that only repeats one of the book's types is passed over. Adds to `input_warnings`.

    A converted creature takes the place of any of the book's that has its name.
    """
    path, input_warnings = troop_file(folder, name), [] if input_warnings is None else input_warnings
    if path.suffix.lower() == RECORDS_SUFFIX:
        with expecting(path, FileKind.TROOPS):
            text = read_text(path, TROOP_RECORD_BYTES, input_warnings)
            with blaming(path):
                return tuple(read_troop_records(text, referee))
    schema = files_for(referee).troop_schema()
    return _priced(referee, read_troop_file(path, schema, input_warnings, partial(_check_name, referee)))


def parse_own_troops(text: str, folder: Path, referee: Referee, warnings: list[str]) -> tuple[Profile, ...]:
    """The same, from the text of a troop file."""
    if text.lstrip().startswith("{"):
        return tuple(read_troop_records(text, referee))
    schema = files_for(referee).troop_schema()
    return _priced(referee, _types_in(text, schema, warnings, folder, partial(_check_name, referee)))


@cache
def _book(referee: Referee) -> dict[str, Profile]:
    return {key_of(troop.name): troop for troop in referee.roster}


def may_replace(referee: Referee, listed: Profile, troop: Profile) -> bool:
    """Whether a type of the player's own may have the name of one of the book's."""
    return bool(troop.stat_block) or files_for(referee).is_replaceable(listed)


def _check_name(referee: Referee, troop: Profile) -> None:
    listed = _book(referee).get(key_of(troop.name), troop)
    if listed != troop and not may_replace(referee, listed, troop):
        raise BadInput(f'there is already a type called "{troop.name}". Give this one another name.')


def _priced(referee: Referee, own: Sequence[Profile]) -> tuple[Profile, ...]:
    """Without any that only repeats one of the book's."""
    new = (troop for troop in own if _book(referee).get(key_of(troop.name)) != troop)
    return tuple(map(files_for(referee).priced, new))
