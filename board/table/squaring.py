"""Squaring a charger up to the side of the enemy that it has touched."""

import math
from collections.abc import Iterator

from board.table.block import Arc, Block
from board.table.contact import SHARED, nearest_points, touches
from board.table.geometry import Outline, Pose
from board.table.obstacles import Obstacles
from board.table.sweep import overlapping_stretch

SLIDE_STEP = 0.05


def pressed(field: Obstacles, block: Block, enemy: Block, inches: float) -> Block | None:
    """The block, edge to edge with the enemy after going ahead by no more than so much, if it can be."""
    if not field.fits(block):
        return None
    room, obstacle = field.room_to_slide(block.outlines, block.pose.forward, inches)
    ahead = block.moved(block.pose.forward, room)
    if obstacle and any(touch.own_side is Arc.FRONT for touch in touches(ahead, enemy)):
        return ahead
    return None


def square_up(field: Obstacles, charger: Block, enemy: Block, side: Arc) -> Block | None:
    """The charger swung flat about the point of touch, then slid along by the least that fits."""
    face = enemy.frame.facing(side)
    own_point, enemy_point = nearest_points(charger.front, enemy)
    start = face.pose.local(enemy_point)[0] + charger.pose.local(own_point)[0]
    furthest = (face.width + charger.width) / 2 - SHARED - 1e-6
    for offset in _offsets(field, face.pose, charger, start, furthest):
        if abs(offset) <= furthest:
            # A partial back rank leaves a notch, so the enemy may be a base further in than its frame.
            notch = enemy.base[1] if side is Arc.REAR else 0.0
            found = pressed(field, charger.at(face.pose.shifted(offset, 0, 180)), enemy, notch)
            if found:
                return found
    return None


def _offsets(field: Obstacles, face: Pose, charger: Block, start: float, furthest: float) -> Iterator[float]:
    """The places along a face that are worth trying, the nearest to `start` first."""
    yield start
    (x, y), reach, most = face.at(start, 0), math.hypot(charger.width, charger.depth), charger.width / 2
    nearby = [outline for _, outline in field.obstacles((x - reach, y - reach, x + reach, y + reach))]
    steps = int(most / SLIDE_STEP)
    offsets = {start + step * SLIDE_STEP for step in range(-steps, steps + 1)}
    offsets |= {furthest, -furthest, *_snug_offsets(nearby, face, charger)}
    flat, way = charger.at(face.shifted(0, 0, 180)).outlines[0], face.shifted(0, 0, 90).forward
    for outline in nearby:
        enter, leave = overlapping_stretch(flat, way, outline)
        offsets = {offset for offset in offsets if not enter < offset < leave} if enter < leave else offsets
    near = (offset for offset in offsets if 0 < abs(offset - start) <= most + 1e-9)
    yield from sorted(near, key=lambda offset: (abs(offset - start), offset))


def _snug_offsets(nearby: list[Outline], face: Pose, charger: Block) -> list[float]:
    """Offsets that put the charger's flank against a neighbour's corner, for gaps that only just fit."""
    corners = {face.local(corner)[0] for outline in nearby for corner in outline}
    return [corner + side * charger.width / 2 for corner in corners for side in (-1, 1)]
