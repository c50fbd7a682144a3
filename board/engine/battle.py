"""A battle with its history: giving orders, undoing and redoing them, and replaying a record."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from board.engine.door import give
from board.engine.events import Event, after
from board.engine.games import referee_of
from board.engine.orders import Answer, Begin, EndPhase, Order, Overrule, Use
from board.engine.state import State
from board.engine.visibility import as_set_up, secrets_of
from board.engine.written_orders import has_unopened_orders

HUMAN = "human"
"""Stands for a person wherever a side's player is named. Any other name is a bot's."""


class HistoryEntry(Struct, frozen=True, omit_defaults=True):
    order: Order
    events: tuple[Event, ...]
    human: bool = False
    why: str = ""
    """A bot's reason for it: a line, or a line for each of several men."""


class Battle:
    def __init__(self, opening: State, history: Iterable[HistoryEntry] = ()) -> None:
        """Replays a history, or begins the battle if there is none."""
        self.opening = opening
        self.referee = referee_of(opening)
        self.history: list[HistoryEntry] = []
        self._states = [opening]
        self._undone: list[list[HistoryEntry]] = []
        self.replay(history)
        if not self.history:
            self.give(Begin(), human=False)

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def steps(self) -> Iterator[tuple[State, HistoryEntry]]:
        """Each entry of the history, with the state before it."""
        return zip(self._states, self.history, strict=False)

    @property
    def events(self) -> Iterator[Event]:
        return (event for entry in self.history for event in entry.events)

    def give(self, order: Order, human: bool = True, why: str = "") -> tuple[Event, ...]:
        state, events = give(self.state, order)
        if isinstance(order, EndPhase) and self.would_pass:
            events = self._pass_event(), *events
        self.history.append(HistoryEntry(order, events, human, why))
        self._states.append(state)
        self._undone.clear()
        return events

    @property
    def would_pass(self) -> bool:
        """Whether ending the phase now would give up a move or an attack with no order given in it."""
        state = self.state
        if not state.clock.turn or state.result or state.asking or has_unopened_orders(state):
            return False
        for number in reversed(range(len(self.history))):
            if self._states[number].clock != state.clock:
                break
            if not isinstance(self.history[number].order, Answer | Overrule):
                return False
        phase = self.referee.phase(state)
        if phase.drag_rules:
            return any(phase.can_act(state, unit) for unit in state.army(phase.side(state)))
        return phase.warning(state) is not None

    def _pass_event(self) -> Event:
        """It is secret if the side has secrets, or its absence would tell that a hidden unit had acted."""
        state, phase = self.state, self.referee.phase(self.state)
        side = phase.side(state)
        outcome = f"No orders in the {phase.title(state).lower()} phase"
        return Event(
            f"{side.label} passes", side, outcome=outcome, secret=side if secrets_of(state, side) else None
        )

    @property
    def can_undo(self) -> bool:
        return any(entry.human for entry in self.history)

    @property
    def undo_would_tell(self) -> bool:
        """Whether a secret has come out since the order that undo would take back."""
        if not self.can_undo:
            return False
        last = max(number for number, entry in enumerate(self.history) if entry.human)
        keeper = self.referee.acting(self._states[last]).other
        kept = secrets_of(self._states[last], keeper)
        return any(
            kept - secrets_of(state, keeper) or self._names_a_secret(state)
            for state in self._states[last + 1 :]
        )

    @property
    def undo_would_unseal(self) -> bool:
        """Whether undo would take back the sealing of written orders."""
        for state, entry in reversed(list(self.steps)):
            if entry.human:
                return isinstance(entry.order, EndPhase) and has_unopened_orders(state)
        return False

    def _names_a_secret(self, state: State) -> bool:
        """Whether a secret power is held up by a question to the enemy, who has thus been told of it."""
        asking, before = state.asking, state.before
        if not (asking and before and isinstance(asking.order, Use)):
            return False
        unit, key = before.units[asking.order.unit], asking.order.power.partition("/")[0]
        powers = self.referee.phase(before).powers(before, unit)
        return asking.question.side is not unit.side and any(
            power.secret and power.key == key for power in powers
        )

    @property
    def set_up(self) -> State:
        """The opening, in which the units that begin hidden already are."""
        return as_set_up(self.opening, self._states[1])

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def next_redo(self) -> Order | None:
        """The order that `redo` would give again."""
        return self._undone[-1][0].order if self._undone else None

    def undo(self) -> None:
        """Goes back to before the last order that a person gave."""
        if self.can_undo:
            last = max(number for number, entry in enumerate(self.history) if entry.human)
            self._undone.append(self.history[last:])
            del self.history[last:], self._states[last + 1 :]

    def redo(self) -> None:
        if self.can_redo:
            self.replay(self._undone.pop())

    def replay(self, entries: Iterable[HistoryEntry]) -> None:
        for entry in entries:
            self.history.append(entry)
            self._states.append(after(self.state, entry.events))
