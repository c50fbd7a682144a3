"""Lines of battle: which blocks stand abreast, and where they would stand if they were dressed."""

from collections.abc import Mapping, Sequence

from board.table.block import Block
from board.table.geometry import Pose, bounds_of, turn_between

ALIKE = 5
"""Degrees by which blocks may differ and still face the same way."""
ASKEW = 25
"""Degrees by which a block may face away from its neighbour in a line."""
INTERVAL = 3.0
"""The most inches between the flanks of neighbours in a line."""
RAGGED = 1.5
"""The most inches by which a block may stand ahead of its neighbour in a line."""


def abreast(one: Block, other: Block) -> bool:
    """Whether two blocks are neighbours in a line."""
    turn = turn_between(one.pose.heading, other.pose.heading)
    right, ahead = one.pose.shifted(0, 0, turn / 2).local(other.pose.point)
    interval = abs(right) - (one.width + other.width) / 2
    return abs(turn) <= ASKEW and abs(ahead) <= RAGGED and -0.5 < interval <= INTERVAL


def line_through(blocks: Mapping[str, Block], name: str) -> list[str]:
    """A block, and then all those that are joined to it neighbour by neighbour."""
    line = [name]
    for member in line:
        line += [other for other in blocks if other not in line and abreast(blocks[member], blocks[other])]
    return line


def is_one_line(blocks: Mapping[str, Block]) -> bool:
    return len(blocks) > 1 and len(line_through(blocks, next(iter(blocks)))) == len(blocks)


def face_alike(blocks: Sequence[Block]) -> bool:
    return all(abs(turn_between(blocks[0].pose.heading, block.pose.heading)) <= ALIKE for block in blocks)


def guide_of(blocks: Sequence[Block]) -> Block:
    """The block whose facing the others take: the one that leaves the least frontage to turn."""

    def turning(guide: Block) -> tuple[float, float, Pose]:
        turns = (block.width * abs(turn_between(block.pose.heading, guide.pose.heading)) for block in blocks)
        return round(sum(turns), 6), abs(turn_between(guide.pose.heading % 90, 0)), guide.pose

    return min(blocks, key=turning)


def outline_of(blocks: Sequence[Block]) -> Block:
    """The rectangle round a line, as a block of one figure, so that it can be turned like any other."""
    guide = guide_of(blocks).pose
    left, back, right, front = bounds_of(guide.local(corner) for block in blocks for corner in block.corners)
    return Block(guide.shifted((left + right) / 2, front), 1, 1, (right - left, front - back))


def dressed(blocks: Mapping[str, Block]) -> dict[str, Block]:
    """Each block wheeled to the guide's facing and brought level with the foremost, from left to right.

    The intervals stay, except that blocks which would overlap give way outward from the guide.
    """
    guide = guide_of(list(blocks.values()))
    spots = {}
    for name, block in blocks.items():
        turn = turn_between(block.pose.heading, guide.pose.heading)
        spots[name] = guide.pose.local(block.pose.turned(turn, block.wheel_pivot(turn)).point)
    front = max(ahead for _, ahead in spots.values())
    names = sorted(blocks, key=lambda name: (spots[name], name))
    rights, widths = [spots[name][0] for name in names], [blocks[name].width for name in names]
    middle = [blocks[name] for name in names].index(guide)
    for at in range(middle + 1, len(names)):
        rights[at] = max(rights[at], rights[at - 1] + (widths[at - 1] + widths[at]) / 2)
    for at in reversed(range(middle)):
        rights[at] = min(rights[at], rights[at + 1] - (widths[at + 1] + widths[at]) / 2)
    return {
        name: blocks[name].at(guide.pose.shifted(right, front))
        for name, right in zip(names, rights, strict=True)
    }


def closed_up(blocks: Mapping[str, Block]) -> dict[str, Block]:
    """The blocks dressed, and set flank to flank about the middle of their line."""
    places = dressed(blocks)
    middle = outline_of(list(places.values())).pose
    right = -sum(block.width for block in places.values()) / 2
    for name, block in places.items():
        places[name] = block.at(middle.shifted(right + block.width / 2, 0))
        right += block.width
    return places
