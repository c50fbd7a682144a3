"""The table as one block finds it: everything that the block cannot overlap or pass through."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import shapely

from board.table.base_index import BaseIndex
from board.table.block import Base, Block
from board.table.caching import cached
from board.table.geometry import Bounds, Outline, Point, bounds_meet, bounds_of, comes_within
from board.table.survey import Survey
from board.table.sweep import SKIN, overlap, slide, span, swing
from board.table.terrain import Ground


class Obstacle(NamedTuple):
    """A block by its name, a kind of ground, or a fixture; or with none of them the table's edge."""

    block: str | None = None
    ground: str | None = None
    fixture: str | None = None


EDGE = Obstacle()
DROP = Obstacle(ground=Ground.WALL)
"""The edge of a castle's wall, tower or stairs, from above or below."""


class Fixture(NamedTuple):
    """Something in the way that is neither troops nor terrain."""

    name: str
    """Such as "the ram"."""
    outline: Outline


class _LadenBlock(Block, frozen=True, kw_only=True):
    """A block, with what it pushes as one more part."""

    load: tuple[float, float]

    @cached
    def parts(self) -> tuple[Base, ...]:
        alone = Block(self.pose, self.figures, self.files, self.base, self.laps)
        return *alone.parts, Base(self.pose.shifted(0, self.load[1]), *self.load)


@dataclass(frozen=True, eq=False)
class Obstacles:
    survey: Survey
    base_index: BaseIndex
    mover: str
    barred: frozenset[str]
    """The kinds of ground that the mover cannot enter."""
    enemies: frozenset[str] = frozenset()
    hidden: frozenset[str] = frozenset()
    """The blocks that the mover does not know of. They stop it like any other."""
    fixtures: tuple[Fixture, ...] = ()
    load: tuple[float, float] | None = None
    """The width and depth of what the mover pushes before the middle of its front."""

    def laden(self, block: Block) -> Block:
        """The ground that the mover takes up, with its load."""
        if self.load is None:
            return block
        return _LadenBlock(block.pose, block.figures, block.files, block.base, block.laps, load=self.load)

    @property
    def known(self) -> "Obstacles":
        """The table as the mover believes it to be, on which its way is planned."""
        return self._without_hidden if self.hidden else self

    @cached_property
    def _without_hidden(self) -> "Obstacles":
        blocks = {name: block for name, block in self.base_index.blocks.items() if name not in self.hidden}
        return replace(self, base_index=BaseIndex(blocks), hidden=frozenset())

    def hidden_under(self, block: Block) -> str | None:
        """A hidden block that this one would overlap."""
        for name in sorted(self.hidden):
            outlines = self.base_index.blocks[name].outlines
            if any(overlap(part, outline) for part in block.outlines for outline in outlines):
                return name
        return None

    def is_hidden(self, obstacle: Obstacle | None) -> bool:
        return obstacle is not None and obstacle.block in self.hidden

    def obstacles(self, bounds: Bounds) -> list[tuple[Obstacle, Outline]]:
        found: list[tuple[Obstacle, Outline]] = []
        for name in self.base_index.within(bounds):
            if name != self.mover:
                obstacle = Obstacle(name)
                found += [(obstacle, outline) for outline in self.base_index.blocks[name].outlines]
        for kind, segments in self.survey.rims(self.barred, bounds):
            obstacle = Obstacle(ground=kind)
            found += [(obstacle, segment) for segment in segments]
        for name, outline in self.fixtures:
            if bounds_meet(bounds_of(outline), bounds):
                found.append((Obstacle(fixture=name), outline))
        if castle := self.survey.castle:
            found += [(DROP, segment) for segment in castle.drops_within(bounds)]
        width, height = self.survey.width, self.survey.height
        if bounds[0] <= 0:
            found.append((EDGE, ((0, 0), (0, height))))
        if bounds[1] <= 0:
            found.append((EDGE, ((0, 0), (width, 0))))
        if bounds[2] >= width:
            found.append((EDGE, ((width, 0), (width, height))))
        if bounds[3] >= height:
            found.append((EDGE, ((0, height), (width, height))))
        return found

    def in_the_way(self, block: Block) -> Obstacle | None:
        """What stops a block from standing where it is."""
        block = self.laden(block)
        # A partial rank can lie wholly beyond the edge, and so never cross it.
        left, top, right, bottom = block.extent
        width, height = self.survey.width, self.survey.height
        if left <= 0 or top <= 0 or right >= width or bottom >= height:
            centres = (part.centre for part in block.parts)
            if not all(0 < x < width and 0 < y < height for x, y in centres):
                return EDGE
        for obstacle, outline in self.obstacles(block.extent):
            if any(overlap(part, outline) for part in block.outlines):
                return obstacle
        if not self.survey.any_within(block.extent, self.barred):
            return None
        for part in block.parts:
            if shapely.contains_xy(self.survey.area(self.barred), *part.centre):
                return Obstacle(ground=self.survey.ground_at(part.centre))
        return None

    def fits(self, block: Block) -> bool:
        return self.in_the_way(block) is None

    def first_free(self, places: Iterable[Block]) -> Block | None:
        return next(filter(self.fits, places), None)

    def room_to_slide(
        self, outlines: tuple[Outline, ...], way: Point, inches: float
    ) -> tuple[float, Obstacle | None]:
        """How much of a straight move is clear, and what ends it. An enemy wins a tie."""
        corners = [corner for outline in outlines for corner in outline]
        (x0, y0, x1, y1), dx, dy = bounds_of(corners, SKIN), way[0] * inches, way[1] * inches
        near = self.obstacles((min(x0, x0 + dx), min(y0, y0 + dy), max(x1, x1 + dx), max(y1, y1 + dy)))
        if not near:
            return inches, None
        # The box round a long slanting move holds much that lies well to one side of it.
        (left, right), (back, front) = span(corners, -way[1], way[0]), span(corners, *way)
        ahead = []
        for number, (_, outline) in enumerate(near):
            low, high = span(outline, -way[1], way[0])
            if low < right and high > left:
                begins, ends = span(outline, *way)
                if ends > back:
                    ahead.append((begins - front, number))
        room, rooms = inches, {}
        for soonest, number in sorted(ahead):
            if soonest > room + 3 * SKIN:
                break
            rooms[number] = min([slide(part, way, near[number][1]) for part in outlines])
            room = min(room, rooms[number])
        return self._first([(rooms[number], near[number][0]) for number in sorted(rooms)], inches, tie=SKIN)

    def room_to_swing(self, block: Block, pivot: Point, degrees: float) -> tuple[float, Obstacle | None]:
        """How many degrees of a turn about a pivot are clear, and what ends it."""
        block = self.laden(block)
        near = self._near_swing(block, pivot, degrees)
        if not near:
            return abs(degrees), None
        meetings = [
            (min([swing(part, pivot, degrees > 0, outline) for part in block.cores]), obstacle)
            for obstacle, outline, _ in near
        ]
        room, met = self._first(meetings, abs(degrees), tie=0.0)
        # A corner that begins a hair inside the block never crosses its edge, and would be swallowed.
        pressing = [obstacle for obstacle in near if bounds_meet(obstacle[2], block.extent)] if room else []
        ends = block.at(block.pose.turned(math.copysign(room, degrees), pivot)).outlines if pressing else ()
        for obstacle, outline, _ in pressing:
            if any(overlap(end, outline) for end in ends) and not any(
                overlap(other, outline) for other in block.outlines
            ):
                return 0.0, obstacle
        return room, met

    def _near_swing(
        self, block: Block, pivot: Point, degrees: float
    ) -> list[tuple[Obstacle, Outline, Bounds]]:
        """What lies both in the circle that a turning block could sweep, and in the box round its turn."""
        px, py = pivot
        arms = [(x - px, y - py) for x, y in block.corners]
        reach = max([math.hypot(x, y) for x, y in arms]) + 3 * SKIN
        near = [
            (obstacle, outline, bounds_of(outline))
            for obstacle, outline in self.obstacles((px - reach, py - reach, px + reach, py + reach))
            if comes_within(outline, pivot, reach)
        ]
        if not near:
            return near
        stages, passed = math.ceil(abs(degrees) / 30) or 1, []
        for stage in range(stages + 1):
            angle = math.radians(degrees * stage / stages)
            sin, cos = math.sin(angle), math.cos(angle)
            passed += [(px + x * cos - y * sin, py + x * sin + y * cos) for x, y in arms]
        swept = bounds_of(passed, reach * 0.04)
        return [obstacle for obstacle in near if bounds_meet(obstacle[2], swept)]

    def _first(
        self, meetings: list[tuple[float, Obstacle]], whole: float, tie: float
    ) -> tuple[float, Obstacle | None]:
        room = min([room for room, _ in meetings]) if meetings else math.inf
        if room > whole + tie:
            return whole, None
        first = [obstacle for reached, obstacle in meetings if reached <= room + tie]
        at_a_wall = (obstacle for obstacle in first if obstacle.ground and DROP in first)
        plainest = next(at_a_wall, first[0])  # and not those who stand on top of it
        obstacle = next((obstacle for obstacle in first if obstacle.block in self.enemies), plainest)
        if room >= whole - tie and obstacle.block not in self.enemies:
            return min(room, whole), None
        return min(room, whole), obstacle
