"""Smoothing a jagged outline, such as a traced one, before it is grown or shrunk.

shapely's `buffer` takes time and memory with the square of the corners that lie within its distance of each
other. What a unit stands on, runs into or sees past is always measured on the true outline.
"""

from typing import TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

Shape = TypeVar("Shape", bound=BaseGeometry)

FEW_CORNERS = 100
MOST_NEIGHBOURS = 5
"""How many corners may share a corner's square of the table, on average."""


def smoothed(shape: Shape, inches: float) -> Shape:
    """Fit to be grown or shrunk by so many inches. Any usual shape is returned as it is."""
    smooth, tolerance = shape, inches / 32
    while _is_jagged(smooth, inches) and tolerance < 64 * inches:
        smooth, tolerance = shapely.simplify(shape, tolerance), 2 * tolerance
    return smooth


def _is_jagged(shape: BaseGeometry, inches: float) -> bool:
    if shapely.get_num_coordinates(shape) <= FEW_CORNERS:
        return False
    # Long spikes lie side by side though their corners are far apart, so their sides count too.
    corners = shapely.get_coordinates(shape)
    points = np.concatenate([corners, (corners[1:] + corners[:-1]) / 2])
    squares = np.floor(points / inches)
    _, counts = np.unique(squares[:, 0] + 1j * squares[:, 1], return_counts=True)
    return bool(counts @ counts > 2 * MOST_NEIGHBOURS * len(points))
