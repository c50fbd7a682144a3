"""The numbers of an assault, and the dice that both games roll for ladders, rocks and rams."""

from msgspec import Struct

from rules.pools import AtMost, Check
from rules.procedure import Procedure, Roll
from rules.tables import read_numbers


class AssaultNumbers(Struct, frozen=True):
    """Each is explained in assault.csv."""

    drop_reach: float
    held_within: float
    ram_damage: int
    ram_caught_on: int
    ram_blows_lost: int
    rock_damage: int
    tower_bridge_men: int
    tower_top_men: int
    tower_climbers: int
    tower_abreast: int
    tower_level: int
    mantlet_shooters: int
    mantlet_reach: float
    lone_ladder_speed: float
    ladder_climbers: int
    ladder_defenders: int
    figures_per_piece: int
    inner_ladders: int
    run_abreast: int
    topple_on: int
    topple_stun: int
    rock_second_saves_up_to: int
    rock_third_saves_up_to: int
    oil_path: float
    oil_pool_width: float
    oil_pool_depth: float
    oil_turns: int
    fill_width: float


ASSAULT = read_numbers("rules.siege", "assault.csv", AssaultNumbers)
ROCK_SAVES = {"second": ASSAULT.rock_second_saves_up_to, "third": ASSAULT.rock_third_saves_up_to}


def push_off(defender: str) -> Procedure[bool]:
    """Whether a ladder whose first man has been killed is thrown down."""
    pool = Check(dice=1, score=ASSAULT.topple_on, label="To push the ladder off")
    return bool((yield Roll(defender, "push off", (pool,))))


def rock_down_ladder(dropper: str, climbers: int) -> Procedure[tuple[bool, ...]]:
    """Whether each of the men on a ladder dies, from the top down. The first always does."""
    dead = [True]
    for place, save in list(ROCK_SAVES.items())[: climbers - 1]:
        pool = AtMost(dice=1, score=save, label=f"The {place} man's save")
        dead.append(not (yield Roll(dropper, "rock", (pool,))))
    return tuple(dead)


def catch_ram(defender: str) -> Procedure[bool]:
    """Whether a try at a ram disables it."""
    pool = Check(dice=2, score=ASSAULT.ram_caught_on, label="To catch the ram")
    return bool((yield Roll(defender, "catch the ram", (pool,))))
