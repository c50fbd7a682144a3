"""The terrain palette, and placing, drawing and altering terrain with the mouse."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Event, Rect, Surface

from board.files.names import tidy_name
from board.table import shaping
from board.table.geometry import Point
from board.table.terrain import COUNTRY_KINDS, Ground, Piece, Terrain
from board.view import theme
from board.view.app import App
from board.view.ground import paint_ground
from board.view.pen import ButtonStyle, Pen
from board.view.table import strokes
from board.view.table.camera import Camera
from board.view.table.shades import Shade, draw_shades
from board.view.table_tools.handles import HandleGrip, Handles, moving
from board.view.widgets.text_prompt import TextPrompt

KINDS = [kind for kind in COUNTRY_KINDS if kind is not Ground.OPEN]
ACROSS = 4
CELL, CAPTION = 72, 22
CLICK = 5
"""Pixels of the design. A press that moves less is a click."""


@lru_cache(maxsize=2 * len(KINDS))
def _swatch(kind: Ground, size: tuple[int, int]) -> Surface:
    width = 13.0 if kind in (Ground.HILL, Ground.WOODS, Ground.GULLY, Ground.FIELD) else 10.0
    height = width * size[1] / size[0]
    pieces = shaping.from_palette(kind, (width / 2, height / 2))
    return paint_ground(Terrain("", width, height, tuple(pieces)), size[0] / width).copy()


def draw_piece_names(pen: Pen, camera: Camera, terrain: Terrain) -> None:
    for piece in terrain.pieces:
        if piece.name:
            middle = shaping.shape_of(piece).representative_point()
            x, y = camera.pixel((middle.x, middle.y))
            pen.tag(piece.name, theme.NIGHT, theme.CREAM, center=(round(x), round(y)))


class TerrainTools:
    """Its owner passes it events, has it draw, and is handed each new table through `change`.

    Call `intercept` before the buttons see an event, and `handle` after.
    """

    def __init__(
        self,
        app: App,
        camera: Callable[[], Camera],
        terrain: Callable[[], Terrain],
        change: Callable[[Terrain], object],
    ) -> None:
        self.app, self._camera, self._terrain, self._change = app, camera, terrain, change
        self.kind: Ground | None = None
        """The kind that the next click or stroke lays down."""
        self._chosen: tuple[Terrain, shaping.Feature] | None = None
        self._palette: dict[Ground, Rect] = {}
        self._carrying = False
        """A kind is being dragged from the palette."""
        self._stroke: list[Point] = []
        self._grip: HandleGrip | None = None

    @property
    def chosen(self) -> shaping.Feature:
        """The chosen feature. There is none once something else has altered the pieces, as undo does."""
        if self._chosen and self._chosen[0].pieces == self._terrain().pieces:
            return self._chosen[1]
        return ()

    @property
    def hint(self) -> str:
        if self.kind:
            way = "along its course" if self.kind in shaping.BREADTHS else "round its edge"
            return f"Click to put down the {self.kind}, or drag {way} to draw it. Esc cancels."
        if self.chosen:
            return (
                "Drag it to move it, a corner to resize it, the knob to turn it, or its edge to reshape it."
            )
        return "Drag a piece from the palette onto the table, or click one that is there."

    def put_down(self) -> None:
        """Lets go of whatever is in hand or chosen."""
        self.kind, self._chosen, self._grip, self._carrying = None, None, None, False
        self._stroke, self._palette = [], {}

    def _commit(self, terrain: Terrain, feature: shaping.Feature) -> None:
        self._chosen = terrain, feature
        self._change(terrain)

    def _lay(self, pieces: list[Piece]) -> None:
        if pieces:
            self.kind = None
            self._commit(*shaping.added(self._terrain(), pieces))

    def _delete(self) -> None:
        self._commit(shaping.without(self._terrain(), self.chosen), ())

    def _copy(self) -> None:
        terrain = self._terrain()
        copied = shaping.added(terrain, [terrain.pieces[number] for number in self.chosen])
        self._commit(*shaping.distorted(*copied, moving((0, 0), (2, 2))))

    def _ask_name(self) -> None:
        terrain, feature = self._terrain(), self.chosen

        def give(name: str) -> None:
            self._commit(shaping.named(terrain, feature, tidy_name(name)), feature)

        self.app.show(TextPrompt(self.app, "Name this piece", terrain.pieces[feature[0]].name, give))

    def _is_on_table(self, pixel: tuple[int, int]) -> bool:
        camera = self._camera()
        return camera.table.clip(camera.view).collidepoint(pixel)

    def intercept(self, event: Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            for kind, cell in self._palette.items():
                if cell.collidepoint(event.pos):
                    self.kind, self._carrying, self._chosen = kind, True, None
                    return True
        if event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._carrying:
            self._carrying = False
            if self.kind and self._is_on_table(event.pos):
                self._lay(shaping.from_palette(self.kind, self._camera().point(event.pos)))
            return True
        return False

    def handle(self, event: Event) -> bool:
        """Returns True if the event was for these tools."""
        camera, key = self._camera(), event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and camera.view.collidepoint(event.pos):
            self._press(camera.point(event.pos))
        elif event.type == pygame.MOUSEMOTION and self._stroke:
            self._stroke.append(camera.point(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._stroke:
            self._release(camera.point(event.pos))
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE) and self.chosen:
            self._delete()
        elif key == pygame.K_ESCAPE and (self.kind or self.chosen):
            self.put_down()
        else:
            return False
        return True

    def _press(self, point: Point) -> None:
        camera, terrain = self._camera(), self._terrain()
        self._stroke, self._grip = [point], None
        if self.kind:
            return
        if self.chosen:
            self._grip = Handles(camera, shaping.area_of(terrain, self.chosen)).grip_at(point)
        if self._grip is None:
            self._choose_at(point)
            self._grip = (lambda end: moving(point, end)) if self.chosen else None

    def _choose_at(self, point: Point) -> None:
        camera, terrain = self._camera(), self._terrain()
        self._chosen = terrain, shaping.feature_at(terrain, point, 3 * camera.scale / camera.inch)

    def _drawn(self, kind: Ground, stroke: list[Point]) -> list[Piece]:
        is_strip = kind in shaping.BREADTHS
        return shaping.from_stroke(
            kind, shaping.run_off_edges(self._terrain(), stroke) if is_strip else stroke
        )

    def _is_click(self) -> bool:
        camera = self._camera()
        furthest = max(math.dist(self._stroke[0], point) for point in self._stroke)
        return furthest * camera.inch < CLICK * camera.scale

    def _release(self, point: Point) -> None:
        self._stroke.append(point)
        stroke, grip, is_click = self._stroke, self._grip, self._is_click()
        self._stroke, self._grip = [], None
        if self.kind and not is_click:
            self._lay(self._drawn(self.kind, stroke))
        elif self.kind and self._is_on_table(self.app.pointer):
            self._lay(shaping.from_palette(self.kind, point))
        elif is_click:
            self._choose_at(point)
        elif grip and self.chosen:
            self._commit(*shaping.distorted(self._terrain(), self.chosen, grip(point)))

    def draw_on_table(self, pen: Pen) -> None:
        """The chosen feature with its handles, or a ghost of what letting go would make."""
        camera, terrain, ghosts = self._camera(), self._terrain(), []
        if self.kind and self._stroke and not self._is_click():
            strokes.line(pen.surface, theme.CREAM, camera.pixels(self._stroke), pen.px(2))
            ghosts = self._drawn(self.kind, self._stroke)
        elif self.kind and self._is_on_table(self.app.pointer):
            ghosts = shaping.from_palette(self.kind, camera.point(self.app.pointer), varied=False)
        shapes = [shaping.area_of(*shaping.added(terrain, ghosts))] if ghosts else []
        if self.chosen:
            shape = shaping.area_of(terrain, self.chosen)
            if self._grip and not self._is_click():
                shapes = [self._grip(self._stroke[-1])(shape)]
            else:
                draw_shades(pen, camera, [Shade(shape, theme.CREAM, 25, theme.CREAM)])
                Handles(camera, shape).draw(pen)
        draw_shades(pen, camera, [Shade(shape, theme.CREAM, 80, theme.CREAM) for shape in shapes])

    def draw_palette(self, pen: Pen, area: Rect) -> int:
        """The kinds, and the chosen feature's buttons. Returns the y below them."""
        row, self._palette = area.move_to(height=pen.px(CELL)), {}
        for first in range(0, len(KINDS), ACROSS):
            for kind, cell in zip(KINDS[first : first + ACROSS], pen.columns(row, ACROSS), strict=False):
                self._draw_kind(pen, cell, kind)
            row = row.move(0, pen.px(CELL + 6))
        if not self.chosen:
            return row.y
        piece = self._terrain().pieces[self.chosen[0]]
        title = piece.name or piece.kind.capitalize()
        top = pen.text(
            title, theme.HEADING, theme.BRASS, area.width, topleft=(row.x, row.y + pen.px(6))
        ).bottom
        row = Rect(area.x, top + pen.px(4), area.width, pen.px(34))
        actions = {"Name…": self._ask_name, "Copy": self._copy, "Delete": self._delete}
        for cell, (label, action) in zip(pen.columns(row, len(actions)), actions.items(), strict=True):
            pen.button(cell, label, action, ButtonStyle.RAISED)
        return row.bottom + pen.px(6)

    def _draw_kind(self, pen: Pen, cell: Rect, kind: Ground) -> None:
        self._palette[kind] = cell.clip(pen.surface.get_clip())
        label, is_held = kind.capitalize(), kind is self.kind
        hovered = pen.hotspot(cell, label, None)
        pen.box(cell, theme.BRASS if is_held else theme.RAISED if hovered else theme.CARD)
        picture = Rect(cell.topleft, (cell.width, cell.height - pen.px(CAPTION - 3))).inflate(
            -pen.px(6), -pen.px(6)
        )
        pen.surface.blit(_swatch(kind, picture.size), picture, Rect((0, 0), picture.size))
        middle = cell.centerx, cell.bottom - pen.px(CAPTION / 2 + 1)
        pen.text(label, theme.LABEL, theme.NIGHT if is_held else theme.CREAM, cell.width, center=middle)
