"""Before the melees, the garrison pours oil, drops rocks and tries for rams."""

from board.engine.assault.oil import PourOil
from board.engine.assault.parapet import CatchRam, DropRock, FromAbove
from board.engine.orders import Order
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.man.queries import is_stunned
from board.games.chainmail.phases.base import ChainmailPhase
from board.table.sides import Side


class _FreeHanded(FromAbove):
    def why_busy(self, state: State, unit: Unit) -> str:
        if unit.get(counters.SHOTS) and state.setup.terrain.single_figures:
            return f"{unit.name} has shot this turn."
        if is_stunned(state, unit):
            return f"{unit.name} is stunned."
        return hooks.why_no_shot(state, unit) or super().why_busy(state, unit)


class _PourOil(_FreeHanded, PourOil):
    pass


class _DropRock(_FreeHanded, DropRock):
    pass


class _CatchRam(_FreeHanded, CatchRam):
    pass


class ParapetPhase(ChainmailPhase):
    name = "Rocks"
    prompt = "Click an enemy at the foot of the wall, to drop something on him."
    button = "On to the melees"
    attacks = True
    siege_powers = _PourOil(), _DropRock(), _CatchRam()

    def side(self, state: State) -> Side:
        return state.setup.siege.holder

    def attacks_with(self, state: State, unit: Unit) -> bool:
        return False

    def can_act(self, state: State, unit: Unit) -> bool:
        return bool(self.ready_powers(state, unit))

    def obey(self, play: Play, order: Order) -> None:
        super().obey(play, order)
        self.scale.judge(play)
