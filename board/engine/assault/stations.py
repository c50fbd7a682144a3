"""Where single men stand while they push a piece, ride in it or climb it. Each takes an inch square."""

from board.engine.assault.pieces import SiegePiece
from board.table.geometry import Pose
from rules.siege.equipment import PieceKind

PUSHING = (0, 0), (-1, 0), (1, 0), (0, -1), (-1, -1), (1, -1), (-0.5, -2), (0.5, -2)
"""Inches to the right and ahead of the carrier, who is the first."""
IN_FILE = (0, 0), (0, -1), (0, -2)
AT_THE_DRAWBRIDGE = (0, -1), (-1, -1), (1, -1), (-0.5, -2), (0.5, -2)
ON_TOP = (0, 0), (-1, 0), (1, 0)
"""At the front, from where they can see down."""


def crew_stations(piece: SiegePiece, pose: Pose) -> dict[str, Pose]:
    places = IN_FILE if piece.kind is PieceKind.LADDER else PUSHING
    return {
        name: pose.shifted(right, ahead - piece.lead)
        for name, (right, ahead) in zip(piece.crew, places, strict=False)
    }


def rider_stations(piece: SiegePiece, pose: Pose) -> dict[str, Pose]:
    """Men on a ladder keep their bases in file at its foot, and men in a tower within its outline."""
    places = IN_FILE if piece.kind is PieceKind.LADDER else AT_THE_DRAWBRIDGE
    stations = *zip(piece.climbers, places, strict=False), *zip(piece.top, ON_TOP, strict=False)
    return {name: pose.shifted(*place) for name, place in stations}
