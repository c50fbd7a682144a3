"""Dressed stone: courses of ashlar, flagged walks, and battlements on corbels."""

import math

import shapely
from shapely import Polygon

from board.table.geometry import Bounds, Outline, Pose, between
from board.table.polygons import polygons_of
from board.view.ground.castle.parts import CRENEL, KERB, Bay, CastlePart, luck_of
from board.view.ground.castle.shapes import DARK, behind, ink, prism, sides_in_view, toned, wash_band
from board.view.ground.light import UP, light_on, lit
from board.view.ground.masonry import pave
from board.view.ground.mesh import Mesh, Panel
from board.view.miniatures.paints import Rgb

STONE: Rgb = (226, 208, 174)
STONES: tuple[Rgb, ...] = (*[STONE] * 5, (232, 206, 160), (212, 202, 180), (220, 194, 158), (202, 192, 168))
FLAGS: Rgb = (140, 134, 124)
COPING: Rgb = (210, 202, 182)
MOSS: Rgb = (176, 184, 130)
LENGTH, COURSE, JOINT = 0.48, 0.225, 0.011
"""Inches of one stone, and of half the mortar round it."""
PLINTH = 0.45
PARAPET, OVERHANG = 0.22, 0.12
"""The inches through a battlement, and those by which it stands out from its wall."""


def lay_courses(panel: Panel, start: float, foot: float = 0.0, opening: Polygon | None = None) -> None:
    """`start` is the inches along the whole wall at which the panel begins, so that courses run on.

    No stone is laid in the `opening`.
    """
    room = shapely.box(0, 0, panel.width, panel.height) - opening if opening else None

    def patch(box: Bounds, colour: Rgb, tone: float) -> None:
        if room is None:
            panel.patch(box, colour, tone)
        else:
            for piece in polygons_of(shapely.box(*box) & room):
                panel.shape([(x, y) for x, y in piece.exterior.coords], colour, tone)

    patch((0, 0, panel.width, panel.height), STONE, 0.56 if panel.mesh.detailed else 0.93)
    if not panel.mesh.detailed:
        return
    for course in range(math.floor(foot / COURSE), math.ceil((foot + panel.height) / COURSE)):
        low, high = course * COURSE - foot + JOINT, (course + 1) * COURSE - foot - JOINT
        numbers = range(math.floor(start / LENGTH) - 1, math.ceil((start + panel.width) / LENGTH) + 1)
        joints = [
            (number + course % 2 / 2 + 0.4 * luck_of((number, course)) - 0.2) * LENGTH for number in numbers
        ]
        for number, left, right in zip(numbers, joints, joints[1:], strict=False):
            luck, place = luck_of((number, course), 1), (number, course)
            stain = 0.05 * math.sin(left * 1.3 + 2 * math.sin(course * 0.7 + left * 0.37))
            mossy = luck_of(place, 2) < 0.4 - 0.17 * course + 3 * stain
            colour = MOSS if mossy and luck < 0.5 else STONES[int(luck_of(place, 3) * len(STONES))]
            tone, left, right = 0.9 + 0.17 * luck + stain, left - start + JOINT, right - start - JOINT
            patch((left, low, right, high), colour, tone * 1.14)
            patch((left + 0.014, low, right, high - 0.028), colour, tone)


def face(panel: Panel, start: float, part: CastlePart, foot: float) -> None:
    """A wall's face, which is damp at its foot, streaked by rain, and shaded under its parapet."""
    lay_courses(panel, start, foot)
    if not foot:
        panel.patch((0, PLINTH, panel.width, PLINTH + 0.05), STONE, 1.25)
        for high, tint in (PLINTH, (226, 226, 222)), (0.26, (228, 234, 220)), (0.11, (206, 214, 200)):
            wash_band(panel, 0, high, tint)
    for number in range(math.floor(start / 0.6), math.ceil((start + panel.width) / 0.6)):
        middle = (number + luck_of((number, 1), 4)) * 0.6 - start
        if 0.08 < middle < panel.width - 0.08 and panel.mesh.detailed:
            tip = max(0.0, panel.height - 0.5 - 1.1 * luck_of((number, 2), 5))
            streak = [(middle - 0.08, panel.height), (middle + 0.08, panel.height), (middle, tip)]
            panel.wash(streak, (230, 230, 228))


def corbels(panel: Panel, start: float) -> None:
    """The brackets under a battlement, and its shadow."""
    top = panel.height
    wash_band(panel, top - 0.52, top, (222, 224, 232))
    wash_band(panel, top - 0.4, top, (150, 152, 166))
    pitch = 0.375
    for number in range(math.floor(start / pitch), math.ceil((start + panel.width) / pitch) + 1):
        middle = number * pitch - start
        for half, low, tone in (0.06, 0.47, 0.86), (0.085, 0.35, 1.04):
            panel.patch((middle - half, top - low, middle + half, top - low + 0.14), STONE, tone)


def arrow_slit(panel: Panel, middle: float, low: float, surround: Rgb) -> None:
    """It is cut off at the panel's edges, so that the facets of a round tower can share one."""
    panel.patch((middle - 0.12, low - 0.08, middle + 0.12, low + 0.72), surround, 1.16)
    panel.patch((middle - 0.035, low, middle + 0.035, low + 0.64), DARK)
    panel.patch((middle - 0.06, low, middle + 0.06, low + 0.1), DARK)


def floor(mesh: Mesh, outline: Outline, height: float, along: Pose) -> None:
    pave(mesh, Polygon(outline), height, FLAGS, 0.44, joints=0.72)


def parapet(mesh: Mesh, bay: Bay, height: float) -> None:
    weathering = 0.95 + 0.1 * luck_of(bay.left)
    colour, coping = toned(STONE, weathering), toned(COPING, weathering)
    if bay.rise == KERB:
        prism(mesh, behind(bay.left, bay.right, 0.13), height - 0.04, height + KERB, toned(coping, 0.86))
    elif bay.rise:
        ends = between(bay.left, bay.right, -0.04), between(bay.left, bay.right, 1.04)
        outline, top, is_merlon = behind(*ends, PARAPET, OVERHANG), height + bay.rise, bay.rise > CRENEL
        if is_merlon and mesh.detailed:
            ink(mesh, outline, height + CRENEL, top)
        for side in sides_in_view(mesh, outline, height - 0.06, top):
            side.fill(colour, 1.02)
            if mesh.detailed:
                side.patch((0, 0, side.width, 0.05), colour, 1.2)
                side.patch((0, CRENEL + 0.04, side.width, CRENEL + 0.06), colour, 0.7)
                side.patch((side.width / 2, 0.05, side.width / 2 + 0.018, CRENEL + 0.04), colour, 0.7)
        mesh.face(
            [(*corner, top) for corner in outline], lit(coping, light_on(UP), 1.06 if is_merlon else 0.7)
        )
