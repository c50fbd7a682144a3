"""Draws units in the pen's style, as miniatures or as counters."""

from collections.abc import Iterable, Sequence

from board.engine.movement.drag import Ghost
from board.engine.state import State, Unit
from board.table.block import Block
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.bases import draw_bases
from board.view.table.camera import Projection
from board.view.table.counters import draw_counters
from board.view.table.pieces import TOKEN, UnitPiece, is_tiny, piece_of
from board.view.table.standing import FigureLayer
from board.view.theme import Colour


def draw_flat(pen: Pen, camera: Projection, piece: UnitPiece) -> None:
    """What lies flat on the table: its counters, or the bases of its miniatures."""
    if pen.counters:
        draw_counters(pen, camera, piece)
    else:
        draw_bases(pen, camera, piece)


def draw_pieces(pen: Pen, camera: Projection, pieces: Sequence[UnitPiece]) -> None:
    # Shadows fall down and to the right, and so are covered by the units that stand there.
    for piece in sorted(pieces, key=lambda piece: sum(piece.block.centre)):
        if camera.rect(piece.extent).colliderect(pen.surface.get_clip()):
            draw_flat(pen, camera, piece)
    FigureLayer().draw(pen, camera, pieces)


def draw_units(pen: Pen, camera: Projection, state: State, units: Iterable[Unit]) -> None:
    draw_pieces(pen, camera, [piece_of(state, unit) for unit in units])


def draw_ghosts(pen: Pen, camera: Projection, state: State, ghosts: Iterable[Ghost], opacity: int) -> None:
    """See-through units, where a move would put them."""
    pieces = [piece_of(state, state.units[ghost.unit].on(ghost.block)) for ghost in ghosts]
    draw_pieces(pen, camera, [piece._replace(opacity=opacity) for piece in pieces])


def draw_ring(pen: Pen, camera: Projection, block: Block, colour: Colour, width: float = 2) -> None:
    margin = pen.px(3.5) / camera.inch
    if is_tiny(block):
        margin += (TOKEN - block.width) / 2
    outline = block.frame.shrunk(-margin).outline
    strokes.line(pen.surface, colour, camera.pixels(outline), pen.px(width), closed=True)
