"""A castle as it now stands: its structures, the level of each place, and the drops between levels."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from board.table.block import Block
from board.table.caching import cached
from board.table.castle.building import NEAR, stair_of, structures_of
from board.table.castle.structure import Stair, Structure, WallFace
from board.table.geometry import Bounds, Outline, Point, Pose, bearing, bounds_meet, bounds_of, edges_of, gap
from board.table.polygons import polygons_of
from board.table.terrain import Ground, Terrain, ring_of
from rules.siege.numbers import NUMBERS

TOUCH = 0.05
"""A base so near a structure touches it."""
SEAM = 0.002
"""Inches by which rounding may have parted two structures that meet."""
DOORWAY = 0.05
"""Half the depth of a tower's door."""


def _joined(areas: list[Polygon]) -> BaseGeometry:
    swollen = shapely.union_all([area.buffer(SEAM, join_style="mitre") for area in areas])
    joined = swollen.buffer(-SEAM, join_style="mitre").simplify(SEAM)
    shapely.prepare(joined)
    return joined


class Castle:
    """Get one from `Survey.castle`, which is None on a table that has no structure."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        baileys = [Polygon(piece.outline) for piece in terrain.pieces if piece.kind is Ground.BAILEY]
        self.bailey = _joined(baileys)
        self.structures = {structure.id: structure for structure in structures_of(terrain, self.bailey)}
        self._listed = list(self.structures.values())
        self._tree = shapely.STRtree([structure.area for structure in self._listed])
        self.tops = {
            level: _joined([structure.area for structure in self._listed if structure.level == level])
            for level in (1, 2)
        }
        """The ground of each level above 0."""
        self.masonry = _joined([structure.area for structure in self._listed if structure.stands])
        self.structure_at = lru_cache(maxsize=4096)(self._structure_at)

    # Places

    def _structure_at(self, point: Point) -> Structure | None:
        """Standing or not."""
        found = self._tree.query(shapely.Point(point), "intersects")
        return self._listed[min(found)] if len(found) else None

    def level_at(self, point: Point) -> int:
        structure = self.structure_at(point)
        return structure.level if structure else 0

    def top_under(self, block: Block) -> Structure | None:
        """The wall or tower on which a block stands."""
        structure = self.structure_at(block.centre)
        return structure if structure and structure.level else None

    def is_inside(self, point: Point) -> bool:
        """Whether a point is in the bailey, or as good as in it."""
        return bool(self.bailey) and bool(self.bailey.dwithin(shapely.Point(point), NEAR / 2))

    def near(self, shape: BaseGeometry, inches: float = 0.0) -> list[Structure]:
        """The structures, standing or not, within so many inches of a shape."""
        return [self._listed[number] for number in sorted(self._tree.query(shape, "dwithin", inches))]

    def touched_by(self, block: Block) -> list[Structure]:
        return self.near(shapely.MultiPolygon([Polygon(outline) for outline in block.outlines]), TOUCH)

    def run_of(self, structure: Structure) -> Polygon:
        """The unbroken top that a section is part of, as far as its wall goes straight; or a tower's."""
        standing = [other.area for other in self._listed if other.run == structure.run and other.level]
        centre = shapely.Point(structure.centre)
        return min(polygons_of(_joined(standing)), key=centre.distance, default=structure.area)

    # Faces

    @cached
    def _faces(self) -> dict[str, list[WallFace]]:
        return {structure.id: list(self._faces_of(structure)) for structure in self._listed}

    def _faces_of(self, structure: Structure) -> Iterator[WallFace]:
        others = [
            other.area
            for other in self.near(structure.area, TOUCH)
            if other is not structure and other.stands
        ]
        covered = shapely.union_all(others).buffer(2 * SEAM, join_style="mitre")
        corners = ring_of(shapely.orient_polygons(structure.area).exterior)
        for start, end in edges_of(corners):
            outward = (bearing(start, end) - 90) % 360
            for part in shapely.get_parts(LineString([start, end]) - covered):
                if part.length > TOUCH:
                    pose = Pose(part.centroid.x, part.centroid.y, outward)
                    yield WallFace(structure, pose, round(part.length, 1), self.is_inside(pose.at(0, NEAR)))

    def faces(self, structure: Structure) -> list[WallFace]:
        return self._faces[structure.id]

    def nearest_face(self, structure: Structure, point: Point) -> WallFace | None:
        return min(self.faces(structure), key=lambda face: gap((point,), face.ends), default=None)

    def inner_faces_near(self, block: Block, inches: float) -> list[WallFace]:
        outline = block.frame.outline
        near = (structure for structure in self.near(Polygon(outline), inches) if not structure.fallen)
        faces = (face for structure in near for face in self.faces(structure) if face.inner)
        return [
            face
            for face in faces
            if face.pose.local(block.centre)[1] > 0 and gap(face.ends, outline) <= inches
        ]

    def faces_touched(self, block: Block, by_front: bool = False) -> list[WallFace]:
        """The faces of walls, towers and gates, open or shut, that a block on the ground is up against."""
        outlines = [block.front] if by_front else block.outlines
        faces = (
            face
            for structure in self.touched_by(block)
            if not structure.fallen
            for face in self.faces(structure)
        )
        return [
            face
            for face in faces
            if face.pose.local(block.centre)[1] > 0
            and min(gap(face.ends, part) for part in outlines) <= TOUCH
        ]

    # Stairs, doors and drops

    @cached
    def stairs(self) -> list[Stair]:
        walls = shapely.union_all([structure.area for structure in self._listed if structure.is_wall])
        flights = (piece for piece in self._terrain.pieces if piece.kind is Ground.STAIRS)
        return [stair_of(piece, walls, self.masonry) for piece in flights]

    @cached
    def _climbed(self) -> list[Stair]:
        return [stair for stair in self.stairs if stair.leads_up and self._terrain.single_figures]

    def stair_at(self, point: Point) -> Stair | None:
        """Only where single figures use them."""
        return next((stair for stair in self._climbed if shapely.intersects_xy(stair.area, *point)), None)

    @cached
    def doors(self) -> list[Polygon]:
        """Where a rampart meets a tower, if single figures pass there."""
        if not (self._terrain.single_figures and self.tops[1] and self.tops[2]):
            return []
        one, other = (top.buffer(DOORWAY, join_style="mitre") for top in self.tops.values())
        return list(polygons_of(one & other & self.masonry.buffer(-2 * SEAM, join_style="mitre")))

    @cached
    def drops(self) -> BaseGeometry:
        """What no base may cross: the edges of walls, towers and stairs, but for the ways between them."""
        edges = [top.boundary for top in self.tops.values() if top]
        ways: list[BaseGeometry] = list(self.doors)
        for foot, width, length, area, _ in self._climbed:
            edges.append(area.boundary)
            ways.append(Polygon(foot.shifted(0, length + SEAM).box(width - 4 * SEAM, length + TOUCH)))
        drops = (
            shapely.line_merge(shapely.union_all(edges) - shapely.union_all(ways)) if edges else LineString()
        )
        shapely.prepare(drops)
        return drops

    @cached
    def _drop_segments(self) -> list[tuple[Outline, Bounds]]:
        lines = (shapely.get_coordinates(line).tolist() for line in shapely.get_parts(self.drops))
        pairs = (((x0, y0), (x1, y1)) for line in lines for (x0, y0), (x1, y1) in pairwise(line))
        return [(pair, bounds_of(pair)) for pair in pairs if math.dist(*pair) > 10 * SEAM]

    def drops_within(self, bounds: Bounds) -> list[Outline]:
        return [segment for segment, box in self._drop_segments if bounds_meet(box, bounds)]

    def parts(self, one: Point, other: Point) -> bool:
        """Whether a drop, a shut gate or an abatis lies between two places."""
        line = LineString([one, other])
        return bool(self.drops.intersects(line) or self._barriers.intersects(line))

    # As ground

    def abatis_of(self, structure: Structure) -> BaseGeometry:
        """Where an abatis stands, or would: along the middle of a breach."""
        span = math.dist(structure.area.bounds[:2], structure.area.bounds[2:])
        middle = Pose(*structure.centre, structure.heading).shifted(0, NUMBERS.abatis_depth / 2)
        return structure.area & Polygon(middle.box(2 * span, NUMBERS.abatis_depth))

    @cached
    def _barriers(self) -> BaseGeometry:
        return shapely.union_all(
            [area for kind, area in self.ground() if kind in (Ground.GATE, Ground.ABATIS)]
        )

    def ground(self) -> Iterator[tuple[Ground, Polygon]]:
        """What it lays over the table's other ground, from the bottom up."""
        yield from ((Ground.STAIRS, stair.area) for stair in self._climbed)
        for structure in self._listed:
            if not structure.is_open:
                yield Ground.BREACH if structure.fallen else structure.kind, structure.area
            if structure.has_abatis:
                yield from ((Ground.ABATIS, part) for part in polygons_of(self.abatis_of(structure)))
        yield from ((Ground.DOOR, door) for door in self.doors)
