"""Writing each battle to disk after every order, in a thread, so that no frame waits for the disk."""

import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from copy import copy
from pathlib import Path
from typing import NamedTuple

from board.files.saves import Encoded, Game, write_save
from board.table.errors import BadInput

_scribe = ThreadPoolExecutor(1, "autosaves")
"""Python waits for it to finish before the program ends."""


class Unsaved(NamedTuple):
    game: Game
    reason: str


class Autosaves:
    def __init__(self) -> None:
        self.unsaved: dict[Path, Unsaved] = {}
        """The battles whose latest autosave failed. They are held here even after they have been left."""
        self._writing: dict[Path, tuple[Game, Future[None]]] = {}
        self._encoded: Encoded = []

    def keep(self, path: Path, game: Game) -> None:
        if path in self._writing:
            self._writing[path][1].cancel()
        battle = copy(game.battle)
        battle.history = list(battle.history)  # the players go on meanwhile
        self._writing[path] = (
            game,
            _scribe.submit(write_save, path, game._replace(battle=battle), self._encoded),
        )

    def update(self) -> bool:
        """Returns True while the fate of any is not yet known."""
        for path, (game, writing) in list(self._writing.items()):
            if writing.done():
                del self._writing[path]
                self.unsaved.pop(path, None)
                if error := writing.exception():
                    self.unsaved[path] = Unsaved(game, str(error))
        return bool(self._writing)

    def finish(self) -> None:
        wait([writing for _, writing in self._writing.values()])
        self.update()

    def try_again(self) -> None:
        self.finish()
        for path, (game, _) in self.unsaved.items():
            self.keep(path, game)
        self.finish()

    def save_elsewhere(self, path: Path) -> Path:
        """For one of the `unsaved`. Returns where it went."""
        game = self.unsaved[path].game
        place = write_elsewhere(path, lambda it: write_save(it, game))
        del self.unsaved[path]
        return place


def write_elsewhere(path: Path, write: Callable[[Path], object]) -> Path:
    """For when the program's own folder can't be written: the player's home, or else the temporary folder."""
    name = f"sand-table-{path.stem}-{time.strftime('%H%M%S')}{path.suffix}"
    try:
        write(place := Path.home() / name)
    except (BadInput, RuntimeError):
        try:
            write(place := Path(tempfile.gettempdir()) / name)
        except OSError:
            raise BadInput("No folder could be written to.") from None
    return place
