"""An army list being edited: its changes, undoing them, saving it, and keeping it safe meanwhile."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from board.armies.random_army import usual_budget, usual_figures
from board.armies.roster import own_types
from board.armies.siege_train import with_equipment, with_pieces
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.armies import Army, check_size, names_rules, parse_army, read_army, with_warnings
from board.files.army_shelf import armies_folder, read_from_anywhere, saved_lists
from board.files.army_text import QUOTES, army_text
from board.files.carried_types import split_off_types
from board.files.guard import GuardedFile, set_aside
from board.files.locations import home, is_file
from board.files.muster_rolls import halves, with_roll_fitted
from board.files.my_types import renewed, with_my_types
from board.files.names import key_of, tidy_name
from board.files.text import read_text
from board.files.units import TroopCatalogue
from board.files.workbooks import SHEET_SUFFIXES
from board.limits import MOST_FIGURES
from board.table.errors import BadInput
from rules.profiles import Profile
from rules.siege.equipment import PieceKind

UNNAMED = "My Army"
HEADER_WORD = re.compile(r"(?i)[,;|]\s*(type|figures)\s*([,;|]|$)")
COMMENT = re.compile(r"(?m)(?:^|\s)(#(?!\d|AT:? ?\d).*)$")


class _SafeCopy(Struct):
    text: str
    path: str = ""
    format: int = 1
    version: str = ""
    """The version of the file at `path` when the list was read from it."""
    name_in_file: str | None = None


def _safe_copy_path() -> Path:
    return home() / "unsaved-army.json"


def _latest_safe_copy() -> Path | None:
    """The newest safe copy. Each window that holds an edited list has one of its own."""
    with suppress(OSError):
        copies = filter(is_file, home().glob("unsaved-army*.json"))
        return max(copies, key=lambda path: path.stat().st_mtime_ns, default=None)
    return None


class Draft:
    """An army list being edited, with its undo history and its file."""

    def __init__(
        self, army: Army, file: GuardedFile | None = None, saved: bool = True, source: str = ""
    ) -> None:
        """`file` is its place among the player's lists. Any comments in `source` are saved with it."""
        self.army, self.file = _with_fresh_warnings(army), file
        self._name_in_file = army.name
        self._safe_copy = GuardedFile(_safe_copy_path())
        self.comments = COMMENT.findall(split_off_types(source)[0])
        self.chosen: int | None = None
        """The index of the selected unit."""
        self._saved = self.army if saved else None
        self._earlier: list[Army] = []
        self._undone: list[Army] = []

    @classmethod
    def blank(cls, referee: Referee) -> "Draft":
        return cls(Army(UNNAMED, referee, (), budget=usual_budget(referee)))

    @classmethod
    def opened(cls, path: Path) -> "Draft":
        """A draft of a file. Only a text list in the player's own folder is saved back to it."""
        file = GuardedFile.as_it_is(armies_folder() / path.name)
        army, typed = read_from_anywhere(path), path.suffix.lower() not in SHEET_SUFFIXES
        if typed and path.parent.resolve() == armies_folder().resolve():
            if army.input_warnings:  # saving would drop a line that was passed over, so it must ask
                file = GuardedFile(file.path)
            return cls(army, file, source=read_text(path))
        return cls(army)

    @classmethod
    def of(cls, army: Army) -> "Draft":
        """A draft of an army, tied to its file if it is one of the player's saved lists."""
        for path in saved_lists():
            with suppress(BadInput):
                if read_army(path) == army:
                    return cls.opened(path)
        return cls(army)

    @classmethod
    def pasted(cls, text: str, referee: Referee) -> "Draft":
        """A draft of pasted text, which is read by `referee`'s rules unless it names others."""
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        army = parse_army(text, UNNAMED, None if names_rules(text) else referee, armies_folder())
        return cls(army, saved=False, source=text)

    @classmethod
    def left_unsaved(cls) -> "Draft | None":
        """The list that was being edited when the builder was last left. Raises BadInput if it is spoilt."""
        if not (path := _latest_safe_copy()):
            return None
        safe_copy = GuardedFile.as_it_is(path)
        try:
            stored = msgspec.json.decode(read_text(path), type=_SafeCopy)
            army = parse_army(stored.text, UNNAMED, folder=armies_folder())
        except (BadInput, msgspec.DecodeError) as error:
            with suppress(BadInput):
                path = set_aside(path)
            raise BadInput(f"{error} What there is of it is in {path}.") from None
        file = GuardedFile(Path(stored.path), stored.version) if stored.path else None
        draft = cls(army, file, saved=False, source=stored.text)
        draft._safe_copy, draft._name_in_file = safe_copy, stored.name_in_file or army.name
        return draft

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def text(self) -> str:
        return army_text(self.army, self.comments)

    @property
    def edited(self) -> bool:
        return self.army != self._saved and bool(self.army.units)

    @property
    def renamed(self) -> bool:
        return self._name_in_file != self.army.name

    @property
    def unit(self) -> Recruits | None:
        return None if self.chosen is None else self.army.units[self.chosen]

    def keep_safe(self) -> None:
        """Writes a safe copy of an edited list, so that neither a battle nor a crash can lose it."""
        if not self.edited:
            self.discard()
            return
        stored = _SafeCopy(self.text, name_in_file=self._name_in_file)
        if self.file:
            stored.path, stored.version = str(self.file.path), self.file.version
        self._safe_copy.write_or_branch(msgspec.json.encode(stored))

    def discard(self) -> None:
        """Removes its safe copy, but not one that another window has written."""
        with suppress(BadInput):
            self._safe_copy.remove()

    def save(self, file: GuardedFile) -> None:
        """Any file that it had before stays as it is. Raises FileChanged if `file` holds something unseen."""
        file.write(self.text.encode())
        self.file, self._saved, self._name_in_file = file, self.army, self.army.name

    def lose_file(self) -> None:
        self.file = self._saved = None

    def duplicate(self) -> "Draft":
        return Draft(self.army._replace(name=tidy_name(f"Copy of {self.army.name}")), None, False, self.text)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if self._earlier:
            self._undone.append(self.army)
            self._set_army(self._earlier.pop())

    def redo(self) -> None:
        if self._undone:
            self._earlier.append(self.army)
            self._set_army(self._undone.pop())

    def change(self, army: Army) -> None:
        check_size(army.units, army.referee)
        if _with_fresh_warnings(army) != self.army:
            self._earlier.append(self.army)
            self._undone.clear()
            self._set_army(
                _with_fresh_warnings(army._replace(input_warnings=()))
            )  # they were about the lines as first read

    def _set_army(self, army: Army) -> None:
        self.army = army
        if self.chosen is not None:
            self.chosen = min(self.chosen, len(army.units) - 1) if army.units else None

    def rename(self, name: str) -> None:
        """Renames the list, dropping any # that would begin a comment."""
        self.change(self.army._replace(name=_checked_name(re.sub(r"#(?!\d)", "", name)) or UNNAMED))

    def set_budget(self, points: int) -> None:
        self.change(self.army._replace(budget=min(points, 1_000_000) if points > 0 else None))

    def _replace_unit(self, place: int, units: Sequence[Recruits]) -> None:
        """A unit keeps only as much siege equipment as it may have, and as much of its roll as fits."""
        listed = self.army.units
        units = [with_equipment(self.army.referee, with_roll_fitted(unit), unit.equipment) for unit in units]
        self.change(self.army._replace(units=(*listed[:place], *units, *listed[place + 1 :])))
        if units:
            self.chosen = place + len(units) - 1

    def add(self, troop: Profile) -> None:
        self._replace_unit(len(self.army.units), [Recruits(troop, usual_figures(self.army.referee, troop))])

    def renew(self, changed: Profile) -> None:
        """A type of the store has changed. Its units follow, and the list no longer carries an older one."""
        types = tuple(troop for troop in self.army.types if key_of(troop.name) != key_of(changed.name))
        army = self.army._replace(types=types)
        catalogue = TroopCatalogue(army.referee, with_my_types(army.referee, own_types(army)))
        self.change(army._replace(units=renewed(army.units, changed, catalogue)))

    def put(self, place: int, unit: Recruits) -> None:
        self._replace_unit(place, [unit])

    def set_units(self, units: Sequence[Recruits], chosen: int | None) -> None:
        self.change(self.army._replace(units=tuple(units)))
        self.chosen = chosen

    def remove(self, place: int) -> None:
        self._replace_unit(place, [])

    def repeat(self, place: int) -> None:
        unit = self.army.units[place]
        self._replace_unit(place, [unit, unit.with_roll(characters=())])

    def split(self, place: int) -> None:
        unit = self.army.units[place]
        shares = unit.equipment[::2], unit.equipment[1::2]
        self._replace_unit(
            place, [half._replace(equipment=share) for half, share in zip(halves(unit), shares, strict=True)]
        )

    def resize(self, place: int, figures: int) -> None:
        self._replace_unit(place, [_sized(self.army.units[place], max(1, min(figures, MOST_FIGURES)))])

    def set_files(self, place: int, files: int) -> None:
        unit = self.army.units[place]
        self._replace_unit(place, [unit._replace(files=max(1, min(files, unit.figures)))])

    def name_unit(self, place: int, name: str) -> None:
        self._replace_unit(
            place, [self.army.units[place]._replace(name=_checked_name(QUOTES.sub("'", name)) or None)]
        )

    def equip(self, place: int, troop: Profile) -> None:
        self._replace_unit(place, [self.army.units[place]._replace(troop=troop)])

    def set_pieces(self, place: int, kind: PieceKind, count: int) -> None:
        """Gives a unit so many of one kind of siege equipment."""
        self._replace_unit(place, [with_pieces(self.army.referee, self.army.units[place], kind, count)])


def _checked_name(name: str) -> str:
    if HEADER_WORD.search(name := tidy_name(name)):
        raise BadInput("That name would be read back as a spreadsheet's header row. Choose another.")
    return name


def _sized(unit: Recruits, figures: int) -> Recruits:
    return unit._replace(figures=figures, files=unit.files and min(unit.files, figures))


def _with_fresh_warnings(army: Army) -> Army:
    return with_warnings(army, army.budget) if army.units else army._replace(warnings=())
