"""A monster that is being made: its stat block, what the rules make of it, and the player's changes."""

from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from board.armies.random_army import usual_figures
from board.armies.roster import comes_singly
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.conversions import worksheet_of
from board.files.game_files import files_for
from board.files.my_types import sharers, why_not_named
from board.files.names import key_of, tidy_name
from board.files.stat_blocks.documents import WrittenBlock, written_blocks
from board.files.stat_blocks.figure import icon_for
from board.files.troop_sheets import troop_from
from board.limits import MOST_FIGURES, MOST_UNITS
from board.table.errors import BadInput
from rules import words
from rules.conversion.stat_block import StatBlock
from rules.conversion.worksheet import Worksheet
from rules.profiles import Profile
from rules.troop import Troop


def type_name(typed: str) -> str:
    return tidy_name(typed).lstrip("#`' ")  # which a file would take for a comment


class MonsterDraft:
    """While its text gives no type, `troop` is None and `fault` says why."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.schema = referee, files_for(referee).troop_schema()
        self._store_schema = files_for(sharers(referee)[0]).troop_schema()
        self.form = self.schema.form
        self.blocks: list[WrittenBlock] = []
        self.place = 0
        """Which of the blocks in the text is meant."""
        self.changes: dict[str, str] = {}
        """The cells that the player has set."""
        self.original: Profile | None = None
        """The stored type that was opened."""
        self.sheet: Worksheet | None = None
        self.by_rule: dict[str, str] = {}
        """The cells before any change."""
        self.troop: Profile | None = None
        self.fault = ""
        self.warnings: list[str] = []
        self._head_count: int | None = None
        self._written_name = ""

    @classmethod
    def of(cls, referee: Referee, stored: Profile) -> "MonsterDraft":
        """A type of the store. Wherever it differs from what its block gives, that counts as a change."""
        draft = cls(referee)
        cells = draft._store_schema.cells_of(stored)
        draft.set_text(cells["stat_block"].replace(" | ", "\n"))
        draft.original = stored
        if len(draft.blocks) != 1 or not draft.troop:
            draft.blocks = []
            draft._work_out()
        if "solo" in cells:
            with suppress(BadInput):
                draft.change(solo=cells["solo"])
        assert draft.sheet
        differing = {column: cell for column, cell in cells.items() if cell != draft.by_rule[column]}
        draft.changes |= differing | {draft.form.cost.column: cells[draft.form.cost.column]}
        draft._work_out()
        return draft

    def set_text(self, text: str) -> None:
        self.warnings = []
        try:
            self.blocks = written_blocks(text, self.warnings)
        except BadInput as error:
            self.blocks, self.sheet, self.troop, self.fault = [], None, None, str(error)
        else:
            self.turn_to(min(self.place, max(0, len(self.blocks) - 1)))

    def turn_to(self, place: int) -> None:
        """Changes last while a block is mended, and go when another creature takes its place."""
        name = key_of(self.blocks[place].name) if self.blocks else ""
        if (place, name) != (self.place, self._written_name):
            self.changes, self._head_count, self.original = {}, None, None
        self.place, self._written_name = place, name
        self.changes.pop("stat_block", None)
        try:
            self._work_out()
        except BadInput as error:
            self.sheet, self.troop, self.fault = None, None, str(error)

    def change(self, **cells: str) -> None:
        """Raises BadInput, and changes nothing, if they would make no type."""
        if "figure" in cells:
            cells["icon"] = icon_for(cells["figure"])
        self._try(self.changes | cells)

    def restore(self, column: str) -> None:
        dropped = (column, "icon") if column == "figure" else (column,)
        self._try({other: cell for other, cell in self.changes.items() if other not in dropped})

    def _try(self, changes: dict[str, str]) -> None:
        before, self.changes = self.changes, changes
        try:
            self._work_out()
        except BadInput:
            self.changes = before
            raise

    def is_changed(self, column: str) -> bool:
        if column == "solo" and self.sheet and self.blocks:
            return column in self.changes and self.changes[column] != self._as_written()["solo"]
        return self.changes.get(column, self.by_rule[column]) != self.by_rule[column]

    def _as_written(self) -> dict[str, str]:
        return worksheet_of(self.blocks[self.place].read(), self._store_schema).cells

    def _work_out(self) -> None:
        if self.blocks:
            sheet = self._converted()
        elif self.original:
            sheet = Worksheet(StatBlock(name=self.original.name, hit_dice=1))
            sheet.cells = self._store_schema.cells_of(self.original)
        else:
            self.sheet, self.troop, self.fault = None, None, ""
            return
        by_rule = dict(sheet.cells)
        changed = {column: cell for column, cell in self.changes.items() if cell != by_rule[column]}
        sheet.cells |= changed
        self.schema.follow_changes(sheet, {column: by_rule[column] for column in changed})
        sheet.cells |= {
            column: self.changes[column] for column in self.changes.keys() & {self.form.cost.column}
        }
        troop = self._with_picture(troop_from(sheet.cells, self.schema, []))
        self.sheet, self.by_rule, self.troop, self.fault = sheet, by_rule, troop, ""

    def _converted(self) -> Worksheet:
        """With every cell filled in, and with a name that is not the book's."""
        block = self.blocks[self.place].read()
        if "solo" in self.changes:
            block = replace(block, solo=self.changes["solo"] == "yes")
        sheet = worksheet_of(block, self._store_schema)
        sheet.cells = self._store_schema.cells_of(troop_from(sheet.cells, self._store_schema, []))
        sheet.cells["name"] = name = type_name(block.name)
        if why_not_named(self.referee, name):
            sheet.cells |= {"name": type_name(f"My {name}"), "aliases": "", "singular": ""}
            sheet.assumed.append(f'the name "{sheet.cells["name"]}", since the book uses "{name}"')
        return sheet

    def _with_picture(self, troop: Profile) -> Profile:
        if self.original and troop.figure == self.original.figure:
            return troop.with_figure(troop.figure, self.original.picture)
        return troop

    def at_cost(self, cost: float) -> Profile:
        """The type as this game fields it."""
        assert isinstance(self.troop, Troop)
        return structs.replace(self.troop, cost=float(cost))

    def to_store(self, cost: float) -> Profile:
        assert self.sheet
        cells = self.sheet.cells | {self.form.cost.column: f"{cost:.15g}"}
        return self._with_picture(troop_from(cells, self._store_schema, []))

    # How many

    def head_count(self, troop: Profile) -> int:
        """The player's, or the block's, or else that of a unit of the usual size."""
        assert self.sheet
        usual = usual_figures(self.referee, troop) * troop.creatures_per_figure()
        most = MOST_UNITS if comes_singly(troop) else MOST_FIGURES * troop.creatures_per_figure()
        return min(self._head_count or self.sheet.block.head_count or usual, most)

    def set_head_count(self, count: int) -> None:
        self._head_count = max(1, count)

    def units(self, troop: Profile) -> list[Recruits]:
        """There are none if the creatures are too few to make a figure."""
        assert self.sheet
        count, unit = self.head_count(troop), Recruits(troop, 1)
        if troop.creatures_per_figure() == 1 and (count == 1 or comes_singly(troop)):
            return [unit.with_roll(hit_points=self.sheet.block.hit_points or 0)] * count
        return [unit.with_head_count(count)] if troop.figures_for(count) else []

    def scale_note(self, troop: Profile) -> str:
        """How the head count becomes figures."""
        each, count = troop.creatures_per_figure(), self.head_count(troop)
        if comes_singly(troop):
            return "Each is one figure, and a unit by itself."
        if each == 1:
            return "Each creature is a figure."
        if not troop.figures_for(count):
            return f"A figure is {each} creatures, and it takes {(each + 1) // 2} to make one."
        return f"{words.count(count, 'creature')} at {each} to a figure, to the nearest."
