"""A side's move: what its units do of themselves, and then what they are ordered to."""

from contextlib import suppress

from board.engine.display import Action
from board.engine.movement.move_phase import MovePhase
from board.engine.orders import Attack, Command, Move, MoveTogether, Order, Reform, Refusal
from board.engine.phases import Who
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.counters import Mark
from board.games.chainmail.fatigue import count_march
from board.games.chainmail.mass.commanders import SUMMON, commander_actions, summon
from board.games.chainmail.mass.formations import (
    ORDERS,
    SHAPES,
    begin_change,
    formation_actions,
    pay_on,
    turn_in_melee,
)
from board.games.chainmail.mass.move_rules import MASS_DRAG, MassDrag
from board.games.chainmail.mass.obedience import move_unbidden, note_advance
from board.games.chainmail.mass.pass_through_fire import split_fire, why_no_split
from board.games.chainmail.mass.resolve.losses import aftermath, present
from board.games.chainmail.mass.resolve.move import advance
from board.games.chainmail.mass.retreat import flee_again
from board.table.march import Face

RUN_ON = "run on"


class ChainmailMovePhase(MovePhase):
    name = "Move"
    prompt = "Drag a unit where it should go, or onto an enemy to charge."
    button = "End moves"
    drag_rules: MassDrag = MASS_DRAG

    def begin(self, play: Play) -> None:
        names = [unit.id for unit in play.state.army(self.side(play.state))]
        for unit in present(play, names):
            if self.who is Who.SECOND and unit.count(Mark.MOVED_LAST) and play.state.foes(unit):
                play.put(unit.marked(Mark.UNDER_WAY))
            pay_on(play, play[unit.id])
        for unit in present(play, names):
            move_unbidden(play, unit)
        aftermath(play)

    def end(self, play: Play) -> None:
        for unit in play.state.army(self.side(play.state)):
            count_march(play, unit)

    def can_act(self, state: State, unit: Unit) -> bool:
        return super().can_act(state, unit) or turn_in_melee(state, unit) is not None

    def idle(self, state: State) -> bool:
        """The phase waits even when all have moved, so that the last move can be thought over."""
        waiting = any(unit.count(Mark.MOVED) or unit.routed for unit in state.army(self.side(state)))
        return not waiting and super().idle(state)

    def attacks_with(self, state: State, unit: Unit) -> bool:
        return unit.side is self.side(state) and why_no_split(state, unit) is None

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Move(name):
                self._move(play, self.own(state, name), order)
            case MoveTogether(moves):
                for move in moves:
                    with suppress(Refusal):
                        self._move(play, self.own(play.state, move.unit), move)
                if not play.events:
                    raise Refusal("None of those units can move that way.")
            case Reform(name, files):
                begin_change(play, self.own(state, name), f"files {files}")
            case Command(name, what):
                _command(play, self.own(state, name), what)
            case Attack(name, target):
                split_fire(play, self.own(state, name), state.unit(target))
            case _:
                super().obey(play, order)
        aftermath(play)

    def _move(self, play: Play, unit: Unit, move: Move) -> None:
        before = play.state
        advance(play, unit, move)
        for moved in present(play, [unit.id]):
            play.put(note_advance(before, unit, moved))

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        if unit.routed:
            own = [Action("Run on", Command(unit.id, RUN_ON), "Flee again instead of standing to rally")]
        elif side := turn_in_melee(state, unit):
            advice = state.say(unit, "{name} {turn} on {their} attackers")
            own = [Action("Turn to fight", Move(unit.id, (Face(side),)), "Ends the enemy's bonus", advice)]
        else:
            own = [] if state.foes(unit) else formation_actions(state, unit)
        return own + commander_actions(state, unit)

    def lead_up(self, play: Play, name: str) -> None:
        count_march(play, play[name])


def _command(play: Play, unit: Unit, what: str) -> None:
    if what == SUMMON:
        summon(play, unit)
    elif what in (*SHAPES, *ORDERS):
        begin_change(play, unit, what)
    elif what != RUN_ON:
        raise Refusal("That is not an order that these troops know.")
    elif play.state.foes(unit):
        raise Refusal(play.state.say(unit, "{name} {have} been caught, and must roll to rally."))
    elif not unit.routed or unit.count(Mark.FLED):
        raise Refusal(
            play.state.say(unit, "{name} {have} already fled this turn.")
            if unit.routed
            else play.state.say(unit, "{name} {are} not fleeing.")
        )
    else:
        flee_again(play, unit)
