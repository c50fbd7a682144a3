"""Which part of the table is on the screen: the only place where inches become pixels."""

from collections.abc import Iterable

from pygame import Rect

from board.table.geometry import Bounds, Point, between
from board.view.table.elevation import FLAT

CLOSEST = 160
"""Pixels to the inch, at the design's scale."""


class Projection:
    """Converts between inches and pixels, given the origin of the table and the pixels to the inch."""

    elevation = FLAT
    """The heights of the position that was drawn last. The conversions here take no account of them."""

    def __init__(self, origin: tuple[int, int], inch: float) -> None:
        self.origin, self.inch = origin, inch

    def pixel(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.inch, self.origin[1] + point[1] * self.inch

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        (left, top), inch = self.origin, self.inch
        return [(left + x * inch, top + y * inch) for x, y in points]

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.inch, (pixel[1] - self.origin[1]) / self.inch

    def place(self, pixel: Point) -> Point:
        """The place that is drawn at a pixel, which may be on top of a wall."""
        return self.elevation.place_at(self.point(pixel))

    def rect(self, bounds: Bounds) -> Rect:
        (x, y), inch = self.origin, self.inch
        left, top = round(bounds[0] * inch), round(bounds[1] * inch)
        return Rect(x + left, y + top, round(bounds[2] * inch) - left, round(bounds[3] * inch) - top)


class Camera(Projection):
    """A projection that can be panned and zoomed, within a rectangle of the screen."""

    MARGIN = 28
    """Room round the table for its frame."""

    def __init__(self, width: float, height: float) -> None:
        self.size = width, height
        self.view = Rect(0, 0, 1, 1)
        self.scale = 1.0
        self.zoom = 1.0
        """1 shows the whole table."""
        self.centre = width / 2, height / 2
        self._settle()

    def look_through(self, view: Rect, scale: float) -> None:
        if (view, scale) != (self.view, self.scale):
            self.view, self.scale = view, scale
            self._settle()

    @property
    def whole(self) -> float:
        """The pixels to the inch at which all the table shows."""
        room = (max(8.0, side - 2 * self.MARGIN * self.scale) for side in self.view.size)
        return min(pixels / inches for pixels, inches in zip(room, self.size, strict=True))

    def _settle(self) -> None:
        """Keeps the table in view, on whole pixels."""
        self.zoom = max(1.0, min(self.zoom, CLOSEST * self.scale / self.whole))
        self.inch = self.whole * self.zoom
        centre = []
        for at, inches in zip(self.centre, self.size, strict=True):
            # Any tighter, and a zoom could not hold a point near the edge still.
            half = inches / 2 / self.zoom
            centre.append(max(half, min(inches - half, at)))
        self.centre = centre[0], centre[1]
        self.origin = (
            round(self.view.centerx - centre[0] * self.inch),
            round(self.view.centery - centre[1] * self.inch),
        )

    @property
    def key(self) -> tuple[object, ...]:
        """Equal whenever the picture would be."""
        return self.origin, self.inch, tuple(self.view)

    @property
    def table(self) -> Rect:
        return self.rect((0, 0, *self.size))

    def zoom_at(self, pixel: Point, factor: float) -> None:
        held = self.point(pixel)
        self.zoom *= factor
        self._settle()
        now = self.pixel(held)
        self.pan(pixel[0] - now[0], pixel[1] - now[1])

    def pan(self, right: float, down: float) -> None:
        self.centre = self.centre[0] - right / self.inch, self.centre[1] - down / self.inch
        self._settle()

    def show_all(self) -> None:
        self.zoom = 1.0
        self._settle()

    def snug(self, centre: Point, zoom: float) -> Point:
        """The nearest centre that wastes none of the view on what lies beyond the table."""
        halves = ((pixels / 2 - self.MARGIN * self.scale) / (self.whole * zoom) for pixels in self.view.size)
        x, y = (
            max(half, min(inches - half, at)) if 2 * half < inches else inches / 2
            for at, inches, half in zip(centre, self.size, halves, strict=True)
        )
        return x, y

    def move_toward(self, centre: Point, zoom: float, share: float) -> None:
        self.centre, self.zoom = between(self.centre, centre, share), self.zoom + (zoom - self.zoom) * share
        self._settle()

    def bring_into_view(self, bounds: Bounds) -> None:
        if not self.view.contains(self.rect(bounds)):
            self.centre = (bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2
            self._settle()
