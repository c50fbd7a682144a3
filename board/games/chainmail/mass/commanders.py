"""The army's commander, who rides with one unit at a time."""

from board.engine.display import Action
from board.engine.events import Put
from board.engine.orders import Command, Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.mass.retreat import rally
from board.games.chainmail.queries import commanded, troops_of
from board.games.chainmail.written.option import has_written_orders
from board.table.contact import distance
from board.table.sides import Side
from rules import words
from rules.chainmail.numbers import NUMBERS

SUMMON = "commander"


def appoint(play: Play, side: Side) -> None:
    """He begins with the steadiest unit of his army, and among equals the last listed."""
    state, army = play.state, play.state.army(side)
    play.set(counters.LEADERLESS.of(side), not army)
    if army:
        guard = max(reversed(army), key=lambda unit: troops_of(state, unit).morale_rating)
        play.put(guard.set(counters.COMMANDER, 1))


def summon(play: Play, unit: Unit) -> None:
    state = play.state
    escort, turn = commanded(state, unit), state.clock.turn
    if escort is None:
        raise Refusal("This army has no commander.")
    if escort.id == unit.id:
        raise Refusal(f"The commander is already with {unit.name}.")
    if turn:
        _check_ride(state, escort, unit)
    joined = unit.set(counters.COMMANDER, turn + 1)
    play.tell(
        unit.side, f"The commander joins {unit.name}", Put(escort.without(counters.COMMANDER)), Put(joined)
    )
    if unit.routed:
        rally(
            play,
            joined,
            play.state.say(unit, "{name} {rally} to him"),
            play.state.say(unit, "{they} {spend} the turn re-forming"),
            halted=True,
        )


def _check_ride(state: State, escort: Unit, unit: Unit) -> None:
    """Under written orders he rides when all have stopped, from wherever his unit has taken him."""
    carried = escort.get(counters.MOVED) and not has_written_orders(state.setup)
    if escort.get(counters.COMMANDER) > state.clock.turn or carried:
        raise Refusal("The commander has already moved this turn.")
    if state.foes(escort) or escort.routed:
        raise Refusal(
            state.say(escort, "The commander shares the fate of {name}, and can't leave {them} now.")
        )
    if (inches := distance(escort.block, unit.block)) > NUMBERS.command_move:
        away = words.inches_against(inches, NUMBERS.command_move)
        raise Refusal(f"The commander is {away} away, and rides {words.inches(NUMBERS.command_move)}.")


def commander_actions(state: State, unit: Unit) -> list[Action]:
    escort = commanded(state, unit)
    if escort is None or escort.id == unit.id:
        return []
    advice = f"The commander can rally {unit.name}" if unit.routed else ""
    tip = "He rides to this unit, which adds 1 to every die. He rallies it at once if it has fled."
    return [Action("Commander", Command(unit.id, SUMMON), tip, advice)]
