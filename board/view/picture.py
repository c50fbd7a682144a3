"""Still pictures of a table, which need no display."""

import io

import pygame
from pygame import Surface

from board.engine.battle import Battle
from board.engine.state import State
from board.engine.visibility import public_view
from board.review.record import BattleRecord
from board.table.survey import survey
from board.table.terrain import Terrain
from board.view import theme
from board.view.ground import paint_ground
from board.view.pen import Pen
from board.view.scenery import Scenery
from board.view.table.backdrop import Backdrop
from board.view.table.camera import Camera
from board.view.table.elevation import Elevation, castle_look, elevation_of
from board.view.table.figures import draw_units
from board.view.table.labels import draw_labels
from board.view.table.overlays import zone_shades
from board.view.table.shades import draw_shades

TALLEST = 8000


def _table(terrain: Terrain, width: int) -> tuple[Pen, Camera]:
    scale = max(0.55, width / 1400)
    margin = round(Camera.MARGIN * scale)
    height = min(TALLEST, round((width - 2 * margin) * terrain.height / terrain.width) + 2 * margin)
    pen = Pen(Surface((width, height)), scale)
    camera = Camera(terrain.width, terrain.height)
    camera.look_through(pen.surface.get_rect(), scale)
    return pen, camera


def picture_of_map(terrain: Terrain, width: int) -> Surface:
    pen, camera = _table(terrain, width)
    camera.elevation = Elevation(survey(terrain).castle)
    Backdrop(terrain).draw(pen, camera, grid=True)
    draw_shades(pen, camera, zone_shades(terrain.zones))
    return pen.surface


def picture_of_battle(battle: Battle, width: int, counters: bool = False) -> Surface:
    """The whole table as a picture. Until the battle is over, it shows no side's secrets."""
    record = BattleRecord(battle)
    state = record.end
    pen, camera = _table(state.setup.terrain, width)
    pen.counters = counters
    Scenery(state).draw(pen, camera, state, grid=True, remains=record.remains(len(record.history)))
    draw_units(pen, camera, state, state.units.values())
    draw_labels(pen, camera, state, list(state.units.values()))
    return pen.surface


def thumbnail(opening: State, size: tuple[int, int]) -> Surface:
    """A scenario's table as large as will fit, with each unit that begins in sight as a plain block."""
    state = public_view(Battle(opening).set_up)
    terrain = state.setup.terrain
    inch = min(size[0] / terrain.width, size[1] / terrain.height)
    picture = paint_ground(terrain, inch, castle=castle_look(state)).copy()
    for unit in state.units.values():
        for outline in elevation_of(state).shown(unit.block).outlines:
            points = [(x * inch, y * inch) for x, y in outline]
            pygame.draw.polygon(picture, theme.SIDES[unit.side], points)
            pygame.draw.aalines(picture, theme.CREAM, True, points)
    return picture


def as_png(picture: Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, "png")
    return file.getvalue()
