"""What the editor's tabs share: their link to the draft, and the rows of their forms."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import ClassVar

from pygame import Event, Rect

from board.editor.draft import ScenarioDraft
from board.engine.missions import MISSIONS
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.table.camera import Camera
from board.view.widgets.controls import Chip, chips, stepper
from board.view.widgets.dialog import show_message
from board.view.widgets.list_dialog import ListDialog, ListItem
from board.view.widgets.text_prompt import TextPrompt, ask_number

PILCROW = " ¶ "
ROW, GAP, LABEL = 34, 7, 112


class EditorTab:
    """One tab: its part of the panel, and what the mouse does on the table while it is open."""

    name: ClassVar[str]

    def __init__(self, app: App, draft: ScenarioDraft, camera: Callable[[], Camera]) -> None:
        self.app, self.draft, self.camera = app, draft, camera

    @property
    def hint(self) -> str:
        """What to do next."""
        return ""

    def put_down(self) -> None:
        """Lets go of whatever is chosen or in hand."""

    def intercept(self, event: Event) -> bool:
        return False

    def handle(self, event: Event) -> bool:
        """Returns True if the event was for this tab."""
        return False

    def draw_on_table(self, pen: Pen) -> None:
        pass

    def fill(self, form: "EditorForm") -> None:
        raise NotImplementedError

    def fill_mission(self, form: "EditorForm") -> None:
        items = [
            ListItem(mission.title, partial(self.draft.change, mission=key))
            for key, mission in MISSIONS.items()
        ]
        mission = MISSIONS[self.draft.scenario.mission]
        form.picked("Mission", mission.title, lambda: self.app.show(ListDialog(self.app, "Mission", items)))
        form.note(mission.briefing)

    def attempt(self, change: Callback) -> None:
        """Makes a change, or says why it can't be made."""
        try:
            change()
        except BadInput as error:
            message = str(error)
            show_message(self.app, "That can't be done", message[:1].upper() + message[1:])


class EditorForm:
    """Draws rows one under another. `y` is the top of the next."""

    def __init__(self, app: App, pen: Pen, area: Rect) -> None:
        self.app, self.pen, self.area, self.y = app, pen, area, area.y

    def row(self, height: float = ROW) -> Rect:
        rect = Rect(self.area.x, self.y, self.area.width, self.pen.px(height))
        self.y = rect.bottom + self.pen.px(GAP)
        return rect

    def _labelled(self, label: str) -> Rect:
        row, width = self.row(), self.pen.px(LABEL)
        self.pen.text(label, colour=theme.MUTED, width=width - self.pen.px(6), midleft=row.midleft)
        return row.move(width, 0).clip(row)

    def heading(self, text: str) -> None:
        row = self.row(28)
        self.pen.text(text, theme.HEADING, theme.BRASS, row.width, bottomleft=row.bottomleft)

    def note(self, text: str, colour: theme.Colour = theme.MUTED) -> None:
        area = self.area
        self.y = self.pen.paragraph(text, area.x, self.y, area.width, theme.SMALL, colour) + self.pen.px(GAP)

    def buttons(self, actions: Mapping[str, Callback | None], lit: str = "") -> None:
        for cell, (label, action) in zip(
            self.pen.columns(self.row(), len(actions)), actions.items(), strict=True
        ):
            self.pen.button(cell, label, action, ButtonStyle.PRIMARY if label == lit else ButtonStyle.RAISED)

    def choice(self, label: str, choices: Iterable[Chip]) -> None:
        field = self._labelled(label)
        self.y = chips(self.pen, field.x, field.y, field.width, choices, ROW) + self.pen.px(GAP)

    def either(
        self, label: str, words: tuple[str, str], value: bool, change: Callable[[bool], object]
    ) -> None:
        """`words` are those for False and for True."""
        ways = zip(words, (False, True), strict=True)
        self.choice(label, (Chip(word, way == value, partial(change, way)) for word, way in ways))

    def number(
        self, label: str, noun: str, value: int, change: Callable[[int], object], step: int = 1
    ) -> None:
        """`noun` names it on its buttons, as in "More turns"."""
        field = self._labelled(label)
        stepper(
            self.pen, field, noun, value, change, lambda: ask_number(self.app, label, value, change, 4), step
        )

    def picked(self, label: str, value: str, pick: Callback) -> None:
        """A value that is changed by clicking on it."""
        field, pen = self._labelled(label), self.pen
        hovered = pen.hotspot(field, label, pick)
        pen.box(field, theme.NIGHT, rim=theme.BRASS if hovered else theme.RAISED)
        inner = field.inflate(-pen.px(18), 0)
        colour = theme.CREAM if value else theme.FAINT
        pen.text(value[:80] or "Click to write", colour=colour, width=inner.width, midleft=inner.midleft)

    def text(self, label: str, value: str, change: Callable[[str], object]) -> None:
        """It is edited on one line, on which a pilcrow stands for the end of a paragraph."""
        line = value.replace("\n", PILCROW)
        prompt = partial(
            TextPrompt, self.app, label, line, lambda typed: change(typed.replace(PILCROW, "\n"))
        )
        self.picked(label, line, lambda: self.app.show(prompt()))
