"""Changing the lab's own types, with a question first if their file holds what the lab has not loaded."""

from collections.abc import Sequence

from board.files.guard import FileChanged, GuardedFile, unused_path
from board.files.text import patiently, writing
from board.lab.duels.live_duels import LiveDuels
from board.table.errors import BadInput
from board.view.app import App
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog, show_message
from rules.book_of_war.troops import BookOfWarTroop


def revise(
    app: App,
    live_table: LiveDuels,
    changed: Sequence[BookOfWarTroop] = (),
    dropped: Sequence[str] = (),
    then: Callback | None = None,
) -> None:
    """Calls `LiveDuels.revise`, showing any error or question, and calls `then` if it succeeds."""
    try:
        live_table.revise(changed, dropped)
    except FileChanged:
        _ask(app, live_table, lambda: revise(app, live_table, changed, dropped, then))
    except BadInput as error:
        show_message(app, "That change can't be kept", str(error))
    else:
        if then:
            then()


def _ask(app: App, live_table: LiveDuels, try_again: Callback) -> None:
    path = live_table.file.path
    seen, aside = GuardedFile.as_it_is(path), unused_path(path)

    def replace() -> None:
        live_table.file = seen
        try_again()

    def keep_both() -> None:
        try:
            with writing(aside):
                patiently(lambda: path.rename(aside))
        except BadInput as error:
            show_message(app, "That change can't be kept", str(error))
        else:
            try_again()

    cause = f"Another program or window has changed {path} since the lab read it."
    if live_table.troop_set.warnings and not live_table.file.version:
        cause = f"The lab could not use everything in {path}. {live_table.troop_set.warnings[0]}"
    text = f"{cause} Keep both renames that file {aside.name}, which you can then open here."
    actions = {"Keep both": keep_both, "Replace it": replace, "Cancel": None}
    app.show(ChoiceDialog(app, "Replace the file of your types?", text, actions))
