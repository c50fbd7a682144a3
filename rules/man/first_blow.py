"""Two men who fight each other: who strikes first and why, and the order of their blows."""

from typing import Literal, NamedTuple

from rules.man.strokes import Fighter
from rules.man.tables import BLOWS, MELEE, NUMBERS, WEAPONS, Blows

ATTACKER, DEFENDER = 0, 1
Quarter = Literal["front", "left", "rear"]
"""The right flank counts as the front."""


class Bout(NamedTuple):
    men: tuple[Fighter, Fighter]
    """The attacker, then the defender."""
    round: int = 1
    quarters: tuple[Quarter, Quarter] = ("front", "front")
    """Where each stands, as the other faces."""
    charged: bool = False
    surprised: bool = False
    """In the first round the attack came from the rear."""
    last_first: int = ATTACKER
    longer_keeps_first: bool = False
    on_ladder: bool = False

    def gap(self, man: int) -> int:
        """By how many classes a man's weapon is the lighter; 0 if either has none."""
        own, other = self.men[man].gear.hand, self.men[1 - man].gear.hand
        return MELEE[other]["class"] - MELEE[own]["class"] if own and other else 0

    def case(self, man: int) -> Blows:
        return [row for row in BLOWS if self.gap(man) >= row.least_gap][-1]

    def can_strike(self, man: int) -> bool:
        stealthy = self.quarters[ATTACKER] == "rear" or self.men[ATTACKER].unseen
        taken_unawares, fighter = man == DEFENDER and self.round == 1 and stealthy, self.men[man]
        return bool(fighter.gear.hand) and not (fighter.stunned or fighter.helpless or taken_unawares)

    def can_parry(self, man: int) -> bool:
        able = self.can_strike(man) and self.can_strike(1 - man) and not self.men[man].gear.berserker
        return able and bool(self.case(man).parry)


def first_blow(bout: Bout) -> tuple[int, str]:
    """Who has it, and the reason."""
    attacker, defender = bout.men
    for man in ATTACKER, DEFENDER:
        if not bout.can_strike(1 - man) and (bout.men[1 - man].stunned or not bout.men[1 - man].gear.hand):
            return man, "the other is stunned" if bout.men[1 - man].stunned else "the other is unarmed"
    if bout.on_ladder:
        return int(defender.above), "he stands above"
    if attacker.slow != defender.slow and bout.quarters[ATTACKER] != "rear":
        return int(attacker.slow), "the other has just changed weapons"
    return _opening(bout) if bout.round == 1 else _later(bout)


def _opening(bout: Bout) -> tuple[int, str]:
    (attacker, defender), longer_by = bout.men, bout.gap(ATTACKER)
    couched = bout.charged and WEAPONS[attacker.gear.hand].couched and longer_by < 0
    reasons = (
        (bout.quarters[ATTACKER] == "rear", ATTACKER, "he attacks from the rear"),
        (bout.quarters[ATTACKER] == "left", ATTACKER, "he attacks the left flank"),
        (defender.above and not attacker.above, DEFENDER, "he stands above"),
        (longer_by >= NUMBERS.reach_classes, DEFENDER, "his weapon is the longer"),
        (couched, ATTACKER, f"he charges with his {attacker.gear.hand}"),
        (bout.case(DEFENDER).blows > 1, DEFENDER, "his weapon is much the lighter"),
    )
    return next(((man, reason) for holds, man, reason in reasons if holds), (ATTACKER, "he is the attacker"))


def _later(bout: Bout) -> tuple[int, str]:
    (attacker, defender), gap = bout.men, bout.gap(ATTACKER)
    if bout.round == 2 and bout.surprised:
        return ATTACKER, "he came from the rear"
    if attacker.above != defender.above:
        return int(defender.above), "he stands above"
    if abs(gap) < NUMBERS.reach_classes:
        return bout.last_first, "he had it last round"
    if bout.longer_keeps_first:
        return int(gap > 0), "his weapon is the longer"
    return int(gap < 0), "his weapon is the quicker"


class BlowInOrder(NamedTuple):
    """One blow in the order."""

    man: int
    parried: bool = False


def order_of_blows(bout: Bout, parries: tuple[bool, bool] = (False, False)) -> list[BlowInOrder]:
    if all(parries):
        return []
    light = parries.index(True) if any(parries) else int(bout.gap(ATTACKER) < 0)
    case, first = bout.case(light), first_blow(bout)[0] == light
    if any(parries):
        order = case.first_parrying if first else case.second_parrying
    else:
        order = case.first if first else case.second
    turns = [BlowInOrder(light if blow == "L" else 1 - light, blow.endswith("*")) for blow in order.split()]
    return [turn for turn in turns if bout.can_strike(turn.man)]
