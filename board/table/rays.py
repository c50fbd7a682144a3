"""Casting many rays at once against the rim of an area."""

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from board.table.polygons import polygons_of

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
FAR = 1e6
HAIR = 1e-6
WORTH_SIFTING = 20_000
"""With fewer pairs of a ray and an edge than this, it is quicker to try them all."""


def rays_between(eyes: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """The direction and the length of each line."""
    lengths = np.hypot(*(ends - eyes).T)
    return (ends - eyes) / np.maximum(lengths, 1e-9)[:, None], lengths


class Blocker:
    """An area, with its rim laid out for casting many rays at once."""

    def __init__(self, area: BaseGeometry) -> None:
        self.area = area
        rings = [
            np.array(ring.coords) for part in polygons_of(area) for ring in (part.exterior, *part.interiors)
        ]
        self.starts = np.concatenate([ring[:-1] for ring in rings] or [np.empty((0, 2))])
        self.ends = np.concatenate([ring[1:] for ring in rings] or [np.empty((0, 2))])

    def spans(self, eyes: Floats, rays: Floats) -> tuple[Floats, Floats]:
        """For each ray, the distances at which it enters and leaves the area, padded with FAR.

        There is an eye for each ray, or one for all.
        """
        distances, _ = self._crossings(eyes, rays)
        distances.sort()
        return distances[:, 0::2], distances[:, 1::2]

    def spans_and_slants(self, eyes: Floats, rays: Floats) -> tuple[Floats, Floats, Floats]:
        """Also the sine of the angle between each ray and each edge by which it enters."""
        distances, (ray, place, edges) = self._crossings(eyes, rays)
        slants, order = np.ones_like(distances), distances.argsort()
        crossed = rays[ray, 0] * edges[:, 1] - rays[ray, 1] * edges[:, 0]
        slants[ray, place] = np.abs(crossed) / np.hypot(*edges.T)
        distances, slants = np.take_along_axis(distances, order, 1), np.take_along_axis(slants, order, 1)
        return distances[:, 0::2], distances[:, 1::2], slants[:, 0::2]

    def _crossings(self, eyes: Floats, rays: Floats) -> tuple[Floats, tuple[Indices, Indices, Floats]]:
        """A row of distances for each ray, in no order; and the row, the column and the edge of each."""
        starts, ends = self._rim_in_fan(eyes, rays)
        across = rays[:, ::-1] * (-1, 1)
        aside, ahead = (across * eyes).sum(axis=1)[:, None], (rays * eyes).sum(axis=1)
        before, after = across @ starts.T - aside, across @ ends.T - aside
        ray, edge = ((before > 0) != (after > 0)).nonzero()
        before, after, edges = before[ray, edge], after[ray, edge], ends[edge] - starts[edge]
        cuts = starts[edge] + edges * (before / (before - after))[:, None]
        # Crossings behind the eye count too, so that each pair is a way in and a way out.
        place = np.arange(len(ray)) - np.searchsorted(ray, ray)
        distances = np.full((len(rays), place.max(initial=-1) + 3), FAR)
        distances[ray, place] = np.maximum((cuts * rays[ray]).sum(axis=1) - ahead[ray], 0)
        return distances, (ray, place, edges)

    def _rim_in_fan(self, eyes: Floats, rays: Floats) -> tuple[Floats, Floats]:
        """The rim, less the edges that lie so far to one side of every ray's line that they can't cut it."""
        forward = rays @ rays[0]
        if len(self.starts) * len(rays) < WORTH_SIFTING or forward.min() < 0.1:
            return self.starts, self.ends
        frame, origin = np.array([rays[0], rays[0][::-1] * (-1, 1)]).T, eyes[0]
        slopes, (eye_x, eye_y) = (rays @ frame[:, 1]) / forward, ((eyes - origin) @ frame).T
        offsets = eye_y - slopes * eye_x
        x, y = ((np.stack([self.starts, self.ends]) - origin) @ frame).T
        drifts = slopes.min() * x, slopes.max() * x
        above = y > offsets.max() + np.maximum(*drifts) + HAIR
        below = y < offsets.min() + np.minimum(*drifts) - HAIR
        near = ~(above.all(axis=1) | below.all(axis=1))
        return self.starts[near], self.ends[near]

    def reach(self, eyes: Floats, rays: Floats, depth: float) -> Floats:
        """How far each ray gets before it has passed through more than `depth` of the area."""
        enter, leave = self.spans(eyes, rays)
        through = np.cumsum(leave - enter, axis=1)
        reach: Floats = np.where(through > depth + 1e-6, leave - (through - depth), FAR).min(axis=1)
        return reach

    def inches_from_way_out(self, eyes: Floats, rays: Floats) -> Floats:
        """How far each eye, which is in the area, stands from the edge by which its ray leaves."""
        edges, arms = self.ends - self.starts, self.starts - eyes[:, None]
        slant = rays[:, :1] * edges[:, 1] - rays[:, 1:] * edges[:, 0]
        off = arms[..., 0] * edges[:, 1] - arms[..., 1] * edges[:, 0]
        with np.errstate(divide="ignore", invalid="ignore"):
            ahead, share = off / slant, (arms[..., 0] * rays[:, 1:] - arms[..., 1] * rays[:, :1]) / slant
        first = np.where((ahead >= -HAIR) & (share >= -HAIR) & (share <= 1 + HAIR), ahead, FAR).argmin(axis=1)
        inches: Floats = np.abs(off[np.arange(len(eyes)), first]) / np.hypot(*edges[first].T)
        return inches
