"""Changing the player's own types, with a question first if their file holds what has not been loaded."""

from collections.abc import Sequence
from functools import partial

from board.files.army_shelf import lists_for
from board.files.guard import FileChanged, GuardedFile, unused_path
from board.files.my_types import MyTypes, is_used_in, sharers
from board.files.text import patiently, writing
from board.table.errors import BadInput
from board.view.app import App
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog, show_message
from rules import words
from rules.profiles import Profile

MOST_NAMED = 5


def revise(
    app: App, store: MyTypes, then: Callback, changed: Sequence[Profile] = (), dropped: Sequence[str] = ()
) -> None:
    """Calls `MyTypes.revise`, showing any error or question, and calls `then` if it succeeds."""
    try:
        store.revise(changed, dropped)
    except FileChanged:
        _ask(app, store, lambda: revise(app, store, then, changed, dropped))
    except BadInput as error:
        show_message(app, "That change can't be kept", str(error))
    else:
        then()


def ask_to_delete(app: App, store: MyTypes, troop: Profile, then: Callback) -> None:
    lists = (army for referee in sharers(store.referee) for army in lists_for(referee).values())
    using = sorted({army.name for army in lists if is_used_in(troop, (unit.troop for unit in army.units))})
    text = f"{troop.name} will be gone from your types. Saves and packs keep their own copy."
    if using:
        using[MOST_NAMED:] = [f"{len(using) - MOST_NAMED} more"] if using[MOST_NAMED:] else []
        text += f" These lists name it, and may no longer open: {words.listed(using)}."
    actions = {"Keep it": None, "Delete it": partial(revise, app, store, then, dropped=[troop.name])}
    app.show(ChoiceDialog(app, "Delete this type?", text, actions))


def _ask(app: App, store: MyTypes, try_again: Callback) -> None:
    path = store.file.path
    seen, aside = GuardedFile.as_it_is(path), unused_path(path)

    def replace() -> None:
        store.file = seen
        try_again()

    def keep_both() -> None:
        try:
            with writing(aside):
                patiently(lambda: path.rename(aside))
        except BadInput as error:
            show_message(app, "That change can't be kept", str(error))
        else:
            try_again()

    cause = f"Another program or window has changed {path} since it was read."
    if store.trouble and not store.file.version:
        cause = f"Not everything in {path} could be used. {store.trouble}"
    text = f"{cause} Keep both renames that file {aside.name}."
    actions = {"Keep both": keep_both, "Replace it": replace, "Cancel": None}
    app.show(ChoiceDialog(app, "Replace the file of your types?", text, actions))
