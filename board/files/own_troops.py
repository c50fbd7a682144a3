"""The troop types of a player's own that an army list or a scenario names, for any game."""

from pathlib import Path

from board.engine.referee import Referee
from board.files.game_files import files_for
from board.files.kinds import FileKind, expecting
from board.files.names import key_of
from board.files.text import read_text
from board.files.troop_records import RECORDS_SUFFIX, read_troop_records
from board.files.troop_sheets import read_types
from board.limits import TEXT_BYTES, TROOP_RECORD_BYTES
from board.table.errors import BadInput, blaming
from rules.profiles import Profile


def troop_file(folder: Path, name: str) -> Path:
    return folder / name.strip().strip('"').replace("\\", "/")


def read_own_troops(
    folder: Path, name: str, referee: Referee, input_warnings: list[str] | None = None
) -> tuple[Profile, ...]:
    """A row that only repeats one of the book's types is passed over. Adds to `input_warnings`."""
    path = troop_file(folder, name)
    book = {key_of(troop.name): troop for troop in referee.roster}
    game = files_for(referee)

    def check(troop: Profile) -> None:
        listed = book.get(key_of(troop.name), troop)
        if listed != troop and not game.is_replaceable(listed):
            raise BadInput(f'there is already a type called "{troop.name}". Give this one another name.')

    warnings: list[str] = []
    with expecting(path, FileKind.TROOPS):
        is_records = path.suffix.lower() == RECORDS_SUFFIX
        text = read_text(path, TROOP_RECORD_BYTES if is_records else TEXT_BYTES, input_warnings)
        with blaming(path):
            if is_records:
                return tuple(read_troop_records(text, referee))
            own = read_types(text, game.troop_schema(), warnings, path.parent, check)
    if input_warnings is not None:
        input_warnings += [f"{path.name}: {warning}" for warning in dict.fromkeys(warnings)]
    return tuple(troop for troop in own if book.get(key_of(troop.name)) != troop)
