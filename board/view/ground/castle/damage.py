"""What a siege leaves: cracks and craters, fallen stones, breaches, and the abatis that blocks one."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point, Pose, between, bounds_of
from board.view.ground.castle import stone
from board.view.ground.castle.parts import WALL_HEIGHT, CastlePart, Material, luck_of
from board.view.ground.castle.shapes import (
    DARK,
    IRON,
    WOOD,
    Detail,
    beam,
    ink,
    prism,
    rectangle,
    sides_in_view,
    toned,
)
from board.view.ground.castle.timber import EARTH
from board.view.ground.light import UP, drawn_at, light_on, lit
from board.view.ground.masonry import cover
from board.view.ground.mesh import Mesh, Panel
from board.view.ground.models import boulder
from board.view.miniatures.paints import Rgb

CHAR: Rgb = (62, 48, 40)
DEBRIS = {Material.STONE: stone.STONE, Material.TIMBER: WOOD, Material.EARTH: EARTH}
DUST: dict[Material, Rgb] = {
    Material.STONE: (134, 120, 98),
    Material.TIMBER: (84, 72, 58),
    Material.EARTH: (120, 96, 64),
}
CRACK_STEP, MOST_STEPS = 0.17, 13
MOST_DEBRIS = 420

Surface = Callable[[float, float], Point]
"""Where a place on a face or a top is drawn."""


def _crack(mesh: Mesh, at: Surface, size: Point, start: Point, course: float, grown: float) -> None:
    """A jagged line that keeps its course, and only lengthens and widens, as `grown` goes from 0 to 1."""
    luck, steps, (x, y) = Random(course), round(MOST_STEPS * grown), start
    for step in range(steps):
        angle = course + luck.uniform(-0.85, 0.85)
        forks, fork = luck.random() < 0.16, course + luck.choice((-1, 1)) * luck.uniform(0.6, 1)
        ahead = x + CRACK_STEP * math.cos(angle), y + CRACK_STEP * math.sin(angle)
        if not (0 < ahead[0] < size[0] and 0 < ahead[1] < size[1]):
            return
        widths = 0.008 + 0.0045 * (steps - step), 0.0035 + 0.0045 * (steps - step)
        mesh.stick((*at(x, y), 0), (*at(*ahead), 0), widths, (58, 48, 42))
        if forks and steps - step > 3:
            _crack(mesh, at, size, ahead, fork, grown * 0.35)
        x, y = ahead


def _crater(mesh: Mesh, at: Surface, middle: Point, radius: float, colour: Rgb) -> None:
    """Whole courses of the facing are knocked away, and the rubble core shows."""
    luck, course = Random(middle[0]), stone.COURSE
    rows = range(
        math.floor((middle[1] - radius) / course + 0.5), math.ceil((middle[1] + radius) / course - 0.3)
    )
    gaps = []
    for row in rows:
        half = 1.35 * math.sqrt(max(0.004, radius**2 - ((row + 0.5) * course - middle[1]) ** 2))
        stagger = 0.3 * (luck_of((middle[0], row)) - 0.5) * min(1.0, 4 * radius)
        gaps.append(
            (middle[0] + stagger - half, row * course, middle[0] + stagger + half, (row + 1) * course)
        )

    def box(left: float, low: float, right: float, high: float) -> list[Point]:
        return [at(left, low), at(right, low), at(right, high), at(left, high)]

    for left, low, right, high in gaps:
        mesh.polygon(box(left, low - 0.04, right + 0.03, high), toned(colour, 1.02))
    for gap in gaps:
        mesh.polygon(box(*gap), toned(colour, 0.22))
    for left, low, right, high in gaps:
        mesh.polygon(box(left + 0.07, low - 0.02, right, high - 0.09), toned(colour, 0.4))
        for _ in range(round(16 * (right - left))):
            place = luck.uniform(left + 0.1, right - 0.03), luck.uniform(low + 0.02, high - 0.1)
            mesh.dot(at(*place), luck.uniform(0.02, 0.045), toned(colour, luck.uniform(0.42, 0.7)))


def scar(mesh: Mesh, at: Surface, size: Point, part: CastlePart, craters: bool = True) -> None:
    """Marks a surface so many inches wide and high. More wear adds to the marks that less has made."""
    count = max(1, round(size[0] / (1.5 if craters else 2.2)))
    for number in range(count) if part.wear else ():
        luck = partial(luck_of, (part.pose.x + number, part.pose.y + size[0]))
        begins = 0.0 if number == count // 2 else 0.8 * luck(0)
        if (grown := part.wear - begins) <= 0:
            continue
        middle = size[0] * (number + 0.3 + 0.4 * luck(1)) / count, size[1] * (0.36 + 0.26 * luck(2))
        rays = 4 if craters else 2
        for ray in range(rays):
            course = math.tau * (ray + 0.6 * luck(3 + ray)) / rays + 0.5
            _crack(mesh, at, size, middle, course, min(1.0, 0.25 + grown))
        if craters:
            radius = min(0.06 + 0.42 * grown, size[0] / 3.6, size[1] / 3.6)
            _crater(mesh, at, middle, radius, DEBRIS[part.material])


def scar_face(panel: Panel, part: CastlePart) -> None:
    scar(panel.mesh, panel.at, (panel.width, panel.height), part)


def scar_top(mesh: Mesh, part: CastlePart) -> None:
    """Cracks in the walk, which show even where the battered face does not."""
    if part.material is Material.TIMBER:
        return
    left, back, right, front = bounds_of(map(part.pose.local, part.outline))
    inset = 0.15 * (right - left) if part.is_round else 0.1

    def at(along: float, up: float) -> Point:
        return drawn_at((*part.pose.at(left + inset + along, back + inset + up), part.height))

    scar(mesh, at, (right - left - 2 * inset, front - back - 2 * inset), part, craters=False)


def _debris(mesh: Mesh, material: Material, at: Point, height: float, size: float) -> None:
    """One fallen block, stake or clod."""
    luck = Random(hash(at))
    colour, lying = toned(DEBRIS[material], luck.uniform(0.68, 0.98)), Pose(*at, luck.uniform(0, 180))
    mesh.dot(drawn_at((at[0] + size / 5, at[1] + size / 6, height)), size * 0.6, toned(DUST[material], 0.5))
    if material is Material.TIMBER and size > 0.15:
        ends = (*lying.at(0, -2.4 * size), height), (*lying.at(0, 2.4 * size), height + luck.random() * size)
        beam(mesh, *ends, 0.13, colour if luck.random() < 0.45 else CHAR, pointed=luck.random() < 0.2)
    elif material is Material.STONE and size > 0.17 and luck.random() < 0.6:
        block = rectangle(lying, size * 1.5, size * 0.85), height, height + size * 0.8
        ink(mesh, *block)
        prism(mesh, *block, toned(colour, 0.94))
    else:
        boulder(mesh, Mesh(), luck, size * 0.7, drawn_at((*at, height)), colour)


def fallen_stones(mesh: Mesh, part: CastlePart) -> Iterator[Detail]:
    """What has dropped at the foot of its outer sides."""
    for side in part.sides:
        if side.inner or side.over:
            continue
        luck = Random(hash(side.left))
        for _ in range(
            round(
                (2 if part.material is Material.TIMBER else 6) * part.wear * math.dist(side.left, side.right)
            )
        ):
            out = luck.random() ** 2
            foot = Pose(*between(side.left, side.right, luck.betavariate(2, 2)), side.pose.heading)
            at, size = foot.at(0, 0.1 + 0.6 * out), luck.uniform(0.06, 0.23 - 0.12 * out)
            yield Detail(at[1], partial(_debris, mesh, part.material, at, 0.0, size))


def _stumps(mesh: Mesh, part: CastlePart) -> Iterator[Detail]:
    """The broken courses that still cling to the walls on either hand, stepping down into the gap."""
    standing = shapely.MultiPolygon([Polygon(outline) for outline, _ in part.neighbours]).buffer(0)
    area, (left, back, right, front) = Polygon(part.outline), bounds_of(map(part.pose.local, part.outline))
    columns, rows = max(1, round((right - left) / 0.34)), max(1, round((front - back) / 0.4))
    width, depth = (right - left) / columns, (front - back) / rows
    for column in range(columns) if part.material is Material.STONE and standing else ():
        for row in range(rows):
            middle = part.pose.shifted(left + (column + 0.5) * width, back + (row + 0.5) * depth)
            spot = shapely.Point(middle.point)
            share = 1 - standing.distance(spot) / 1.6 - 0.55 * luck_of(middle.point)
            courses = round(share * min(part.height, WALL_HEIGHT) / stone.COURSE)
            if courses > 0 and area.contains(spot):
                yield Detail(middle.y + depth / 2, partial(_stump, mesh, middle, width, depth, courses))


def _stump(mesh: Mesh, middle: Pose, width: float, depth: float, courses: int) -> None:
    outline, height = rectangle(middle, width, depth), courses * stone.COURSE
    ink(mesh, outline, 0, height)
    for side in sides_in_view(mesh, outline, 0, height):
        stone.lay_courses(side, middle.x + middle.y)
    tone = 0.6 + 0.32 * luck_of(middle.point, 1)
    mesh.face([(*corner, height) for corner in outline], lit(stone.STONE, light_on(UP), tone))
    luck = Random(hash(middle))
    for _ in range(luck.randrange(4)):
        at = middle.at(luck.uniform(-width, width) / 2.4, luck.uniform(-depth, depth) / 2.4)
        _debris(mesh, Material.STONE, at, height, luck.uniform(0.05, 0.24))


def breach(mesh: Mesh, part: CastlePart) -> Iterator[Detail]:
    """A low heap that spills out on both sides. Its dust is added at once, under all else."""
    area, luck = Polygon(part.outline), Random(hash(part.pose))
    spill: BaseGeometry = area.buffer(0.55, quad_segs=3)
    for outline, _ in part.neighbours:
        spill -= Polygon(outline).buffer(0.05)
    left, top, right, bottom = area.buffer(0.55).bounds
    count = min(MOST_DEBRIS, round(spill.area * (9 if part.material is Material.TIMBER else 20)))
    spots = [(luck.uniform(left, right), luck.uniform(top, bottom)) for _ in range(4 * count)]
    spots = [spot for spot in spots if shapely.contains_xy(spill, *spot)][:count]
    cover(mesh, area, 0, DUST[part.material])
    for spot in spots:
        radius = 0.2 - 0.32 * area.distance(shapely.Point(spot))
        mesh.dot(spot, radius * luck.uniform(0.6, 1.2), toned(DUST[part.material], luck.uniform(0.86, 1.1)))
    for spot in spots:
        inside = min(1.0, spill.boundary.distance(shapely.Point(spot)) / 1.3)
        size = luck.uniform(0.05, 0.14 + 0.24 * inside * luck.random())
        height = 0.4 * inside * luck.random()
        yield Detail(spot[1], partial(_debris, mesh, part.material, spot, height, size))
    yield from _stumps(mesh, part)


def _barrel(mesh: Mesh, at: Point) -> None:
    beam(mesh, (*at, 0.1), (*at, 0.62), 0.4, WOOD)
    for height in 0.2, 0.5:
        mesh.stick((at[0] - 0.2, at[1], height), (at[0] + 0.2, at[1], height), (0.035, 0.035), IRON)
    for radius, colour in (0.2, DARK), (0.17, toned(WOOD, 1.2)):
        mesh.dot(drawn_at((*at, 0.66)), radius, colour)


def abatis(mesh: Mesh, part: CastlePart) -> Iterator[Detail]:
    """Sharpened stakes, crossed over a beam, with barrels behind."""
    if not part.abatis:
        return
    left, _, right, _ = bounds_of(map(part.pose.local, part.abatis))
    count, pose = max(2, round((right - left) / 0.3)), part.pose
    step = (right - left) / count
    for number in range(count):
        x, lean = left + (number + 0.5) * step, 0.3 * (luck_of((number, left)) - 0.5)
        way, colour = 1 if number % 2 else -1, toned(WOOD, 0.85 + 0.35 * luck_of((number, right)))
        ends = (*pose.at(x - lean, -0.4 * way), 0.2), (*pose.at(x + lean + 0.2 * way, 0.45 * way), 1.05)
        depth = pose.at(x, 0)[1] + 0.5
        rail = (*pose.at(x - step / 2, 0), 0.6), (*pose.at(x + step / 2, 0), 0.6)
        yield Detail(depth, partial(beam, mesh, *rail, 0.18, toned(WOOD, 0.8)))
        yield Detail(depth + 0.01, partial(beam, mesh, *ends, 0.1, colour, True))
        if number % 5 == 2:
            at = pose.at(x, -0.55)
            yield Detail(at[1] + 0.5, partial(_barrel, mesh, at))
