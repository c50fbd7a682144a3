"""After setting up, the attacker sets his sappers to work, and then the holder digs his countermines."""

from board.engine.phases import Phase, Who
from board.engine.play import NoDice, Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.siege.mines import Countermine, Sap, countermines_of, mines_of
from board.table.sides import Side
from rules import dice, words
from rules.siege.numbers import NUMBERS

LOTS = 100
PARTY, CLEAR = f"{NUMBERS.work_party} foot", words.inches(NUMBERS.mine_head_least)


class MinesPhase(Phase):
    name = "Mines"
    button = "Ready"
    usable_powers = Sap(digs=True), Sap(digs=False), Countermine()

    def side(self, state: State) -> Side:
        holder = state.setup.siege.holder
        return holder.other if self.who is Who.FIRST else holder

    def begin(self, play: Play) -> None:
        """A lot gives each side a secret whatever it digs, and keeps a bot from being foreseen."""
        state, side, terms = play.state, self.side(play.state), play.state.setup.siege
        if state.seed is None:
            raise NoDice
        (lot,) = dice.throw([LOTS], state.seed, side, "mines")
        play.set(counters.SAPPERS_LOT.of(side), lot)
        if side is terms.holder:
            outcome = f"{words.count(terms.countermines, 'countermine')} may be dug"
        elif self.idle(state):
            outcome = f"none can be dug, since no party of {PARTY} is {CLEAR} or more from the walls"
        else:
            outcome = f"{words.count(terms.mines, 'mine')} may be dug, to be sprung in turn {terms.mine_turn}"
        play.tell(side, f"{side.label} surveys the ground for mines", outcome=outcome, secret=True)

    def hint(self, state: State, chosen: Unit | None) -> str:
        if self.who is Who.FIRST:
            return f"Choose a party of {PARTY}, and have it dig a mine or be a decoy."
        return "Press Countermine, and click the wall that you think is being mined."

    def warning(self, state: State) -> str | None:
        terms = state.setup.siege
        if self.who is Who.FIRST:
            return None if mines_of(state) else "You have dug no mine, and this is your only chance."
        left = terms.countermines - len(countermines_of(state))
        return (
            f"You have {words.count(left, 'countermine')} left, and this is your only chance."
            if left
            else None
        )

    def can_act(self, state: State, unit: Unit) -> bool:
        if self.who is Who.SECOND:
            return bool(state.setup.siege.countermines) and unit.id == state.army(unit.side)[0].id
        return bool(self.ready_powers(state, unit))
