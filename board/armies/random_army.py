"""Random armies: a line of foot with shot and horse in varying shares, in units of a useful size."""

import random
from collections.abc import Sequence
from itertools import cycle, islice
from statistics import median

from board.armies.equipment import Outfit
from board.armies.roster import Role, comes_singly, price_of_one, role_of, roster_of, would_join
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.armies import Army, with_warnings
from board.limits import MOST_UNITS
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
"""An army has at least so many units, unless that would leave each under half its usual size."""
SPECIAL_SHARE = 0.35
"""The most of a budget that goes on engines and solitary figures."""
DEAREST_SHARE = 0.15
"""The most that one figure of a fantastic people may cost."""
ITEM_CHANCE = 0.25
"""The chance that a solitary figure is given each kind of item."""
FANTASY_CHANCE = 0.5
"""How often an army is raised round one of the roster's fantastic peoples, if it has any."""
ALWAYS_HISTORICAL = ("book-of-war",)
"""The rules whose random armies keep to the Basic game."""
ALIGNED_FAMILIES = "Law", "Chaos"
"""A monster of these families serves only its own people."""
BUDGETS = {"book-of-war": 200, "book-of-war-2023": 600, "chainmail-man": 60}
BUDGET = 300
UNIT_POINTS, BAND_POINTS = 55, 13
"""The worth of a usual unit, and at 1:1 of a usual band of men."""


def usual_budget(referee: Referee) -> int:
    return BUDGETS.get(referee.name, BUDGET)


def usual_figures(referee: Referee, troop: Profile) -> int:
    """The size at which a unit of this type is first mustered: fewer, if they are dear."""
    if comes_singly(troop) or not troop.cost:
        return troop.crew or 1
    if not referee.formation.has_ranks:
        return max(1, min(6, round(BAND_POINTS / troop.cost)))
    return max(3, min(10 if troop.mounted else 20, round(UNIT_POINTS / troop.cost)))


def random_army(referee: Referee, budget: int, seed: int) -> Army:
    """An army that is never over the budget, nor under it by more than its cheapest figure."""
    rng = random.Random(f"army {seed}")
    kind, roster = rng.choice(list(MIXES)), _roster(referee, budget, rng)
    ranks = [troop for troop in roster if not comes_singly(troop)]
    if not ranks:
        raise BadInput(f"{words.count(budget, 'point')} will not buy a single figure.")
    specials = _specials(referee, [troop for troop in roster if troop not in ranks], budget, rng)
    points_left = budget - sum(special.troop.price(special.figures) for special in specials)
    usual_units = points_left / median(rank.price(usual_figures(referee, rank)) for rank in ranks)
    fewest = max(2, min(FEWEST_UNITS, round(2 * usual_units)))
    count = min(max(fewest, round(usual_units * rng.uniform(0.8, 1.1))), MOST_UNITS - len(specials))
    troops: list[Profile] = []
    for role in islice(cycle(MIXES[kind]), count):
        troops.append(_choose(referee, role, ranks, troops, points_left / count, rng))
    troops.sort(key=lambda troop: (list(Role).index(role_of(troop)), troop.name))
    units = (*_sized_units(referee, troops, points_left, MOST_UNITS - len(specials)), *specials)
    return with_warnings(Army(f"The {rng.choice(EPITHETS)} {kind}", referee, units), budget)


def _roster(referee: Referee, budget: int, rng: random.Random) -> list[Profile]:
    """Ordinary troops; or one fantastic people with its champions, and men for the roles that it lacks."""
    roster = [troop for troop in roster_of(referee) if 0 < price_of_one(troop) <= budget]
    men = [troop for troop in roster if not troop.family]
    roster = [troop for troop in roster if troop.alone or troop.cost <= budget * DEAREST_SHARE]
    peoples = [troop for troop in roster if troop.family and not troop.alone]
    if not peoples or referee.name in ALWAYS_HISTORICAL or rng.random() >= FANTASY_CHANCE:
        return men
    friends = [rng.choice(peoples)]
    for troop in rng.sample(roster, len(roster)):
        kindred = troop.family == friends[0].family or (troop.alone and troop.family not in ALIGNED_FAMILIES)
        if kindred and would_join(referee, friends, troop):
            friends.append(troop)
    friends += [armed for friend in friends if not friend.alone for armed in _rearmed(referee, friend)]
    roles = {Role.ENGINE, *(role_of(friend) for friend in friends if not friend.alone)}
    return list(dict.fromkeys([*friends, *(man for man in men if role_of(man) not in roles)]))


def _rearmed(referee: Referee, troop: Profile) -> list[Profile]:
    """The type with each extra that gives it another role, as bows do."""
    armed = (referee.equipped(troop, [extra.word]) for extra in referee.extras(troop))
    return [troop for troop in armed if role_of(troop) is not role_of(troop)]


def _specials(referee: Referee, roster: Sequence[Profile], budget: int, rng: random.Random) -> list[Recruits]:
    """The engines and champions. Half of all ordinary armies have an engine."""
    points_left, found = budget * SPECIAL_SHARE, list[Recruits]()
    most = 1 + budget // usual_budget(referee) if any(troop.alone for troop in roster) else rng.randrange(2)
    for troop in rng.sample(roster, len(roster)):
        troop = _with_items(referee, troop, points_left, rng)
        if len(found) < most and (price := price_of_one(troop)) <= points_left:
            found.append(Recruits(troop, troop.crew or 1))
            points_left -= price
    return found


def _with_items(referee: Referee, troop: Profile, points_left: float, rng: random.Random) -> Profile:
    """A creature with random items that it can afford. Ordinary troops are given none."""
    if not troop.family:
        return troop
    first_of_group = {extra.group: extra for extra in reversed(referee.extras(troop)) if extra.most == 1}
    for extra in first_of_group.values():
        if (
            rng.random() < ITEM_CHANCE
            and troop.cost < (armed := Outfit(referee, troop).toggled(extra)).cost <= points_left
        ):
            troop = armed
    return troop


def _choose(
    referee: Referee,
    role: Role,
    roster: Sequence[Profile],
    chosen: Sequence[Profile],
    share: float,
    rng: random.Random,
) -> Profile:
    """A type of which a unit's share of the points buys about a unit. Big armies repeat their types."""
    fewest = 2 if referee.formation.has_ranks else 1
    affordable = [troop for troop in roster if fewest * troop.cost <= share] or [
        min(roster, key=lambda troop: troop.cost)
    ]
    fitting = [
        troop for troop in affordable if 0.4 <= share / troop.price(usual_figures(referee, troop)) <= 2.5
    ]
    choices = [troop for troop in fitting if role_of(troop) is role] or fitting or affordable
    again = [troop for troop in chosen if troop in choices]
    fresh = [troop for troop in choices if troop not in chosen]
    repeats = len(chosen) >= FEWEST_UNITS and rng.random() < len(set(again)) / 3
    return rng.choice(again if repeats or not fresh else fresh)


def _sized_units(
    referee: Referee, troops: Sequence[Profile], points_left: float, most_men: int
) -> list[Recruits]:
    """Units that spend the points, a figure at a time to the one furthest below its usual size."""
    figures, usual = [0] * len(troops), [usual_figures(referee, troop) for troop in troops]
    while referee.formation.has_ranks or sum(figures) != most_men:
        room = [
            index
            for index, troop in enumerate(troops)
            if troop.cost <= points_left + 1e-9 and figures[index] < 10 * usual[index]
        ]
        if not room:
            break
        neediest = min(room, key=lambda index: figures[index] / usual[index])
        figures[neediest] += 1
        points_left -= troops[neediest].cost
    return [Recruits(troop, count) for troop, count in zip(troops, figures, strict=True) if count]
