"""Morale tests and rallies."""

from rules.book_of_war.numbers import NUMBERS
from rules.book_of_war.troops import Troops
from rules.pools import Check, Modifier
from rules.procedure import Procedure, Roll


def _passes(unit: str, purpose: str, troops: Troops, *modifiers: Modifier) -> Procedure[bool]:
    check = Check(
        dice=2, score=NUMBERS.morale_score, modifiers=(Modifier("Health", troops.health), *modifiers)
    )
    return bool((yield Roll(unit, purpose, (check,))))


def holds(unit: str, troops: Troops, left: int, lost: int, purpose: str = "morale") -> Procedure[bool]:
    return _passes(unit, purpose, troops, Modifier(f"({left} left ÷ {lost} lost)", left // lost))


def rallies(unit: str, troops: Troops) -> Procedure[bool]:
    return _passes(unit, "rally", troops)
