"""The pattern that tells one lasting spell from another."""

import math
from collections.abc import Callable

from board.engine.powers import Motif
from board.table.geometry import Outline, Point, Pose, along, bearing, between, direction, edges_of
from board.view import theme
from board.view.effects.particles import Airbrush, luck_at, middle_of, spots_in
from board.view.table import strokes
from board.view.theme import Colour

MOST_MARKS = 48
RUT = 96, 68, 40
RUNES = (
    ((-0.8, -0.8), (0, 0.9), (0.8, -0.8), (-0.8, -0.8)),
    ((-0.6, -1), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1)),
    ((0, -1), (0.6, 0), (0, 1), (-0.6, 0), (0, -1)),
    ((0.5, 1), (-0.3, 0.7), (-0.6, 0), (-0.3, -0.7), (0.5, -1), (0, 0), (0.5, 1)),
    ((0, 1), (0.6, -0.8), (-0.95, 0.3), (0.95, 0.3), (-0.6, -0.8), (0, 1)),
)


def _round_the_rim(outline: Outline, spacing: float) -> list[Point]:
    """Evenly spaced points, about so many inches apart."""
    edges = [(start, end, math.dist(start, end)) for start, end in edges_of(outline)]
    length = sum(inches for _, _, inches in edges)
    step = length / max(1, min(MOST_MARKS, round(length / spacing)))
    points, ahead = [], step / 2
    for start, end, inches in edges:
        while ahead < inches:
            points.append(between(start, end, ahead / inches))
            ahead += step
        ahead -= inches
    return points


def _scaled(outline: Outline, share: float) -> Outline:
    middle = middle_of(outline)
    return tuple(between(middle, corner, share) for corner in outline)


def _radius(outline: Outline) -> float:
    return max(0.1, math.dist(middle_of(outline), outline[0]))


def _trace(brush: Airbrush, points: Outline, colour: Colour, inches: float = 0.04) -> None:
    brush.streak(brush.camera.pixels(points), inches, theme.mix(colour, theme.WHITE, 0.35))


def _ring(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    _trace(brush, (*outline, outline[0]), colour)


def _sparkles(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    for number, point in enumerate(_round_the_rim(outline, 0.9)):
        brush.twinkle(point, 0, 0.18 if number % 2 else 0.3, colour)


def _glow(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    """Rays from its middle."""
    middle = middle_of(outline)
    for reach in min(6, _radius(outline)), min(3.5, _radius(outline) * 0.6):
        shares = (1, 0.25, 0.7, 0.25) * 8
        star = (
            Pose(*middle, 360 * ray / len(shares)).at(0, reach * share) for ray, share in enumerate(shares)
        )
        strokes.wash(brush.pen.surface, [(brush.camera.pixels(star), colour, 60)])
    brush.glow(middle, 0, 2.5, colour, 0.7)


def _cloud(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    luck = luck_at(outline[0])
    shades = theme.mix(colour, theme.NIGHT, 0.25), colour, theme.mix(colour, theme.WHITE, 0.25)
    for spot in sorted(spots_in([_scaled(outline, 0.88)], MOST_MARKS, luck), key=lambda spot: spot[1]):
        brush.puff(spot, 0.2, min(1.1, _radius(outline) * luck.uniform(0.25, 0.45)), luck.choice(shades), 0.7)


def _runes(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    middle, band = middle_of(outline), min(0.4, 0.9 / _radius(outline))
    _ring(brush, _scaled(outline, 1 - band), colour)
    for number, point in enumerate(_round_the_rim(_scaled(outline, 1 - band / 2), 1)):
        pose, rune = Pose(*point, bearing(middle, point)), RUNES[number * 3 % len(RUNES)]
        _trace(brush, tuple(pose.at(0.27 * x, 0.27 * y) for x, y in rune), colour, 0.06)


def _dome(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    """The ribs of a glass dome, with the sun on it."""
    middle, radius = middle_of(outline), _radius(outline)

    def on_dome(heading: float, elevation: float) -> Point:
        angle = math.radians(elevation)
        return brush.pixel(
            along(middle, direction(heading), radius * math.cos(angle)), 0.45 * radius * math.sin(angle)
        )

    for heading in range(15, 360, 30):
        brush.streak([on_dome(heading, elevation) for elevation in range(0, 61, 10)], 0.02, colour)
    for elevation in 30, 60:
        brush.streak([on_dome(heading, elevation) for heading in range(0, 361, 10)], 0.02, colour)
    brush.glow(along(middle, direction(315), radius * 0.45), radius * 0.3, radius * 0.35, theme.WHITE, 0.45)


def _ripples(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    for share in 0.45, 0.7, 0.88:
        _ring(brush, _scaled(outline, share), colour)


def _streaks(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    """Lines of speed, which trail from the edge opposite its first."""
    back = direction(bearing(between(outline[0], outline[1]), middle_of(outline)))
    count = min(MOST_MARKS, max(3, round(math.dist(*outline[-2:]) / 0.35)))
    for number in range(count):
        start = along(between(outline[-2], outline[-1], (number + 0.5) / count), back, -0.3)
        _trace(brush, (start, along(start, back, 0.8 + number * 0.618 % 1)), colour, 0.06)


def _tracks(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    """Cart ruts, which draw together from the first edge to the one opposite."""
    for share in 0.2, 0.5, 0.8:
        for wheel in -0.045, 0.045:
            start = between(outline[0], outline[1], share + wheel)
            end = between(outline[3], outline[2], 0.5 + (share - 0.5) / 2 + wheel)
            _trace(brush, (start, end), RUT, 0.1)


def _web(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    middle, rim = middle_of(outline), _round_the_rim(outline, 0.8)
    pegs = tuple(along(point, direction(bearing(middle, point)), 0.5) for point in rim)
    for peg in pegs:
        _trace(brush, (middle, peg), colour, 0.03)
    for one, other in edges_of(pegs):
        sag = between(one, other)
        _trace(brush, (one, along(sag, direction(bearing(sag, middle)), 0.22), other), colour, 0.03)


def _spirals(brush: Airbrush, outline: Outline, colour: Colour) -> None:
    for number, point in enumerate(_round_the_rim(outline, 1.4)):
        coil = (along(point, direction(70 * number + 36 * step), 0.019 * step) for step in range(21))
        _trace(brush, tuple(coil), colour, 0.05)


MOTIFS: dict[Motif, Callable[[Airbrush, Outline, Colour], None]] = {
    "sparkles": _sparkles,
    "glow": _glow,
    "cloud": _cloud,
    "runes": _runes,
    "dome": _dome,
    "ripples": _ripples,
    "streaks": _streaks,
    "web": _web,
    "tracks": _tracks,
    "spirals": _spirals,
}
