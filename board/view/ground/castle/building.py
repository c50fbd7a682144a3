"""Models one part of a castle as a mesh, and its shadow."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon, affinity

from board.files.figure_words import catalogue
from board.table.geometry import Outline, Point, Pose, bearing, between, edges_of
from board.table.sides import Side
from board.table.terrain import Ground
from board.view.ground.castle import damage, gates, stone, timber
from board.view.ground.castle.parts import (
    CRENEL,
    WALL_HEIGHT,
    Bay,
    CastleLook,
    CastlePart,
    EdgeGuard,
    Material,
    PartSide,
    StairFlight,
    bays_of,
)
from board.view.ground.castle.shapes import (
    DARK,
    IRON,
    SHADE,
    WOOD,
    Detail,
    add_in_order,
    behind,
    rectangle,
    wash_band,
    wash_level,
)
from board.view.ground.light import SHADOW, SHADOW_COLOUR, drawn_at, shadow_at
from board.view.ground.masonry import cover
from board.view.ground.mesh import Mesh, Panel
from board.view.miniatures.paints import Rgb

SLIT_SPACING = 1.5
SCORCH: Rgb = (170, 150, 140)


class _Style(NamedTuple):
    face: Callable[[Panel, float, CastlePart, float], None]
    floor: Callable[[Mesh, Outline, float, Pose], None]
    parapet: Callable[[Mesh, Bay, float], None]


STYLES = {
    Material.STONE: _Style(stone.face, stone.floor, stone.parapet),
    Material.TIMBER: _Style(timber.log_face, timber.planks, timber.stakes),
    Material.EARTH: _Style(timber.turf_face, timber.trodden_earth, timber.wattle),
}


def _shadow_of(outline: Outline, height: float) -> Polygon:
    """The ground that something so high shades, with its own."""
    hull = shapely.MultiPoint([*outline, *(shadow_at((*corner, height)) for corner in outline)]).convex_hull
    return hull if isinstance(hull, Polygon) else Polygon()


def _start_of(part: CastlePart, side: PartSide) -> float:
    """The inches along its wall, or round its tower, at which a side begins."""
    if part.is_round:
        centre = part.pose.point
        return math.radians(180 - bearing(centre, side.left)) * math.dist(centre, part.outline[0])
    return -Pose(0, 0, side.pose.heading).local(side.left)[0]


def _hang_colours(panel: Panel, middle: float, holder: Side) -> None:
    """A long banner, with a swallow tail and a cross. Facets cut it as they do an arrow slit."""
    paints = catalogue()["sides"][holder.value]
    field, charge, deep = (
        (red, green, blue)
        for red, green, blue in (bytes.fromhex(paints[key][1:]) for key in ("field", "charge", "deep"))
    )
    top, strips, half = panel.height - 0.5, 12, 0.42
    for strip in range(strips):
        left, right = (middle + half * (2 * step / strips - 1) for step in (strip, strip + 1))
        out = abs(strip + 0.5 - strips / 2) / (strips / 2)
        hem, fold = top - 1.6 - 0.36 * out, 1.16 + 0.13 * math.sin(strip * 1.5)
        panel.patch((left + 0.07, hem - 0.09, right + 0.07, top), stone.STONE, 0.45)
        panel.patch((left, hem, right, top), deep if out > 0.85 else charge if out < 0.2 else field, fold)
        if out < 0.85:
            panel.patch((left, top - 0.62, right, top - 0.42), charge, fold)
    panel.patch((middle - half - 0.08, top - 0.02, middle + half + 0.08, top + 0.06), IRON)


def _door(panel: Panel) -> None:
    middle = panel.width / 2
    for half, high, colour in (0.42, 1.0, stone.STONE), (0.32, 0.9, DARK), (0.28, 0.84, WOOD):
        arch = [
            (middle + half * math.cos(step * math.pi / 8), high - half * (1 - math.sin(step * math.pi / 8)))
            for step in range(9)
        ]
        panel.shape([(middle + half, 0), *arch, (middle - half, 0)], colour, 1.15)


def _middle(panel: Panel, part: CastlePart, side: PartSide) -> float:
    """Along a panel, the middle of its side, or of the whole face of a round tower."""
    return -_start_of(part, side) if part.is_round else panel.width / 2


def _pierce(panel: Panel, part: CastlePart, side: PartSide) -> None:
    """A tower's doors and arrow slits, and the slits of a wall that has them."""
    if side.over:
        if panel.width > 1 and panel.height > 1:
            _door(panel)
        return
    places, drop = [], 1.3
    if part.kind is Ground.TOWER:
        places, drop = [_middle(panel, part, side) + way * 1.25 for way in (-2, -1, 1, 2)], 1.6
    elif part.slits and not side.inner:
        count = round(panel.width / SLIT_SPACING)
        places = [panel.width * (step + 0.5) / count for step in range(count)]
    for place in places:
        if part.is_round or 0.3 < place < panel.width - 0.3:
            stone.arrow_slit(panel, place, panel.height - drop, damage.DEBRIS[part.material])


def _shade_face(panel: Panel, part: CastlePart, side: PartSide) -> None:
    """The shadow of a tower that stands out to its left."""
    edge = LineString([side.left, side.right])
    for outline, height in part.neighbours:
        shaded = edge & _shadow_of(outline, height + 1) if height > part.height else None
        if shaded and shaded.length > 0.1 and shaded.dwithin(shapely.Point(side.left), 0.05):
            reach = min(panel.width, shaded.length)
            panel.wash([(0, 0), (reach, 0), (reach * 0.6, panel.height), (0, panel.height)], SHADE)


def _face(mesh: Mesh, part: CastlePart, side: PartSide) -> None:
    panel = Panel.upright(mesh, side.left, side.right, part.height - side.over, side.over)
    if not panel.in_view:
        return
    start = _start_of(part, side)
    STYLES[part.material].face(panel, start, part, side.over)
    if mesh.detailed and part.material is Material.STONE and side.guard is EdgeGuard.BATTLEMENT:
        stone.corbels(panel, start)
    if mesh.detailed:
        _pierce(panel, part, side)


def _finish_face(mesh: Mesh, part: CastlePart, side: PartSide) -> None:
    """What goes over its scars."""
    panel = Panel.upright(mesh, side.left, side.right, part.height - side.over, side.over)
    if not panel.in_view:
        return
    if mesh.detailed and part.holder and panel.height > WALL_HEIGHT and (part.is_round or panel.width > 2):
        _hang_colours(panel, _middle(panel, part, side), part.holder)
    if part.burning:
        wash_band(panel, 0, panel.height, SCORCH)
    _shade_face(panel, part, side)


def _scar_faces(mesh: Mesh, part: CastlePart) -> None:
    """A round tower's facets are too narrow to mark, so its marks go on a face that spans them."""
    sides = [side for side in part.sides if not side.over]
    if part.is_round:
        (x, y), radius = part.pose.point, math.dist(part.pose.point, part.outline[0])

        def at(along: float, up: float) -> Point:
            angle = along / radius - 0.9
            return drawn_at((x + radius * math.sin(angle), y + radius * math.cos(angle), up))

        damage.scar(mesh, at, (1.8 * radius, part.height - 0.4), part)
        return
    for side in sides:
        panel = Panel.upright(mesh, side.left, side.right, part.height - 0.2)
        if panel.in_view and panel.width > 0.8:
            damage.scar_face(panel, part._replace(wear=part.wear - 0.4) if side.inner else part)


def _top(mesh: Mesh, part: CastlePart) -> None:
    top = Polygon(part.outline)
    STYLES[part.material].floor(mesh, part.outline, part.height, part.pose)
    damage.scar_top(mesh, part)
    if part.kind is Ground.TOWER and mesh.detailed and top.area > 6:
        _trapdoor(mesh, part)
    shadows = [
        _shadow_of(outline, height - part.height + 1)
        for outline, height in part.neighbours
        if height > part.height
    ]
    shadows += [
        affinity.translate(
            Polygon(behind(bay.left, bay.right, 0.2)), SHADOW[0] * bay.rise, SHADOW[1] * bay.rise
        )
        for bay in bays_of(part)
        if bay.rise >= CRENEL
    ]
    wash_level(mesh, shapely.union_all([Polygon(), *shadows]) & top, part.height, SHADE)
    if part.burning:
        wash_level(mesh, top, part.height, SCORCH)


def _trapdoor(mesh: Mesh, part: CastlePart) -> None:
    middle = Pose(part.pose.x, part.pose.y - 0.3, 0 if part.is_round else part.pose.heading)
    cover(mesh, Polygon(rectangle(middle, 0.96, 0.96)), part.height, DARK)
    timber.planks(mesh, rectangle(middle, 0.86, 0.86), part.height, middle)
    for ahead in -0.25, 0.25:
        cover(mesh, Polygon(rectangle(middle.shifted(0, ahead), 0.8, 0.07)), part.height, IRON)


def _standing(mesh: Mesh, part: CastlePart) -> None:
    debris = list(damage.fallen_stones(mesh, part)) if mesh.detailed else []
    add_in_order(piece for piece in debris if piece.depth < part.pose.y)
    for side in sorted(part.sides, key=lambda side: side.pose.y):
        _face(mesh, part, side)
    if mesh.detailed:
        _scar_faces(mesh, part)
    for side in part.sides:
        _finish_face(mesh, part, side)
    _top(mesh, part)
    parapet = STYLES[part.material].parapet
    add_in_order(
        Detail(between(bay.left, bay.right)[1] + bay.rise / 100, partial(parapet, mesh, bay, part.height))
        for bay in bays_of(part)
    )
    add_in_order(piece for piece in debris if piece.depth >= part.pose.y)


@lru_cache(maxsize=256)
def mesh_of(part: CastlePart | StairFlight, detailed: bool) -> Mesh:
    mesh = Mesh(detailed)
    if isinstance(part, StairFlight):
        gates.build_stairs(mesh, part)
    elif part.fallen:
        add_in_order([*damage.breach(mesh, part), *damage.abatis(mesh, part)])
    elif part.kind is Ground.GATE:
        gates.build_gate(mesh, part)
    else:
        _standing(mesh, part)
    return mesh


def _shadows(look: CastleLook) -> Iterator[list[Point]]:
    """What each upright side shades. Shadows are a little longer than a figure's, as those of houses are."""

    def swept(left: Point, right: Point, height: float) -> list[Point]:
        return [left, right, shadow_at((*right, height * 1.35)), shadow_at((*left, height * 1.35))]

    for part in look.parts:
        if part.kind is Ground.GATE and not part.fallen:
            mouth, width = gates.gateway_of(part)
            yield swept(mouth.at(-width / 2, 0), mouth.at(width / 2, 0), 0.0 if part.is_open else part.height)
        for bay in bays_of(part):
            yield swept(bay.left, bay.right, part.height + bay.rise)
    for foot, width, length, height, _ in look.flights:
        for left, right in edges_of(foot.shifted(0, length).box(width, length)):
            heights = (height * foot.local(corner)[1] / length * 1.35 for corner in (right, left))
            yield [
                left,
                right,
                *(shadow_at((*corner, up)) for corner, up in zip((right, left), heights, strict=True)),
            ]


def shadow_mesh(look: CastleLook) -> Mesh:
    mesh = Mesh()
    for shadow in _shadows(look):
        mesh.polygon(shadow, SHADOW_COLOUR)
    return mesh
