"""The dialog that chooses a troop type's abilities, in any game."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Event, Rect

from board.files.type_forms import AbilityField
from board.view.app import App, Screen
from board.view.pen import ButtonStyle, Pen
from board.view.widgets.arrows import chooser, stepper, turn_wheel
from board.view.widgets.controls import Chip
from board.view.widgets.dialog import Dialog

COLUMNS, ROW = 3, 42


def held_abilities(cell: str) -> list[str]:
    return [ability.strip() for ability in cell.split(";") if ability.strip()]


class AbilitiesDialog(Dialog):
    """Each click takes effect at once, while the screen behind goes on with its duels."""

    def __init__(
        self,
        app: App,
        name: str,
        fields: Sequence[AbilityField],
        cell: Callable[[], str],
        change: Callable[[str], object],
        extra: Callable[[], Chip] | None = None,
    ) -> None:
        """`cell` gives the abilities as a troop file has them, and `change` takes them so."""
        super().__init__(app)
        self.name, self.fields, self.cell, self.change, self.extra = name, fields, cell, change, extra
        self._behind: Screen = app.screens[-1]

    def update(self, seconds: float) -> bool:
        return self._behind.update(seconds)

    def handle(self, event: Event) -> None:
        turn_wheel(self.app, event)
        super().handle(event)

    def _swap(self, old: str, new: str) -> None:
        held = held_abilities(self.cell())
        abilities = [new if ability == old else ability for ability in held] if old else [*held, new]
        self.change("; ".join(dict.fromkeys(filter(None, abilities))))

    def _entries(self) -> list[tuple[AbilityField, str]]:
        """Each ability as the type has it, or with an empty string. Repeats come last, so none moves."""
        first, repeats = [], []
        for field in self.fields:
            had = [ability for ability in held_abilities(self.cell()) if ability.split()[0] == field.word]
            first.append((field, had[0] if had else ""))
            repeats += [(field, ability) for ability in had[1:]]
            if field.repeats and 0 < len(had) < len(field.kinds):
                repeats.append((field, ""))
        return first + repeats

    def draw(self, pen: Pen) -> None:
        entries = self._entries()
        spare = bool(self.extra) + sum(len(field.kinds) - 1 for field in self.fields if field.repeats)
        rows = math.ceil(max(len(self.fields) + spare, len(entries) + bool(self.extra)) / COLUMNS)
        area = self.frame(pen, f"Abilities of {self.name}", 1240, pen.px(rows * ROW + self.BUTTON + 14))
        self.buttons(pen, area, {"Done": self.close})
        cells = [
            Rect(column.x, area.y + row * pen.px(ROW), column.width, pen.px(ROW - 7))
            for column in pen.columns(area, COLUMNS, gap=22)
            for row in range(rows)
        ]
        for (field, had), cell in zip(entries, cells, strict=False):
            self._draw_ability(pen, cell, field, had)
        if self.extra:
            chip = self.extra()
            look = ButtonStyle.PRIMARY if chip.on else ButtonStyle.PLAIN
            pen.button(cells[-1], chip.label, chip.action, look, chip.tip)

    def _fresh(self, field: AbilityField) -> str:
        """The ability as a click gives it."""
        held = held_abilities(self.cell())
        others = (f"{field.word} {kind}" for kind in field.kinds if field.repeats)
        return next((ability for ability in (field.example, *others) if ability not in held), field.example)

    def _draw_ability(self, pen: Pen, cell: Rect, field: AbilityField, had: str) -> None:
        right, terms = cell.right, had.split()
        if had and field.most:
            right -= pen.px(96)
            amount = float(terms[-1])
            less, more = (
                partial(self._swap, had, " ".join([*terms[:-1], f"{amount + step:g}"])) for step in (-1, 1)
            )
            box = Rect(right + pen.px(4), cell.y, pen.px(92), cell.height)
            stepper(
                pen,
                box,
                field.word,
                f"{amount:g}",
                less if amount > 1 else None,
                more if amount + 1 <= field.most else None,
            )
        if had and field.kinds:
            right -= pen.px(144)
            held = set(held_abilities(self.cell())) - {had}
            kinds = {kind.capitalize(): " ".join([field.word, kind, *terms[2:]]) for kind in field.kinds}
            kinds = {label: ability for label, ability in kinds.items() if ability not in held}
            box = Rect(right + pen.px(4), cell.y, pen.px(140), cell.height)
            kinds |= {terms[1].capitalize(): had}
            chooser(pen, box, f"{field.word} kind", kinds, had, partial(self._swap, had))
        pen.button(
            Rect(cell.topleft, (right - cell.x, cell.height)),
            field.label,
            partial(self._swap, had, "" if had else self._fresh(field)),
            ButtonStyle.PRIMARY if had else ButtonStyle.PLAIN,
            field.about(had or self._fresh(field)),
        )
