"""What an odds card shows: how the dice are made up, and what they are likely to cost."""

from collections.abc import Iterable
from typing import NamedTuple

from rules import words
from rules.pools import Line


class Toll(NamedTuple):
    """What one unit stands to lose."""

    unit: str
    losses: tuple[float, ...]
    """The chance of losing no figures, one figure, and so on."""
    broken: float
    """The chance of the fate that `fate` names."""
    fate: str

    @property
    def expected(self) -> float:
        return sum(lost * chance for lost, chance in enumerate(self.losses))


class Variant(NamedTuple):
    """The odds if someone makes another choice."""

    label: str
    tolls: tuple[Toll, ...]
    note: str = ""


class Forecast(NamedTuple):
    title: str
    lines: tuple[Line, ...]
    tolls: tuple[Toll, ...]
    """The target's first."""
    results: tuple[tuple[str, float], ...] = ()
    """What else may come of it, with the chance of each, the likeliest first."""
    brief: tuple[Line, ...] = ()
    """To show in place of the lines, where there is no room for them."""
    singly: bool = False
    """Each toll is one man's, and so a chance rather than a chart."""
    variants: tuple[Variant, ...] = ()

    def deaths(self) -> list[Line]:
        """The tolls of single men as lines, with those of each variant under its label."""
        lines = []
        for label, tolls, note in (
            Variant("With no parry" if self.variants else "", self.tolls),
            *self.variants,
        ):
            lines += [Line(label, total=True)] * bool(label)
            dying = (Line(f"{toll.unit} dies", words.percent(toll.broken)) for toll in tolls)
            lines += [line._replace(total=not (label or row)) for row, line in enumerate(dying)]
            lines += [Line(note)] * bool(note)
        return lines


def toll_of(unit: str, outcomes: Iterable[tuple[tuple[int, bool], float]], fate: str) -> Toll:
    """Sums up outcomes of the form ((figures lost, whether the unit broke), chance)."""
    losses: list[float] = []
    broken = 0.0
    for (lost, broke), chance in outcomes:
        losses += [0.0] * (lost + 1 - len(losses))
        losses[lost] += chance
        broken += chance * broke
    return Toll(unit, tuple(losses), broken, fate)
