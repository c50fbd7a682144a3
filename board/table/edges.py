"""The four edges of the table. North is the top."""

from enum import StrEnum

from board.table.geometry import Point, Pose
from board.table.sides import Side
from board.table.terrain import Terrain
from board.table.zones import home_of


class TableEdge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def heading(self) -> float:
        """The direction in which a unit would leave the table by it."""
        return 90.0 * list(TableEdge).index(self)

    def length(self, terrain: Terrain) -> float:
        return terrain.height if self.heading % 180 else terrain.width

    def middle(self, terrain: Terrain) -> Pose:
        """Its middle, facing into the table."""
        across = terrain.width if self.heading % 180 else terrain.height
        x, y = Pose(terrain.width / 2, terrain.height / 2, self.heading).at(0, across / 2)
        return Pose(round(x, 6), round(y, 6), (self.heading + 180) % 360)

    def inches_from(self, terrain: Terrain, point: Point) -> float:
        return self.middle(terrain).local(point)[1]


def home_edge(terrain: Terrain, side: Side) -> TableEdge:
    return list(TableEdge)[round(home_of(terrain, side) / 90)]
