"""The bases under miniatures: flocked, with a rim in the side's colour and a pale, pointed front."""

import random
from functools import lru_cache

import pygame
import shapely
from pygame import Surface

from board.engine.movement.leaping import centred
from board.table.block import ARCS, Block
from board.table.geometry import Point, Pose
from board.table.polygons import polygons_of
from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Projection
from board.view.table.pieces import LEADER_AHEAD, SOLID, TOKEN, UnitPiece, is_tiny
from board.view.theme import Colour

RIMS: dict[Side, Colour] = {Side.RED: (190, 30, 26), Side.BLUE: (150, 196, 255)}
"""Dark and pale, so that the sides differ without colour too."""
EARTHS: dict[Side, Colour] = {Side.RED: (66, 70, 38), Side.BLUE: (104, 122, 80)}
FLOCK: tuple[Colour, ...] = ((104, 132, 56), (128, 150, 70), (78, 104, 46), (150, 138, 92), (60, 48, 32))
EDGE: Colour = (26, 22, 16)
ROUTED_GREY: Colour = (150, 146, 138)
RIM = 0.085
"""Inches, but never under `THINNEST_RIM` pixels of the design."""
THINNEST_RIM = 2


@lru_cache(maxsize=512)
def _outlines(shape: Block, inset: float) -> list[list[Point]]:
    """The edge of the ground that a block covers, drawn in by some inches, as inches right and ahead."""
    parts = shape.stands if shape.spread else shape.parts
    whole = shapely.union_all([shapely.Polygon(part.shrunk(-0.001).outline) for part in parts])
    inner = whole.buffer(-inset - 0.001, join_style="mitre").simplify(0.005)
    return [[(x, -y) for x, y, *_ in part.exterior.coords[:-1]] for part in polygons_of(inner)]


@lru_cache(maxsize=32)
def _flock(pixels: int, pattern: int) -> Surface:
    """A round patch of grit and grass, which fits on a base at any heading."""
    patch, chance = Surface((pixels, pixels), pygame.SRCALPHA), random.Random(pattern)
    middle, grain = pygame.Vector2(pixels / 2), 1 if pixels < 110 else 2
    for _ in range(min(900, pixels * pixels // 3)):
        x, y = middle + pygame.Vector2(chance.random() ** 0.5 * pixels / 2, 0).rotate(chance.uniform(0, 360))
        patch.fill((*chance.choice(FLOCK), 200), (x, y, grain, grain * chance.choice((1, 2))))
    return patch


def draw_bases(pen: Pen, camera: Projection, piece: UnitPiece) -> None:
    block, surface = piece.block, pen.surface
    rim = theme.mix(RIMS[piece.side], ROUTED_GREY, 0.55 if piece.routed else 0)
    inset = min(max(RIM, pen.px(THINNEST_RIM) / camera.inch), min(block.base) / 4)
    shape = block.at(Pose(0, 0))
    outer, inner = (
        [camera.pixels(block.pose.at(*corner) for corner in outline) for outline in _outlines(shape, inches)]
        for inches in (0.0, round(inset, 2))
    )
    if is_tiny(block):
        middle, radius = camera.pixel(block.centre), TOKEN * camera.inch / 2
        pygame.draw.aacircle(surface, theme.BRASS, middle, radius, max(1, round(inset * camera.inch)))
    if piece.height and piece.opacity == SOLID:  # grass would look odd on a wall
        strokes.wash(surface, [(outline, EDGE, 70) for outline in outer])
        for outline in inner:
            strokes.line(surface, rim, outline, max(1, round(inset * camera.inch)), closed=True)
    elif piece.opacity < SOLID:
        strokes.wash(surface, [(outline, rim, piece.opacity // 2) for outline in outer])
        for outline in outer:
            pygame.draw.aalines(surface, rim, True, outline)
    else:
        for outline in outer:
            pygame.draw.polygon(surface, rim, outline)
            pygame.draw.aalines(surface, EDGE, True, outline)
        for outline in inner:
            strokes.solid(surface, EARTHS[piece.side], outline)
        _draw_flock(surface, camera, block, inset)
        if piece.troop.look.crest == "crown":
            for outline in inner:
                strokes.line(surface, theme.BRASS, outline, pen.px(2), closed=True)
    draw_front(pen, camera, piece)
    if piece.leader:
        middle, radius = camera.pixel(block.pose.at(0, LEADER_AHEAD)), TOKEN * camera.inch / 2
        pygame.draw.aacircle(surface, theme.BRASS, middle, radius)
        pygame.draw.aacircle(surface, EARTHS[piece.side], middle, radius * 0.78)


def _draw_flock(surface: Surface, camera: Projection, block: Block, inset: float) -> None:
    """A patch at each end of each base. From afar there is nothing to see."""
    width, depth = block.base[0] - block.spread, block.base[1]
    pixels = round((min(width, depth) - inset) * camera.inch)
    if pixels < 12:
        return
    patches = []
    for number, stand in enumerate(block.stands):
        spare = max(0.0, stand.depth - stand.width) / 2
        for ahead in (-spare, spare) if spare > 0.1 else (0.0,):
            x, y = camera.pixel(stand.pose.at(0, ahead - stand.depth / 2))
            patches.append((_flock(pixels, number % 2), (x - pixels / 2, y - pixels / 2)))
    surface.fblits(patches)


def draw_front(pen: Pen, camera: Projection, piece: UnitPiece) -> None:
    """A pale line with a point, on each side that counts as a front. A routed unit has none."""
    if piece.routed:
        return
    block = piece.block
    if is_tiny(block):
        block = centred(Block(block.pose, 1, 1, (TOKEN / 2, TOKEN)), block.centre, block.pose.heading)
    for arc in ARCS if block.outward else ARCS[:1]:
        face, nose = block.frame.facing(arc), min(0.3, block.width / 6, pen.px(9) / camera.inch)
        # Miniatures that face up the screen stand before their own front, so its point must clear them.
        length = nose if pen.counters else 1.3 * nose + 0.35 * max(0.0, -face.pose.forward[1])
        front = face.pose
        strokes.line(pen.surface, theme.CREAM, camera.pixels(face.outline[:2]), pen.px(1.6))
        point = [front.at(-nose, 0), front.at(0, length), front.at(nose, 0)]
        strokes.solid(pen.surface, theme.CREAM, camera.pixels(point))
