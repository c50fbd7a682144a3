"""Timber and earth: stockades of stakes, planked walks, and turfed banks with a wattle breastwork."""

import math
from random import Random

import shapely
from shapely import Polygon

from board.table.geometry import Outline, Pose, between, bounds_of
from board.view.ground.castle.parts import CRENEL, KERB, Bay, CastlePart, luck_of
from board.view.ground.castle.shapes import WOOD, beam, behind, prism, sides_in_view, toned, wash_band
from board.view.ground.light import UP, drawn_at, light_on, lit
from board.view.ground.masonry import cover
from board.view.ground.mesh import Mesh, Panel
from board.view.miniatures.paints import Rgb

MOST_BLOTS = 2000
LOG, PLANK = 0.2, 0.26
BOARDS: Rgb = (150, 128, 100)
EARTH: Rgb = (150, 126, 86)
TURF: Rgb = (108, 132, 62)
WATTLE: Rgb = (176, 138, 84)


def log_face(panel: Panel, start: float, part: CastlePart, foot: float) -> None:
    """Upright logs, bound by two rails."""
    panel.fill(WOOD, 0.36 if panel.mesh.detailed else 0.9)
    if not panel.mesh.detailed:
        return
    for number in range(math.floor(start / LOG), math.ceil((start + panel.width) / LOG)):
        left, tone = number * LOG - start, 0.9 + 0.3 * luck_of((number, 0))
        for near, far, light in (0.06, 0.94, 0.72), (0.1, 0.72, 1.0), (0.2, 0.42, 1.2):
            panel.patch((left + near * LOG, 0, left + far * LOG, panel.height), WOOD, tone * light)
    for share in 0.28, 0.8:
        rail = panel.height * share
        wash_band(panel, rail - 0.08, rail, (160, 160, 170))
        panel.patch((0, rail, panel.width, rail + 0.1), BOARDS, 1.05)
    wash_band(panel, 0, 0.2, (200, 210, 196))


def planks(mesh: Mesh, outline: Outline, height: float, along: Pose) -> None:
    """They run the way that a pose looks."""
    area, light = Polygon(outline), light_on(UP)
    cover(mesh, area, height, lit(BOARDS, light, 0.42 if mesh.detailed else 0.85))
    left, back, right, front = bounds_of(map(along.local, outline))
    for number in range(math.floor(left / PLANK), math.ceil(right / PLANK)) if mesh.detailed else ():
        board = Polygon(along.shifted((number + 0.5) * PLANK, front).box(PLANK * 0.9, front - back))
        tone = 0.76 + 0.22 * luck_of((number, along.x))
        cover(mesh, shapely.intersection(board, area), height, lit(BOARDS, light, tone))


def stakes(mesh: Mesh, bay: Bay, height: float) -> None:
    if bay.rise == KERB:
        beam(mesh, (*bay.left, height + 0.03), (*bay.right, height + 0.03), 0.1, WOOD)
    elif bay.rise:
        count = max(1, round(math.dist(bay.left, bay.right) / LOG))
        feet = [between(bay.left, bay.right, (step + 0.5) / count) for step in range(count)]
        for foot in sorted(feet, key=lambda foot: foot[1]):
            top = height + 0.62 * bay.rise - 0.05 + 0.07 * luck_of(foot)
            colour = toned(WOOD, 0.92 + 0.25 * luck_of(foot, 1))
            beam(mesh, (*foot, height - 0.25), (*foot, top), LOG, colour, pointed=True)


def turf_face(panel: Panel, start: float, part: CastlePart, foot: float) -> None:
    """A grassy bank, with bare earth showing between its tufts."""
    panel.fill(EARTH if panel.mesh.detailed else TURF, 0.85)
    luck = Random(hash((start, part.pose)))
    for _ in range(min(MOST_BLOTS, round(130 * panel.width * panel.height))) if panel.mesh.detailed else ():
        x, y = luck.uniform(0, panel.width), luck.uniform(0, panel.height)
        if math.sin(1.7 * (x + start) + 3 * y) * math.sin(4 * y + 0.8 * (x + start)) < 0.45:
            blade = [
                (x - 0.06, y),
                (x + 0.06, y),
                (x + luck.uniform(-0.06, 0.06), y + luck.uniform(0.12, 0.26)),
            ]
            panel.shape(blade, TURF, luck.uniform(0.75, 1.15) + 0.25 * y / panel.height)
    wash_band(panel, 0, 0.2, (214, 220, 210))


def trodden_earth(mesh: Mesh, outline: Outline, height: float, along: Pose) -> None:
    """A bare path, between verges of grass."""
    area, light, luck = Polygon(outline), light_on(UP), Random(hash(along))
    left, back, right, front = bounds_of(map(along.local, outline))
    cover(mesh, area, height, lit(TURF, light, 0.9))
    for _ in range(min(MOST_BLOTS, round(110 * area.area))):
        across = luck.random()
        at = along.at(luck.uniform(left, right), back + across * (front - back))
        bare = luck.random() > 4.5 * (across - 0.5) ** 2
        if shapely.contains_xy(area, *at):
            colour = lit(EARTH if bare else TURF, light, luck.uniform(0.84, 1.04))
            mesh.dot(drawn_at((*at, height)), luck.uniform(0.04, 0.1), colour)


def wattle(mesh: Mesh, bay: Bay, height: float) -> None:
    """Hurdles of one height, woven between stakes."""
    if bay.rise <= KERB:
        return
    outline, top = behind(bay.left, bay.right, 0.12), height + min(bay.rise, CRENEL) + 0.16
    prism(mesh, outline, height, top, toned(WATTLE, 0.62))
    for side in sides_in_view(mesh, outline, height, top):
        for low in range(math.ceil(side.height / 0.08)):
            bright = (low + (bay.rise > CRENEL)) % 2
            side.patch((0, low * 0.08, side.width, low * 0.08 + 0.055), WATTLE, 1.15 if bright else 0.88)
    beam(mesh, (*bay.left, height), (*bay.left, top + 0.06), 0.07, WOOD, pointed=True)
