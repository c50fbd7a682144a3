"""The terms on which one troop type attacks another: its dice, its modifiers and its damage.

These are plain numbers, shared by the table's procedures and by duels.
"""

import math
from functools import cache, lru_cache

from rules.book_of_war.abilities import parse
from rules.book_of_war.numbers import GOING, NUMBERS, Weather
from rules.book_of_war.troops import BookOfWarTroop
from rules.pools import Modifier

Modifiers = tuple[Modifier, ...]


def telling(*modifiers: Modifier) -> Modifiers:
    return tuple(modifier for modifier in modifiers if modifier.value)


def _to_hit(attacker: BookOfWarTroop, target: BookOfWarTroop, weather: Weather, missile: bool) -> Modifiers:
    health = 0 if missile and attacker.mounted else attacker.health // NUMBERS.health_per_bonus
    return (
        Modifier("Health", health),
        *(Modifier(gift.label, gift.to_hit(weather, missile)) for gift in attacker.gifts),
        *(Modifier(gift.label, gift.to_be_hit(attacker)) for gift in target.gifts),
    )


def need(attacker: BookOfWarTroop, target: BookOfWarTroop, modifiers: Modifiers) -> int:
    """The least die that succeeds: 1 if all do, and more than 6 if none does."""
    return (
        attacker.solo_score if attacker.solo else max(1, target.armor - sum(value for _, value in modifiers))
    )


def takes_rear(attacker: BookOfWarTroop, opening: bool) -> bool:
    """Whether a melee attack counts as on the rear wherever it falls. `opening` is just after a leap."""
    return any(gift.takes_rear(opening) for gift in attacker.gifts)


@lru_cache(maxsize=1024)
def melee_modifiers(
    attacker: BookOfWarTroop, target: BookOfWarTroop, weather: Weather, rear: str = ""
) -> Modifiers:
    """`rear` is the reason, if there is one, that the attack counts as on the rear."""
    if target.solo and not rear:
        rear = "Against a solo"
    return telling(
        *_to_hit(attacker, target, weather, False), Modifier(rear, NUMBERS.rear_bonus if rear else 0)
    )


def melee_dice(attacker: BookOfWarTroop, target: BookOfWarTroop) -> int:
    """For each figure that fights."""
    dice = attacker.attacks
    for ability in attacker.gifts:
        dice = ability.melee_dice(dice, target)
    return dice


def hampered(troops: BookOfWarTroop, on_open_ground: bool, weather: Weather) -> bool:
    """Whether they roll half their melee dice: rounded down, and at least one."""
    footing = on_open_ground and not weather.bad
    return not footing and any(gift.needs_footing(troops.edition) for gift in troops.gifts)


def capped(hits: int, target: BookOfWarTroop, dice: int = 1) -> int:
    """The hits that so many successful dice deal. In 2011 each deals no more than the target's health."""
    return min(hits, dice * target.health) if target.edition.damage_capped else hits


def melee_damage(attacker: BookOfWarTroop, target: BookOfWarTroop) -> int:
    return 0 if warded(attacker, target, missile=False) else capped(attacker.damage, target)


def melee_hits(
    attacker: BookOfWarTroop, target: BookOfWarTroop, successes: int, damage: int, paralysed: int = 0
) -> int:
    """What a melee attack or a strike deals, given its successful dice and the damage of each.

    Each of the `paralysed` among those dice deals at least a whole figure's health.
    """
    hits = successes * damage
    for ability in attacker.gifts:
        hits = ability.melee_hits(hits)
    return capped(hits + paralysed * max(0, target.health - damage), target, successes)


def paralysis_need(attacker: BookOfWarTroop, target: BookOfWarTroop) -> int | None:
    """The least d6 with which a melee hit removes a whole figure: 1 if all do, and None if none does."""
    if not attacker.has("paralysis") or target.elven or not melee_damage(attacker, target):
        return None
    score = 1 if target.solo else math.ceil(target.health * NUMBERS.paralysis_share)
    return score if score <= 6 else None


def could_hurt(attacker: BookOfWarTroop, target: BookOfWarTroop, weather: Weather) -> bool:
    """Whether to close with a target could do it any harm, even if only from the rear."""
    dice = melee_dice(attacker, target) * melee_damage(attacker, target)
    easiest = need(attacker, target, melee_modifiers(attacker, target, weather, "In the rear"))
    return bool(dice and easiest <= 6) or attacker.has("wand")


def can_strike(troops: BookOfWarTroop, on_open_ground: bool, weather: Weather) -> bool:
    return troops.pikes and on_open_ground and not (weather.bad and troops.edition.pikes_need_footing)


def strike_dice(pikes: BookOfWarTroop, target: BookOfWarTroop, ranks: int) -> int:
    """For each figure that is touched."""
    edition = pikes.edition
    return melee_dice(pikes, target) * (edition.strike_more_ranks if ranks > 1 else edition.strike_one_rank)


def strike_modifiers(pikes: BookOfWarTroop, target: BookOfWarTroop, weather: Weather) -> Modifiers:
    if target.mounted:
        bonus = Modifier("Pikes against horse", pikes.edition.strike_at_horse)
    else:
        bonus = Modifier("Pikes against foot", pikes.edition.strike_at_foot)
    return telling(*melee_modifiers(pikes, target, weather), bonus)


def strike_damage(pikes: BookOfWarTroop, target: BookOfWarTroop) -> int:
    return capped(melee_damage(pikes, target) * pikes.edition.strike_damage, target)


def weather_stops_shot(troops: BookOfWarTroop, weather: Weather) -> bool:
    return weather.stops_shooting or any(gift.spoils_shot(weather) for gift in troops.gifts)


def warded(attacker: BookOfWarTroop, target: BookOfWarTroop, missile: bool = True) -> str:
    """What is said of a target that the attacker's missiles, or melee dice, can't harm. Empty if they can."""
    return next((gift.proof for gift in target.gifts if gift.wards_off(attacker, missile)), "")


@lru_cache(maxsize=1024)
def missile_modifiers(shooter: BookOfWarTroop, target: BookOfWarTroop, weather: Weather) -> Modifiers:
    """All but those for the range and for what is in the way."""
    falling = Modifier(weather.name.capitalize(), weather.shooting)
    return telling(*_to_hit(shooter, target, weather, True), falling)


def missile_damage(shooter: BookOfWarTroop, target: BookOfWarTroop) -> int:
    damage = shooter.damage
    for ability in shooter.gifts:
        damage = ability.missile_damage(damage)
    return capped(damage, target)


def confirmed_on(solo: BookOfWarTroop) -> int:
    """The highest d6 that confirms a missile hit on a solo."""
    return int(solo.base * NUMBERS.confirm_per_inch)


def hides(troops: BookOfWarTroop, ground: str) -> bool:
    return any(gift.hides(ground) for gift in troops.gifts)


def can_hide(troops: BookOfWarTroop) -> bool:
    return _can_hide(troops.abilities)


@cache
def _can_hide(abilities: str) -> bool:
    return any(ability.hides(ground) for ability in parse(abilities) for ground in GOING)


def hindrances(troops: BookOfWarTroop, weather: Weather) -> int:
    """In how many ways the weather works against them, moving aside."""
    spoilt = (
        bool(troops.rate) and not troops.solo and (weather.shooting < 0) + weather_stops_shot(troops, weather)
    )
    return (
        hampered(troops, True, weather)
        + spoilt
        + sum(gift.to_hit(weather, False) < 0 for gift in troops.gifts)
    )


def healed(troops: BookOfWarTroop, figures: int) -> int:
    """The most marked hits that a unit heals after an enemy turn."""
    return sum(gift.heals(figures) for gift in troops.gifts)
