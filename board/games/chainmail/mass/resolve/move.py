"""Carrying out one unit's move or charge, with whatever is shot at it on the way."""

from msgspec.structs import replace

from board.engine.events import Marched, Put, changed
from board.engine.movement.engagements import engage
from board.engine.movement.march_log import MarchLog
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Move, Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.formation_changes import Facing
from board.games.chainmail.ground_costs import field_of
from board.games.chainmail.mass.formations import begin_change
from board.games.chainmail.mass.move_rules import CHARGING, MASS_DRAG, flaw_in_charge, slow_turn
from board.games.chainmail.mass.pass_through_fire import (
    called_shots,
    first_half,
    hurl_at_charge,
    shoot_in_passing,
    watchers,
)
from board.games.chainmail.mass.resolve.losses import settle_fire
from board.games.chainmail.queries import body_of, historical, troops_of
from board.table.block import Arc
from board.table.contact import meets_front
from board.table.march import Face, Go, March, march
from rules.chainmail import conduct


def measured(state: State, unit: Unit, move: Move) -> March:
    sidles = any(isinstance(step, Go) and step.toward is not Arc.FRONT for step in move.steps)
    if sidles and not state.level_of(unit):
        raise Refusal("Troops move only straight ahead. They must turn first.")
    planner, field = CHARGING if move.charge else MASS_DRAG, field_of(state, unit)
    done = meant = planner.made(state, unit, move.steps)
    if field.is_hidden(done.obstacle):  # a charge is judged as it was meant
        meant = march(field.known, unit.block, move.steps, planner.pace(state, unit))
    if move.charge and (flaw := flaw_in_charge(state, meant)):
        raise Refusal(flaw)
    if done.charged and troops_of(state, unit).wheeled:
        raise Refusal(f"{unit.name} can't attack in melee.")
    return done


def arrived(state: State, unit: Unit, done: March, charge: bool = False) -> Unit:
    """The unit at the end of a move, with the counters that tell how it came."""
    drill = MASS_DRAG.pace(state, unit).drill
    moved = replace(unit, block=done.block, spent=unit.spent + done.cost).without(
        counters.REFORMED, counters.RALLIED
    )
    moved = (
        moved.set(counters.MOVED, True)
        .add(counters.CHARGING, charge)
        .add(counters.CLIMBED, bool(done.climbed))
        .add(counters.OFF_ROAD, done.off_road)
    )
    return moved.set(counters.TURNED, round(drill.net_turn(done.steps)) if drill else 0)


def dares(play: Play, unit: Unit) -> bool:
    """Whether a unit will go into contact. Peasants that will not stand still."""
    if not historical(play.state, unit, "peasants"):
        return True
    daring = play.run(conduct.peasants_dare(body_of(play.state, unit)))
    cowed = [] if daring else [Put(unit.set(counters.HALTED, "dare not attack"))]
    play.tell(
        unit.side,
        play.state.say(unit, "{name} {are} told to attack"),
        *cowed,
        outcome=play.state.say(unit, "{they} {go}") if daring else play.state.say(unit, "{they} {hang} back"),
    )
    return daring


def turn_on_the_spot(state: State, unit: Unit, move: Move) -> Facing | None:
    """The change of facing that is all of a move, or all of it that this turn will pay for."""
    first = next(iter(move.steps), None)
    if not isinstance(first, Face) or first.toward is Arc.FRONT or move.charge:
        return None
    tried = march(field_of(state, unit), unit.block, [first], MASS_DRAG.pace(state, unit))
    return Facing(first.toward) if len(move.steps) == 1 or slow_turn(tried) else None


def advance(play: Play, unit: Unit, move: Move, log: MarchLog | None = None) -> None:
    state = play.state
    if facing := turn_on_the_spot(state, unit, move):
        begin_change(play, unit, facing)
        return
    done = measured(state, unit, move)
    if done.charged and not dares(play, unit):
        return
    marching = CHARGING if move.charge else MASS_DRAG
    track = done.track[_run_the_gauntlet(play, unit, done, marching) :]
    if unit.id not in play.state.units:
        return
    lost = unit.figures - play[unit.id].figures
    if lost:
        done = replace(done, block=done.block.reduced(lost))
        track = play[unit.id].block.pose, *track
    moved = arrived(state, play[unit.id], done, move.charge)
    (log or MarchLog()).tell(play, unit, done, moved, track, marching.verb)
    reached = done.charged and (not lost or meets_front(moved.block, play[done.charged].block))
    met = [] if troops_of(state, unit).wheeled else engage(play, unit.id, done.charged if reached else None)
    if move.charge:
        hurl_at_charge(play, unit.id, met)


def _run_the_gauntlet(play: Play, unit: Unit, done: March, marching: MovePlanner) -> int:
    """Takes any fire at the middle of a move, and returns how many poses of its track are then behind it."""
    state, steps = play.state, first_half(done.steps)
    if not (steps and watchers(state, unit)):
        return 0
    half = march(field_of(state, unit), unit.block, steps, marching.pace(state, unit), square=False)
    midway, after = (changed(state, [Put(unit.on(other.block))]) for other in (half, done))
    shots = called_shots(play, midway, after, unit.id, done.charged)
    if not shots:
        return 0
    play.tell(unit.side, "", Put(unit.on(half.block)), cues=[Marched(unit.id, half.track)])
    shoot_in_passing(play, shots)
    settle_fire(play, [unit.id])
    return len(half.track) - 1
