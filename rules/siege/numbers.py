"""The numbers of a siege. The last columns of each file say how sure a number is."""

from msgspec import Struct

from rules.tables import read_numbers, read_table


class SiegeNumbers(Struct, frozen=True):
    section_length: float
    edge_sight: float
    rocks: int
    oil: int
    fall_kills_up_to: int
    wood_burn_turns: int
    work_turns: int
    work_party: int
    most_mines: int
    most_countermines: int
    countermine_reach: float
    mine_head_least: float
    mine_length_most: float
    mine_turn: int
    wooden_defense: int
    wall_ranks: int
    over_wall_gap: float
    tower_gun_clears: float
    least_stairs: float
    abatis_depth: float
    abatis_defense: int
    along_wall: float


class StructureRule(Struct, frozen=True):
    """What one kind of structure is like, unless the map says otherwise."""

    kind: str
    defense: int
    least_defense: int
    most_defense: int
    level: int
    burns: bool
    breadth: float = 0.0


class SiegeDamage(Struct, frozen=True):
    """What one hit, or one turn of battering, takes off a structure."""

    source: str
    damage: int
    sets_wood_alight: bool


PACKAGE = "rules.siege"
NUMBERS = read_numbers(PACKAGE, "numbers.csv", SiegeNumbers)
STRUCTURES = {row.kind: row for row in read_table(PACKAGE, "structures.csv", StructureRule)}
DAMAGE = {row.source: row for row in read_table(PACKAGE, "damage.csv", SiegeDamage)}
