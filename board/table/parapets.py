"""At the scale of single men a bridge has sides, which block movement and sight as any wall does."""

from msgspec.structs import replace

from board.table.polygons import polygons_of
from board.table.smoothing import smoothed
from board.table.survey import survey
from board.table.terrain import Ground, Piece, Terrain, ring_of

THICKNESS = 0.2
WATER = frozenset({Ground.STREAM, Ground.RIVER, Ground.POND})


def with_parapets(terrain: Terrain) -> Terrain:
    """A wall along every stretch of a bridge's edge that has water beside it."""
    ground = survey(terrain)
    beside = smoothed(ground.area(frozenset({Ground.BRIDGE})), THICKNESS).buffer(
        THICKNESS, join_style="mitre"
    )
    strips = [
        polygon
        for polygon in polygons_of(beside.intersection(ground.area(WATER)))
        if polygon.area > THICKNESS**2
    ]
    walls = (Piece(Ground.WALL, ring_of(strip.exterior)) for strip in strips)
    return replace(terrain, pieces=(*terrain.pieces, *walls)) if strips else terrain
