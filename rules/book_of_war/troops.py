"""The troop types, and the price that each pays to move."""

from rules.book_of_war.numbers import GOING, NUMBERS, PACKAGE, Weather
from rules.tables import read_table
from rules.troop import Troop


class Troops(Troop, frozen=True, kw_only=True, tag="book-of-war"):
    armor: int
    health: int
    attacks: int
    damage: int
    rate: int
    range: float
    base: float
    abilities: str = ""
    """Separated by semicolons."""

    def has(self, ability: str) -> bool:
        return ability in self.abilities.split(";")

    @property
    def mounted(self) -> bool:
        return self.has("mounted")

    @property
    def pikes(self) -> bool:
        return self.has("pikes")

    @property
    def base_size(self) -> tuple[float, float]:
        return self.base, self.base * (2 if self.mounted else 1)


ROSTER = tuple(read_table(PACKAGE, "troops.csv", Troops))


def price_of(kind: str, uphill: bool, troops: Troops, weather: Weather) -> float:
    """Inches paid for each inch moved. Impassable ground is never entered, and is priced as open."""
    going = GOING[kind]
    price = (going.uphill_price if uphill else None) or going.price or 1
    if weather.bad:
        price *= NUMBERS.bad_weather_price
    return price * NUMBERS.mounted_price if troops.mounted and price > 1 else price


def rank_count(figures: int, files: int) -> int:
    """A last partial rank counts if it is at least half full."""
    return (2 * figures + files) // (2 * files)
