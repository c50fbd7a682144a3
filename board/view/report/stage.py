"""A table set up for taking many pictures of one battle, framed on where the troops are."""

from collections.abc import Iterable, Sequence

import pygame
from PIL import Image
from pygame import Rect, Surface

from board.engine.state import State, Unit
from board.review.remains import Remains
from board.table.geometry import Bounds, bounds_of
from board.view.pen import Pen
from board.view.scenery import Scenery
from board.view.table.backdrop import FRAME
from board.view.table.camera import Camera
from board.view.table.figures import draw_units
from board.view.table.labels import Labels

MARGIN = 3.0
"""Inches shown beyond the outermost figure."""
CLOSEST = 36
"""Pixels to the inch, at the design's scale, beyond which a picture does not close in."""
WORTH_ZOOMING = 1.15
"""Any less would only shave the frame off the table."""


def ground_covered(states: Iterable[State], table: State) -> Bounds:
    """Where any unit stood in any of these positions."""
    terrain = table.setup.terrain
    corners = {corner for state in states for unit in state.units.values() for corner in unit.block.corners}
    left, top, right, bottom = bounds_of(corners or [(0, 0), (terrain.width, terrain.height)], MARGIN)
    return max(0, left), max(0, top), min(terrain.width, right), min(terrain.height, bottom)


def height_for(bounds: Bounds, width: int) -> int:
    """A picture's height for this ground, between 0.5 and 0.85 of its width."""
    left, top, right, bottom = bounds
    return round(width * max(0.5, min(0.85, (bottom - top) / max(1.0, right - left))))


class PictureStage:
    """An off-screen table with its own camera."""

    def __init__(self, opening: State, size: tuple[int, int], scale: float, below: int = 0) -> None:
        """`below` is pixels left free under the table."""
        terrain = opening.setup.terrain
        self.pen = Pen(Surface((size[0], size[1] + below)), scale)
        self.camera = Camera(terrain.width, terrain.height)
        self.camera.look_through(Rect((0, 0), size), scale)
        self._scenery, self._labels = Scenery(opening), Labels()
        self.draw_ground(opening)

    def frame(self, bounds: Bounds) -> None:
        camera, (left, top, right, bottom) = self.camera, bounds
        room = camera.view.inflate(-2 * self.pen.px(Camera.MARGIN), -2 * self.pen.px(Camera.MARGIN))
        inch = min(room.width / max(1.0, right - left), room.height / max(1.0, bottom - top))
        zoom = min(inch, CLOSEST * self.pen.scale) / camera.whole
        zoom = zoom if zoom > WORTH_ZOOMING else 1
        camera.move_toward(camera.snug(((left + right) / 2, (top + bottom) / 2), zoom), zoom, 1)

    def draw_ground(self, state: State, remains: Remains = ()) -> None:
        self._scenery.follow(state)
        self._scenery.backdrop.sharpen(self.camera)
        self._scenery.draw(self.pen, self.camera, state, remains=remains)

    def draw_troops(self, state: State, units: Sequence[Unit]) -> None:
        draw_units(self.pen, self.camera, state, units)

    def draw_names(self, state: State, units: Sequence[Unit]) -> None:
        self._labels.draw(self.pen, self.camera, state, units)

    def photograph(self, trimmed: bool = False) -> Image.Image:
        """The present picture. A trimmed one stops at the table's frame."""
        surface, frame = self.pen.surface, 2 * self.pen.px(FRAME)
        if trimmed:
            surface = surface.subsurface(self.camera.table.inflate(frame, frame).clip(self.camera.view))
        return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
