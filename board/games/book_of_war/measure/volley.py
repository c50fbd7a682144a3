"""Measuring a volley, figure by figure: range, arc, sight and who is in the way."""

import math
from typing import NamedTuple

from board.engine.assault.shelter import most_shooters
from board.engine.movement.drag import ground_name
from board.engine.orders import Refusal
from board.engine.siege.cover import (
    could_block,
    eyes_toward,
    shelter_of,
    sight_in,
    why_holding_fire,
    why_out_of_sight,
)
from board.engine.state import State, Unit
from board.games.book_of_war import counters
from board.games.book_of_war.queries import (
    SIGHT,
    body_of,
    does,
    going_of,
    height_of,
    hurried,
    member_body,
    members,
    move_of,
    troops_of,
    weather_of,
)
from board.table.contact import distance
from board.table.geometry import Point, Pose, bounds_of
from board.table.sight import edges_in_arc
from rules import words
from rules.book_of_war import attack, modifiers
from rules.book_of_war.attack import AttackDice, FigureShot
from rules.book_of_war.numbers import NUMBERS
from rules.siege.shelter import Shelter


class MeasuredVolley(NamedTuple):
    blows: list[AttackDice]
    flights: tuple[tuple[Point, Point], ...]


class _NoLineOfFire(NamedTuple):
    """The text of a refusal. It is worked out only if it is read, since that takes a second look."""

    state: State
    member: Unit
    target: Unit
    eyes: tuple[Pose, ...]
    longest: float

    def __str__(self) -> str:
        state, member, target, eyes, longest = self
        if not any(edges_in_arc(eye, NUMBERS.arc, target.block) for eye in eyes):
            return does(
                state, target, f"are outside the arc: {NUMBERS.arc:g}° either side of straight ahead."
            )
        beyond = any(
            math.dist(eye.point, corner) > longest for eye in eyes for corner in target.block.corners
        )
        if beyond and any(sight_in(state, SIGHT).nearest_seen(eyes, NUMBERS.arc, math.inf, target.block)):
            text = "Every part of {} that {name} can see in {their} arc is out of range."
            return state.say(member, text, target.name)
        return f"{member.name} can't see {target.name}: the terrain is in the way."


def eyes_of(state: State, unit: Unit, member: Unit) -> tuple[Pose, ...]:
    """The front of each base in the ranks that shoot. A leader shoots from the middle of the front."""
    block, ranks = unit.block, troops_of(state, unit).edition.shooting_ranks
    if member.id != unit.id:
        return (block.pose,)
    return tuple(
        base.pose for base in block.bases[: min(block.in_ranks, block.files * (ranks or block.ranks))]
    )


def longest_shot(state: State, unit: Unit) -> float:
    return attack.longest_shot(troops_of(state, unit), state.setup.options["extreme_range"] == "on")


def why_no_shot(state: State, unit: Unit, member: Unit) -> str | None:
    """Why a unit, or its leader, can shoot at nothing at all just now."""
    troops, weather = troops_of(state, member), weather_of(state)
    if not troops.rate:
        return does(state, member, "have no missiles, and must be in contact to attack.")
    if member.get(counters.ATTACKED):
        return does(state, member, "have already attacked this turn.")
    if state.foes(unit):
        return does(state, member, "are in melee, and can't shoot.")
    if reason := why_holding_fire(state, unit):
        return reason
    if weather.stops_shooting:
        return f"Nobody can shoot in a {weather.name}."
    if modifiers.weather_stops_shot(troops, weather):
        return f"{member.name} can't shoot in the {weather.name}."
    if hurried(state, unit, member):
        half = words.inches(move_of(state, member) / 2)
        return does(state, member, f"have moved more than half ({half}), and can't shoot.")
    if not (going := going_of(state, unit)).shooting:
        return f"{member.name} can't shoot from inside {ground_name(going.kind)}."
    return None


def measure_volley(state: State, unit: Unit, target: Unit) -> MeasuredVolley:
    """The shots of a unit and of its leader. It is refused only if neither has one."""
    volleys, refusals = [], []
    for member in [other for other in members(unit) if troops_of(state, other).rate] or [unit]:
        try:
            volleys.append(_volley(state, unit, member, target))
        except Refusal as refusal:
            refusals.append(refusal)
    if not volleys:
        raise refusals[0]
    return MeasuredVolley(
        [blow for volley in volleys for blow in volley.blows], sum((volley.flights for volley in volleys), ())
    )


def _volley(state: State, unit: Unit, member: Unit, target: Unit) -> MeasuredVolley:
    if reason := why_no_shot(state, unit, member):
        raise Refusal(reason)
    if state.foes(target):
        raise Refusal(does(state, target, "are in melee, and can't be shot at."))
    if proof := modifiers.warded(troops_of(state, member), troops_of(state, target)):
        raise Refusal(does(state, target, f"{proof}."))
    if reason := why_out_of_sight(state, unit, target):
        raise Refusal(reason)
    if (shelter := shelter_of(state, unit, target)) is Shelter.FULL:
        raise Refusal(does(state, target, "are in full cover, and can't be shot."))
    longest, inches = longest_shot(state, member), distance(unit.block, target.block)
    if inches > longest + 1e-6:
        away = words.inches_against(inches, longest)
        their_range = does(state, member, f"shoot {words.inches(longest)}")
        raise Refusal(does(state, target, f"are out of range: {away} away, and {their_range}."))
    eyes = eyes_toward(state, unit, eyes_of(state, unit, member), target.block.centre)
    marks = sight_in(state, SIGHT).nearest_seen(eyes, NUMBERS.arc, longest, target.block)
    flights = tuple((eye.point, mark) for eye, mark in zip(eyes, marks, strict=True) if mark)
    if not flights:
        raise Refusal(_NoLineOfFire(state, member, target, eyes, longest))
    clear = {*state.base_index.within(bounds_of(sum(flights, ())))} <= {unit.id, target.id}
    flights = flights[: most_shooters(state, unit)]
    shots = [
        FigureShot(math.dist(*flight)) if clear else _shot(state, unit, target, flight) for flight in flights
    ]
    shooters, moved = member_body(state, unit, member), unit.spent + member.spent > 0
    blows = attack.volley(
        shooters, body_of(state, target), shots, moved, weather_of(state), covered=bool(shelter)
    )
    if not blows:
        why = "have moved" if moved else "are shooting into cover"
        raise Refusal(does(state, member, f"{why}, and half of one die is none."))
    return MeasuredVolley(blows, flights)


def _shot(state: State, unit: Unit, target: Unit, flight: tuple[Point, Point]) -> FigureShot:
    between = [
        state.units[name] for name in state.base_index.across(*flight) if name not in (unit.id, target.id)
    ]
    between = [other for other in between if not (other.hidden or troops_of(state, other).solo)]
    between = [other for other in between if could_block(state, other, unit, target)]
    friends = [other for other in between if other.side is unit.side]
    enemies = [other for other in between if other.side is target.side]
    # A unit in melee cannot be shot at, so it takes no dice as a screen.
    gaps = {other.id: distance(other.block, target.block) for other in enemies if not state.foes(other)}
    screens = sorted((name for name in gaps if gaps[name] <= NUMBERS.screen_gap), key=gaps.__getitem__)
    return FigureShot(
        inches=math.dist(*flight),
        overhead=any(height_of(state, friend) >= height_of(state, unit) for friend in friends),
        past_enemy=len(enemies) > len(screens),
        screen=body_of(state, state.units[screens[0]]) if screens else None,
    )
