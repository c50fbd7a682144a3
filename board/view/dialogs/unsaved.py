"""What the players are told, and asked, when a battle could not be autosaved."""

from functools import partial
from pathlib import Path

from board.table.errors import BadInput
from board.view import routes
from board.view.app import App
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog, show_message


def _about(app: App, path: Path) -> str:
    game, reason = app.autosaves.unsaved[path]
    return f"{game.title} could not be saved. {reason}"


def _save_elsewhere(app: App, path: Path, then: Callback | None = None) -> None:
    app.autosaves.finish()
    try:
        place = (
            app.autosaves.save_elsewhere(path)
            if path in app.autosaves.unsaved
            else app.autosaves.place_of(path)
        )
    except BadInput as error:
        show_message(app, "The battle was not saved", str(error))
    else:
        app.show(ChoiceDialog(app, "The battle is saved", f"Load can open it from {place}", {"OK": then}))


def explain_failed_autosave(app: App, path: Path) -> None:
    """Says why an autosave failed, and offers to try again or to save elsewhere."""
    app.autosaves.finish()
    if path in app.autosaves.unsaved:
        actions: dict[str, Callback | None] = {
            "Try again": app.autosaves.try_again,
            "Save it elsewhere": partial(_save_elsewhere, app, path),
            "Play on": None,
        }
        app.show(ChoiceDialog(app, "The autosave failed", _about(app, path), actions))


def explain_second_autosave(app: App, place: Path) -> None:
    text = (
        "Another window or program has written to this battle's autosave. That file is left as it is, "
        f"and this window goes on in a new one, {place.name}. Load lists both."
    )
    show_message(app, "This battle now has two autosaves", text)


def quit_once_saved(app: App) -> None:
    """Quits, after asking about each battle that is still not on disk."""
    app.autosaves.try_again()
    if not app.autosaves.unsaved:
        app.quit()
        return
    path, (game, _) = next(reversed(app.autosaves.unsaved.items()))

    def discard() -> None:
        app.autosaves.unsaved.pop(path, None)
        quit_once_saved(app)

    actions: dict[str, Callback | None] = {
        "Save it elsewhere": partial(_save_elsewhere, app, path, partial(quit_once_saved, app)),
        "Back to the battle": app.link(routes.resuming(game, path)),
        "Quit and lose it": discard,
    }
    app.show(ChoiceDialog(app, "This battle is not saved", _about(app, path), actions))
