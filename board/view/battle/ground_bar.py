"""The strip under the table, which names the ground under the pointer, and says what it does."""

import shapely
from pygame import Rect

from board.engine.siege.descriptions import describe_equipment, describe_structure
from board.engine.siege.guide import ground_effects
from board.engine.state import State
from board.table.geometry import Point
from board.table.terrain import Ground, Terrain
from board.view import theme
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table.place_names import place_name
from rules import words

HEIGHT = 26


def describe_ground(state: State, point: Point) -> tuple[str, list[str]]:
    """A title for the ground at a point, and its effects."""
    castle = state.survey.castle
    if equipment := castle and describe_equipment(state, point):
        return equipment
    if structure := castle and castle.structure_at(point):
        return describe_structure(state, structure)
    kind, height = state.survey.ground_at(point), state.survey.height_at(point)
    title = "Open ground" if kind is Ground.OPEN else kind.capitalize()
    if name := _name_at(state.setup.terrain, kind, point):
        title = name if kind in name.lower() else f"{name} ({title.lower()})"
    if height:
        title += f", {words.count(height, 'contour')} up"
    return title, ground_effects(state, kind)


def _name_at(terrain: Terrain, kind: Ground, point: Point) -> str:
    for piece in reversed(terrain.pieces):
        if (
            place_name(piece)
            and piece.kind is kind
            and shapely.intersects_xy(shapely.Polygon(piece.outline), *point)
        ):
            return place_name(piece)
    return ""


def draw_ground_bar(pen: Pen, rect: Rect, camera: Camera, state: State) -> None:
    pen.fill(rect, theme.PANEL)
    x, right = rect.x + pen.px(10), rect.right - pen.px(10)
    text, colour = "Point at the ground to learn what it does.", theme.FAINT
    if camera.table.clip(camera.view).collidepoint(pen.pointer):
        title, effects = describe_ground(state, camera.place((pen.pointer[0], pen.pointer[1])))
        x = pen.text(
            title, theme.LABEL, theme.BRASS, rect.width // 3, midleft=(x, rect.centery)
        ).right + pen.px(12)
        text, colour = " ".join(effects), theme.CREAM
    pen.text(text, theme.SMALL, colour, max(1, right - x), midleft=(x, rect.centery))
