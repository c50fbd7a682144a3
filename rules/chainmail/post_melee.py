"""Morale after a round of melee: each side's sum, and what the gap between them does to the loser."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from rules import words
from rules.chainmail.body import Body
from rules.chainmail.numbers import NUMBERS, PACKAGE
from rules.pools import Line, Total
from rules.procedure import Procedure, Roll
from rules.tables import read_table


class PostMeleeRow(Struct, frozen=True):
    diff_min: int
    result: Literal["continues", "fall_back", "retreat", "rout", "surrender"]
    moves_back: float
    diff_max: int | None = None

    @property
    def words(self) -> str:
        if self.result == "fall_back":
            return f"fall back {'half a move' if self.moves_back == 0.5 else f'{self.moves_back:g} move'}"
        return "fight on" if self.result == "continues" else self.result


RESULTS = read_table(PACKAGE, "post-melee.csv", PostMeleeRow)
ROUT = next(row for row in RESULTS if row.result == "rout")


class SideAfterBlows(NamedTuple):
    """One side after the blows."""

    lost: int
    survivors: int
    worth: int
    """Its survivors times their morale ratings."""


class Party(NamedTuple):
    """One side's units after the blows, and the figures that it lost to them."""

    name: str
    bodies: Sequence[Body]
    lost: int

    @property
    def standing(self) -> SideAfterBlows:
        figures = sum(body.counted() for body in self.bodies)
        return SideAfterBlows(self.lost, figures, sum(body.counted() * body.rating for body in self.bodies))


class PostMeleeVerdict(NamedTuple):
    loser: int
    """0 for the first side and 1 for the second."""
    result: PostMeleeRow
    gap: int


def morale_die(bodies: Sequence[Body]) -> Roll:
    """The unit with the best modifiers rolls for its side."""
    body = max(bodies, key=lambda body: sum(modifier.value for modifier in body.morale_modifiers(1)))
    die = Total(dice=1, label="Morale die", modifiers=body.morale_modifiers(1))
    return Roll(body.id, "morale after melee", (die,))


def _terms(own: SideAfterBlows, other: SideAfterBlows, die: int) -> tuple[int, int, int]:
    return max(0, other.lost - own.lost) * max(1, die), max(0, own.survivors - other.survivors), own.worth


def _small(first: SideAfterBlows, second: SideAfterBlows) -> bool:
    return max(first.survivors, second.survivors) < NUMBERS.small_melee


def verdict(first: SideAfterBlows, second: SideAfterBlows, die: int) -> PostMeleeVerdict:
    lead = sum(_terms(first, second, die)) - sum(_terms(second, first, die))
    gap = abs(lead) * (2 if _small(first, second) else 1)
    return PostMeleeVerdict(int(lead > 0), next(row for row in reversed(RESULTS) if gap >= row.diff_min), gap)


def _sum_lines(party: Party, other: SideAfterBlows, die: int) -> list[Line]:
    own = party.standing
    losses, numbers, _ = terms = _terms(own, other, die)
    lines = [
        Line(
            f"{body.counted()} {body.name}{', less guards,' if body.guards else ''} × {body.rating}",
            f"{body.counted() * body.rating}",
        )
        for body in party.bodies
    ]
    if losses:
        (pool,) = morale_die(party.bodies).pools
        lines += [Line(f"{name}: {words.signed(value)} on the die") for name, value in pool.modifiers]
        lines.append(Line(f"Lost {other.lost - own.lost} fewer × die {max(1, die)}", f"{losses}"))
    if numbers:
        lines.append(Line(f"{numbers} more standing", f"{numbers}"))
    return [*lines, Line(f"{party.name} total", f"{sum(terms)}", total=True)]


def weigh(first: Party, second: Party) -> Procedure[tuple[PostMeleeVerdict, list[Line]]]:
    """The verdict, and its sum line by line."""
    die = 0
    if first.lost != second.lost:
        die = yield morale_die(min(first, second, key=lambda party: party.lost).bodies)
    one, other = first.standing, second.standing
    found = verdict(one, other, die)
    lines = [*_sum_lines(first, other, die), *_sum_lines(second, one, die)]
    if _small(one, other):
        lines.append(
            Line(f"Gap {found.gap // 2}, doubled: under {NUMBERS.small_melee} a side", f"{found.gap}")
        )
    else:
        lines.append(Line("Gap", f"{found.gap}"))
    row = found.result
    span = f"{row.diff_min} or more" if row.diff_max is None else f"{row.diff_min} to {row.diff_max}"
    return found, [*lines, Line(span, row.words, total=True)]
