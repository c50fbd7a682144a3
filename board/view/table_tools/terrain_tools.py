"""The terrain palette, and placing, drawing and altering terrain with the mouse."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame
import shapely
from pygame import Event, Rect
from shapely.geometry.base import BaseGeometry

from board.files.names import tidy_name
from board.table import shaping
from board.table.castle import laying_out
from board.table.geometry import Point
from board.table.terrain import CASTLE_KINDS, RAMPARTS, Ground, Piece, Terrain
from board.view import theme
from board.view.app import App
from board.view.pen import ButtonStyle, Pen
from board.view.table import strokes
from board.view.table.camera import Camera
from board.view.table.shades import Shade, draw_shades
from board.view.table_tools.handles import HandleGrip, Handles, moving
from board.view.table_tools.palettes import COUNTRY, PaletteItem, swatch
from board.view.widgets.text_prompt import TextPrompt

CELL, CAPTION = 72, 22
CLICK = 5
"""Pixels of the design. A press that moves less is a click."""


Carrying = Callable[[Point], Point]
"""Where a change to the terrain takes each place on a wall."""


def _outlined(pieces: Sequence[Piece]) -> BaseGeometry:
    """All their ground; but of a castle, its walls alone."""
    built = [piece for piece in pieces if piece.kind is not Ground.BAILEY]
    return shapely.union_all([shaping.shape_of(piece) for piece in built or pieces])


def draw_piece_names(pen: Pen, camera: Camera, terrain: Terrain) -> None:
    for piece in terrain.pieces:
        if piece.name:
            middle = shaping.shape_of(piece).representative_point()
            x, y = camera.pixel(camera.elevation.lifted((middle.x, middle.y)))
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
        change: Callable[[Terrain, Carrying], object],
        items: Sequence[PaletteItem] = COUNTRY,
    ) -> None:
        self.app, self._camera, self._terrain, self._change = app, camera, terrain, change
        self._items = items
        self.item: PaletteItem | None = None
        """What the next click or stroke lays down."""
        self.clicked: Point = (0.0, 0.0)
        """The place by which the chosen feature was chosen."""
        self._chosen: tuple[Terrain, shaping.Feature] | None = None
        self._palette: dict[PaletteItem, Rect] = {}
        self._carrying = False
        """An item is being dragged from the palette."""
        self._stroke: list[Point] = []
        self._grip: HandleGrip | None = None

    @property
    def chosen(self) -> shaping.Feature:
        """The chosen feature. There is none once something else has altered the pieces, as undo does."""
        if self._chosen and self._chosen[0].pieces == self._terrain().pieces:
            return self._chosen[1]
        return ()

    @property
    def chosen_pieces(self) -> list[Piece]:
        return [self._terrain().pieces[number] for number in self.chosen]

    @property
    def _is_built(self) -> bool:
        """Whether what is chosen is of a castle, and not a bailey alone."""
        return any(piece.kind in CASTLE_KINDS - {Ground.BAILEY} for piece in self.chosen_pieces)

    @property
    def hint(self) -> str:
        if self.item:
            return f"{self.item.hint} Esc cancels."
        if self._is_built:
            corner = ", a corner to resize it," if len(self.chosen) == 1 else ","
            return f"Drag it to move it{corner} or the knob to turn it."
        if self.chosen:
            return (
                "Drag it to move it, a corner to resize it, the knob to turn it, or its edge to reshape it."
            )
        return "Drag a piece from the palette onto the table, or click one that is there."

    def put_down(self) -> None:
        """Lets go of whatever is in hand or chosen."""
        self.item, self._chosen, self._grip, self._carrying = None, None, None, False
        self._stroke, self._palette = [], {}

    def _commit(
        self, terrain: Terrain, feature: shaping.Feature, carried: Carrying = lambda point: point
    ) -> None:
        self._chosen = terrain, feature
        self._change(terrain, carried)

    def set_works(self, **fields: object) -> None:
        """Sets properties of the chosen part of a castle."""
        self._commit(shaping.with_works(self._terrain(), self.chosen, **fields), self.chosen)

    def _choose_whole_castle(self) -> None:
        self._chosen = self._terrain(), laying_out.whole_castle(self._terrain(), self.chosen[0])

    def _lay(self, pieces: list[Piece]) -> None:
        if pieces:
            middle = shaping.shape_of(pieces[0]).representative_point()
            self.item, self.clicked = None, (middle.x, middle.y)
            self._commit(*shaping.added(self._terrain(), pieces))

    def _delete(self) -> None:
        self._commit(shaping.without(self._terrain(), self.chosen), ())

    def _copy(self) -> None:
        terrain = self._terrain()
        copied = shaping.added(terrain, self.chosen_pieces)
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
            for item, cell in self._palette.items():
                if cell.collidepoint(event.pos):
                    self.item, self._carrying, self._chosen = item, True, None
                    return True
        if event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._carrying:
            self._carrying = False
            if self.item and self._is_on_table(event.pos):
                self._lay(self.item.put(self._terrain(), self._camera().place(event.pos)))
            return True
        return False

    def handle(self, event: Event) -> bool:
        """Returns True if the event was for these tools."""
        camera, key = self._camera(), event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and camera.view.collidepoint(event.pos):
            self._press(event.pos)
        elif event.type == pygame.MOUSEMOTION and self._stroke:
            self._stroke.append(camera.point(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._stroke:
            self._release(camera.point(event.pos))
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE) and self.chosen:
            self._delete()
        elif key == pygame.K_ESCAPE and (self.item or self.chosen):
            self.put_down()
        else:
            return False
        return True

    def _handles(self) -> Handles:
        """A castle's parts keep their straight sides, and several together keep their sizes too."""
        terrain, built = self._terrain(), self._is_built
        shape = shaping.area_of(terrain, self.chosen)
        return Handles(self._camera(), shape, not built or len(self.chosen) == 1, not built)

    def _press(self, pixel: Point) -> None:
        point, place = self._camera().point(pixel), self._camera().place(pixel)
        self._stroke, self._grip = [point], None
        if self.item:
            return
        if self.chosen:
            self._grip = self._handles().grip_at(point)
        if self._grip is None:
            if not (self.chosen and shapely.intersects_xy(self._handles().shape, *place)):
                self._choose_at(place)
            self._grip = (lambda end: moving(point, end)) if self.chosen else None

    def _choose_at(self, point: Point) -> None:
        camera, terrain = self._camera(), self._terrain()
        self._chosen = terrain, shaping.feature_at(terrain, point, 3 * camera.scale / camera.inch)
        self.clicked = point

    def _drawn(self, item: PaletteItem, stroke: list[Point]) -> list[Piece]:
        """Either end of the stroke may be on top of a wall."""
        place_at = self._camera().elevation.place_at
        return item.draw(self._terrain(), [place_at(stroke[0]), *stroke[1:-1], place_at(stroke[-1])])

    def _reshaping(self, distortion: shaping.Distortion) -> shaping.Distortion:
        """A wall or a gate grows longer when it is stretched, and no broader."""
        kinds = [piece.kind for piece in self.chosen_pieces]
        is_wall = len(kinds) == 1 and kinds[0] in RAMPARTS | {Ground.GATE}
        return laying_out.keeping_breadth(distortion) if is_wall else distortion

    def _distort(self, distortion: shaping.Distortion) -> None:
        before = self._terrain()
        area = _outlined(self.chosen_pieces) if self._is_built else shapely.Polygon()
        terrain, feature = shaping.distorted(before, self.chosen, self._reshaping(distortion))

        def carried(point: Point) -> Point:
            stays = terrain is before or not shapely.intersects_xy(area, *point)
            return point if stays else shaping.carried(point, distortion)

        self.clicked = carried(self.clicked)
        self._commit(terrain, feature, carried)

    def set_breadth(self, inches: float) -> None:
        """Of the chosen wall."""
        self._commit(*shaping.distorted(self._terrain(), self.chosen, partial(laying_out.at_breadth, inches)))

    def _is_click(self) -> bool:
        camera = self._camera()
        furthest = max(math.dist(self._stroke[0], point) for point in self._stroke)
        return furthest * camera.inch < CLICK * camera.scale

    def _release(self, point: Point) -> None:
        self._stroke.append(point)
        stroke, grip, is_click = self._stroke, self._grip, self._is_click()
        self._stroke, self._grip = [], None
        place = self._camera().elevation.place_at(point)
        if self.item and not is_click:
            self._lay(self._drawn(self.item, stroke))
        elif self.item and self._is_on_table(self.app.pointer):
            self._lay(self.item.put(self._terrain(), place))
        elif is_click:
            self._choose_at(place)
        elif grip and self.chosen:
            self._distort(grip(point))

    def _towers_over(self) -> BaseGeometry:
        """Those that hide part of the chosen wall."""
        is_wall = all(piece.kind in RAMPARTS for piece in self.chosen_pieces)
        return _outlined(
            [piece for piece in self._terrain().pieces if is_wall and piece.kind is Ground.TOWER]
        )

    def draw_on_table(self, pen: Pen) -> None:
        """The chosen feature with its handles, or a ghost of what letting go would make."""
        camera, terrain, ghosts = self._camera(), self._terrain(), []
        if self.item and self._stroke and not self._is_click():
            strokes.line(pen.surface, theme.CREAM, camera.pixels(self._stroke), pen.px(2))
            ghosts = self._drawn(self.item, self._stroke)
        elif self.item and self._is_on_table(self.app.pointer):
            ghosts = (self.item.ghost or self.item.put)(terrain, camera.place(self.app.pointer))
        shapes = [_outlined(ghosts)] if ghosts else []
        if self.chosen:
            shape = _outlined(self.chosen_pieces)
            if self._grip and not self._is_click():
                shapes = [self._reshaping(self._grip(self._stroke[-1]))(shape)]
            else:
                shape -= self._towers_over()
                draw_shades(pen, camera, [Shade(shape, theme.CREAM, 25, theme.CREAM)])
                self._handles().draw(pen)
        draw_shades(pen, camera, [Shade(shape, theme.CREAM, 80, theme.CREAM) for shape in shapes])

    def draw_palette(self, pen: Pen, area: Rect, across: int = 4) -> int:
        """The items, and the chosen feature's buttons. Returns the y below them."""
        row, self._palette = area.move_to(height=pen.px(CELL)), {}
        for first in range(0, len(self._items), across):
            for item, cell in zip(
                self._items[first : first + across], pen.columns(row, across), strict=False
            ):
                self._draw_item(pen, cell, item)
            row = row.move(0, pen.px(CELL + 6))
        if not self.chosen:
            return row.y
        piece, is_castle = self.chosen_pieces[0], self._is_built and len(self.chosen) > 1
        title = "Castle" if is_castle else piece.name or piece.kind.capitalize()
        top = pen.text(
            title, theme.HEADING, theme.BRASS, area.width, topleft=(row.x, row.y + pen.px(6))
        ).bottom
        row = Rect(area.x, top + pen.px(4), area.width, pen.px(34))
        actions = {"Name…": self._ask_name, "Copy": self._copy, "Delete": self._delete}
        if piece.kind in CASTLE_KINDS and not is_castle:
            actions["Whole castle"] = self._choose_whole_castle
        for cell, (label, action) in zip(pen.columns(row, len(actions)), actions.items(), strict=True):
            pen.button(cell, label, action, ButtonStyle.RAISED)
        return row.bottom + pen.px(6)

    def _draw_item(self, pen: Pen, cell: Rect, item: PaletteItem) -> None:
        self._palette[item] = cell.clip(pen.surface.get_clip())
        label, is_held = item.label, item is self.item
        hovered = pen.hotspot(cell, label, None)
        pen.box(cell, theme.BRASS if is_held else theme.RAISED if hovered else theme.CARD)
        picture = Rect(cell.topleft, (cell.width, cell.height - pen.px(CAPTION - 3))).inflate(
            -pen.px(6), -pen.px(6)
        )
        pen.surface.blit(swatch(item, picture.size), picture, Rect((0, 0), picture.size))
        middle = cell.centerx, cell.bottom - pen.px(CAPTION / 2 + 1)
        pen.text(label, theme.LABEL, theme.NIGHT if is_held else theme.CREAM, cell.width, center=middle)
