"""After setting up, a side secretly marks the path to its baggage."""

from board.engine.display import Sighting
from board.engine.events import Swept
from board.engine.orders import Order, Use
from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.mass.baggage import path_at, place_near
from board.table.geometry import Point, between

MARK = "baggage"


class BaggagePhase(Phase):
    name = "Baggage"
    prompt = "Click to move the path to your baggage along your edge. The enemy won't see it."
    button = "Ready"

    def can_act(self, state: State, unit: Unit) -> bool:
        """An order needs a unit to take it, and the first will do."""
        side = self.side(state)
        return state.has(counters.BAGGAGE.of(side)) and unit.id == state.army(side)[0].id

    def sighting(self, state: State, unit: Unit, point: Point) -> Sighting | None:
        path = path_at(state, unit.side, place_near(state, unit.side, point))
        swept = Swept(between(path[0], path[2]), (path,), tint="light")
        return Sighting(Use(unit.id, MARK, point), swept, "Click to move the path")

    def obey(self, play: Play, order: Order) -> None:
        if not (isinstance(order, Use) and order.power == MARK and order.at):
            return super().obey(play, order)
        side = self.own(play.state, order.unit).side
        play.set(counters.BAGGAGE.of(side), place_near(play.state, side, order.at))
        return None
