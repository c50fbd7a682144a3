"""The places beside and behind a friend, into which a block snaps when it is dropped near one."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from board.table.block import Block
from board.table.geometry import Pose, bounds_meet, turn_between

PULL = 0.75
"""Inches from which a place draws a block into it."""
MOST_TURN = 30
"""Degrees through which a block is turned to match its friend."""


class Berth(NamedTuple):
    """A place that is square to a friend and touches it."""

    block: Block
    friend: str
    relation: str
    """The words before the friend's name, such as "Beside"."""


def berths_near(block: Block, friends: Mapping[str, Block], most_turn: float = MOST_TURN) -> list[Berth]:
    """The berths that pull on a block, whether or not they are free.

    Those that are level or in file with the friend come first, nearest first. After them come those
    that only take the block out of a friend that it overlaps.
    """
    ranked = []
    surroundings = block.bounds(PULL + block.depth)  # turning it to match may swing its rear so far
    for name, friend in friends.items():
        if not bounds_meet(surroundings, friend.extent):
            continue
        if abs(turn_between(block.pose.heading, friend.pose.heading)) <= most_turn:
            for rank, relation, pose in _poses_by(block, friend):
                if (inches := math.dist(pose.point, block.pose.point)) <= PULL:
                    ranked.append(((rank, inches), Berth(block.at(pose), name, relation)))
    return [berth for _, berth in sorted(ranked, key=lambda pair: pair[0])]


def _poses_by(block: Block, friend: Block) -> Iterator[tuple[int, str, Pose]]:
    right, ahead = friend.pose.local(block.pose.point)
    beside = math.copysign((friend.width + block.width) / 2, right)
    flush = (friend.width - block.width) / 2
    yield 0, "Beside", friend.pose.shifted(beside, 0)
    for across in 0, flush, -flush:
        yield 0, "Behind", friend.pose.shifted(across, -friend.depth)
    if abs(right) < abs(beside) and -friend.depth < ahead < block.depth:
        yield 1, "Beside", friend.pose.shifted(beside, ahead)
        yield 1, "Behind", friend.pose.shifted(right, -friend.depth)
        yield 1, "Ahead of", friend.pose.shifted(right, block.depth)
