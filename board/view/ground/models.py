"""Small things that are scattered on the ground, their sprites, and the stones among them."""

import math
import random
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from board.table.geometry import Point
from board.view.ground.light import LEAN, SHADOW_COLOUR, SHADOW_OPACITY, Point3, light_on, lit, shadow_at
from board.view.ground.mesh import Mesh
from board.view.miniatures.paints import Rgb

SHADOW_SCALE = 14
"""Shadows are drawn at no more pixels to the inch than this, and so are soft when they are stretched."""
STONES = (150, 146, 136), (138, 132, 118), (160, 152, 134)


class SceneryModel(NamedTuple):
    """`build` adds one look to a mesh, and its shadow to another, within `reach` inches of its foot."""

    build: Callable[[Mesh, Mesh, random.Random, int], None]
    reach: float
    least_scale: float
    """Below so many pixels to the inch it would be a mere speck."""
    looks: int = 6


class ScenerySprite(NamedTuple):
    """A picture with premultiplied alpha, and the pixels from the model's foot to its top-left corner."""

    picture: pygame.Surface
    offset: tuple[int, int]

    def faded(self, opacity: float) -> "ScenerySprite":
        picture = self.picture.copy()
        picture.fill([round(255 * opacity)] * 4, special_flags=pygame.BLEND_RGBA_MULT)
        return ScenerySprite(picture, self.offset)

    def at(self, x: int, y: int) -> tuple[pygame.Surface, tuple[int, int]]:
        return self.picture, (x + self.offset[0], y + self.offset[1])


class ModelSprites(NamedTuple):
    body: ScenerySprite
    shadow: ScenerySprite


@cache
def _meshes(model: SceneryModel, look: int) -> tuple[Mesh, Mesh]:
    body, shadow = Mesh(), Mesh()
    model.build(body, shadow, random.Random(look), look)
    return body, shadow


def _sprite(mesh: Mesh, scale: float, sharpest: float) -> ScenerySprite:
    drawn = min(scale, sharpest)
    left, top, right, bottom = (side * scale for side in mesh.bounds)
    margin = math.ceil(scale / drawn)
    x, y = math.floor(left) - margin, math.floor(top) - margin
    size = math.ceil(right) + margin - x, math.ceil(bottom) + margin - y
    coarse = math.ceil(size[0] * drawn / scale), math.ceil(size[1] * drawn / scale)
    picture = mesh.picture(drawn, (x / scale, y / scale), coarse)
    return ScenerySprite(picture if drawn == scale else pygame.transform.smoothscale(picture, size), (x, y))


@lru_cache(maxsize=2)
def _made_at(scale: float) -> dict[tuple[SceneryModel, int], ModelSprites]:
    """The sprites made so far at one zoom. Close ones are large, so few zooms are kept."""
    return {}


def sprites_of(model: SceneryModel, look: int, scale: float) -> ModelSprites:
    made = _made_at(scale)
    if (model, look) not in made:
        body, shadow = _meshes(model, look)
        soft = _sprite(shadow, scale, SHADOW_SCALE).faded(SHADOW_OPACITY)
        made[model, look] = ModelSprites(_sprite(body, scale, scale), soft)
    return made[model, look]


def _triangle(mesh: Mesh, corners: tuple[Point3, Point3, Point3], colour: Rgb, tone: float) -> None:
    (ax, ay, az), (bx, by, bz) = (
        [end - start for start, end in zip(corners[0], corner, strict=True)] for corner in corners[1:]
    )
    normal = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
    mesh.face(corners, lit(colour, light_on(normal), tone))


def boulder(
    mesh: Mesh, shadow: Mesh, rng: random.Random, radius: float, at: Point = (0, 0), colour: Rgb | None = None
) -> None:
    """A boulder of two rings of corners and a peak."""
    colour, height, start = (
        colour or rng.choice(STONES),
        radius * rng.uniform(0.8, 1.3),
        rng.uniform(0, math.tau),
    )

    def corner(step: float, out: float, up: float) -> Point3:
        angle, far = (
            start + math.tau * (step + rng.uniform(-0.2, 0.2)) / 7,
            radius * out * rng.uniform(0.8, 1.1),
        )
        return (
            at[0] + far * math.cos(angle),
            at[1] + 0.75 * far * math.sin(angle),
            height * up * rng.uniform(0.75, 1.1),
        )

    foot = [corner(step, 1, 0) for step in range(7)]
    shoulder, peak = [corner(step + 0.5, 0.72, 0.8) for step in range(7)], corner(0, 0.15, 1.05)
    faces = []
    for step in range(7):
        faces += [
            ((foot[step - 1], foot[step], shoulder[step - 1]), 0.8),
            ((foot[step], shoulder[step], shoulder[step - 1]), 0.92),
            ((shoulder[step - 1], shoulder[step], peak), 1.06),
        ]
    for corners, tone in sorted(faces, key=lambda face: sum(LEAN * y + z for _, y, z in face[0])):
        _triangle(mesh, corners, colour, tone * rng.uniform(0.93, 1.07))
    shadow.polygon(map(shadow_at, shoulder), SHADOW_COLOUR)
    shadow.polygon([(x + 0.03, y + 0.03) for x, y, _ in foot], SHADOW_COLOUR)


def _rocks(mesh: Mesh, shadow: Mesh, rng: random.Random, look: int) -> None:
    radius = rng.uniform(0.18, 0.42)
    boulder(mesh, shadow, rng, radius)
    for side in (1, -1)[: look % 3]:
        boulder(mesh, shadow, rng, radius * rng.uniform(0.3, 0.55), (side * radius * 0.8, radius * 0.45))


def _pebble(mesh: Mesh, shadow: Mesh, rng: random.Random, _: int) -> None:
    boulder(mesh, shadow, rng, rng.uniform(0.04, 0.11))


def _disc(radius: float, gap: float = 0.0, start: float = 0.0) -> list[Point]:
    angles = [start + (math.tau - gap) * step / 14 for step in range(15)]
    return [(radius * math.cos(angle), 0.78 * radius * math.sin(angle)) for angle in angles]


def _stepping_stone(mesh: Mesh, shadow: Mesh, rng: random.Random, _: int) -> None:
    radius = rng.uniform(0.09, 0.19)
    mesh.polygon(_disc(radius * 1.2), (186, 208, 204))
    boulder(mesh, shadow, rng, radius)


def _lily(mesh: Mesh, shadow: Mesh, rng: random.Random, look: int) -> None:
    radius, start = rng.uniform(0.1, 0.19), rng.uniform(0, math.tau)
    mesh.polygon([(0, 0), *_disc(radius, 0.6, start)], (64, 108, 56))
    mesh.polygon([(0, 0), *_disc(radius * 0.82, 0.7, start)], (104, 152, 76))
    shadow.dot((0.03, 0.03), radius * 0.8, SHADOW_COLOUR)
    if look % 3 == 0:
        mesh.dot((0, -0.03), 0.05, (246, 232, 236))
        mesh.dot((0, -0.035), 0.018, (236, 196, 70))


ROCK = SceneryModel(_rocks, 0.8, 3, 9)
PEBBLE = SceneryModel(_pebble, 0.2, 12)
STEPPING_STONE = SceneryModel(_stepping_stone, 0.35, 6)
LILY = SceneryModel(_lily, 0.25, 6)
