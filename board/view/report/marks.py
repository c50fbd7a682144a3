"""A turn's moves, shots and fights, drawn over the table as a battle map has them."""

import math
from collections.abc import Iterable, Sequence

from board.engine.events import Clashed, Fell, Flew, Marched, Swept
from board.engine.state import Unit
from board.review.record import Moment
from board.table.geometry import Point, Pose, between, bounds_of
from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.table import shots, strokes
from board.view.table.arrows import draw_arrow
from board.view.table.camera import Camera
from board.view.theme import Colour

INKS: dict[Side | None, Colour] = {Side.RED: (255, 122, 104), Side.BLUE: (140, 194, 255), None: theme.CREAM}
SPARK: Colour = (255, 226, 110)
LEAP = 3.0
"""Inches beyond which a unit has not merely closed its ranks."""
VAST = 15.0
"""Inches across."""


def _middle(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _ways(moment: Moment) -> dict[str, list[Point]]:
    """Where the middle of each unit went. A leap has no track, and is drawn straight."""
    before, after = moment.before.units, moment.after.units
    ways = {
        cue.unit: [before[cue.unit].block.at(pose).centre for pose in cue.track]
        for cue in moment.event.cues
        if isinstance(cue, Marched) and cue.unit in before
    }
    for name in (name for name in before if name in after and moment.event.cues):
        start, end = before[name].block.centre, after[name].block.centre
        if name in ways:
            ways[name][-1:] = [end]
        elif math.dist(start, end) > LEAP:
            ways[name] = [start, end]
    return ways


def draw_marches(pen: Pen, camera: Camera, moments: Iterable[Moment]) -> None:
    """One arrow for each unit, from a shadow where it stood. They go under the figures."""
    paths: dict[str, tuple[Unit, list[Point]]] = {}
    for moment in moments:
        for name, way in _ways(moment).items():
            paths.setdefault(name, (moment.before.units[name], []))[1].extend(way)
    for unit, _ in paths.values():
        strokes.wash(
            pen.surface,
            [
                (camera.pixels(outline), theme.SIDES[unit.side], 80)
                for outline in camera.elevation.shown(unit.block).outlines
            ],
        )
    for unit, path in paths.values():
        width = 2.5 if unit.group else 5
        draw_arrow(
            pen,
            _cut_short(camera.pixels(map(camera.elevation.lifted, path)), camera.inch * 0.9),
            INKS[unit.side],
            width,
        )


def _cut_short(path: list[Point], by: float) -> list[Point]:
    """Shortens a path, so that the arrow's head shows behind the unit."""
    end = path[-1] if path else (0.0, 0.0)
    while len(path) > 1 and math.dist(path[-1], end) < by:
        path.pop()
    left = math.dist(path[-1], end) if path else 0.0
    return [*path, between(path[-1], end, 1 - by / left)] if left > by else path


def draw_blows(pen: Pen, camera: Camera, moments: Sequence[Moment]) -> None:
    """A dashed arrow for each volley, a spark for each fight, and a cross where a unit was lost."""
    for moment in moments:
        for cue in moment.event.cues:
            if isinstance(cue, Flew) and cue.flights:
                ends = [camera.elevation.lifted(_middle(points)) for points in zip(*cue.flights, strict=True)]
                draw_arrow(pen, camera.pixels(ends), INKS[moment.event.side], 2, dashed=True)
            elif isinstance(cue, Swept) and not _is_vast(cue):
                shots.draw_swept(pen, camera, cue)
                if cue.deadly:
                    ends = [cue.start, _middle(cue.deadly[0])]
                    draw_arrow(pen, camera.pixels(ends), INKS[moment.event.side], 2, dashed=True)
            elif isinstance(cue, Clashed) and cue.points:
                _draw_spark(
                    pen,
                    camera.pixel(camera.elevation.lifted(_middle(cue.points))),
                    min(pen.px(13), camera.inch * 0.6),
                )
    for moment in moments:
        marched = {cue.unit: cue.track for cue in moment.event.cues if isinstance(cue, Marched)}
        for cue in moment.event.cues:
            gone = isinstance(cue, Fell) and cue.unit not in moment.after.units
            if isinstance(cue, Fell) and gone and (unit := moment.before.units.get(cue.unit)):
                block = unit.block.at(marched[unit.id][-1]) if marched.get(unit.id) else unit.block
                _draw_cross(
                    pen,
                    camera.pixel(camera.elevation.lifted(block.centre)),
                    INKS[unit.side],
                    9 if unit.mustered > 1 else 5,
                )


def _is_vast(cue: Swept) -> bool:
    """Whether a spell, such as light or detection, covers so much that drawing it would hide all else."""
    corners = [corner for outline in cue.deadly for corner in outline]
    left, top, right, bottom = bounds_of(corners or [cue.start])
    return min(right - left, bottom - top) > VAST and not cue.struck


def _draw_spark(pen: Pen, at: Point, size: float) -> None:
    star = [Pose(*at, ray * 22.5).at(0, size * (0.45 if ray % 2 else 1)) for ray in range(16)]
    strokes.line(pen.surface, theme.NIGHT, star, pen.px(2), closed=True)
    strokes.solid(pen.surface, SPARK, star)


def _draw_cross(pen: Pen, at: Point, colour: Colour, size: float) -> None:
    (x, y), arm = at, pen.px(size)
    for ink, width in (theme.NIGHT, size * 0.8), (colour, size * 0.45):
        for way in arm, -arm:
            strokes.line(pen.surface, ink, [(x - arm, y - way), (x + arm, y + way)], pen.px(width))
