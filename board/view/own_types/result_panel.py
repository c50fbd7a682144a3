"""The right of the New monster screen: its name, its figure, its price, and what a head count makes."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from board.armies.monster_draft import MonsterDraft
from board.files.my_types import why_not_named
from board.lab.duels.new_price import LivePrice
from board.view import theme
from board.view.app import App
from board.view.own_types.figure_dialog import FigureDialog, draw_figure
from board.view.own_types.name_dialog import TypeNameDialog
from board.view.own_types.worksheet_rows import draw_number, draw_reasons
from board.view.pen import ButtonStyle, Pen
from board.view.routes import Callback
from board.view.widgets.controls import stepper
from board.view.widgets.text_prompt import ask_number
from rules import words
from rules.profiles import Profile

CONTROL = 176


class ResultPanel:
    def __init__(
        self, app: App, draft: MonsterDraft, price: LivePrice, attempt: Callable[[Callback], object]
    ) -> None:
        """`attempt` makes a change to the draft, or says why it can't be made."""
        self.app, self.draft, self.price, self.attempt = app, draft, price, attempt

    @property
    def cost(self) -> float | None:
        """The player's or the block's, or else the fair price, once that is known."""
        if not self.draft.troop:
            return None
        return self.draft.troop.cost or (self.price.found.points if self.price.found else None)

    def rename(self) -> None:
        assert self.draft.troop

        def named(name: str) -> None:
            self.attempt(partial(self.draft.change, name=name, aliases="", singular=""))

        self.app.show(
            TypeNameDialog(self.app, self.draft.troop.name, partial(why_not_named, self.draft.referee), named)
        )

    def draw(self, pen: Pen, area: Rect, troop: Profile) -> None:
        row = area.move_to(height=pen.px(34))
        button = row.move_to(width=pen.px(84), right=row.right)
        pen.text(troop.name, theme.TITLE, width=button.x - row.x - pen.px(8), midleft=row.midleft)
        pen.button(button, "Rename", self.rename, ButtonStyle.RAISED, style=theme.LABEL)
        picture = Rect(area.x, row.bottom + pen.px(8), area.width, pen.px(340))
        draw_figure(pen, picture, troop)
        button = button.move_to(bottomright=(picture.right - pen.px(6), picture.bottom - pen.px(6)))
        pen.button(button, "Figure…", self._choose_figure, ButtonStyle.RAISED, style=theme.LABEL)
        y = self._draw_price(pen, Rect(area.x, picture.bottom + pen.px(14), area.width, row.height), troop)
        self._draw_muster(pen, Rect(area.x, y + pen.px(18), area.width, row.height))

    def _choose_figure(self) -> None:
        def shown() -> Profile:
            assert self.draft.troop
            return self.draft.troop

        def change(figure: str) -> None:
            self.attempt(partial(self.draft.change, figure=figure))

        self.app.show(FigureDialog(self.app, shown, change))

    def _draw_price(self, pen: Pen, row: Rect, troop: Profile) -> int:
        draft, field, fair = self.draft, self.draft.form.cost, self.price.found
        assert draft.sheet
        control = row.move_to(width=pen.px(CONTROL), right=row.right)
        pen.text(field.label, theme.HEADING, theme.BRASS, midleft=row.midleft)

        def put(cell: str) -> None:
            self.attempt(partial(draft.change, **{field.column: cell}))

        if (cost := self.cost) is None:
            pen.text("Duelling…", colour=theme.MUTED, center=control.center)
        else:
            draw_number(self.app, pen, control, field, cost, put)
        y = row.bottom + pen.px(6)
        back: tuple[str, Callback] | None = None
        if self.price.is_sought:
            text = f"{fair.method}" if fair else "Duels are finding its fair price."
            y = pen.paragraph(text, row.x, y, row.width, theme.SMALL)
            y = pen.paragraph(fair.caveat if fair else "", row.x, y, row.width, theme.SMALL, theme.ALARM)
            if fair and fair.points != cost:
                back = "Use the fair price", partial(put, "")
        elif field.column in draft.changes and draft.changes[field.column] != draft.by_rule[field.column]:
            back = "Price it by the rules", partial(self.attempt, partial(draft.restore, field.column))
        else:
            y = draw_reasons(pen, draft.sheet.reasons.get(field.column, []), row.x, y, row.width)
        if back:
            button = Rect(control.x, y + pen.px(4), control.width, pen.px(28))
            pen.button(button, *back, ButtonStyle.RAISED, style=theme.LABEL)
            y = button.bottom
        return y

    def _draw_muster(self, pen: Pen, row: Rect) -> None:
        draft = self.draft
        troop = draft.at_cost(self.cost or 1)
        count, units = draft.head_count(troop), draft.units(troop)
        pen.text("Head count", theme.HEADING, theme.BRASS, midleft=row.midleft)
        typed = partial(ask_number, self.app, "How many creatures?", count, draft.set_head_count, 5)
        control = row.move_to(width=pen.px(CONTROL), right=row.right)
        stepper(pen, control, "creatures", count, draft.set_head_count, typed)
        total = words.figures(sum(unit.figures for unit in units)) if units else "No figure"
        if units and self.cost:
            total += f", {words.count(round(sum(unit.points for unit in units), 2), 'point')}"
        colour = theme.CREAM if units else theme.ALARM
        y = pen.text(total, theme.LARGE, colour, row.width, topleft=(row.x, row.bottom + pen.px(8))).bottom
        pen.paragraph(draft.scale_note(troop), row.x, y + pen.px(2), row.width, theme.SMALL, theme.MUTED)
