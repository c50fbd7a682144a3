"""After setting up, the attacker sets his sappers to work, and then the holder digs his countermines."""

from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.siege.mines import Countermine, Sap
from board.table.sides import Side
from rules.pools import Total
from rules.procedure import Roll
from rules.siege.numbers import NUMBERS

LOTS = 100


class MinesPhase(Phase):
    name = "Mines"
    button = "Ready"
    usable_powers = Sap(digs=True), Sap(digs=False), Countermine()

    def side(self, state: State) -> Side:
        holder = state.setup.siege.holder
        return holder.other if self.who is Who.FIRST else holder

    def begin(self, play: Play) -> None:
        """A lot gives each side a secret whatever it digs, and keeps a bot from being foreseen."""
        side = self.side(play.state)
        lot = play.throw(
            Roll(side, "mines", (Total(dice=1, sides=LOTS, label="A lot for the computer"),)), secret=True
        )
        play.tell(side, f"{side.label} surveys the ground for mines", secret=True)
        play.set(counters.SAPPERS_LOT.of(side), lot)

    def hint(self, state: State, chosen: Unit | None) -> str:
        if self.who is Who.FIRST:
            return f"Choose a party of {NUMBERS.work_party} foot, and have it dig a mine or be a decoy."
        return "Choose any unit, and use its Countermine button."

    def can_act(self, state: State, unit: Unit) -> bool:
        if self.who is Who.SECOND:
            return bool(state.setup.siege.countermines) and unit.id == state.army(unit.side)[0].id
        return bool(self.ready_powers(state, unit))
