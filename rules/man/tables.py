"""The tables of weapons and armour. numbers.csv says what each number means and how sure it is."""

from msgspec import Struct

from rules.tables import read_numbers, read_rows, read_table


class ManNumbers(Struct, frozen=True):
    melee_range: float
    most_strikers: int
    reach_classes: int
    rider_first_round: int
    rider_later: int
    at_rider: int
    rear: int
    leader: int
    berserker: int
    leader_cost: float
    berserker_cost: float
    unhurt_up_to: int
    dazed_up_to: int
    dazed_turns: int
    stunned_turns: int
    mounting: float
    soft_cover: int
    hard_cover: int
    indirect: int
    over_wall: float
    over_wall_from_above: float
    night_sight: float
    morale_divisor: int
    d20_base: int
    d20_shield: int
    d20_veteran_level: int
    d20_veteran: int


class Calling(Struct, frozen=True):
    """A D&D class. Under the table, each `in_levels` of its levels count as so many `men`."""

    calling: str
    die: int
    """The sides of its class dice."""
    men: int
    in_levels: int
    weapon: str
    """That of a character who is given none. It is a ruling."""


class Weapon(Struct, frozen=True):
    weapon: str
    name: str
    bearer: str
    both_hands: bool
    """It is for footmen without shields."""
    couched: bool
    """It strikes first in a charge."""
    aliases: str = ""


class Shooter(Struct, frozen=True):
    missile: str
    name: str
    row: str
    mass_weapon: str
    """The weapon of the mass rules whose price and rate of fire it has."""
    bearer: str = ""
    icon: str = ""
    range: float = 0.0
    """Where it is not its row's."""
    aliases: str = ""


class Suit(Struct, frozen=True):
    suit: str
    aliases: str
    armor_class: int
    wounded_on: int


class Kit(Struct, frozen=True):
    """One of the six troop classes."""

    troop_class: str
    like: str
    """The mass troop type whose price, move and morale it has."""
    armours: str
    default_armour: str
    default_weapon: str
    default_sidearm: str
    horse_armour: str = ""
    horse_blows: int = 0
    horse_weapon: str = ""


class Blows(Struct, frozen=True):
    """What a man can do whose weapon is lighter than his enemy's by at least so many classes.

    In the four orders of blows he is L, his enemy is H, and a star marks the blow that he parries.
    """

    least_gap: int
    blows: int
    parry: int
    breaks: bool
    first: str
    second: str
    first_parrying: str = ""
    second_parrying: str = ""


PACKAGE = "rules.man"
NUMBERS = read_numbers(PACKAGE, "numbers.csv", ManNumbers)
WEAPONS = {row.weapon: row for row in read_table(PACKAGE, "weapons.csv", Weapon)}
SHOOTERS = {row.missile: row for row in read_table(PACKAGE, "shooters.csv", Shooter)}
SUITS = {row.suit: row for row in read_table(PACKAGE, "suits.csv", Suit)}
KITS = {row.troop_class: row for row in read_table(PACKAGE, "kits.csv", Kit)}
BLOWS = read_table(PACKAGE, "blows.csv", Blows)
CALLINGS = {row.calling: row for row in read_table(PACKAGE, "callings.csv", Calling)}
MELEE = {
    row.pop("weapon"): {key: int(cell) for key, cell in row.items()}
    for row in read_rows(PACKAGE, "melee.csv")
}
"""Each weapon's class, and its score against each armour."""
MISSILE = read_rows(PACKAGE, "missile.csv")


def bands_of(missile: str) -> list[dict[str, str]]:
    """The three rows for the thirds of a weapon's range."""
    return [row for row in MISSILE if row["weapon"] == SHOOTERS[missile].row]


def range_of(missile: str) -> float:
    return SHOOTERS[missile].range or float(bands_of(missile)[-1]["up_to_inches"])
