"""Bringing ladders, a ram or a siege tower up to a wall, for a drag of the mouse or for a bot."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from board.engine.assault.crews import carried_by, in_ranks, leaders_of
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wall_faces import face_met, square_to, suits
from board.engine.movement.drag import DragPlan, Ghost
from board.engine.movement.planning import MovePlanner
from board.engine.state import State, Unit
from board.table.base_index import BaseIndex
from board.table.block import Block
from board.table.castle.structure import WallFace
from board.table.exact_ways import march_to
from board.table.geometry import Point, Pose, gap
from board.table.march import Go, March, Pace, Step, march
from board.table.obstacles import Obstacles
from board.table.walk import walk_legs
from board.table.ways import unhurried, wheel_and_advance
from rules import words
from rules.siege.equipment import PieceKind

NEAR_ENOUGH = 2.0
"""Inches along a wall from the place that was meant."""
STANDOFF = 2.0
"""Inches from a wall at which a unit lines up to it."""
PRESSING = 0.02
"""Inches by which a move is aimed into a wall, so as to end touching it."""
Arrival = Callable[[March], bool]


def leading_piece(state: State, unit: Unit) -> SiegePiece | None:
    """What a unit would put against a wall."""
    return next((piece for piece in carried_by(state, unit) if piece.kind is not PieceKind.MANTLET), None)


def place_at(face: WallFace, point: Point, width: float) -> Pose:
    """The pose against a face that is nearest a point, with half a width to spare at each end."""
    most = max(0.0, (face.length - width) / 2)
    return square_to(face, face.pose.at(max(-most, min(most, face.pose.local(point)[0])), 0))


def _courses(bare: Obstacles, block: Block, goal: Pose, pace: Pace, beyond: float) -> Iterator[list[Step]]:
    """Whole ways for a block, which may take several turns. The plainest come first."""
    onward = Go(math.dist(block.pose.point, goal.point) + block.width + beyond)
    yield [onward]
    yield [*wheel_and_advance(block, goal.point), Go(block.width + beyond)]
    for standoff in 0.0, STANDOFF, 2 * STANDOFF:
        if exact := march_to(bare, block, goal.shifted(0, -standoff), unhurried(pace)):
            yield [*exact.asked, Go(standoff + PRESSING + beyond)]


def _march_in_ranks(
    state: State, unit: Unit, planner: MovePlanner, goal: Pose, has_arrived: Arrival, beyond: float
) -> March:
    """A course is chosen as if there were no other troops, who may have moved by the time it gets there."""
    field, block, pace = planner.field(state, unit).known, unit.block, planner.pace(state, unit)
    bare = replace(field, base_index=BaseIndex({}), enemies=frozenset())
    for steps in _courses(bare, block, goal, pace, beyond):
        if has_arrived(march(bare, block, steps, unhurried(pace))):
            done = march(field, block, steps, pace)
            held_up = done.obstacle is not None and done.obstacle.block and done.inches < STANDOFF
            if done.charged or has_arrived(done) or not held_up:
                return done
    return planner.make_for(state, unit, goal.at(0, -STANDOFF - block.width / 2), 0.0)


def _walk(state: State, unit: Unit, planner: MovePlanner, goal: Pose, has_arrived: Arrival) -> March:
    """Straight there, facing the wall; or else round whatever is in the way."""
    field, block, pace = planner.field(state, unit).known, unit.block, planner.pace(state, unit)
    pressed = goal.shifted(0, PRESSING)
    direct = walk_legs(field, block, [pressed], pace)
    if direct.obstacle is None or has_arrived(direct):
        return direct
    before_it = goal.at(0, -block.depth / 2 - (STANDOFF if field.load else 0.3))
    routed = planner.make_for(state, unit, before_it, 0.0)
    routed = routed if routed.stopped else walk_legs(field, block, [*routed.track[1:], pressed], pace)
    return min(routed, direct, key=lambda done: math.dist(done.block.pose.point, goal.point))


def approach(
    state: State, unit: Unit, planner: MovePlanner, goal: Pose, has_arrived: Arrival, beyond: float = 0.0
) -> March:
    """This turn's part of the way to a pose at a wall. A block may go so many inches `beyond`, into a gap."""
    if in_ranks(state):
        return _march_in_ranks(state, unit, planner, goal, has_arrived, beyond)
    return _walk(state, unit, planner, goal, has_arrived)


def approach_wall(state: State, unit: Unit, planner: MovePlanner, piece: SiegePiece, spot: Pose) -> March:
    """This turn's part of the way that brings a piece to a spot on a wall."""
    goal = spot.shifted(0, -piece.lead)
    slack = piece.row.width / 4 if piece.kind is PieceKind.RAM else NEAR_ENOUGH

    def has_arrived(done: March) -> bool:
        beside = abs(goal.local(done.block.pose.point)[0]) <= slack
        return beside and not done.charged and face_met(state, piece, done.block) is not None

    return approach(state, unit, planner, goal, has_arrived)


def _deed(state: State, unit: Unit, piece: SiegePiece) -> str:
    if piece.kind is PieceKind.LADDER:
        ladders = min(len(carried_by(state, unit, piece.kind)), unit.block.files)
        return f"Raise {words.count(ladders, 'ladder')}"
    return "Batter it from next turn" if piece.kind is PieceKind.RAM else "Drop the bridge"


def drop_on_wall(state: State, unit: Unit, planner: MovePlanner, point: Point) -> DragPlan | None:
    """The plan for dragging a unit that has equipment onto a wall or a gate. None for any other drag."""
    castle = state.survey.castle
    structure = castle.structure_at(point) if castle and state.pieces_with(unit) else None
    if not (castle and structure and structure.stands):
        return None
    (carrier,) = leaders_of(state, [unit])
    piece = leading_piece(state, carrier)
    if piece is None or piece.against or planner.why_fixed(state, carrier):
        return None
    faces = [
        face
        for face in castle.faces(structure)
        if face.pose.local(carrier.block.centre)[1] > 0 and suits(state, piece.kind, piece.side, face)
    ]
    if not faces:
        why = "is not used on one's own castle" if piece.kind is PieceKind.RAM else "reaches only a rampart"
        return DragPlan(None, (Ghost(carrier.id, carrier.block),), warning=f"A {piece.kind} {why}")
    face = min(faces, key=lambda face: gap((carrier.block.centre,), face.ends))
    done = approach_wall(state, carrier, planner, piece, place_at(face, point, piece.row.width))
    plan = planner.plan_of(state, carrier, done)
    if plan.order and face_met(state, piece, done.block):
        return plan._replace(
            note=f"{_deed(state, carrier, piece)}: {words.inches(done.cost)} spent", warning=""
        )
    return plan
