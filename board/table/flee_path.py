"""Running for a table edge by the shortest clear way."""

import math

import shapely
from msgspec.structs import replace

from board.table.block import Block
from board.table.geometry import direction, turn_between
from board.table.march import March, Pace, glide
from board.table.obstacles import EDGE, Obstacles
from board.table.paths import room_for_block, shortest_way


def _inches_to_edge(field: Obstacles, block: Block, home: float) -> float:
    left, top, right, bottom = block.bounds()
    return (top, field.survey.width - right, field.survey.height - bottom, left)[round(home / 90) % 4]


def flee(field: Obstacles, block: Block, home: float, pace: Pace) -> tuple[March, bool]:
    """One turn's flight toward the edge that lies on the heading `home`, and whether it got there."""
    done = March(block, track=(block.pose,))
    turn = turn_between(block.pose.heading, home)
    if field.known.room_to_swing(block, block.centre, turn)[1] is None:
        room, met = field.room_to_swing(block, block.centre, turn)
        block = block.spun(math.copysign(room, turn))
        done = replace(done, block=block, track=(*done.track, block.pose), obstacle=met)
        if met:
            return done, False
    way, distance = direction(home), _inches_to_edge(field, block, home)
    if field.known.room_to_slide(block.outlines, way, distance + 1)[1] != EDGE:
        line = block.moved(way, distance - 0.01).pose._replace(heading=home)
        span = field.survey.width + field.survey.height
        goal = shapely.LineString([line.at(-span, 0), line.at(span, 0)])
        for x, y in shortest_way(room_for_block(field.known, block), block.pose.point, goal, 0.02) or []:
            dx, dy = x - done.block.pose.x, y - done.block.pose.y
            if (length := math.hypot(dx, dy)) > 1e-6:
                done = glide(field, done, (dx / length, dy / length), length, pace)
                if done.stopped:
                    return done, False
    done = glide(field, done, way, _inches_to_edge(field, done.block, home) + 1, pace)
    return done, done.obstacle == EDGE and done.cost < pace.left
