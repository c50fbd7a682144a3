"""What a map says of its castle: each piece's properties, its walls' stretches, and what looks amiss."""

from collections.abc import Iterator, Mapping

from shapely.geometry.base import BaseGeometry

from board.read_file import Unreadable
from board.table.castle.building import straight_stretches, usual_defenses
from board.table.castle.castle import Castle
from board.table.polygons import polygons_of
from board.table.terrain import STRUCTURE_KINDS, Ground, Terrain, Works
from board.table.tiled.checks import positive, quoted, whole
from board.table.tiled.parsing import Parsed
from board.table.tiled.shapes import LayerFrame, object_shape, points_of
from rules.siege.numbers import NUMBERS, STRUCTURES

BROADEST = 4.5
"""An area that is drawn as a wall, and is broader than this, is taken for the line that the wall follows."""
YES, NO = ("true", "1", "yes"), ("false", "0", "no", "")


def works_of(properties: Mapping[str, str]) -> Works:
    def flag(name: str) -> bool:
        if (text := properties.get(name, "").casefold()) not in YES + NO:
            raise Unreadable(f"{name} is {quoted(text)}; it must be true or false")
        return text in YES

    def count(name: str, least: int = 0) -> int | None:
        return whole(properties[name], name, least=least) if properties.get(name) else None

    if (level := count("level", 1) or 0) > 2:
        raise Unreadable(f"level is {level}; it must be 1 or 2")
    return Works(
        defense=count("defense", 1) or count("defence", 1) or 0,
        damage=count("damage") or 0,
        level=level,
        rocks=count("rocks"),
        oil=count("oil") or 0,
        wood=flag("wood"),
        slits=flag("slits"),
        open=flag("open"),
    )


def wall_shapes(kind: Ground, thing: Parsed, layer: Parsed, frame: LayerFrame) -> list[BaseGeometry]:
    """One for each straight stretch of a wall."""
    written = thing.properties.get("breadth", layer.properties.get("breadth"))
    breadth = positive(written, "breadth", STRUCTURES[kind].breadth)
    if thing.shape == "polyline":
        points = points_of(thing, frame)
        return [*straight_stretches(points, breadth)] if len(set(points)) > 1 else []
    shapes: list[BaseGeometry] = []
    for area in polygons_of(object_shape(thing, layer, frame)):
        if area.buffer(-BROADEST / 2).is_empty:
            shapes.append(area)
        else:
            shapes += straight_stretches([(x, y) for x, y in area.exterior.coords], breadth)
    return shapes


def castle_warnings(terrain: Terrain) -> Iterator[str]:
    pieces = [piece for piece in terrain.pieces if piece.kind in STRUCTURE_KINDS]
    if pieces and not any(piece.kind is Ground.BAILEY for piece in terrain.pieces):
        yield 'The castle has no "bailey", so it has no inside, and nobody can go up its walls.'
    for piece in pieces:
        least, most = usual_defenses(piece)
        if (defense := piece.works.defense) and not least <= defense <= most:
            yield f"A {piece.kind} has a defense of {defense}, where the book gives {least} to {most}."
    if any(piece.kind is Ground.STAIRS for piece in terrain.pieces):
        for stair in Castle(terrain).stairs:
            place = f"({stair.foot.x:.0f}, {stair.foot.y:.0f})"
            if not stair.leads_up:
                yield f"The stairs at {place} touch no wall."
            elif stair.width < NUMBERS.least_stairs - 0.01:
                yield f'The stairs at {place} are under {NUMBERS.least_stairs:g}" wide, too narrow for a man.'
