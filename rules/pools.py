"""Pools of dice: how many to roll and how to read them.

A pool gives its result for real faces, the exact chance of every result, and its explanation, so
play, the odds card and the log cannot disagree.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rules import words

Chances = NDArray[np.float64]
"""The chance of each result from 0 up."""
TO_ROLL = " to roll"
"""Follows a modifier that stands under a score, so that the column is not taken for a sum."""
NO_ROLL = "no roll"


class Modifier(NamedTuple):
    name: str
    value: int


class Line(NamedTuple):
    """One row of an explanation. A total is ruled off from the rows above it."""

    label: str
    value: str = ""
    total: bool = False


def repeated(one_die: Sequence[float], dice: int) -> Chances:
    return _repeated(tuple(one_die), dice).copy()


@lru_cache(maxsize=1024)
def _repeated(one_die: tuple[float, ...], dice: int) -> Chances:
    chances = np.ones(1)
    for _ in range(dice):
        chances = np.convolve(chances, one_die).astype(np.float64)
    return chances


class Pool(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="pool"):
    dice: int
    label: str = ""
    """Where the dice come from, such as "14 figures, 1 die each"."""
    modifiers: tuple[Modifier, ...] = ()
    sides: int = 6
    working: tuple[Line, ...] = ()
    """How the number of dice and their score were arrived at."""

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    def read(self, faces: Sequence[int]) -> int:
        raise NotImplementedError

    def chances(self) -> Chances:
        raise NotImplementedError

    def summary(self, faces: Sequence[int]) -> str:
        """A few words on what was rolled, for the log."""
        raise NotImplementedError

    def counts(self, face: int) -> bool:
        """Whether a die that shows this face adds to the result."""
        return True

    def lines(self) -> list[Line]:
        return [*self._source(), *self._modifier_lines(), *self.working]

    def _source(self) -> list[Line]:
        return [Line(self.label, words.dice(self.dice))] if self.label else []

    def _modifier_lines(self, suffix: str = "") -> list[Line]:
        return [Line(name, words.signed(value) + suffix) for name, value in self.modifiers]


class Hits(Pool, frozen=True, kw_only=True, tag="hits"):
    """Counts the dice that make a score."""

    score: int
    score_label: str
    helper: str = ""
    """Whoever adds 1 to a single die: the one that it helps most."""

    @property
    def need(self) -> int:
        return max(1, self.score - self.bonus)

    @property
    def chance(self) -> float:
        return max(0, self.sides + 1 - self.need) / self.sides

    def counts(self, face: int) -> bool:
        return face >= self.need

    def read(self, faces: Sequence[int]) -> int:
        return sum(map(self.counts, faces)) + (bool(self.helper) and self.need - 1 in faces)

    def chances(self) -> Chances:
        plain = repeated([1 - self.chance, self.chance], self.dice)
        if not (self.helper and 1 < self.need <= self.sides + 1):
            return plain
        unhelped = repeated([(self.need - 2) / self.sides, self.chance], self.dice)
        return unhelped + np.roll(plain - unhelped, 1)

    def summary(self, faces: Sequence[int]) -> str:
        if self.need > self.sides:
            return f"{words.dice(self.dice)} that can't hit"
        return f"{words.count(self.read(faces), 'hit')} on {self.need}+"

    def lines(self) -> list[Line]:
        need = f"{self.need}+" if self.chance else "can't hit"
        return [
            *self._source(),
            *self.working,
            Line(self.score_label, f"{self.score}+"),
            *self._modifier_lines(TO_ROLL),
            *_helped(self.helper),
            Line("Hits on", need, total=True),
        ]


def _helped(helper: str) -> list[Line]:
    return [Line(helper, "+1 on one die")] if helper else []


class TableCell(NamedTuple):
    """What one die of a table gives, for a low roll and for a high one."""

    label: str
    low: int
    high: int


class Lookup(Pool, frozen=True, kw_only=True, tag="lookup"):
    """Reads each die in its own cell of a table, and adds up what the cells give."""

    cells: tuple[TableCell, ...]
    score: int
    """The least roll that is high."""
    helper: str = ""
    """Whoever adds 1 to a single die: the one that it helps most."""

    @property
    def need(self) -> int:
        return max(1, self.score - self.bonus)

    def _gives(self, cell: TableCell, face: int) -> tuple[int, int]:
        """What a die gives, and what help would add to it."""
        gain = cell.high - cell.low if self.helper and face == self.need - 1 else 0
        return cell.high if face >= self.need else cell.low, gain

    def read(self, faces: Sequence[int]) -> int:
        read = list(map(self._gives, self.cells, faces))
        return sum(given for given, _ in read) + max(gain for _, gain in read)

    def chances(self) -> Chances:
        states = {(0, 0): 1.0}
        for cell in self.cells:
            after: dict[tuple[int, int], float] = defaultdict(float)
            for given, gain in (self._gives(cell, face + 1) for face in range(self.sides)):
                for (total, best), chance in states.items():
                    after[total + given, max(best, gain)] += chance / self.sides
            states = after
        return np.bincount(list(map(sum, states)), weights=list(states.values())).astype(np.float64)

    def summary(self, faces: Sequence[int]) -> str:
        return f"{words.count(self.read(faces), 'hit')} by the table"

    def lines(self) -> list[Line]:
        cells = [
            Line(
                cell.label,
                f"{cell.low}" if cell.low == cell.high else f"{cell.low}, or {cell.high} on {self.score}+",
            )
            for cell in dict.fromkeys(self.cells)
        ]
        modifiers = self._modifier_lines(TO_ROLL)
        return [*self._source(), *self.working, *cells, *modifiers, *_helped(self.helper)]


class Total(Pool, frozen=True, kw_only=True, tag="total"):
    """Adds the dice and the modifiers. The result is never below 0.

    Its `working` says what the totals mean, as in `Line("Fails on", "5 or less")`.
    """

    def read(self, faces: Sequence[int]) -> int:
        return max(0, sum(faces) + self.bonus)

    def chances(self) -> Chances:
        sums = repeated([0.0] + [1 / self.sides] * self.sides, self.dice)
        totals = np.maximum(0, np.arange(len(sums)) + self.bonus)
        return np.bincount(totals, weights=sums).astype(np.float64)

    def summary(self, faces: Sequence[int]) -> str:
        terms = "".join(
            f" {words.signed(value)[0]} {abs(value)} {name[:1].lower()}{name[1:]}"
            for name, value in self.modifiers
        )
        rolled = f"{self.label} {sum(faces)}".strip()
        if terms:
            rolled += f"{terms} = {sum(faces) + self.bonus}"
        targets = [
            f"{label.lower()} {value}" for label, value, _ in self.working if value not in ("", NO_ROLL)
        ]
        return f"{rolled} ({', '.join(targets)})" if targets else rolled


class Check(Total, frozen=True, kw_only=True, tag="check"):
    """A total that must reach a score. The result is 1 if it does, and otherwise 0."""

    score: int

    @property
    def need(self) -> int:
        """The least that the dice themselves must show."""
        return self.score - self.bonus

    def read(self, faces: Sequence[int]) -> int:
        return int(sum(faces) >= self.need)

    def chances(self) -> Chances:
        totals = super().chances()
        return np.array([totals[: self.score].sum(), totals[self.score :].sum()])

    def summary(self, faces: Sequence[int]) -> str:
        return f"{super().summary(faces)}, needing {self.score}"

    def lines(self) -> list[Line]:
        """The modifiers are summed, and then taken from the score."""
        lines, need = super().lines(), f"{self.need}+"
        if len(self.modifiers) > 1:
            lines.append(Line("Added to the dice", words.signed(self.bonus), total=True))
        if self.modifiers:
            lines.append(Line("Total needed", f"{self.score}"))
        if self.need <= self.dice:
            need = "any roll"
        elif self.need > self.dice * self.sides:
            need = NO_ROLL
        elif self.bonus:
            need = f"{self.score} {'−' if self.bonus > 0 else '+'} {abs(self.bonus)} = {need}"
        return [*lines, Line("Passes on", need, total=True)]


class AtMost(Total, frozen=True, kw_only=True, tag="atmost"):
    """A total that must not pass a score. The result is 1 if it does not, and otherwise 0."""

    score: int

    def read(self, faces: Sequence[int]) -> int:
        return int(super().read(faces) <= self.score)

    def chances(self) -> Chances:
        totals = super().chances()
        return np.array([totals[self.score + 1 :].sum(), totals[: self.score + 1].sum()])

    def summary(self, faces: Sequence[int]) -> str:
        return f"{super().summary(faces)}, needing {self.score} or less"

    def lines(self) -> list[Line]:
        return [*super().lines(), Line("Passes on", f"{self.score} or less", total=True)]


STROKE_ENDS = {
    "Kills the horse": ("misses the horse", "kills the horse"),
    "Unhorses": ("fails to unhorse him", "unhorses him"),
}
"""What is said of a miss and of a hit, by the stroke's effect."""


class Stroke(Check, frozen=True, kw_only=True, tag="stroke"):
    """One man's blow or shot. The result is 1 if it lands, 2 if it breaks a parrying weapon, or 0."""

    score_label: str
    effect: str = "Kills"
    breaks: tuple[int, ...] = ()
    """How far short of the score a total falls when it breaks that weapon."""

    def _result(self, dice: int) -> int:
        return 1 if dice >= self.need else 2 if dice - self.need in self.breaks else 0

    def read(self, faces: Sequence[int]) -> int:
        return self._result(sum(faces))

    def chances(self) -> Chances:
        sums = Total(dice=self.dice, sides=self.sides).chances()
        return np.bincount(list(map(self._result, range(len(sums)))), weights=sums).astype(np.float64)

    def summary(self, faces: Sequence[int]) -> str:
        missed, landed = STROKE_ENDS.get(self.effect, ("misses", "hits"))
        end = (missed, landed, "breaks the parrying weapon")[self.read(faces)]
        return f"{self.label} rolls {sum(faces)}, needing {max(self.dice, self.need)}, and {end}"

    def lines(self) -> list[Line]:
        need = f"{max(self.dice, self.need)}+" if self.need <= self.dice * self.sides else NO_ROLL
        return [
            *self._source(),
            Line(self.score_label, f"{self.score}+"),
            *self._modifier_lines(TO_ROLL),
            Line(f"{self.effect} on", need, True),
        ]


class Contest(Check, frozen=True, kw_only=True, tag="contest"):
    """A roll on the Fantasy Combat Table. It reads 2 for a kill, 1 if just short, and otherwise 0."""

    against: str
    drives: bool = True
    """Whether falling just short drives the enemy back."""

    def _result(self, dice: int) -> int:
        return 2 if dice >= self.need else int(self.drives and dice == self.need - 1)

    def read(self, faces: Sequence[int]) -> int:
        return self._result(sum(faces))

    def chances(self) -> Chances:
        sums = Total(dice=self.dice).chances()
        return np.bincount(list(map(self._result, range(len(sums)))), weights=sums).astype(np.float64)

    def summary(self, faces: Sequence[int]) -> str:
        number = f"to beat {self.score - 1}" if self.drives else f"needing {self.score}"
        return f"{Total.summary(self, faces)}, {number}"

    def lines(self) -> list[Line]:
        most = self.dice * self.sides
        driving = (
            [Line("Drives back on", f"{self.need - 1}")] if self.drives and self.need - 1 <= most else []
        )
        return [
            Line(f"The number against {self.against}", f"{self.score - self.drives}"),
            *self._source(),
            *self._modifier_lines(TO_ROLL),
            *driving,
            Line("Kills on", f"{self.need}+" if self.need <= most else NO_ROLL, total=True),
        ]


class Under(Pool, frozen=True, kw_only=True, tag="under"):
    """Counts the dice that show a number or less. Modifiers change the number."""

    score: int
    score_label: str
    noun: str = "wound"
    """What each such die gives."""

    @property
    def most(self) -> int:
        return max(0, min(self.sides, self.score + self.bonus))

    def counts(self, face: int) -> bool:
        return face <= self.most

    def read(self, faces: Sequence[int]) -> int:
        return sum(map(self.counts, faces))

    def chances(self) -> Chances:
        return repeated([1 - self.most / self.sides, self.most / self.sides], self.dice)

    def summary(self, faces: Sequence[int]) -> str:
        return f"{self.label}: {words.count(self.read(faces), self.noun)} on {self.most} or less"

    def lines(self) -> list[Line]:
        need = f"{self.most} or less" if self.most else NO_ROLL
        return [
            *self._source(),
            Line(self.score_label, f"{self.score}"),
            *self._modifier_lines(),
            Line(f"{self.noun.capitalize()}s on", need, total=True),
        ]


AnyPool = Hits | Lookup | Total | Check | AtMost | Stroke | Contest | Under
