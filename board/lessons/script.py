"""A lesson run from end to end. What the rules forbid, or do otherwise than it expects, is a fault."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import NamedTuple

from board.engine.battle import Battle, HistoryEntry
from board.engine.display import PossibleAttack
from board.engine.events import Event, SetClock, after, changed
from board.engine.games import referee_of
from board.engine.orders import Begin, EndPhase, Order, Refusal
from board.engine.state import State
from board.files.lessons import Lesson, Place, Step
from board.lessons.directions import DirectedOrder, directed_order, find_unit, phase_sought
from board.lessons.exhibits import Exhibit, exhibit_for
from board.lessons.facts import Facts
from board.lessons.judging import with_ghosts
from board.lessons.scripted_dice import ScriptedDice, without_questions
from board.review.record import Moment
from board.table.errors import BadInput, blaming
from board.table.geometry import Point

MOST_SKIPPED = 40
"""The most phases that one direction may skip."""


class Task(NamedTuple):
    """The order that a learner gives."""

    ask: str
    directed: DirectedOrder
    at: int
    """How many of the lesson's events come before it."""


class PlayedStep(NamedTuple):
    """One step as the engine played it."""

    title: str
    caption: str
    start: int
    end: int
    """How many of the lesson's events have been shown before it, and after it."""
    task: Task | None
    look: tuple[Point, ...]
    """What the camera should take in: nothing for the whole table."""
    point: tuple[str | Point, ...]
    """Units by their ids, and places."""
    chosen: str
    odds: PossibleAttack | str | None
    """An attack that could be made, or why it could not."""
    exhibit: Exhibit | None
    arrows: tuple[tuple[Point, ...], ...]
    orders_before: int
    """How many entries of the lesson's history come before its own."""


class Script:
    """A lesson as the engine played it: its events, and the steps that divide them."""

    def __init__(self, lesson: Lesson, strict: bool = True) -> None:
        """A fault raises BadInput if `strict`. Otherwise it is a warning, and the lesson goes on."""
        self._strict = strict
        self.faults: dict[int, str] = {}
        """The first fault of each step that has one, by its number from 1."""
        self.lesson, self.title = lesson, lesson.scenario.title
        self.opening = lesson.start.opening if lesson.start else lesson.scenario.opening(lesson.seed)
        self.history: list[HistoryEntry] = []
        self.events: list[Event] = []
        self.every_step: list[PlayedStep] = []
        """With those that are cut."""
        self.unscripted = 0
        """Rolls whose dice the lesson leaves to its seed."""
        self._known_states = {0: self.opening}
        if lesson.start:
            self.history = [without_questions(entry) for entry in lesson.start.history]
            self.events = [event for entry in self.history for event in entry.events]
        self._state = self.state_at(len(self.events))
        self._last_shown = [step for step in lesson.steps if not step.cut][-1]
        for number, step in enumerate(lesson.steps, start=1):
            with blaming(f"{lesson.scenario.source}: step {number}"):
                self.every_step.append(self._play(step))
        both = zip(self.every_step, lesson.steps, strict=True)
        self.played_steps = [played for played, step in both if not step.cut]

    @property
    def warnings(self) -> list[str]:
        """The first fault of each step that does not go as written."""
        source = self.lesson.scenario.source
        return [
            f"{source}: step {number} does not go as written: {fault}"
            for number, fault in self.faults.items()
        ]

    def _report(self, fault: str) -> None:
        if self._strict:
            raise BadInput(fault) from None
        self.faults.setdefault(len(self.every_step) + 1, fault)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Reports a fault, and leaves the rest of the block undone."""
        try:
            yield
        except BadInput as error:
            if self._strict:
                raise
            self._report(str(error))

    def state_at(self, events: int) -> State:
        known = max(count for count in self._known_states if count <= events)
        state = self._known_states[events] = after(self._known_states[known], self.events[known:events])
        return state

    def moments(self, played: PlayedStep) -> Iterator[Moment]:
        state = self.state_at(played.start)
        for event in self.events[played.start : played.end]:
            yield Moment(event, state, state := changed(state, event.changes), {})

    def entries(self, start: int, end: int) -> Iterator[HistoryEntry]:
        """The history between two events, cut short where a step stops in the middle of an order."""
        starts = accumulate((len(entry.events) for entry in self.history), initial=0)
        for entry, first in zip(self.history, starts, strict=False):
            if events := entry.events[max(0, start - first) : max(0, end - first)]:
                yield HistoryEntry(entry.order, events)

    def battle_at(self, events: int) -> Battle:
        """A battle to play on from. The current order is finished, unless that would end the battle."""
        starts = accumulate((len(entry.events) for entry in self.history), initial=0)
        begun = [entry for entry, first in zip(self.history, starts, strict=False) if first < events]
        battle = Battle(self.opening, begun or self.history[:1])
        return Battle(self.opening, begun[:-1]) if battle.state.result else battle

    def _give(self, order: Order, scripted: ScriptedDice) -> None:
        try:
            entry = scripted.entry_for(self._state, order)
        except Refusal as refusal:
            raise BadInput(str(refusal)) from None
        self.history.append(entry)
        self.events += entry.events
        self._state = after(self._state, entry.events)

    def _direct(self, direction: str, scripted: ScriptedDice) -> DirectedOrder | None:
        referee = referee_of(self.opening)
        if not (sought := phase_sought(self._state, direction)):
            directed = directed_order(self._state, direction)
            self._give(directed.order, scripted)
            return directed
        for _ in range(MOST_SKIPPED):
            if (referee.acting(self._state), referee.phase(self._state).name) == sought:
                return None
            self._give(EndPhase(), scripted)
        raise BadInput("that phase never has anything to do.")

    def _play(self, step: Step) -> PlayedStep:
        scripted = ScriptedDice(step.dice, step.answers, self._report)
        last = self.every_step[-1] if self.every_step else None
        start = last.end if last else len(self.events)
        directed, at = None, 0
        if not self.history:
            self._give(Begin(), scripted)
        orders_before = len(self.history)
        for direction in step.do:
            at, directed = len(self.events), None
            with self._reporting(), blaming(f'"{direction[:80]}"'):
                directed = self._direct(direction, scripted)
        scripted.check_used()
        self.unscripted += scripted.unscripted
        end = self._end_of(step, max(start, at))
        events, before, state = self.events[start:end], self.state_at(start), self.state_at(end)
        odds, exhibit, task, chosen = None, None, None, ""
        look = last.look if last else ()
        point: list[str | Point] = []
        with self._reporting():
            _check_log(step.expect, events)
        with self._reporting():
            odds = _odds(state, *step.odds) if step.odds else None
        with self._reporting():
            exhibit = exhibit_for(step, self.opening, self.lesson.seed)
        facts = Facts(self.opening, state, events, odds, exhibit.facts() if exhibit else {})
        with self._reporting():
            task = self._task(step.ask, directed, at) if step.ask else None
        with self._reporting():
            if step.look is not None:
                look = self._corners(step.look, before, state)
        for place in step.point:
            with self._reporting():
                point.append(find_unit(state, place).id if isinstance(place, str) else place)
        with self._reporting():
            if name := step.choose or (step.odds[0] if step.odds else ""):
                chosen = find_unit(state, name).id
        title, caption = " ".join(step.title.split()), self._caption(step.say, facts)
        return PlayedStep(
            title,
            caption,
            start,
            end,
            task,
            look,
            tuple(point),
            chosen,
            odds,
            exhibit,
            step.arrows,
            orders_before,
        )

    def _task(self, ask: str, directed: DirectedOrder | None, at: int) -> Task:
        if directed is None:
            raise BadInput('"ask" needs an order for the learner, as the last of "do".')
        facts = Facts(self.opening, self.state_at(at), others={"choice": directed.choice})
        return Task(facts.fill(ask), with_ghosts(self.state_at(at), directed), at)

    def _caption(self, text: str, facts: Facts) -> str:
        """The text with its facts filled in, and a question mark for any that is not known."""

        def fill(name: re.Match[str]) -> str:
            with self._reporting():
                return facts.fill(name[0])
            return "?"

        return re.sub(r"\{[^{}]*\}", fill, " ".join(text.split()))

    def _end_of(self, step: Step, start: int) -> int:
        """The event at which a step ends: before the clock moves on, unless the step looks ahead."""
        end = len(self.events)
        if step.until:
            held_back = (at for at in range(start, end) if _says(self.events[at].headline, step.until))
            if (end := next(held_back, end)) == len(self.events):
                self._report(f'"until" waits for "{step.until[:80]}", which the last order does not bring.')
                return end
        logged = [at for at in range(start, end) if self.events[at].side]
        if step.odds or step.choose or step.cut or step is self._last_shown or not logged:
            return end
        later = range(logged[-1] + 1, end)
        clock_changes = (
            at for at in later if any(isinstance(change, SetClock) for change in self.events[at].changes)
        )
        return next(clock_changes, end)

    def _corners(self, places: Sequence[Place], *states: State) -> tuple[Point, ...]:
        """The points to keep in view. A unit counts both before and after the step."""
        corners = [place for place in places if not isinstance(place, str)]
        for name in (find_unit(self.opening, place).id for place in places if isinstance(place, str)):
            corners += [
                corner
                for state in states
                if name in state.units
                for corner in state.units[name].block.corners
            ]
        return tuple(corners)


def log_line(event: Event) -> str:
    return ": ".join(filter(None, (event.headline, event.verdict)))


def _says(log: str, words: str) -> bool:
    """Whether the log holds the words, which may leave out a Red or Blue before a name."""
    sideless = re.sub(r"\b(Red|Blue) ", "", log)
    return any(words.casefold() in text.casefold() for text in (log, sideless))


def _check_log(expected: Sequence[str], events: Sequence[Event]) -> None:
    log = " / ".join(log_line(event) for event in events if event.headline)
    for words in expected:
        if not _says(log, words):
            raise BadInput(f'it expects "{words[:80]}", but the log reads: {log[:600] or "nothing"}')


def _odds(state: State, attacker: str, target: str) -> PossibleAttack | str:
    try:
        return referee_of(state).prospect(state, find_unit(state, attacker), find_unit(state, target))
    except Refusal as refusal:
        return str(refusal)
