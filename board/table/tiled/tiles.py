"""Looks up a map's tiles: what each one is, how large, and where its picture lies."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from board import limits
from board.read_file import Unreadable
from board.table.terrain import Picture
from board.table.tiled.checks import Allowance, quoted
from board.table.tiled.documents import read_bytes
from board.table.tiled.parsing import Parsed, shift_of
from board.table.tiled.pictures import picture_size

ALIGNMENTS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


class Cutting(NamedTuple):
    """Part of a picture: left, top, width and height in its pixels."""

    picture: Picture
    crop: tuple[int, int, int, int]


class MapTile(NamedTuple):
    """A tile as a map uses it. Lengths are pixels; a tile whose image is missing has no cutting."""

    cutting: Cutting | None
    size: tuple[float, float]
    tile_class: str = ""
    terrain: str = ""
    shift: tuple[float, float] = (0.0, 0.0)
    anchor: tuple[float, float] = (0.0, 0.0)
    """The point that a tile object is placed by, as shares of its width and height."""
    fills_cell: bool = False
    flipped_x: bool = False
    flipped_y: bool = False
    transposed: bool = False


class Tiles:
    def __init__(self, tiled: Parsed, allowance: Allowance, warnings: list[str]) -> None:
        self._tiled, self._allowance, self._warnings = tiled, allowance, warnings
        self._flips = {gid: flags for uses in tiled.gidmap.values() for gid, flags in uses}
        self.tile = cache(self._tile)
        self.image = cache(self._image)

    def _tile(self, gid: int) -> MapTile:
        """The tile with one of pytmx's numbers, which are not Tiled's."""
        try:
            tileset = self._tiled.get_tileset_from_gid(gid)
        except ValueError:
            raise Unreadable(f"tile {self._tiled.tiledgidmap.get(gid, 0)} is in no tileset") from None
        marks = self._tiled.get_tile_properties_by_gid(gid) or {}
        size = tileset.tilewidth, tileset.tileheight
        if marks.get("source"):
            cutting, size = self._from_collection(marks, size)
        else:
            cutting = self._from_sheet(tileset, self._tiled.tiledgidmap[gid] - tileset.firstgid)
        flipped_x, flipped_y, transposed = map(bool, self._flips[gid])
        return MapTile(
            cutting,
            (size[0] or self._tiled.tilewidth, size[1] or self._tiled.tileheight),
            tile_class=marks.get("type", ""),
            terrain=marks.get("terrain", ""),
            shift=shift_of(tileset),
            anchor=ALIGNMENTS.get(tileset.objectalignment, ALIGNMENTS["bottomleft"]),
            fills_cell=tileset.tilerendersize == "grid",
            flipped_x=flipped_x,
            flipped_y=flipped_y,
            transposed=transposed,
        )

    def _from_collection(
        self, marks: dict[str, str], usual: tuple[int, int]
    ) -> tuple[Cutting | None, tuple[int, int]]:
        left, top, width, height = map(int, marks["crop"].split())
        image = self.image(marks["source"], marks["trans"])
        full = (
            image.crop[2:] if image else (int(marks["width"]) or usual[0], int(marks["height"]) or usual[1])
        )
        width, height = width or full[0], height or full[1]
        if image is None or left + width > full[0] or top + height > full[1]:
            return None, (width, height)
        return Cutting(image.picture, (left, top, width, height)), (width, height)

    def _from_sheet(self, tileset: Parsed, number: int) -> Cutting | None:
        width, height, margin, spacing = (
            tileset.tilewidth,
            tileset.tileheight,
            tileset.margin,
            tileset.spacing,
        )
        if tileset.source and width and height:
            image = self.image(tileset.source, tileset.trans)
            if image is None:
                return None
            columns = (image.crop[2] - margin + spacing) // (width + spacing)
            rows = (image.crop[3] - margin + spacing) // (height + spacing)
            if columns > 0 and number < columns * rows:
                row, column = divmod(number, columns)
                corner = margin + column * (width + spacing), margin + row * (height + spacing)
                return Cutting(image.picture, (*corner, width, height))
        self._warnings.append(
            f"Tileset {quoted(tileset.name)} has no picture for some tiles that the map uses."
        )
        return None

    def _image(self, source: str, see_through: str) -> Cutting | None:
        """A whole image. Terrain never needs one, so any trouble with it is only a warning."""
        path = Path(source)
        try:
            file = read_bytes(path, self._allowance)
            size = picture_size(file)
            if size is None:
                raise Unreadable("it is not a whole PNG, JPEG, GIF, BMP or WebP image")
            self._allowance.spend(limits.PICTURE_PIXELS, size[0] * size[1])
        except Unreadable as fault:
            self._warnings.append(f"Image {quoted(path.name)} is left out: {fault}.")
            return None
        colour = re.search(r"[0-9a-fA-F]{6}$", see_through)
        return Cutting(Picture(file, colour[0].lower() if colour else ""), (0, 0, *size))
