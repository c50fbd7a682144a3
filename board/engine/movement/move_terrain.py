"""Shifting a piece of terrain by magic, with whatever stands on it."""

import math
from collections.abc import Container
from typing import NamedTuple

import shapely
from msgspec.structs import replace

from board.engine.events import Change, Put, SetPieces, changed
from board.engine.movement.placing import Barred
from board.engine.orders import Refusal
from board.engine.state import State
from board.table.geometry import Point
from board.table.terrain import CASTLE_KINDS, DERIVED_KINDS, Ground, Piece, Ring

ROOTED = (
    frozenset({Ground.RIVER, Ground.POND, Ground.WALL, Ground.BUILDING, Ground.BRIDGE})
    | CASTLE_KINDS
    | DERIVED_KINDS
)
"""Nothing can be shifted onto these, or from under them."""


class MovedTerrain(NamedTuple):
    kind: Ground
    outline: Ring
    """Where it ends."""
    inches: float
    changes: tuple[Change, ...]


def _shape(piece: Piece) -> shapely.Polygon:
    return shapely.Polygon(piece.outline, piece.holes)


def piece_at(state: State, point: Point, kinds: Container[str]) -> Piece | None:
    """The biggest there, so that a hill goes whole."""
    found = (piece for piece in state.setup.terrain.pieces if piece.kind in kinds)
    under = (piece for piece in found if shapely.contains_xy(_shape(piece), *point))
    return max(under, key=lambda piece: _shape(piece).area, default=None)


def _moved(piece: Piece, dx: float, dy: float) -> Piece:
    outline, *holes = (tuple((x + dx, y + dy) for x, y in ring) for ring in (piece.outline, *piece.holes))
    return Piece(piece.kind, outline, tuple(holes), name=piece.name)


def shifted(
    state: State, piece: Piece, start: Point, end: Point, most: float, barred: Barred
) -> MovedTerrain:
    """Goes the way from `start` to `end`, by at most so many inches. Units in melee stay where they are."""
    length, terrain, shape = math.dist(start, end), state.setup.terrain, _shape(piece)
    if not 0.1 < length < math.inf:
        raise Refusal("Show where it is to go.")
    dx, dy = ((b - a) * min(1, most / length) for a, b in zip(start, end, strict=True))
    after = _shape(_moved(piece, dx, dy))
    if not shapely.box(0, 0, terrain.width, terrain.height).contains(after.centroid):
        raise Refusal("It would leave the table.")
    if state.survey.area(ROOTED).intersection(after.union(shape)).area > 0.01:
        raise Refusal("Ground can't be shifted onto water, walls or buildings, or from under them.")
    stay, go = [], []
    for feature in terrain.pieces:
        goes = feature.kind not in ROOTED and (feature is piece or shape.buffer(0.01).covers(_shape(feature)))
        if goes and feature.pictured:  # the map's own art stays, so it is grassed over
            go.append(_moved(feature, dx, dy))
            feature = replace(feature, kind=Ground.OPEN, pictured=False)
        stay.append(_moved(feature, dx, dy) if goes and feature.kind is not Ground.OPEN else feature)
    changes: list[Change] = [SetPieces((*stay, *go))]
    riders = [other for other in state.units.values() if shapely.contains_xy(shape, *other.block.centre)]
    riders.sort(key=lambda rider: -(rider.block.centre[0] * dx + rider.block.centre[1] * dy))
    state = changed(state, changes)
    for unit in (rider for rider in riders if not (rider.aloft or state.foes(rider))):
        carried = unit.on(unit.block.moved((dx, dy)))
        if state.field(unit, barred(state.troop(unit))).fits(carried.block):
            changes.append(Put(carried))
            state = changed(state, changes[-1:])
    return MovedTerrain(piece.kind, _moved(piece, dx, dy).outline, math.hypot(dx, dy), tuple(changes))
