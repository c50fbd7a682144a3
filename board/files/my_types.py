"""The one store of the player's own troop types, which the builder, the editor and the lab all use.

Each game has a troop file there. A list or a scenario may name its types as it does the book's, except for
one whose name already means something in the book: that one counts only in the lab.
"""

import hashlib
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from board.engine.games import GAMES, REFEREES
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.game_files import files_for
from board.files.guard import GuardedFile
from board.files.locations import home, is_bundled_folder
from board.files.muster_rolls import with_roll_fitted
from board.files.names import key_of, spellings
from board.files.own_troops import read_troop_file
from board.files.text import write_atomically
from board.files.troop_sheets import troop_file_text
from board.files.units import TroopCatalogue
from board.limits import MOST_TYPES
from board.read_file import is_in_pack, recording
from board.table.errors import BadInput
from rules.profiles import Profile

OWN_HEADING = "My types"
SHOWN_WARNINGS = 4


def store_path(referee: Referee) -> Path:
    return home() / "lab" / f"{GAMES[referee.name].my_types}.csv"


def sharers(referee: Referee) -> list[Referee]:
    """The games that have one store with this one. Its types are kept in the terms of the first."""
    stem = GAMES[referee.name].my_types
    return [REFEREES[name] for name, parts in GAMES.items() if parts.my_types == stem]


def _read(path: Path, referee: Referee, warnings: list[str]) -> tuple[Profile, ...]:
    """Adds to `warnings`, but not about a number that the player chose on a screen."""
    game, found = files_for(referee), list[str]()
    schema = game.troop_schema()
    troops = read_troop_file(path, schema, found)
    cautions = tuple(caution for troop in troops for caution in schema.cautions(troop))
    warnings += [warning for warning in found if not warning.endswith(cautions)]
    return tuple(map(game.priced, troops))


class MyTypes:
    """A game's store, as it was read in order to be changed."""

    def __init__(self, referee: Referee) -> None:
        """A file that can't be read is set aside."""
        self.referee, path = sharers(referee)[0], store_path(referee)
        self.file, warnings = GuardedFile.as_it_is(path), list[str]()
        self.troops: tuple[Profile, ...] = ()
        try:
            self.troops = _read(path, self.referee, warnings) if path.exists() else ()
        except BadInput as error:
            warnings = [f"{error}{_set_aside(path)}"]
        self.trouble = " ".join(warnings[:SHOWN_WARNINGS])
        """What is wrong with the file."""
        if warnings:  # it may hold rows that were not loaded, so it counts as unseen
            self.file = GuardedFile(path)

    def named(self, name: str) -> Profile | None:
        return next((troop for troop in self.troops if key_of(troop.name) == key_of(name)), None)

    def revise(self, changed: Sequence[Profile] = (), dropped: Sequence[str] = ()) -> None:
        """Adds or replaces types, or drops them. One that is just as the book has it is not kept.

        Raises FileChanged, and changes nothing, if the file holds what has not been loaded.
        """
        book = {key_of(troop.name): troop for troop in self.referee.roster}
        own = {key_of(troop.name): troop for troop in (*self.troops, *changed) if troop.name not in dropped}
        kept = [troop for key, troop in own.items() if troop != book.get(key)]
        if len(kept) > MOST_TYPES:
            raise BadInput(f"You can keep at most {MOST_TYPES} types of your own for a game.")
        rows = [_with_picture_beside(troop, self.file.path.parent) for troop in kept]
        if rows:
            self.file.write(troop_file_text(rows, files_for(self.referee).troop_schema()).encode("utf-8-sig"))
        else:
            self.file.remove()
        self.troops = tuple(kept)


def _set_aside(path: Path) -> str:
    aside = path.with_stem(time.strftime(f"{path.stem} unreadable %Y-%m-%d %H.%M.%S"))
    try:
        path.rename(aside)
    except OSError:
        return ""
    return f" The file is now called {aside.name}. Mend it, and open it again."


def _with_picture_beside(troop: Profile, folder: Path) -> Profile:
    """A troop file may name only a picture in its own folder."""
    if not troop.picture:
        return troop
    name = f"pictures/{hashlib.sha256(troop.picture).hexdigest()[:16]}.png"
    if not (folder / name).exists():
        write_atomically(folder / name, troop.picture)
    return troop.with_figure(name, troop.picture)


@lru_cache(maxsize=len(GAMES))
def _book(referee: Referee) -> TroopCatalogue:
    return TroopCatalogue(referee)


@lru_cache(maxsize=4 * MOST_TYPES)
def is_books_name(referee: Referee, name: str) -> bool:
    """Whether an army list that gives this name means something of the book's."""
    return bool(_book(referee).by_name(name))


def why_not_named(referee: Referee, name: str) -> str:
    """Why a new type may not have a name, or an empty string."""
    if any(is_books_name(rules, name) for rules in sharers(referee)):
        return f'"{name}" already means something in the book.'
    return ""


def why_not_fielded(referee: Referee, troop: Profile) -> str:
    """Why an army list could not name a type of the store, or an empty string."""
    if fault := why_not_named(referee, troop.name):
        return fault
    if TroopCatalogue(referee, [troop]).by_name(troop.name) != troop:
        return f'An army list could not read the name "{troop.name}".'
    return ""


def my_types(referee: Referee) -> tuple[Profile, ...]:
    """Those of the store that can be fielded."""
    if not (referee.name in GAMES and GAMES[referee.name].my_types):
        return ()
    file = GuardedFile.as_it_is(store_path(referee))
    return _fielded(file.path, file.version, referee) if file.version else ()


@lru_cache(maxsize=len(GAMES))
def _fielded(path: Path, version: str, referee: Referee) -> tuple[Profile, ...]:
    with suppress(BadInput), recording():  # apart, so that no pack takes in the whole store
        return tuple(troop for troop in _read(path, referee, []) if not is_books_name(referee, troop.name))
    return ()


def with_my_types(referee: Referee, own: Sequence[Profile], folder: Path = Path()) -> tuple[Profile, ...]:
    """The types that a file in a folder may name, where it brings some of its own.

    What is bundled or packed is the same for everyone, and so never looks in the store.
    """
    stored = () if is_in_pack(folder) else my_types(referee)
    if not stored or is_bundled_folder(folder):
        return tuple(own)
    brought = spellings(own)
    return (*(troop for troop in stored if key_of(troop.name) not in brought), *own)


def is_used_in(own: Profile, fielded: Iterable[Profile]) -> bool:
    """Whether any of some types is this one, with or without extras, or is led by it."""
    return any(
        f"{troop.name},".startswith(f"{own.name},") or troop.name.endswith(f", led by {own.name}")
        for troop in fielded
    )


def stored_among(referee: Referee, units: Iterable[Recruits], own: Sequence[Profile] = ()) -> list[Profile]:
    """The types of the store that some units use, where their files bring `own`."""
    fielded = {unit.troop for unit in units}
    return [troop for troop in with_my_types(referee, own) if troop not in own and is_used_in(troop, fielded)]


def renewed(units: Sequence[Recruits], changed: Profile, catalogue: TroopCatalogue) -> tuple[Recruits, ...]:
    """The units, of which any that use a type that has changed are as a list would now give them."""

    def anew(unit: Recruits) -> Recruits:
        troop = catalogue.by_name(unit.troop.name) or changed
        if not troop.alone:
            return with_roll_fitted(unit._replace(troop=troop))
        return unit._replace(troop=troop, figures=1, files=None, equipment=()).with_roll(
            head_count=0, characters=()
        )

    return tuple(anew(unit) if is_used_in(changed, [unit.troop]) else unit for unit in units)
