"""The middle of the New monster screen: each number, its control, and the rule that gave it."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from board.armies.monster_draft import MonsterDraft
from board.files.type_forms import ChoiceField, NumberField
from board.view import theme
from board.view.app import App
from board.view.own_types.abilities_dialog import AbilitiesDialog, held_abilities
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.widgets.arrows import chooser, stepped, stepper
from board.view.widgets.controls import Scroller
from board.view.widgets.text_prompt import ask_number
from rules.conversion.worksheet import Reason, RuleSource

LABEL, CONTROL, TAG, LINE, GAP = 104, 176, 76, 34, 4
TALLEST_ROW, ABILITY_ROOM = 54, 130
SOURCES = {
    RuleSource.AUTHOR: ("The rule of Book of War's author.", theme.BRASS),
    RuleSource.RULING: ("Our own decision, where the author is silent.", theme.MUTED),
    RuleSource.FITTED: ("Chosen so that it reproduces the author's own troop types.", (140, 176, 150)),
}


def draw_reasons(pen: Pen, reasons: Sequence[Reason], x: int, y: int, width: int) -> int:
    """Each under the other, with whose rule it is. Returns the y below them."""
    tag, height = pen.px(TAG), pen.line_height(theme.SMALL)
    for source, text in reasons:
        tip, colour = SOURCES[source]
        label = pen.text(
            source.capitalize(), theme.LABEL, colour, tag - pen.px(6), midleft=(x, y + height // 2)
        )
        pen.hotspot(label, source.capitalize(), None, tip)
        y = pen.paragraph(text[:1].upper() + text[1:], x + tag, y, width - tag, theme.SMALL)
    return y


def draw_number(
    app: App, pen: Pen, rect: Rect, field: NumberField, value: float, put: Callable[[str], object]
) -> None:
    def step(way: int) -> None:
        put(f"{stepped(value, way * field.step, field.least, field.most):g}")

    def take(number: int) -> None:
        put(f"{min(max(number, field.least and max(field.least, field.step)), field.most):g}")

    less = partial(step, -1) if stepped(value, -field.step, field.least, field.most) < value else None
    more = partial(step, 1) if value < field.most else None
    typed = partial(ask_number, app, field.label, round(value), take) if field.step == 1 else None
    stepper(pen, rect, field.label.lower(), f"{value:g}{field.unit}", less, more, typed=typed)


class WorksheetRows:
    def __init__(self, app: App, attempt: Callable[[Callback], object]) -> None:
        """`attempt` makes a change to the draft, or says why it can't be made."""
        self.app, self.attempt, self.scroller = app, attempt, Scroller()

    def draw(self, pen: Pen, area: Rect, draft: MonsterDraft) -> None:
        with self.scroller.over(pen, area) as inner:
            # Rows keep one height if they can, so that a change moves no arrow from under the pointer.
            y = inner.y + pen.px(GAP)
            stride = min(pen.px(TALLEST_ROW), (area.height - pen.px(ABILITY_ROOM)) // len(draft.form.fields))
            for field in draft.form.fields:
                control = self._labelled(pen, inner, y, field.label)
                self._draw_control(pen, control, draft, field)
                y = max(y + stride, self._draw_rule(pen, inner, control, draft, field.column))
            control = self._labelled(pen, inner, y, "Abilities")
            pen.button(control, "Abilities…", partial(self._choose_abilities, draft), ButtonStyle.RAISED)
            height = self._draw_rule(pen, inner, control, draft, "abilities") - inner.y
            if height != self.scroller.height:
                self.scroller.height = height
                self.app.draw_again()

    def _labelled(self, pen: Pen, inner: Rect, y: int, label: str) -> Rect:
        control = Rect(inner.x + pen.px(LABEL), y, pen.px(CONTROL), pen.px(LINE))
        pen.text(label, colour=theme.MUTED, width=pen.px(LABEL - 6), midleft=(inner.x, control.centery))
        return control

    def _put(self, draft: MonsterDraft, column: str, cell: str) -> None:
        self.attempt(partial(draft.change, **{column: cell}))

    def _draw_control(
        self, pen: Pen, rect: Rect, draft: MonsterDraft, field: NumberField | ChoiceField
    ) -> None:
        assert draft.sheet
        cell, put = draft.sheet.cells[field.column], partial(self._put, draft, field.column)
        if isinstance(field, NumberField):
            draw_number(self.app, pen, rect, field, float(cell), put)
        else:
            unlisted = {} if cell in field.choices.values() else {cell.capitalize() or "The same": cell}
            chooser(pen, rect, field.label.lower(), {**field.choices, **unlisted}, cell, put)

    def _choose_abilities(self, draft: MonsterDraft) -> None:
        def cell() -> str:
            return draft.sheet.cells["abilities"] if draft.sheet else ""

        name = draft.troop.name if draft.troop else ""
        change = partial(self._put, draft, "abilities")
        self.app.show(AbilitiesDialog(self.app, name, draft.form.abilities, cell, change))

    def _draw_rule(self, pen: Pen, inner: Rect, control: Rect, draft: MonsterDraft, column: str) -> int:
        """Beside a control. Returns the y of the next row."""
        assert draft.sheet
        x, reasons = control.right + pen.px(14), draft.sheet.reasons.get(column, [])
        width, line = inner.right - x, pen.line_height(theme.SMALL)
        y = control.centery - line // 2
        if draft.is_changed(column):
            undo = Rect(x, control.y + pen.px(3), pen.px(TAG - 10), control.height - pen.px(6))
            restore = partial(self.attempt, partial(draft.restore, column))
            pen.button(undo, "Undo", restore, ButtonStyle.RAISED, style=theme.LABEL)
            text = _change_note(draft, column)
            y = pen.paragraph(text, x + pen.px(TAG), y, width - pen.px(TAG), theme.SMALL, theme.BRASS)
        elif reasons:
            is_long = pen.height_of(reasons[0].text, theme.SMALL, width - pen.px(TAG)) > line
            y = draw_reasons(pen, reasons, x, control.centery - line if is_long or reasons[1:] else y, width)
        elif column == "abilities":
            y = pen.paragraph(_in_words(draft.sheet.cells[column]).capitalize(), x, y, width, theme.SMALL)
        return max(y, control.bottom) + pen.px(GAP)


def _in_words(cell: str) -> str:
    return ", ".join(held_abilities(cell.replace("_", " "))) or "none"


def _change_note(draft: MonsterDraft, column: str) -> str:
    assert draft.sheet
    if column == "solo":
        return "Your choice."
    was = f"{'The rules give' if draft.blocks else 'It was'} {_in_words(draft.by_rule[column])}."
    return (
        f"Your choice: {_in_words(draft.sheet.cells[column])}. {was}"
        if column == "abilities"
        else f"Your change. {was}"
    )
