"""A side's move in a mass battle: what its units do of themselves, and what they are ordered to."""

from collections.abc import Sequence

from board.engine.display import Action
from board.engine.movement.march_log import MarchLog, move_together
from board.engine.orders import Command, Move, MoveTogether, Order, Refusal
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.flying_drag import FlyingDrag
from board.games.chainmail.fatigue import count_march
from board.games.chainmail.formation_changes import COMMANDED_CHANGES, Frontage
from board.games.chainmail.ground_costs import barred, pace_of
from board.games.chainmail.mass.commanders import SUMMON, commander_actions, summon
from board.games.chainmail.mass.formations import (
    begin_change,
    formation_actions,
    pay_on,
    turn_in_melee,
)
from board.games.chainmail.mass.joining import offer_to_lap
from board.games.chainmail.mass.measure.melee import melee_forecast
from board.games.chainmail.mass.measure.volley import volley_at, volley_prospect
from board.games.chainmail.mass.move_rules import MASS_DRAG, MassDrag, why_halted
from board.games.chainmail.mass.obedience import move_unbidden, note_advance
from board.games.chainmail.mass.pass_through_fire import split_fire, why_no_split
from board.games.chainmail.mass.resolve.losses import aftermath, present
from board.games.chainmail.mass.resolve.melee import come_to_blows
from board.games.chainmail.mass.resolve.move import advance, measured
from board.games.chainmail.mass.retreat import check_may_run_on, flee_again
from board.games.chainmail.queries import nearest_enemies
from board.games.chainmail.scale import Movement, UnitFinder
from board.games.chainmail.siege.storming import forecast_of_storm, storms_waiting
from board.games.chainmail.written.option import RUN_ON, has_written_orders
from board.table.march import March
from board.table.pace import Face
from board.table.sides import Side
from rules.forecast import Forecast


class MassFlyingDrag(FlyingDrag, MassDrag):
    pass


class MassMovement(Movement):
    prompt = "Drag a unit where it should go, or onto an enemy to charge."
    orders = (Move, MoveTogether)
    planner = MASS_DRAG
    drag_rules = MassFlyingDrag(barred, pace_of, why_halted)

    def begin(self, play: Play, phase: Phase) -> None:
        names = [unit.id for unit in play.state.army(phase.side(play.state))]
        moves_second = phase.who is Who.SECOND and not has_written_orders(play.state.setup)
        for unit in present(play, names):
            offer_to_lap(play, unit)
        for unit in present(play, names):
            if moves_second and unit.get(counters.MOVED_LAST) and play.state.foes(unit):
                play.put(unit.set(counters.UNDER_WAY, True))
            pay_on(play, play[unit.id])
        for unit in present(play, names):
            move_unbidden(play, unit)
        aftermath(play)

    def end(self, play: Play, side: Side) -> None:
        for unit in play.state.army(side):
            count_march(play, unit)

    def can_move(self, state: State, unit: Unit) -> bool:
        return not self.drag_rules.why_fixed(state, unit) or turn_in_melee(state, unit) is not None

    def idle(self, state: State, phase: Phase) -> bool:
        """The phase waits even when all have moved, so that the last move can be thought over."""
        army = state.army(phase.side(state))
        waiting = any(unit.get(counters.MOVED) or unit.routed for unit in army)
        return not waiting and not any(phase.can_act(state, unit) for unit in army)

    def move(self, play: Play, order: Order, own: UnitFinder = State.unit) -> None:
        def make(move: Move, log: MarchLog) -> None:
            _move(play, own(play.state, move.unit), move, log)

        if isinstance(order, Move):
            make(order, MarchLog())
        else:
            assert isinstance(order, MoveTogether)
            move_together(play, order.moves, make)
        aftermath(play)

    def reform(self, play: Play, unit: Unit, files: int) -> None:
        begin_change(play, unit, Frontage(files))
        aftermath(play)

    def command(self, play: Play, unit: Unit, what: str) -> None:
        _command(play, unit, what)
        aftermath(play)

    def why_no_split(self, state: State, unit: Unit) -> str | None:
        return why_no_split(state, unit)

    def split_fire(self, play: Play, unit: Unit, target: Unit) -> None:
        split_fire(play, unit, target)
        aftermath(play)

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
        come_to_blows(play, name)

    def next_attack(self, state: State, unit: Unit) -> Forecast | None:
        """The melee that a move has started, or else the shot that it leaves at the nearest enemy."""
        if state.foes(unit):
            return melee_forecast(state, unit)
        if storms := storms_waiting(state, unit):
            return forecast_of_storm(state, storms[0])
        aimed = next(
            filter(None, (volley_at(state, unit, foe) for foe in nearest_enemies(state, unit))), None
        )
        return volley_prospect(aimed).forecast if aimed else None

    def moves_in(self, order: Order) -> list[tuple[str, Order]]:
        moves = order.moves if isinstance(order, MoveTogether) else [order] if isinstance(order, Move) else []
        return [(move.unit, move) for move in moves]

    def joined(self, moves: Sequence[Order]) -> Order:
        return MoveTogether(tuple(move for move in moves if isinstance(move, Move)))

    def measured(self, state: State, unit: Unit, move: Order) -> March:
        assert isinstance(move, Move)
        return measured(state, unit, move)


def _move(play: Play, unit: Unit, move: Move, log: MarchLog) -> None:
    before = play.state
    advance(play, unit, move, log)
    for moved in present(play, [unit.id]):
        play.put(note_advance(before, unit, moved))


def _command(play: Play, unit: Unit, what: str) -> None:
    if what == SUMMON:
        summon(play, unit)
    elif what in COMMANDED_CHANGES:
        begin_change(play, unit, COMMANDED_CHANGES[what])
    elif what != RUN_ON:
        raise Refusal("That is not an order that these troops know.")
    else:
        check_may_run_on(play.state, unit)
        flee_again(play, unit)
