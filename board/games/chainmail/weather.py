"""The weather: rolling for it, and saying what it is."""

from board.engine.counters import Labelled
from board.engine.play import Play
from board.engine.state import State
from board.games.chainmail import counters
from board.games.chainmail.queries import weather_of
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.preparation import roll_weather

EFFECTS = {"heat": "heat, which doubles fatigue"}
WEATHERS = {
    "clear": "Clear",
    "cloudy": "Cloudy",
    "heat": "Heat",
    "light_rain": "Light rain",
    "hard_rain": "Hard rain",
    "mud": "Hard rain and mud",
}
"""What a referee may set."""


def weather_words(state: State) -> str:
    weather = weather_of(state)
    sky = EFFECTS.get(weather, weather.replace("_", " "))
    return sky + ("; mud halves movement" if state.get(counters.MUD) else "")


def impose_weather(play: Play, weather: str) -> None:
    """Sets one of `WEATHERS`. Any but the muddy one dries the ground."""
    play.set(counters.WEATHER, Labelled("hard_rain" if weather == "mud" else weather, 1))
    play.set(counters.MUD, weather == "mud")


def change_weather(play: Play) -> None:
    """Rolls before the battle and on even turns, and counts the turns of hard rain."""
    state, season = play.state, play.state.setup.options["weather"]
    if season == "off":
        return
    last, turn = state.get(counters.WEATHER), state.clock.turn
    before = last.label if last else "start"
    weather = before if turn % 2 else play.run(roll_weather(before, summer=season == "summer"))
    lasted = last.amount + 1 if last and weather == before and turn > 1 else 1
    play.set(counters.WEATHER, Labelled(weather, lasted))
    mud = weather == "hard_rain" and lasted >= NUMBERS.mud_turns and not state.get(counters.MUD)
    if mud:
        play.set(counters.MUD, True)
    if mud or not turn % 2:
        play.tell(None, "The weather", outcome=weather_words(play.state))
