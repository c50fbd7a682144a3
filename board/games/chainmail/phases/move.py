"""A side's move, at either scale."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.display import Action
from board.engine.events import Marched, Put
from board.engine.movement.move_phase import MovePhase
from board.engine.orders import Attack, Command, Order, Reform, Refusal
from board.engine.phases import Who
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.abilities.leaders import foresee_fear
from board.games.chainmail.fantasy.flying_drag import diverted
from board.games.chainmail.fantasy.queries import DIVERTED, creature_traits_of
from board.games.chainmail.fantasy.spells.in_force import each_effect, kept_by, spell_of, tend_effects
from board.games.chainmail.phases.base import ChainmailPhase
from board.games.chainmail.powers import PowerTiming
from board.games.chainmail.scale import Scale, scale_of
from board.games.chainmail.siege.monsters import battering_forecast
from rules import words
from rules.fantasy.tables import SPELLS
from rules.forecast import Forecast


def all_have_moved(play: Play, names: Sequence[str]) -> None:
    """Spells drift, and the creatures have their effect on those near them, in the order of `names`."""
    if play.state.setup.has_creatures:
        tend_effects(play)
        for effect in each_effect(play):
            if not effect.pending:
                spell_of(play.state, effect.kind).drift(play, effect)
        hooks.for_each(play, names, lambda hook, unit: hook.all_have_moved(play, unit))
        scale_of(play.state).judge(play)


class ChainmailMovePhase(ChainmailPhase, MovePhase):
    name = "Move"
    button = "End moves"
    timings = frozenset({PowerTiming.MOVE})

    def __init__(self, who: Who, scale: Scale) -> None:
        super().__init__(who, scale)
        self.movement = scale.movement
        self.prompt, self.drag_rules = scale.movement.prompt, scale.movement.drag_rules

    def _own_names(self, state: State) -> list[str]:
        return [unit.id for unit in state.army(self.side(state))]

    def begin(self, play: Play) -> None:
        self.movement.begin(play, self)
        hooks.for_each(play, self._own_names(play.state), lambda hook, unit: hook.move_begins(play, unit))

    def end(self, play: Play) -> None:
        hooks.for_each(play, self._own_names(play.state), lambda hook, unit: hook.move_ends(play, unit))
        self.movement.end(play, self.side(play.state))
        if self.who is Who.SECOND:
            all_have_moved(play, list(play.state.units))

    def can_act(self, state: State, unit: Unit) -> bool:
        return self.movement.can_move(state, unit) or self.has_power_to_use(state, unit)

    def idle(self, state: State) -> bool:
        return self.movement.idle(state, self)

    def attacks_with(self, state: State, unit: Unit) -> bool:
        return unit.side is self.side(state) and self.movement.why_no_split(state, unit) is None

    def actions(self, state: State) -> list[Action]:
        return self.movement.actions(state, self)

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        return self.movement.unit_actions(state, unit)

    def hint(self, state: State, chosen: Unit | None) -> str:
        if chosen and (kept := kept_by(state, chosen)):
            return f"If {chosen.name} moves, he lets go of {SPELLS[kept[0].kind].name}."
        if chosen and creature_traits_of(state, chosen).grade and not chosen.spent:
            return f"{chosen.name} can move and throw, but must stay still to cast a spell."
        return self.prompt

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Reform(name, files):
                self.movement.reform(play, self.own(state, name), files)
            case Command(name, what):
                self.movement.command(play, self.own(state, name), what)
            case Attack(name, target):
                self.movement.split_fire(play, self.own(state, name), state.unit(target))
            case _ if isinstance(order, self.movement.orders):
                self._move(play, order)
            case _:
                super().obey(play, order)

    def _move(self, play: Play, order: Order) -> None:
        """Those whom a spell turns aside go first, and then the others as they were told."""
        told = len(play.events)
        moves = self.movement.moves_in(order) if play.state.setup.has_creatures else []
        plain = [move for name, move in moves if not self._divert(play, name, move)]
        if len(plain) == len(moves):
            self.movement.move(play, order, self.own)
            return
        any_diverted = len(play.events) > told
        try:
            self.movement.move(play, self.movement.joined(plain), self.own)
        except Refusal:
            if not any_diverted:
                raise

    def _divert(self, play: Play, name: str, move: Order) -> bool:
        state = play.state
        try:
            instead = diverted(state, unit := self.own(state, name), move)
        except Refusal:
            return False
        if instead is None:
            return False
        done, why = instead
        inches = math.dist(done.block.centre, unit.block.centre)
        moved = replace(unit, block=done.block, spent=unit.spent + inches).set(counters.MOVED, True)
        put, cues = Put(moved.set(counters.HALTED, DIVERTED)), [Marched(name, done.track)]
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {move} {}", words.inches(inches)),
            put,
            outcome=why,
            cues=cues,
        )
        self.scale.part(play)
        self.scale.engage(play, name)
        return True

    def lead_up(self, play: Play, name: str) -> None:
        if play.state.setup.has_creatures:
            foresee_fear(play, play[name])
        if name in play.state.units:
            self.movement.lead_up(play, name)

    def next_attack(self, state: State, unit: Unit) -> Forecast | None:
        return battering_forecast(state, unit) or self.movement.next_attack(state, unit)
