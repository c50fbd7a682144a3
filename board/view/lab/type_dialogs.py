"""The dialogs that name a new troop type and choose a type's abilities."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Protocol

import pygame
from pygame import Event, Rect

from board.files.names import key_of, tidy_name
from board.limits import LONGEST_NAME
from board.view.app import App
from board.view.lab.controls import chooser, stepper
from board.view.pen import ButtonStyle, Pen
from board.view.widgets.dialog import Dialog
from board.view.widgets.text_prompt import TextPrompt
from rules.book_of_war.abilities import ABILITIES, KINDS, MOST, BookOfWarAbility
from rules.book_of_war.troops import ROSTERS, BookOfWarTroop

COLUMNS, ROW = 3, 44
SOLO_TIP = "One individual: never tests morale, ignores armor, and only one enemy figure can fight it."


class TypeEditor(Protocol):
    """What the abilities dialog needs of the panel that opened it."""

    @property
    def troops(self) -> BookOfWarTroop: ...

    def change(self, **cells: str) -> None: ...


def _example(word: str) -> BookOfWarAbility:
    """An ability, with the number and the kind that the first listed type to have it has."""
    listed = (troop.ability(word) for roster in reversed(ROSTERS.values()) for troop in roster)
    return next(filter(None, listed), ABILITIES[word](next(iter(KINDS)), 1))


class AbilitiesDialog(Dialog):
    """Chooses a type's abilities. Each click takes effect at once, while the table fills behind."""

    def __init__(self, app: App, edited: TypeEditor) -> None:
        super().__init__(app)
        self.edited = edited

    def update(self, seconds: float) -> bool:
        return self.app.screens[0].update(seconds)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.app.screens[0].handle(event)
        super().handle(event)

    def _swap(self, old: BookOfWarAbility | None, new: BookOfWarAbility | None) -> None:
        abilities = [new if ability == old else ability for ability in self.edited.troops.gifts] + [
            None if old else new
        ]
        self.edited.change(abilities="; ".join(str(ability) for ability in abilities if ability))

    def draw(self, pen: Pen) -> None:
        troops = self.edited.troops
        words = sorted(ABILITIES)
        rows = len(words) // COLUMNS + 1
        area = self.frame(pen, f"Abilities of {troops.name}", 1180, pen.px(rows * ROW + self.BUTTON + 14))
        self.buttons(pen, area, {"Done": self.close})
        cells = [
            Rect(column.x, area.y + row * pen.px(ROW), column.width, pen.px(ROW - 8))
            for column in pen.columns(area, COLUMNS, gap=22)
            for row in range(rows)
        ]
        for word, cell in zip(words, cells, strict=False):
            self._draw_ability(pen, cell, word, troops)
        toggle = partial(self.edited.change, solo="no" if troops.solo else "yes")
        pen.button(
            cells[len(words)],
            "Solo",
            toggle,
            ButtonStyle.PRIMARY if troops.solo else ButtonStyle.PLAIN,
            SOLO_TIP,
        )

    def _draw_ability(self, pen: Pen, cell: Rect, word: str, troops: BookOfWarTroop) -> None:
        had = troops.ability(word)
        right = cell.right
        if had and "N" in had.takes:
            right -= pen.px(96)
            less, more = (
                partial(self._swap, had, type(had)(had.kind, had.amount + step)) for step in (-1, 1)
            )
            box = Rect(right + pen.px(4), cell.y, pen.px(92), cell.height)
            stepper(
                pen,
                box,
                word,
                f"{had.amount}",
                less if had.amount > 1 else None,
                more if had.amount < MOST else None,
            )
        if had and "KIND" in had.takes:
            right -= pen.px(144)
            kinds = {kind.capitalize(): type(had)(kind, had.amount) for kind in KINDS}
            box = Rect(right + pen.px(4), cell.y, pen.px(140), cell.height)
            chooser(pen, box, f"{word} kind", kinds, had, partial(self._swap, had))
        pen.button(
            Rect(cell.topleft, (right - cell.x, cell.height)),
            word.replace("-", " ").capitalize(),
            partial(self._swap, had, None if had else _example(word)),
            ButtonStyle.PRIMARY if had else ButtonStyle.PLAIN,
            (had or _example(word)).about(troops.edition),
        )


class TypeNameDialog(TextPrompt):
    """Asks for a new type's name, and refuses one that is taken."""

    def __init__(self, app: App, name: str, taken: Collection[str], named: Callable[[str], object]) -> None:
        super().__init__(app, "Name the new type", name[:LONGEST_NAME], lambda text: named(_type_name(text)))
        self.taken = set(map(key_of, taken))

    @property
    def _fault(self) -> str:
        if not (key := key_of(_type_name(self.text))):
            return "A name needs a letter or a figure."
        return "There is already a type of that name." if key in self.taken else ""


def _type_name(typed: str) -> str:
    return tidy_name(typed).lstrip("#`' ")  # which a file would take for a comment
