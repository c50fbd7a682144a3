"""A block's attacks as Book of War counts them."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from rules import words
from rules.conversion.numbers import NUMBERS
from rules.conversion.stat_block import MeleeAttack
from rules.conversion.worksheet import RuleSource

PAIRED = re.compile(r"\b(claws?|talons?|hoofs?|hooves)\b")


class Counted(NamedTuple):
    """A number, and the rule that gave it."""

    number: int
    source: RuleSource
    text: str


def attacks_a_round(attacks: Sequence[MeleeAttack]) -> Counted:
    listed = words.count(len(attacks), "attack")
    if len(attacks) >= NUMBERS.many_attacks:
        total = sum(attack.mean for attack in attacks)
        if total < NUMBERS.light_damage:
            text = f"{listed} that together average {total:g}, under {NUMBERS.light_damage:g}, are one."
            return Counted(1, RuleSource.FITTED, text)
        if pairs := _pairs(attacks):
            text = f"Of {listed}, a pair of claws, talons or hooves is one."
            return Counted(len(attacks) - pairs, RuleSource.FITTED, text)
    return Counted(len(attacks), RuleSource.AUTHOR, f"One die for each attack in a round: {listed}.")


def _pairs(attacks: Sequence[MeleeAttack]) -> int:
    if any(attack.name for attack in attacks):
        return sum(bool(PAIRED.search(attack.name)) for attack in attacks) // 2
    first, second, *later = (attack.mean for attack in attacks)
    return int(first == second and any(mean != first for mean in later))


def damage_dice(attacks: Sequence[MeleeAttack]) -> Counted:
    if not attacks:
        return Counted(0, RuleSource.RULING, "It has no attack.")
    if len(six_siders := {attack.six_siders for attack in attacks}) == 1 and (dice := six_siders.pop()):
        return Counted(dice, RuleSource.AUTHOR, f"The six-sided dice of a hit, without pluses: {dice}d6.")
    mean = fmean(attack.mean for attack in attacks)
    text = f"A hit averages {mean:.3g}. Divide by {NUMBERS.die_mean:g} and round down, to at least 1."
    return Counted(max(1, int(mean / NUMBERS.die_mean + 1e-9)), RuleSource.RULING, text)
