"""Areas that are tinted on the table, and the shape of a field of fire."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from board.engine.display import FieldOfFire
from board.engine.state import State
from board.table.geometry import Point, Pose, bearing
from board.table.polygons import polygons_of
from board.table.rays import Floats
from board.table.sight import sight
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Projection
from board.view.theme import Colour

SUNLIT: Colour = (255, 244, 170)
HATCH_SPACING = 16
"""Pixels of the design."""
MOST_EYES, EYES_IN_A_SIEGE = 3, 2
RAYS_PER_DEGREE = 1
DEGREES_PER_CHORD = 3
"""Of an arc that nothing blocks."""


class Shade(NamedTuple):
    """An area of the table to tint."""

    area: BaseGeometry
    colour: Colour
    opacity: int
    rim: Colour | None = None
    dashed: bool = False
    """Whether its rim is a broken line, as a limit of movement is."""
    hatched: bool = False
    """Whether it is ruled across instead of filled, since a blue fill looks like water."""


def draw_shades(pen: Pen, camera: Projection, shades: Sequence[Shade]) -> None:
    def pixels(ring: BaseGeometry) -> Floats:
        return shapely.get_coordinates(ring) * camera.inch + camera.origin

    parts = [(shade, part) for shade in shades for part in camera.elevation.draped(shade.area)]
    for hatched in False, True:
        layers = [
            (pixels(piece.exterior), shade.colour, shade.opacity)
            for shade, part in parts
            if shade.hatched == hatched
            for piece in _without_holes(part)
        ]
        strokes.wash(pen.surface, layers + _gaps(pen, camera) if hatched and layers else layers)
    for shade, part in parts:
        if shade.rim:
            for ring in part.exterior, *part.interiors:
                if shade.dashed:
                    strokes.dashes(pen.surface, shade.rim, pixels(ring).tolist(), pen.px(1.6))
                else:
                    pygame.draw.aalines(pen.surface, shade.rim, True, pixels(ring).tolist())


def _gaps(pen: Pen, camera: Projection) -> list[tuple[Floats, Colour, int]]:
    """Clear diagonal bands, which leave only thin lines of the washes that they are laid over."""
    clip, spacing, line = pen.surface.get_clip(), pen.px(HATCH_SPACING), pen.px(3)
    width = spacing - line - 1
    band = np.array([(0, 0), (width, 0), (width - clip.height, clip.height), (-clip.height, clip.height)])
    first = clip.left + (sum(camera.origin) - clip.left - clip.top) % spacing - spacing
    return [
        (band + np.array([x, clip.top]), theme.NIGHT, 0)
        for x in range(first, clip.right + clip.height, spacing)
    ]


def _without_holes(area: shapely.Polygon) -> list[shapely.Polygon]:
    """The area in strips that are cut through each of its holes, since pygame can't fill round one."""
    if not area.interiors:
        return [area]
    left, top, right, bottom = area.bounds
    cuts = sorted({left, right, *(hole.centroid.x for hole in area.interiors)})
    strips = (area.intersection(shapely.box(x0, top, x1, bottom)) for x0, x1 in pairwise(cuts))
    return [piece for strip in strips for piece in polygons_of(strip)]


def field_of_fire(state: State, fire: FieldOfFire) -> list[Shade]:
    """The shades that show where a unit can shoot: dark for dead ground, and brighter when nearer."""
    ways = [
        _one_way(state, fire._replace(eyes=tuple(eye for eye in fire.eyes if eye.heading == heading)))
        for heading in dict.fromkeys(eye.heading for eye in fire.eyes)
    ]
    cone, *bands = ways[0] if len(ways) == 1 else map(_joined, zip(*ways, strict=True))
    if fire.least:
        near = shapely.Point(fire.eyes[0].point).buffer(fire.least)
        bands = [band.difference(near) for band in bands]
    rim = theme.mix(SUNLIT, theme.FAINT, 0.2)
    lit = [Shade(band, SUNLIT, 30 + 26 * number, rim) for number, band in enumerate(bands)]
    return lit if bands[0] is cone else [Shade(cone, (8, 12, 6), 115), *lit]


def _joined(areas: Sequence[BaseGeometry]) -> BaseGeometry:
    """The union of areas, each slightly enlarged so that no seam is left between them."""
    return shapely.union_all([area.buffer(0.05, join_style="bevel") for area in areas])


@cache
def _spread(arc: float, per_degree: float) -> Floats:
    return np.radians(np.linspace(-arc, arc, round(2 * arc * per_degree) + 1))


def _rays(heading: float, arc: float, per_degree: float) -> Floats:
    angles = _spread(arc, per_degree) + math.radians(heading)
    return np.stack([np.sin(angles), -np.cos(angles)], axis=1)


def _outlines(eye: Point, rays: Floats, view: Sequence[Sequence[tuple[float, float]]]) -> list[Floats]:
    """The ground that one eye sees, as strips that join the stretches in sight on neighbouring rays."""
    strips: list[list[tuple[int, float, float]]] = []
    growing: dict[tuple[int, tuple[float, float]], list[tuple[int, float, float]]] = {}
    for ray, (stretches, following) in enumerate(pairwise(view)):
        for one, other in product(stretches, following):
            if one[0] < other[1] and other[0] < one[1]:
                strip = growing.pop((ray, one), None)
                if strip is None:
                    strips.append(strip := [(ray, *one)])
                strip.append((ray + 1, *other))
                growing[ray + 1, other] = strip
    outlines = []
    for strip in strips:
        numbers, near, far = np.array(strip).T
        ways = rays[numbers.astype(int)]
        outlines.append(np.vstack([ways * far[:, None], (ways * near[:, None])[::-1]]) + eye)
    return outlines


def _one_way(state: State, fire: FieldOfFire) -> list[BaseGeometry]:
    """For eyes that look one way: what they would see on a bare table, then each band, furthest first."""
    front, furthest = fire.eyes[0], fire.bands[-1]
    line = Pose(*front.point, bearing(front.point, fire.eyes[min(1, len(fire.eyes) - 1)].point))
    rank = [eye for eye in fire.eyes if abs(line.local(eye.point)[0]) < 0.01] if fire.arc <= 90 else fire.eyes
    most = EYES_IN_A_SIEGE if state.survey.castle else MOST_EYES
    eyes = {rank[round(at * (len(rank) - 1) / (most - 1))].point for at in range(most)}
    ends = np.array([rank[0].point, rank[-1].point])
    chords = np.vstack([(0, 0), _rays(front.heading, fire.arc, 1 / DEGREES_PER_CHORD)])

    def cone(inches: float) -> BaseGeometry:
        return shapely.LineString((ends[:, None] + chords * inches).reshape(-1, 2)).convex_hull

    whole, nearer = cone(furthest), [cone(inches) for inches in fire.bands[-2::-1]]
    looking, rays = sight(state.survey, fire.sight), _rays(front.heading, fire.arc, RAYS_PER_DEGREE)
    # Each fan runs on past the range and is trimmed, or the far rim would be scalloped between the eyes.
    beyond = furthest + math.dist(*ends) / 2 + 0.1
    stretches = looking.stretches_seen(
        np.repeat([*eyes], len(rays), 0), np.tile(rays, (len(eyes), 1)), beyond, whole
    )
    views = {eye: stretches[number * len(rays) : (number + 1) * len(rays)] for number, eye in enumerate(eyes)}
    if all(ray and ray[0][1] >= furthest for view in views.values() for ray in view):
        return [whole, whole, *nearer]
    outlines = [outline for eye, view in views.items() for outline in _outlines(eye, rays, view)]
    fans = shapely.simplify([shapely.Polygon(outline) for outline in outlines], 0.02, preserve_topology=False)
    seen: BaseGeometry = shapely.union_all(shapely.make_valid(fans))
    if len(outlines) > len(eyes):
        seen = _joined([seen])
    if len(eyes) > 1:  # the figures between the few that are sampled fill the notches along the front
        notches = cone(math.dist(*ends) / 2 + 0.01)
        seen = seen.union(seen.intersection(notches).convex_hull)
    return [whole, *(seen.intersection(band) for band in (whole, *nearer))]
