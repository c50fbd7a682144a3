"""One section of wall, tower or gate, and the faces that it turns to the ground."""

from dataclasses import dataclass
from typing import NamedTuple

from shapely import Polygon

from board.table.geometry import Outline, Point, Pose
from board.table.terrain import RAMPARTS, Ground


@dataclass(frozen=True, eq=False)
class Structure:
    id: str
    """Its centre, so that it outlasts any change to the rest of the table. Saves hold it."""
    kind: Ground
    area: Polygon
    centre: Point
    defense: int
    level: int
    """Of its top: 1 for a rampart and 2 for a tower. Nothing is above a gate, whose level is 0."""
    heading: float
    """Square to its length, or to a tower's side, and away from any bailey."""
    run: int
    """The same for all the sections of one straight stretch of wall. A tower or a gate has its own."""
    name: str
    """As it stands in a sentence: "the north tower"."""
    damage: int = 0
    """What it had taken before the battle. See `engine/siege/damage.py` for the rest."""
    is_round: bool = False
    burns: bool = False
    slits: bool = False
    rocks: int = 0
    oil: int = 0
    fallen: bool = False
    """It is a breach."""
    is_open: bool = False
    has_abatis: bool = False

    @property
    def is_wall(self) -> bool:
        return self.kind in RAMPARTS

    @property
    def stands(self) -> bool:
        """Whether it bars the way along the ground."""
        return not (self.fallen or self.is_open)

    @property
    def inside(self) -> Point:
        """A point on it, as a scenario would name it."""
        point = self.area.point_on_surface()
        return round(point.x, 2), round(point.y, 2)

    @property
    def outline(self) -> Outline:
        return tuple((x, y) for x, y in self.area.exterior.coords[:-1])


class WallFace(NamedTuple):
    """One straight side of a structure that looks down on the ground."""

    structure: Structure
    pose: Pose
    """Its middle, looking away from the structure."""
    length: float
    inner: bool

    @property
    def ends(self) -> Outline:
        return self.pose.at(-self.length / 2, 0), self.pose.at(self.length / 2, 0)


class Stair(NamedTuple):
    """A flight of steps."""

    foot: Pose
    """The middle of its lower end, looking up it."""
    width: float
    length: float
    area: Polygon
    leads_up: bool
    """Whether its head meets a standing wall."""
