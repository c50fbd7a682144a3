"""The troop types of both editions, and the price that each pays to move."""

import math
import re
from collections.abc import Collection, Mapping
from functools import cache

from msgspec.structs import replace

from rules import words
from rules.book_of_war.abilities import KINDS, Immune, hero_score, parse
from rules.book_of_war.ability_hooks import BookOfWarAbility
from rules.book_of_war.numbers import EDITIONS, GOING, NUMBERS, PACKAGE, Edition, Weather
from rules.grammar import Pronoun
from rules.profiles import Look
from rules.tables import read_rows
from rules.troop import Troop

ALIGNMENTS = {"lawful": 1, "neutral": 0, "chaotic": -1}
ELVEN_NAME = re.compile(r"(?<!half[- ])\b(elf|elves|elven|elvish)\b", re.IGNORECASE)


class BookOfWarTroop(Troop, frozen=True, kw_only=True, tag="book-of-war"):
    armor: int
    health: int
    attacks: int
    damage: int
    rate: int
    range: float
    base: float
    abilities: str = ""
    """Separated by semicolons."""
    alignment: str = "neutral"
    solo: bool = False
    year: int = 2011
    badge: str = ""
    """A small second icon, which tells a people's troop types apart."""
    leader: "BookOfWarTroop | None" = None
    """The solo that an army list embeds in a unit of them. The referee parts the two as a battle opens."""

    def __post_init__(self) -> None:
        """A save may hold anything."""
        parse(self.abilities)
        if self.year not in EDITIONS or self.alignment not in ALIGNMENTS:
            raise ValueError("unknown edition or alignment")

    def led_by(self, solo: "BookOfWarTroop") -> "BookOfWarTroop":
        return replace(self, name=f"{self.name}, led by {solo.name}", leader=solo)

    @property
    def unit_name(self) -> str:
        return self.name.removesuffix(f", led by {self.leader.name}") if self.leader else self.name

    def price(self, figures: int) -> float:
        return figures * self.cost + (self.leader.cost if self.leader else 0)

    def creatures_per_figure(self, options: Mapping[str, str] | None = None) -> int:
        return 1 if self.solo else NUMBERS.men_per_figure

    @property
    def family(self) -> str:
        if self.solo:
            return "Heroes" if self.edition.solos_roll else "Solos"
        if self.has("undead"):
            return "Undead"
        if ALIGNMENTS[self.alignment]:
            return self.alignment.capitalize()
        return "Monsters" if self.is_large and not self.edition.alignment_morale else ""

    @property
    def is_large(self) -> bool:
        """Whether it has more health than men have on foot."""
        return self.health > 3 and not self.mounted

    @property
    def alone(self) -> bool:
        return self.solo

    @property
    def pronoun(self) -> Pronoun:
        return "he" if self.base < LARGEST_SOLO else "it"

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.year]

    @property
    def gifts(self) -> tuple[BookOfWarAbility, ...]:
        """Its abilities, parsed."""
        return parse(self.abilities)

    @property
    def ability_words(self) -> Collection[str]:
        return _by_word(self.abilities)

    def ability(self, word: str) -> BookOfWarAbility | None:
        return _by_word(self.abilities).get(word)

    def has(self, word: str) -> bool:
        return word in _by_word(self.abilities)

    def amount(self, word: str) -> int:
        """The number that follows an ability, or 0 without it."""
        return ability.amount if (ability := self.ability(word)) else 0

    def withstands(self, kind: str) -> bool:
        return KINDS[kind] <= {
            each for gift in self.gifts if isinstance(gift, Immune) for each in KINDS[gift.kind]
        }

    @property
    def mounted(self) -> bool:
        return self.has("mounted")

    @property
    def pikes(self) -> bool:
        return self.has("pikes")

    @property
    def tests_morale(self) -> bool:
        return not (self.solo or any(gift.fearless for gift in self.gifts))

    @property
    def elven(self) -> bool:
        """Whether its name or its abilities say that it is an elf."""
        return self.has("elf") or bool(ELVEN_NAME.search(self.unit_name))

    @property
    def solo_score(self) -> int:
        """What its dice need as a solo, whatever the target. At 1 they all hit."""
        return hero_score(self.amount("blows") or 1) if self.edition.solos_roll else 1

    @property
    def reach(self) -> float:
        """How far off it can make a melee attack."""
        return self.edition.pike_reach if self.pikes else 0

    @property
    def weapon_words(self) -> str:
        missile = "boulder" if self.has("giant") else "bow" if self.rate > 1 else "crossbow"
        weapon = missile if self.rate else "pike" if self.pikes else "spear" if self.mounted else ""
        return f"{weapon} {'horse' if self.mounted else ''}"

    @property
    def equipment_words(self) -> str:
        armor = {4: "leather", 5: "mail"}.get(self.armor, "plate" if self.armor > 5 else "unarmored")
        if self.rate or self.pikes or self.is_large:
            return armor
        return f"{armor} {'heater' if self.armor > 5 else 'shield'}"

    @property
    def look(self) -> Look:
        return Look(self.icon, crest=self.badge)

    @property
    def can_fly(self) -> bool:
        return self.has("flight")

    @property
    def base_size(self) -> tuple[float, float]:
        return self.base, self.base * (2 if self.mounted else 1)


@cache
def _by_word(abilities: str) -> dict[str, BookOfWarAbility]:
    return {ability.word: ability for ability in parse(abilities)}


LIMITS: dict[str, tuple[float, float, float | None]] = {
    "cost": (0.01, 100_000, None),
    "move": (1, 240, None),
    "armor": (1, 20, None),
    "health": (1, 100, None),
    "attacks": (0, 50, 1),
    "damage": (0, 100, 1),
    "rate": (0, 50, 0),
    "range": (0, 240, 0),
    "base": (0.25, 12, 0.75),
}
"""For each column of numbers: the least, the most, and what an empty cell stands for."""
LARGEST_SOLO = 0.5
YES_OR_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def _number(row: Mapping[str, str], column: str, whole: bool = False) -> float:
    least, most, usual = LIMITS[column]
    if not (cell := row.get(column)):
        if usual is None:
            raise ValueError(f"{column} is missing")
        return usual
    try:
        number = float(cell)
    except ValueError:
        number = math.nan
    if not least <= number <= most or (whole and not number.is_integer()):
        kind = "whole number" if whole else "number"
        raise ValueError(f'{column} must be a {kind} from {least:g} to {most:g}, not "{cell[:40]}"')
    return number


def troops_from(cells: Mapping[str, str], year: int) -> BookOfWarTroop:
    """One row of a roster, the book's or a player's. Raises ValueError in a player's words.

    Without a `solo` cell, a type is a solo if its base is as small as those of the book's solos.
    """
    row = {column.strip().lower(): cell.strip() for column, cell in cells.items() if cell and cell.strip()}
    if "name" not in row:
        raise ValueError("name is missing")
    alignment, solo = row.get("alignment", "neutral").lower(), row.get("solo", "").lower()
    if alignment not in ALIGNMENTS:
        raise ValueError(f'alignment must be {words.listed(list(ALIGNMENTS), "or")}, not "{alignment[:40]}"')
    if solo and solo not in YES_OR_NO:
        raise ValueError(f'solo must be yes or no, not "{solo[:40]}"')
    gifts, base = parse(row.get("abilities", "")), _number(row, "base")
    armor, health, attacks, damage, rate = (
        int(_number(row, column, whole=True)) for column in ("armor", "health", "attacks", "damage", "rate")
    )
    if rate and not _number(row, "range"):
        raise ValueError("troops with a rate need a range")
    return BookOfWarTroop(
        name=row["name"],
        cost=_number(row, "cost"),
        move=_number(row, "move"),
        armor=armor,
        health=health,
        attacks=attacks,
        damage=damage,
        rate=rate,
        range=_number(row, "range"),
        base=base,
        abilities=";".join(map(str, gifts)),
        alignment=alignment,
        solo=YES_OR_NO.get(solo, base <= LARGEST_SOLO),
        year=year,
        icon=row.get("icon", "bowman" if rate else "swordman"),
        badge=row.get("badge", ""),
        aliases=row.get("aliases", ""),
        singular=row.get("singular", ""),
    )


def _roster(year: int, *tables: str) -> tuple[BookOfWarTroop, ...]:
    return tuple(troops_from(row, year) for table in tables for row in read_rows(PACKAGE, table))


ROSTER = _roster(2011, "troops-2011.csv")
"""The twelve types of the 2011 Basic game."""
ADVANCED = _roster(2011, "advanced-2011.csv")
"""The monsters and heroes of the 2011 Advanced game."""
ROSTERS = {2011: (*ROSTER, *ADVANCED), 2023: _roster(2023, "troops-2023.csv", "solos-2023.csv")}


def weather_price(weather: Weather) -> int:
    """What the weather multiplies the price of a move by. It is all that a flier pays."""
    return NUMBERS.bad_weather_price if weather.bad else 1


def price_of(kind: str, uphill: bool, troops: BookOfWarTroop, weather: Weather) -> float:
    """Inches paid for each inch moved. Impassable ground is never entered, and is priced as open."""
    going = GOING[kind]
    price = ((going.uphill_price if uphill else None) or going.price or 1) * weather_price(weather)
    return price * NUMBERS.mounted_price if troops.mounted and price > 1 else price


def rank_count(figures: int, files: int) -> int:
    """A last partial rank counts if it is at least half full."""
    return (2 * figures + files) // (2 * files)
