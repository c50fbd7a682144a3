"""The rolls made before a battle: terrain, weather and who goes first."""

from rules.book_of_war.numbers import NUMBERS, TERRAIN_ROLLS, Edition, Weather
from rules.pools import Total
from rules.procedure import Procedure, Roll

SQUARE_FOOT = 12 * 12


def roll_terrain(width: float, height: float) -> Procedure[list[str]]:
    """The pieces that the two players roll for a table of this size."""
    kinds = []
    for _ in range(2 * int(width * height / SQUARE_FOOT / NUMBERS.square_feet_per_roll)):
        total = yield Roll("table", "terrain", (Total(dice=2),))
        row = next(row for row in TERRAIN_ROLLS if total <= row.up_to)
        other = row.otherwise and (yield Roll("table", "water", (Total(dice=1),))) > row.second_die_up_to
        kinds.append(row.otherwise if other else row.kind)
    return [kind for kind in kinds if kind != "open"]


def roll_weather(edition: Edition) -> Procedure[Weather]:
    total = yield Roll("table", "weather", (Total(dice=edition.weather_dice),))
    return next(weather for weather in edition.weathers if total <= weather.up_to)
