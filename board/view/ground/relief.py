"""The light and shade of hills and gullies. Each slope starts at its true rim and runs inward."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pygame
import shapely
from shapely import Polygon

from board.view.ground.canvas import Canvas, Steps
from board.view.ground.light import LEAN, SHADOW
from board.view.ground.textures import Field, Shading, noise_over, stretched_to

SAMPLES_PER_INCH, MOST_SAMPLES = 6, 480
HILL_HEIGHT, HILL_SLOPE = 1.0, 2.3
"""The inches by which a contour rises, and over how many it does so."""
GULLY_HEIGHT, GULLY_SLOPE = -0.7, 0.9
SHADOW_REACH = 0.8
SUNLIGHT = (140, 128, 92)
COOL_SHADE = (1.06, 0.98, 0.8)


class Relief:
    """Shades whatever has been painted under it, so that a road or a field climbs with its hill."""

    def __init__(
        self, size: tuple[float, float], hills: Sequence[Polygon], gullies: Sequence[Polygon]
    ) -> None:
        self._density = min(SAMPLES_PER_INCH, MOST_SAMPLES / max(size))
        self._size = math.ceil(size[0] * self._density) + 2, math.ceil(size[1] * self._density) + 2
        self._contours = [(hill, HILL_HEIGHT, HILL_SLOPE) for hill in hills]
        self._contours += [(gully, GULLY_HEIGHT, GULLY_SLOPE) for gully in gullies]
        self._shading: Shading | None = None

    @cached_property
    def _crags(self) -> Field:
        return noise_over(self._size, -2.2, 1 / 26)

    def _change(self, contour: Polygon, height: float, slope: float) -> tuple[tuple[slice, slice], Field]:
        """The samples round one contour, and the share by which each is lighter."""
        density, margin = self._density, slope + 1
        left, top, right, bottom = contour.bounds
        xs, ys = (
            np.arange(math.floor((least - margin) * density) - 1, math.ceil((most + margin) * density) + 2)
            for least, most in (
                (max(left, -9), min(right, self._size[0] / density + 9)),
                (max(top, -9), min(bottom, self._size[1] / density + 9)),
            )
        )
        on_xs, on_ys = (xs >= 0) & (xs < self._size[0]), (ys >= 0) & (ys < self._size[1])
        if not (on_xs.any() and on_ys.any()):
            return (slice(0), slice(0)), np.zeros((0, 0), np.float32)
        inside = shapely.contains_xy(contour, xs[:, None] / density, ys / density).astype(np.float32)
        climbed = (2.1 * _blurred(inside, slope * density / 2) - 1.05).clip(0, 1)
        crags = self._crags[np.ix_(xs % self._size[0], ys % self._size[1])]
        climbed = _leaning(climbed + 0.16 * crags * climbed * (1 - climbed), 0.6 * LEAN * height * density)
        east, south = np.gradient(climbed * height * density)
        change = 0.56 * east + 0.42 * south - 0.16 * np.hypot(east, south)
        if height > 0:
            cast = np.roll(inside, [round(part * SHADOW_REACH * density) for part in SHADOW], (0, 1))
            change -= 0.34 * _blurred(cast, 0.16 * density) * (1 - _blurred(inside, 0.1 * density))
        else:
            change -= 0.22 * climbed
        xs, ys = xs[on_xs], ys[on_ys]
        return (slice(xs[0], xs[-1] + 1), slice(ys[0], ys[-1] + 1)), change[np.ix_(on_xs, on_ys)]

    def _shade(self) -> Steps:
        total = np.zeros(self._size, np.float32)
        for contour in self._contours:
            samples, change = self._change(*contour)
            total[samples] += change
            yield
        change = total.clip(-0.56, 0.5)[:, :, None] * np.array(COOL_SHADE, np.float32)
        self._shading = Shading.of(change, SUNLIGHT)

    def paint(self, canvas: Canvas) -> Steps:
        if not self._contours:
            return
        if self._shading is None:
            yield from self._shade()
        for picture, blend in zip(
            self._shading or (), (pygame.BLEND_RGB_MULT, pygame.BLEND_RGB_ADD), strict=True
        ):
            yield
            canvas.surface.blit(*stretched_to(canvas, picture, self._density), special_flags=blend)


def _blurred(field: Field, radius: float) -> Field:
    """Two running means each way, which together reach twice the radius in samples."""
    reach = round(radius)
    for _ in range(4 if reach else 0):
        sums = np.pad(field, ((reach + 1, reach), (0, 0)), mode="edge").cumsum(axis=0)
        field = ((sums[2 * reach + 1 :] - sums[: -2 * reach - 1]) / np.float32(2 * reach + 1)).T
    return field


def _leaning(climbed: Field, samples: float) -> Field:
    """A slope as it is seen, with its top so many samples up the screen and its foot where it was."""
    columns, rows = np.indices(climbed.shape)
    seen = climbed
    for _ in range(3):
        source = (rows + samples * seen).clip(0, climbed.shape[1] - 1.001)
        row = source.astype(int)
        seen = climbed[columns, row] + (climbed[columns, row + 1] - climbed[columns, row]) * (source - row)
    return seen
