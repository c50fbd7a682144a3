"""Gates, open and shut, and flights of stairs."""

import math
from collections.abc import Iterator
from functools import partial

from shapely import Polygon

from board.table.geometry import Point, Pose, between, bounds_of
from board.view.ground.castle import damage, stone, timber
from board.view.ground.castle.parts import (
    CastlePart,
    EdgeGuard,
    Material,
    PartSide,
    StairFlight,
    bays_of,
    luck_of,
)
from board.view.ground.castle.shapes import (
    IRON,
    SHADE,
    WOOD,
    Detail,
    add_in_order,
    beam,
    behind,
    prism,
    rectangle,
    sides_in_view,
    toned,
    wash_band,
    wash_level,
)
from board.view.ground.light import UP, light_on, lit
from board.view.ground.masonry import pave
from board.view.ground.mesh import Mesh, Panel
from board.view.miniatures.paints import Rgb

OAK: Rgb = (136, 88, 50)
COBBLES: Rgb = (142, 134, 120)
ARCH_TOP, SPRING, CROWN = 2.95, 1.4, 2.3
"""The heights of the wall over a gate, of the ends of its arch, and of the middle."""
ARCH_DEPTH, DOOR_DEPTH, JAMB = 0.42, 0.2, 0.22
TREAD = 0.4


def gateway_of(part: CastlePart) -> tuple[Pose, float]:
    """The middle of the arch's outer face, looking outward, and its width."""
    left, _, right, front = bounds_of(map(part.pose.local, part.outline))
    return part.pose.shifted((left + right) / 2, min(front, max(ARCH_DEPTH, front - 0.15))), right - left


def _leaf(mesh: Mesh, hinge: Point, tip: Point, part: CastlePart) -> None:
    """One door, of upright planks bound with studded iron."""
    outline, height = behind(hinge, tip, DOOR_DEPTH, DOOR_DEPTH / 2), CROWN - 0.05
    prism(mesh, outline, 0, height, toned(OAK, 0.9))
    for side in sides_in_view(mesh, outline, 0, height):
        if side.width < 2 * DOOR_DEPTH or not mesh.detailed:
            continue
        side.fill(OAK, 0.4)
        count = round(side.width / 0.24)
        for number in range(count):
            left, right = side.width * number / count, side.width * (number + 1) / count
            side.patch(
                (left + 0.016, 0.03, right - 0.016, height), OAK, 0.9 + 0.3 * luck_of((number, hinge[0]))
            )
        for low in 0.3, 0.95, 1.6:
            side.patch((0.05, low, side.width - 0.05, low + 0.13), IRON)
            for number in range(count):
                mesh.dot(side.at(side.width * (number + 0.5) / count, low + 0.07), 0.024, (176, 176, 182))
        damage.scar_face(side, part._replace(material=Material.TIMBER, pose=Pose(*hinge)))


def _doors(mesh: Mesh, part: CastlePart, mouth: Pose, width: float) -> Iterator[Detail]:
    """Open ones stand swung back into the bailey."""
    half = width / 2 - 0.06
    for way in -1, 1:
        hinge = mouth.shifted(way * half, -ARCH_DEPTH - DOOR_DEPTH / 2)
        swing = math.radians(68 if part.is_open else 0)
        tip = hinge.at(-way * (half - 0.015) * math.cos(swing), -half * math.sin(swing))
        yield Detail(between(hinge.point, tip)[1], partial(_leaf, mesh, hinge.point, tip, part))


def _arch_height(along: float, width: float) -> float:
    reach = min(1.0, abs(along - width / 2) / (width / 2 - JAMB))
    return SPRING + (CROWN - SPRING) * math.pow(1 - reach**2.4, 0.55)


def _arch_face(panel: Panel) -> None:
    """Wedge stones round the opening, under plain courses."""
    width, count = panel.width, 2 * max(3, round(panel.width / 0.56)) + 1
    shares = [(1 - math.cos(math.pi * step / count)) / 2 for step in range(count + 1)]
    curve = [(x, _arch_height(x, width)) for x in (JAMB + share * (width - 2 * JAMB) for share in shares)]
    opening = [(JAMB, 0.0), *curve, (width - JAMB, 0.0)]
    shadow = [(x + 0.12, max(0.0, y - 0.3)) for x, y in opening if x + 0.12 < width - JAMB]
    panel.wash([*opening[:-1], *shadow[::-1]], SHADE)
    stone.lay_courses(panel, 0.0, opening=Polygon(opening))
    outer = [(min(width, max(0, x + (x / width - 0.5) * 0.5)), y + 0.27) for x, y in curve]
    for number in range(count):
        corners = curve[number], curve[number + 1], outer[number + 1], outer[number]
        middle = between(corners[0], corners[2])
        panel.shape(corners, stone.STONE, 0.52)
        tone = 1.12 + 0.14 * luck_of((number, width))
        panel.shape([between(middle, corner, 0.9) for corner in corners], stone.STONE, tone)


def _stone_arch(mesh: Mesh, part: CastlePart, mouth: Pose, width: float) -> None:
    outline = behind(mouth.at(width / 2, 0), mouth.at(-width / 2, 0), ARCH_DEPTH)
    for side in sides_in_view(mesh, outline, 0, ARCH_TOP):
        if side.width > ARCH_DEPTH + 0.01:
            _arch_face(side)
        else:
            stone.lay_courses(side, 0.0)
    mesh.face([(*corner, ARCH_TOP) for corner in outline], lit(stone.FLAGS, light_on(UP), 0.8))
    crest = part._replace(sides=(PartSide(outline[0], outline[1], EdgeGuard.BATTLEMENT),))
    add_in_order(
        Detail(between(bay.left, bay.right)[1], partial(stone.parapet, mesh, bay, ARCH_TOP))
        for bay in bays_of(crest)
    )


def _timber_frame(mesh: Mesh, mouth: Pose, width: float) -> None:
    posts = sorted((mouth.at(way * (width / 2 - 0.1), -0.3) for way in (-1, 1)), key=lambda post: post[1])
    for post in posts:
        beam(mesh, (*post, 0), (*post, ARCH_TOP - 0.2), 0.32, WOOD, pointed=True)
    beam(mesh, (*posts[0], CROWN + 0.05), (*posts[1], CROWN + 0.05), 0.24, WOOD)


def build_gate(mesh: Mesh, part: CastlePart) -> None:
    mouth, width = gateway_of(part)
    passage = Polygon(part.outline)
    frame = partial(_timber_frame, mesh, mouth, width)
    if part.material is Material.STONE:
        pave(mesh, passage, 0, COBBLES, 0.22)
        wash_level(mesh, passage & Polygon(mouth.box(width, 1.0)), 0, SHADE)
        frame = partial(_stone_arch, mesh, part, mouth, width)
    # Seen from its side, the arch still stands over the doors.
    nearer = 0.0 if mouth.forward[1] < -0.4 else width
    add_in_order([*_doors(mesh, part, mouth, width), Detail(mouth.at(0, -ARCH_DEPTH / 2)[1] + nearer, frame)])


def _step(mesh: Mesh, flight: StairFlight, number: int, count: int) -> None:
    tread, height = flight.length / count, flight.height * (number + 1) / count
    middle = flight.foot.shifted(0, (number + 0.5) * tread)
    outline, is_stone = rectangle(middle, flight.width, tread), flight.material is Material.STONE
    colour = toned(stone.COPING if is_stone else timber.BOARDS, 0.74 + 0.08 * luck_of(middle.point))
    for side in sides_in_view(mesh, outline, 0, height):
        if is_stone:
            stone.lay_courses(side, middle.x)
        else:
            side.fill(WOOD, 0.55)
        wash_band(side, 0, min(height, 0.2), (220, 224, 216))
    for share, tone in (1, 0.5), (0.7, 1.0), (0.2, 1.2):
        strip = rectangle(middle.shifted(0, -tread * (1 - share) / 2), flight.width, tread * share)
        mesh.face([(*corner, height) for corner in strip], lit(colour, light_on(UP), tone))
    for way in -1, 1:
        kerb = rectangle(middle.shifted(way * (flight.width / 2 - 0.07), 0), 0.14, tread)
        prism(mesh, kerb, height, height + 0.14, toned(colour, 1.2))


def build_stairs(mesh: Mesh, flight: StairFlight) -> None:
    count = max(3, min(24, round(flight.length / TREAD)))
    add_in_order(
        Detail(
            flight.foot.at(0, number * flight.length / count)[1], partial(_step, mesh, flight, number, count)
        )
        for number in range(count)
    )
