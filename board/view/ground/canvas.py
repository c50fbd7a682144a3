"""A surface that shows part of the table, and the layers that are painted on it."""

import io
import math
from collections.abc import Iterator
from typing import NamedTuple, Protocol

import pygame

from board.table.geometry import Bounds

Steps = Iterator[None]
"""Work that pauses every few milliseconds, so that it can be spread over frames."""


def finish(steps: Steps) -> None:
    for _ in steps:
        pass


class Canvas(NamedTuple):
    """A surface, its scale, and the part of the table that it shows."""

    surface: pygame.Surface
    scale: float
    """Pixels to the inch."""
    window: Bounds

    def x(self, inches: float) -> int:
        return math.floor((inches - self.window[0]) * self.scale + 0.5)

    def y(self, inches: float) -> int:
        return math.floor((inches - self.window[1]) * self.scale + 0.5)

    def rect(self, bounds: Bounds) -> pygame.Rect:
        """Edges are rounded, not sizes, so that neighbours meet without a seam."""
        left, top = self.x(bounds[0]), self.y(bounds[1])
        return pygame.Rect(left, top, self.x(bounds[2]) - left, self.y(bounds[3]) - top)

    def shows(self, bounds: Bounds) -> bool:
        left, top, right, bottom = self.window
        return bounds[0] < right and bounds[2] > left and bounds[1] < bottom and bounds[3] > top

    def bands(self, area: pygame.Rect, most_pixels: int) -> Iterator[tuple[pygame.Rect, Bounds]]:
        """Strips that cover what is in view of an area, each in pixels and in inches."""
        area = area.clip(self.surface.get_clip())
        if not area:
            return
        rows, (x, y) = max(1, most_pixels // area.width), self.window[:2]
        for top in range(area.top, area.bottom, rows):
            band = pygame.Rect(area.x, top, area.width, min(rows, area.bottom - top))
            left, right = x + band.left / self.scale, x + band.right / self.scale
            yield band, (left, y + band.top / self.scale, right, y + band.bottom / self.scale)


class PaintLayer(Protocol):
    """One layer of the ground's picture."""

    def paint(self, canvas: Canvas) -> Steps: ...


def rasterise(body: str, size: tuple[int, int], scale: float, origin: tuple[float, float]) -> pygame.Surface:
    """Draws SVG shapes measured in inches, with their origin at a pixel of a clear surface.

    pygame's own polygons have jagged edges, whole-pixel corners and no holes; its SVG reader's do not.
    """
    text = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g transform="translate({origin[0]:.4f} {origin[1]:.4f}) scale({scale:.6f})" fill-rule="evenodd">'
        f"{body}</g></svg>"
    )
    drawn = pygame.image.load(io.BytesIO(text.encode()), "shapes.svg")
    return with_alpha(drawn)


def with_alpha(picture: pygame.Surface) -> pygame.Surface:
    """A copy in the pixel format that blits fastest. `convert_alpha` would need a display."""
    return picture.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
