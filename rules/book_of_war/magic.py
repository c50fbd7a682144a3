"""The numbers of breath, the wand and the death spell."""

from rules.book_of_war.numbers import NUMBERS, Edition, Weather
from rules.book_of_war.troops import Troops

BOLT = "lightning"


def energy_hits(target: Troops, kind: str, hits: int) -> int:
    """What one figure takes from a breath or a bolt."""
    return 0 if target.withstands(kind) else min(hits, target.health)


def breath_covers(target: Troops, ranks: int) -> int:
    """The figures that one attacking figure's breath covers."""
    return max(1, min(ranks, int(NUMBERS.breath_depth / target.base_size[1])))


def bolt_sides(inches: float) -> int:
    """The sides of the two dice by which a bolt strays: |both - (sides + 1)| inches. 0 if it flies true."""
    if inches <= NUMBERS.wand_true_range:
        return 0
    return NUMBERS.wand_near_sides if inches <= NUMBERS.wand_near_range else NUMBERS.wand_far_sides


def mortal(target: Troops) -> bool:
    """Whether the death spell can harm them."""
    return not target.solo and target.health <= NUMBERS.death_health


def weather_after(edition: Edition, weather: Weather, step: int) -> Weather | None:
    """One step wetter (+1) or drier (-1), if the weather can go that way."""
    place = [it.name for it in edition.weathers].index(weather.name) + step
    return edition.weathers[place] if 0 <= place < len(edition.weathers) else None
