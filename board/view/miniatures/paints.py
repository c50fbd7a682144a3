"""Paints, and the textures and heraldry that they can carry."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[Any]
Rgb = tuple[int, int, int]


class Paint(NamedTuple):
    colour: Rgb
    pattern: str = ""
    """A key of `TEXTURES` or of `HERALDRY`."""
    second: Rgb = (0, 0, 0)
    """The colour of a heraldic device."""
    shine: float = 0.0
    """From 0 for cloth to 1 for polished steel."""
    glow: bool = False
    """It gives its own light, and so has no shading."""


def _around(x: Values, y: Values) -> Values:
    angle: Values = np.arctan2(y, x)
    return angle


TEXTURES: dict[str, Callable[[Values, Values, Values], Values]] = {
    "cloth": lambda x, y, z: 1 + 0.14 * np.sin(9 * _around(x, y) + 1.5 * np.sin(14 * z)),
    "quilt": lambda x, y, z: 0.86 + 0.22 * np.abs(np.sin(8 * _around(x, y))),
    "mail": lambda x, y, z: 0.9 + 0.34 * np.sin(170 * z) * np.sin(150 * (x + y)),
    "lames": lambda x, y, z: 0.84 + 0.24 * (z * 15 % 1),
    "fur": lambda x, y, z: 1 + 0.15 * np.sin(23 * _around(x, y) + 3 * np.sin(37 * z)),
    "scales": lambda x, y, z: 0.78 + 0.34 * np.abs(np.sin(7 * _around(x, y)) * np.sin(30 * z)) ** 0.6,
    "grain": lambda x, y, z: 1 + 0.1 * np.sin(90 * (x + y) + 2 * np.sin(9 * z)),
    "bark": lambda x, y, z: 0.7 + 0.42 * np.abs(np.sin(6 * _around(x, y) + np.sin(11 * z))),
    "mottle": lambda x, y, z: (
        1 + 0.2 * np.sin(31 * x + 2 * np.sin(27 * z)) * np.sin(29 * y + 2 * np.sin(23 * x))
    ),
}
"""How much lighter or darker a point is, by its inches along the solid's own axes."""

HERALDRY: dict[str, Callable[[Values, Values], Values]] = {
    "cross": lambda x, y: (np.abs(x) < 0.22) | (np.abs(y - 0.15) < 0.2),
    "saltire": lambda x, y: np.abs(np.abs(x) - np.abs(y)) < 0.24,
    "chevron": lambda x, y: np.abs(y + np.abs(x) - 0.35) < 0.28,
    "bend": lambda x, y: np.abs(x + y) < 0.38,
    "fess": lambda x, y: np.abs(y) < 0.3,
    "quarterly": lambda x, y: x * y > 0,
    "roundel": lambda x, y: x * x + y * y < 0.26,
    "pale": lambda x, y: np.abs(x) < 0.26,
    "bars": lambda x, y: np.abs(np.abs(y - 0.1) - 0.4) < 0.18,
    "pall": lambda x, y: np.where(y > 0.1, np.abs(np.abs(x) - y + 0.1), np.abs(x)) < 0.24,
    "chief": lambda x, y: y > 0.35,
}
"""Where the second colour goes, on a face that runs from -1 to 1 both ways."""
