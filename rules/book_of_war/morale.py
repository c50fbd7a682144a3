"""Morale tests and rallies. Solos and the fearless take none."""

from rules.book_of_war.modifiers import Modifiers, telling
from rules.book_of_war.numbers import FAIR, Weather
from rules.book_of_war.troops import ALIGNMENTS, BookOfWarTroop
from rules.pools import Check, Modifier
from rules.procedure import Procedure, Roll


def spirit(troops: BookOfWarTroop, weather: Weather, led: bool = False) -> Modifiers:
    """Everything that is added to the two dice but the figures term."""
    edition = troops.edition
    return telling(
        Modifier("Health", troops.health),
        Modifier(troops.alignment.capitalize(), ALIGNMENTS[troops.alignment] * edition.alignment_morale),
        Modifier("Leader", edition.leader_morale * led),
        *(Modifier(gift.label, gift.morale(weather)) for gift in troops.gifts),
    )


def check(troops: BookOfWarTroop, *more: Modifier, weather: Weather = FAIR, led: bool = False) -> Check:
    return Check(dice=2, score=troops.edition.morale_score, modifiers=(*spirit(troops, weather, led), *more))


def passes_test(
    unit: str,
    troops: BookOfWarTroop,
    purpose: str,
    *more: Modifier,
    weather: Weather = FAIR,
    led: bool = False,
) -> Procedure[bool]:
    """Whether a unit passes a morale test. After losses, `more` has the `figures_term`.

    The test to rally and the test against fear go without it.
    """
    if not troops.tests_morale:
        return True
    return bool((yield Roll(unit, purpose, (check(troops, *more, weather=weather, led=led),))))


def figures_term(left: int, lost: int) -> Modifier:
    return Modifier(f"({left} left ÷ {lost} lost)", left // lost)
