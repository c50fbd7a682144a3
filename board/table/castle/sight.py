"""Sight to and from the tops of walls and towers."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from board.table.castle.castle import Castle
from board.table.geometry import Outline
from board.table.hills import rise_blocks
from board.table.rays import FAR, HAIR, Blocker, Floats, rays_between
from rules.siege.numbers import NUMBERS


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
