"""Draws units in the pen's style, as miniatures or as counters."""

from collections.abc import Iterable, Sequence

import pygame
from pygame import Surface

from board.engine.movement.drag import Ghost
from board.engine.state import State, Unit
from board.table.block import Block
from board.view.effects.fire import draw_fires
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.bases import draw_bases
from board.view.table.camera import Projection
from board.view.table.counters import draw_counters
from board.view.table.equipment import EquipmentModel, standing_alone
from board.view.table.occlusion import cut_to
from board.view.table.pieces import TOKEN, UnitPiece, is_tiny, piece_of
from board.view.table.standing import FigureLayer
from board.view.theme import Colour


def draw_flat(pen: Pen, camera: Projection, piece: UnitPiece) -> None:
    """What lies flat on the table: its counters, or the bases of its miniatures."""
    if pen.counters:
        draw_counters(pen, camera, piece.flat)
    elif cover := piece.cover:
        area = camera.rect(piece.extent).inflate(pen.px(6), pen.px(6)).clip(pen.surface.get_clip())
        corner = area.x - camera.origin[0], area.y - camera.origin[1]
        bases = Surface(area.size, pygame.SRCALPHA)
        draw_bases(pen.on(bases), Projection((-corner[0], -corner[1]), camera.inch), piece.flat)
        pen.surface.blit(cut_to(bases, cover, camera.inch, corner), area)
    elif not piece.is_perched:
        draw_bases(pen, camera, piece.flat)


def draw_pieces(
    pen: Pen, camera: Projection, pieces: Sequence[UnitPiece], equipment: Sequence[EquipmentModel] = ()
) -> None:
    if pen.counters:  # or a ladder would hide those on it
        FigureLayer().draw(pen, camera, pieces, equipment)
    # Shadows fall down and to the right, and so are covered by the units that stand there.
    for piece in sorted(pieces, key=lambda piece: sum(piece.block.centre)):
        if camera.rect(piece.extent).colliderect(pen.surface.get_clip()):
            draw_flat(pen, camera, piece)
    if not pen.counters:
        FigureLayer().draw(pen, camera, pieces, equipment)


def draw_units(pen: Pen, camera: Projection, state: State, units: Iterable[Unit]) -> None:
    draw_pieces(pen, camera, [piece_of(state, unit) for unit in units], standing_alone(state))
    draw_fires(pen, camera, state)


def draw_ghosts(pen: Pen, camera: Projection, state: State, ghosts: Iterable[Ghost], opacity: int) -> None:
    """See-through units, where a move would put them."""
    pieces = [piece_of(state, state.units[ghost.unit].on(ghost.block)) for ghost in ghosts]
    draw_pieces(pen, camera, [piece._replace(opacity=opacity) for piece in pieces])


def draw_ring(pen: Pen, camera: Projection, block: Block, colour: Colour, width: float = 2) -> None:
    margin = pen.px(3.5) / camera.inch
    if is_tiny(block):
        margin += (TOKEN - block.width) / 2
    outline = camera.elevation.shown(block).frame.shrunk(-margin).outline
    strokes.line(pen.surface, colour, camera.pixels(outline), pen.px(width), closed=True)
