"""Who rides against whom: a single joust, a round robin or a knockout."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from rules import dice
from rules.joust.ride import INJURED, NUMBERS, UNHORSED, Joust

Pair = tuple[int, int]
"""Two knights, by their places in the list of entrants."""


class Form(StrEnum):
    SINGLE = "Single joust"
    ROUND_ROBIN = "Round robin"
    KNOCKOUT = "Knockout"


class Meeting(NamedTuple):
    pair: Pair
    joust: Joust


class Standing(NamedTuple):
    knight: int
    points: int
    unhorsed: int
    """Opponents, that is."""
    wins: int
    jousts: int


class Tie(NamedTuple):
    """One place in a knockout. A knight with nobody to meet goes through."""

    knights: tuple[int, ...]
    winner: int | None
    waiting: bool = False
    tossed: bool = False


class Tournament(NamedTuple):
    form: Form
    knights: int
    seed: int
    injured_retire: bool = False
    meetings: tuple[Meeting, ...] = ()

    def after(self, joust: Joust) -> "Tournament":
        pair = self.next_pair
        if pair is None or not joust.over:
            raise ValueError("Only a finished joust that was due can be recorded.")
        return self._replace(meetings=(*self.meetings, Meeting(pair, joust)))

    def _hurt_in(self, meetings: list[Meeting] | tuple[Meeting, ...]) -> set[int]:
        hurt = {
            meeting.pair[side]
            for meeting in meetings
            for side in (0, 1)
            if meeting.joust.suffers(side, INJURED)
        }
        return hurt if self.injured_retire else set()

    @property
    def retired(self) -> set[int]:
        return self._hurt_in(self.meetings)

    @property
    def next_pair(self) -> Pair | None:
        if self.form is Form.KNOCKOUT:
            due = (tie.knights for tie in self.rounds()[-1] if tie.waiting)
            return next(((first, second) for first, second in due), None)
        met = {meeting.pair for meeting in self.meetings}
        return next(
            (pair for pair in _all_pairs(self.knights) if pair not in met and not self.retired & set(pair)),
            None,
        )

    def rounds(self) -> list[list[Tie]]:
        """A knockout as far as it has gone. The first entrants get any byes, all in the first round."""
        field, rounds = list(range(self.knights)), []
        byes = 2 ** (self.knights - 1).bit_length() - self.knights
        while True:
            groups = [(knight,) for knight in field[:byes]] + [
                tuple(field[at : at + 2]) for at in range(byes, len(field), 2)
            ]
            rounds.append([self._tie(group) for group in groups])
            field, byes = [tie.winner for tie in rounds[-1] if tie.winner is not None], 0
            if len(field) < 2 or any(tie.waiting for tie in rounds[-1]):
                return rounds

    def _tie(self, knights: tuple[int, ...]) -> Tie:
        ridden = [meeting for meeting in self.meetings if meeting.pair == knights]
        fit = [knight for knight in knights if knight not in self._hurt_in(ridden)]
        if len(fit) < 2:
            return Tie(knights, next(iter(fit), None))
        if ridden and ridden[-1].joust.winner is not None:
            return Tie(knights, knights[ridden[-1].joust.winner])
        if len(ridden) >= NUMBERS.draws:
            return Tie(knights, knights[dice.throw([2], self.seed, "coin", *knights)[0] - 1], tossed=True)
        return Tie(knights, None, waiting=True)

    def standings(self) -> list[Standing]:
        """By points, and then by opponents unhorsed."""
        table = []
        for knight in range(self.knights):
            own = [
                (meeting.joust, meeting.pair.index(knight))
                for meeting in self.meetings
                if knight in meeting.pair
            ]
            points = sum(joust.points(side) for joust, side in own)
            unhorsed = sum(joust.suffers(1 - side, UNHORSED) for joust, side in own)
            table.append(
                Standing(knight, points, unhorsed, sum(joust.winner == side for joust, side in own), len(own))
            )
        return sorted(table, key=lambda standing: (-standing.points, -standing.unhorsed))

    def champions(self) -> list[int]:
        """Once nobody is left to ride: one knight, or several who are level, or none."""
        if self.form is Form.KNOCKOUT:
            return [tie.winner for tie in self.rounds()[-1] if tie.winner is not None]
        if self.form is Form.SINGLE:
            winner = self.meetings[0].joust.winner
            return [0, 1] if winner is None else [winner]
        table = [standing for standing in self.standings() if standing.knight not in self.retired]
        return [
            standing.knight
            for standing in table
            if (standing.points, standing.unhorsed) == (table[0].points, table[0].unhorsed)
        ]


def _all_pairs(knights: int) -> Iterator[Pair]:
    """By the circle method, so that each knight rides once before any rides again."""
    circle = list(range(knights + knights % 2))
    for _ in circle[1:]:
        for first, second in zip(circle[: len(circle) // 2], circle[::-1], strict=False):
            if max(first, second) < knights:
                yield min(first, second), max(first, second)
        circle.insert(1, circle.pop())
