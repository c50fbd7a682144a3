"""Random armies: a line of foot with shot and horse in varying shares, in units of a useful size."""

import random
from collections.abc import Sequence
from statistics import median

from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.armies import MOST_UNITS, Army, with_warnings
from board.lab.lists.roster import Role, role_of, roster_of
from board.table.errors import BadInput
from rules.profiles import Profile

MIXES = {
    "Host": (Role.FOOT, Role.SHOT, Role.HORSE, Role.FOOT),
    "Levy": (Role.FOOT, Role.SHOT, Role.FOOT, Role.FOOT, Role.HORSE),
    "Company": (Role.FOOT, Role.SHOT, Role.SHOT, Role.HORSE, Role.FOOT),
    "Riders": (Role.HORSE, Role.FOOT, Role.HORSE, Role.SHOT, Role.HORSE),
}
"""Each kind of army takes its units' roles in this order, over and over."""
EPITHETS = ("Border", "Northern", "Southern", "Marcher", "River", "Highland", "Free", "Old", "Grey", "Winter")
FEWEST_UNITS = 4
ENGINE_SHARE = 0.12
"""The most of a budget that goes on an engine."""


def usual_figures(referee: Referee, troop: Profile) -> int:
    """The size at which a unit of this type is first mustered."""
    if troop.crew:
        return troop.crew
    typical = median(it.cost for it in roster_of(referee) if role_of(it) is Role.FOOT)
    figures = 4 if referee.singly else 8 if troop.mounted else 12
    return max(1, min(figures, round(figures * 2 * typical / troop.cost))) if troop.cost else 1


def random_army(referee: Referee, budget: int, seed: int, roster: Sequence[Profile] = ()) -> Army:
    """Never over the budget, and within one figure's price of it. `roster` narrows the choice."""
    dice = random.Random(f"army {seed}")
    roster = [it for it in roster or roster_of(referee) if 0 < it.price(it.crew or 1) <= budget]
    ranks = [it for it in roster if not it.crew]
    if not ranks:
        raise BadInput(f"{budget} points will not buy a single figure.")
    kind = dice.choice(list(MIXES))
    usual = median(it.price(usual_figures(referee, it)) for it in ranks)
    count = min(max(FEWEST_UNITS, round(budget / usual * dice.uniform(0.8, 1.1))), MOST_UNITS - 1)
    engines = [it for it in roster if it.crew and it.price(it.crew) <= budget * ENGINE_SHARE]
    guns = [Recruits(it, it.crew) for it in dice.sample(engines, bool(engines) and dice.random() < 0.4)]
    purse = budget - sum(it.troop.price(it.figures) for it in guns)
    troops: list[Profile] = []
    for number in range(count):
        role = MIXES[kind][number % len(MIXES[kind])]
        troops.append(_choose(referee, role, ranks, troops, purse / count, dice))
    units = sorted(
        _filled(referee, troops, purse), key=lambda it: (list(Role).index(role_of(it.troop)), it.troop.name)
    )
    return with_warnings(Army(f"The {dice.choice(EPITHETS)} {kind}", referee, (*units, *guns)), budget)


def _choose(
    referee: Referee,
    role: Role,
    roster: Sequence[Profile],
    chosen: Sequence[Profile],
    share: float,
    dice: random.Random,
) -> Profile:
    """A type of which a unit's share of the points buys about a unit. Big armies repeat their types."""
    fitting = [it for it in roster if 0.4 <= share / it.price(usual_figures(referee, it)) <= 2.5]
    fitting = fitting or [min(roster, key=lambda it: abs(it.price(usual_figures(referee, it)) - share))]
    choices = [it for it in fitting if role_of(it) is role] or fitting
    again = [it for it in chosen if it in choices]
    return dice.choice(again if dice.random() < len(set(again)) / 3 else choices)


def _filled(referee: Referee, troops: Sequence[Profile], purse: float) -> list[Recruits]:
    """A figure at a time goes to the unit that is furthest below its usual size."""
    figures, usual = [0] * len(troops), [usual_figures(referee, it) for it in troops]
    while not (referee.singly and sum(figures) == MOST_UNITS):
        room = [n for n, it in enumerate(troops) if it.cost <= purse + 1e-9 and figures[n] < 10 * usual[n]]
        if not room:
            break
        neediest = min(room, key=lambda n: figures[n] / usual[n])
        figures[neediest] += 1
        purse -= troops[neediest].cost
    return [Recruits(troop, count) for troop, count in zip(troops, figures, strict=True) if count]
