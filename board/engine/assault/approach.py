"""Bringing ladders, a ram or a siege tower up to a wall, for a drag of the mouse or for a bot."""

import math
from collections.abc import Iterator

from board.engine.assault.crews import carried_by, in_ranks, leaders_of
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wall_faces import face_met, square_to, suits
from board.engine.movement.drag import DragPlan, Ghost
from board.engine.movement.planning import MovePlanner
from board.engine.state import State, Unit
from board.table.castle.structure import WallFace
from board.table.exact_ways import march_to
from board.table.geometry import Point, Pose, gap
from board.table.march import Go, March, march
from board.table.route import plan_move
from board.table.walk import walk_legs
from rules import words
from rules.siege.equipment import PieceKind

NEAR_ENOUGH = 2.0
"""Inches along a wall from the place that was meant."""
PRESSING = 0.02
"""Inches by which a move is aimed into a wall, so as to end touching it."""


def leading_piece(state: State, unit: Unit) -> SiegePiece | None:
    """What a unit would put against a wall."""
    return next((piece for piece in carried_by(state, unit) if piece.kind is not PieceKind.MANTLET), None)


def place_at(face: WallFace, point: Point, width: float) -> Pose:
    """The pose against a face that is nearest a point, with half a width to spare at each end."""
    most = max(0.0, (face.length - width) / 2)
    return square_to(face, face.pose.at(max(-most, min(most, face.pose.local(point)[0])), 0))


def _ways(state: State, unit: Unit, planner: MovePlanner, goal: Pose, standoff: float) -> Iterator[March]:
    """The plainest first. `goal` is the unit's own pose at the end."""
    field, block, pace = planner.field(state, unit).known, unit.block, planner.pace(state, unit)
    pressed = goal.shifted(0, PRESSING)
    if in_ranks(state):
        yield march(field, block, [Go(pace.left + 1)], pace)
        yield plan_move(field, block, pressed.point, pace)
        yield from filter(None, [march_to(field, block, goal, pace)])
        yield planner.make_for(state, unit, goal.at(0, -standoff), 0.0)
    else:
        yield walk_legs(field, block, [pressed], pace)
        routed = planner.make_for(state, unit, goal.at(0, -block.depth / 2 - standoff), 0.0)
        yield routed if routed.stopped else walk_legs(field, block, [*routed.track[1:], pressed], pace)


def approach_wall(state: State, unit: Unit, planner: MovePlanner, piece: SiegePiece, spot: Pose) -> March:
    """This turn's part of the way that brings a piece to a spot on a wall."""
    goal, tried = spot.shifted(0, -piece.lead), []
    for done in _ways(state, unit, planner, goal, 1.5 if piece.kind.is_heavy else 0.3):
        if done.charged:
            continue
        off_by = abs(goal.local(done.block.pose.point)[0])
        slack = (piece.row.width / 4) if piece.kind is PieceKind.RAM else NEAR_ENOUGH
        if off_by <= slack and face_met(state, piece, done.block):
            return done
        tried.append(done)

    def still_to_go(done: March) -> float:
        """It counts the way in which it has come to face, and being stuck."""
        right, ahead = done.block.pose.local(goal.point)
        return math.hypot(right, ahead) + abs(right) / 2 + (1.0 if done.obstacle else 0.0)

    return min(tried, key=still_to_go, default=March(unit.block, track=(unit.block.pose,)))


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
