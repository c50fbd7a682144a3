"""Measuring at the foot of a wall: the face that a piece has come to, and who holds the top."""

import math
from collections.abc import Sequence

from board.engine.assault.crews import footprint, in_ranks
from board.engine.assault.pieces import SiegePiece
from board.engine.games import referee_of
from board.engine.movement.leaping import places_near
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.castle.castle import TOUCH
from board.table.castle.structure import Structure, WallFace
from board.table.geometry import Outline, Point, Pose, gap, turn_between
from board.table.sides import Side
from board.table.sweep import overlap
from rules.siege.assault import ASSAULT
from rules.siege.equipment import PieceKind

MOST_SLANT = 60
"""Degrees from square within which a front that touches a wall is squared up to it."""
LADDER_GAP = 0.5
"""Inches that one raised ladder keeps from the next."""
NUDGES = 0.0, 0.25, -0.25, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5
"""Inches along a wall to try, for a place that is free."""


def suits(state: State, kind: PieceKind, side: Side, face: WallFace) -> bool:
    """Whether a side's piece of some kind is of use against a face."""
    structure = face.structure
    if kind is PieceKind.RAM:
        return structure.stands and side is not state.setup.siege.holder
    climbable = structure.level == 1 and not (face.inner and in_ranks(state))
    return climbable and kind is not PieceKind.MANTLET


def square_to(face: WallFace, point: Point) -> Pose:
    """The place on a face's line that is nearest a point, looking at the wall."""
    return face.pose.shifted(face.pose.local(point)[0], 0, 180)


def face_met(state: State, piece: SiegePiece, carrier: Block) -> WallFace | None:
    """The face that a ram or a tower touches, or the front of those who carry a ladder."""
    castle = state.survey.castle
    if castle is None:
        return None
    front = carrier
    if piece.kind.is_heavy:
        front = Block(piece.pose_with(carrier), 1, 1, (piece.row.width, piece.row.depth))
    faces = (
        face
        for face in castle.faces_touched(front, by_front=True)
        if suits(state, piece.kind, piece.side, face)
        and abs(turn_between(front.pose.heading + 180, face.pose.heading)) <= MOST_SLANT
    )
    return min(faces, key=lambda face: gap((front.pose.point,), face.ends), default=None)


def face_before(state: State, piece: SiegePiece, pose: Pose) -> WallFace | None:
    """The face against which a ladder could be raised with its head at a pose."""
    castle = state.survey.castle
    structure = castle and castle.structure_at(pose.at(0, 2 * TOUCH))
    face = castle.nearest_face(structure, pose.point) if castle and structure else None
    others = (other for other in state.equipment.values() if other.is_raised and other.id != piece.id)
    crowded = any(math.dist(other.pose.point, pose.point) < LADDER_GAP for other in others)
    return face if face and suits(state, piece.kind, piece.side, face) and not crowded else None


def squared_up(state: State, unit: Unit, piece: SiegePiece, face: WallFace) -> Block:
    """The carrier with his piece flat against a face; or as he is, if there is no room for that."""
    pose = square_to(face, unit.block.pose.at(0, piece.lead)).shifted(0, -piece.lead)
    places = (unit.block.at(pose.shifted(nudge, 0)) for nudge in NUDGES)
    meeting = (place for place in places if face_met(state, piece, place))
    return referee_of(state).field(state, unit).first_free(meeting) or unit.block


def head_of(state: State, piece: SiegePiece) -> Outline:
    """Where a ladder or a drawbridge comes over the parapet."""
    pose = state.pose_of(piece)
    return (pose.point,) if piece.kind is PieceKind.LADDER else footprint(state, piece).front


def inches_from(unit: Unit, outline: Outline) -> float:
    if len(outline) > 2 and any(overlap(outline, part) for part in unit.block.outlines):
        return 0.0
    return min(gap(outline, part) for part in unit.block.outlines)


def holders(state: State, side: Side, structure: Structure, heads: Sequence[Outline]) -> list[Unit]:
    """A side's enemies who bar the way onto a structure's top at some places, the nearest first."""
    found = []
    for enemy in state.army(side.other):
        if not (enemy.routed or enemy.aloft) and state.level_of(enemy) == structure.level:
            inches = [inches_from(enemy, head) for head in heads]
            if min(inches, default=math.inf) <= ASSAULT.held_within + 1e-6:
                found.append((round(sum(inches), 6), enemy.block.centre, enemy))
    return [enemy for *_, enemy in sorted(found, key=lambda holder: holder[:2])]


def holders_at(state: State, piece: SiegePiece) -> list[Unit]:
    """Those who hold the wall against a raised ladder or a drawbridge."""
    return holders(state, piece.side, state.structure(piece.against), [head_of(state, piece)])


def in_oil(state: State, piece: SiegePiece) -> bool:
    """Whether a pool lies under a piece, or at a ladder's foot."""
    outline = footprint(state, piece).cores[0]
    return any(overlap(pool.outline, outline) for pool in state.pools)


def step_off(state: State, man: Unit, piece: SiegePiece) -> Block | None:
    """At 1:1, the nearest free place on the wall for a man who comes over a ladder or a drawbridge."""
    level, field = state.structure(piece.against).level, referee_of(state).field(state, man)
    over = man.block.at(state.pose_of(piece).shifted(0, man.block.depth + 0.01))
    places = places_near(over, 2 * ASSAULT.held_within)
    return field.first_free(place for place in places if state.level_of(man.on(place)) == level)


def is_climber(state: State, unit: Unit) -> bool:
    return state.troop(unit).man_sized and not (unit.aloft or unit.routed or unit.phantom)


def why_not_yet(state: State, piece: SiegePiece) -> str:
    if piece.since == state.clock.turn:
        return "Climbing begins in the turn after it reaches the wall."
    return "Nobody can pass the burning oil." if in_oil(state, piece) else ""
