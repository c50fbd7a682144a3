"""Changing the lab's own types, with a question first if their file holds what the lab has not loaded."""

from collections.abc import Sequence

from board.files.guard import FileChanged, GuardedFile, unused_path
from board.files.text import patiently, writing
from board.lab.duels.live_duels import LiveDuels
from board.table.errors import BadInput
from board.view.app import App
from board.view.routes import Callback
from board.view.widgets.dialog import Choice, tell
from rules.book_of_war.troops import BookOfWarTroop


def revise(
    app: App,
    bench: LiveDuels,
    changed: Sequence[BookOfWarTroop] = (),
    dropped: Sequence[str] = (),
    then: Callback | None = None,
) -> None:
    """As `LiveDuels.revise`. `then` is done once the change has been made, if it is."""
    try:
        bench.revise(changed, dropped)
    except FileChanged:
        _ask(app, bench, lambda: revise(app, bench, changed, dropped, then))
    except BadInput as error:
        tell(app, "That change can't be kept", str(error))
    else:
        if then:
            then()


def _ask(app: App, bench: LiveDuels, try_again: Callback) -> None:
    path = bench.file.path
    seen, aside = GuardedFile.as_it_is(path), unused_path(path)

    def replace() -> None:
        bench.file = seen
        try_again()

    def keep_both() -> None:
        try:
            with writing(aside):
                patiently(lambda: path.rename(aside))
        except BadInput as error:
            tell(app, "That change can't be kept", str(error))
        else:
            try_again()

    cause = f"Another program or window has changed {path} since the lab read it."
    if bench.study.warnings and not bench.file.version:
        cause = f"The lab could not use everything in {path}. {bench.study.warnings[0]}"
    text = f"{cause} Keep both renames that file {aside.name}, which you can then open here."
    deeds = {"Keep both": keep_both, "Replace it": replace, "Cancel": None}
    app.show(Choice(app, "Replace the file of your types?", text, deeds))
