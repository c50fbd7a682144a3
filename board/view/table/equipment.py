"""The models of ladders, mantlets, rams and siege towers: which each piece takes, and where it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from board.engine.assault.pieces import SiegePiece
from board.engine.display import Badge
from board.engine.state import State, Unit, once_a_position
from board.table.geometry import Pose
from board.view.ground.castle.parts import WALL_HEIGHT
from board.view.miniatures.recipes import FigurePose, Miniature
from board.view.table.elevation import is_far_side, wall_height_at
from rules.siege.equipment import PieceKind

MODELS = {
    PieceKind.SIEGE_TOWER: "siege-tower",
    PieceKind.RAM: "covered-ram",
    PieceKind.MANTLET: "siege-mantlet",
}
RAISED = {
    (False, False): "ladder-raised",
    (False, True): "ladder-raised ladder-short",
    (True, False): "ladder-raised ladder-far",
    (True, True): "ladder-raised ladder-short-far",
}
"""By whether a ladder is on the far side of its wall, and whether that is a low one."""
WORKS_AHEAD = 1.4


class EquipmentModel(NamedTuple):
    figure: Miniature
    pose: Pose
    """The middle of its front."""
    depth: float
    """As that of a `StandingFigure`."""


def _model(state: State, piece: SiegePiece, pose: Pose) -> EquipmentModel:
    ends = pose.y, pose.at(0, -piece.row.depth)[1]
    if piece.kind is not PieceKind.LADDER:
        at_work = FigurePose.FIGHTING if piece.against else FigurePose.STANDING
        return EquipmentModel(Miniature(MODELS[piece.kind], piece.side, pose=at_work), pose, sum(ends) / 2)
    if piece.is_raised:
        words = RAISED[is_far_side(pose), wall_height_at(state, piece) < WALL_HEIGHT]
        return EquipmentModel(Miniature(words, piece.side), pose, pose.at(0, -0.05)[1])
    if piece.carrier:
        return EquipmentModel(Miniature("ladder-carried", piece.side), pose, max(ends))
    return EquipmentModel(Miniature("ladder-lying", piece.side), pose, min(ends) - 1)


def _is_carried(state: State, piece: SiegePiece) -> bool:
    return piece.carrier in state.units and not piece.is_raised


def carried_by(state: State, unit: Unit) -> tuple[EquipmentModel, ...]:
    """They go with the unit's block, which may be a ghost's, or part of the way through a move."""
    pieces = [piece for piece in state.equipment.values() if piece.carrier == unit.id]
    models = []
    for piece in pieces:
        if _is_carried(state, piece):
            alike = [other.id for other in pieces if other.kind is piece.kind]
            models.append(
                _model(state, piece, piece.pose_with(unit.block, alike.index(piece.id), len(alike)))
            )
    return tuple(models)


def works_of(unit: Unit, badges: Sequence[Badge]) -> list[EquipmentModel]:
    """What a unit is working at, such as the head of a mine. Single men have a small one each."""
    pose = unit.block.pose.shifted(0, WORKS_AHEAD)
    size = 1.5 if unit.figures > 1 else 0.7
    return [
        EquipmentModel(Miniature(badge.works, unit.side, size), pose, pose.y)
        for badge in badges
        if badge.works
    ]


@once_a_position
def standing_alone(state: State) -> tuple[EquipmentModel, ...]:
    """The pieces that go with no unit."""
    pieces = (piece for piece in state.equipment.values() if not _is_carried(state, piece))
    return tuple(_model(state, piece, piece.pose) for piece in pieces)
