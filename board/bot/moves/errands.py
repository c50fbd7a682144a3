"""Where the captain sends each unit for the sake of a scenario, and how much that counts beside fighting."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from board.bot.moves.missions import is_named, places_for, way_out
from board.bot.moves.search import hiding_place
from board.bot.patience import strength_of
from board.engine.state import Objective, State, Unit
from board.engine.victory import open_exits, places_to_hold, stands_on, turns_held
from board.table.geometry import Point, between
from board.table.sides import Side

DENYING, INDECISIVE = 0.6, 0.6
"""What an objective counts for if it is the enemy's, and if the battle can be won without it."""
LAST_DITCH = 3.0
"""What a place counts for if the enemy would win by holding it. A castle has its own plan of defence."""
HOLDERS, SUPPORTING = 0.15, 0.15
"""The share of an army's points that must go to a place; and, where the battle can be won without the
place, what it counts for with the others."""
SHOOTERS_DELAY = 0.5
"""Shooters are taken to be so many moves further from a place, so that others go before them."""
URGENT = 16.0
"""What a place counts for once the enemy needs only one more turn on it."""
HEADING_OFF = 0.3
"""What it counts for to stand between an enemy and his exit."""
MATCH = 0.9
"""With so many times the enemy's points, an army beats him before it makes for its exit."""
SLOWNESS, SPARE_TURNS = 2.0, 2
"""It allows so many times the turns that a straight march to the exit would take, and so many more."""


class Errand(NamedTuple):
    weight: float
    at: Point
    radius: float
    why: str
    """Such as "make for the hill"."""


def errands_of(view: State, side: Side) -> dict[str, Errand]:
    """By unit. One that has none is free to fight."""
    found: dict[str, Errand] = {}
    if view.setup.objectives:
        bound: dict[Objective | None, list[Unit]] = defaultdict(list)
        for unit in view.army(side):
            bound[_nearest_place(view, unit)].append(unit)
        for place, units in bound.items():
            found.update(_to_place(view, place, units) if place else _heading_off(view, side, units))
    if not view.army(side.other):
        for unit in (unit for unit in view.army(side) if unit.id not in found):
            found[unit.id] = Errand(1.0, hiding_place(view, unit), 1.0, "search for the enemy")
    return found


def _nearest_place(view: State, unit: Unit) -> Objective | None:
    """Of two that are as near, its own side's."""
    return min(
        places_for(view, unit),
        key=lambda place: (
            math.dist(place.at, unit.block.centre) - place.radius,
            place.side is not unit.side,
        ),
        default=None,
    )


def _moves_to(view: State, unit: Unit, at: Point) -> float:
    return math.dist(unit.block.centre, at) / max(1.0, view.troop(unit).move)


def _unrouted(units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if not unit.routed]


def _to_place(view: State, place: Objective, units: list[Unit]) -> Iterator[tuple[str, Errand]]:
    side, decisive = units[0].side, view.setup.victory == "objective"
    to_hold = place.kind == "hold" and not view.survey.castle
    denying = LAST_DITCH if decisive and to_hold else DENYING
    weight = (1 if place.side is side else denying) * (1 if decisive else INDECISIVE)
    holders = _holders(view, place, units) if to_hold else set()
    enemy_moves = _enemy_to_beat(view, side, place.at) if place.kind == "exit" else math.inf
    for unit in units:
        if _fights_first(view, _moves_to(view, unit, place.at), enemy_moves):
            continue
        share = 1.0
        if unit.id in holders:
            share = _urgency(view, side, place)
        elif to_hold and not decisive:
            share = SUPPORTING
        yield unit.id, Errand(weight * share, place.at, place.radius, _why(unit, place))


def _why(unit: Unit, place: Objective) -> str:
    if place.unit and place.side is not unit.side:
        return f"guard {place.name}"
    return f"{'hold' if place.kind == 'hold' and stands_on(unit, place) else 'make for'} {place.name}"


def _holders(view: State, place: Objective, units: list[Unit]) -> set[str]:
    """Those who could be there soonest. One is enough to hold it, and the rest have a battle to win."""

    def lateness(unit: Unit) -> float:
        return _moves_to(view, unit, place.at) + SHOOTERS_DELAY * bool(view.troop(unit).range)

    units = _unrouted(units)
    able = (unit for unit in units if stands_on(unit, place) or not view.foes(unit))
    found, wanted = set[str](), HOLDERS * strength_of(view, units)
    for unit in sorted(able, key=lateness):
        found.add(unit.id)
        if (wanted := wanted - strength_of(view, [unit])) <= 0:
            break
    return found


def _urgency(view: State, side: Side, place: Objective) -> float:
    """From 1 to `URGENT`, as the enemy counts his turns on a place."""
    theirs = (other for other in places_to_hold(view) if other.side is not side and other.at == place.at)
    counted = max((turns_held(view, other) / max(1, other.turns - 1) for other in theirs), default=0.0)
    return math.pow(URGENT, counted)


def _enemy_to_beat(view: State, side: Side, exit_at: Point) -> float:
    """The moves from an exit of the nearest free enemy; infinite if the army is weaker, or guards someone."""
    own, enemies = view.army(side), _unrouted(view.army(side.other))
    weaker = strength_of(view, _unrouted(own)) < MATCH * strength_of(view, enemies)
    if weaker or any(is_named(view, friend) for friend in own):
        return math.inf
    return min(
        (_moves_to(view, enemy, exit_at) for enemy in enemies if not view.foes(enemy)), default=math.inf
    )


def _fights_first(view: State, moves: float, enemy_moves: float) -> bool:
    """An army that marches past an equal is caught in the flank. A unit runs if it is late, or clear."""
    late = view.clock.turn + SLOWNESS * moves + SPARE_TURNS >= view.setup.turn_limit
    return enemy_moves <= moves + 1 and not late


def _heading_off(view: State, side: Side, units: list[Unit]) -> Iterator[tuple[str, Errand]]:
    """All but shooters make for where the nearest free enemy would be after a move toward his exit."""
    way = next((way for way in open_exits(view) if way.side is not side), None)
    enemies = _unrouted(view.army(side.other))
    runners = [enemy for enemy in enemies if not view.foes(enemy)] or enemies
    if not (way and runners):
        return
    for unit in (unit for unit in units if not view.troop(unit).range):
        runner = min(runners, key=lambda enemy: math.dist(enemy.block.centre, unit.block.centre))
        start, end = runner.block.centre, way_out(view, runner, way)
        ahead = 1 / max(1.0, _moves_to(view, runner, end))
        yield unit.id, Errand(HEADING_OFF, between(start, end, ahead), 1.0, f"head off {runner.name}")
