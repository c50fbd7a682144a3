"""The one door: an order goes in, and a new state and its events come out, or a refusal."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.ambush import find_ambushes, spring_ambushes
from board.engine.arrivals import bring_on_reserves
from board.engine.assault.upkeep import settle_assault
from board.engine.events import Ask, Event, SetClock, after
from board.engine.games import referee_of
from board.engine.movement.collisions import revealing_obstructions
from board.engine.orders import Answer, Begin, Concede, EndPhase, Order, Overrule, Refusal, has_sound_numbers
from board.engine.play import NeedsAnswer, NoDice, Play, check_answer
from board.engine.referee import Referee
from board.engine.referee_mode import overrule
from board.engine.siege.turn import end_siege_turn
from board.engine.state import Asking, Result, State, Unit
from board.engine.victory import check_named_units, count_objectives, result_at_turn_limit
from board.engine.visibility import hidden_from, hidden_one_by_one, secret_forces_of, view_of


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
    referee = referee_of(state)
    giver = referee.acting(origin)
    play = Play(origin, answers, giver)
    try:
        try:
            revealing_obstructions(play, partial(_obey, referee=referee, order=order))
        except Refusal as refusal:
            play = Play(origin, answers, giver)
            referee.unmask(play, _unit_in_the_way(origin, order, answers, refusal))
        while not play.state.result and _passes_by_itself(referee, play.state):
            revealing_obstructions(play, partial(_pass_phase, referee=referee))
    except NeedsAnswer as need:
        play.change(Ask(Asking(need.question, order, answers, len(play.events))))
    if not has_sound_numbers(order):
        raise Refusal("That order holds a number that is far too large.")
    events = tuple(play.events[told:])
    unasked = not (state.asking or play.state.asking)  # then the state in hand, already measured, will do
    return OrderOutcome(play.state if unasked else after(state, events), events)


def rehearse(state: State, order: Order) -> State | None:
    """The position after an order, or None if dice or a question would come into it. Raises its refusal."""
    play = Play(view_of(state))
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


def _unit_in_the_way(
    state: State, order: Order, answers: Sequence[tuple[int, ...]], refusal: Refusal
) -> Unit:
    """The hidden unit that alone forbids an order. With none, raises the refusal that the side may hear."""
    referee = referee_of(state)
    side = referee.acting(state)
    if state.clock.phase and not state.asking and hidden_from(state, side):
        rehearse(view_of(state, side), order)
        for unit, table in hidden_one_by_one(state, side, getattr(order, "unit", "")):
            try:
                with suppress(NeedsAnswer, NoDice):
                    _obey(Play(table, answers, side), referee, order)
            except Refusal:
                return unit
    raise refusal


def _passes_by_itself(referee: Referee, state: State) -> bool:
    """A side with secret forces is always offered its attacks, or the wait would tell that it had one."""
    phase = referee.phase(state)
    return phase.idle(state) and not (phase.attacks and secret_forces_of(state, phase.side(state)))


def _pass_phase(play: Play, referee: Referee) -> None:
    before = play.state
    _next_phase(play, referee)
    _after_order(play, referee, before)


def _after_order(play: Play, referee: Referee, before: State) -> None:
    if not play.state.result:
        settle_assault(play, before)
    if not play.state.result:
        referee.after_order(play, before)
        find_ambushes(play, before)
        check_named_units(play)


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
            overrule(play, referee, order, partial(_pass_phase, play, referee))
        case _:
            spring_ambushes(play, order, referee.acting(state))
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
        end_siege_turn(play)
        count_objectives(play, referee)
    if play.state.result:
        return
    if not last:
        following = keys.index(clock.phase) + 1 if clock.phase else 0
        play.change(SetClock(replace(clock, phase=keys[following])))
    elif clock.turn < play.state.setup.turn_limit:
        next_turn = replace(clock, turn=clock.turn + 1, phase=schedule.turn[0].key)
        play.tell(None, f"Turn {next_turn.turn}", SetClock(next_turn))
        bring_on_reserves(play, referee)
    else:
        play.declare(result_at_turn_limit(play.state))
        return
    referee.phase(play.state).begin(play)
