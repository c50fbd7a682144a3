"""Moving and seeing over the ground, and among the other units."""

import math

import numpy as np

from board.bot.model.ground_grid import BARRED
from board.bot.simulator.boxes import (
    FAR,
    SKIN,
    Box,
    clamp,
    clearance,
    crosses,
    length,
    looking_at,
    point_at,
    room_ahead,
)
from board.bot.simulator.compiled import Records, compiled
from board.bot.simulator.records import NOBODY, BotPiece, Rules, Square, Table, box_of
from board.table.hills import DEAD_GROUND

DOWNHILL = -0.6
"""The cosine with the way uphill below which a charge runs down a slope, and not along it."""
CLOSE_STRIDE = 0.4
"""Inches."""
LANES = -1.0, 1.0, -0.5, 0.5
"""The places along a front, from its middle to its ends, at which the ground is looked at."""


@compiled
def square_at(ground: Records[Square], rules: Rules, gait: int, x: float, y: float) -> Square:
    return ground[gait, int(clamp(x, 0.0, rules.width)), int(clamp(y, 0.0, rules.height))]


@compiled
def footing(ground: Records[Square], rules: Rules, box: Box) -> Square:
    x, y = point_at(box, 0.0, 0.0 if rules.loose else box.deep - 0.1)
    return square_at(ground, rules, 0, x, y)


@compiled
def price_of(square: Square, dx: float, dy: float) -> float:
    return float(square.climb if square.up_x * dx + square.up_y * dy > 0 else square.price)


@compiled
def is_smooth(square: Square, dx: float, dy: float) -> bool:
    return square.smooth or square.up_x * dx + square.up_y * dy < DOWNHILL


@compiled
def to_edge(rules: Rules, x: float, y: float, dx: float, dy: float) -> float:
    across = (rules.width - x if dx > 0 else x) / (abs(dx) + 1e-9)
    return min(across, (rules.height - y if dy > 0 else y) / (abs(dy) + 1e-9))


@compiled
def crossing(
    ground: Records[Square], rules: Rules, piece: BotPiece, x0: float, y0: float, x1: float, y1: float
) -> tuple[float, bool]:
    """What a straight line costs a piece, and whether a charge could follow it."""
    x0, y0 = clamp(x0, 0.0, rules.width), clamp(y0, 0.0, rules.height)
    dx, dy = clamp(x1, 0.0, rules.width) - x0, clamp(y1, 0.0, rules.height) - y0
    inches, start = length(dx, dy) + 1e-9, square_at(ground, rules, piece.gait, x0, y0)
    cost, smooth, last = inches * piece.level, True, start.kind
    if start.clear + square_at(ground, rules, piece.gait, x1, y1).clear > inches + 2:
        return cost, smooth
    steps, gait = int(min(inches, inches / 2 + 2)) + 1, np.uint32(piece.gait)
    stride, dx, dy = inches / steps, dx / inches, dy / inches
    # This runs so often that it has no branch, and indexes that can't be negative.
    for step in range(steps):
        gone = (step + 0.5) * stride
        square = ground[gait, np.uint32(x0 + dx * gone), np.uint32(y0 + dy * gone)]  # type: ignore[index]
        slope = square.up_x * dx + square.up_y * dy
        price = square.price + (slope > 0) * (square.climb - square.price)
        cost += max(square.fee * (square.kind != last), (price - piece.level) * stride)
        smooth, last = smooth & (square.smooth | (slope < DOWNHILL)), square.kind
    return cost, smooth


@compiled
def is_smooth_all_the_way(table: Table, piece: BotPiece, end: Box) -> bool:
    """Whether a man could charge straight to a place. `crossing` takes long strides, and misses corners."""
    line, inches = looking_at(box_of(piece), end.x, end.y), length(end.x - piece.x, end.y - piece.y)
    steps = int(inches / CLOSE_STRIDE) + 1
    for step in range(steps + 1):
        x, y = point_at(line, 0.0, piece.deep + inches * step / steps)
        if not is_smooth(square_at(table.ground, table.rules, piece.gait, x, y), line.fx, line.fy):
            return False
    return True


@compiled
def front_price(ground: Records[Square], rules: Rules, gait: int, box: Box, ahead: float) -> float:
    """Of an inch, so far ahead of a block: the worst under its front, or under a drill that of its middle."""
    x, y = point_at(box, 0.0, box.deep + ahead)
    square = square_at(ground, rules, gait, x, y)
    price = price_of(square, box.fx, box.fy)
    if square.clear <= box.half + 1:
        for lane in LANES:
            inches = lane * box.half
            beside = square_at(ground, rules, gait, x - box.fy * inches, y + box.fx * inches)
            if not rules.drill or beside.price >= BARRED:
                price = max(price, price_of(beside, box.fx, box.fy))
    return price


@compiled
def advance(
    ground: Records[Square],
    rules: Rules,
    piece: BotPiece,
    box: Box,
    left: float,
    most: float,
    charging: bool,
) -> tuple[float, float]:
    """The inches that the ground lets a block go straight ahead, up to `most`, and their cost."""
    inches = cost = 0.0
    last = footing(ground, rules, box).kind
    if charging and not is_smooth(footing(ground, rules, box), box.fx, box.fy):
        return inches, cost
    while inches < most - 1e-6 and cost < left - 1e-6:
        x, y = point_at(box, 0.0, box.deep + inches + 0.5)
        square = square_at(ground, rules, piece.gait, x, y)
        price = front_price(ground, rules, piece.gait, box, inches + 0.5)
        fee = float(square.fee) if square.kind != last else 0.0
        if (
            price >= BARRED
            or fee > left - cost + 1e-6
            or (charging and not is_smooth(square, box.fx, box.fy))
        ):
            break
        step = min(most - inches, max(1.0, square.clear - box.half - 2), (left - cost) / price)
        inches, cost, last = inches + step, cost + max(step * price, fee), square.kind
    return inches, cost


@compiled
def in_sight(
    ground: Records[Square], rules: Rules, x0: float, y0: float, x1: float, y1: float
) -> tuple[bool, bool]:
    """Whether the terrain leaves a line of sight, and whether it is all open."""
    high, low = square_at(ground, rules, 0, x0, y0).height, square_at(ground, rules, 0, x1, y1).height
    if low > high:  # it is followed from the higher end
        x0, y0, x1, y1, high, low = x1, y1, x0, y0, low, high
    inches = length(x1 - x0, y1 - y0) + 1e-9
    dx, dy, gone, dense, open_all, dip = (x1 - x0) / inches, (y1 - y0) / inches, 0.5, 0.0, True, high
    while gone < inches:
        square = square_at(ground, rules, 0, x0 + dx * gone, y0 + dy * gone)
        dense, open_all, dip = dense + square.dense, open_all and square.clear > 0, min(dip, square.height)
        rise = square.height > max(dip, low) and (square.height >= high or inches - gone < DEAD_GROUND)
        if square.solid or dense > rules.dense_depth or rise:
            return False, False
        gone += max(1.0, square.clear - 1.0)
    return True, open_all


@compiled
def in_the_way(
    pieces: Records[BotPiece],
    one: int,
    other: int,
    x0: float,
    y0: float,
    x1: float,
    y1: float,
    breadth: float,
) -> bool:
    """Whether any piece but two stands on a line."""
    for number in range(len(pieces)):
        piece = pieces[number]
        if (
            piece.present
            and number != one
            and number != other
            and crosses(x0, y0, x1, y1, box_of(piece), breadth)
        ):
            return True
    return False


@compiled
def room(table: Table, number: int, box: Box, most: float, quarry: int) -> tuple[float, int]:
    """The inches ahead that are free of other pieces and of the edge, and the piece that it would touch."""
    met, side = NOBODY, table.pieces[number].side
    for corner in -box.half, box.half:
        x, y = point_at(box, corner, box.deep)
        most = min(most, max(0.0, to_edge(table.rules, x, y, box.fx, box.fy)))
    for other in range(len(table.pieces)):
        piece = table.pieces[other]
        if piece.present and other != number:
            inches, touched = room_ahead(box, box_of(piece)), other
            if inches == FAR and table.rules.control and piece.side != side and other != quarry:
                zone = Box(piece.x, piece.y, piece.fx, piece.fy, piece.half + table.rules.control, piece.deep)
                inches, touched = room_ahead(box, zone) + SKIN, NOBODY
            if inches < most or (other == quarry and inches < most + SKIN):
                most, met = inches, touched
    return most, met


@compiled
def fits(table: Table, number: int, box: Box, overlooked: int) -> bool:
    """Whether a piece could stand somewhere, if one other is overlooked."""
    rules, pieces = table.rules, table.pieces
    across, down = (
        abs(box.fy) * box.half + abs(box.fx) * box.deep,
        abs(box.fx) * box.half + abs(box.fy) * box.deep,
    )
    if min(box.x - across, box.y - down, rules.width - box.x - across, rules.height - box.y - down) < -SKIN:
        return False
    for corner in -0.7 * box.half, 0.7 * box.half:
        x, y = point_at(box, corner, box.deep - 0.5)
        if square_at(table.ground, rules, pieces[number].gait, x, y).price >= BARRED:
            return False
    for other in range(len(pieces)):
        piece = pieces[other]
        near = abs(piece.x - box.x) < across + piece.half + piece.deep
        near = near and abs(piece.y - box.y) < down + piece.half + piece.deep and piece.present
        if near and other != number and other != overlooked and clearance(box, box_of(piece)) < -SKIN:
            return False
    return True


@compiled
def formed(piece: BotPiece, box: Box, files: int) -> Box:
    """On some frontage, about the same front centre."""
    deep = math.ceil(math.ceil(piece.figures - 1e-6) / files) * piece.base_depth / 2
    x, y = point_at(box, 0.0, box.deep - deep)
    return Box(x, y, box.fx, box.fy, files * piece.base_width / 2, deep)
