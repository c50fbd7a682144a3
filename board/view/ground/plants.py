"""Trees, bushes, reeds, corn and grass. Foliage is clumps of small leaves, each lit by where it grows."""

import math
import random
from collections.abc import Sequence

import numpy as np

from board.view.ground.light import LEAN, SHADOW_COLOUR, SUN, Point3, drawn_at, lit, shadow_at
from board.view.ground.mesh import Mesh
from board.view.ground.models import SceneryModel
from board.view.miniatures.paints import Rgb

Clump = tuple[float, float, float, float]
"""A ball of leaves: its x, y, z and radius."""
Leaves = tuple[Rgb, Rgb, Rgb]
"""The colours in deep shade, in half light and in the sun."""

OAK: Leaves = (14, 32, 20), (54, 96, 40), (138, 170, 70)
ELM: Leaves = (12, 32, 24), (42, 90, 48), (112, 158, 82)
BIRCH: Leaves = (26, 46, 22), (88, 124, 46), (180, 196, 92)
BEECH: Leaves = (30, 36, 16), (96, 104, 40), (180, 170, 76)
PINE: Leaves = (8, 24, 22), (30, 70, 52), (92, 138, 92)
GORSE: Leaves = (24, 36, 18), (78, 98, 42), (164, 168, 76)
BARK, PALE_BARK = (92, 70, 48), (206, 200, 182)
FLOWERS = (244, 240, 222), (240, 208, 72), (186, 160, 216), (244, 240, 222)
TOWARD_EYE = np.array([0, LEAN, 1]) / math.hypot(LEAN, 1)


def _foliage(
    mesh: Mesh, shadow: Mesh, rng: random.Random, clumps: Sequence[Clump], leaves: Leaves, leaf: float
) -> None:
    """`leaf` is the radius of one leaf."""
    numbers, balls = np.random.default_rng(rng.getrandbits(32)), np.array(clumps)
    centres, radii = balls[:, :3], balls[:, 3]
    owner = np.repeat(np.arange(len(balls)), (3.2 * (radii / leaf) ** 2).astype(int))
    outward = numbers.standard_normal((len(owner), 3))
    outward /= np.linalg.norm(outward, axis=1, keepdims=True)
    outward[outward @ TOWARD_EYE < -0.15] *= -1
    places = centres[owner] + outward * (radii[owner] * numbers.uniform(0.82, 1.1, len(owner)))[:, None]
    from_heart = places - centres.mean(axis=0)
    from_heart /= np.linalg.norm(from_heart, axis=1).max()
    sun = np.array([SUN[0] * 1.25, 0, SUN[2]])
    light = 0.2 + 0.36 * outward @ sun + 0.42 * from_heart @ sun + numbers.normal(0, 0.075, len(owner))
    light += numbers.normal(0, 0.04, len(balls))[owner]
    # A dark ball inside each clump stops the ground from showing through it.
    places, light = np.vstack([places, centres]), np.concatenate([light, np.full(len(balls), -0.05)])
    sizes = np.concatenate([leaf * numbers.uniform(0.65, 1.2, len(owner)), radii * 0.86])
    colours = np.column_stack(
        [np.interp(light, (-0.2, 0.36, 0.92), part) for part in zip(*leaves, strict=True)]
    )
    order = np.argsort(places @ TOWARD_EYE)
    seen = np.column_stack([places[:, 0], places[:, 1] - LEAN * places[:, 2]])
    for dot in zip(
        seen[order].tolist(), sizes[order].tolist(), colours[order].astype(int).tolist(), strict=True
    ):
        mesh.dot(*dot)
    for x, y, z, radius in clumps:
        shadow.dot(shadow_at((x, y, z)), radius * 1.05, SHADOW_COLOUR)


def _trunk(mesh: Mesh, shadow: Mesh, top: Point3, width: float, bark: Rgb) -> None:
    dark = bark[0] // 2, bark[1] // 2, bark[2] // 2
    for root in -1.1, 0.2, 1.1:
        mesh.stick((0, 0, 0.3), (root * width, 0.1 - 0.06 * abs(root), 0), (width * 0.8, 0.03), dark)
    mesh.stick((0, 0, 0), top, (width, width * 0.6), dark)
    mesh.stick((-width / 5, 0, 0), (top[0] - width / 8, top[1], top[2]), (width / 2, width / 4), bark)
    shadow.stick((0, 0, 0), (*shadow_at(top), 0), (width * 1.3, width), SHADOW_COLOUR)


def _crown(rng: random.Random, middle: float, radius: float, tall: float, count: int) -> list[Clump]:
    """Clumps spread evenly over a dome, whose middle is so many inches up."""
    clumps, start = [(0.0, 0.0, middle, radius * 0.62)], rng.uniform(0, math.tau)
    for number in range(count):
        up = 1 - 1.35 * (number + 0.5) / count
        angle, out = start + 2.4 * number, radius * math.sqrt(1 - up * up) * rng.uniform(0.62, 0.86)
        height = middle + tall * up * rng.uniform(0.7, 0.9)
        clumps.append(
            (out * math.cos(angle), 0.8 * out * math.sin(angle), height, radius * rng.uniform(0.24, 0.38))
        )
    return clumps


def _conifer(rng: random.Random) -> list[Clump]:
    height, clumps = rng.uniform(2.7, 3.1), []
    for tier in range(7):
        share = 1 - tier / 6.6
        z, count = 0.75 + (height - 0.75) * tier / 6.6, round(3 + 7 * share)
        for bough in range(count):
            angle = math.tau * (bough + rng.random() / 2) / count + tier
            for out, size in (0.4, 0.13), (0.68, 0.085):
                x, y = out * share * math.cos(angle), 0.6 * out * share * math.sin(angle)
                clumps.append((x, y, z - 0.4 * out * share, size * (0.6 + share)))
    return [*clumps, (0, 0, height, 0.06), (0, 0, height + 0.12, 0.04)]


SPECIES = OAK, ELM, PINE, OAK, BIRCH, ELM, PINE, OAK, BEECH, ELM


def _tree(mesh: Mesh, shadow: Mesh, rng: random.Random, look: int) -> None:
    leaves = SPECIES[look]
    if leaves is PINE:
        _trunk(mesh, shadow, (0, 0, 2.2), 0.17, BARK)
        _foliage(mesh, shadow, rng, _conifer(rng), leaves, 0.036)
        return
    slim = leaves is BIRCH
    middle, radius = rng.uniform(1.6, 1.9), 0.72 if slim else rng.uniform(0.86, 1.04)
    bark = PALE_BARK if slim else BARK
    for side in -1, 1:
        mesh.stick(
            (0, 0, rng.uniform(0.45, 0.7)), (side * radius / 2, 0, middle - 0.2), (0.1, 0.05), (50, 38, 28)
        )
    _trunk(mesh, shadow, (rng.uniform(-0.1, 0.1), 0, middle), 0.13 if slim else 0.22, bark)
    _foliage(mesh, shadow, rng, _crown(rng, middle, radius, 1.0 if slim else 0.8, 22), leaves, 0.043)


def _bush(mesh: Mesh, shadow: Mesh, rng: random.Random, look: int) -> None:
    radius = rng.uniform(0.22, 0.38)
    _foliage(
        mesh, shadow, rng, _crown(rng, radius / 2, radius, radius, 8), (OAK, GORSE, BIRCH)[look % 3], 0.026
    )


def _hedge(mesh: Mesh, shadow: Mesh, rng: random.Random, look: int) -> None:
    clumps = _crown(rng, 0.3, rng.uniform(0.3, 0.36), rng.uniform(0.3, 0.5), 10)
    _foliage(mesh, shadow, rng, clumps, (OAK, ELM, OAK)[look % 3], 0.028)
    for x, y, z, radius in clumps[1:6] if look == 0 else ():
        mesh.dot(drawn_at((x, y, z + radius)), 0.02, FLOWERS[0])


def _blades(
    mesh: Mesh, rng: random.Random, count: int, height: float, spread: float, colours: tuple[Rgb, Rgb]
) -> list[Point3]:
    """A clump of stalks, dark at the foot and pale at the tip. Returns the tips."""
    tips = []
    for y in sorted(rng.uniform(-spread, spread) * 0.6 for _ in range(count)):
        x, tall, tone = rng.uniform(-spread, spread), height * rng.uniform(0.6, 1), rng.uniform(0.82, 1.15)
        lean = (x / spread * 0.3 + rng.uniform(-0.12, 0.18)) * tall
        knee, tip = (x + lean * 0.35, y, tall * 0.55), (x + lean, y, tall)
        foot, top = (lit(colour, (1, 1, 1), tone) for colour in colours)
        mesh.stick((x, y, 0), knee, (0.016, 0.012), foot)
        mesh.stick(knee, tip, (0.012, 0.0), top)
        tips.append(tip)
    return tips


def _tuft(mesh: Mesh, shadow: Mesh, rng: random.Random, look: int) -> None:
    colours = ((76, 104, 48), (128, 154, 72)) if look % 3 else ((104, 116, 58), (172, 172, 100))
    _blades(mesh, rng, 13, rng.uniform(0.14, 0.26), rng.uniform(0.05, 0.1), colours)
    shadow.dot((0.05, 0.01), 0.06, SHADOW_COLOUR)


def _flowers(mesh: Mesh, _: Mesh, rng: random.Random, look: int) -> None:
    for tip in _blades(mesh, rng, 7, 0.16, 0.2, ((70, 100, 48), (96, 128, 60))):
        mesh.dot(drawn_at(tip), 0.016, FLOWERS[look % len(FLOWERS)])


def _reeds(mesh: Mesh, shadow: Mesh, rng: random.Random, look: int) -> None:
    colours = ((58, 84, 40), (150, 168, 84)) if look % 2 else ((92, 96, 46), (196, 186, 112))
    for x, y, z in _blades(mesh, rng, 24, rng.uniform(0.5, 0.8), 0.14, colours)[::6]:
        mesh.stick((x, y, z - 0.1), (x, y, z + 0.04), (0.034, 0.028), (78, 48, 26))
    shadow.dot((0.12, 0.03), 0.17, SHADOW_COLOUR)


def _corn(mesh: Mesh, shadow: Mesh, rng: random.Random, _: int) -> None:
    for x, y, z in _blades(mesh, rng, 14, 0.36, 0.13, ((140, 108, 46), (188, 160, 86))):
        ear = lit((214, 190, 116), (1, 1, 1), rng.uniform(0.88, 1.08))
        mesh.stick((x, y, z - 0.05), (x + 0.015, y, z + 0.05), (0.028, 0.012), ear)
    shadow.dot((0.08, 0.04), 0.12, SHADOW_COLOUR)


def _cabbage(mesh: Mesh, shadow: Mesh, rng: random.Random, _: int) -> None:
    _foliage(
        mesh,
        shadow,
        rng,
        [(0, 0, 0.05, rng.uniform(0.07, 0.11))],
        ((34, 62, 34), (84, 132, 66), (150, 186, 110)),
        0.028,
    )


TREE = SceneryModel(_tree, 2.6, 1.0, len(SPECIES))
BUSH = SceneryModel(_bush, 0.7, 7)
HEDGE = SceneryModel(_hedge, 0.8, 4)
TUFT = SceneryModel(_tuft, 0.3, 14)
WILD_FLOWERS = SceneryModel(_flowers, 0.3, 18, 4)
REEDS = SceneryModel(_reeds, 0.7, 6)
CORN = SceneryModel(_corn, 0.4, 9)
CABBAGE = SceneryModel(_cabbage, 0.2, 9)
