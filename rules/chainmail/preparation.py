"""The terrain deck and the weather."""

from rules.chainmail.numbers import GOING, NUMBERS, die_rows
from rules.pools import Total
from rules.procedure import Procedure, Roll

WEATHER = die_rows("weather.csv", "column")
NEXT_ROW = {"heat": "clear", "light_rain": "rain", "hard_rain": "rain"}


def draw_terrain() -> Procedure[list[str]]:
    """The cards that the two players draw, blanks included."""
    deck = [going.kind for going in GOING.values() for _ in range(going.cards)]
    drawn = []
    for _ in range(NUMBERS.cards_drawn):
        drawn.append(deck.pop((yield Roll("table", "terrain", (Total(dice=1, sides=len(deck)),))) - 1))
    return drawn


def roll_weather(now: str, summer: bool) -> Procedure[str]:
    """`now` is "start" before the battle."""
    weather = WEATHER[NEXT_ROW.get(now, now)][(yield Roll("table", "weather", (Total(dice=1),))) - 1]
    return {"rain": "light_rain", "heat": "heat" if summer else "clear"}.get(weather, weather)
