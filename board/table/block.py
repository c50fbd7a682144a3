"""A block of figures in ranks and files, and the bases that it stands on."""

import math
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from board.table.caching import cached
from board.table.geometry import Bounds, Outline, Point, Pose, bounds_of
from board.table.sweep import SKIN


class Arc(StrEnum):
    """One of the four sides of a block or a base."""

    FRONT = "front"
    RIGHT = "right"
    REAR = "rear"
    LEFT = "left"

    @cached
    def degrees(self) -> int:
        return 90 * ARCS.index(self)

    @staticmethod
    def at(degrees: float) -> "Arc":
        return ARCS[round(degrees / 90) % 4]


ARCS = tuple(Arc)


class Base(NamedTuple):
    """A rectangle with a facing: one figure's base, or the ground under several."""

    pose: Pose
    width: float
    depth: float

    @property
    def outline(self) -> Outline:
        return self.pose.box(self.width, self.depth)

    @property
    def centre(self) -> Point:
        return self.pose.at(0, -self.depth / 2)

    def shrunk(self, margin: float) -> "Base":
        return Base(self.pose.shifted(0, -margin), self.width - 2 * margin, self.depth - 2 * margin)

    def facing(self, arc: Arc) -> "Base":
        """The same rectangle, with one of its sides as the front."""
        width, depth = (self.width, self.depth) if arc in (Arc.FRONT, Arc.REAR) else (self.depth, self.width)
        middle = Pose(*self.centre, (self.pose.heading + arc.degrees) % 360)
        return Base(middle.shifted(0, depth / 2), width, depth)

    def quarter_of(self, point: Point) -> Arc:
        """The side whose quarter, cut at 45° from the corners, holds a point. A tie goes to the front."""
        right, ahead = self.pose.local(point)
        beyond = {
            Arc.FRONT: ahead + 1e-9,
            Arc.RIGHT: right - self.width / 2,
            Arc.LEFT: -right - self.width / 2,
            Arc.REAR: -ahead - self.depth - 1e-9,
        }
        return max(beyond, key=beyond.__getitem__)


class Block(Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    """Figures fill the ranks from the front left. Those that have lapped round an enemy come last."""

    pose: Pose
    figures: int
    files: int
    base: tuple[float, float]
    """The width and depth of one figure."""
    laps: tuple[Pose, ...] = ()
    """Each lapping figure's place: inches right, inches ahead and degrees turned from `pose`."""
    spread: float = 0.0
    """In open order, the inches of each figure's width that are empty ground."""
    outward: bool = False
    """In a square, whose figures face the nearest side."""
    wings: tuple[int, int] = (0, 0)
    """The files that left the front rank's left and right ends to lap round, and have still to come back."""

    @property
    def in_ranks(self) -> int:
        return self.figures - len(self.laps)

    @property
    def ranks(self) -> int:
        return math.ceil((self.figures - len(self.laps)) / self.files)

    @property
    def width(self) -> float:
        return self.files * self.base[0]

    @property
    def depth(self) -> float:
        return self.ranks * self.base[1]

    @cached
    def frame(self) -> Base:
        """The rectangle round the ranks."""
        return Base(self.pose, self.width, self.depth)

    @cached
    def centre(self) -> Point:
        return self.pose.at(0, -self.depth / 2)

    @property
    def footing(self) -> Point:
        """Just behind the front centre, so that a block that has come up to a rim is not beyond it."""
        return self.pose.at(0, -0.02)

    @cached
    def front(self) -> Outline:
        return self.pose.at(-self.width / 2, 0), self.pose.at(self.width / 2, 0)

    @cached
    def bases(self) -> tuple[Base, ...]:
        width, depth = self.base
        places = (divmod(figure, self.files) for figure in range(self.in_ranks))
        poses = [
            self.pose.shifted((file + 0.5) * width - self.width / 2, -rank * depth) for rank, file in places
        ]
        return (*(Base(pose, width, depth) for pose in poses), *self._lap_bases())

    @cached
    def stands(self) -> tuple[Base, ...]:
        """Where the figures themselves stand within their `bases`, and which way they look."""
        stands = [base._replace(width=base.width - self.spread) for base in self.bases]
        if self.outward:
            return tuple(stand.facing(self.frame.quarter_of(stand.centre)) for stand in stands)
        return tuple(stands)

    @cached
    def parts(self) -> tuple[Base, ...]:
        """The same ground as `bases`, in as few rectangles as will cover it."""
        width, depth = self.base
        full, odd = divmod(self.in_ranks, self.files)
        parts = [Base(self.pose, self.width, full * depth)]
        if odd:
            parts.append(
                Base(self.pose.shifted((odd * width - self.width) / 2, -full * depth), odd * width, depth)
            )
        return (*parts, *self._lap_bases()) if self.laps else tuple(parts)

    @cached
    def outlines(self) -> tuple[Outline, ...]:
        return tuple([pose.box(width, depth) for pose, width, depth in self.parts])

    @cached
    def cores(self) -> tuple[Outline, ...]:
        """The outlines, less the skin by which they may overlap others."""
        return tuple([part.shrunk(2 * SKIN).outline for part in self.parts])

    @cached
    def corners(self) -> tuple[Point, ...]:
        return tuple([corner for outline in self.outlines for corner in outline])

    @cached
    def extent(self) -> Bounds:
        return bounds_of(self.corners)

    def bounds(self, margin: float = 0.0) -> Bounds:
        left, top, right, bottom = self.extent
        return left - margin, top - margin, right + margin, bottom + margin

    def _lap_bases(self) -> list[Base]:
        return [Base(self.pose.shifted(*lap), *self.base) for lap in self.laps]

    def wheel_pivot(self, degrees: float) -> Point:
        """The front corner about which it wheels: the right one for a positive angle."""
        left, right = self.front
        return right if degrees > 0 else left

    def at(self, pose: Pose) -> "Block":
        return replace(self, pose=pose)

    def moved(self, way: Point, inches: float = 1.0) -> "Block":
        x, y, heading = self.pose
        return self.at(Pose(x + way[0] * inches, y + way[1] * inches, heading))

    def spun(self, degrees: float) -> "Block":
        """Turned about its own centre."""
        return self.at(self.pose.turned(degrees, self.centre))

    def formed(self, files: int) -> "Block":
        """With every figure in the ranks, on a new frontage about the same front centre."""
        return replace(self, files=min(files, self.figures), laps=(), wings=(0, 0))

    def unlapped(self) -> "Block":
        """With every figure in the ranks, and the wings back where they stood, as far as the figures go."""
        if not any(self.wings):
            return self.formed(self.files)
        whole = self.formed(self.files + sum(self.wings))
        more = whole.files - self.files
        left = round(more * self.wings[0] / sum(self.wings))
        return whole.at(self.pose.shifted((more - 2 * left) * self.base[0] / 2, 0))

    def faced(self, arc: Arc) -> "Block":
        """With each figure turned where it stands, so that a line facing left becomes a column."""
        frame = (self.unlapped() if self.laps and any(self.wings) else self).frame.facing(arc)
        return self.at(frame.pose).formed(max(1, round(frame.width / self.base[0])))

    def reduced(self, lost: int, keep: Arc = Arc.FRONT) -> "Block":
        """After losses: from the back rank, then the laps, then the front rank's ends.

        `keep` is the end of the front rank that stays where it is; FRONT takes from both ends in turn.
        """
        figures = self.figures - lost
        if figures >= self.files:
            return replace(self, figures=figures, laps=self.laps[: figures - self.files])
        gone = self.files - figures
        shift = {Arc.LEFT: -gone, Arc.RIGHT: gone}.get(keep, -(gone % 2)) * self.base[0] / 2
        return replace(self, pose=self.pose.shifted(shift, 0), figures=figures, files=figures, laps=())
