"""The one door: an order goes in, and a new state and its events come out, or a refusal."""

from typing import NamedTuple

from msgspec.structs import replace

from board.engine.events import Ask, Event, SetClock, after
from board.engine.games import referee_of
from board.engine.orders import Answer, Begin, Concede, EndPhase, Order, Overrule, Refusal, has_sound_numbers
from board.engine.play import NeedsAnswer, NoDice, Play, check_answer
from board.engine.referee import Referee
from board.engine.referee_mode import overrule
from board.engine.state import Asking, Result, State
from board.engine.victory import count_objectives, result_at_turn_limit
from board.engine.visibility import nearest_hidden


class OrderOutcome(NamedTuple):
    state: State
    events: tuple[Event, ...]


def give(state: State, order: Order) -> OrderOutcome:
    """Carries out an order, then passes any phases that are left with nothing to do."""
    origin, told = state, 0
    answers: tuple[tuple[int, ...], ...] = ()
    if state.asking and state.before and isinstance(order, Answer):
        check_answer(state.asking.question, order.values)
        origin, told, answers = state.before, state.asking.told, (*state.asking.answers, order.values)
        order = state.asking.order
    play, referee = Play(origin, answers), referee_of(state)
    try:
        try:
            _obey(play, referee, order)
        except Refusal as refusal:
            play = _stumble(origin, referee, order, refusal)
        while not play.state.result and referee.phase(play.state).idle(play.state):
            before = play.state
            _next_phase(play, referee)
            _after_order(play, referee, before)
    except NeedsAnswer as need:
        play.change(Ask(Asking(need.question, order, answers, len(play.events))))
    if not has_sound_numbers(order):
        raise Refusal("That order holds a number that is far too large.")
    events = tuple(play.events[told:])
    unasked = not (state.asking or play.state.asking)  # then the state in hand, already measured, will do
    return OrderOutcome(play.state if unasked else after(state, events), events)


def rehearse(state: State, order: Order) -> State | None:
    """The position after an order, or None if dice or a question would come into it. Raises its refusal."""
    play = Play(state.view())
    try:
        _obey(play, referee_of(state), order)
    except (NoDice, NeedsAnswer):
        return None
    return play.state


def why_not(state: State, order: Order) -> str | None:
    """The refusal that an order would meet, found without rolling a die."""
    try:
        rehearse(state, order)
    except Refusal as refusal:
        return str(refusal)
    return None


def _stumble(state: State, referee: Referee, order: Order, refusal: Refusal) -> Play:
    """A refusal must not give a hidden unit away. If only such a unit forbids the order, it is found."""
    side = referee.acting(state) if state.clock.phase else None
    if side is None or state.asking or not any(other.hidden for other in state.army(side.other)):
        raise Refusal(str(refusal))
    rehearse(state.view(side), order)
    unit = state.units.get(getattr(order, "unit", ""))
    found = nearest_hidden(state, side, [unit] if unit else state.army(side))
    assert found
    play = Play(state)
    referee.unmask(play, found)
    return play


def _after_order(play: Play, referee: Referee, before: State) -> None:
    if not play.state.result:
        referee.after_order(play, before)


def _obey(play: Play, referee: Referee, order: Order) -> None:
    state = play.state
    if state.result:
        raise Refusal("The battle is over.")
    if isinstance(order, Begin) == bool(state.clock.phase):
        raise Refusal("The battle has already begun." if state.clock.phase else "The battle has not begun.")
    match order:
        case Concede(side):
            play.declare(Result(side.other, "victory", f"{side.label} concedes."))
        case _ if state.asking:
            raise Refusal(f"{state.asking.question.side.label} must answer first.")
        case Answer():
            raise Refusal("Nothing has been asked.")
        case Begin():
            referee.open(play)
            for name in state.units:
                referee.settle(play, name)
            _next_phase(play, referee)
        case EndPhase():
            _next_phase(play, referee)
        case _ if isinstance(order, Overrule):
            overrule(play, referee, order)
        case _:
            referee.phase(state).obey(play, order)
    _after_order(play, referee, state)


def _next_phase(play: Play, referee: Referee) -> None:
    if play.state.clock.phase:
        referee.phase(play.state).end(play)
    clock = play.state.clock
    schedule = referee.phases(play.state.setup)
    keys = [phase.key for phase in schedule.of_turn(clock.turn)]
    last = clock.phase == keys[-1]
    if last and clock.turn and not play.state.result:
        count_objectives(play)
    if play.state.result:
        return
    if not last:
        following = keys.index(clock.phase) + 1 if clock.phase else 0
        play.change(SetClock(replace(clock, phase=keys[following])))
    elif clock.turn < play.state.setup.turn_limit:
        next_turn = replace(clock, turn=clock.turn + 1, phase=schedule.turn[0].key)
        play.tell(None, f"Turn {next_turn.turn}", SetClock(next_turn))
    else:
        play.declare(result_at_turn_limit(play.state))
        return
    referee.phase(play.state).begin(play)
