"""Random armies: a line of foot with shot and horse in varying shares, in units of a useful size."""

import random
from collections.abc import Sequence
from itertools import cycle, islice
from statistics import median

from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.armies import MOST_UNITS, Army, with_warnings
from board.lab.lists.roster import Role, role_of, roster_of, would_join
from board.table.errors import BadInput
from rules import words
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
SPECIAL_SHARE = 0.3
"""The most of a budget that goes on an engine or a solitary figure."""
FANTASY = 0.5
"""How often an army is raised round one of the roster's fantastic peoples, if it has any."""
BUDGETS = {"book-of-war": 200, "book-of-war-2023": 600, "chainmail-man": 60}
BUDGET = 300
UNIT_POINTS, BAND_POINTS = 55, 13
"""The worth of a usual unit, and at 1:1 of a usual band of men."""


def usual_budget(referee: Referee) -> int:
    return BUDGETS.get(referee.name, BUDGET)


def usual_figures(referee: Referee, troop: Profile) -> int:
    """The size at which a unit of this type is first mustered: fewer, if they are dear."""
    if troop.crew or troop.alone or not troop.cost:
        return troop.crew or 1
    if referee.singly:
        return max(1, min(6, round(BAND_POINTS / troop.cost)))
    return max(3, min(10 if troop.mounted else 20, round(UNIT_POINTS / troop.cost)))


def random_army(referee: Referee, budget: int, seed: int) -> Army:
    """Never over the budget, and within the price of its cheapest figure of it."""
    dice = random.Random(f"army {seed}")
    kind, roster = dice.choice(list(MIXES)), _roster(referee, dice)
    ranks = [it for it in roster if not (it.crew or it.alone) and it.cost <= budget]
    if not ranks:
        raise BadInput(f"{words.count(budget, 'point')} will not buy a single figure.")
    specials = [
        Recruits(it, it.crew or 1)
        for it in roster
        if (it.crew or it.alone) and it.price(it.crew or 1) <= budget * SPECIAL_SHARE
    ]
    specials = dice.sample(specials, bool(specials) and dice.random() < 0.5)
    purse = budget - sum(it.troop.price(it.figures) for it in specials)
    usual = median(it.price(usual_figures(referee, it)) for it in ranks)
    count = min(max(FEWEST_UNITS, round(purse / usual * dice.uniform(0.8, 1.1))), MOST_UNITS - 1)
    troops: list[Profile] = []
    for role in islice(cycle(MIXES[kind]), count):
        troops.append(_choose(referee, role, ranks, troops, purse / count, dice))
    troops.sort(key=lambda it: (list(Role).index(role_of(it)), it.name))
    units = (*_filled(referee, troops, purse), *specials)
    return with_warnings(Army(f"The {dice.choice(EPITHETS)} {kind}", referee, units), budget)


def _roster(referee: Referee, dice: random.Random) -> list[Profile]:
    """Ordinary troops; or one fantastic people, with the solitary figures that would serve with it."""
    peoples = [it for it in roster_of(referee) if it.family and not it.alone]
    if not peoples or dice.random() >= FANTASY:
        return [it for it in roster_of(referee) if it.cost and not it.family]
    friends = [dice.choice(peoples)]
    for troop in dice.sample(roster_of(referee), len(roster_of(referee))):
        if (
            troop.cost
            and (troop.family == friends[0].family or troop.alone)
            and would_join(referee, friends, troop)
        ):
            friends.append(troop)
    return list(dict.fromkeys(friends))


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
    while not (referee.singly and sum(figures) == MOST_UNITS - 1):
        room = [n for n, it in enumerate(troops) if it.cost <= purse + 1e-9 and figures[n] < 10 * usual[n]]
        if not room:
            break
        neediest = min(room, key=lambda n: figures[n] / usual[n])
        figures[neediest] += 1
        purse -= troops[neediest].cost
    return [Recruits(troop, count) for troop, count in zip(troops, figures, strict=True) if count]
