"""Falling back, retreat and rout as they are carried out on the table, and rallying afterwards."""

from collections import Counter
from dataclasses import replace as amended
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.counters import Labelled
from board.engine.events import Marched, Put
from board.engine.movement.collisions import reveal_if_hidden
from board.engine.movement.drag import obstacle_name
from board.engine.movement.engagements import close_up, fighters, release
from board.engine.orders import Command, Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.counters import FlightKind
from board.games.chainmail.ground_costs import barred, field_of, pace_for
from board.games.chainmail.mass.captives import escape
from board.games.chainmail.mass.resolve.losses import present, remove, surrender
from board.games.chainmail.queries import body_of, historical, nearest_enemies, troops_of
from board.games.chainmail.written.option import RUN_ON, dictate
from board.table.base_index import BaseIndex
from board.table.block import Arc, Block
from board.table.geometry import bearing, direction, turn_between
from board.table.march import March, glide
from board.table.obstacles import EDGE, Obstacles
from board.table.slipping import Leeway, flee_straight
from rules import words
from rules.chainmail import morale
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.post_melee import ROUT

BACK_OFF = 0.25
"""Inches by which a retreat that would end among open-order friends is shortened, until it does not."""
LEEWAY = Leeway(NUMBERS.flight_slip, NUMBERS.flight_edge_angle)
REFORMING = "are re-forming"
FLEEING = counters.FLIGHTS, counters.FLIGHT_LENGTH
INTERRUPTED = counters.CHANGING, counters.TURNED, counters.REFORMED, counters.RALLIED


def pressed_side(state: State, unit: Unit) -> Arc | None:
    """The side on which most of a unit's ranks are in melee. Figures that lap round it do not count."""
    sides = Counter(
        touch.enemy_side
        for foe in state.foes(unit)
        for touch in fighters(state, foe, unit)
        if touch.figure < foe.block.in_ranks
    )
    return sides.most_common(1)[0][0] if sides else None


def way_back(state: State, unit: Unit) -> float:
    """The heading directly away from the enemy. A unit already in flight goes on as it was going."""
    side = pressed_side(state, unit) or (Arc.REAR if unit.routed else Arc.FRONT)
    return unit.block.pose.heading + side.degrees + 180


def _in_ranks(field: Obstacles, block: Block, side: Arc = Arc.FRONT) -> Block:
    """With its lapping figures called in, and turned to one side, as far as there is room."""
    for whole in block.unlapped(), replace(block, laps=()):
        turned = whole if side is Arc.FRONT else whole.faced(side)
        nudged = turned.at(turned.pose.shifted(0, turned.base[1]))
        if found := next(filter(field.fits, (turned, nudged, whole)), None):
            return found
    return block


def _driven(unit: Unit, block: Block) -> Unit:
    return unit.on(block).without(*INTERRUPTED).set(counters.MOVED, True).set(counters.DRIVEN, True)


def fall_back(play: Play, unit: Unit, inches: float, heading: float, verb: str = "fall back") -> None:
    state, field = play.state, field_of(play.state, unit)
    block = _in_ranks(field, unit.block)
    pace = pace_for(state, unit, inches)
    done = glide(field, March(block, track=(block.pose,)), direction(heading), inches, pace)
    play.tell(
        unit.side,
        state.subject(unit).does(f"{verb} {words.inches(done.inches)}"),
        Put(_driven(unit, done.block)),
        outcome=f"stopped by {obstacle_name(state, done.obstacle)}" if done.obstacle else "in good order",
        cues=[Marched(unit.id, done.track)],
    )
    reveal_if_hidden(play, done.obstacle and done.obstacle.block)
    release(play, barred)


class Fleeing(NamedTuple):
    """The terms of one flight."""

    moves: float
    inches: float
    heading: float
    rout: bool


def way_of_flight(state: State, unit: Unit, flight: Fleeing) -> March:
    """As far as the first thing that it meets."""
    _, inches, heading, rout = flight
    field = state.field(unit, barred(state.troop(unit)))
    field = amended(
        field, enemies=frozenset(enemy.id for enemy in state.army(unit.side.other))
    )  # the hidden too
    side = Arc.at(heading - unit.block.pose.heading)
    block, way, pace = _in_ranks(field, unit.block, side), direction(heading), pace_for(state, unit, inches)
    loose = {other.id for other in state.army(unit.side) if other.block.spread and not rout}
    solid = {name: other for name, other in field.base_index.blocks.items() if name not in loose}
    through = amended(field, base_index=BaseIndex(solid)) if loose else field
    start = March(block, track=(block.pose,))
    done = flee_straight(through, start, way, inches, pace, LEEWAY)
    while loose and done.obstacle != EDGE and done.inches and not field.fits(done.block):
        done = flee_straight(through, start, way, max(0.0, done.inches - BACK_OFF), pace, LEEWAY)
    return replace(done, block=_in_ranks(field, done.block, Arc.at(heading - done.block.pose.heading)))


def _terms(state: State, unit: Unit, moves: float, heading: float, rout: bool) -> Fleeing:
    """A unit that has fled before repeats its first flight."""
    if earlier := unit.get(counters.FLIGHTS):
        moves, rout = unit.get(counters.FLIGHT_LENGTH), rout or earlier.label is FlightKind.ROUT
    return Fleeing(moves, moves * troops_of(state, unit).move, heading, rout)


def next_flight(state: State, unit: Unit) -> Fleeing:
    """A unit that the referee has routed has no first flight to repeat, and makes a rout's."""
    return _terms(state, unit, ROUT.moves_back, way_back(state, unit), rout=not unit.has(counters.FLIGHTS))


def flee(play: Play, unit: Unit, moves: float, heading: float, rout: bool) -> None:
    """One flight."""
    flight = _terms(play.state, unit, moves, heading, rout)
    if begin_flight(play, unit, flight):
        run(play, unit, flight)


def begin_flight(play: Play, unit: Unit, flight: Fleeing) -> bool:
    """Counts a flight. Returns False if it is one too many, and the unit is gone."""
    flights = _flights_made(unit) + 1
    if flights >= morale.LAST_FLIGHT:
        remove(play, unit, play.state.say(unit, "{name} {scatter} for good"))
        return False
    play.put(_fleeing(unit, flight.moves, flight.rout, flights))
    return True


def run(play: Play, unit: Unit, flight: Fleeing) -> None:
    """Carries out a flight that has been counted."""
    inches, swept = flight.inches, {unit.id}
    while inches > 0 and unit.id in play.state.units:
        inches = _leg(play, play[unit.id], flight._replace(inches=inches), swept)
    if unit.id in play.state.units and play[unit.id].has(counters.PRISONERS):
        escape(play, play[unit.id].on(unit.block))  # from where it stood


def _fleeing(unit: Unit, moves: float, rout: bool, flights: int) -> Unit:
    kind = FlightKind.ROUT if rout else FlightKind.RETREAT
    fled = unit.set(counters.FLIGHTS, Labelled(kind, flights)).set(counters.FLED, True)
    return replace(fled.set(counters.FLIGHT_LENGTH, moves), routed=True)


def _flights_made(unit: Unit) -> int:
    flights = unit.get(counters.FLIGHTS)
    return flights.amount if flights else 0


def _leg(play: Play, unit: Unit, flight: Fleeing, swept: set[str]) -> float:
    """Runs until something is met, and returns the inches that are left to run."""
    state, (_, inches, heading, rout) = play.state, flight
    done = way_of_flight(state, unit, flight)
    met = state.units.get((done.obstacle and done.obstacle.block) or "")
    verb, cues = "rout" if rout else "retreat", [Marched(unit.id, done.track)]
    if done.obstacle == EDGE:
        remove(play, unit, state.subject(unit).does(f"{verb} off the table"), cues=cues)
        return 0
    if done.obstacle and not (met and met.side is unit.side):
        headline = state.subject(unit).does(f"{verb} into {obstacle_name(state, done.obstacle)}")
        if historical(state, unit, "religious"):
            remove(play, unit, headline, state.say(unit, "{they} {die} where {they} {stand}"), cues)
        else:
            surrender(play, unit, headline, state.say(unit, "{they} {surrender}"), cues)
        reveal_if_hidden(play, done.obstacle.block)
        return 0
    outcome = (
        play.state.say(unit, "{they} {run} into {}", met.name)
        if met
        else play.state.say(unit, "{they} must rally")
    )
    deed = f"{verb} {words.inches(done.inches)}" if round(done.inches, 1) else f"try to {verb}"
    headline = state.subject(unit).does(deed)
    play.tell(unit.side, headline, Put(_driven(unit, done.block)), outcome=outcome, cues=cues)
    release(play, barred)
    if met and met.hidden:
        reveal_if_hidden(play, met.id)
        met = play[met.id]
    if met and rout and met.id not in swept and not (met.routed and met.get(counters.FLED)):
        swept.add(met.id)
        flee(play, play[met.id], ROUT.moves_back, heading, rout=True)
        return inches - done.cost
    if met and not met.routed and not play.state.foes(met):
        shaken = _fleeing(play[met.id], unit.get(counters.FLIGHT_LENGTH), False, 1).without(*INTERRUPTED)
        play.tell(
            met.side,
            play.state.say(met, "{name} {are} thrown into disorder"),
            Put(shaken),
            outcome=state.say(met, "{they} must rally"),
        )
    return 0


def flee_again(play: Play, unit: Unit) -> None:
    flight = next_flight(play.state, unit)
    flee(play, unit, flight.moves, flight.heading, flight.rout)


def check_may_run_on(state: State, unit: Unit) -> None:
    """Refuses a unit that can't flee again by choice."""
    if state.foes(unit):
        raise Refusal(state.say(unit, "{name} {have} been caught, and must roll to rally."))
    if not unit.routed:
        raise Refusal(state.say(unit, "{name} {are} not fleeing."))
    if unit.get(counters.FLED):
        raise Refusal(state.say(unit, "{name} {have} already fled this turn."))


def _turned_to_fight(state: State, unit: Unit, field: Obstacles) -> Block:
    """Facing those who press it, or else the nearest enemy, as far as there is room."""
    block = unit.block
    if side := pressed_side(state, unit):
        return _in_ranks(field, block, side)
    if enemies := nearest_enemies(state, unit):
        turn = turn_between(block.pose.heading, bearing(block.centre, enemies[0].block.centre))
        return field.first_free(map(block.spun, (turn, 180 if abs(turn) > 90 else 0))) or block
    return block


def rally(play: Play, unit: Unit, headline: str, outcome: str = "", halted: bool = False) -> None:
    state = play.state
    side, block = pressed_side(state, unit), _turned_to_fight(state, unit, field_of(state, unit))
    rallied = replace(unit.without(*FLEEING), routed=False, block=block)
    rallied = rallied.set(counters.RALLIED, side is None)
    if halted:
        rallied = rallied.set(counters.HALTED, REFORMING)
    play.tell(unit.side, headline, Put(rallied), outcome=outcome)
    close_up(play, unit.id, barred)


def roll_to_rally(play: Play) -> None:
    """At the start of a turn, for those that have fled more than once."""
    for unit in present(play, play.state.units):
        flights = _flights_made(unit)
        if unit.routed and flights > 1 and not unit.get(counters.FLED):
            headline = play.state.say(unit, "{name} {try} to rally")
            if play.run(morale.rallies(body_of(play.state, unit), flights)):
                rally(
                    play,
                    unit,
                    headline,
                    play.state.say(unit, "{they} {rally}, and {spend} the turn re-forming"),
                    halted=True,
                )
            else:
                play.tell(unit.side, headline, outcome=play.state.say(unit, "{they} {run} on"))
                if play.state.foes(unit) or not dictate(play, unit, Command(unit.id, RUN_ON)):
                    flee_again(play, unit)


def rally_the_unmolested(play: Play) -> None:
    """At the end of a turn, for those that have stood through it."""
    for unit in present(play, play.state.units):
        if unit.routed and not unit.get(counters.FLED):
            rally(
                play,
                unit,
                play.state.say(unit, "{name} {rally}"),
                play.state.say(unit, "{they} {were} left alone for a turn"),
            )
