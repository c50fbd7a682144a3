"""Stands models about an area, at places that depend on the table alone and never on the view."""

from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from board.table.survey import polygons_of
from board.view.ground.canvas import Canvas
from board.view.ground.models import LOOKS, SceneryModel, sprite

Places = NDArray[np.float64]

ROW_SPACING = 0.866
"""Rows are staggered, as in a honeycomb."""
MOST_PLACES = 150_000
"""A vast area is sprinkled more thinly, to keep it quick."""


def chance(places: Places, salt: int) -> NDArray[np.float64]:
    """A number from 0 to 1 for each place, which looks random but never changes."""
    keys = np.round(places * 64).astype(np.int64).astype(np.uint32)
    mixed = keys[:, 0] * np.uint32(0x9E3779B1) + keys[:, 1] * np.uint32(0x85EBCA77) + np.uint32(salt * 7919)
    for factor in (0x7FEB352D, 0x846CA68B):
        mixed = (mixed ^ mixed >> np.uint32(15)) * np.uint32(factor)
    return np.asarray(mixed / 2**32, np.float64)


class Scatter:
    """Models about `spacing` inches apart and at least `inset` inches inside an area.

    Only a `share` of the places are filled. If `lined`, a close row also follows the rim.
    """

    def __init__(
        self,
        model: SceneryModel,
        area: BaseGeometry,
        spacing: float,
        inset: float,
        share: float = 1.0,
        *,
        lined: bool = False,
    ) -> None:
        self._model, self._area, self._inset, self._share, self._lined = model, area, inset, share, lined
        self._spacing = max(spacing, (area.area / MOST_PLACES) ** 0.5)
        self._salt = round(spacing * 100)

    @cached_property
    def _places(self) -> Places:
        room = self._area.buffer(-self._inset, quad_segs=2)
        found = [np.empty((0, 2))]
        if self._lined:
            if not room.is_empty:
                for ring in shapely.get_rings(list(polygons_of(room))):
                    shares = np.linspace(0, 1, max(1, round(ring.length / self._spacing)), endpoint=False)
                    found.append(
                        shapely.get_coordinates(shapely.line_interpolate_point(ring, shares, normalized=True))
                    )
            room = room.buffer(-0.55 * self._spacing, quad_segs=2)
        found += [self._within(part) for part in polygons_of(room)]
        places = np.concatenate(found)
        places = places[chance(places, 1) < self._share]
        return places[np.argsort(places[:, 1], kind="stable")]

    @cached_property
    def _looks(self) -> NDArray[np.int64]:
        return (chance(self._places, 2) * LOOKS).astype(np.int64)

    def _within(self, room: BaseGeometry) -> Places:
        step = np.array([self._spacing, self._spacing * ROW_SPACING])
        least, most = np.floor(room.bounds[:2] / step) - 1, np.ceil(room.bounds[2:] / step) + 1
        cells = np.stack(np.meshgrid(np.arange(least[0], most[0]), np.arange(least[1], most[1])), -1).reshape(
            -1, 2
        )
        jitter = np.column_stack([chance(cells, self._salt), chance(cells, self._salt + 1)]) - 0.5
        cells[:, 0] += cells[:, 1] % 2 / 2
        places: Places = (cells + jitter * (0.5 if self._lined else 0.8)) * step
        return places[shapely.contains_xy(room, places[:, 0], places[:, 1])]

    def paint(self, canvas: Canvas) -> None:
        model = self._model
        if canvas.scale < model.least_scale or self._area.is_empty:
            return
        least, most = np.array(canvas.window[:2]), np.array(canvas.window[2:])
        seen = ((self._places > least - model.reach) & (self._places < most + model.reach)).all(axis=1)
        looks = self._looks[seen].tolist()
        sprites = {look: sprite(model, look, canvas.scale) for look in set(looks)}
        if sprites:
            half = sprites[looks[0]].width // 2
            corners = np.floor((self._places[seen] - least) * canvas.scale + 0.5).astype(int) - half
            canvas.surface.fblits(zip(map(sprites.__getitem__, looks), corners.tolist(), strict=True))
