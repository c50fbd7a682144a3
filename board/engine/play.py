"""The referee's scratch pad while one order is carried out: its dice, its questions and its events."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from board.engine.counters import Counter, Value
from board.engine.events import Change, CountRolls, Cue, End, Event, Put, SetMarkers, changed
from board.engine.orders import Refusal
from board.engine.state import Question, Result, State, Unit
from board.engine.visibility import keeper_of, would_betray
from board.table.sides import Side
from rules import dice, words
from rules.pools import Line
from rules.procedure import Outcome, Procedure, Roll, Rolled, carry_out

REAL_DICE = "real dice"


class NeedsAnswer(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class NoDice(Exception):
    """A view has no seed, so an order tried on one stops at its first roll."""


def check_answer(question: Question, values: Sequence[int]) -> None:
    if question.roll is None:
        if len(values) != 1 or values[0] not in range(len(question.choices)):
            raise Refusal("That is not one of the choices.")
    elif values:
        sides = question.roll.sides
        if len(values) != len(sides):
            raise Refusal(f"This roll takes {words.dice(len(sides))}, not {len(values)}.")
        for face, most in zip(values, sides, strict=True):
            if not 1 <= face <= most:
                raise Refusal(f"A die shows 1 to {most}, not {face}.")


class Play:
    def __init__(
        self, state: State, answers: Sequence[tuple[int, ...]] = (), giver: Side | None = None
    ) -> None:
        """`giver` is the side that gave the order."""
        self.state = state
        self._giver, self._given_at = giver, state.clock
        self.events: list[Event] = []
        self._answers = list(answers)
        self._rolls: list[Rolled] = []
        self._by_hand = False
        self._may_ask = True
        self._counts: dict[str, int] = {}
        """The counts of `State.rolls_made` that have changed since the last headline."""

    def __getitem__(self, name: str) -> Unit:
        return self.state.units[name]

    def fork(self, state: State) -> "Play":
        """Another scratch pad, which goes on from here on another table with the same dice and answers."""
        other = Play(state, self._answers, self._giver)
        other._given_at, other._counts = self._given_at, dict(self._counts)
        return other

    def tell(
        self,
        side: Side | None,
        headline: str,
        *changes: Change,
        preface: str = "",
        outcome: str = "",
        cues: Iterable[Cue] = (),
        working: Iterable[Line] = (),
        secret: bool = False,
    ) -> None:
        """Makes some changes, and logs them with the dice rolled since the last headline.

        It is the side's secret if `secret` says so, or if it changes only units that are hidden throughout.
        """
        keeper = side if secret else keeper_of(self.state, changes)
        if self._by_hand:
            headline += " (real dice)"
        if self._counts:
            changes, self._counts = (CountRolls(self._counts), *changes), {}
        self._record(
            Event(
                headline,
                side,
                tuple(self._rolls),
                outcome,
                changes,
                tuple(cues),
                tuple(working),
                keeper,
                preface,
            )
        )
        self._rolls.clear()
        self._by_hand = False

    def change(self, *changes: Change) -> None:
        """Bookkeeping that the log leaves out."""
        if changes:
            self._record(Event(changes=changes))

    def put(self, *units: Unit) -> None:
        self.change(*(Put(unit) for unit in units if unit != self.state.units.get(unit.id)))

    def declare(self, result: Result) -> None:
        self.tell(result.winner, result.headline, End(result), outcome=result.reason)

    def _record(self, event: Event) -> None:
        self.events.append(event)
        self.state = changed(self.state, event.changes)

    def set(self, counter: Counter[Value], value: Value) -> None:
        """Sets a counter on the table."""
        markers = self.state.set(counter, value).markers
        if markers != self.state.markers:
            self.change(SetMarkers(markers))

    def run(self, procedure: Procedure[Outcome]) -> Outcome:
        return carry_out(procedure, self.throw)

    def throw(self, roll: Roll, secret: bool = False) -> int:
        """The dice follow from the turn, the roller, the purpose and how many such rolls it has made.

        The phase and the target play no part, so choosing another changes no die.
        Real dice are not asked for if the roll is secret, since asking would tell of it.
        """
        state = self.state
        if state.seed is None:
            raise NoDice
        series = f"{roll.roller}/{roll.purpose}"
        number = self._counts[series] = self._counts.get(series, state.rolls_made.get(series, 0)) + 1
        faces: tuple[int, ...] = ()
        if state.real_dice and roll.sides and not secret:
            roller = state.units.get(roll.roller)
            holder = next((side for side in Side if side == roll.roller), state.clock.first)
            side, name = (roller.side, roller.name) if roller else (holder, roll.roller.capitalize())
            purpose = roll.purpose.partition("/")[0]
            faces = self._answer(
                Question(side, REAL_DICE, f"{name}: {purpose}", unit=roller.id if roller else None, roll=roll)
            )
        self._by_hand |= bool(faces)
        self._rolls.append(
            Rolled(roll, faces or dice.throw(roll.sides, state.seed, state.clock.turn, series, number))
        )
        return self._rolls[-1].result

    @contextmanager
    def without_asking(self) -> Iterator[None]:
        """Meanwhile every choice takes its standing answer."""
        self._may_ask = False
        try:
            yield
        finally:
            self._may_ask = True

    def ask(self, question: Question) -> int:
        """The side's choice; or its standing answer, where asking would betray a hidden unit."""
        in_hand = self._giver if self.state.clock == self._given_at else None
        if not self._may_ask or would_betray(self.state, question, in_hand):
            return question.standing
        return self._answer(question)[0]

    def _answer(self, question: Question) -> tuple[int, ...]:
        if not self._answers:
            raise NeedsAnswer(question)
        answer = self._answers.pop(0)
        try:
            check_answer(question, answer)
        except Refusal:  # the save was edited, or a rule has changed since
            raise Refusal(
                "The answers so far no longer fit this order. Undo it, and give it again."
            ) from None
        return answer
