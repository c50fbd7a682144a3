"""The names that a map gives to its hills, woods and the like, lettered on the ground."""

from collections.abc import Sequence
from functools import lru_cache

import shapely
from pygame import SRCALPHA, Surface
from shapely.ops import polylabel

from board.table.geometry import Outline, Point, bounds_of
from board.table.polygons import polygons_of
from board.table.terrain import Piece, Terrain
from board.view import theme
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.typefaces import lettering

STYLE = theme.TextStyle(theme.CAPITALS, 14)
MOST_NAMES, LONGEST_NAME = 40, 40


def place_name(piece: Piece) -> str:
    """Its name, unless that only says what it is, as "Woods 2" does."""
    is_plain = piece.name.rstrip("0123456789 _-#").casefold() == piece.kind
    return "" if is_plain else piece.name[:LONGEST_NAME]


def _shape(piece: Piece) -> shapely.Polygon:
    return shapely.Polygon(piece.outline, piece.holes)


def named_places(terrain: Terrain) -> list[tuple[str, Point]]:
    """Each name, the largest place first, with the point deepest inside what shows of it."""
    table = shapely.box(0, 0, terrain.width, terrain.height)
    largest: dict[str, tuple[int, shapely.Polygon]] = {}
    for number, piece in enumerate(terrain.pieces):
        if place_name(piece):
            for part in polygons_of(_shape(piece) & table):
                if piece.name not in largest or part.area > largest[piece.name][1].area:
                    largest[piece.name] = number, part
    if not largest:
        return []
    shapes = shapely.STRtree([_shape(piece) for piece in terrain.pieces])
    places = []
    for name, (number, part) in sorted(largest.items(), key=lambda place: -place[1][1].area)[:MOST_NAMES]:
        above = [shapes.geometries[other] for other in shapes.query(part) if other > number]
        uncovered = polygons_of(part - shapely.union_all([shapely.Polygon(), *above]))
        point = polylabel(max(uncovered, key=lambda shape: shape.area, default=part), tolerance=0.25)
        places.append((name[:LONGEST_NAME], (point.x, point.y)))
    return places


@lru_cache(maxsize=2 * MOST_NAMES)
def _picture(name: str, pixels: int) -> Surface:
    """Pale letters with a dark edge, which show on any ground."""
    edge, face = (lettering(name, STYLE.file, pixels, colour) for colour in (theme.NIGHT, theme.CREAM))
    picture = Surface((face.width + 2, face.height + 2), SRCALPHA)
    picture.fblits([(edge, (x, y)) for x in range(3) for y in range(3)])
    picture.blit(face, (1, 1))
    return picture


def draw_place_names(
    pen: Pen, camera: Camera, places: list[tuple[str, Point]], troops: Sequence[Outline]
) -> None:
    """A name is left out while troops stand on it, or it would run into a larger place's."""
    taken = [camera.rect(bounds_of(outline)) for outline in troops] if places else []
    for name, point in places:
        picture = _picture(name, pen.type_size(STYLE))
        rect = picture.get_rect(center=camera.pixel(point)).clamp(camera.table)
        if rect.collidelist(taken) < 0:
            pen.surface.blit(picture, rect)
            taken.append(rect)
