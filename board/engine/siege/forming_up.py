"""How a unit in ranks forms up on a wall or a tower, and how a garrison mans them at the start."""

import math
from collections.abc import Callable, Iterator, Sequence

import shapely
from msgspec.structs import replace
from shapely import Polygon

from board.engine.movement.leaping import centred
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.castle.castle import Castle
from board.table.castle.structure import Structure
from board.table.geometry import Point, Pose, bounds_of
from board.table.sides import Side
from board.table.zones import in_zone, zone_of
from rules.profiles import Profile
from rules.siege.numbers import NUMBERS

STEP = 0.25
"""Inches between the places that are tried along a wall."""
MOST_TRIED = 16
"""The sections and towers on which a garrison looks for places."""


def places_on(castle: Castle, block: Block, structure: Structure, near: Point) -> Iterator[Block]:
    """How a block might stand on a top: two ranks along a run, facing out, or a square on a tower."""
    whole = replace(
        block.formed(block.figures),
        spread=0.0,
        outward=False,
        base=(block.base[0] - block.spread, block.base[1]),
    )
    if structure.is_wall:
        run, shaped = castle.run_of(structure), whole.formed(math.ceil(block.figures / NUMBERS.wall_ranks))
        middle = Pose(*structure.centre, structure.heading)
        corners = [middle.local((x, y)) for x, y in run.exterior.coords]
        (left, _, right, front), wanted = bounds_of(corners), middle.local(near)[0]
        least, most = left + shaped.width / 2, right - shaped.width / 2
        offsets = {least + STEP * step for step in range(int((most - least) / STEP) + 1)} | {most, wanted}
        for offset in sorted(offsets, key=lambda offset: abs(offset - wanted)):
            if least - 1e-3 <= offset <= most + 1e-3:
                yield shaped.at(middle.shifted(offset, front))
    elif block.figures <= structure.area.area + 1e-3:
        square = math.ceil(math.sqrt(block.figures))
        for files in sorted(range(1, block.figures + 1), key=lambda files: abs(files - square))[:5]:
            yield centred(whole.formed(files), structure.centre, structure.heading)


def _facing_the_enemy(state: State, castle: Castle, side: Side) -> list[Structure]:
    """The tops that look toward the enemy's zone, the nearest first, and of those alike the most central."""
    enemy = zone_of(state.setup.terrain, side.other)

    def inches(point: Point) -> float:
        return round(enemy.distance(shapely.Point(point)), 1)

    tops = (
        top
        for top in castle.structures.values()
        if top.level
        and (not top.is_wall or inches(Pose(*top.centre, top.heading).at(0, 1)) < inches(top.centre))
    )
    return sorted(tops, key=lambda top: (inches(top.centre), enemy.centroid.distance(top.area)))


def manning_the_walls(
    state: State, units: Sequence[Unit], barred: Callable[[Profile], frozenset[str]]
) -> list[Unit]:
    """Those of a garrison's shooters and engines that there is room for on top, in their places there."""
    castle, side = state.survey.castle, units[0].side
    if castle is None or side is not state.setup.siege.holder:
        return []
    moving, zone = {unit.id for unit in units}, zone_of(state.setup.terrain, side)
    taken = [Polygon(other.block.frame.outline) for other in state.units.values() if other.id not in moving]
    tops, placed = _facing_the_enemy(state, castle, side)[:MOST_TRIED], []

    def has_room(block: Block, top: Structure) -> bool:
        ground = Polygon(block.frame.shrunk(0.01).outline)
        is_free = not shapely.intersects(ground, taken).any()
        return is_free and castle.tops[top.level].covers(ground) and in_zone(zone, block)

    shooters = (
        unit for unit in units if not unit.hidden and (state.troop(unit).range or state.troop(unit).crew)
    )
    for unit in sorted(shooters, key=lambda unit: not state.troop(unit).crew):
        places = (
            block
            for top in tops
            if top.kind not in barred(state.troop(unit))
            for block in places_on(castle, unit.block, top, top.centre)
            if has_room(block, top)
        )
        if block := next(places, None):
            taken.append(Polygon(block.frame.outline))
            placed.append(unit.on(block))
    return placed
