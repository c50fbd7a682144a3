"""Drafts on disk. Each is written after every change, so that a crash or a careless exit loses nothing."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from board import limits
from board.engine.referee import Referee
from board.files.guard import GuardedFile, unused_path
from board.files.locations import home
from board.files.names import find_rules
from board.files.scenarios import Scenario
from board.files.text import read_text
from board.table.errors import BadInput, blaming


class DraftLabel(Struct):
    """What a list of drafts needs to know of one."""

    title: str
    rules: str
    saved: bool
    """Whether it is just as it was last saved."""


class _DraftFile(DraftLabel):
    scenario: Scenario
    source_map: str = ""


def drafts_folder() -> Path:
    return home() / "drafts"


def kept_drafts() -> dict[Path, DraftLabel]:
    """The drafts that can be read, the latest first."""
    found = {}
    with suppress(OSError):
        for path in sorted(drafts_folder().glob("*.draft"), key=lambda path: -path.stat().st_mtime):
            with suppress(BadInput, msgspec.DecodeError):
                found[path] = msgspec.json.decode(read_text(path, limits.SAVE_BYTES), type=DraftLabel)
    return found


def _decoded(referee: Referee, expected: type, fields: Any) -> object:
    return find_rules(fields) if expected is Referee else msgspec.convert(fields, type(referee.roster[0]))


class KeptDraft:
    """One draft's file."""

    def __init__(self, path: Path | None = None) -> None:
        """With no path, it is a new one, which is made at the first change."""
        new = GuardedFile(unused_path(drafts_folder() / "scenario.draft"))
        self._file = GuardedFile.as_it_is(path) if path else new
        self.saved = True
        self.source_map: Path | None = None
        """As it was read."""

    @property
    def path(self) -> Path:
        return self._file.path

    def read(self) -> Scenario:
        text = read_text(self.path, limits.SAVE_BYTES)
        with blaming(self.path):
            try:
                referee = find_rules(msgspec.json.decode(text, type=DraftLabel).rules)
                kept = msgspec.json.decode(text, type=_DraftFile, dec_hook=partial(_decoded, referee))
            except msgspec.DecodeError as error:
                raise BadInput(f"this draft is damaged: {error}.") from None
        self.saved, self.source_map = kept.saved, Path(kept.source_map) if kept.source_map else None
        return kept.scenario

    def write(self, scenario: Scenario, source_map: Path | None = None, saved: bool = False) -> None:
        """If another window has changed the file, this one goes on in a new file."""
        self.saved = saved
        kept = _DraftFile(scenario.title, scenario.referee.name, saved, scenario, str(source_map or ""))
        self._file.write_or_branch(msgspec.json.encode(kept, enc_hook=lambda referee: referee.name))

    def discard(self) -> None:
        self._file.remove()
