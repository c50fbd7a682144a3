"""The morale step that closes each side's turn: tests, rallies, and the check for defeat."""

from board.engine.movement.placing import OnTheSpot
from board.engine.orders import Order, Place
from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.state import Result, State
from board.games.book_of_war import counters
from board.games.book_of_war.casualties import regenerate, take_morale_test, try_to_rally
from board.games.book_of_war.queries import barred, refreshed
from board.table.sides import Side


class MoralePhase(Phase):
    """One side tests and rallies. It waits only if a unit has rallied, which may then face any way."""

    name = "Morale"
    prompt = "Rallied! Drag the unit to face it any way you like."
    drag_rules: OnTheSpot = OnTheSpot(barred, counters.RALLIED)

    def shown_side(self, state: State) -> Side:
        """The tests belong to the attacker's turn, unless the other side has a rallied unit to turn."""
        return self.side(state).other if self.idle(state) else self.side(state)

    def begin(self, play: Play) -> None:
        for name in [unit.id for unit in play.state.army(self.side(play.state))]:
            try_to_rally(play, play[name])
            take_morale_test(play, play[name], play[name].lost)

    def obey(self, play: Play, order: Order) -> None:
        if isinstance(order, Place):
            play.change(*self.drag_rules.placed(play.state, order.spots))
        else:
            super().obey(play, order)

    def end(self, play: Play) -> None:
        play.put(*(unit.without(counters.RALLIED) for unit in play.state.units.values()))


class OwnMoralePhase(MoralePhase):
    """The active side has nothing left to test for, but its routers get their chance to rally."""

    key_stem = "own-morale"

    def shown_side(self, state: State) -> Side:
        return self.side(state)

    def end(self, play: Play) -> None:
        super().end(play)
        play.put(*map(refreshed, play.state.units.values()))
        side = self.side(play.state)
        for unit in play.state.army(side.other):
            regenerate(play, unit)
        if not play.state.has_troops_unseen(side) and all(unit.routed for unit in play.state.army(side)):
            play.declare(Result(side.other, "victory", f"{side.label} has no unit left standing."))
