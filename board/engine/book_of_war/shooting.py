"""Measuring a volley, figure by figure: range, arc, sight and who is in the way."""

import math
from typing import NamedTuple

from board.engine.book_of_war.situation import SIGHT, body_of, going_of, height_of, troops_of, weather_of
from board.engine.handling import ground_name
from board.engine.orders import Refusal
from board.engine.state import State, Unit
from board.table.contact import distance
from board.table.geometry import Point, Pose
from board.table.sight import edges_in_arc, sight
from rules import words
from rules.book_of_war import attack
from rules.book_of_war.attack import Blow, Shot
from rules.book_of_war.numbers import NUMBERS


class Volley(NamedTuple):
    blows: list[Blow]
    flights: tuple[tuple[Point, Point], ...]


def eyes_of(unit: Unit) -> tuple[Pose, ...]:
    """The front of each base in the ranks that shoot."""
    block = unit.block
    return tuple(base.pose for base in block.bases[: min(block.in_ranks, block.files * 2)])


def longest_shot(state: State, unit: Unit) -> float:
    return attack.longest_shot(troops_of(state, unit), state.setup.options["extreme_range"] == "on")


def why_no_shot(state: State, unit: Unit) -> str | None:
    """Why a unit can shoot at nothing at all just now."""
    troops, weather = troops_of(state, unit), weather_of(state)
    if not troops.rate:
        return f"{unit.name} have no missiles, and must be in contact to attack."
    if state.foes(unit):
        return f"{unit.name} are in melee, and can't shoot."
    if weather.bad:
        return f"Nobody can shoot in a {weather.name}."
    if unit.spent > troops.move / 2 + 1e-6:
        return f"{unit.name} have moved more than half ({words.inches(troops.move / 2)}), and can't shoot."
    if not (going := going_of(state, unit)).shooting:
        return f"{unit.name} can't shoot from inside {ground_name(going.kind)}."
    return None


def measure_volley(state: State, unit: Unit, target: Unit) -> Volley:
    if reason := why_no_shot(state, unit):
        raise Refusal(reason)
    if state.foes(target):
        raise Refusal(f"{target.name} are in melee, and can't be shot at.")
    longest, inches = longest_shot(state, unit), distance(unit.block, target.block)
    if inches > longest + 1e-6:
        away, most = words.inches(inches), words.inches(longest)
        raise Refusal(f"{target.name} are out of range: {away} away, and {unit.name} shoot {most}.")
    eyes, looking = eyes_of(unit), sight(state.survey, SIGHT)
    marks = [looking.nearest_seen(eye, NUMBERS.arc, longest, target.block) for eye in eyes]
    flights = tuple((eye.point, mark) for eye, mark in zip(eyes, marks, strict=True) if mark)
    if not flights:
        if not any(edges_in_arc(eye, NUMBERS.arc, target.block) for eye in eyes):
            raise Refusal(
                f"{target.name} are outside the arc: {NUMBERS.arc:g}° either side of straight ahead."
            )
        if any(looking.nearest_seen(eye, NUMBERS.arc, math.inf, target.block) for eye in eyes):
            raise Refusal(
                f"Every part of {target.name} that {unit.name} can see in their arc is out of range."
            )
        raise Refusal(f"{unit.name} can't see {target.name}: the terrain is in the way.")
    shots = [_shot(state, unit, target, flight) for flight in flights]
    blows = attack.volley(
        body_of(state, unit), body_of(state, target), shots, unit.spent > 0, weather_of(state)
    )
    if not blows:
        raise Refusal(f"{unit.name} have moved, and half of one die is none.")
    return Volley(blows, flights)


def _shot(state: State, unit: Unit, target: Unit, flight: tuple[Point, Point]) -> Shot:
    between = [state.units[name] for name in state.crowd.across(*flight) if name not in (unit.id, target.id)]
    friends = [other for other in between if other.side is unit.side]
    enemies = [other for other in between if other.side is target.side]
    # A unit in melee cannot be shot at, so it takes no dice as a screen.
    gaps = {other.id: distance(other.block, target.block) for other in enemies if not state.foes(other)}
    screens = sorted((name for name in gaps if gaps[name] <= NUMBERS.screen_gap), key=gaps.__getitem__)
    return Shot(
        inches=math.dist(*flight),
        overhead=any(height_of(state, friend) >= height_of(state, unit) for friend in friends),
        past_enemy=len(enemies) > len(screens),
        screen=body_of(state, state.units[screens[0]]) if screens else None,
    )
