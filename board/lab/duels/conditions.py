"""What duels assume beyond the rules, and the part of that which a designer may set."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct, convert

from rules.book_of_war.numbers import EDITIONS, Edition
from rules.pools import Total
from rules.tables import read_rows

PACKAGE = "board.lab.duels"


class Assumptions(Struct, frozen=True):
    """One column of assumptions.csv, which says what each means. 2011's are fitted unless it says not."""

    least_budget: int
    most_budget: int
    least_gap: int
    most_gap: int
    turn_limit: int
    figures_rounded: Literal["down", "nearest"]
    foot_ranks: int
    files: int
    deep_above: int
    morale_for_ranks: bool
    lapping: bool
    flank_chance: float
    shooters_wait: bool
    shooters_may_close: bool
    fall_back_share: float
    move_earth_chance: float
    base_types: int


ASSUMED = {
    year: convert(
        {row["name"]: row[f"{year}"] for row in read_rows(PACKAGE, "assumptions.csv")},
        Assumptions,
        strict=False,
    )
    for year in EDITIONS
}
USUAL_GROUND = {row["kind"]: int(row["percent"]) / 100 for row in read_rows(PACKAGE, "ground.csv")}
GROUNDS = tuple(USUAL_GROUND)
OPEN = "open"


class Conditions(NamedTuple):
    """What each duel draws its circumstances from."""

    budget: tuple[int, int]
    """From the first, up to but not including the second."""
    ground: Mapping[str, float]
    """The chance of each kind."""
    weather: Mapping[str, float]
    flank_chance: float
    assumed: Assumptions

    @classmethod
    def usual(cls, year: int) -> "Conditions":
        assumed = ASSUMED[year]
        budget = assumed.least_budget, assumed.most_budget
        return cls(budget, USUAL_GROUND, _rolled_weather(EDITIONS[year]), assumed.flank_chance, assumed)

    def on(self, ground: str) -> "Conditions":
        return self._replace(ground={ground: 1.0})

    def under(self, weather: str) -> "Conditions":
        return self._replace(weather={weather: 1.0})

    def with_terrain(self, chances: Mapping[str, float]) -> "Conditions":
        """The rest is open ground."""
        return self._replace(ground={OPEN: max(0.0, 1 - sum(chances.values())), **chances})

    def describe(self, year: int) -> str:
        """The budget, and whatever else is not as usual."""
        usual, said = self.usual(year), [describe_budget(self.budget)]
        if self.ground != usual.ground:
            said.append(
                "ground "
                + " ".join(f"{kind} {100 * share:.3g}%" for kind, share in self.ground.items() if share)
            )
        if self.weather != usual.weather:
            said.append(f"weather {' or '.join(self.weather)}")
        if self.flank_chance != usual.flank_chance:
            said.append(f"pikes flanked {100 * self.flank_chance:g}% of the time")
        return ", ".join(said)


def describe_budget(budget: tuple[int, int]) -> str:
    low, high = budget
    return f"at {low}-{high} points" if high > low else f"at {low} points"


def terrain_times(factor: float) -> dict[str, float]:
    """All but open ground, this many times as often as usual."""
    return {kind: chance * factor for kind, chance in USUAL_GROUND.items() if kind != OPEN}


def _rolled_weather(edition: Edition) -> dict[str, float]:
    at_most = np.cumsum(Total(dice=edition.weather_dice).chances())
    shares = np.diff([at_most[weather.up_to] for weather in edition.weathers], prepend=0)
    return {weather.name: float(share) for weather, share in zip(edition.weathers, shares, strict=True)}
