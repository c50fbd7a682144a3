"""What the builder does with whole lists: new, open, save, copy and paste. It asks before any is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from board.armies.draft import Draft
from board.armies.random_army import random_army, usual_budget
from board.engine.referee import Referee
from board.files.armies import Army
from board.files.army_shelf import place_for
from board.files.guard import FileChanged, GuardedFile, unused_path
from board.table.errors import BadInput
from board.view.app import App
from board.view.armies.open_dialog import OpenListDialog
from board.view.routes import Callback
from board.view.widgets.dialog import Choice, tell
from board.view.widgets.messages import tell_all

LONGEST_PASTE = 200_000


class ListCommands:
    def __init__(self, app: App, draft: Draft) -> None:
        self.app, self.draft = app, draft
        self.notice = ""
        """What has just been done, or why it could not be."""
        self.at_risk = False
        """The list is edited, and no copy of it could be written."""
        self._seed = app.new_seed()
        self._rolled: tuple[object, ...] = ()

    @property
    def referee(self) -> Referee:
        return self.draft.army.referee

    def edit(self, change: Callback) -> None:
        self.notice, self.at_risk = "", False
        try:
            change()
        except BadInput as error:
            self.notice = str(error)[0].upper() + str(error)[1:]
        try:
            self.draft.keep_safe()
        except BadInput:
            self.at_risk = True

    def letting_go(self, deed: Callback) -> None:
        """Does something that ends the list in hand, once the player has said what is to become of it."""
        if not self.draft.edited:
            deed()
            return

        def without_saving() -> None:
            self.draft.discard()
            deed()

        deeds: dict[str, Callback | None] = {
            "Save": partial(self.save, deed),
            "Don't save": without_saving,
            "Cancel": None,
        }
        text = f"{self.draft.army.name} has changes that are not saved."
        self.app.show(Choice(self.app, "Save this list?", text, deeds))

    def take_up(self, draft: Draft) -> None:
        self.letting_go(partial(self.edit, partial(setattr, self, "draft", draft)))

    def _take_up_if_sound(self, title: str, read: Callable[[], Draft]) -> None:
        """It is read again at the last, since saving the list in hand may have changed it."""

        def take_up() -> None:
            self.draft = read()
            tell_all(self.app, "Please check this list", self.draft.army.doubts)

        try:
            read()
        except BadInput as error:
            tell_all(self.app, title, error.lines)
        else:
            self.letting_go(partial(self.edit, take_up))

    def take_swap(self, before: Army, after: Army) -> None:
        """Makes a swap that a trial has proposed for `before`, as a change that can be undone."""

        def swap() -> None:
            if self.draft.army.units != before.units:
                self.draft = Draft.of(before)
            self.draft.change(self.draft.army._replace(units=after.units))

        if self.draft.army.units == before.units:
            self.edit(swap)
        else:
            self.letting_go(partial(self.edit, swap))

    def new(self, referee: Referee) -> None:
        self.take_up(Draft.blank(referee))

    def choose(self) -> None:
        self.app.show(OpenListDialog(self.app, self.referee, self.open, self._deleted))

    def open(self, path: Path) -> None:
        self._take_up_if_sound("That can't be opened", partial(Draft.opened, path))

    def _deleted(self, path: Path) -> None:
        if path == self.draft.path:
            self.edit(self.draft.lose_file)

    def save(self, then: Callback | None = None) -> None:
        """A renamed list goes to a new file, and the old one stays."""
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
            tell(self.app, "The list can't be saved", f"{error} Copy puts it on the clipboard.")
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
        deeds = {
            "Keep both": partial(self._write, GuardedFile(beside), then),
            "Replace it": partial(self._write, GuardedFile.as_it_is(path), then),
            "Cancel": None,
        }
        self.app.show(Choice(self.app, title, f"{text} Keep both saves this one as {beside.name}.", deeds))

    def duplicate(self) -> None:
        self.take_up(self.draft.duplicate())

    def copy(self) -> None:
        try:
            pygame.scrap.put_text(self.draft.text)
            self.notice = "The list is on the clipboard."
        except pygame.error as error:
            self.notice = f"The clipboard can't be written: {error}."

    def paste(self) -> None:
        self._take_up_if_sound("The clipboard holds no list that can be read", self._pasted)

    def _pasted(self) -> Draft:
        try:
            text = pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            text = ""
        if len(text) > LONGEST_PASTE:
            raise BadInput("It holds far too much text to be an army list.")
        return Draft.pasted(text, self.referee)

    def roll(self) -> None:
        """A new list each time. Only one that the player has had a hand in is worth asking about."""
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
            self.take_up(rolled)
