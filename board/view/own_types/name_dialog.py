"""The dialog that names a troop type."""

from collections.abc import Callable

from board.armies.monster_draft import type_name
from board.files.names import key_of
from board.limits import LONGEST_NAME
from board.view.app import App
from board.view.widgets.text_prompt import TextPrompt


class TypeNameDialog(TextPrompt):
    def __init__(
        self, app: App, name: str, why_not: Callable[[str], str], named: Callable[[str], object]
    ) -> None:
        """`why_not` says what is wrong with a name, or gives an empty string."""
        super().__init__(app, "Name the type", name[:LONGEST_NAME], lambda text: named(type_name(text)))
        self.why_not = why_not

    @property
    def _fault(self) -> str:
        name = type_name(self.text)
        return self.why_not(name) if key_of(name) else "A name needs a letter or a figure."
