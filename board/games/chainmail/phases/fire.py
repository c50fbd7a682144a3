"""The missile phase, and what it shares with the artillery's. The dead come off when both sides have shot."""

from abc import ABC, abstractmethod

from board.engine.display import Action
from board.engine.orders import Attack, FightAll, Order
from board.engine.phases import Who
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.phases.base import ChainmailPhase
from board.games.chainmail.powers import PowerTiming
from board.games.chainmail.scale import Scale


class FirePhase(ChainmailPhase, ABC):
    attacks = True

    @abstractmethod
    def can_shoot(self, state: State, unit: Unit) -> bool:
        """Whether it has a shot of the ordinary kind, leaving its powers aside."""

    def can_act(self, state: State, unit: Unit) -> bool:
        return self.can_shoot(state, unit) or self.has_power_to_use(state, unit)

    def warning(self, state: State) -> str | None:
        waiting = [unit for unit in state.army(self.side(state)) if self.can_act(state, unit)]
        return self.scale.shooting.warning(state, waiting) if waiting else None

    def hint(self, state: State, chosen: Unit | None) -> str:
        if not (chosen and self.ready_powers(state, chosen)):
            casters = any(creature_traits_of(state, unit).grade for unit in state.units.values())
            magic = casters and PowerTiming.MAGIC in self.timings
            return "Click a unit that can act.  Tab: next" if magic else self.prompt
        if self.sighting(state, chosen, chosen.block.centre):
            return "Click the spot to aim at, or choose from the card."
        if self.can_shoot(state, chosen):
            return "Click the enemy to shoot, or choose from the card."
        return "Click an enemy to see what can hurt it, or choose from the card."


class MissilePhase(FirePhase):
    name = "Missiles"
    button = "End shooting"

    def __init__(self, who: Who, scale: Scale) -> None:
        super().__init__(who, scale)
        self.shooting, self.prompt = scale.shooting, scale.shooting.prompt
        self.timings = frozenset({PowerTiming.MISSILES})
        if not scale.has_artillery:
            self.timings |= {PowerTiming.MAGIC}

    def can_shoot(self, state: State, unit: Unit) -> bool:
        return any(self.shooting.targets(state, unit))

    def actions(self, state: State) -> list[Action]:
        return self.shooting.actions(state, self.side(state))

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Attack(name, target):
                self.shooting.shoot(play, self.own(state, name), state.unit(target))
            case FightAll():
                for unit in state.army(self.side(state)):
                    while nearest := next(self.shooting.targets(play.state, play[unit.id]), None):
                        self.shooting.shoot(play, play[unit.id], nearest)
            case _:
                super().obey(play, order)

    def end(self, play: Play) -> None:
        if self.who is Who.SECOND:
            self.shooting.remove_the_dead(play)
