"""Paints a model of solids as a sprite, with its shadow, by casting a ray through each pixel.

Every solid is tested against only the pixels of its own bounding box, and all the solids of one shape are
tested in one batch. So a figure costs a few dozen large numpy calls, during which other threads can run.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from board.view.miniatures.paints import HERALDRY, TEXTURES, Values
from board.view.miniatures.solids import Solid, SolidShape, rotation

LEAN = 0.7
"""A point that is an inch above the table is drawn this many inches higher on the screen."""
FORESHORTENING = 0.78
"""A model's depth is drawn at this share, as from a camera at that angle. The table keeps its true plan."""
VIEW = (0.0, LEAN / FORESHORTENING)
SHADOW = (0.36, -0.2)
"""Where a point's shadow falls, for each inch of its height."""
SUN = np.array([-0.5, -0.3, 0.81], np.float32)
SHADOW_ALPHA = 0.38
THINNEST = 0.42
"""Pixels of radius below which no rod is drawn, so that pikes and bows still show from afar."""


class Sprite(NamedTuple):
    rgba: Values
    """Rows of pixels, as bytes."""
    anchor: tuple[int, int]
    """The pixel on which the model's origin falls."""


class _Canvas(NamedTuple):
    left: float
    top: float
    width: int
    height: int
    inch: float


class _Hits(NamedTuple):
    """For each pixel that is covered, the nearest solid and the point on it, along its own axes."""

    pixel: Values
    solid: Values
    point: Values
    height: Values


class _Model:
    """Solids as arrays, turned to a heading."""

    def __init__(self, solids: Sequence[Solid], heading: float, inch: float, true_plan: bool) -> None:
        turn = np.diag([1, 1 / FORESHORTENING if true_plan else 1, 1]) @ rotation(heading)
        self.shapes = np.array([solid.shape for solid in solids])
        self.centres = np.array([solid.centre for solid in solids]) @ turn.T
        self.axes = turn @ np.array([solid.axes for solid in solids])
        self.tapers = np.array([solid.taper for solid in solids], np.float32)
        self.paints = [solid.paint for solid in solids]
        lengths = np.linalg.norm(self.axes, axis=1)
        long_rods = (self.shapes == SolidShape.ROD) & (lengths[:, 2] > 0.06) & (lengths[:, 0] > 0.008)
        self.axes[long_rods, :, :2] *= np.maximum(1, THINNEST / inch / lengths[long_rods, None, :2])
        self.lengths = lengths.astype(np.float32)
        self.inverses = np.linalg.inv(self.axes)

    def bounds(self, slope: tuple[float, float]) -> tuple[Values, Values]:
        """The lower left and upper right of each solid, in inches on the screen."""
        projection = np.array([[1, 0, slope[0]], [0, FORESHORTENING, FORESHORTENING * slope[1]]])
        middles, spans = self.centres @ projection.T, np.abs(projection @ self.axes)
        radii = spans.sum(2)
        balls, rods = self.shapes == SolidShape.BALL, self.shapes == SolidShape.ROD
        radii[balls] = np.linalg.norm(spans[balls], axis=2)
        radii[rods] = np.linalg.norm(spans[rods, :, :2], axis=2) + spans[rods, :, 2]
        return middles - radii, middles + radii


def _entry(shape: int, origin: Values, ray: Values, taper: Values) -> Values:
    """How far along each ray it enters a unit solid, or infinity."""
    (x, y, z), (dx, dy, dz) = origin, ray
    if shape == SolidShape.BALL:
        a, b = dx * dx + dy * dy + dz * dz, x * dx + y * dy + z * dz
        reach = (-b - np.sqrt(b * b - a * (x * x + y * y + z * z - 1))) / a
        return np.where(np.isnan(reach), np.inf, reach)
    if shape == SolidShape.ROD:
        middle, slant = (1 + taper) / 2, (taper - 1) / 2
        radius, growth = middle + slant * z, slant * dz
        a, b = dx * dx + dy * dy - growth * growth, x * dx + y * dy - radius * growth
        side = (-b - np.sqrt(b * b - a * (x * x + y * y - radius * radius))) / a
        end = -np.sign(dz)
        cap = (end - z) / dz
        on_cap = (x + cap * dx) ** 2 + (y + cap * dy) ** 2 <= (middle + slant * end) ** 2
        return np.where(on_cap, cap, np.where(np.abs(z + side * dz) <= 1, side, np.inf))
    if shape == SolidShape.BOX:
        one, other = (-1 - origin) / ray, (1 - origin) / ray
        reach = np.minimum(one, other).max(0)
        return np.where(reach < np.maximum(one, other).min(0), reach, np.inf)
    reach = -z / dz
    u, v = x + reach * dx, y + reach * dy
    inside = (np.abs(u) <= 1) & (np.abs(v) <= 1)
    if shape == SolidShape.TRIANGLE:
        inside &= u + v <= 0
    elif shape == SolidShape.SHIELD:
        inside &= np.abs(u) <= 1 - (np.minimum(v - 0.3, 0) / 1.3) ** 2
    return np.where(inside, reach, np.inf)


def _cast(model: _Model, slope: tuple[float, float], canvas: _Canvas) -> _Hits:
    low, high = model.bounds(slope)
    left = ((low[:, 0] - canvas.left) * canvas.inch).astype(np.int32)
    top = ((canvas.top - high[:, 1]) * canvas.inch).astype(np.int32)
    widths = ((high[:, 0] - canvas.left) * canvas.inch).astype(np.int32) + 1 - left
    counts = widths * (((canvas.top - low[:, 1]) * canvas.inch).astype(np.int32) + 1 - top)
    step, step_y = 1 / canvas.inch, -1 / canvas.inch / FORESHORTENING
    corners = np.zeros_like(model.centres)
    corners[:, 0] = canvas.left + (left + 0.5) * step
    corners[:, 1] = canvas.top / FORESHORTENING + (top + 0.5) * step_y
    # Along each solid's own axes: its box's first pixel, a step right, a step down, and the ray.
    frames = np.concatenate(
        [
            np.einsum("nij,nj->ni", model.inverses, corners - model.centres),
            model.inverses[:, :, 0] * step,
            model.inverses[:, :, 1] * step_y,
            model.inverses @ np.array([*slope, -1.0]),
            model.tapers[:, None],
        ],
        axis=1,
    ).T.astype(np.float32)
    found = []
    for shape in np.unique(model.shapes):
        chosen = np.flatnonzero(model.shapes == shape)
        sizes = counts[chosen]
        solid, frame = np.repeat(chosen, sizes), np.repeat(frames[:, chosen], sizes, axis=1)
        places = np.arange(len(solid), dtype=np.int32) - np.repeat(
            sizes.cumsum(dtype=np.int32) - sizes, sizes
        )
        row, column = np.divmod(places, widths[solid])
        origin = frame[0:3] + frame[3:6] * column.astype(np.float32) + frame[6:9] * row.astype(np.float32)
        with np.errstate(all="ignore"):
            reach = _entry(shape, origin, frame[9:12], frame[12])
        hit = np.flatnonzero(reach < 0)  # the table hides what lies under it
        solid, reach = solid[hit], reach[hit]
        pixel = (top[solid] + row[hit]) * canvas.width + left[solid] + column[hit]
        found.append((pixel, solid, origin[:, hit] + reach * frame[9:12, hit], -reach))
    pixel, solid, point, height = (np.concatenate(part, axis=-1) for part in zip(*found, strict=True))
    highest = np.zeros(canvas.width * canvas.height, np.float32)
    np.maximum.at(highest, pixel, height)
    nearest = np.flatnonzero(height >= highest[pixel])
    return _Hits(pixel[nearest], solid[nearest], point[:, nearest], height[nearest])


def _normals(model: _Model, hits: _Hits) -> Values:
    shape, (x, y, z) = model.shapes[hits.solid], hits.point
    local, taper = hits.point.copy(), model.tapers[hits.solid]
    rods, boxes = shape == SolidShape.ROD, shape == SolidShape.BOX
    local[2, rods] = (np.hypot(x, y) * (1 - taper) / 2)[rods]
    local[:, (rods & (np.abs(z) > 0.999)) | (shape >= SolidShape.TRIANGLE)] = [[0], [0], [1]]
    local[:, boxes] *= np.abs(local[:, boxes]) > 0.998
    normals = np.einsum("nij,in->nj", model.inverses.astype(np.float32)[hits.solid], local)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9
    facing: Values = normals * np.where(normals @ np.array([*VIEW, -1], np.float32) > 0, -1, 1)[:, None]
    return facing


def _painted(model: _Model, hits: _Hits) -> Values:
    """Each point's colour before it is lit."""
    colours: Values = np.array([paint.colour for paint in model.paints], np.float32)[hits.solid]
    seconds = np.array([paint.second for paint in model.paints], np.float32)
    patterns = np.array([paint.pattern for paint in model.paints])
    for pattern in filter(None, np.unique(patterns)):
        at = np.flatnonzero((patterns == pattern)[hits.solid])
        solid, point = hits.solid[at], hits.point[:, at]
        if pattern in TEXTURES:
            colours[at] *= TEXTURES[pattern](*(point * model.lengths[solid].T))[:, None]
        else:
            colours[at] = np.where(
                HERALDRY[pattern](point[0], point[1])[:, None], seconds[solid], colours[at]
            )
    return colours


def _lit(model: _Model, hits: _Hits) -> Values:
    """As a figure is painted: warm highlights, cool shade, and metal that mirrors the sky."""
    normals, colours = _normals(model, hits), _painted(model, hits)
    shine = np.array([paint.shine for paint in model.paints], np.float32)[hits.solid]
    glow = np.array([paint.glow for paint in model.paints])[hits.solid]
    sunlight = np.clip(normals @ SUN, 0, 1)
    light = 0.5 + 0.14 * normals[:, 2] + 0.58 * sunlight + shine * 0.3 * np.tanh(5 * (sunlight - 0.62))
    light *= np.minimum(1, 0.8 + 0.45 * hits.height)
    tint = 1 + (sunlight - 0.5)[:, None] * np.array([0.1, 0.02, -0.12], np.float32)
    halfway = SUN + np.array([0, -0.67, 0.74], np.float32)
    glint = np.clip(normals @ (halfway / np.linalg.norm(halfway)), 0, 1) ** 24 * (12 + 90 * shine)
    lit = colours * tint * light[:, None] + glint[:, None]
    return np.where(glow[:, None], colours * (0.9 + 0.2 * sunlight[:, None]), lit)


def _around(picture: Values, pixels: int) -> list[Values]:
    return [np.roll(picture, step, axis) for step in (-pixels, pixels) for axis in (0, 1)]


def _shadow(model: _Model, canvas: _Canvas) -> Values:
    shadow = np.zeros(canvas.height * canvas.width, np.float32)
    shadow[_cast(model, SHADOW, canvas).pixel] = SHADOW_ALPHA
    picture = shadow.reshape(canvas.height, canvas.width)
    blurred: Values = (2 * picture + sum(_around(picture, 1))) / 6
    return blurred


def render(
    solids: Sequence[Solid], heading: float, inch: float, shadow: bool = True, true_plan: bool = False
) -> Sprite:
    """A model that faces so many degrees clockwise from up the screen, at so many pixels an inch.

    With `true_plan` its depth is not foreshortened, so that it covers the ground that it stands on.
    """
    model, fine = _Model(solids, heading, inch, true_plan), 3 if inch < 26 else 2
    corners = np.concatenate([*model.bounds(VIEW), *model.bounds(SHADOW if shadow else VIEW)]) * inch
    left, bottom = (math.floor(edge) - 2 for edge in corners.min(0))
    right, top = (math.ceil(edge) + 2 for edge in corners.max(0))
    canvas = _Canvas(left / inch, top / inch, right - left, top - bottom, inch)
    rows, columns = canvas.height * fine, canvas.width * fine
    hits = _cast(model, VIEW, canvas._replace(width=columns, height=rows, inch=inch * fine))

    height = np.full(rows * columns, -1, np.float32)
    height[hits.pixel] = hits.height
    heights = height.reshape(rows, columns)
    # A wash darkens whatever lies just behind something nearer, and ink outlines the whole.
    wash = sum(
        np.clip(other.ravel()[hits.pixel] - hits.height - 0.05, 0, 0.12)
        for other in _around(heights, max(1, round(0.022 * inch * fine)))
    )
    glow = np.array([paint.glow for paint in model.paints])[hits.solid]
    shade = np.where(glow, 1, np.maximum(0.5, 1 - 2.3 * wash))
    picture = np.zeros((rows * columns, 4), np.float32)
    picture[np.maximum.reduce(_around(heights, 1)).ravel() > 0] = 16, 12, 10, 0.7
    picture[hits.pixel, :3], picture[hits.pixel, 3] = np.clip(_lit(model, hits) * shade[:, None], 0, 255), 1

    grid = picture.reshape(rows, columns, 4)
    shrunk = sum(grid[row::fine, column::fine] for row in range(fine) for column in range(fine)) / fine**2
    assert isinstance(shrunk, np.ndarray)
    alpha = shrunk[..., 3]
    if shadow:
        alpha = alpha + (1 - alpha) * _shadow(model, canvas)
    colour = np.minimum(255, shrunk[..., :3] / np.maximum(alpha, 1e-4)[..., None])
    return Sprite(np.dstack([colour, alpha * 255]).astype(np.uint8), (-left, top))
