"""The supplement's numbers and tables."""

import math

from msgspec import Struct

from rules.tables import read_numbers, read_rows, read_table


class FantasyNumbers(Struct, frozen=True):
    unrated_morale: int
    crowd: int
    crowd_large: int
    item_points: int
    best_sword: int
    armor_on_table: int
    armor_on_man: int
    sword_glow: float
    arrows: int
    arrow_bonus: int
    elf_orc_dice: int
    elf_goblin_dice: int
    elf_on_ogre: int
    stones: float
    light_shy: int
    dark_speed: float
    dim_range: float
    air_range: float
    with_unit: float
    with_men: float
    brawl_score: int
    tribes: int
    touch: float
    wood_reach: float
    trees: int
    touches: int
    stone_save: int
    venom_save: int
    pack: int
    air_bonus: int
    earth_bonus: int
    water_bonus: int
    water_move: float
    water_reach: float
    bolt_range: float
    lightning_length: float
    lightning_width: float
    breath_mouth: float
    breath_end: float
    breaths: int
    giant_unharmed: int
    giant_driven: int
    giant_flight: float
    counter: int
    duel_counter: int
    spell_figures: int
    slowness: float
    haste: float
    cloud_width: float
    cloud_depth: float
    cloud_move: float


class Grade(Struct, frozen=True):
    grade: str
    penalty: int
    spells_known: int
    spell_range: str
    morale: int
    points: float
    icon: str
    most_complex: int
    """Under the option that caps complexity."""

    @property
    def reach(self) -> float:
        return math.inf if self.spell_range == "unlimited" else float(self.spell_range)


class SpellRow(Struct, frozen=True):
    """What the tables say of one spell."""

    key: str
    name: str
    complexity: int
    kept: bool
    """It lasts only while he keeps it up."""
    about: str
    turns: int = 0
    radius: float = 0.0
    opposed: str = ""


PACKAGE = "rules.fantasy"
NUMBERS = read_numbers(PACKAGE, "numbers.csv", FantasyNumbers)
GRADES = {row.grade: row for row in read_table(PACKAGE, "wizards.csv", Grade)}
SPELLS = {row.key: row for row in read_table(PACKAGE, "spells.csv", SpellRow)}
COMBAT = {row["attacker"]: row for row in read_rows(PACKAGE, "combat.csv")}
SPECIAL = {
    (row["attacker"], row["defender"]): int(row["number"]) for row in read_rows(PACKAGE, "special-scores.csv")
}
SAVES = {row["target"]: row for row in read_rows(PACKAGE, "saves.csv")}
CASTING = {(int(row["complexity"]), row["grade"]): row for row in read_rows(PACKAGE, "casting.csv")}
PREY = [row["kin"] for row in read_rows(PACKAGE, "pride.csv")]
"""What a dragon attacks unbidden, in the order that it prefers."""
