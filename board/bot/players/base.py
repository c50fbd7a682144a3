"""What every bot does alike: answering, taking plain advice, and going through its units one by one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress

from board.bot.moves.missions import keeps_safe, must_stand, to_safety, to_the_exit
from board.bot.player import Decision
from board.bot.players.memory import Memory
from board.bot.siege.orders import siege_moves
from board.engine.ambush import given_to
from board.engine.door import rehearse, why_not
from board.engine.games import referee_of
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Answer, EndPhase, Move, Order, Refusal
from board.engine.phases import Phase
from board.engine.powers import Suggestion
from board.engine.state import Clock, Question, State, Unit
from board.engine.written_orders import WritingPhase


class UnitByUnitBot(ABC):
    """Each order is measured or rehearsed first, and each unit is seen to once, so that no bot stalls."""

    def __init__(self) -> None:
        self._clock: Clock | None = None
        self._settled: set[str] = set()
        """The units that need no more orders in this phase."""
        self._moved: set[str] = set()
        self._given: dict[Order, State] = {}
        """The orders that the rules have suggested in this phase, and the table on which each was given."""

    def recall(self, memory: Memory) -> None:
        """Thinks the present phase through again, since its plans for that are in no order."""
        self._clock = None
        for view, order in memory.orders:
            if self.decide(view).order != order:  # another bot gave it, or another release
                self._clock = None

    def decide(self, view: State) -> Decision:
        if view.asking:
            return self.answer(view, view.asking.question)
        phase = referee_of(view).phase(view)
        return self._write(view, phase) if isinstance(phase, WritingPhase) else self._decide(view, phase)

    def _write(self, view: State, phase: WritingPhase) -> Decision:
        """Plans as if it moved first, and gives that move to be written down. Plain advice comes last."""
        moved = phase.as_moved(view)
        ordinary = referee_of(moved).phase(moved)
        while not isinstance((decision := self._decide(moved, ordinary)).order, EndPhase):
            if not why_not(view, decision.order):
                return decision
            self._settled.update(given_to(decision.order))
        for action in phase.actions(view):
            if action.advice and self.allows(view, phase, action.order):
                self._clock = moved.clock  # its plans for this phase are made
                return Decision(action.order, action.advice)
        return decision

    def _decide(self, view: State, phase: Phase) -> Decision:
        if view.clock != self._clock:
            self._clock, self._settled, self._moved, self._given = view.clock, set(), set(), {}
            self.begin(view, phase)
        for suggestion in sorted(self.suggestions(view, phase), key=lambda other: -other.worth):
            if self.allows(view, phase, suggestion.order) and self._is_new(view, suggestion.order):
                return Decision(suggestion.order, suggestion.why)
        if (decision := self.for_the_army(view, phase)) and self._is_new(view, decision.order):
            return decision
        if decision := self._next_order(view, phase) or self.closing(view, phase):
            return decision
        self._clock = None
        return Decision(EndPhase(), "Nothing more to do", routine=True)

    def suggestions(self, view: State, phase: Phase) -> Iterable[Suggestion]:
        """The orders that come before all others."""
        return (each for unit in view.army(phase.side(view)) for each in phase.suggest(view, unit))

    def _is_new(self, view: State, order: Order) -> bool:
        """An order that has left the table as it was is not given again."""
        before, self._given[order] = self._given.get(order), view
        return before != view

    def allows(self, view: State, phase: Phase, order: Order) -> bool:
        """Whether it will give an order that the rules suggest or advise."""
        return True

    def begin(self, view: State, phase: Phase) -> None:
        """Called before the first order of each phase."""
        return

    def answer(self, view: State, question: Question) -> Decision:
        if question.roll:
            return Decision(Answer(()), "The dice are rolled", routine=True)
        return Decision(
            Answer((question.standing,)),
            f"{question.choices[question.standing]}: the usual choice",
            routine=True,
        )

    def for_the_army(self, view: State, phase: Phase) -> Decision | None:
        """An order that comes before those to single units."""
        if advised := next((action for action in phase.actions(view) if action.advice), None):
            return Decision(advised.order, advised.advice, routine=True)
        focus = phase.focus(view)
        return Decision(focus.order, "It is the next to be fought", routine=True) if focus else None

    def closing(self, view: State, phase: Phase) -> Decision | None:
        """An order that comes after those to single units."""
        return None

    def precedence(self, view: State, unit: Unit) -> tuple[float, ...]:
        """Those in flight come first. Then those nearest the enemy go, and so make room for the rest."""
        here = unit.block.centre
        gaps = [
            math.dist(here, enemy.block.centre)
            for enemy in view.units.values()
            if enemy.side is not unit.side
        ]
        return not unit.routed, min(gaps, default=0)

    def marches(self, view: State, phase: Phase, unit: Unit, planner: MovePlanner) -> Iterator[Decision]:
        """The moves that the scenario asks of a unit, and then the bot's own."""
        yield from to_the_exit(view, unit, planner)
        if keeps_safe(view, unit):
            yield from to_safety(view, unit, planner)
        else:
            own = self.moves(view, unit, planner, phase.attacks_with(view, unit))
            yield from siege_moves(view, unit, planner, own)

    @abstractmethod
    def moves(self, view: State, unit: Unit, planner: MovePlanner, skirmishing: bool) -> Iterator[Decision]:
        """The best first. Troops that are `skirmishing` can shoot in mid-move."""

    @abstractmethod
    def attacks(self, view: State, unit: Unit) -> Iterator[Decision]:
        """The best first."""

    def moves_again(self, unit: Unit) -> bool:
        """Whether a unit that has moved has a second part of its move to make."""
        return False

    def _next_order(self, view: State, phase: Phase) -> Decision | None:
        """Where a game takes several moves as one order, it holds all that can be planned with no dice."""
        planner = phase.drag_rules if isinstance(phase.drag_rules, MovePlanner) else None
        waiting = [unit for unit in view.army(phase.side(view)) if unit.id not in self._settled]
        batch: Decision | None = None
        for unit in sorted(waiting, key=lambda unit: self.precedence(view, unit)):
            decision, after = self._first_legal(view, phase, view.units[unit.id])
            if decision is None:
                self._settled.add(unit.id)
                continue
            joined = (
                planner.together([other.order for other in (batch, decision) if other]) if planner else None
            )
            if batch and not joined:
                break
            if joined or isinstance(decision.order, Move):
                self._moved.add(unit.id)
            batch = Decision(
                joined or decision.order, "\n".join(other.why for other in (batch, decision) if other)
            )
            if not (joined and after):
                break
            view = after
        return batch

    def _first_legal(self, view: State, phase: Phase, unit: Unit) -> tuple[Decision | None, State | None]:
        """With the position after it, if that takes no dice to know."""
        for decision in self._options(view, phase, unit):
            with suppress(Refusal):
                return decision, None if decision.measured else rehearse(view, decision.order)
        return None, None

    def _options(self, view: State, phase: Phase, unit: Unit) -> Iterator[Decision]:
        moved = unit.id in self._moved
        if not moved:
            yield from (
                Decision(action.order, action.advice)
                for action in phase.advice(view, unit)
                if self.allows(view, phase, action.order)
            )
        planner = phase.drag_rules if isinstance(phase.drag_rules, MovePlanner) else None
        free = (not moved or self.moves_again(unit)) and not referee_of(view).why_stay(view, unit)
        if planner and free and phase.can_act(view, unit) and not must_stand(view, unit):
            yield from self.marches(view, phase, unit, planner)
        # Troops that may shoot in mid-move do so only if they have moved: standing, they shoot better later.
        if phase.attacks_with(view, unit) and (phase.attacks or moved):
            yield from self.attacks(view, unit)
