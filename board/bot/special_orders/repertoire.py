"""Asking a game's specialists, and giving out the orders that they plan."""

from collections import deque
from collections.abc import Sequence
from functools import cache
from pkgutil import resolve_name

from board.bot.patience import Patience
from board.bot.player import Decision
from board.bot.special_orders.hunting import Hunting
from board.bot.special_orders.sightings import Sightings
from board.bot.special_orders.specialist import Situation, Specialist, SpecialOrders
from board.engine.door import why_not
from board.engine.games import GAMES, referee_of
from board.engine.orders import Answer
from board.engine.phases import Phase
from board.engine.powers import Suggestion
from board.engine.state import Question, State, Unit


@cache
def _special_orders_of(rules: str) -> SpecialOrders:
    listed = GAMES[rules].special_orders
    game: SpecialOrders = resolve_name(listed) if listed else SpecialOrders()
    return game._replace(specialists=(*game.specialists, Hunting()))


class Repertoire:
    def __init__(self) -> None:
        self.sightings = Sightings()
        self.taken_over: set[str] = set()
        """The units that are to have no ordinary orders in this phase."""
        self._advised: set[str] = set()
        """Those for which what the rules suggest is set aside."""
        self._to_ask: tuple[deque[tuple[Specialist, str]], ...] = deque(), deque()
        """Each with a unit: those who come first, and those who come last."""
        self._planned: deque[Decision] = deque()

    def _specialists_for(self, view: State) -> Sequence[Specialist]:
        return _special_orders_of(view.setup.rules).specialists

    def _situation(self, view: State, phase: Phase, patience: Patience) -> Situation:
        may_hide = _special_orders_of(view.setup.rules).may_hide
        vanished = [missing for missing in self.sightings.vanished if may_hide(view, missing.unit)]
        return Situation(view, phase, vanished, patience.impatience, patience.enemy_still)

    def watch(self, view: State) -> None:
        self.sightings = self.sightings.after(view)

    def begin(self, view: State, phase: Phase, patience: Patience) -> None:
        situation, army = self._situation(view, phase, patience), view.army(phase.side(view))
        self.taken_over, self._advised, self._planned, self._to_ask = (
            set(),
            set(),
            deque(),
            (deque(), deque()),
        )
        for specialist in self._specialists_for(view):
            if view.clock.turn and specialist.is_needed(situation):
                served = (unit.id for unit in army if specialist.serves(view.troop(unit)))
                self._to_ask[specialist.comes_last].extend((specialist, name) for name in served)

    def next_order(self, view: State, phase: Phase, patience: Patience, last: bool) -> Decision | None:
        """From the specialists who come before the ordinary orders, or from those who come `last`."""
        while self._planned or self._to_ask[last]:
            if not self._planned:
                self._ask(self._situation(view, phase, patience), *self._to_ask[last].popleft())
            elif not why_not(view, (decision := self._planned.popleft()).order):
                return decision
        return None

    def suggestions(self, view: State, phase: Phase, patience: Patience) -> list[Suggestion]:
        """The next special order; after the last, what the rules suggest for the other units."""
        if decision := self.next_order(view, phase, patience, last=False):
            return [Suggestion(decision.order, decision.why, 0.0)]
        others = (unit for unit in view.army(phase.side(view)) if unit.id not in self._advised)
        return [suggestion for unit in others for suggestion in phase.suggest(view, unit)]

    def _ask(self, situation: Situation, specialist: Specialist, name: str) -> None:
        unit = situation.view.units.get(name)
        if unit and name not in self.taken_over and (plan := specialist.plan(situation, unit)):
            self._planned.extend(plan.orders)
            if plan.complete:
                self.taken_over.add(name)
            if plan.complete or not plan.takes_suggestions:
                self._advised.add(name)

    def before_attack(self, view: State, unit: Unit, target: Unit) -> Decision | None:
        decisions = (each.before_attack(view, unit, target) for each in self._specialists_for(view))
        return next((found for found in decisions if found and not why_not(view, found.order)), None)

    def answer(self, view: State, question: Question, patience: Patience) -> Decision | None:
        for specialist in self._specialists_for(view):
            if specialist.question == question.kind and not question.roll:
                situation = self._situation(view, referee_of(view).phase(view), patience)
                if found := specialist.answer(situation, question):
                    return Decision(Answer((found[0],)), found[1])
        return None
