"""The weather: rolling for it, and saying what it is."""

from board.engine.play import Play
from board.engine.state import State
from board.games.chainmail.counters import Mark
from board.games.chainmail.queries import weather_of
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.preparation import roll_weather

EFFECTS = {"heat": "heat, which doubles fatigue"}


def weather_words(state: State) -> str:
    weather = weather_of(state)
    sky = EFFECTS.get(weather, weather.replace("_", " "))
    return sky + ("; mud halves movement" if state.marker(Mark.MUD) else "")


def change_weather(play: Play) -> None:
    """Rolls before the battle and on even turns, and counts the turns of hard rain."""
    state, season = play.state, play.state.setup.options["weather"]
    if season == "off":
        return
    marker, turn = state.marker(Mark.WEATHER), state.clock.turn
    before = marker.about if marker else "start"
    weather = before if turn % 2 else play.run(roll_weather(before, summer=season == "summer"))
    lasted = marker.count + 1 if marker and weather == before and turn > 1 else 1
    play.mark(Mark.WEATHER, lasted, weather)
    mud = weather == "hard_rain" and lasted >= NUMBERS.mud_turns and not state.marker(Mark.MUD)
    if mud:
        play.mark(Mark.MUD)
    if mud or not turn % 2:
        play.tell(None, "The weather", outcome=weather_words(play.state))
