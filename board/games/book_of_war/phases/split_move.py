"""The split move: after the attacks, troops that shot on the move may use the rest of it."""

from collections.abc import Iterator
from contextlib import suppress

from board.engine.movement.block_planning import BlockPlanner
from board.engine.movement.planning import MovePlanner
from board.engine.orders import EndPhase, Move, Refusal
from board.engine.play import Play
from board.engine.powers import Suggestion
from board.engine.state import State, Unit
from board.games.book_of_war import counters
from board.games.book_of_war.phases.move import BookOfWarMovePhase
from board.games.book_of_war.queries import (
    as_troops,
    barred,
    does,
    move_of,
    pace_of,
    troops_of,
    why_halted,
)
from board.table.block import Arc
from board.table.contact import distance
from board.table.march import Go
from rules.book_of_war.numbers import NUMBERS


def _why_halted(state: State, unit: Unit) -> str | None:
    if not troops_of(state, unit).has("split-move"):
        return does(state, unit, "can't split a move.")
    if not (unit.spent and unit.get(counters.SHOT)):
        return "Only troops that moved and then shot may ride on."
    return why_halted(state, unit)


class SplitMovePhase(BookOfWarMovePhase):
    name = "Split move"
    prompt = "Troops that shot on the move may use the rest of it."
    drag_rules: MovePlanner = BlockPlanner(barred, pace_of, _why_halted)
    usable_powers = ()

    def listed(self, state: State) -> bool:
        return any(as_troops(troop).has("split-move") for troop in state.setup.troops.values())

    def begin(self, play: Play) -> None:
        pass

    def idle(self, state: State) -> bool:
        army = state.army(self.side(state))
        return not any(unit.get(counters.SHOT) and self.can_act(state, unit) for unit in army)

    def suggest(self, state: State, unit: Unit) -> Iterator[Suggestion]:
        """Steps back from any enemy that could charge, still facing it; or else ends the phase."""
        if not self.can_act(state, unit):
            return
        if any(distance(unit.block, enemy.block) <= move_of(state, enemy) for enemy in state.enemies(unit)):
            back = (Go(pace_of(state, unit).left / NUMBERS.sidestep_price, Arc.REAR),)
            with suppress(Refusal):
                if self.drag_rules.made(state, unit, back).inches > 0.1:
                    yield Suggestion(Move(unit.id, back), does(state, unit, "fall back after shooting"), 2)
        yield Suggestion(EndPhase(), "Nobody else needs to fall back", 1)
