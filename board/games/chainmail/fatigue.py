"""Keeping count of each unit's unbroken effort, and tiring and resting it."""

from board.engine.events import Put
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.counters import Mark
from board.games.chainmail.queries import troops_of, weather_of
from rules.chainmail.fatigue import Exertion, tires
from rules.chainmail.numbers import NUMBERS

RUNS = frozenset({Mark.MOVES, Mark.APPROACH, Mark.ROUNDS})


def _weight(state: State) -> int:
    return NUMBERS.heat_fatigue if weather_of(state) == "heat" else 1


def _put(play: Play, unit: Unit) -> None:
    run = Exertion(unit.count(Mark.MOVES), unit.count(Mark.APPROACH), unit.count(Mark.ROUNDS))
    troops = troops_of(play.state, unit)
    if not (unit.count(Mark.TIRED) or troops.breed.fantastic) and tires(troops, run):
        outcome = play.state.say(unit, "one class lower and −1 morale until {they} {rest} for a turn")
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {are} tired"),
            Put(unit.marked(Mark.TIRED)),
            outcome=outcome,
        )
    else:
        play.put(unit)


def count_march(play: Play, unit: Unit) -> None:
    """Adds this turn's movement to a unit's run, as far as it has not been added already."""
    due = (
        unit.count(Mark.MOVED)
        * _weight(play.state)
        * (NUMBERS.uphill_fatigue if unit.count(Mark.CLIMBED) else 1)
    )
    if more := due - unit.count(Mark.COUNTED):
        if unit.count(Mark.CHARGING) and not unit.count(Mark.COUNTED):
            unit = unit.stamped(Mark.APPROACH, unit.count(Mark.MOVES))
        _put(play, unit.marked(Mark.MOVES, count=more).stamped(Mark.COUNTED, due))


def count_round(play: Play, unit: Unit) -> None:
    _put(play, unit.marked(Mark.ROUNDS, count=_weight(play.state)).marked(Mark.FOUGHT))


def close_runs(play: Play, name: str) -> None:
    """A turn without movement breaks a run of marching, and one without melee a run of fighting."""
    count_march(play, play[name])
    unit = play[name]
    moved, fought = unit.count(Mark.MOVED), unit.count(Mark.FOUGHT)
    if unit.count(Mark.TIRED) and not (moved or fought):
        play.tell(
            unit.side, play.state.say(unit, "{name} {have} rested"), Put(unit.cleared(RUNS | {Mark.TIRED}))
        )
    else:
        broken = (set() if moved else {Mark.MOVES}) | (set() if fought else {Mark.APPROACH, Mark.ROUNDS})
        play.put(unit.cleared(broken))
