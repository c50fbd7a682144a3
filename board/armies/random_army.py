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
"""Unless that would leave each under half its usual size."""
SPECIAL_SHARE = 0.35
"""The most of a budget that goes on engines and solitary figures."""
DEAREST_SHARE = 0.15
"""The most that one figure of a fantastic people may cost."""
ITEM = 0.25
"""The chance that a solitary figure is given each kind of item."""
FANTASY = 0.5
"""How often an army is raised round one of the roster's fantastic peoples, if it has any."""
SWORN = "Law", "Chaos"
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
    if referee.singly:
        return max(1, min(6, round(BAND_POINTS / troop.cost)))
    return max(3, min(10 if troop.mounted else 20, round(UNIT_POINTS / troop.cost)))


def random_army(referee: Referee, budget: int, seed: int) -> Army:
    """Never over the budget, and within the price of its cheapest figure of it."""
    dice = random.Random(f"army {seed}")
    kind, roster = dice.choice(list(MIXES)), _roster(referee, budget, dice)
    ranks = [troop for troop in roster if not comes_singly(troop)]
    if not ranks:
        raise BadInput(f"{words.count(budget, 'point')} will not buy a single figure.")
    specials = _specials(referee, [troop for troop in roster if troop not in ranks], budget, dice)
    purse = budget - sum(special.troop.price(special.figures) for special in specials)
    usual_units = purse / median(rank.price(usual_figures(referee, rank)) for rank in ranks)
    fewest = max(2, min(FEWEST_UNITS, round(2 * usual_units)))
    count = min(max(fewest, round(usual_units * dice.uniform(0.8, 1.1))), MOST_UNITS - len(specials))
    troops: list[Profile] = []
    for role in islice(cycle(MIXES[kind]), count):
        troops.append(_choose(referee, role, ranks, troops, purse / count, dice))
    troops.sort(key=lambda troop: (list(Role).index(role_of(troop)), troop.name))
    units = (*_filled(referee, troops, purse, MOST_UNITS - len(specials)), *specials)
    return with_warnings(Army(f"The {dice.choice(EPITHETS)} {kind}", referee, units), budget)


def _roster(referee: Referee, budget: int, dice: random.Random) -> list[Profile]:
    """Ordinary troops; or one fantastic people with its champions, and men for the roles that it lacks."""
    roster = [troop_type for troop_type in roster_of(referee) if 0 < price_of_one(troop_type) <= budget]
    men = [troop_type for troop_type in roster if not troop_type.family]
    roster = [
        troop_type for troop_type in roster if troop_type.alone or troop_type.cost <= budget * DEAREST_SHARE
    ]
    peoples = [troop_type for troop_type in roster if troop_type.family and not troop_type.alone]
    if not peoples or dice.random() >= FANTASY:
        return men
    friends = [dice.choice(peoples)]
    for troop in dice.sample(roster, len(roster)):
        kindred = troop.family == friends[0].family or (troop.alone and troop.family not in SWORN)
        if kindred and would_join(referee, friends, troop):
            friends.append(troop)
    friends += [armed for friend in friends if not friend.alone for armed in _rearmed(referee, friend)]
    roles = {Role.ENGINE, *(role_of(friend) for friend in friends if not friend.alone)}
    return list(dict.fromkeys([*friends, *(man for man in men if role_of(man) not in roles)]))


def _rearmed(referee: Referee, troop: Profile) -> list[Profile]:
    """With each extra that gives it another role, as bows do."""
    armed = (referee.equipped(troop, [extra.word]) for extra in referee.extras(troop))
    return [troop_type for troop_type in armed if role_of(troop_type) is not role_of(troop)]


def _specials(
    referee: Referee, roster: Sequence[Profile], budget: int, dice: random.Random
) -> list[Recruits]:
    """Half of all ordinary armies have an engine. A fantastic one has champions, if it can pay for them."""
    purse, found = budget * SPECIAL_SHARE, list[Recruits]()
    most = (
        1 + budget // usual_budget(referee)
        if any(troop_type.alone for troop_type in roster)
        else dice.randrange(2)
    )
    for troop in dice.sample(roster, len(roster)):
        troop = _with_items(referee, troop, purse, dice)
        if len(found) < most and (price := price_of_one(troop)) <= purse:
            found.append(Recruits(troop, troop.crew or 1))
            purse -= price
    return found


def _with_items(referee: Referee, troop: Profile, purse: float, dice: random.Random) -> Profile:
    """Ordinary troops are given none, so that an ordinary army stays so."""
    if not troop.family:
        return troop
    for extra in {
        other.group: other for other in reversed(referee.extras(troop)) if other.most == 1
    }.values():
        if (
            dice.random() < ITEM
            and troop.cost < (armed := Outfit(referee, troop).toggled(extra)).cost <= purse
        ):
            troop = armed
    return troop


def _choose(
    referee: Referee,
    role: Role,
    roster: Sequence[Profile],
    chosen: Sequence[Profile],
    share: float,
    dice: random.Random,
) -> Profile:
    """A type of which a unit's share of the points buys about a unit. Big armies repeat their types."""
    fewest = 1 if referee.singly else 2
    affordable = [troop for troop in roster if fewest * troop.cost <= share] or [
        min(roster, key=lambda troop: troop.cost)
    ]
    fitting = [
        troop for troop in affordable if 0.4 <= share / troop.price(usual_figures(referee, troop)) <= 2.5
    ]
    choices = [troop for troop in fitting if role_of(troop) is role] or fitting or affordable
    again, fresh = (
        [troop for troop in chosen if troop in choices],
        [choice for choice in choices if choice not in chosen],
    )
    repeats = len(chosen) >= FEWEST_UNITS and dice.random() < len(set(again)) / 3
    return dice.choice(again if repeats or not fresh else fresh)


def _filled(referee: Referee, troops: Sequence[Profile], purse: float, most_men: int) -> list[Recruits]:
    """A figure at a time goes to the unit that is furthest below its usual size."""
    figures, usual = [0] * len(troops), [usual_figures(referee, troop) for troop in troops]
    while not (referee.singly and sum(figures) == most_men):
        room = [
            n for n, troop in enumerate(troops) if troop.cost <= purse + 1e-9 and figures[n] < 10 * usual[n]
        ]
        if not room:
            break
        neediest = min(room, key=lambda n: figures[n] / usual[n])
        figures[neediest] += 1
        purse -= troops[neediest].cost
    return [Recruits(troop, count) for troop, count in zip(troops, figures, strict=True) if count]
