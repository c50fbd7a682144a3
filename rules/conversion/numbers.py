"""The conversion's numbers and small tables. Each file says which are the author's, rulings or fitted."""

from msgspec import Struct

from rules.tables import read_numbers, read_table


class ConversionNumbers(Struct, frozen=True):
    solo_dice: int
    solo_character_2011: int
    solo_character_2023: int
    wizard_level: int
    least_solo_dice: int
    dice_per_health: int
    hit_points_per_health: int
    leather_class: int
    lord_class: int
    lord_move: float
    wizard_health: int
    wizard_move: float
    wizard_armor: int
    many_attacks: int
    light_damage: float
    die_mean: float
    bonus_mean: float
    horse_attacks: int
    flying_lord_attacks: int
    levels_per_sweep: int
    dragon_breath: int
    dragon_detection: int
    detection: int
    teleport: int
    fearless_morale: int
    small_base: float
    middle_base: float
    large_base: float
    middle_health: int
    solo_man_base: float
    solo_base: float
    worst_descending_class: int
    ascending_from: int
    basic_fantasy_from: int
    inches_per_foot: float
    basic_fantasy_inches_per_foot: float
    least_bare_feet: int
    horse_move: float
    heavy_blow_dice: int
    row_dice: int
    great_row_dice: int
    foot_charge: float
    horse_charge: float
    row_price: int


class ArmorBand(Struct, frozen=True):
    """The descending armor classes that make one armor score."""

    least_class: int
    armor: int
    usual_move: float


class BlockMissile(Struct, frozen=True):
    weapon: str
    rate: int
    range: float
    figure: str


class StockHorse(Struct, frozen=True):
    weight: str
    hit_dice: int
    move: float


class CharacterClass(Struct, frozen=True):
    calling: str
    sweeps: bool
    casts: bool
    spellings: str
    """Separated by semicolons."""
    letters: str
    """As in "F9"."""


PACKAGE = "rules.conversion"
NUMBERS = read_numbers(PACKAGE, "numbers.csv", ConversionNumbers)
ARMOR_BANDS = read_table(PACKAGE, "armor.csv", ArmorBand)
MISSILES = {row.weapon: row for row in read_table(PACKAGE, "missiles.csv", BlockMissile)}
HORSES = {row.weight: row for row in read_table(PACKAGE, "horses.csv", StockHorse)}
CHARACTER_CLASSES = {row.calling: row for row in read_table(PACKAGE, "callings.csv", CharacterClass)}


def armor_band(armor_class: int) -> ArmorBand:
    return next((band for band in ARMOR_BANDS if armor_class >= band.least_class), ARMOR_BANDS[-1])
