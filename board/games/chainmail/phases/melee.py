"""The melee phase, at either scale. It closes the turn."""

from board.engine.assault.rams import swing_rams
from board.engine.display import Action, Focus
from board.engine.orders import Attack, FightAll, Order
from board.engine.phases import Who
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.fantasy.spells.in_force import run_out, tend_effects
from board.games.chainmail.phases.base import ChainmailPhase
from board.games.chainmail.scale import Scale
from board.games.chainmail.siege.monsters import batter


class MeleePhase(ChainmailPhase):
    """The side that moved first picks the order of the melees, but all must be fought."""

    name = "Melee"

    def __init__(self, who: Who, scale: Scale) -> None:
        super().__init__(who, scale)
        self.fighting = scale.fighting
        self.prompt, self.button = scale.fighting.prompt, scale.fighting.button

    def begin(self, play: Play) -> None:
        swing_rams(play, play.state.setup.siege.holder.other)
        self.fighting.begin(play, self.side(play.state))
        if play.state.setup.has_creatures and play.state.survey.castle:
            batter(play)
            self.scale.judge(play)

    def can_act(self, state: State, unit: Unit) -> bool:
        return self.fighting.is_waiting(state, unit)

    def focus(self, state: State, chosen: Unit | None = None) -> Focus | None:
        return self.fighting.focus(state, self.side(state), chosen)

    def actions(self, state: State) -> list[Action]:
        return [self.fighting.resolve_all]

    def obey(self, play: Play, order: Order) -> None:
        match order:
            case Attack(name, target):
                self.fighting.fight(play, self.own(play.state, name), play.state.unit(target))
            case FightAll():
                self.fighting.fight_all(play)
            case _:
                super().obey(play, order)

    def end(self, play: Play) -> None:
        self.fighting.fight_all(play)
        if play.state.setup.has_creatures:
            tend_effects(play)
            hooks.for_each(play, play.state.units, lambda hook, unit: hook.turn_ends(play, unit))
            run_out(play)
            self.fighting.fight_all(play)
        self.fighting.close_turn(play)
