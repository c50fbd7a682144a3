"""Sight to and from the tops of walls and towers."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from board.table.castle.castle import Castle
from board.table.geometry import Outline
from board.table.hills import DEAD_GROUND, rise_blocks
from board.table.rays import FAR, HAIR, Blocker, Floats, rays_between
from rules.siege.numbers import NUMBERS


class CastleProfile:
    """A castle as it is seen along some rays from one level, by the same rules as `CastleSight.sees`."""

    def __init__(
        self,
        eyes: Floats,
        rays: Floats,
        within: BaseGeometry,
        tops: Mapping[int, Blocker],
        solid: Sequence[tuple[int, Blocker]],
        wood_depth: float,
    ) -> None:
        """The last of what is `solid` is the woods. Whatever is not `within` an area is ignored."""
        self._level = max(
            level * shapely.intersects_xy(top.area, eyes).any().item() for level, top in tops.items()
        )
        spans = {part: part.spans_and_slants(eyes, rays) for _, part in solid if part.area.intersects(within)}
        self._solid = [(height, *spans[part][:2]) for height, part in solid if part in spans]
        self._woods, self._wood_depth = spans.get(solid[-1][1]), wood_depth
        self._tops: list[tuple[int, Floats, Floats, Floats]] = []
        """Each level, with where a ray comes onto it, leaves it, and is too far in to be seen from below."""
        self._looks_down = np.ones(len(rays), dtype=bool)
        for level, top in tops.items():
            if top in spans:
                enter, leave, slants = spans[top]
                brinks = enter + NUMBERS.edge_sight / np.maximum(slants, 1e-3)
                self._tops.append((level, enter, leave, brinks if level > self._level else leave))
        if self._level:
            inches = tops[self._level].inches_from_way_out(np.broadcast_to(eyes, rays.shape), rays)
            self._looks_down = inches <= NUMBERS.edge_sight + HAIR

    def turning_points(self) -> Floats:
        """For each ray, the only distances at which what is there can pass into sight or out of it."""
        points = [np.zeros((len(self._looks_down), 1))]
        for _, enter, leave in self._solid:
            points += [enter, leave, leave + DEAD_GROUND] if self._level else [enter, leave]
        points += [brinks for *_, brinks in self._tops]
        points += [self._woods[0] + self._wood_depth] if self._woods else []
        return np.hstack(points)

    def sees(self, inches: Floats, along_the_ground: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For a row of distances on each ray. Where both ends are on the ground, the answer is given."""
        far, levels = inches[:, :, None], np.zeros(inches.shape, dtype=int)
        seen = np.ones(inches.shape, dtype=bool)
        for level, enter, leave, brinks in self._tops:
            on_it = (enter[:, None] <= far) & (far <= leave[:, None])
            levels[on_it.any(axis=2)] = level
            if level > self._level:
                seen &= ~(on_it & (far > brinks[:, None])).any(axis=2)
        seen &= (levels >= self._level) | self._looks_down[:, None]
        for height, enter, leave in self._solid:
            passed = ((enter > HAIR) & (leave > enter + HAIR))[:, None] & (leave[:, None] < far - HAIR)
            blocks = rise_blocks(
                height, self._level, levels[:, :, None], enter[:, None], far - leave[:, None]
            )
            seen &= ~(passed & blocks).any(axis=2)
        if self._woods:
            enter, leave = (ends[:, None] for ends in self._woods[:2])
            around_target = (enter < far - self._wood_depth) & (far <= leave)
            around_eye = (enter <= HAIR) & (leave > self._wood_depth + HAIR)
            seen &= ~np.where((levels > self._level)[:, :, None], around_eye, around_target).any(axis=2)
        return np.where(levels + self._level > 0, seen, along_the_ground)


class CastleSight:
    """Hills are not its concern, nor lines that have both ends on the ground."""

    def __init__(
        self,
        castle: Castle,
        buildings: BaseGeometry,
        woods: BaseGeometry,
        wood_depth: float,
        siege_towers: Sequence[Outline],
    ) -> None:
        high = shapely.union_all([castle.tops[2], *map(shapely.Polygon, siege_towers)])
        self._tops = {1: Blocker(castle.tops[1]), 2: Blocker(high)}
        gates = [
            structure.area
            for structure in castle.structures.values()
            if structure.stands and not structure.level
        ]
        self._solid = [*self._tops.items(), (1, Blocker(shapely.union_all([buildings, *gates])))]
        self._woods, self._wood_depth = Blocker(woods), wood_depth

    def profile(self, eyes: Floats, rays: Floats, within: BaseGeometry) -> CastleProfile:
        return CastleProfile(
            eyes, rays, within, self._tops, [*self._solid, (1, self._woods)], self._wood_depth
        )

    def levels(self, points: Floats) -> NDArray[np.int_]:
        on_each = [level * shapely.intersects_xy(top.area, points) for level, top in self._tops.items()]
        return np.asarray(np.max(on_each, axis=0))

    def sees(self, eyes: Floats, ends: Floats) -> NDArray[np.bool_]:
        """Each end has its own eye. Sight is the same both ways, so a line is cast from its higher end."""
        eye_levels, end_levels = self.levels(eyes), self.levels(ends)
        upward = (end_levels > eye_levels)[:, None]
        highs, lows = np.where(upward, ends, eyes), np.where(upward, eyes, ends)
        high, low = np.maximum(eye_levels, end_levels), np.minimum(eye_levels, end_levels)
        rays, lengths = rays_between(highs, lows)
        seen, inches = np.ones(len(ends), dtype=bool), lengths[:, None]
        for level, top in self._tops.items():
            if (above := (high == level) & (low < level)).any():
                seen[above] = top.inches_from_way_out(highs[above], rays[above]) <= NUMBERS.edge_sight + HAIR
        for height, blocker in (*self._solid, (1, self._woods)):
            enter, leave = blocker.spans(highs, rays)
            between_ends = (enter > HAIR) & (leave > enter + HAIR) & (leave < inches - HAIR)
            blocks = rise_blocks(height, high[:, None], low[:, None], enter, inches - leave)
            seen &= ~(between_ends & blocks).any(axis=1)
            if blocker is self._woods:
                deep_inside = (enter < inches - self._wood_depth - HAIR) & (inches <= leave) & (leave < FAR)
                seen &= ~deep_inside.any(axis=1)
        return seen
