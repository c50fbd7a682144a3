"""Giving an order with its dice and its answers decided beforehand."""

from collections import deque
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from board.engine.battle import HistoryEntry
from board.engine.door import give
from board.engine.events import Ask, Event
from board.engine.orders import Answer, Order
from board.engine.play import REAL_DICE
from board.engine.state import Question, State
from board.files.names import key_of
from board.table.errors import BadInput
from rules import words


def _refuse(fault: str) -> None:
    raise BadInput(fault)


class ScriptedDice:
    """Holds the faces for the rolls to come, and the choices for the questions.

    Once they run out, dice come from the battle's seed, and a question gets its standing answer.
    """

    def __init__(
        self, dice: Iterable[str] = (), choices: Iterable[str] = (), report: Callable[[str], None] = _refuse
    ) -> None:
        self._report = report
        self._dice, self._choices = deque(dice), deque(choices)
        self.unscripted = 0
        """Rolls that were left to the seed."""

    def entry_for(self, state: State, order: Order) -> HistoryEntry:
        """Gives an order, and records it as if it had needed no dice or answers from a player."""
        state, events = give(replace(state, real_dice=True), order)
        while state.asking:
            state, more = give(state, Answer(self._answer(state.asking.question)))
            events += more
        return HistoryEntry(
            order, tuple(_without_real_dice_note(event) for event in events if not _asks(event))
        )

    def _answer(self, question: Question) -> tuple[int, ...]:
        if question.roll is None:
            choices = list(map(key_of, question.choices))
            if self._choices and key_of(self._choices[0]) in choices:
                return (choices.index(key_of(self._choices.popleft())),)
            return (question.standing,)
        if not self._dice:
            self.unscripted += 1
            return ()
        written, sides = self._dice.popleft(), question.roll.sides
        faces = [int(face) if face.isdecimal() and len(face) < 4 else 0 for face in written.split()]
        if len(faces) != len(sides) or not all(
            0 < face <= most for face, most in zip(faces, sides, strict=True)
        ):
            self._report(
                f'"{written[:80]}" will not do for the roll "{question.text}", '
                f"which takes {words.dice(len(sides))} of 1 to {max(sides)}."
            )
            return ()
        return tuple(faces)

    def check_used(self) -> None:
        if self._dice:
            self._report(f'there is no roll for the dice "{self._dice[0][:80]}".')
        if self._choices:
            self._report(f'no question has the answer "{self._choices[0][:80]}".')


def without_questions(entry: HistoryEntry) -> HistoryEntry:
    """An entry of a battle's history as a lesson holds it, where nothing waits for an answer."""
    return HistoryEntry(entry.order, tuple(event for event in entry.events if not _asks(event)))


def _asks(event: Event) -> bool:
    return any(isinstance(change, Ask) for change in event.changes)


def _without_real_dice_note(event: Event) -> Event:
    return replace(event, headline=event.headline.removesuffix(f" ({REAL_DICE})"))
