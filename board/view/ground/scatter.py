"""Stands models about an area, at places that depend on the table alone and never on the view."""

import math
from functools import cached_property

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from board.table.polygons import polygons_of
from board.view.ground.canvas import Canvas, Steps
from board.view.ground.models import SceneryModel, sprites_of
from board.view.ground.textures import noise

Places = NDArray[np.float64]
PlacedModel = tuple[int, int, int, int]
"""Its number, its look, and the x and y of its foot in pixels."""

ROW_SPACING = 0.866
"""Rows are staggered, as in a honeycomb."""
MOST_PLACES = 40_000
"""A vast area is sprinkled more thinly, to keep it quick."""


def chance(places: Places, salt: int) -> NDArray[np.float64]:
    """A number from 0 to 1 for each place, which looks random but never changes."""
    keys = np.round(places * 64).astype(np.int64).astype(np.uint32)
    mixed = keys[:, 0] * np.uint32(0x9E3779B1) + keys[:, 1] * np.uint32(0x85EBCA77) + np.uint32(salt * 7919)
    for factor in (0x7FEB352D, 0x846CA68B):
        mixed = (mixed ^ mixed >> np.uint32(15)) * np.uint32(factor)
    return np.asarray(mixed / 2**32, np.float64)


def thinned_spacing(area: BaseGeometry, spacing: float, most: int) -> float:
    """The spacing, or a wider one if an area would hold more than so many places or be slow to search."""
    return max(spacing, math.sqrt(max(area.area, area.envelope.area / 10) / most))


def places_in(room: BaseGeometry, spacing: float, disorder: float) -> Places:
    """Points of a honeycomb within an area, each moved by up to a share of their spacing."""
    step, salt, found = np.array([spacing, spacing * ROW_SPACING]), round(spacing * 100), [np.empty((0, 2))]
    for part in polygons_of(room):
        least, most = np.floor(part.bounds[:2] / step) - 1, np.ceil(part.bounds[2:] / step) + 1
        cells = np.mgrid[least[0] : most[0], least[1] : most[1]].reshape(2, -1).T
        jitter = np.column_stack([chance(cells, salt), chance(cells, salt + 1)]) - 0.5
        cells[:, 0] += cells[:, 1] % 2 / 2
        places = (cells + jitter * disorder) * step
        shapely.prepare(part)
        found.append(places[shapely.contains_xy(part, places[:, 0], places[:, 1])])
    return np.concatenate(found)


def places_along(lines: BaseGeometry, spacing: float) -> Places:
    """Points that are evenly spaced along each line."""
    found = [np.empty((0, 2))]
    for line in shapely.get_parts(lines):
        if line.length:
            points = shapely.get_coordinates(line)
            reached = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
            stops = np.linspace(0, reached[-1], max(1, round(reached[-1] / spacing)), endpoint=False)
            found.append(np.column_stack([np.interp(stops, reached, axis) for axis in points.T]))
    return np.concatenate(found)


class Scatter:
    """Models about `spacing` inches apart and at least `inset` inches inside an area.

    Only a `share` of the places are filled: evenly, or in `drifts`. If `lined`, a row also follows the rim.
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
        drifts: bool = False,
    ) -> None:
        self._model, self._area, self._inset, self._share = model, area, inset, share
        self._lined, self._drifts = lined, drifts
        self._spacing = thinned_spacing(area, spacing, MOST_PLACES)

    def _candidates(self) -> Places:
        room = self._area.buffer(-self._inset, quad_segs=2)
        if not self._lined:
            return places_in(room, self._spacing, 0.8)
        within = places_in(room.buffer(-0.55 * self._spacing, quad_segs=2), self._spacing, 0.5)
        return np.concatenate([places_along(room.boundary, self._spacing), within])

    @cached_property
    def places(self) -> Places:
        """From the back of the table to the front."""
        places = self._candidates()
        share = np.full(len(places), self._share)
        if self._drifts:
            columns, rows = (places * 5 + self._spacing * 300).astype(int).T % 256
            share *= (0.6 + 1.3 * noise(256, -1.25, 1 / 8)[columns, rows]).clip(0.1)
        places = places[chance(places, 1) < share]
        return places[np.argsort(places[:, 1], kind="stable")]

    def in_view(self, canvas: Canvas) -> list[PlacedModel]:
        model = self._model
        if canvas.scale < model.least_scale or self._area.is_empty:
            return []
        least, most = np.array(canvas.window[:2]), np.array(canvas.window[2:])
        numbers = np.flatnonzero(
            ((self.places > least - model.reach) & (self.places < most + model.reach)).all(axis=1)
        )
        looks = (chance(self.places[numbers], 2) * model.looks).astype(int)
        feet = np.floor((self.places[numbers] - least) * canvas.scale + 0.5).astype(int)
        return list(
            zip(numbers.tolist(), looks.tolist(), feet[:, 0].tolist(), feet[:, 1].tolist(), strict=True)
        )

    def paint(self, canvas: Canvas) -> Steps:
        placed, sprites = self.in_view(canvas), {}
        for look in {look for _, look, _, _ in placed}:
            yield
            sprites[look] = sprites_of(self._model, look, canvas.scale)
        canvas.surface.fblits(
            [sprites[look].shadow.at(x, y) for _, look, x, y in placed], pygame.BLEND_PREMULTIPLIED
        )
        yield
        canvas.surface.fblits(
            [sprites[look].body.at(x, y) for _, look, x, y in placed], pygame.BLEND_PREMULTIPLIED
        )


class Rows(Scatter):
    """Models along lines, each up to `stray` inches out of its place."""

    def __init__(
        self, model: SceneryModel, lines: BaseGeometry, spacing: float, stray: float, share: float = 1.0
    ) -> None:
        super().__init__(model, lines, max(spacing, lines.length / MOST_PLACES), 0, share)
        self._stray = stray

    def _candidates(self) -> Places:
        places = places_along(self._area, self._spacing)
        return places + (np.column_stack([chance(places, 6), chance(places, 7)]) * 2 - 1) * self._stray
