"""The small things that stand on the ground: trees, rocks, reeds and the like, lit from the top left."""

import math
import random
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import pygame

from board.view.ground.canvas import rasterise

LOOKS = 7


class SceneryModel(NamedTuple):
    """`draw` gives one look as SVG in inches about its middle, within `reach` of it."""

    draw: Callable[[random.Random], str]
    reach: float
    least_scale: float
    """Below so many pixels to the inch it would be a mere speck."""


@lru_cache(maxsize=24 * LOOKS)
def sprite(model: SceneryModel, look: int, scale: float) -> pygame.Surface:
    half = math.ceil(model.reach * scale)
    return rasterise(model.draw(random.Random(look)), (2 * half, 2 * half), scale, (half, half))


def _ring(rng: random.Random, radius: float, count: int, wobble: float) -> list[tuple[float, float]]:
    start = rng.uniform(0, math.tau)
    angles = [start + math.tau * (step + rng.uniform(-0.25, 0.25)) / count for step in range(count)]
    reaches = [radius * rng.uniform(1 - wobble, 1) for _ in angles]
    return [
        (far * math.cos(angle), far * math.sin(angle)) for angle, far in zip(angles, reaches, strict=True)
    ]


def _shape(path: str, colour: str, opacity: float = 1, x: float = 0, y: float = 0, size: float = 1) -> str:
    moved = f"translate({x:.3f} {y:.3f}) scale({size:.3f})"
    return f'<path d="{path}" fill="{colour}" fill-opacity="{opacity}" transform="{moved}"/>'


def _stroke(path: str, colour: str, width: float, opacity: float = 1) -> str:
    line = f'stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}" stroke-linecap="round"'
    return f'<path d="{path}" fill="none" {line}/>'


def _facets(rng: random.Random, radius: float, count: int = 7) -> str:
    return "M" + " ".join(f"{x:.3f} {y:.3f}" for x, y in _ring(rng, radius, count, 0.25)) + "Z"


def _scallops(rng: random.Random, radius: float, count: int, bulge: float = 0.58) -> str:
    points = _ring(rng, radius, count, 0.14)
    arcs = ""
    for start, end in zip(points, points[1:] + points[:1], strict=True):
        bow = math.dist(start, end) * bulge
        arcs += f"A{bow:.3f} {bow:.3f} 0 0 1 {end[0]:.3f} {end[1]:.3f}"
    return f"M{points[0][0]:.3f} {points[0][1]:.3f}{arcs}Z"


FOLIAGE = (
    ("#22462a", "#2f6134", "#3f783c", "#589048"),
    ("#284a24", "#3a672e", "#4f8038", "#6c9a46"),
    ("#1e422c", "#2a5a38", "#387044", "#4d8752"),
    ("#2e4c22", "#456c2c", "#5d8636", "#7ea248"),
)


def _crown(rng: random.Random, radius: float) -> str:
    dark, middle, light, top = rng.choice(FOLIAGE)
    edge = _scallops(rng, radius, 11)
    return (
        _shape(edge, "#0c1a0c", 0.42, 0.2 * radius, 0.26 * radius)
        + _shape(edge, dark)
        + _shape(_scallops(rng, 0.84 * radius, 10), middle, 1, -0.07 * radius, -0.09 * radius)
        + _shape(_scallops(rng, 0.58 * radius, 8), light, 1, -0.16 * radius, -0.2 * radius)
        + _shape(_scallops(rng, 0.28 * radius, 6), top, 1, -0.26 * radius, -0.3 * radius)
    )


def _stone(rng: random.Random, radius: float, shadow: float = 0.4) -> str:
    dark, light, top = rng.choice((("#77736b", "#a5a197", "#c4c0b4"), ("#6f6a60", "#999284", "#b9b2a2")))
    edge = _facets(rng, radius)
    return (
        _shape(edge, "#1e1a10", shadow, 0.24 * radius, 0.3 * radius)
        + _shape(edge, dark)
        + _shape(edge, light, 1, -0.1 * radius, -0.13 * radius, 0.78)
        + _shape(_facets(rng, 0.42 * radius, 5), top, 1, -0.2 * radius, -0.24 * radius)
    )


def _blades(rng: random.Random, height: float, count: int) -> list[tuple[str, float, float]]:
    """A fan of stalks, each with its tip."""
    blades = []
    for step in range(count):
        lean = (step / (count - 1) - 0.5) * height + rng.uniform(-0.08, 0.08) * height
        tip = height * (0.5 - rng.uniform(0.75, 1) + abs(lean) / height * 0.6)
        blades.append(
            (f"M{lean * 0.3:.3f} {height / 2:.3f}Q{lean * 0.4:.3f} 0 {lean:.3f} {tip:.3f}", lean, tip)
        )
    return blades


def _reeds(rng: random.Random) -> str:
    blades = _blades(rng, rng.uniform(0.5, 0.7), 5)
    stalks = "".join(path for path, _, _ in blades)
    heads = "".join(f"M{x:.3f} {y:.3f}l{-x * 0.2:.3f} 0.1" for _, x, y in blades[1::2])
    return (
        _stroke(stalks, "#28401f", 0.075, 0.75)
        + _stroke(stalks, "#b4bd68", 0.035)
        + _stroke(heads, "#54351c", 0.075)
    )


def _tuft(rng: random.Random) -> str:
    stalks = "".join(path for path, _, _ in _blades(rng, rng.uniform(0.13, 0.22), 4))
    return _stroke(stalks, rng.choice(("#4c6630", "#4c6630", "#b2c070")), 0.018, 0.5)


def _puddle(rng: random.Random) -> str:
    edge = _scallops(rng, rng.uniform(0.34, 0.6), 6, bulge=0.95)
    water = (
        _shape(edge, "#3d5640", 0.8, size=1.14)
        + _shape(edge, "#6b9a9c")
        + _shape(edge, "#86b0b0", 1, size=0.6)
    )
    return f'<g transform="scale(1.2 0.62)">{water}</g>'


def _ripple(rng: random.Random) -> str:
    step = rng.uniform(0.14, 0.24)
    wave = f"M{-step * 1.5:.3f} 0" + (f"q{step / 2:.3f} {step * 0.45:.3f} {step:.3f} 0" if 3 else "")
    return _stroke(wave, "#dcedf4", 0.035, 0.45)


def _lily(rng: random.Random) -> str:
    radius = rng.uniform(0.15, 0.26)
    leaf = "M0 0L0.95 -0.3A1 1 0 1 0 0.95 0.3Z"
    pad = _shape(leaf, "#35663c", size=radius) + _shape(leaf, "#6fa653", size=radius * 0.85)
    flower = _shape(_scallops(rng, 0.06, 6), "#f6e6ea") if rng.random() < 0.4 else ""
    return f'<g transform="rotate({rng.uniform(0, 360):.0f})">{pad}{flower}</g>'


def _stepping_stone(rng: random.Random) -> str:
    radius = rng.uniform(0.11, 0.22)
    return _shape(_scallops(rng, radius * 1.3, 6, 0.95), "#e8f2f0", 0.4) + _stone(rng, radius, 0.2)


TREE = SceneryModel(lambda rng: _crown(rng, rng.uniform(0.62, 0.88)), 1.25, 1.5)
BUSH = SceneryModel(lambda rng: _crown(rng, rng.uniform(0.2, 0.32)), 0.46, 9)
ROCK = SceneryModel(lambda rng: _stone(rng, rng.uniform(0.17, 0.42)), 0.56, 3)
PEBBLE = SceneryModel(lambda rng: _stone(rng, rng.uniform(0.05, 0.12)), 0.17, 12)
WALL_STONE = SceneryModel(lambda rng: _stone(rng, rng.uniform(0.19, 0.24), 0.5), 0.33, 9)
STEPPING_STONE = SceneryModel(_stepping_stone, 0.34, 6)
REEDS = SceneryModel(_reeds, 0.48, 6)
TUFT = SceneryModel(_tuft, 0.15, 18)
PUDDLE = SceneryModel(_puddle, 0.92, 3)
RIPPLE = SceneryModel(_ripple, 0.4, 9)
LILY = SceneryModel(_lily, 0.28, 4)
