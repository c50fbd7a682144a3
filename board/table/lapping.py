"""Spare figures wrapping round an enemy, and coming back to their ranks."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from msgspec.structs import replace

from board.table.block import Arc, Block
from board.table.contact import CLOSE, touches
from board.table.geometry import Pose, gap
from board.table.obstacles import Obstacles
from board.table.squaring import pressed
from board.table.sweep import overlap


def _in_turn(*rows: Sequence[Pose]) -> list[Pose]:
    return [pose for pose in chain.from_iterable(zip_longest(*rows)) if pose]


def _places(block: Block, enemy: Block) -> Iterator[Pose]:
    """Along the side already touched, then down the two next to it, then along the far one."""
    width = block.base[0]
    near = Arc.at(block.pose.heading + 180 - enemy.pose.heading)
    face = enemy.frame.facing(near)
    beyond = [block.width / 2 + (file + 0.5) * width for file in range(math.ceil(face.width / width))]
    yield from _in_turn(*([block.pose.shifted(side * right, 0) for right in beyond] for side in (-1, 1)))

    def lining(turn: int, start: int) -> list[Pose]:
        side = enemy.frame.facing(Arc.at(near.degrees + turn))
        files = range(math.ceil(side.width / width - 1e-6))
        return [side.pose.shifted(start * (side.width / 2 - (file + 0.5) * width), 0, 180) for file in files]

    yield from _in_turn(lining(90, -1), lining(-90, 1))
    yield from lining(180, 1)


def _with_lap(field: Obstacles, block: Block, pose: Pose, enemy: Block) -> Block | None:
    """The block with its last ranked figure against the enemy at about this place, if it fits."""
    figure = pressed(field, Block(pose, 1, 1, block.base), enemy, max(enemy.base))
    if figure is None or any(overlap(figure.outlines[0], outline) for outline in block.outlines):
        return None
    lap = Pose(*block.pose.local(figure.pose.point), round(pose.heading - block.pose.heading) % 360)
    return replace(block, laps=(*block.laps, lap))


def _fighting(block: Block, enemies: Sequence[Block]) -> set[int]:
    return {touch.figure for enemy in enemies for touch in touches(block, enemy)}


def lap_round(
    field: Obstacles, block: Block, enemies: Sequence[Block], most: int, inches: float = math.inf
) -> Block:
    """Brings idle back-rank figures against the enemies to the block's front, wherever bases fit.

    None goes further than `inches` from the ranks.
    """
    most += len(block.laps)
    ranked = (
        max([block.files - 1, *(figure for figure in _fighting(block, enemies) if figure < block.in_ranks)])
        + 1
    )
    for enemy in enemies:
        if any(touch.figure < block.files and touch.own_side is Arc.FRONT for touch in touches(block, enemy)):
            for pose in _places(block, enemy):
                if len(block.laps) >= most or block.in_ranks <= ranked:
                    return block
                if any(math.dist(pose.point, part.pose.point) < CLOSE for part in block.parts):
                    continue  # one of its own stands there
                if inches == math.inf or gap((pose.point,), block.frame.outline) <= inches:
                    block = _with_lap(field, block, pose, enemy) or block
    return block


def lap_wings(field: Obstacles, block: Block, enemies: Sequence[Block], inches: float) -> Block:
    """Once the back ranks are used up, brings idle figures from the ends of the front rank round too."""
    while block.in_ranks == block.files > 1:
        idle = {0, block.files - 1} - _fighting(block, enemies)
        narrowed = (_without_file(block, left=end == 0) for end in sorted(idle))
        tries = (lap_round(field, other, enemies, 1, inches) for other in narrowed)
        lapped = next((other for other in tries if other.in_ranks == other.files), None)
        if lapped is None:
            break
        block = lapped
    return block


def _without_file(block: Block, left: bool) -> Block:
    """With one end of a single rank stepped back behind the rest, who stay where they are."""
    shift = block.base[0] / 2 * (1 if left else -1)
    laps = tuple(lap._replace(x=lap.x - shift) for lap in block.laps)
    wings = block.wings[0] + left, block.wings[1] + (not left)
    return replace(block, pose=block.pose.shifted(shift, 0), files=block.files - 1, laps=laps, wings=wings)


def regroup(field: Obstacles, block: Block, enemies: Sequence[Block]) -> Block:
    """Lapping figures that have lost touch close up on an enemy, or else rejoin the ranks as room allows.

    The wings take their old places once there is no enemy left, and room for all.
    """
    if any(block.wings) and not enemies and field.fits(whole := block.unlapped()):
        return whole
    fighting = _fighting(block, enemies)
    for lap in [lap for number, lap in enumerate(block.laps) if block.in_ranks + number not in fighting]:
        rejoined = replace(block, laps=tuple(other for other in block.laps if other != lap))
        closed = (_with_lap(field, rejoined, block.pose.shifted(*lap), enemy) for enemy in enemies)
        block = next(filter(None, closed), None) or (rejoined if _has_room(field, rejoined) else block)
    return block


def _has_room(field: Obstacles, block: Block) -> bool:
    newcomer = block.bases[block.in_ranks - 1].outline
    laps = block.bases[block.in_ranks :]
    return field.fits(block) and not any(overlap(newcomer, lap.outline) for lap in laps)
