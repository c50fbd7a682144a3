"""The book's numbers and small tables. numbers.csv says what each means and where it comes from."""

from typing import Literal

from msgspec import Struct, convert

from rules.tables import read_numbers, read_rows, read_table


class BookOfWarNumbers(Struct, frozen=True):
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
    rout_gain: float
    rout_turns: int
    light_weakness: int
    giant_dodging: int
    big_stones: int
    mounted_missile_damage: int
    damage_bonus: float
    sweep_health: int
    ward_damage: int
    silver_health: int
    magic_health: int
    paralysis_share: float
    paralysis_solo_dice: int
    paralysis_solo_health: int
    high_flight: float
    teleports: int
    breaths: int
    breath_depth: float
    confirm_per_inch: int
    wand_bolts: int
    wand_range: float
    wand_true_range: float
    wand_near_range: float
    wand_near_sides: int
    wand_far_sides: int
    wand_hits: int
    wand_save: int
    death_range: float
    death_hits: int
    death_health: int
    weather_controls: int
    earth_range: float
    earth_shift: float
    joining_gap: float


class GroundPrice(Struct, frozen=True):
    """One kind of ground. It is impassable if it has no price."""

    kind: str
    open: bool
    shooting: bool
    sight: Literal["clear", "dense", "solid"]
    price: int | None = None
    uphill_price: int | None = None


class Weather(Struct, frozen=True):
    edition: int
    name: str
    up_to: int
    shooting: int
    bad: bool
    stops_shooting: bool
    wet: bool

    @property
    def sunny(self) -> bool:
        return self.name == "sunny"


class Edition(Struct, frozen=True):
    """Everything in which the editions' rules differ. editions.csv has a column for each."""

    year: int
    weathers: tuple[Weather, ...]
    """From the driest to the wettest."""
    morale_score: int
    alignment_morale: int
    leader_morale: int
    strike_one_rank: int
    strike_more_ranks: int
    strike_at_foot: int
    strike_at_horse: int
    strike_damage: int
    pike_reach: float
    pikes_need_footing: bool
    damage_capped: bool
    solos_roll: bool
    weather_dice: int
    shooting_ranks: int | None = None

    def weather(self, name: str) -> Weather:
        for weather in self.weathers:
            if weather.name == name:
                return weather
        raise LookupError(f"The {self.year} edition has no weather called {name}.")


class TerrainRoll(Struct, frozen=True):
    up_to: int
    kind: str
    second_die_up_to: int = 0
    otherwise: str = ""


PACKAGE = "rules.book_of_war"
NUMBERS = read_numbers(PACKAGE, "numbers.csv", BookOfWarNumbers)
GOING = {row.kind: row for row in read_table(PACKAGE, "ground.csv", GroundPrice)}
TERRAIN_ROLLS = read_table(PACKAGE, "terrain.csv", TerrainRoll)
ARMOR = {int(row["score"]): row["name"] for row in read_rows(PACKAGE, "armor.csv")}
HERO_SCORES = {
    int(row["attacks_a_round"]): int(row["score"]) for row in read_rows(PACKAGE, "hero-attacks.csv")
}
"""The score that a 2011 hero's die needs, by his attacks in a round of D&D."""


def _edition(year: int) -> Edition:
    column = {row["name"]: row.get(f"{year}") for row in read_rows(PACKAGE, "editions.csv")}
    weathers = [row for row in read_rows(PACKAGE, "weather.csv") if row["edition"] == f"{year}"]
    return convert({"year": year, "weathers": weathers, **column}, Edition, strict=False)


EDITIONS = {year: _edition(year) for year in (2011, 2023)}
FAIR = EDITIONS[2011].weather("cloudy")
"""The weather of a battle that is played without any: it helps and hinders nobody, in either edition."""
