"""Saving a draft as one file among the player's own scenarios."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from board.editor.draft import ScenarioDraft
from board.files.guard import GuardedFile
from board.files.locations import SCENARIOS
from board.files.names import tidy_name
from board.files.packs import pack_scenario
from board.files.saves import file_name
from board.read_file import PACK_SUFFIX
from board.table.errors import BadInput
from board.view.app import App
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog
from board.view.widgets.text_prompt import TextPrompt


class ScenarioSaver:
    """Asks for the title, which also names the file, and before replacing a file that it did not write."""

    def __init__(self, app: App, draft: ScenarioDraft, saved: Callable[[Path], object]) -> None:
        self.app, self.draft, self._saved = app, draft, saved
        self._last: GuardedFile | None = None

    def ask(self) -> None:
        self.app.show(TextPrompt(self.app, "Save the scenario as", self.draft.scenario.title, self._save_as))

    def _save_as(self, typed: str) -> None:
        title = tidy_name(typed) or self.draft.scenario.title
        file = GuardedFile.as_it_is(SCENARIOS.own_folder / f"{file_name(title)}{PACK_SUFFIX}")
        is_ours = self._last and (self._last.path, self._last.version) == (file.path, file.version)
        if file.version and not is_ours:
            actions = {"Keep it": None, "Replace it": partial(self._write, file, title)}
            self.app.show(ChoiceDialog(self.app, "Replace?", f"You already have {file.path.name}.", actions))
        else:
            self._write(file, title)

    def _write(self, file: GuardedFile, title: str) -> None:
        self.draft.change(title=title)
        scenario, source = self.draft.scenario, self.draft.source_map
        try:
            file.write(pack_scenario(scenario, source))
        except BadInput as error:
            actions: dict[str, Callback | None] = {"OK": None}
            if source:  # it may have gone, or may not take the table's new size
                actions["Save with a new map"] = partial(self._write_with_new_map, file, title)
            self.app.show(ChoiceDialog(self.app, "The scenario was not saved", str(error), actions))
            return
        self._last = file
        self._saved(file.path)

    def _write_with_new_map(self, file: GuardedFile, title: str) -> None:
        self.draft.use_table(self.draft.terrain)
        self._write(file, title)
