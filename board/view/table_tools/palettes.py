"""What can be laid on a table by hand: pieces of country, and the parts of a castle."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import Surface

from board.table import shaping
from board.table.castle import laying_out
from board.table.geometry import Point, Pose
from board.table.terrain import COUNTRY_KINDS, Ground, Piece, Terrain
from board.view.ground import paint_ground

Putting = Callable[[Terrain, Point], list[Piece]]
Drawing = Callable[[Terrain, Sequence[Point]], list[Piece]]


class PaletteItem(NamedTuple):
    label: str
    hint: str
    put: Putting
    """What a click lays down."""
    draw: Drawing
    """What a stroke does."""
    shown: float
    """The inches across its picture."""
    ghost: Putting | None = None
    """What follows the pointer, if `put` would not hold still."""
    sample: Putting | None = None
    """What its picture shows, if not itself alone."""


def _country(kind: Ground) -> PaletteItem:
    is_strip = kind in shaping.BREADTHS
    way = "along its course" if is_strip else "round its edge"

    def draw(terrain: Terrain, stroke: Sequence[Point]) -> list[Piece]:
        return shaping.from_stroke(kind, shaping.run_off_edges(terrain, stroke) if is_strip else stroke)

    return PaletteItem(
        kind.capitalize(),
        f"Click to put down the {kind}, or drag {way} to draw it.",
        lambda _, point: shaping.from_palette(kind, point),
        draw,
        13.0 if kind in (Ground.HILL, Ground.WOODS, Ground.GULLY, Ground.FIELD) else 10.0,
        ghost=lambda _, point: shaping.from_palette(kind, point, varied=False),
    )


def _wall(kind: Ground, label: str) -> PaletteItem:
    hint = "Drag along its course, with a bend for each corner. End at the start to shut in a bailey."
    return PaletteItem(
        label, hint, partial(laying_out.wall_at, kind), partial(laying_out.wall_along, kind), 16.0
    )


def _tower(label: str, is_round: bool) -> PaletteItem:
    put, draw = partial(laying_out.tower_at, is_round), partial(laying_out.tower_over, is_round)
    hint = "Click a wall or a corner to put the tower on it, or drag to give its size."
    return PaletteItem(
        label, hint, put, draw, 22.0, sample=lambda terrain, at: put(terrain, (at[0], at[1] + 1.5))
    )


def _with_a_wall(put: Putting, terrain: Terrain, point: Point) -> list[Piece]:
    walled, _ = shaping.added(terrain, laying_out.wall_at(Ground.CURTAIN, terrain, point))
    return [*walled.pieces, *put(walled, (point[0], point[1] + 2))]


def _small_castle(terrain: Terrain, point: Point) -> list[Piece]:
    return laying_out.ready_castle(Pose(point[0], point[1] + 1, 180), *laying_out.LEAST_CASTLE)


def _yard(terrain: Terrain, point: Point) -> list[Piece]:
    return [piece for piece in _small_castle(terrain, point) if piece.kind in (Ground.BAILEY, Ground.CURTAIN)]


COUNTRY = tuple(_country(kind) for kind in COUNTRY_KINDS if kind is not Ground.OPEN)
CASTLE = (
    PaletteItem(
        "Ready castle",
        "Click to put down a whole castle, or drag from corner to corner to give its size.",
        laying_out.castle_at,
        laying_out.castle_over,
        54.0,
        sample=_small_castle,
    ),
    _wall(Ground.CURTAIN, "Curtain wall"),
    _wall(Ground.PALISADE, "Palisade"),
    _wall(Ground.EARTHWORK, "Earthwork"),
    _tower("Tower", is_round=False),
    _tower("Round tower", is_round=True),
    PaletteItem(
        "Gate",
        "Click a wall to put a gate in it, or drag along the wall to give its width.",
        laying_out.gate_at,
        laying_out.gate_along,
        16.0,
        sample=partial(_with_a_wall, laying_out.gate_at),
    ),
    PaletteItem(
        "Stairs",
        "Click beside a wall. Single men need stairs to go up, and troops in ranks do not.",
        laying_out.stairs_at,
        laying_out.stairs_from,
        18.0,
        sample=lambda terrain, at: _with_a_wall(laying_out.stairs_at, terrain, (at[0], at[1] - 1)),
    ),
    PaletteItem(
        "Bailey",
        "The inside of the castle. Click within the walls to fill them, or drag round its edge.",
        laying_out.bailey_at,
        laying_out.bailey_within,
        44.0,
        sample=_yard,
    ),
)


@lru_cache(maxsize=2 * (len(COUNTRY) + len(CASTLE)))
def swatch(item: PaletteItem, size: tuple[int, int]) -> Surface:
    bare = Terrain("", item.shown, item.shown * size[1] / size[0])
    terrain, _ = shaping.added(bare, (item.sample or item.put)(bare, (bare.width / 2, bare.height / 2)))
    return paint_ground(terrain, size[0] / bare.width).copy()
