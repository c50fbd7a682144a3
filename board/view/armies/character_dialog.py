"""The dialog that adds a D&D character to an army, or changes one."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import pygame
from pygame import Event, Rect
from pygame_gui.elements import UITextEntryLine

from board.armies.character_form import (
    CHOICES,
    CharacterForm,
    CharacterPlace,
    hosts_for,
    with_character,
    without_character,
)
from board.armies.roster import type_name
from board.engine.referee import Referee
from board.engine.setting_up import Recruits, plain_name
from board.files.characters import has_own_figure
from board.limits import MOST_HIT_POINTS
from board.table.errors import BadInput
from board.view import theme
from board.view.app import App
from board.view.armies.roster import draw_troop_icon
from board.view.pen import Pen
from board.view.routes import Callback
from board.view.widgets.controls import Chip, chips, stepper
from board.view.widgets.dialog import Dialog
from board.view.widgets.layer import WidgetLayer
from board.view.widgets.list_dialog import ListDialog, ListItem
from board.view.widgets.text_prompt import TextPrompt, ask_number, text_line
from rules.conversion.numbers import CHARACTER_CLASSES

LABEL, ROW, HEIGHT = 110, 44, 450
MOST_NUMBERS = 6
"""Of those that describe his figure."""


class CharacterDialog(Dialog):
    """He gets a figure, or below solo rank a place among a unit's men."""

    def __init__(
        self,
        app: App,
        referee: Referee,
        units: Sequence[Recruits],
        change: Callable[[list[Recruits], int | None], object],
        chosen: int | None = None,
        old: CharacterPlace | None = None,
    ) -> None:
        """`change` is given the army's new units, and the one to choose. `old` is a character to change."""
        super().__init__(app)
        self.referee, self.units, self.change, self.old = referee, units, change, old
        self.form = CharacterForm.of(units, old) if old else CharacterForm()
        self.hosts = hosts_for(units, old)
        self.host = chosen if chosen in self.hosts else next(iter(self.hosts), None)
        self.widgets, self.fault = WidgetLayer(), ""
        self.line: UITextEntryLine | None = None

    def _attempt(self, action: Callback) -> None:
        self.fault = ""
        try:
            action()
        except BadInput as error:
            self.fault = str(error)[:1].upper() + str(error)[1:]

    def _accept(self) -> None:
        self.change(*with_character(self.referee, self.units, self.form, self.host, self.old))
        self.close()

    def _remove(self, old: CharacterPlace) -> None:
        self.close()
        self.change(without_character(self.units, old), None if old.man is None else old.unit)

    def _type_class(self) -> None:
        def typed(word: str) -> None:
            self._attempt(partial(self.form.set_calling, word))

        self.app.show(TextPrompt(self.app, "The class, such as druid or bard", "", typed))

    def _host_name(self, place: int) -> str:
        return f"{plain_name(self.units[place])} ({self.units[place].figures})"

    def _choose_host(self) -> None:
        items = [
            ListItem(self._host_name(place), partial(setattr, self, "host", place)) for place in self.hosts
        ]
        self.app.show(ListDialog(self.app, "Among whose men?", items))

    def intercept(self, event: Event) -> bool:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._attempt(self._accept)
            return True
        if event.type == pygame.TEXTINPUT and self.line and not self.line.is_focused:
            self.widgets.focus(self.line)
        used = key != pygame.K_ESCAPE and self.widgets.consumes(event)
        self.form.name = self.line.get_text() if self.line else self.form.name
        return used

    def update(self, seconds: float) -> bool:
        return self.widgets.update(seconds)

    def draw(self, pen: Pen) -> None:
        form = self.form
        area = self.frame(pen, "Change a character" if self.old else "New character", 900, pen.px(HEIGHT))
        rows = (Rect(area.x, area.y + pen.px(ROW) * number, area.width, pen.px(34)) for number in range(9))
        field = _labelled(pen, next(rows), "Name")
        if manager := self.widgets.rebuild_if_needed(pen):
            self.line = text_line(manager, field.inflate(0, pen.px(4)), form.name)
            self.widgets.focus(self.line)
        classes = [
            Chip(calling.capitalize(), calling == form.calling, partial(setattr, form, "calling", calling))
            for calling in CHARACTER_CLASSES
        ]
        is_other = form.calling not in CHARACTER_CLASSES
        classes.append(Chip(form.calling.capitalize() if is_other else "Other…", is_other, self._type_class))
        _draw_chips(pen, next(rows), "Class", classes)
        numbers = pen.columns(next(rows), 3, gap=30)
        self._draw_number(pen, numbers[0], "Level", form.level, form.set_level)
        if has_own_figure(self.referee, form.rank):
            self._draw_number(pen, numbers[1], "Hit points", form.hit_points, self._set_hit_points)
            for label, choice in CHOICES.items():
                options = (
                    Chip(text, statistic == form.chosen(choice), partial(form.choose, choice, statistic))
                    for text, statistic in choice.options.items()
                )
                _draw_chips(pen, next(rows), label, options)
            self._draw_figure(pen, next(rows).move_to(height=pen.px(76)))
        else:
            self._draw_host(pen, next(rows))
        note = self.fault or (
            "" if form.rank.is_known else "That class has no rules, so a fighter's are used."
        )
        at = area.x, area.bottom - pen.px(self.BUTTON + 12)
        pen.text(note, colour=theme.ALARM if self.fault else theme.MUTED, width=area.width, bottomleft=at)
        actions: dict[str, Callback] = {"OK" if self.old else "Add": partial(self._attempt, self._accept)}
        if self.old:
            actions["Remove"] = partial(self._remove, self.old)
        self.buttons(pen, area, actions | {"Cancel": self.close})
        self.widgets.draw(pen)

    def _set_hit_points(self, hit_points: int) -> None:
        self.form.hit_points = max(0, min(hit_points, MOST_HIT_POINTS))

    def _draw_number(
        self, pen: Pen, row: Rect, label: str, value: int, change: Callable[[int], None]
    ) -> None:
        typed = partial(ask_number, self.app, label, value, change, 4)
        stepper(pen, _labelled(pen, row, label), label.lower(), value, change, typed)

    def _draw_figure(self, pen: Pen, card: Rect) -> None:
        pen.box(card, theme.CARD)
        try:
            troop = self.form.preview(self.referee)
        except BadInput as error:
            pen.text(str(error), colour=theme.ALARM, width=card.width, center=card.center)
            return
        x = draw_troop_icon(pen, card, troop)
        lines = [
            line
            for line in self.referee.about(troop)
            if line.value and (troop.cost or line.label != "Points")
        ]
        numbers = [f"{line.label} {line.value}" for line in lines[:MOST_NUMBERS]]
        numbers += [] if troop.cost else ["Duels will find the price"]
        width = card.right - x - pen.px(10)
        pen.text(type_name(troop), theme.STRONG, width=width, midleft=(x, card.centery - pen.px(13)))
        pen.text(
            "  ·  ".join(numbers), colour=theme.BRASS, width=width, midleft=(x, card.centery + pen.px(13))
        )

    def _draw_host(self, pen: Pen, row: Rect) -> None:
        field = _labelled(pen, row, "Serves in").move_to(width=pen.px(420))
        if self.host is None:
            pen.text("There is no unit with room. Add one first.", colour=theme.ALARM, midleft=field.midleft)
        else:
            pen.button(
                field, self._host_name(self.host), self._choose_host, tip="Click to choose another unit"
            )
        text = (
            "At this level a character has no figure, and changes none of the unit's numbers. "
            "After the battle, the result tells what became of each one."
        )
        pen.paragraph(text, field.x, row.bottom + pen.px(12), row.right - field.x, colour=theme.MUTED)


def _labelled(pen: Pen, row: Rect, label: str) -> Rect:
    """Draws a row's label, and returns the rest of the row."""
    pen.text(label, colour=theme.MUTED, width=pen.px(LABEL - 6), midleft=row.midleft)
    return row.move(pen.px(LABEL), 0).clip(row)


def _draw_chips(pen: Pen, row: Rect, label: str, choices: Iterable[Chip]) -> None:
    field = _labelled(pen, row, label)
    chips(pen, field.x, field.y, field.width, choices, height=34)
