"""The ruling on sight over hills: how high the ground is, and which rises on a line block it."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import Polygon, STRtree
from shapely.geometry.base import BaseGeometry

DEAD_GROUND = 3.0
"""The inches behind a rise that it hides from higher ground."""


def levels_of(contours: Sequence[Polygon]) -> list[BaseGeometry]:
    """The ground that is at least one contour high, then two, and so on. Give the smallest contour first.

    A contour stands on each larger one that holds most of it. Those of one height that touch are one hill.
    """
    tree = STRtree(contours)
    heights = [1] * len(contours)
    for number, contour in enumerate(contours):
        for larger in tree.query(contour):
            if larger > number and contours[larger].intersection(contour).area > contour.area / 2:
                heights[number] += 1
    levels: list[BaseGeometry] = []
    for level in range(max(heights, default=0), 0, -1):
        own = [contour for contour, height in zip(contours, heights, strict=True) if height == level]
        levels.append(shapely.union_all([*own, *levels[-1:]]))
    return levels[::-1]


def rise_blocks(
    height: ArrayLike, eye: ArrayLike, target: ArrayLike, from_eye: ArrayLike, from_target: ArrayLike
) -> NDArray[np.bool_]:
    """Whether a stretch of hill that holds neither end of a line blocks it.

    The first three are heights, and the last two are the inches from the stretch to each end.
    """
    from_lower = np.where(np.less(eye, target), from_eye, from_target)
    towers = np.greater_equal(height, np.maximum(eye, target))
    blocks: NDArray[np.bool_] = np.greater(height, np.minimum(eye, target)) & (
        towers | (from_lower <= DEAD_GROUND + 1e-6)
    )
    return blocks
