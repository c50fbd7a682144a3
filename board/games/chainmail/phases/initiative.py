"""The opening and the close of a turn: weather, rallies, obedience, who moves first, and fatigue."""

from msgspec.structs import replace

from board.engine.events import SetClock
from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.setting_up import roll_off
from board.engine.state import Question, State, Unit
from board.games.chainmail.counters import FOR_ONE_TURN, Mark
from board.games.chainmail.fatigue import close_runs
from board.games.chainmail.mass.measure.volley import reloaded
from board.games.chainmail.mass.obedience import roll_obedience
from board.games.chainmail.mass.resolve.losses import aftermath
from board.games.chainmail.mass.retreat import rally_the_unmolested, roll_to_rally
from board.games.chainmail.queries import troops_of, weather_of
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.preparation import roll_weather

INITIATIVE = "initiative"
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


class InitiativePhase(Phase):
    name = "Initiative"

    def begin(self, play: Play) -> None:
        change_weather(play)
        roll_to_rally(play)
        roll_obedience(play)
        aftermath(play)
        contest(play)


def contest(play: Play) -> None:
    """The side that rolls higher chooses whether to move first."""
    state = play.state
    if state.result or (state.clock.turn == 1 and state.setup.first):
        return
    winner = roll_off(play, INITIATIVE)
    play.tell(winner, "Red and Blue roll for initiative", outcome=f"{winner.label} chooses")
    text = f"{winner.label} has the initiative. Move first, or see the enemy's move and answer it?"
    second = play.ask(Question(winner, INITIATIVE, text, ("Move first", "Move second")))
    clock = replace(play.state.clock, first=winner.other if second else winner)
    play.tell(winner, f"{winner.label} will move {'second' if second else 'first'}", SetClock(clock))


def refreshed(unit: Unit) -> Unit:
    return replace(unit.cleared(FOR_ONE_TURN), spent=0.0)


def close_turn(play: Play) -> None:
    rally_the_unmolested(play)
    for name in list(play.state.units):
        close_runs(play, name)
    state = play.state
    play.put(*(_carried_over(state, unit) for unit in state.units.values()))


def _carried_over(state: State, unit: Unit) -> Unit:
    moved = unit.count(Mark.MOVED)
    unit = (
        reloaded(state, unit).stamped(Mark.BLOWN, unit.count(Mark.CHARGING)).stamped(Mark.MOVED_LAST, moved)
    )
    if moved and troops_of(state, unit).engine:
        unit = unit.stamped(Mark.SHIFTED, state.clock.turn)
    return refreshed(unit if moved else unit.cleared({Mark.ADVANCING}))
