"""The dialog that starts a draft: blank, from a scenario, or from work that was left unsaved."""

from datetime import datetime
from functools import partial
from pathlib import Path

from board.editor import starts
from board.editor.recovery import kept_drafts
from board.engine.games import REFEREES
from board.files.locations import SCENARIOS
from board.files.packs import map_of
from board.files.scenarios import read_scenario
from board.table.errors import BadInput
from board.view import routes
from board.view.app import App
from board.view.editor.terrain_tab import title_of
from board.view.widgets.dialog import show_message
from board.view.widgets.file_picker import FilePicker
from board.view.widgets.list_dialog import ListDialog, ListItem
from board.view.widgets.messages import show_messages


def edit_scenario_file(app: App, path: Path) -> None:
    try:
        scenario, source_map = read_scenario(path), map_of(path.absolute())
    except BadInput as error:
        show_message(app, "That can't be opened", str(error))
    else:
        app.go(routes.ToEditor(scenario=scenario, source_map=source_map))
        show_messages(app, "Please check this scenario", scenario.warnings)


def show_starts(app: App, present: Path) -> None:
    """`present` is the file of the draft in hand, which is not offered."""
    items = [
        ListItem(game.title, app.link(routes.ToEditor(scenario=starts.blank(game))), heading="A blank table")
        for game in REFEREES.values()
    ]
    items += [
        ListItem(
            label.title,
            app.link(routes.ToEditor(draft=path)),
            f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b, %H:%M}",
            "Unsaved work",
        )
        for path, label in kept_drafts().items()
        if not label.saved and path != present
    ]
    shelves = {"Your scenarios": SCENARIOS.own(), "Ready battles": list(SCENARIOS.bundled().values())}
    items += [
        ListItem(title_of(path), partial(edit_scenario_file, app, path), heading=heading)
        for heading, paths in shelves.items()
        for path in paths
    ]
    picker = FilePicker(app, "Open a scenario", SCENARIOS.suffixes, partial(edit_scenario_file, app))
    app.show(ListDialog(app, "Start from", items, {"From a file…": partial(app.show, picker)}))
