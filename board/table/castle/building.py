"""Making structures of a map's pieces: towers and gates cut the walls, and runs are split into sections."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from board.table.castle.structure import Stair, Structure
from board.table.geometry import Point, Pose, bearing, between, edges_of
from board.table.polygons import points_in, polygons_of
from board.table.terrain import CASTLE_KINDS, RAMPARTS, Ground, Piece, Terrain, Works, ring_of
from rules.siege.numbers import NUMBERS, STRUCTURES, StructureRule

SLIVER = 0.2
"""A part of a wall that is left with fewer square inches than this is no section."""
NEAR = 0.3
"""Inches by which stairs or a bailey may fall short of a wall, and still touch it."""
ROUND_CORNERS = 12
"""A tower with more corners than this is round."""
FAR = 1000.0
LOOKOUT = 6.0
"""Inches from a tower at which its outlook is tried."""
NOUNS = {Ground.CURTAIN: "wall"}
COMPASS = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"


def straight_stretches(points: Sequence[Point], breadth: float) -> list[Polygon]:
    """The ground under a wall that follows a line, cut across at each bend. A line may end where it began."""
    line = LineString(points).simplify(0.01)
    corners = [(x, y) for x, y in line.coords]
    headings = [bearing(start, end) for start, end in pairwise(corners)]
    ends = (headings[-1], headings[0]) if line.is_closed else (headings[0], headings[-1])
    bends = list(pairwise([ends[0], *headings, ends[1]]))
    stretches: list[Polygon] = []
    for number, heading in enumerate(headings):
        cuts: list[tuple[Point, Point]] = []
        for corner, (before, after) in zip(corners[number:], bends[number : number + 2], strict=False):
            turn = max(-120.0, min(120.0, (after - before + 180) % 360 - 180))
            lean = math.tan(math.radians(turn / 2)) * breadth / 2 * (-1 if cuts else 1)
            pose = Pose(*corner, heading)
            cuts.append((pose.at(-breadth / 2, -lean), pose.at(breadth / 2, lean)))
        stretches += polygons_of(shapely.make_valid(Polygon([*cuts[0], *cuts[1][::-1]])))
    return stretches


def rule_for(piece: Piece) -> StructureRule:
    is_round = piece.kind is Ground.TOWER and len(piece.outline) > ROUND_CORNERS
    return STRUCTURES["round_tower" if is_round else piece.kind]


def is_wooden(piece: Piece) -> bool:
    return rule_for(piece).burns or (piece.works.wood and piece.kind not in RAMPARTS)


def defense_of(piece: Piece) -> int:
    rule = rule_for(piece)
    return piece.works.defense or (
        NUMBERS.wooden_defense if is_wooden(piece) and not rule.burns else rule.defense
    )


def usual_defenses(piece: Piece) -> tuple[int, int]:
    """The least and the most that the book gives."""
    rule = STRUCTURES["palisade"] if is_wooden(piece) else rule_for(piece)
    return rule.least_defense, rule.most_defense


def structures_in(terrain: Terrain) -> int:
    """About how many there are, found without making them."""
    pieces = (piece for piece in terrain.pieces if piece.kind in CASTLE_KINDS)
    lengths = (Polygon(piece.outline).length / 2 if piece.kind in RAMPARTS else 1 for piece in pieces)
    return sum(math.ceil(length / NUMBERS.section_length) for length in lengths)


def structures_of(terrain: Terrain, bailey: BaseGeometry) -> list[Structure]:
    """Gates cut everything, towers cut the walls, and of two alike the later cuts the earlier."""
    ranks = {Ground.GATE: 0, Ground.TOWER: 1} | dict.fromkeys(RAMPARTS, 2)
    pieces = sorted(
        (piece for piece in reversed(terrain.pieces) if piece.kind in ranks),
        key=lambda piece: ranks[piece.kind],
    )
    shapes = [Polygon(piece.outline, piece.holes) for piece in pieces]
    tree, runs, found = shapely.STRtree(shapes), count(), []
    for number, (piece, shape) in enumerate(zip(pieces, shapes, strict=True)):
        over = [shapes[other] for other in tree.query(shape) if other < number]
        heading = _lookout(shape, bailey) if piece.kind is Ground.TOWER else _outward(shape, bailey)
        for part in polygons_of(shape - shapely.union_all(over) if over else shape):
            run = next(runs)
            areas = _sections(part, shape, heading) if piece.kind in RAMPARTS else [part]
            found += [_structure(terrain, piece, area, heading, run) for area in areas if area.area >= SLIVER]
    return _named(sorted(found, key=lambda structure: structure.centre), bailey)


def _outward(shape: Polygon, bailey: BaseGeometry) -> float:
    """Square to a shape's longest side, on the hand that is further from the bailey."""
    start, end = max(edges_of(ring_of(shape.exterior)), key=lambda side: math.dist(*side))
    middle = Pose(shape.centroid.x, shape.centroid.y, (bearing(start, end) + 90) % 180)
    if bailey.is_empty:
        return middle.heading
    reach = shape.area / math.dist(start, end) / 2 + 2 * NEAR
    ahead, behind = (bailey.distance(shapely.Point(middle.at(0, way * reach))) for way in (1, -1))
    return middle.heading if ahead > behind else middle.heading + 180


def _lookout(shape: Polygon, bailey: BaseGeometry) -> float:
    """The way that a tower looks: square to a side, away from the bailey."""
    if bailey.is_empty:
        return _outward(shape, bailey)
    x, y = shape.centroid.x, shape.centroid.y
    sides = edges_of(ring_of(shape.exterior))
    ways = (
        range(0, 360, 45)
        if len(shape.exterior.coords) > ROUND_CORNERS + 1
        else (bearing(*side) + 90 for side in sides)
    )
    headings = [round(way + turn, 1) % 360 for way in ways for turn in (0, 180)]
    return max(headings, key=lambda way: bailey.distance(shapely.Point(Pose(x, y, way).at(0, LOOKOUT))))


def _sections(run: Polygon, whole: Polygon, heading: float) -> Iterator[Polygon]:
    """Equal lengths of a run, as near `section_length` as will go."""
    middle = Pose(run.centroid.x, run.centroid.y, heading)
    across = [middle.local((x, y))[1] for x, y in whole.exterior.coords]
    length = run.area / (max(across) - min(across))
    number = max(1, math.floor(length / NUMBERS.section_length + 0.5 + 1e-6))
    cuts = [-FAR, *(length * (cut / number - 0.5) for cut in range(1, number)), FAR]
    for left, right in pairwise(cuts):
        strip = Polygon(middle.shifted((left + right) / 2, FAR).box(right - left, 2 * FAR))
        yield from polygons_of(shapely.set_precision(run & strip, 0.0001))


def _structure(terrain: Terrain, piece: Piece, area: Polygon, heading: float, run: int) -> Structure:
    works: Works = piece.works
    rule, state = rule_for(piece), terrain.castle_state
    centre = round(area.centroid.x, 4), round(area.centroid.y, 4)
    name = f"{centre[0]:.1f},{centre[1]:.1f}"
    defense = defense_of(piece)
    fallen = name in state.breached or works.damage >= defense
    is_tower, is_gate = piece.kind is Ground.TOWER, piece.kind is Ground.GATE
    return Structure(
        id=name,
        kind=piece.kind,
        area=area,
        centre=centre,
        defense=defense,
        level=0 if fallen else (is_tower and works.level) or rule.level,
        heading=heading,
        run=run,
        name=piece.name,
        damage=min(defense, works.damage),
        is_round=rule.kind == "round_tower",
        burns=is_wooden(piece),
        slits=works.slits,
        rocks=0 if is_gate else NUMBERS.rocks if works.rocks is None else works.rocks,
        oil=0 if is_gate else works.oil or NUMBERS.oil,
        fallen=fallen,
        is_open=is_gate and not fallen and works.open != (name in state.gates_worked),
        has_abatis=name in state.blocked,
    )


def _named(structures: Sequence[Structure], bailey: BaseGeometry) -> list[Structure]:
    """Each is called by its name on the map, or by its kind and bearing; a wall, by the way that it faces.

    Those still alike are numbered.
    """
    middle = shapely.union_all([bailey, *(structure.area for structure in structures)]).centroid
    kinds, names = Counter(structure.kind for structure in structures), []
    for structure in structures:
        faces_out = structure.is_wall and not bailey.is_empty
        way = structure.heading if faces_out else bearing((middle.x, middle.y), structure.centre)
        side = COMPASS[round(way / 45) % len(COMPASS)]
        noun = NOUNS.get(structure.kind, structure.kind.value)
        names.append(structure.name or (f"the {side} {noun}" if kinds[structure.kind] > 1 else f"the {noun}"))
    alike, numbered, named = Counter(names), Counter[str](), []
    for structure, name in zip(structures, names, strict=True):
        numbered[name] += 1
        named.append(replace(structure, name=f"{name} ({numbered[name]})" if alike[name] > 1 else name))
    return named


def stair_of(piece: Piece, ramparts: BaseGeometry, masonry: BaseGeometry) -> Stair:
    """Its head is the end that lies most against a wall, even one that has fallen."""
    shape = shapely.orient_polygons(shapely.oriented_envelope(Polygon(piece.outline)))
    corners = tuple(points_in(shape)[:-1])
    sides = list(edges_of(corners))
    gaps = [ramparts.distance(shapely.Point(between(*side))) if ramparts else 0.0 for side in sides]
    head = min(range(len(sides)), key=lambda side: round(gaps[side], 3))
    top, bottom = between(*sides[head]), between(*sides[(head + 2) % len(sides)])
    foot, width = Pose(*bottom, bearing(bottom, top)), math.dist(*sides[head])
    length = math.dist(bottom, top) + NEAR
    flight = Polygon(foot.shifted(0, length).box(width, length))
    area = max(polygons_of(flight - masonry), key=shapely.area, default=Polygon())
    leads_up = bool(ramparts and area) and gaps[head] <= NEAR and masonry.dwithin(shapely.Point(top), NEAR)
    return Stair(foot, width, length, area, bool(leads_up))
