"""Drawing each duel's circumstances, and buying and forming its two units."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from board.lab.duels.conditions import GROUNDS, Assumptions, Conditions
from board.lab.duels.dice import Dice, Ints, Places
from board.lab.duels.matchup import DuelMatchup
from board.lab.duels.positions import DuelPositions
from board.lab.duels.state import Duels, DuelUnits
from board.table.errors import BadInput
from rules.book_of_war.troops import BookOfWarTroop
from rules.pools import Chances

LIMITED = ("spells", "weather-control", "breath", "fear")
"""The abilities whose uses are counted."""
MOST_FIGURES = 10_000
"""With more, the arrays' 32 bits could overflow."""
SLACK = 1e-9
"""So that 3 points buy ten figures at 0.3, whatever floats make of it."""


def to_spend(pair: tuple[BookOfWarTroop, BookOfWarTroop], budget: Ints) -> NDArray[np.float64]:
    """A budget too small for one of the dearer figure is raised."""
    cheaper, dearer = sorted(troop.cost for troop in pair)
    return np.where(dearer > budget, dearer + cheaper // 2, budget)


def bought(pair: tuple[BookOfWarTroop, BookOfWarTroop], budget: Ints, assumed: Assumptions) -> list[Ints]:
    """Each side's figures."""
    spent = to_spend(pair, budget)
    extra = SLACK + 0.5 if assumed.figures_rounded == "nearest" else SLACK
    return [(spent / troop.cost + extra).astype(np.int32) for troop in pair]


def check_affordable(troops: Sequence[BookOfWarTroop], conditions: Conditions) -> None:
    cheapest, dearest = (pick(troops, key=lambda troop: troop.cost) for pick in (min, max))
    budget = max(conditions.budget[1], dearest.cost)
    if budget / cheapest.cost > MOST_FIGURES:
        raise BadInput(
            f"{budget:g} points buy more than {MOST_FIGURES:,} figures of {cheapest.name}, "
            "which is too many for a duel."
        )


def files_for(troops: BookOfWarTroop, figures: Ints, assumed: Assumptions) -> Ints:
    if assumed.foot_ranks:
        return (
            figures
            if troops.rate or troops.mounted
            else (figures + assumed.foot_ranks - 1) // assumed.foot_ranks
        )
    files = np.minimum(figures, assumed.files)
    if assumed.deep_above:
        files = np.where(figures > assumed.deep_above, np.sqrt(2 * figures).astype(np.int32), files)
    return files


def units_of(troops: BookOfWarTroop, figures: Ints, files: Ints) -> DuelUnits:
    spent = {ability: np.zeros_like(figures) for ability in LIMITED if troops.has(ability)}
    return DuelUnits(troops.health, figures * troops.health, files, spent)


def draw_starts(
    positions: DuelPositions, conditions: Conditions, number: int, dice: Dice
) -> tuple[Places, Places]:
    """The possible starts, and how many duels fall on each. That is far faster than drawing each duel's."""
    chances = np.tile(_chances(positions, conditions), 2)
    starts = np.flatnonzero(chances)
    return starts, dice.generator.multinomial(number, chances[starts] / chances.sum())


def muster(
    pair: tuple[BookOfWarTroop, BookOfWarTroop],
    matchup: DuelMatchup,
    conditions: Conditions,
    starts: Places,
    counts: Places,
    dice: Dice,
) -> list[Duels]:
    """For each side, the duels in which it is the first to do more than march."""
    positions, generator = matchup.positions, dice.generator
    mover, spot = np.divmod(matchup.marched_to[starts], len(positions))
    turns = matchup.marched_for[starts]

    # There are far fewer budgets than duels, so each is spent once and looked up.
    low, high = conditions.budget
    figures = bought(pair, np.arange(low, max(high, low + 1), dtype=np.int32), positions.assumed)
    files = [files_for(troops, own, positions.assumed) for troops, own in zip(pair, figures, strict=True)]
    ready = []
    for side in 0, 1:
        each = counts * (mover == side)
        budget = generator.integers(len(figures[0]), size=each.sum())
        units = [
            units_of(pair[owner], figures[owner].take(budget), files[owner].take(budget)) for owner in (0, 1)
        ]
        ready.append(Duels(spot.repeat(each), turns.repeat(each), units))
    return ready


def _chances(positions: DuelPositions, conditions: Conditions) -> Chances:
    """In proportion to how often a duel starts in each spot."""
    ground = np.array([conditions.ground.get(kind, 0.0) for kind in GROUNDS])
    weather = np.array([conditions.weather.get(other.name, 0.0) for other in positions.weathers])
    possible = (positions.assumed.least_gap <= positions.gap) & (positions.gap <= positions.assumed.most_gap)
    for hidden, cover in zip(positions.hidden, positions.cover, strict=True):
        possible &= hidden == cover.take(positions.ground)
    chances: Chances = ground.take(positions.ground) * weather.take(positions.weather) * possible
    return chances
