"""A unit in ranks that is dragged onto a wall or a gate marches up against it, square if it can."""

from collections.abc import Iterator

from board.engine.assault.approach import PRESSING, place_at
from board.engine.games import referee_of
from board.engine.movement.drag import DragPlan
from board.engine.movement.planning import MovePlanner, nearest_enemy
from board.engine.state import State, Unit
from board.table.castle.structure import WallFace
from board.table.exact_ways import got_there, march_to
from board.table.geometry import Point, gap, turn_between
from board.table.march import Go, March, march
from board.table.route import plan_move
from board.table.terrain import Ground

NUDGES = 0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0
"""Inches along a wall to try, for a place that is free."""
MOST_SLANT, NEAR_ENOUGH = 10, 2.0
"""Degrees from square, and inches from the place that was meant."""


def _ways(state: State, unit: Unit, planner: MovePlanner, face: WallFace, point: Point) -> Iterator[March]:
    """The plainest first."""
    field, block, pace = planner.field(state, unit).known, unit.block, planner.pace(state, unit)
    wanted = place_at(face, point, block.width)
    goal = field.first_free(block.at(wanted.shifted(nudge, 0)) for nudge in NUDGES)
    straight = march(field, block, [Go(pace.left + 1)], pace)
    if abs(wanted.local(straight.block.pose.point)[0]) <= NEAR_ENOUGH:
        yield straight
    if goal:
        for standoff in 0.0, block.width / 4, block.width / 2:  # room for the last wheel
            lined_up = march_to(field, block, goal.pose.shifted(0, -standoff), pace)
            if lined_up and got_there(lined_up):
                yield march(field, block, [*lined_up.steps, Go(standoff + PRESSING)], pace)
        yield plan_move(field, block, goal.pose.at(0, PRESSING), pace)


def _what_next(state: State, unit: Unit, face: WallFace) -> str:
    structure = face.structure
    if face.inner and structure.kind is Ground.GATE:
        return f"Up to {structure.name}, to work it next turn"
    climbs = face.inner and state.troop(unit).man_sized and not state.troop(unit).crew
    return f"Up to {structure.name}, to go up next turn" if climbs else f"Up to {structure.name}"


def march_up_to_wall(state: State, unit: Unit, planner: MovePlanner, point: Point) -> DragPlan | None:
    """None if that is not what a drag means, or the unit can't get there in this move."""
    castle = state.survey.castle
    structure = castle.structure_at(point) if castle and not state.setup.terrain.single_figures else None
    if not (castle and structure and structure.stands) or state.level_of(unit):
        return None
    if unit.aloft or referee_of(state).flying_reach(state, unit):
        return None
    if planner.why_fixed(state, unit) or nearest_enemy(state, planner.field(state, unit), point, 0.1):
        return None
    faces = (face for face in castle.faces(structure) if face.pose.local(unit.block.centre)[1] > 0)
    if (face := min(faces, key=lambda face: gap((unit.block.centre,), face.ends), default=None)) is None:
        return None
    arrived = None
    for done in _ways(state, unit, planner, face, point):
        if not done.charged and any(
            met.structure.run == structure.run for met in castle.faces_touched(done.block)
        ):
            arrived = done
            if abs(turn_between(done.block.pose.heading + 180, face.pose.heading)) <= MOST_SLANT:
                break
    if not (arrived and (plan := planner.plan_of(state, unit, arrived)).order):
        return None
    return plan._replace(note=f"{_what_next(state, unit, face)}: {plan.note}", warning="")
