"""A new map for a table that has no map behind it, such as one that was rolled or that a save holds."""

import io
import math
from fractions import Fraction
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from PIL import Image, ImageChops, ImageColor

from board.files.map_writer.documents import XmlDocument
from board.files.map_writer.editing import objects_for
from board.table.geometry import rotate
from board.table.terrain import ArtLayer, MapArt, Picture, Terrain, Tile
from board.table.tiled.shapes import LayerFrame

PIXELS = 32
"""To a tile."""
GRASS = "#768b4e"


def _inches_per_tile(terrain: Terrain) -> float:
    """An inch, or else the largest part of one that goes into both sides."""
    sides = (Fraction(side).limit_denominator(1000) for side in (terrain.width, terrain.height))
    return 1 / math.lcm(*(side.denominator for side in sides))


def _opened(picture: Picture) -> Image.Image:
    image = Image.open(io.BytesIO(picture.file)).convert("RGBA")
    if not picture.see_through:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == ImageColor.getrgb(f"#{picture.see_through}")[:3]).all(axis=2), 3] = 0
    return Image.fromarray(pixels)


def _cut(tile: Tile, picture: Image.Image) -> bytes:
    left, top, width, height = tile.crop
    part = picture.crop((left, top, left + width, top + height))
    for wanted, flip in (
        (tile.transposed, Image.Transpose.TRANSPOSE),
        (tile.flipped_x, Image.Transpose.FLIP_LEFT_RIGHT),
        (tile.flipped_y, Image.Transpose.FLIP_TOP_BOTTOM),
    ):
        part = part.transpose(flip) if wanted else part
    file = io.BytesIO()
    ImageChops.multiply(part, Image.new("RGBA", part.size, tile.tint)).save(file, "PNG")
    return file.getvalue()


def _add_tileset(document: XmlDocument, art: MapArt) -> tuple[list[int], dict[str, bytes]]:
    """Returns each tile's number in the map, and the tileset's picture files."""
    pictures = [_opened(picture) for picture in art.pictures]
    cuttings = [_cut(tile, pictures[tile.picture]) for tile in art.tiles]
    numbers = {file: number for number, file in enumerate(dict.fromkeys(cuttings))}
    tileset = SubElement(document.root, "tileset")
    document.set(tileset, firstgid=1, name="Art", tilewidth=PIXELS, tileheight=PIXELS, columns=0)
    for file, number in numbers.items():
        width, height = Image.open(io.BytesIO(file)).size
        image = SubElement(SubElement(tileset, "tile", id=str(number)), "image")
        document.set(image, source=f"art/{number}.png", width=width, height=height)
    files = {f"art/{number}.png": file for file, number in numbers.items()}
    return [1 + numbers[file] for file in cuttings], files


def _add_art(document: XmlDocument, art: MapArt, layer: ArtLayer, gids: list[int], inch: float) -> None:
    things = []
    for number, x, y in layer.stamps:
        tile = art.tiles[number]
        left, bottom = rotate((x - tile.width / 2, y + tile.height / 2), tile.rotation, (x, y))
        things.append(thing := document.new_object())
        document.set(thing, type="scenery", gid=gids[number], x=left * inch, y=bottom * inch)
        document.set(
            thing, width=tile.width * inch, height=tile.height * inch, rotation=tile.rotation or None
        )
    document.set_objects(document.new_layer(document.root, "Art"), things)


def fresh_map(terrain: Terrain) -> tuple[XmlDocument, dict[str, bytes]]:
    """The document, and the picture files of any art."""
    cell, document = _inches_per_tile(terrain), XmlDocument(Element("map"))
    root, frame = document.root, LayerFrame(cell / PIXELS, cell / PIXELS)
    document.set(root, version="1.8", orientation="orthogonal", renderorder="right-down", infinite=0)
    document.set(root, width=round(terrain.width / cell), height=round(terrain.height / cell))
    document.set(root, tilewidth=PIXELS, tileheight=PIXELS, backgroundcolor=GRASS)
    document.set_property(root, "name", terrain.name)
    if cell != 1:
        document.set_property(root, "inches_per_tile", repr(cell))
    files: dict[str, bytes] = {}
    laid = 0
    if art := terrain.art:
        gids, files = _add_tileset(document, art)
        for layer in sorted(art.layers, key=lambda layer: layer.above):
            if below := objects_for(document, terrain.pieces[laid : layer.above], frame):
                document.set_objects(document.new_layer(root, "Terrain"), below)
            _add_art(document, art, layer, gids, PIXELS / cell)
            laid = layer.above
    for name, areas in ("Terrain", terrain.pieces[laid:]), ("Zones", terrain.zones):
        document.set_objects(document.new_layer(root, name), objects_for(document, areas, frame))
    return document, files
