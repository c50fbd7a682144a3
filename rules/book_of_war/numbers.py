"""The book's numbers and small tables. numbers.csv says what each means and where it comes from."""

from typing import Literal

from msgspec import Struct

from rules.tables import read_numbers, read_rows, read_table


class Numbers(Struct, frozen=True):
    men_per_figure: int
    feet_per_inch: int
    square_feet_per_roll: int
    piece_size: float
    zone_depth: float
    bad_weather_price: int
    mounted_price: int
    least_move: float
    facing_share: float
    sidestep_price: int
    file_price: float
    files_per_turn: int
    health_per_bonus: int
    rear_bonus: int
    lappers_per_turn: int
    long_range: int
    extreme_range: int
    extreme_share: float
    overhead: int
    screened: int
    past_enemy: int
    screen_gap: float
    arc: float
    dense_depth: float
    shooting_ranks: int
    strike_one_rank: int
    strike_more_ranks: int
    strike_at_foot: int
    strike_at_horse: int
    pike_reach: float
    morale_score: int
    rout_gain: float
    rout_turns: int


class Going(Struct, frozen=True):
    """One kind of ground. It is impassable if it has no price."""

    kind: str
    open: bool
    shooting: bool
    sight: Literal["clear", "dense", "solid"]
    price: int | None = None
    uphill_price: int | None = None


class Weather(Struct, frozen=True):
    name: str
    up_to: int
    shooting: int
    bad: bool


class TerrainRoll(Struct, frozen=True):
    up_to: int
    kind: str
    second_die_up_to: int = 0
    otherwise: str = ""


PACKAGE = "rules.book_of_war"
NUMBERS = read_numbers(PACKAGE, "numbers.csv", Numbers)
GOING = {row.kind: row for row in read_table(PACKAGE, "ground.csv", Going)}
WEATHER = {row.name: row for row in read_table(PACKAGE, "weather.csv", Weather)}
FAIR = WEATHER["sunny"]
TERRAIN_ROLLS = read_table(PACKAGE, "terrain.csv", TerrainRoll)
ARMOR = {int(row["score"]): row["name"] for row in read_rows(PACKAGE, "armor.csv")}
