"""What the builder does with whole lists: new, open, save, copy and paste. It asks before any is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from board.armies.draft import Draft
from board.armies.random_army import random_army, usual_budget
from board.armies.roster import own_types
from board.engine.referee import Referee
from board.files.armies import Army
from board.files.army_shelf import place_for
from board.files.army_text import army_text
from board.files.guard import FileChanged, GuardedFile, unused_path
from board.files.my_types import stored_among
from board.table.errors import BadInput
from board.view.app import App
from board.view.armies.open_dialog import OpenListDialog
from board.view.routes import Callback
from board.view.widgets.dialog import ChoiceDialog, show_message
from board.view.widgets.messages import show_messages
from board.view.widgets.text_area import clipboard_text

LONGEST_PASTE = 200_000


class ListCommands:
    """Holds the builder's open list, and carries out the toolbar's commands on it."""

    def __init__(self, app: App, draft: Draft) -> None:
        self.app, self.draft = app, draft
        self.notice = ""
        """What has just been done, or why it could not be."""
        self.at_risk = False
        """Whether the list has changes of which no backup could be written."""
        self._seed = app.new_seed()
        self._rolled: tuple[object, ...] = ()

    @property
    def referee(self) -> Referee:
        return self.draft.army.referee

    def edit(self, change: Callback) -> None:
        """Makes a change to the list, shows any error as the notice, and writes a backup."""
        self.notice, self.at_risk = "", False
        try:
            change()
        except BadInput as error:
            self.notice = str(error)[0].upper() + str(error)[1:]
        try:
            self.draft.keep_safe()
        except BadInput:
            self.at_risk = True

    def confirm_discard(self, action: Callback) -> None:
        """Calls `action`, which closes the open list, after offering to save any changes."""
        if not self.draft.edited:
            action()
            return

        def without_saving() -> None:
            self.draft.discard()
            action()

        actions: dict[str, Callback | None] = {
            "Save": partial(self.save, action),
            "Don't save": without_saving,
            "Cancel": None,
        }
        text = f"{self.draft.army.name} has changes that are not saved."
        self.app.show(ChoiceDialog(self.app, "Save this list?", text, actions))

    def replace_draft(self, draft: Draft) -> None:
        self.confirm_discard(partial(self.edit, partial(setattr, self, "draft", draft)))

    def _open_if_readable(self, title: str, read: Callable[[], Draft]) -> None:
        """Opens a list, or shows its errors. It is read twice, as saving the open one may change it."""

        def replace_draft() -> None:
            self.draft = read()
            show_messages(self.app, "Please check this list", self.draft.army.input_warnings)

        try:
            read()
        except BadInput as error:
            show_messages(self.app, title, error.lines)
        else:
            self.confirm_discard(partial(self.edit, replace_draft))

    def take_swap(self, before: Army, after: Army) -> None:
        """Makes a swap that a trial has proposed for `before`, as a change that can be undone."""

        def swap() -> None:
            if self.draft.army.units != before.units:
                self.draft = Draft.of(before)
            self.draft.change(self.draft.army._replace(units=after.units))

        if self.draft.army.units == before.units:
            self.edit(swap)
        else:
            self.confirm_discard(partial(self.edit, swap))

    def new(self, referee: Referee) -> None:
        self.replace_draft(Draft.blank(referee))

    def choose(self) -> None:
        self.app.show(OpenListDialog(self.app, self.referee, self.open, self._deleted))

    def open(self, path: Path) -> None:
        self._open_if_readable("That can't be opened", partial(Draft.opened, path))

    def _deleted(self, path: Path) -> None:
        if path == self.draft.path:
            self.edit(self.draft.lose_file)

    def save(self, then: Callback | None = None) -> None:
        """Saves the list. A renamed one goes to a new file, and the old file stays."""
        file, place = self.draft.file, place_for(self.draft.army.name)
        if not file or (self.draft.renamed and file.path != place):
            file = GuardedFile(place)
        self._write(file, then)

    def _write(self, file: GuardedFile, then: Callback | None) -> None:
        before = self.draft.path
        try:
            self.draft.save(file)
        except FileChanged:
            self._ask_to_replace(file.path, then)
            return
        except BadInput as error:
            show_message(self.app, "The list can't be saved", f"{error} Copy puts it on the clipboard.")
            return
        notice = f"Saved in {file.path}"
        if before and before != file.path:
            notice = f"Saved as {file.path.name}. The earlier list is still in {before.name}."
        self.edit(partial(setattr, self, "notice", notice))
        if then:
            then()

    def _ask_to_replace(self, path: Path, then: Callback | None) -> None:
        beside = unused_path(path)
        title, text = "That name is taken", f"There is already a list in {path}."
        if (file := self.draft.file) and path == file.path:
            if file.version:
                title = "The file has changed"
                text = f"Another program or window has changed {path} since this list was opened."
            else:
                title = "Replace the file?"
                text = f"{path} may hold more than this list does, such as a line that drew a warning."
        actions = {
            "Keep both": partial(self._write, GuardedFile(beside), then),
            "Replace it": partial(self._write, GuardedFile.as_it_is(path), then),
            "Cancel": None,
        }
        self.app.show(
            ChoiceDialog(self.app, title, f"{text} Keep both saves this one as {beside.name}.", actions)
        )

    def duplicate(self) -> None:
        self.replace_draft(self.draft.duplicate())

    def copy(self) -> None:
        """With any types of the player's store that it uses, so that anyone can read it."""
        army = self.draft.army
        carried = (*army.types, *stored_among(army.referee, army.units, own_types(army)))
        try:
            pygame.scrap.put_text(army_text(army._replace(types=carried), self.draft.comments))
            self.notice = "The list is on the clipboard."
        except pygame.error as error:
            self.notice = f"The clipboard can't be written: {error}."

    def paste(self) -> None:
        self._open_if_readable("The clipboard holds no list that can be read", self._pasted)

    def _pasted(self) -> Draft:
        text = clipboard_text()
        if len(text) > LONGEST_PASTE:
            raise BadInput("It holds far too much text to be an army list.")
        return Draft.pasted(text, self.referee)

    def roll(self) -> None:
        """Opens a random army. It asks first, unless the open list is an unedited random one."""
        self._seed += 1
        budget = self.draft.army.budget or usual_budget(self.referee)
        try:
            rolled = Draft(random_army(self.referee, budget, self._seed), saved=False)
        except BadInput as error:
            self.notice = str(error)
            return
        untouched = self._rolled == (self.draft.army.name, self.draft.army.units)
        self._rolled = rolled.army.name, rolled.army.units
        if untouched:
            self.draft.discard()
            self.edit(partial(setattr, self, "draft", rolled))
        else:
            self.replace_draft(rolled)
