"""The bot that stands still. It is the measure of how well another bot, or a list, attacks."""

from collections.abc import Iterator

from board.bot.player import Decision
from board.bot.players.base import UnitByUnitBot
from board.bot.players.reckless import nearest_attacks
from board.engine.door import rehearse
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Move, Order, Refusal, Write
from board.engine.phases import Phase
from board.engine.state import State, Unit


class Sentry(UnitByUnitBot):
    """Keeps its first line-up, never moves, and takes every shot and fight."""

    def allows(self, view: State, phase: Phase, order: Order) -> bool:
        """In a move phase, only what is known beforehand to leave every unit where it is."""
        if isinstance(order, Move | Write):
            return False
        if not phase.drag_rules or phase.attacks:
            return True
        try:
            after = rehearse(view, order)
        except Refusal:
            return False
        return after is not None and all(
            unit.id in after.units and after.units[unit.id].block.pose == unit.block.pose
            for unit in view.army(phase.side(view))
        )

    def marches(self, view: State, phase: Phase, unit: Unit, planner: MovePlanner) -> Iterator[Decision]:
        return iter(())

    def moves(self, view: State, unit: Unit, planner: MovePlanner, skirmishing: bool) -> Iterator[Decision]:
        return iter(())

    def attacks(self, view: State, unit: Unit) -> Iterator[Decision]:
        return nearest_attacks(view, unit)
