"""Lines of sight over the terrain."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import compress, takewhile
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from board.table.block import Block
from board.table.geometry import Outline, Point, Pose, between, edges_of, nearest_on_segment
from board.table.hills import DEAD_GROUND, rise_blocks
from board.table.survey import Survey, polygons_of

Floats = NDArray[np.float64]
SAMPLE = 0.1
"""Inches between the points that are tried along a target that is partly hidden."""
FAR = 1e6
HAIR = 1e-6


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


class _Skyline:
    """The hills as one eye sees them along some rays."""

    def __init__(self, levels: Sequence[_Blocker], eye: Point, rays: Floats) -> None:
        """`levels` are the lowest first."""
        self._eye_height = sum(level.holds(eye) for level in levels)
        spans = [level.spans(eye, rays) for level in levels]
        self._enter, self._leave = (np.hstack(ends) for ends in zip(*spans, strict=True))
        self._heights = np.concatenate(
            [np.full(enter.shape[1], height) for height, (enter, _) in enumerate(spans, start=1)]
        )

    def turning_points(self) -> Floats:
        """For each ray, the only distances at which the ground can pass into sight or out of it."""
        return np.hstack([self._enter, self._leave, self._leave + DEAD_GROUND])

    def hides(self, inches: Floats) -> NDArray[np.bool_]:
        """Whether the ground is hidden at some distances. There is a row of them for each ray."""
        enter, leave, inches = self._enter[:, None], self._leave[:, None], inches[:, :, None]
        under_target = (enter <= inches + HAIR) & (inches - HAIR <= leave)
        target_height = (self._heights * under_target).max(axis=2, keepdims=True)
        between_ends = (enter > HAIR) & (leave > enter + HAIR) & (leave < inches - HAIR)
        blocks = rise_blocks(self._heights, self._eye_height, target_height, enter, inches - leave)
        return np.asarray((between_ends & blocks).any(axis=2))


class Sight:
    """What the terrain hides. Units never block a line."""

    def __init__(self, survey: Survey, rules: SightRules) -> None:
        self._covers = [
            (_Blocker(survey.area(rules.dense)), rules.depth),
            (_Blocker(survey.area(rules.solid)), 0.0),
        ]
        self._levels = [_Blocker(level) for level in survey.levels if rules.hills]
        self._anything = shapely.union_all([survey.area(rules.dense | rules.solid), *survey.levels[:1]])
        shapely.prepare(self._anything)
        # The same shot is measured for the highlight, the odds card, the order and the end of the phase.
        self._first_seen = lru_cache(maxsize=1024)(self._find_first_seen)

    def sees(self, eye: Point, points: Sequence[Point]) -> NDArray[np.bool_]:
        ends = np.array(points)
        seen = np.ones(len(ends), dtype=bool)
        fan = shapely.LineString(np.vstack([ends, eye])).convex_hull
        if not self._anything.intersects(fan):
            return seen
        lengths = np.hypot(*(ends - eye).T)
        rays = (ends - eye) / np.maximum(lengths, 1e-9)[:, None]
        for cover, depth in self._covers:
            if cover.area.intersects(fan):
                seen &= lengths <= cover.reach(eye, rays, depth) + 1e-6
        if levels := self._levels_in(fan):
            seen &= ~_Skyline(levels, eye, rays).hides(lengths[:, None])[:, 0]
        return seen

    def _levels_in(self, area: BaseGeometry) -> list[_Blocker]:
        return list(takewhile(lambda level: level.area.intersects(area), self._levels))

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
        return not self._anything.intersects(shapely.linestrings([eye, point])) or self.sees(eye, [point])[0]

    def stretches_seen(
        self, eye: Point, rays: Floats, inches: float, within: BaseGeometry
    ) -> list[list[tuple[float, float]]]:
        """For each ray, the distances between which the ground is in sight, for drawing.

        Only what stands `within` an area is heeded.
        """
        reach = np.full(len(rays), float(inches))
        for cover, depth in self._covers:
            if cover.area.intersects(within):
                reach = np.minimum(reach, cover.reach(eye, rays, depth))
        if not (levels := self._levels_in(within)):
            return [[(0.0, end)] for end in reach.tolist()]
        skyline, limit = _Skyline(levels, eye, rays), reach[:, None]
        marks = np.sort(np.hstack([np.zeros_like(limit), np.minimum(skyline.turning_points(), limit), limit]))
        starts, ends = marks[:, :-1], marks[:, 1:]
        seen = ~skyline.hides((starts + ends) / 2) & (ends > starts + HAIR)
        found: list[list[tuple[float, float]]] = [[] for _ in rays]
        for ray, start, end in zip(
            seen.nonzero()[0], starts[seen].tolist(), ends[seen].tolist(), strict=True
        ):
            if found[ray] and start - found[ray][-1][1] < SAMPLE:
                start = found[ray].pop()[0]
            found[ray].append((start, end))
        return found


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
