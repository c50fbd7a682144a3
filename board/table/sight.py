"""Lines of sight over the terrain."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, compress, takewhile
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from board.table.block import Block
from board.table.castle.sight import CastleSight
from board.table.geometry import Outline, Point, Pose, between, edges_of, nearest_on_segment
from board.table.hills import DEAD_GROUND, rise_blocks
from board.table.rays import HAIR, Blocker, Floats, rays_between
from board.table.survey import Survey
from board.table.terrain import STRUCTURE_KINDS, Ground

INSET = 0.02
SAMPLE = 0.1
"""Inches between the points that are tried along a target that is partly hidden."""


class SightRules(NamedTuple):
    dense: frozenset[str]
    """Kinds of ground that block sight when there is more than `depth` inches of them."""
    depth: float
    solid: frozenset[str]
    hills: bool = True


class _Skyline:
    """The hills as they are seen along some rays."""

    def __init__(self, levels: Sequence[Blocker], eyes: Floats, rays: Floats) -> None:
        """`levels` are the lowest first."""
        self._eye_height = np.sum([shapely.intersects_xy(level.area, eyes) for level in levels], axis=0)
        spans = [level.spans(eyes, rays) for level in levels]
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
        eye_height = self._eye_height[:, None, None]
        blocks = rise_blocks(self._heights, eye_height, target_height, enter, inches - leave)
        return np.asarray((between_ends & blocks).any(axis=2))


class Sight:
    """What the terrain hides. Units never block a line."""

    def __init__(self, survey: Survey, rules: SightRules, siege_towers: tuple[Outline, ...] = ()) -> None:
        self._castle = survey.castle and CastleSight(
            survey.castle,
            survey.area(rules.solid - STRUCTURE_KINDS),
            survey.area(rules.dense & {Ground.WOODS}),
            rules.depth,
            siege_towers,
        )
        self._heeds_walls = bool(rules.solid & STRUCTURE_KINDS)
        towers = [*map(shapely.Polygon, siege_towers)]
        solid = shapely.union_all([survey.area(rules.solid), *towers]) if towers else survey.area(rules.solid)
        self._covers = [
            (Blocker(survey.area(rules.dense)), rules.depth),
            (Blocker(solid), 0.0),
        ]
        self._levels = [Blocker(level) for level in survey.levels if rules.hills]
        self._anything = shapely.union_all([survey.area(rules.dense), solid, *survey.levels[:1]])
        shapely.prepare(self._anything)
        # The same shot is measured for the highlight, the odds card, the order and the end of the phase.
        self.nearest_seen = lru_cache(maxsize=256)(self._nearest_seen)

    def sees(self, eye: Point, points: Sequence[Point]) -> NDArray[np.bool_]:
        return self._sees(np.array([eye], dtype=float), np.array(points))

    def _sees(self, eyes: Floats, ends: Floats) -> NDArray[np.bool_]:
        """Whether each end is seen by its own eye, or by the only one."""
        seen = np.ones(len(ends), dtype=bool)
        fan = shapely.LineString(np.concatenate([ends, eyes])).convex_hull
        if not self._anything.intersects(fan):
            return seen
        rays, lengths = rays_between(eyes, ends)
        for cover, depth in self._covers:
            if len(cover.starts) and cover.area.intersects(fan):
                seen &= lengths <= cover.reach(eyes, rays, depth) + 1e-6
        if self._castle:
            eyes = np.broadcast_to(eyes, ends.shape)
            if (raised := self._castle.levels(eyes) + self._castle.levels(ends) > 0).any():
                seen[raised] = self._castle.sees(eyes[raised], ends[raised])
        if levels := self._levels_in(fan):
            seen &= ~_Skyline(levels, eyes, rays).hides(lengths[:, None])[:, 0]
        return seen

    def _levels_in(self, area: BaseGeometry) -> list[Blocker]:
        return list(takewhile(lambda level: level.area.intersects(area), self._levels))

    def _nearest_seen(
        self, eyes: tuple[Pose, ...], arc: float, inches: float, target: Block
    ) -> tuple[Point | None, ...]:
        """For each eye, the nearest part of a target in sight, in range and within `arc` degrees of ahead."""
        if self._castle:
            return self._nearest_in_castle(eyes, arc, inches, target)
        return self._marks(eyes, arc, inches, target)

    def _nearest_in_castle(
        self, eyes: tuple[Pose, ...], arc: float, inches: float, target: Block
    ) -> tuple[Point | None, ...]:
        """Bases may lie along the very edge of a wall, so each line is drawn from just inside them."""
        frame = target.frame.shrunk(INSET)
        within = Block(frame.pose, 1, 1, (frame.width, frame.depth))
        return self._marks(tuple(eye.shifted(0, -INSET) for eye in eyes), arc, inches + 2 * INSET, within)

    def _marks(
        self, eyes: tuple[Pose, ...], arc: float, inches: float, target: Block
    ) -> tuple[Point | None, ...]:
        edges = {eye: edges_in_arc(eye, arc, target) for eye in eyes}
        nearest = {
            eye: _nearest(eye, [nearest_on_segment(eye.point, *edge) for edge in edges[eye]], inches)
            for eye in eyes
        }
        marks = self._nearest_of({eye: [mark] for eye, mark in nearest.items() if mark}, inches)
        hidden = [eye for eye, mark in marks.items() if not mark]
        marks |= self._nearest_of({eye: _points_along(tuple(edges[eye])) for eye in hidden}, inches)
        return tuple(map(marks.get, eyes))

    def _nearest_of(self, points: Mapping[Pose, Sequence[Point]], inches: float) -> dict[Pose, Point | None]:
        """The nearest that each eye can see of its own points."""
        if not points:
            return {}
        eyes = np.repeat(
            np.array([eye.point for eye in points], float), list(map(len, points.values())), axis=0
        )
        ends = np.fromiter(chain.from_iterable(chain(*points.values())), float).reshape(-1, 2)
        visible = np.hypot(*(ends - eyes).T) <= inches + 2e-6
        if visible.any():
            visible[visible] = self._sees(eyes[visible], ends[visible])
        seen = iter(visible.tolist())
        return {eye: _nearest(eye, list(compress(own, seen)), inches) for eye, own in points.items()}

    def stretches_seen(
        self, eye: Point | Floats, rays: Floats, inches: float, within: BaseGeometry
    ) -> list[list[tuple[float, float]]]:
        """For each ray, the distances between which the ground is in sight, for drawing.

        There is an eye for each ray, or one for all. Only what stands `within` an area is heeded.
        """
        reach, eyes = np.full(len(rays), float(inches)), np.array(eye, dtype=float, ndmin=2)
        for cover, depth in self._covers:
            if cover.area.intersects(within):
                reach = np.minimum(reach, cover.reach(eyes, rays, depth))
        levels = self._levels_in(within)
        skyline = _Skyline(levels, eyes, rays) if levels else None
        castle = self._castle.profile(eyes, rays, within) if self._castle and self._heeds_walls else None
        if not (skyline or castle):
            return [[(0.0, end)] for end in reach.tolist()]
        on_the_ground = reach[:, None]
        limit = (
            np.full_like(on_the_ground, inches) if castle else on_the_ground
        )  # a top is seen over the rest
        turning = [part.turning_points() for part in (skyline, castle) if part]
        marks = np.sort(np.minimum(np.hstack([np.zeros_like(limit), on_the_ground, limit, *turning]), limit))
        marks = marks[:, : 1 + (marks < limit).sum(axis=1).max()]
        starts, ends = marks[:, :-1], marks[:, 1:]
        middles, seen = (starts + ends) / 2, ends > starts + HAIR
        if skyline:
            seen &= ~skyline.hides(middles)
        if castle:
            seen &= castle.sees(middles, middles <= on_the_ground)
        found: list[list[tuple[float, float]]] = [[] for _ in rays]
        for ray, start, end in zip(
            seen.nonzero()[0], starts[seen].tolist(), ends[seen].tolist(), strict=True
        ):
            if found[ray] and start - found[ray][-1][1] < SAMPLE:
                start = found[ray].pop()[0]
            found[ray].append((start, end))
        return found


def _nearest(eye: Pose, points: Sequence[Point], inches: float) -> Point | None:
    """The nearest of some points, if it is within range."""
    nearest = min(points, key=partial(math.dist, eye.point), default=None)
    return nearest if nearest and math.dist(nearest, eye.point) <= inches + 1e-6 else None


@lru_cache(maxsize=8)
def _points_along(edges: tuple[Outline, ...]) -> list[Point]:
    """Most of a unit's eyes have the same edges in their arc."""
    points = []
    for (x0, y0), (x1, y1) in edges:
        dx, dy = x1 - x0, y1 - y0
        steps = math.ceil(math.hypot(dx, dy) / SAMPLE) or 1
        points += [(x0 + dx * (step / steps), y0 + dy * (step / steps)) for step in range(steps + 1)]
    return points


def edges_in_arc(eye: Pose, arc: float, target: Block) -> list[Outline]:
    """The parts of a target's outline that lie within `arc` degrees of ahead; at most 90."""
    sin, cos = math.sin(math.radians(arc)), math.cos(math.radians(arc))
    (x, y), (fx, fy) = eye.point, eye.forward
    found: list[Outline] = []
    for outline in target.outlines:
        # How far each corner is inside the right limit of the arc, and inside the left.
        inside = []
        for corner_x, corner_y in outline:
            dx, dy = corner_x - x, corner_y - y
            aside, ahead = (dy * fx - dx * fy) * cos, (dx * fx + dy * fy) * sin
            inside.append((ahead - aside + 1e-9, ahead + aside + 1e-9))
        if min(map(min, inside)) >= 0:
            found += edges_of(outline)
            continue
        for (start, end), limits in zip(edges_of(outline), edges_of(tuple(inside)), strict=True):
            low, high = 0.0, 1.0
            for first, last in zip(*limits, strict=True):
                if first < 0:
                    low = max(low, first / (first - last) if last >= 0 else 2)
                elif last < 0:
                    high = min(high, first / (first - last))
            if low <= high:
                found.append((between(start, end, low), between(start, end, high)))
    return found


@lru_cache(maxsize=8)
def sight(survey: Survey, rules: SightRules, siege_towers: tuple[Outline, ...] = ()) -> Sight:
    """Whoever is inside the outline of a siege tower is on its top."""
    return Sight(survey, rules, siege_towers)
