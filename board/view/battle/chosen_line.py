"""The chosen units as a line of battle, measured once for each position and choice."""

from collections.abc import Sequence
from functools import cached_property

from board.engine.games import referee_of
from board.engine.movement.drag import DragPlan, DragRules
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.lines import is_one_line, line_through, outline_of


def comrades_of(view: State, unit: Unit) -> list[str]:
    """A unit and the rest of its line; or at 1:1, a man and the rest of his group."""
    army = view.army(unit.side)
    if not referee_of(view).formation.has_ranks:
        return [
            other.id for other in army if other.id == unit.id or (unit.group and other.group == unit.group)
        ]
    return line_through(
        {other.id: other.block for other in army if other is unit or not other.routed}, unit.id
    )


class ChosenLine:
    def __init__(self, view: State, units: Sequence[Unit], drag_rules: DragRules | None) -> None:
        """`drag_rules` is None if the player can't move these units now."""
        self.view, self.units = view, units
        self.drag_rules = drag_rules if referee_of(view).formation.has_ranks else None

    @cached_property
    def is_part_of_one(self) -> bool:
        """Whether one unit is chosen, and others stand abreast of it."""
        alone = self.drag_rules is not None and len(self.units) == 1
        return alone and len(comrades_of(self.view, self.units[0])) > 1

    @cached_property
    def staying(self) -> list[Unit]:
        """Those that can't move, and that a drag would leave behind."""
        drag_rules = self.drag_rules
        return [unit for unit in self.units if drag_rules and drag_rules.why_fixed(self.view, unit)]

    @cached_property
    def outline(self) -> Block | None:
        """The rectangle round the units, if they stand abreast and can all be wheeled."""
        blocks = {unit.id: unit.block for unit in self.units}
        if self.drag_rules is None or self.staying:
            return None
        return outline_of(list(blocks.values())) if is_one_line(blocks) else None

    @cached_property
    def dressing(self) -> DragPlan | None:
        """What dressing the line would do, if several units are chosen."""
        return self.drag_rules.dress(self.view, self.units) if self.drag_rules and self.units[1:] else None
