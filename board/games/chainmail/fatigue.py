"""Keeping count of each unit's unbroken effort, and tiring and resting it."""

from board.engine.events import Put
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.queries import troops_of, weather_of
from rules.chainmail.fatigue import Exertion, tires
from rules.chainmail.numbers import NUMBERS

RUNS = counters.MOVES, counters.APPROACH, counters.ROUNDS


def effort_weight(state: State) -> int:
    """The turns that one of marching or fighting counts as in this weather."""
    return NUMBERS.heat_fatigue if weather_of(state) == "heat" else 1


def _put(play: Play, unit: Unit) -> None:
    run = Exertion(unit.get(counters.MOVES), unit.get(counters.APPROACH), unit.get(counters.ROUNDS))
    troops = troops_of(play.state, unit)
    if not (unit.get(counters.TIRED) or troops.creature_traits.fantastic) and tires(troops, run):
        outcome = play.state.say(unit, "one class lower and −1 morale until {they} {rest} for a turn")
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {are} tired"),
            Put(unit.set(counters.TIRED, True)),
            outcome=outcome,
        )
    else:
        play.put(unit)


def count_march(play: Play, unit: Unit) -> None:
    """Adds this turn's movement to a unit's run, as far as it has not been added already."""
    due = effort_weight(play.state) if unit.get(counters.MOVED) else 0
    if unit.get(counters.CLIMBED):
        due *= NUMBERS.uphill_fatigue
    if more := due - unit.get(counters.COUNTED):
        if unit.get(counters.CHARGING) and not unit.get(counters.COUNTED):
            unit = unit.set(counters.APPROACH, unit.get(counters.MOVES))
        _put(play, unit.add(counters.MOVES, more).set(counters.COUNTED, due))


def count_round(play: Play, unit: Unit) -> None:
    _put(play, unit.add(counters.ROUNDS, effort_weight(play.state)).set(counters.FOUGHT, True))


def close_runs(play: Play, name: str) -> None:
    """A turn without movement breaks a run of marching, and one without melee a run of fighting."""
    count_march(play, play[name])
    unit = play[name]
    moved, fought = unit.get(counters.MOVED), unit.get(counters.FOUGHT)
    if unit.get(counters.TIRED) and not (moved or fought):
        play.tell(
            unit.side, play.state.say(unit, "{name} {have} rested"), Put(unit.without(*RUNS, counters.TIRED))
        )
    else:
        if not moved:
            unit = unit.without(counters.MOVES)
        if not fought:
            unit = unit.without(counters.APPROACH, counters.ROUNDS)
        play.put(unit)
