"""What an odds card shows: how the dice are made up, and what they are likely to cost."""

from collections.abc import Iterable
from typing import NamedTuple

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


class Forecast(NamedTuple):
    title: str
    lines: tuple[Line, ...]
    tolls: tuple[Toll, ...]
    """The target's first."""
    results: tuple[tuple[str, float], ...] = ()
    """What else may come of it, with the chance of each, the likeliest first."""
    brief: tuple[Line, ...] = ()
    """To show in place of the lines, where there is no room for them."""


def toll_of(unit: str, outcomes: Iterable[tuple[tuple[int, bool], float]], fate: str) -> Toll:
    """Sums up outcomes of the form ((figures lost, whether the unit broke), chance)."""
    losses: list[float] = []
    broken = 0.0
    for (lost, broke), chance in outcomes:
        losses += [0.0] * (lost + 1 - len(losses))
        losses[lost] += chance
        broken += chance * broke
    return Toll(unit, tuple(losses), broken, fate)
