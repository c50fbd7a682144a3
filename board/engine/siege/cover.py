"""Shooting in a siege: who may, from where, past whom, and at what cover."""

import math
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from board.engine.assault.shelter import (
    height_of,
    roof_over,
    shelter_from_equipment,
    tower_outlines,
    why_no_shot_from_equipment,
)
from board.engine.siege import counters
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.geometry import Point, Pose, bearing, nearest_on_segment
from board.table.sight import Sight, SightRules, edges_in_arc, sight
from rules.siege.assault import ASSAULT
from rules.siege.equipment import EQUIPMENT, PieceKind
from rules.siege.numbers import NUMBERS
from rules.siege.shelter import Shelter


def sight_in(state: State, rules: SightRules) -> Sight:
    """Over the terrain, and any siege towers that stand on it."""
    return sight(state.survey, rules, tower_outlines(state))


def is_down(state: State, unit: Unit) -> bool:
    return unit.get(counters.DOWN) and state.level_of(unit) > 0


def is_at_work(state: State, unit: Unit) -> bool:
    work = unit.get(counters.AT_WORK)
    return work is not None and work.amount == state.clock.turn


def why_holding_fire(state: State, unit: Unit) -> str | None:
    """What in a siege keeps a unit from shooting."""
    if reason := state.equipment and why_no_shot_from_equipment(state, unit):
        return reason
    if state.survey.castle is None:
        return None
    if is_down(state, unit):
        return state.say(unit, "{name} {are} keeping down behind the battlements.")
    return state.say(unit, "{name} {are} at work in the breach.") if is_at_work(state, unit) else None


def why_out_of_sight(state: State, unit: Unit, target: Unit) -> str | None:
    if piece := roof_over(state, target):
        return f"{target.name} is hidden inside the {piece.kind}."
    if is_down(state, target) and height_of(state, unit) < state.level_of(target) and not unit.aloft:
        return state.say(target, "{name} {are} keeping down, and can't be seen from below.")
    return None


def shelter_of(state: State, shooter: Unit, target: Unit) -> Shelter:
    """What a castle's works, or siege equipment, give a target against one shooter."""
    if shooter.aloft or target.aloft:
        return Shelter.NONE
    equipped = shelter_from_equipment(state, shooter, target) if state.equipment else Shelter.NONE
    return max(equipped, _shelter_from_castle(state, shooter, target))


def _shelter_from_castle(state: State, shooter: Unit, target: Unit) -> Shelter:
    castle = state.survey.castle
    if castle is None:
        return Shelter.NONE
    start = shooter.block.centre
    if top := castle.top_under(target.block):
        if height_of(state, shooter) < top.level and not castle.is_inside(start):
            return Shelter.FULL if top.slits else Shelter.SOFT
        return Shelter.NONE
    line = shapely.LineString([start, target.block.centre])
    abatis = (castle.abatis_of(structure) for structure in castle.near(line) if structure.has_abatis)
    return max(
        (_behind(state, target, area) for area in abatis if area.intersects(line)), default=Shelter.NONE
    )


def _behind(state: State, target: Unit, abatis: BaseGeometry) -> Shelter:
    """An abatis is a mantlet for each full width of one. Those nearest have its whole shelter."""
    mantlet, reach = EQUIPMENT[PieceKind.MANTLET], ASSAULT.mantlet_reach
    places = mantlet.shelters * int(abatis.area / NUMBERS.abatis_depth / mantlet.width + 0.01)
    near = {
        unit.id: inches
        for unit in state.army(target.side)
        if not state.level_of(unit)
        and (inches := abatis.distance(shapely.Polygon(unit.block.frame.outline))) <= reach
    }
    if target.id not in near:
        return Shelter.NONE
    before = (
        state.units[name].figures for name in near if (near[name], name) <= (near[target.id], target.id)
    )
    return Shelter.FULL if sum(before) <= places else Shelter.SOFT


def could_block(state: State, other: Unit, shooter: Unit, target: Unit) -> bool:
    """Troops block a line only if they and both its ends are on one level."""
    if state.survey.castle is None:
        return True
    return len({height_of(state, unit) for unit in (other, shooter, target)}) == 1


def eyes_toward(state: State, unit: Unit, eyes: Sequence[Pose], target: Point) -> tuple[Pose, ...]:
    """A unit on a tower shoots all round: as many figures as usual, from the side nearest the target."""
    top = state.survey.castle and state.survey.castle.top_under(unit.block)
    if not top or top.is_wall:
        return tuple(eyes)
    places = sorted((base.centre for base in unit.block.bases), key=lambda place: math.dist(place, target))
    return tuple(Pose(*place, bearing(place, target)) for place in places[: len(eyes)])


def lobs_over_wall(state: State, unit: Unit, target: Unit, rules: SightRules) -> bool:
    """Whether a bow could reach a target over a wall: one that is far enough off, if a friend can see it."""
    castle, line = state.survey.castle, shapely.LineString([unit.block.centre, target.block.centre])
    if castle is None or not castle.masonry.intersects(line):
        return False
    crossed = castle.masonry & line
    if crossed.distance(
        shapely.Polygon(unit.block.frame.outline)
    ) <= NUMBERS.over_wall_gap and not state.level_of(unit):
        return False
    friends = (friend for friend in state.army(unit.side) if not why_out_of_sight(state, friend, target))
    eyes = [friend.block.pose.at(0, -0.1) for friend in friends if not is_down(state, friend)]
    return bool(eyes) and bool(sight(state.survey, rules).sees(target.block.centre, eyes).any())


def nearest_in_arc(eye: Pose, arc: float, target: Block) -> Point | None:
    """The nearest part of a target that is within an arc, seen or not."""
    points = (nearest_on_segment(eye.point, *edge) for edge in edges_in_arc(eye, arc, target))
    return min(points, key=lambda point: math.dist(point, eye.point), default=None)
