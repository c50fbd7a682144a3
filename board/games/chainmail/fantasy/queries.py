"""Reading the state in the supplement's terms, and the small changes that many abilities make."""

import math
from collections.abc import Callable, Iterator
from itertools import chain, count, pairwise
from string import ascii_uppercase

import shapely
from msgspec.structs import replace

from board.engine.events import Define, Marched, Put, Remove
from board.engine.movement.drag import obstacle_name
from board.engine.movement.leaping import STEP, landing
from board.engine.play import Play
from board.engine.state import State, Unit
from board.engine.visibility import view_of
from board.games.chainmail import counters, hooks
from board.games.chainmail.ground_costs import pace_for
from board.games.chainmail.mass.resolve.losses import fall_of
from board.games.chainmail.queries import standing, troops_of
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from board.table.contact import distance
from board.table.geometry import Point, Pose, along, bearing, between, direction, gap
from board.table.march import March, glide
from board.table.obstacles import Obstacles
from board.table.sides import Side
from rules import words
from rules.chainmail.troops import ChainmailTroop
from rules.fantasy.traits import CreatureTraits

DIVERTED = "have gone as far as they can"


def creature_traits_of(state: State, unit: Unit) -> CreatureTraits:
    return troops_of(state, unit).creature_traits


def worth(state: State, unit: Unit) -> float:
    """Of one figure, to a bot. What is conjured has no price, but is no less dangerous."""
    return troops_of(state, unit).cost or 25.0


def is_evil(state: State, unit: Unit) -> bool:
    """Those who may be either, and elementals, are what their army is."""
    nature = creature_traits_of(state, unit)
    if nature.alignment == "chaos":
        return True
    pliant = "chaos" in nature.alignment or nature.kin == "elemental"
    return pliant and state.get(counters.CHAOS.of(unit.side))


def within(state: State, unit: Unit, inches: float) -> Iterator[Unit]:
    """The other units, of either side."""
    near = (state.units[name] for name in state.base_index.within(unit.block.bounds(inches + 0.01)))
    return (
        other for other in near if other.id != unit.id and distance(unit.block, other.block) <= inches + 1e-6
    )


def inches_to(block: Block, point: Point) -> float:
    return min(gap((point,), outline) for outline in block.outlines)


def near_ground(state: State, point: Point, kinds: frozenset[str], inches: float) -> bool:
    return bool(shapely.dwithin(state.survey.area(kinds), shapely.Point(point), inches))


def unit_at(state: State, point: Point, side: Side) -> Unit | None:
    """The nearest within an inch, of those that a side can see."""
    x, y = point
    near = (state.units[name] for name in state.base_index.within((x - 1, y - 1, x + 1, y + 1)))
    seen = [unit for unit in near if unit.side is side or not unit.hidden]
    spot = shapely.Point(point)
    return min(seen, key=lambda unit: spot.distance(shapely.Polygon(unit.block.frame.outline)), default=None)


def nearest_enemy(state: State, unit: Unit) -> Unit | None:
    return min(
        state.enemies(unit), key=lambda enemy: math.dist(enemy.block.centre, unit.block.centre), default=None
    )


def recruit(state: State, side: Side, troops: ChainmailTroop, block: Block) -> tuple[Define, Unit]:
    """A unit that magic brings, numbered and named as one from the army list would be."""
    taken, turn = {*state.units, *(other.name for other in state.army(side))}, state.clock.turn
    marks = chain(["", *(f" {letter}" for letter in ascii_uppercase[1:])], (f" {n}" for n in count(1)))
    stem = f"{side.label} {troops.unit_name}"
    rivals = troops.unit_name, f"{side.other.label} {troops.unit_name}"
    if not any(
        unit.name.startswith(stem if unit.side is side else rivals)
        for unit in view_of(state, side).units.values()
    ):
        stem = troops.unit_name
    name = next(stem + mark for mark in marks if stem + mark not in taken)
    ids = (f"{side}-{1000 * turn + number}" for number in count(1))
    key = next(key for key in ids if key not in taken and not state.get(counters.id_taken(key)))
    unit = Unit(key, side, name, troops.name, block.figures, block)
    monstrous = not scale_of(state).formation.has_ranks and (
        troops.creature_traits.fantastic or not troops.creature_traits.kit
    )
    return Define(troops.name, troops), unit.set(counters.LIFE, troops.hits_to_kill if monstrous else 0)


def bring_in(play: Play, define: Define, unit: Unit, headline: str) -> None:
    play.set(counters.id_taken(unit.id), True)
    play.tell(unit.side, headline, define, Put(unit))


def banish(play: Play, unit: Unit, headline: str, outcome: str = "") -> None:
    play.tell(unit.side, headline, Remove(unit.id), outcome=outcome, cues=fall_of(unit), secret=unit.hidden)
    scale_of(play.state).part(play)


def drive_back(play: Play, unit: Unit, source: Point, moves: float = 1.0, verb: str = "fall back") -> None:
    """Straight away from a point, without turning."""
    state, scale = play.state, scale_of(play.state)
    if not standing(unit):
        return
    field, way = scale.field(state, unit), direction(bearing(source, unit.block.centre))
    troops, outcome = troops_of(state, unit), ""
    inches = (
        moves
        * (troops.creature_traits.fly if unit.aloft or not troops.move else troops.move)
        * hooks.speed_of(state, unit)
    )
    if unit.aloft or not troops.move:
        goal = along(unit.block.centre, way, inches)
        block = landing(field, unit.block, goal, inches, unit.block.pose.heading) or unit.block
    else:
        done = glide(field, March(unit.block), way, inches, pace_for(state, unit, inches))
        block, outcome = (
            done.block,
            f"stopped by {obstacle_name(state, done.obstacle)}" if done.obstacle else "",
        )
    gone = words.inches(math.dist(block.centre, unit.block.centre))
    moved = replace(unit, block=block).set(counters.DRIVEN, True).set(counters.MOVED, True)
    cues = [Marched(unit.id, (unit.block.pose, block.pose))]
    play.tell(
        unit.side, play.state.subject(unit).does(f"{verb} {gone}"), Put(moved), outcome=outcome, cues=cues
    )
    scale.part(play)


def cut_short(
    state: State, unit: Unit, done: March, forbidden: Callable[[Block], bool], why: str
) -> tuple[March, str] | None:
    """A move as far as it goes before it comes to a place that is forbidden; None if it comes to none."""
    field, track = scale_of(state).field(state, unit), [unit.block.pose]
    for start, end in pairwise((unit.block.pose, *done.track)):
        steps = max(1, math.ceil(math.dist(start.point, end.point) / STEP))
        for step in range(1, steps + 1):
            block = done.block.at(Pose(*between(start.point, end.point, step / steps), end.heading))
            if forbidden(block):
                return March(done.block.at(track[-1]) if track[1:] else unit.block, track=tuple(track)), why
            if field.fits(block):
                track.append(block.pose)
    return None


def vacancy(state: State, side: Side, troops: ChainmailTroop) -> Obstacles:
    """The table as a side's newcomer finds it."""
    return state.field_for(side, "", scale_of(state).barred(troops))
