"""Saving each battle or joust after every order, in a thread, so that no frame waits for the disk."""

import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from copy import copy
from pathlib import Path
from typing import NamedTuple

from board.files.guard import GuardedFile, unused_path
from board.files.saves import Encoded, Game, Saved, encode_save, write_save
from board.table.errors import BadInput, blaming

_writer = ThreadPoolExecutor(1, "autosaves")
"""Python waits for it to finish before the program ends."""


class UnsavedBattle(NamedTuple):
    """A battle whose autosave failed, and why."""

    game: Saved
    reason: str


class Autosaves:
    """The autosave files of this window's battles.

    A battle is known by the path that its autosave began with, even if it has since moved to another file.
    """

    def __init__(self) -> None:
        self.unsaved: dict[Path, UnsavedBattle] = {}
        """The battles whose latest autosave failed. They are held here even after they have been left."""
        self._writing: dict[Path, tuple[Saved, Future[None]]] = {}
        self._encoded: Encoded = []
        self._files: dict[Path, GuardedFile] = {}

    def resume(self, file: GuardedFile) -> None:
        """Lets a battle that has just been read from an autosave go on in that file."""
        self._files[file.path] = file

    def place_of(self, path: Path) -> Path:
        """Where the battle is now written: a new file, if another window has written to its first."""
        return self._files[path].path if path in self._files else path

    def keep(self, path: Path, game: Saved) -> None:
        """Starts writing the battle in the background."""
        if path in self._writing:
            self._writing[path][1].cancel()
        written = game
        if isinstance(game, Game):
            written = game._replace(battle=copy(game.battle))
            written.battle.history = list(game.battle.history)  # the players go on meanwhile
        file = self._files.setdefault(path, GuardedFile(path))
        self._writing[path] = game, _writer.submit(self._write, file, written)

    def _write(self, file: GuardedFile, game: Saved) -> None:
        with blaming(file.path):
            data = encode_save(game, self._encoded)
        file.write_or_branch(data)

    def update(self) -> bool:
        """Collects the finished writes. Returns True while any is unfinished."""
        for path, (game, writing) in list(self._writing.items()):
            if writing.done():
                del self._writing[path]
                self.unsaved.pop(path, None)
                if error := writing.exception():
                    self.unsaved[path] = UnsavedBattle(game, str(error))
        return bool(self._writing)

    def finish(self) -> None:
        """Waits for every write."""
        wait([writing for _, writing in self._writing.values()])
        self.update()

    def try_again(self) -> None:
        self.finish()
        for path, (game, _) in self.unsaved.items():
            self.keep(path, game)
        self.finish()

    def save_elsewhere(self, path: Path) -> Path:
        """Writes one of the `unsaved` battles to another folder, and returns its new path."""
        game = self.unsaved[path].game
        place = write_elsewhere(path, lambda other: write_save(other, game))
        del self.unsaved[path]
        return place


def write_elsewhere(path: Path, write: Callable[[Path], object]) -> Path:
    """Writes to the player's home, or else the temporary folder, and returns the path used."""
    name = f"sand-table-{path.stem}-{time.strftime('%H%M%S')}{path.suffix}"
    try:
        write(place := unused_path(Path.home() / name))
    except (BadInput, RuntimeError):
        try:
            write(place := unused_path(Path(tempfile.gettempdir()) / name))
        except OSError:
            raise BadInput("No folder could be written to.") from None
    return place
