"""A standing thing as coloured faces and dots, which are added from the back to the front."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pygame
from numpy.typing import NDArray

from board.table.geometry import Bounds, Point
from board.view.ground.light import LEAN, Point3, drawn_at, light_on, lit
from board.view.miniatures.paints import Rgb

FINEST = 96
"""A mesh is drawn at about this many pixels to the inch or more, and then shrunk to smooth its edges."""


def _multiply(surface: pygame.Surface, pixels: NDArray[np.float64], tint: Sequence[int]) -> None:
    least, most = pixels.min(axis=0), pixels.max(axis=0)
    if area := pygame.Rect(*least, *(most - least + 1)).clip(surface.get_rect()):
        film = pygame.Surface(area.size, pygame.SRCALPHA)
        film.fill((255, 255, 255, 255))
        pygame.draw.polygon(film, tint, (pixels - area.topleft).tolist())
        surface.blit(film, area, special_flags=pygame.BLEND_RGB_MULT)


class Mesh:
    """Marks in inches, as they are seen. All must be added before it is measured or drawn."""

    def __init__(self, detailed: bool = True) -> None:
        self.detailed = detailed
        """False if it will be seen from too far to show single stones and tiles."""
        self.windows: list[Point] = []
        """Where lamps shine after dark."""
        # Tuples of numbers, unlike lists, give the garbage collector nothing to pause for.
        self._points: list[Sequence[float]] = []
        self._marks: list[tuple[int, int, float, Sequence[int]]] = []
        self._washes: set[int] = set()

    def polygon(self, points: Iterable[Sequence[float]], colour: Rgb) -> None:
        start = len(self._points)
        self._points += map(tuple, points)
        self._marks.append((start, len(self._points), 0.0, colour))

    def wash(self, points: Iterable[Sequence[float]], tint: Rgb) -> None:
        """Multiplies what is already under a polygon, as a shadow or a stain does."""
        self._washes.add(len(self._marks))
        self.polygon(points, tint)

    def face(self, corners: Iterable[Point3], colour: Rgb) -> None:
        self.polygon(map(drawn_at, corners), colour)

    def dot(self, centre: Sequence[float], radius: float, colour: Sequence[int]) -> None:
        self._marks.append((len(self._points), len(self._points) + 1, radius, tuple(colour)))
        self._points.append(tuple(centre))

    def stick(self, foot: Point3, tip: Point3, widths: tuple[float, float], colour: Rgb) -> None:
        """A trunk, a post or a blade of grass, with its width at each end."""
        (x0, y0), (x1, y1) = drawn_at(foot), drawn_at(tip)
        length = 2 * math.hypot(x1 - x0, y1 - y0) or 1.0
        x, y, (near, far) = (y1 - y0) / length, (x0 - x1) / length, widths
        left = [(x0 - x * near, y0 - y * near), (x1 - x * far, y1 - y * far)]
        self.polygon([*left, (x1 + x * far, y1 + y * far), (x0 + x * near, y0 + y * near)], colour)

    @cached_property
    def _array(self) -> NDArray[np.float64]:
        return np.array(self._points).reshape(-1, 2)

    @cached_property
    def _boxes(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The top left and the bottom right of each mark."""
        starts, radii = [mark[0] for mark in self._marks], np.array([[mark[2]] for mark in self._marks])
        return np.minimum.reduceat(self._array, starts) - radii, np.maximum.reduceat(
            self._array, starts
        ) + radii

    @cached_property
    def bounds(self) -> Bounds:
        if not self._marks:
            return 0.0, 0.0, 0.0, 0.0
        (left, top), (right, bottom) = self._boxes[0].min(axis=0), self._boxes[1].max(axis=0)
        return left, top, right, bottom

    def picture(self, scale: float, corner: Point, size: tuple[int, int]) -> pygame.Surface:
        """So many pixels of it, from a top-left corner in inches. The alpha is premultiplied."""
        fine = max(2, min(5, math.ceil(FINEST / scale)))
        surface = pygame.Surface((size[0] * fine, size[1] * fine), pygame.SRCALPHA)
        if self._marks:
            least, most = self._boxes
            seen = ((most > corner) & (least < np.add(corner, np.divide(size, scale)))).all(axis=1)
            inch = scale * fine
            pixels = np.floor((self._array - corner) * inch + 1e-6)
            for number in np.flatnonzero(seen).tolist():
                start, end, radius, colour = self._marks[number]
                if radius:
                    pygame.draw.circle(surface, colour, pixels[start].tolist(), max(1, radius * inch + 0.5))
                elif number in self._washes:
                    _multiply(surface, pixels[start:end], colour)
                else:
                    pygame.draw.polygon(surface, colour, pixels[start:end].tolist())
        return pygame.transform.smoothscale(surface, size)


class Panel:
    """A flat face of a mesh, on which places are inches along it and up it from its lower left corner."""

    def __init__(self, mesh: Mesh, corner: Point3, along: Point3, up: Point3) -> None:
        """`along` and `up` are its edges, as seen from outside."""
        self.mesh = mesh
        self.width, self.height = math.hypot(*along) or 1e-9, math.hypot(*up) or 1e-9
        (ax, ay, az), (ux, uy, uz) = along, up
        normal = az * uy - ay * uz, ax * uz - az * ux, ay * ux - ax * uy
        self.light = light_on(normal)
        self.in_view = normal[1] * LEAN + normal[2] > 1e-6
        self._corner = drawn_at(corner)
        self._along = ax / self.width, (ay - LEAN * az) / self.width
        self._up = ux / self.height, (uy - LEAN * uz) / self.height

    @classmethod
    def upright(cls, mesh: Mesh, left: Point, right: Point, height: float, foot: float = 0.0) -> "Panel":
        return cls(mesh, (*left, foot), (right[0] - left[0], right[1] - left[1], 0), (0, 0, height))

    def at(self, along: float, up: float) -> Point:
        (x, y), (ax, ay), (ux, uy) = self._corner, self._along, self._up
        return x + along * ax + up * ux, y + along * ay + up * uy

    def shape(self, places: Iterable[Point], colour: Rgb, tone: float = 1.0) -> None:
        self.mesh.polygon([self.at(*place) for place in places], lit(colour, self.light, tone))

    def wash(self, places: Iterable[Point], tint: Rgb) -> None:
        self.mesh.wash([self.at(*place) for place in places], tint)

    def patch(self, box: Bounds, colour: Rgb, tone: float = 1.0) -> None:
        """A rectangle, cut off at the panel's edges."""
        left, low, right, high = (
            max(0, box[0]),
            max(0, box[1]),
            min(self.width, box[2]),
            min(self.height, box[3]),
        )
        if left < right and low < high:
            self.shape([(left, low), (right, low), (right, high), (left, high)], colour, tone)

    def fill(self, colour: Rgb, tone: float = 1.0) -> None:
        self.patch((0, 0, self.width, self.height), colour, tone)
