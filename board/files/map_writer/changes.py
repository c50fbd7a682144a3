"""Working out what has become of each thing on a map, from the table as it was read and as it is now."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np
from shapely import Polygon

from board.table.geometry import Point
from board.table.terrain import Piece, Zone

Area = Piece | Zone
TOLERANCE = 0.002
"""Inches by which rounding may have moved a corner."""
CANDIDATES = 50
"""How far ahead a changed area's old self is looked for."""


def kind_word(area: Area) -> str:
    return area.kind.value if isinstance(area, Piece) else area.side.value


def polygon_of(area: Area) -> Polygon:
    return Polygon(area.outline, area.holes if isinstance(area, Piece) else ())


def shift_between(old: Area, new: Area) -> Point | None:
    """How far an area has been moved, or None if its shape has changed too."""
    before, after = polygon_of(old), polygon_of(new)
    shift = np.subtract(after.centroid.coords[0], before.centroid.coords[0])
    moved = Polygon(np.add(old.outline, shift))
    if before.interiors or after.interiors or moved.hausdorff_distance(Polygon(new.outline)) > TOLERANCE:
        return None
    return float(shift[0]), float(shift[1])


def _unlikeness(old: Area, new: Area) -> float:
    before, after = polygon_of(old), polygon_of(new)
    return float(abs(before.area - after.area) + before.centroid.distance(after.centroid) / 10)


def successors(old: Sequence[Area], new: Sequence[Area]) -> tuple[list[list[Area]], list[Area]]:
    """For each old area, the new ones that take its place in the order. Then those on top of them all."""
    places: list[list[Area]] = [[] for _ in old]
    on_top: list[Area] = []
    for _, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        ahead = start
        for area in new[first:last]:
            if ahead < end and old[ahead] == area:
                alike = [ahead]
            else:
                near = range(ahead, min(end, ahead + CANDIDATES))
                alike = [number for number in near if kind_word(old[number]) == kind_word(area)]
            if alike:
                number = (
                    min(alike, key=lambda number: _unlikeness(old[number], area)) if alike[1:] else alike[0]
                )
                places[number].append(area)
                ahead = number + 1
            elif ahead == len(old):
                on_top.append(area)
            else:
                places[ahead if ahead < end else max(0, ahead - 1)].append(area)
    return places, on_top
