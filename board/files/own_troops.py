"""The troop types of a player's own that an army list or a scenario names, for any game."""

from pathlib import Path

from board.engine.referee import Referee
from board.files.creature_sheets import CreatureSchema, refereed
from board.files.kinds import FileKind, expecting
from board.files.names import key_of
from board.files.text import read_text
from board.files.troop_sheets import read_types
from board.files.troops import BookOfWarSchema, cells_of
from board.table.errors import BadInput, blaming
from rules.book_of_war.troops import BookOfWarTroop
from rules.profiles import Profile


def read_own_troops(
    folder: Path, name: str, referee: Referee, doubts: list[str] | None = None
) -> tuple[Profile, ...]:
    """A row that only repeats one of the book's types is passed over. Warnings are added to `doubts`."""
    path = folder / name.strip().strip('"').replace("\\", "/")
    book, first = {key_of(troop.name): troop for troop in referee.roster}, referee.roster[0]

    def check(troop: Profile) -> None:
        if isinstance(troop, BookOfWarTroop):
            refereed(cells_of(troop), referee)  # the lab allows any ability in either edition; a table can't
        if book.get(key_of(troop.name), troop) != troop:
            raise BadInput(f'there is already a type called "{troop.name}". Give this one another name.')

    warnings: list[str] = []
    with expecting(path, FileKind.TROOPS):
        text = read_text(path, doubts=doubts)
        with blaming(path):
            if isinstance(first, BookOfWarTroop):
                own: list[Profile] = [*read_types(text, BookOfWarSchema(first.year), warnings, check)]
            else:
                own = read_types(text, CreatureSchema(referee), warnings, check)
    if doubts is not None:
        doubts += [f"{path.name}: {warning}" for warning in dict.fromkeys(warnings)]
    return tuple(troop for troop in own if key_of(troop.name) not in book)
