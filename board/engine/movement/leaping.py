"""Where a unit comes down after going over everything in between: by flight, or by magic."""

import math
from collections.abc import Iterator

from board.table.block import ARCS, Block
from board.table.contact import SHARED, touches
from board.table.geometry import Point, Pose, bearing, between, direction
from board.table.obstacles import Obstacles

STEP = 0.25
"""Inches between the places that are tried."""


def centred(block: Block, centre: Point, heading: float) -> Block:
    return block.at(Pose(*centre, heading % 360).shifted(0, block.depth / 2))


def landing(
    field: Obstacles, block: Block, goal: Point, inches: float, heading: float | None = None
) -> Block | None:
    """With its centre as near a goal, along the straight line, as its range and the room there allow."""
    start, length = block.centre, math.dist(block.centre, goal)
    if not STEP / 5 < length < math.inf:
        return None
    whole, furthest = block.unlapped(), min(length, inches)
    heading = bearing(start, goal) if heading is None else heading
    places = (
        between(start, goal, (furthest - back * STEP) / length) for back in range(math.ceil(furthest / STEP))
    )
    chosen = next(filter(field.known.fits, (centred(whole, place, heading) for place in places)), None)
    return chosen and _short_of_hidden(field, start, chosen)


def _short_of_hidden(field: Obstacles, start: Point, chosen: Block) -> Block | None:
    """The chosen place; or, if a hidden unit stands there, against that unit on the way from the start."""
    if not field.hidden_under(chosen):
        return chosen
    way = direction(bearing(start, chosen.centre))
    for back in range(1, math.ceil(math.dist(start, chosen.centre) / STEP) + 1):
        if field.fits(place := chosen.moved(way, -back * STEP)):
            room, met = field.room_to_slide(place.outlines, way, back * STEP)
            return place.moved(way, room) if field.is_hidden(met) else None
    return None


def alongside(block: Block, other: Block) -> Iterator[Block]:
    """Every way for a block to stand with its front against a side of another, each side's middle first."""
    for arc in ARCS:
        face = other.frame.facing(arc)
        steps = int(((face.width + block.width) / 2 - 2 * SHARED) / (2 * STEP))
        for step in sorted(range(-steps, steps + 1), key=abs):
            yield block.at(face.pose.shifted(step * 2 * STEP, 0, 180))


def pounce(
    field: Obstacles, block: Block, enemy: Block, inches: float, near: Point | None = None
) -> Block | None:
    """Squared up to an enemy, as near a point as it can get. Its centre goes no more than so many inches.

    A hidden unit in that place stops it short of the enemy.
    """
    spot = near or block.centre
    places = [
        other
        for other in alongside(block.unlapped(), enemy)
        if math.dist(other.centre, block.centre) <= inches + 1e-6
    ]
    places.sort(key=lambda place: round(math.dist(place.pose.point, spot), 3))
    chosen = next((place for place in places if field.known.fits(place) and touches(place, enemy)), None)
    return chosen and _short_of_hidden(field, block.centre, chosen)


def places_near(block: Block, inches: float) -> Iterator[Block]:
    """Facing as it does, the nearest first."""
    for ring in range(int(inches / (2 * STEP)) + 1):
        for way in range(8 * ring or 1):
            yield block.moved(block.pose.shifted(0, 0, 360 * way / (8 * ring or 1)).forward, ring * 2 * STEP)


def room_near(field: Obstacles, block: Block, inches: float) -> Block | None:
    """The nearest place that it fits."""
    return field.first_free(places_near(block, inches))
