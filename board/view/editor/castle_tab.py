"""The editor's tab for a castle: its parts, and the terms of its siege."""

from functools import lru_cache, partial

from board import limits
from board.table.sides import Side
from board.table.terrain import Terrain
from board.table.tiled.works import castle_warnings
from board.view import theme
from board.view.editor.palette_tab import PaletteTab
from board.view.editor.tab import EditorForm
from board.view.table_tools.palettes import CASTLE
from board.view.widgets.controls import Chip
from rules.siege.numbers import NUMBERS


@lru_cache(maxsize=1)
def _warnings(terrain: Terrain) -> list[str]:
    return list(dict.fromkeys(castle_warnings(terrain)))


class CastleTab(PaletteTab):
    name = "Castle"
    items = CASTLE

    def _set(self, key: str, least: int, most: int, value: int) -> None:
        self.draft.set_siege(**{key: max(least, min(value, most))})

    def fill(self, form: EditorForm) -> None:
        self.fill_palette(form, 3)
        for warning in _warnings(self.draft.terrain):
            form.note(warning, theme.ALARM)
        if self.draft.preview.survey.castle:
            self._fill_siege(form)

    def _fill_siege(self, form: EditorForm) -> None:
        draft, siege = self.draft, self.draft.scenario.siege
        form.heading("The siege")
        form.choice(
            "Held by",
            (Chip(side.label, side is siege.holder, partial(draft.set_siege, holder=side)) for side in Side),
        )
        form.buttons({"Set up as a siege": partial(self.attempt, partial(draft.besiege, siege.holder))})
        form.note(f"This makes the castle {siege.holder.label}'s set-up zone, and the mission a siege.")
        self.fill_mission(form)
        form.number("Mines", "mines", siege.mines, partial(self._set, "mines", 0, NUMBERS.most_mines))
        if siege.mines:
            form.note("Only Chainmail has mines.")
            countermine = partial(self._set, "countermines", 0, NUMBERS.most_countermines)
            form.number("Countermines", "countermines", siege.countermines, countermine)
            spring = partial(self._set, "mine_turn", 1, limits.MOST_TURNS)
            form.number("Sprung in turn", "turns of digging", siege.mine_turn, spring)
