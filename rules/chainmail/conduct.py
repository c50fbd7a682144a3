"""Historical characteristics: whether knights, mercenaries and peasants do as they are told."""

from rules.chainmail import morale
from rules.chainmail.body import Body
from rules.chainmail.numbers import NUMBERS, die_rows
from rules.chainmail.troops import ChainmailTroop, Class
from rules.pools import Check, Total
from rules.procedure import Procedure, Roll

MERCENARIES = die_rows("mercenaries.csv", "roll")


def knights_obey(unit: str) -> Procedure[bool]:
    return bool((yield Roll(unit, "obedience", (Check(dice=1, score=NUMBERS.obedience_score),))))


def mercenary_mood(unit: str) -> Procedure[str]:
    mood = "first"
    while mood in MERCENARIES:
        die = Total(dice=1, label="Mercenaries' die" if mood == "first" else "Rolled again")
        mood = MERCENARIES[mood][(yield Roll(unit, f"obedience/{mood}", (die,))) - 1]
    return mood


def peasants_dare(body: Body) -> Procedure[bool]:
    return morale.loss_test(body, "daring to attack")


def disdain(target: ChainmailTroop, shooting_at_them: bool) -> int:
    """A target's place in the order in which knights choose: the lowest first."""
    if target.pole_arms and target.weapon == "pike":
        return 8
    ranked = (
        target.has("knights"),
        target.mounted,
        target.has("wagon") or shooting_at_them,
        target.melee_class is Class.AF,
        target.shooters,
        target.engine is not None,
        target.melee_class is Class.HF and not target.has("poorly trained"),
        True,
    )
    return ranked.index(True)
