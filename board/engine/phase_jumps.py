"""Referee mode: going to another phase of the turn, or handing the present one to the other side."""

from collections.abc import Callable

from msgspec.structs import replace

from board.engine.display import Action
from board.engine.events import Put, SetClock
from board.engine.movement.move_phase import MovePhase
from board.engine.orders import GoToPhase, Refusal, SwapTurns
from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.referee import Referee
from board.engine.state import State


def _name(state: State, phase: Phase) -> str:
    return f"{phase.side(state).label}'s {phase.title(state).lower()} phase"


def go_to_phase(play: Play, referee: Referee, key: str, pass_phase: Callable[[], None]) -> None:
    """Going on, the phases between are passed with no orders. Going back undoes nothing."""
    state = play.state
    phases = {phase.key: phase for phase in referee.phases(state.setup).of_turn(state.clock.turn)}
    if key not in phases:
        raise Refusal("This turn has no such phase.")
    if key == state.clock.phase:
        raise Refusal("It is that phase already.")
    goal, keys = phases[key], list(phases)
    if keys.index(key) > keys.index(state.clock.phase):
        play.tell(None, f"Referee skips to {_name(state, goal)}")
        while play.state.clock.phase != key and not play.state.result:
            pass_phase()
    else:
        play.tell(
            None, f"Referee goes back to {_name(state, goal)}", SetClock(replace(state.clock, phase=key))
        )
        _give_turn_back(play, referee)


def swap_turns(play: Play, referee: Referee) -> None:
    clock, phase = play.state.clock, referee.phase(play.state)
    headline = f"Referee hands {_name(play.state, phase)} to {phase.side(play.state).other.label}"
    play.tell(None, headline, SetClock(replace(clock, first=clock.first.other)))
    _give_turn_back(play, referee)


def _give_turn_back(play: Play, referee: Referee) -> None:
    """Lets the side whose phase it is act in it. Outside a move, what they have spent on moving stands."""
    phase = referee.phase(play.state)
    for unit in play.state.army(phase.side(play.state)):
        fresh = referee.refreshed(unit)
        play.change(Put(fresh if isinstance(phase, MovePhase) else replace(fresh, spent=unit.spent)))


def phase_actions(referee: Referee, state: State) -> list[Action]:
    """A button for each other move or attack of this turn, for its last phase, and to swap the sides."""
    phases, present = referee.phases(state.setup).of_turn(state.clock.turn), referee.phase(state)
    actions = []
    for number, phase in enumerate(phases):
        takes_orders = phase.attacks or isinstance(phase, MovePhase) or not state.clock.turn
        if phase is not present and (takes_orders or phase is phases[-1]) and phase.listed(state):
            way = "skip on" if number > phases.index(present) else "go back"
            actions.append(Action(_name(state, phase), GoToPhase(phase.key), way))
    swap = Action(f"Hand this phase to {present.side(state).other.label}", SwapTurns(), "swap sides")
    return [*actions, swap]
