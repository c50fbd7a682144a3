"""Opening a file that is dropped on the window, whichever screen is showing."""

from functools import partial
from pathlib import Path

from board.files.army_shelf import read_from_anywhere
from board.files.kinds import FileKind, kind_of
from board.files.lessons import read_lesson
from board.files.locations import ARMIES, MAPS
from board.files.saves import is_save, read_saved
from board.files.scenarios import find_map, read_scenario
from board.table.errors import BadInput
from board.view import routes
from board.view.app import App
from board.view.start_battle import open_battle_file
from board.view.widgets.dialog import show_message

SCREENS: dict[FileKind | None, routes.Route] = {
    FileKind.ARMY: routes.ToArmyBuilder(),
    FileKind.TROOPS: routes.ToLab(),
    FileKind.MAP: routes.ToNewBattle(),
    FileKind.LESSON: routes.ToLessons(),
}
"""The screen that takes each kind of file. Any other file is opened as a battle."""
SUFFIXES = dict.fromkeys(ARMIES.suffixes, FileKind.ARMY) | dict.fromkeys(MAPS.suffixes, FileKind.MAP)


def open_dropped(app: App, path: Path) -> None:
    """Offers a file to the open screens. If none takes it, checks it and opens the screen that does."""
    app.autosaves.finish()  # it may be the autosave of the battle in hand
    kind = kind_of(path) or SUFFIXES.get(path.suffix.lower())
    if any(screen.take_file(path, kind) for screen in reversed(app.screens)):
        return
    try:
        _check(path, kind)
    except BadInput as error:
        show_message(app, "That can't be opened", str(error))
    else:
        app.screens[0].leave(partial(_open, app, path, kind))


def _check(path: Path, kind: FileKind | None) -> None:
    match kind:
        case FileKind.ARMY:
            read_from_anywhere(path)
        case FileKind.MAP:
            find_map(str(path))
        case FileKind.LESSON:
            read_lesson(path)
        case FileKind.TROOPS:
            pass  # only the lab knows which rules to read it by
        case _ if is_save(path):
            read_saved(path)
        case _:
            read_scenario(path)


def _open(app: App, path: Path, kind: FileKind | None) -> None:
    if kind in SCREENS:
        app.go(SCREENS[kind])
        app.draw()  # which makes the screen's widgets
        app.screens[0].take_file(path, kind)
    else:
        open_battle_file(app, path)
