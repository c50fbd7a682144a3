"""Lines of sight over the terrain."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from board.table.block import Block
from board.table.geometry import Outline, Point, Pose, between, edges_of, nearest_on_segment
from board.table.survey import Survey, polygons_of

Floats = NDArray[np.float64]
SAMPLE = 0.1
"""Inches between the points that are tried along a target that is partly hidden."""
FAR = 1e6


class SightRules(NamedTuple):
    dense: frozenset[str]
    """Kinds of ground that block sight when there is more than `depth` inches of them."""
    depth: float
    solid: frozenset[str]
    hills: bool = True


class _Blocker:
    """An area, with its rim laid out for casting many rays at once."""

    def __init__(self, area: BaseGeometry) -> None:
        self.area = area
        rings = [
            np.array(ring.coords) for part in polygons_of(area) for ring in (part.exterior, *part.interiors)
        ]
        self.starts = np.concatenate([ring[:-1] for ring in rings] or [np.empty((0, 2))])
        self.ends = np.concatenate([ring[1:] for ring in rings] or [np.empty((0, 2))])

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.area, *point))

    def spans(self, eye: Point, rays: Floats) -> tuple[Floats, Floats]:
        """For each ray, the distances at which it enters and leaves the area, padded with FAR."""
        starts, ends = self.starts - eye, self.ends - eye
        across = np.stack([-rays[:, 1], rays[:, 0]], axis=1)
        # Only a stretch of rim that crosses the fan's outermost lines, or lies between them, can cut a ray.
        spread = np.arctan2(across @ rays[0], rays @ rays[0])
        if np.ptp(spread) < math.pi:
            sides = across[[spread.argmin(), spread.argmax()]]
            left = np.concatenate([sides @ starts.T, sides @ ends.T]) > 0
            near = left.any(axis=0) & ~left.all(axis=0)
            starts, ends = starts[near], ends[near]
        before, after = across @ starts.T, across @ ends.T
        cut = (before > 0) != (after > 0)
        share = before / np.where(cut, before - after, 1)
        distances = np.where(cut, rays @ starts.T * (1 - share) + rays @ ends.T * share, FAR)
        # Crossings behind the eye count too, so that each pair is a way in and a way out.
        most = int(cut.sum(axis=1).max(initial=0))
        distances = np.sort(np.hstack([distances, np.full((len(rays), 2), FAR)]))[:, : most + 2]
        distances = np.maximum(distances, 0)
        return distances[:, 0::2], distances[:, 1::2]

    def reach(self, eye: Point, rays: Floats, depth: float) -> Floats:
        """How far each ray gets before it has passed through more than `depth` of the area."""
        enter, leave = self.spans(eye, rays)
        through = np.cumsum(leave - enter, axis=1)
        reach: Floats = np.where(through > depth + 1e-6, leave - (through - depth), FAR).min(axis=1)
        return reach


class Sight:
    """A hill blocks a line on which neither end stands. Units never block one."""

    def __init__(self, survey: Survey, rules: SightRules) -> None:
        self._covers = [
            (_Blocker(survey.area(rules.dense)), rules.depth),
            (_Blocker(survey.area(rules.solid)), 0.0),
        ]
        self._hills = [_Blocker(hill) for hill in survey.hills if rules.hills]
        self._anything = shapely.union_all([survey.area(rules.dense | rules.solid), *survey.hills])
        shapely.prepare(self._anything)
        # The same shot is measured for the highlight, the odds card, the order and the end of the phase.
        self._first_seen = lru_cache(maxsize=1024)(self._find_first_seen)

    def sees(self, eye: Point, points: Sequence[Point]) -> NDArray[np.bool_]:
        ends = np.array(points)
        seen = np.ones(len(ends), dtype=bool)
        fan = shapely.convex_hull(shapely.linestrings(np.vstack([ends, eye])))
        if not self._anything.intersects(fan):
            return seen
        lengths = np.hypot(*(ends - eye).T)
        rays = (ends - eye) / np.maximum(lengths, 1e-9)[:, None]
        for cover, depth in self._covers:
            if cover.area.intersects(fan):
                seen &= lengths <= cover.reach(eye, rays, depth) + 1e-6
        for hill in self._hills:
            if hill.area.intersects(fan) and not hill.holds(eye):
                seen &= (lengths <= hill.reach(eye, rays, 0)) | shapely.intersects_xy(hill.area, ends)
        return seen

    def nearest_seen(self, eye: Pose, arc: float, inches: float, target: Block) -> Point | None:
        """The nearest part of a target that is in sight, in range and within `arc` degrees of ahead."""
        nearest = _nearest_in_arc(eye, arc, target)
        if nearest is None or math.dist(nearest, eye.point) > inches + 1e-6:
            return None
        found = self._first_seen(eye, arc, target, nearest)
        return found if found and math.dist(found, eye.point) <= inches + 1e-6 else None

    def _find_first_seen(self, eye: Pose, arc: float, target: Block, nearest: Point) -> Point | None:
        if self._is_clear(eye.point, nearest):
            return nearest
        points = [nearest]
        for start, end in edges_in_arc(eye, arc, target):
            steps = math.ceil(math.dist(start, end) / SAMPLE) or 1
            points += [between(start, end, step / steps) for step in range(steps + 1)]
        seen = compress(points, self.sees(eye.point, points).tolist())
        return min(seen, key=partial(math.dist, eye.point), default=None)

    def _is_clear(self, eye: Point, point: Point) -> bool:
        """Whether a line meets no cover at all, and no hill but those on which its ends stand."""
        line = shapely.linestrings([eye, point])
        if not self._anything.intersects(line):
            return True
        hills = (hill for hill in self._hills if hill.area.intersects(line))
        covered = any(cover.area.intersects(line) for cover, _ in self._covers)
        return not covered and all(hill.holds(eye) or hill.holds(point) for hill in hills)

    def ranges(self, eye: Point, rays: Floats, inches: float, within: BaseGeometry) -> Floats:
        """How far an eye sees along each ray, for drawing. Only what stands `within` an area is heeded."""
        reach = np.full(len(rays), float(inches))
        for cover, depth in self._covers:
            if cover.area.intersects(within):
                reach = np.minimum(reach, cover.reach(eye, rays, depth))
        for hill in self._hills:
            if hill.area.intersects(within) and not hill.holds(eye):
                leave = hill.spans(eye, rays)[1]
                reach = np.minimum(reach, np.where(leave > 0, leave, FAR).min(axis=1))
        return reach


def _nearest_in_arc(eye: Pose, arc: float, target: Block) -> Point | None:
    nearest = [nearest_on_segment(eye.point, *edge) for edge in edges_in_arc(eye, arc, target)]
    return min(nearest, key=partial(math.dist, eye.point), default=None)


def edges_in_arc(eye: Pose, arc: float, target: Block) -> list[Outline]:
    """The parts of a target's outline that lie within `arc` degrees of ahead; at most 90."""
    sin, cos = math.sin(math.radians(arc)), math.cos(math.radians(arc))
    found: list[Outline] = []
    for outline in target.outlines:
        seen = tuple([eye.local(corner) for corner in outline])
        for (start, end), ((x0, y0), (x1, y1)) in zip(edges_of(outline), edges_of(seen), strict=True):
            low, high = 0.0, 1.0
            for side in 1, -1:
                first, last = y0 * sin - side * x0 * cos + 1e-9, y1 * sin - side * x1 * cos + 1e-9
                if first < 0:
                    low = max(low, first / (first - last) if last >= 0 else 2)
                elif last < 0:
                    high = min(high, first / (first - last))
            if low <= high:
                found.append((between(start, end, low), between(start, end, high)))
    return found


@lru_cache(maxsize=8)
def sight(survey: Survey, rules: SightRules) -> Sight:
    return Sight(survey, rules)
