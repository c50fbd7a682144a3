"""Gathers a map's tilesets, and its templates', as embedded ones that pytmx reads rightly."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from board import limits
from board.read_file import Unreadable
from board.table.tiled.cells import FLIP_BITS, TILE_BITS
from board.table.tiled.checks import Allowance, number, quoted, whole
from board.table.tiled.documents import beside, read_document
from board.table.tiled.marks import class_of, copy_properties, reading

ROOM = 1_000_000
"""The tile numbers left to the tileset before one that only a template brings."""


class Tilesets:
    def __init__(self, allowance: Allowance) -> None:
        self.elements: list[Element] = []
        self._allowance = allowance
        self._first_gids: list[int] = []
        self._by_file: dict[Path, int] = {}

    def add(self, reference: Element, file: Path, first_gid: int | None = None) -> int:
        """Adds a tileset that a file holds or refers to, and returns its first tile number."""
        self._allowance.spend(limits.TILESETS)
        source = reference.get("source")
        with reading(f"tileset {quoted(source or reference.get('name', ''))}"):
            first_gid = first_gid or whole(reference.get("firstgid"), "firstgid", least=1)
            if source:
                file = beside(file, source)
                reference = read_document(file, "tileset", self._allowance)
                self._by_file[file.resolve()] = first_gid
            self.elements.append(_tidy(reference, file, first_gid))
        self._first_gids.append(first_gid)
        return first_gid

    def renumber(self, gid: int, template: Element, file: Path) -> int:
        """The map's number for a tile that a template numbers from its own tileset."""
        reference = template.find("tileset")
        if reference is None:
            raise Unreadable("it shows a tile but names no tileset")
        known = self._by_file.get(beside(file, reference.get("source", "")).resolve())
        first_gid = known or self.add(reference, file, max(self._first_gids, default=0) + ROOM)
        tile = (gid & TILE_BITS) - whole(reference.get("firstgid"), "firstgid", 1)
        if tile < 0:
            raise Unreadable(f"tile {gid & TILE_BITS} is in no tileset")
        return first_gid + tile | gid & FLIP_BITS


def copy_image(target: Element, source: Element, file: Path) -> bool:
    """Copies an element's image, if it has one, with a whole path and the size that pytmx insists on."""
    image = source.find("image")
    if image is None or not image.get("source"):
        return False
    size = {key: str(whole(image.get(key), f"its image's {key}", 0)) for key in ("width", "height")}
    path = str(beside(file, image.get("source", "")))
    SubElement(target, "image", size, source=path, trans=image.get("trans", ""))
    return True


def _tidy(source: Element, file: Path, first_gid: int) -> Element:
    tileset = Element("tileset", firstgid=str(first_gid), name=source.get("name", ""))
    for key in ("tilewidth", "tileheight", "spacing", "margin"):
        tileset.set(key, str(whole(source.get(key), key, 0)))
    for key in ("objectalignment", "tilerendersize"):
        tileset.set(key, source.get(key, ""))
    offset = source.find("tileoffset")
    for key in "xy":
        tileset.set(f"shift{key}", str(0 if offset is None else number(offset.get(key), "its offset", 0)))
    copy_image(tileset, source, file)
    # Collision shapes and animations are left behind: pytmx would take the shapes for a map layer.
    for original in source.findall("tile"):
        tile = SubElement(tileset, "tile", id=str(whole(original.get("id"), "a tile's id")))
        tile.set("type", class_of(original))
        crop = (whole(original.get(key), f"a tile's {key}", 0) for key in ("x", "y", "width", "height"))
        tile.set("crop", " ".join(map(str, crop)))
        copy_properties(tile, original)
        copy_image(tile, original, file)
    return tileset
