"""Every way in which some play on the table could turn out, each with its exact chance.

The play is run by the same code that obeys a real order, once for each result of each roll. Runs that
come to the same position by different dice go on as one, which keeps the work in proportion to the rolls.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.events import Clashed, Event, Flew, Remove
from board.engine.play import Play
from board.engine.state import Question, State, Unit
from rules.procedure import Outcome, Procedure, Roll

Results = tuple[int, ...]
"""Of each roll so far."""


class TooManyBranches(Exception):
    pass


class Branch(NamedTuple):
    chance: float
    state: State
    removed: dict[str, Unit]
    """The units that have left the table, as they last stood on it, with a hit for each figure killed."""


class Told(NamedTuple):
    """A roll, with the headline that the log would give it and the position in which it is made."""

    headline: str
    roll: Roll
    state: State


class Branches(NamedTuple):
    ends: list[Branch]
    rolls: list[Told]
    """The first of each kind that a roller might make."""
    questions: list[Question]
    """Each was given its standing answer."""


class _Fork(Exception):
    """A run has come to a roll for which it has no result."""

    def __init__(self, roll: Roll, position: Hashable) -> None:
        self.roll, self.position = roll, position


class _Notes:
    """What all the runs share."""

    def __init__(self) -> None:
        self.states: dict[tuple[Results, int], State] = {}
        self.rolls: dict[tuple[str, str], Told] = {}
        self.questions: dict[tuple[str, str | None], Question] = {}


class _Run(Play):
    """Play with the results of its rolls given in advance."""

    def __init__(self, state: State, results: Results, notes: _Notes) -> None:
        super().__init__(state)
        self.removed: dict[str, Unit] = {}
        self._results, self._used, self._notes = results, 0, notes
        self._between_rules = False
        self._untold: list[tuple[Roll, State]] = []

    def position(self) -> Hashable:
        state = self.state
        units = *state.units.values(), None, *self.removed.values()
        siege = *state.equipment.values(), *state.pools
        return units, state.engagements, state.markers, state.effects, siege

    def run(self, procedure: Procedure[Outcome]) -> Outcome:
        self._between_rules = True
        try:
            return super().run(procedure)
        finally:
            self._between_rules = False

    def throw(self, roll: Roll, secret: bool = False) -> int:
        if self._used == len(self._results):
            # Within a procedure, what follows depends on dice that have left no mark on the table.
            raise _Fork(roll, (roll, self.position()) if self._between_rules else self._results)
        if self._between_rules or not self._untold:
            self._untold.append((roll, self.state))
        self._between_rules = False
        self._used += 1
        return self._results[self._used - 1]

    def ask(self, question: Question) -> int:
        self._notes.questions.setdefault((question.kind, question.unit), question)
        return question.standing

    def _record(self, event: Event) -> None:
        """Runs share each state that they reach by the same dice, and so whatever is measured on it."""
        if event.headline:
            for roll, state in self._untold:
                self._notes.rolls.setdefault((roll.roller, roll.purpose), Told(event.headline, roll, state))
            self._untold.clear()
        for change in event.changes:
            if isinstance(change, Remove):
                unit = self[change.unit]
                struck_down = any(isinstance(cue, Clashed | Flew) for cue in event.cues)
                self.removed[unit.id] = replace(unit, hits=unit.figures) if struck_down else unit
        moment = self._results[: self._used], len(self.events)
        if moment in self._notes.states:
            self.events.append(event)
            self.state = self._notes.states[moment]
        else:
            super()._record(event)
            self._notes.states[moment] = self.state


def branches_of(state: State, act: Callable[[Play], None], most_runs: int) -> Branches:
    """Raises any refusal that `act` does, or TooManyBranches."""
    notes, runs = _Notes(), 0
    ends: dict[Hashable, Branch] = {}
    waiting: list[tuple[Results, float]] = [((), 1.0)]
    while waiting:
        runs += len(waiting)
        if runs > most_runs:
            raise TooManyBranches
        forks: dict[Hashable, tuple[Results, Roll, float]] = {}
        for results, chance in waiting:
            run = _Run(state, results, notes)
            try:
                act(run)
            except _Fork as fork:
                first, roll, so_far = forks.get(fork.position, (results, fork.roll, 0.0))
                forks[fork.position] = first, roll, so_far + chance
            else:
                end = ends.get(position := run.position(), Branch(0.0, run.state, run.removed))
                ends[position] = end._replace(chance=end.chance + chance)
        waiting = [
            ((*results, result), chance * share)
            for results, roll, chance in forks.values()
            for result, share in roll.chances().items()
        ]
    return Branches(list(ends.values()), list(notes.rolls.values()), list(notes.questions.values()))
