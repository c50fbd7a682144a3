"""Making a lesson of a stretch of a battle, and editing its steps."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.battle import Battle, HistoryEntry
from board.engine.events import Event
from board.engine.orders import Answer, EndPhase, Move, Order, RealDice, Walks
from board.engine.state import State
from board.files.guard import GuardedFile
from board.files.lessons import (
    LONGEST_CAPTION,
    LONGEST_TITLE,
    MOST_DIRECTIONS,
    Lesson,
    Place,
    Step,
    lesson_from,
)
from board.lessons.dictation import direction_for
from board.lessons.directions import EXACT, directed_order
from board.lessons.judging import instructions, with_ghosts
from board.lessons.script import log_line
from board.lessons.scripted_dice import ScriptedDice
from board.limits import MOST_STEPS
from board.table.errors import BadInput
from board.table.geometry import Point


class StepView(NamedTuple):
    """What was on show when an order was given."""

    look: tuple[Point, ...] = ()
    """The corners of the camera's view; none for the whole table."""
    marks: tuple[tuple[Point, ...], ...] = ()
    """What was drawn with the pointer: single points, and arrows through several."""


class Retake(NamedTuple):
    """A step of a lesson that is being recorded again."""

    lesson: Lesson
    step: int
    orders_before: int
    """How many entries of the lesson's history come before that step."""
    file: GuardedFile


class _GivenOrder(NamedTuple):
    """One order of a battle, with all the questions that it raised answered."""

    place: int
    state: State
    order: Order
    dice: tuple[str, ...]
    answers: tuple[str, ...]

    def events_of(self, order: Order) -> tuple[Event, ...]:
        return ScriptedDice(self.dice, self.answers).entry_for(self.state, order).events


def first_order_from(battle: Battle, index: int) -> int:
    """The first place in the history, from an index on, at which no question is waiting."""
    states = [*(state for state, _ in battle.steps), battle.state]
    return next((at for at in range(max(1, index), len(states)) if not states[at].asking), len(states))


def _orders(battle: Battle, first: int, last: int) -> Iterator[_GivenOrder]:
    """Those that begin between two places in the history. One that is never finished is left out."""
    steps = list(battle.steps)
    states = [*(state for state, _ in steps), battle.state]
    for index in range(first, min(last, len(steps))):
        state, entry = steps[index]
        if isinstance(entry.order, Answer | RealDice):
            continue
        end = index + 1
        while end < len(steps) and isinstance(steps[end][1].order, Answer):
            end += 1
        if not states[end].asking:
            yield _GivenOrder(index, state, entry.order, _dice(steps[index:end]), _answers(steps[index:end]))


def _dice(steps: Sequence[tuple[State, HistoryEntry]]) -> tuple[str, ...]:
    rolls = (rolled for _, entry in steps for event in entry.events for rolled in event.rolls)
    return tuple(" ".join(map(str, rolled.faces)) for rolled in rolls if rolled.faces)


def _answers(steps: Sequence[tuple[State, HistoryEntry]]) -> tuple[str, ...]:
    return tuple(
        state.asking.question.choices[entry.order.values[0]]
        for state, entry in steps
        if state.asking and not state.asking.question.roll and isinstance(entry.order, Answer)
    )


def recorded_steps(battle: Battle, first: int, last: int, views: Mapping[int, StepView]) -> list[Step]:
    """A step for each order between two places in the history. `views` is by the same index.

    An order that logs nothing, such as the end of a phase, goes with the one that follows it. Marks that
    were drawn after the last order, at index `last`, make a step of their own.
    """
    steps: list[Step] = []
    waiting: Step | None = None
    for given in _orders(battle, first, last):
        events = given.events_of(given.order)
        step = _shown_as(_step_for(given, events), views.get(given.place))
        if waiting:
            step = replace(merged(waiting, step), title=step.title, say=step.say)
        silent = not (step.say or len(step.do) >= MOST_DIRECTIONS)
        waiting = step if silent else None
        if not silent:
            steps.append(step)
        if len(steps) > MOST_STEPS:
            raise BadInput(
                f"A lesson has at most {MOST_STEPS} steps. Choose a shorter stretch of the battle."
            )
    closing = views.get(last)
    if closing and closing.marks and len(steps) < MOST_STEPS:
        steps.append(_shown_as(waiting or Step(""), closing))
    return steps


def _step_for(given: _GivenOrder, events: Sequence[Event]) -> Step:
    direction = direction_for(given.state, given.order, lambda other: given.events_of(other) == events)
    told = [event for event in events if event.headline and not event.is_heading]
    if not isinstance(given.order, EndPhase):
        told = told or [event for event in events if event.headline]
    sentences = " ".join(f"{log_line(event).rstrip('.')}.".replace("!.", "!") for event in told)
    return Step(
        say=_plain(sentences, LONGEST_CAPTION),
        title=_plain(told[0].headline, LONGEST_TITLE) if told else "",
        ask=_plain(_task(given, direction), LONGEST_CAPTION) if told else "",
        do=(direction,),
        dice=given.dice,
        answers=given.answers,
    )


def _plain(text: str, longest: int) -> str:
    """Short enough, and with no braces, which would be taken for the name of a number."""
    return textwrap.shorten(text.replace("{", "(").replace("}", ")"), longest, placeholder="…")


def _task(given: _GivenOrder, direction: str) -> str:
    """What to ask of a learner, if the order is one drag, one click or one button."""
    one_man = isinstance(given.order, Walks) and len(given.order.walks) == 1
    if not one_man and (direction.startswith(EXACT) or isinstance(given.order, EndPhase)):
        return ""
    directed = directed_order(given.state, direction)
    if not directed.button:
        directed = with_ghosts(given.state, directed)
    if directed.plan or directed.button or not isinstance(given.order, Move | Walks):
        return instructions(given.state, directed)
    return ""


def _shown_as(step: Step, view: StepView | None) -> Step:
    if view is None:
        return step
    points = tuple(mark[0] for mark in view.marks if len(mark) == 1)
    return replace(step, look=view.look, point=points, arrows=tuple(mark for mark in view.marks if mark[1:]))


def recorded_lesson(battle: Battle, first: int, last: int, views: Mapping[int, StepView]) -> Lesson:
    """A lesson of the orders between two places in a battle's history. Raises BadInput if there are none."""
    first = first_order_from(battle, first)
    if not (steps := recorded_steps(battle, first, last, views)):
        raise BadInput("Nothing happened, so there is no lesson.")
    setup = battle.state.setup
    start = Battle(battle.opening, battle.history[:first])
    turn = start.state.clock.turn
    about = f"Recorded from {f'turn {turn}' if turn else 'the set-up'} of {setup.title}."
    return lesson_from(start, steps, setup.title, about)


def merged(step: Step, following: Step) -> Step:
    """Two steps as one. The learner gives the last order, so the task is the second's."""
    if len(step.do) + len(following.do) > MOST_DIRECTIONS:
        raise BadInput(f"A step has at most {MOST_DIRECTIONS} orders.")
    if len(say := f"{step.say} {following.say}".strip()) > LONGEST_CAPTION:
        raise BadInput(f"A caption has at most {LONGEST_CAPTION} characters. Shorten these two first.")
    looks = [look for look in (step.look, following.look) if look is not None]
    return Step(
        say=say,
        title=step.title or following.title,
        ask=following.ask if following.do else step.ask,
        do=step.do + following.do,
        dice=step.dice + following.dice,
        answers=step.answers + following.answers,
        look=_taking_in(looks),
        point=step.point + following.point,
        arrows=step.arrows + following.arrows,
        cut=step.cut and following.cut,
    )


def _taking_in(looks: Sequence[tuple[Place, ...]]) -> tuple[Place, ...] | None:
    """A look that shows what each of these does. An empty one is the whole table."""
    if not looks:
        return None
    return tuple(dict.fromkeys(place for look in looks for place in look)) if all(looks) else ()


def with_steps(lesson: Lesson, first: int, count: int, steps: Sequence[Step]) -> Lesson:
    """The lesson with `count` of its steps, from an index on, replaced by others."""
    edited = (*lesson.steps[:first], *steps, *lesson.steps[first + count :])
    if all(step.cut for step in edited):
        raise BadInput("A lesson needs at least one step.")
    if len(edited) > MOST_STEPS:
        raise BadInput(f"A lesson has at most {MOST_STEPS} steps.")
    return lesson._replace(steps=edited)
