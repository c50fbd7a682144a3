"""Handing a unit the siege equipment that its army list bought, as it comes onto the table."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.assault.pieces import SiegePiece
from board.engine.assault.stations import rider_stations
from board.engine.events import Change, Put, PutPiece
from board.engine.state import Unit
from board.table.block import Block
from rules.siege.assault import ASSAULT
from rules.siege.equipment import EQUIPMENT, Equipment, PieceKind


def with_room_ahead(block: Block, equipment: Equipment) -> Block:
    """One base that covers a block and the ram or tower before it, for finding both a place."""
    row = next((EQUIPMENT[kind] for kind in equipment if kind.is_heavy), None)
    if row is None:
        return block
    size = max(block.width, row.width), block.depth + row.depth
    return Block(block.pose.shifted(0, row.depth), 1, 1, size)


def at_back_of(room: Block, block: Block) -> Block:
    """The block where it stands in such a room."""
    return block.at(room.pose.shifted(0, block.depth - room.depth))


def issued(entry: Unit, units: Sequence[Unit], equipment: Equipment) -> list[Change]:
    """`entry` is the list's unit as one block, and `units` what it has become: itself, or its men."""
    pieces = [
        SiegePiece(f"{entry.id}/{kind}/{number}", kind, entry.side, entry.block.pose)
        for number, kind in enumerate(equipment, start=1)
    ]
    if len(units) > 1:
        return _shared_among_men(pieces, entry.block, units)
    changes: list[Change] = []
    for piece in pieces:
        alike = [other for other in pieces if other.kind is piece.kind]
        pose = piece.pose_with(units[0].block, alike.index(piece), len(alike))
        changes.append(PutPiece(replace(piece, pose=pose, crew=(units[0].id,))))
    return changes


def _shared_among_men(pieces: Sequence[SiegePiece], ranks: Block, men: Sequence[Unit]) -> list[Change]:
    """The pieces are spread along the front, and each is crewed by the men nearest it, as far as they go."""
    free, crews = list(men), {piece.id: list[Unit]() for piece in pieces}
    light = [piece for piece in pieces if not piece.kind.is_heavy]

    def take(piece: SiegePiece) -> Unit:
        across = (light.index(piece) + 0.5) / len(light) - 0.5 if piece in light else 0.0
        crew = crews[piece.id]
        near = crew[0].block.centre if crew else ranks.pose.at(across * ranks.width, 0)
        nearest = min(free, key=lambda man: round(math.dist(man.block.centre, near), 6))
        free.remove(nearest)
        return nearest

    for least in True, False:
        for piece in pieces:
            while free and len(crews[piece.id]) < (piece.row.least_crew if least else piece.row.most_crew):
                crews[piece.id].append(take(piece))
    changes: list[Change] = []
    for piece in pieces:
        crew = crews[piece.id]
        places = ASSAULT.tower_bridge_men if piece.kind is PieceKind.SIEGE_TOWER else 0
        riders = [take(piece) for _ in range(min(places, len(free)))]
        manned = replace(
            piece,
            pose=piece.pose_with(crew[0].block),
            crew=tuple(man.id for man in crew),
            climbers=tuple(man.id for man in riders),
        )
        stations = rider_stations(manned, manned.pose)
        changes += [PutPiece(manned), *(Put(man.on(man.block.at(stations[man.id]))) for man in riders)]
    return changes
