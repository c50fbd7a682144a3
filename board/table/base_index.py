"""The index of bases: which blocks lie in a box, under a point or across a line.

A pymunk Space is slow to build and to copy, so each thread keeps one, and a `BaseIndex` brings it up to
date by replacing only the blocks that differ from those last asked about.
"""

import threading
from collections.abc import Iterable, Mapping

import pymunk

from board.table.block import Block
from board.table.caching import cached
from board.table.geometry import Bounds, Point

EVERYTHING = pymunk.ShapeFilter()
FEW = 30
"""So many blocks are quicker to look through than to keep indexed."""


class _Index(threading.local):
    def __init__(self) -> None:
        self.space = pymunk.Space()
        self.showing: Mapping[str, Block] = {}
        self.shapes: dict[str, list[pymunk.Poly]] = {}
        self.owners: dict[pymunk.Shape, str] = {}

    def show(self, blocks: Mapping[str, Block]) -> pymunk.Space:
        if blocks is not self.showing:
            for name, block in self.showing.items():
                if blocks.get(name) is not block:
                    for shape in self.shapes.pop(name):
                        self.space.remove(shape)
                        shape.body = None  # or the body would keep it for ever
                        del self.owners[shape]
            self.space.step(0)  # and the space would keep it until its next step
            for name, block in blocks.items():
                if name not in self.shapes:
                    self.shapes[name] = [pymunk.Poly(self.space.static_body, part) for part in block.outlines]
                    self.space.add(*self.shapes[name])
                    self.owners.update(dict.fromkeys(self.shapes[name], name))
            self.showing = blocks
        return self.space


_index = _Index()


class BaseIndex:
    """All the blocks on a table, by name. Answers are sorted, since pymunk's order is not stable."""

    def __init__(self, blocks: Mapping[str, Block]) -> None:
        self.blocks = blocks

    def within(self, bounds: Bounds) -> list[str]:
        if len(self.blocks) > FEW:
            return _owners(_index.show(self.blocks).bb_query(pymunk.BB(*bounds), EVERYTHING))
        left, top, right, bottom = bounds
        return [
            name
            for name, (x0, y0, x1, y1) in self._boxes
            if x0 <= right and left <= x1 and y0 <= bottom and top <= y1
        ]

    @cached
    def _boxes(self) -> list[tuple[str, Bounds]]:
        return sorted([(name, block.extent) for name, block in self.blocks.items()])

    def across(self, start: Point, end: Point) -> list[str]:
        return _owners(hit.shape for hit in _index.show(self.blocks).segment_query(start, end, 0, EVERYTHING))

    def nearest(self, point: Point, inches: float) -> str | None:
        hit = _index.show(self.blocks).point_query_nearest(point, inches, EVERYTHING)
        return _index.owners[hit.shape] if hit else None


def _owners(shapes: Iterable[pymunk.Shape]) -> list[str]:
    return sorted({_index.owners[shape] for shape in shapes})
