"""The split move: after the attacks, troops that shot on the move may use the rest of it."""

from collections.abc import Iterator
from contextlib import suppress

from board.engine.book_of_war.moving import Moving
from board.engine.book_of_war.situation import (
    Mark,
    as_troops,
    barred,
    does,
    move_of,
    pace_of,
    troops_of,
    why_halted,
)
from board.engine.marching import Marching
from board.engine.orders import EndPhase, Move, Refusal
from board.engine.play import Play
from board.engine.powers import Ploy
from board.engine.state import State, Unit
from board.table.block import Arc
from board.table.contact import distance
from board.table.march import Go
from rules.book_of_war.numbers import NUMBERS


def _why_halted(state: State, unit: Unit) -> str | None:
    if not troops_of(state, unit).has("split-move"):
        return does(state, unit, "can't split a move.")
    if not (unit.spent and unit.count(Mark.SHOT)):
        return "Only troops that moved and then shot may ride on."
    return why_halted(state, unit)


class RidingOn(Moving):
    name = "Split move"
    prompt = "Troops that shot on the move may use the rest of it."
    handling: Marching = Marching(barred, pace_of, _why_halted)
    talents = ()

    def listed(self, state: State) -> bool:
        return any(as_troops(troop).has("split-move") for troop in state.setup.troops.values())

    def begin(self, play: Play) -> None:
        pass

    def idle(self, state: State) -> bool:
        return not any(self.can_act(state, unit) for unit in state.army(self.side(state)))

    def ploys(self, state: State, unit: Unit) -> Iterator[Ploy]:
        """Back from any enemy that could charge, still facing it; and otherwise no further."""
        if not self.can_act(state, unit):
            return
        if any(distance(unit.block, it.block) <= move_of(state, it) for it in state.enemies(unit)):
            back = (Go(pace_of(state, unit).left / NUMBERS.sidestep_price, Arc.REAR),)
            with suppress(Refusal):
                if self.handling.made(state, unit, back).inches > 0.1:
                    yield Ploy(Move(unit.id, back), does(state, unit, "fall back after shooting"), 2)
        yield Ploy(EndPhase(), "Nobody else needs to fall back", 1)
