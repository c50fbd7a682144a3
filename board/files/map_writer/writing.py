"""A table as the files of a Tiled map."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from board import limits
from board.files.map_writer.documents import open_document
from board.files.map_writer.editing import MapEditor
from board.files.map_writer.fresh import fresh_map
from board.read_file import Unreadable, bytes_of, confined_like, plain_path, side_by_side
from board.table.errors import BadInput
from board.table.terrain import Terrain
from board.table.tiled.checks import Allowance
from board.table.tiled.documents import beside, read_document
from board.table.tiled.pictures import picture_size
from board.table.tiled.reading import trace_map

FRESH_NAME = "table.tmx"
LINKS = {"map": ("tileset", "object", "image"), "template": ("tileset",), "tileset": ("image",)}
"""The elements that may name another file, in each kind of file."""


class MapFiles(NamedTuple):
    """A map with its tilesets, templates and pictures, each by its path within one folder."""

    name: str
    """Which of them is the map."""
    files: dict[str, bytes]


def _gather(path: Path, tag: str, allowance: Allowance, found: dict[Path, bytes]) -> None:
    tree = read_document(path, tag, allowance)
    found[path] = bytes_of(path, limits.MAP_FILE_BYTES)
    for holder in LINKS[tag]:
        key, kind = ("template", "template") if holder == "object" else ("source", holder)
        for source in dict.fromkeys(filter(None, (element.get(key) for element in tree.iter(holder)))):
            with suppress(Unreadable):
                linked = plain_path(beside(path, source))
                if linked in found or beside(Path(), source).anchor:  # a full path means nothing elsewhere
                    continue
                if kind in LINKS:
                    _gather(linked, kind, allowance, found)
                elif picture_size(picture := bytes_of(linked, limits.MAP_FILE_BYTES)):
                    allowance.spend(limits.ALL_FILE_BYTES, len(picture))
                    found[linked] = picture


def linked_files(path: Path) -> MapFiles:
    """A map's files as they are, even those that only hidden layers use. A missing one is left out."""
    found: dict[Path, bytes] = {}
    try:
        _gather(plain_path(path), "map", Allowance(), found)
    except Unreadable as fault:
        raise BadInput(f"{path}: {fault}.") from None
    files = side_by_side(found)
    return MapFiles(next(iter(files)), files)


def map_files(terrain: Terrain, source: Path | None = None) -> MapFiles:
    """`source` is the map from which the table was made, if there is one. It is only read."""
    if source is None:
        fresh, art = fresh_map(terrain)
        return MapFiles(FRESH_NAME, {FRESH_NAME: fresh.as_bytes(), **art})
    try:
        with confined_like(source):
            return _edited(terrain, source)
    except Unreadable as fault:
        raise BadInput(f"{source}: {fault}.") from None


def _edited(terrain: Terrain, source: Path) -> MapFiles:
    traced, linked = trace_map(source), linked_files(source)
    if terrain == traced.terrain:
        return linked
    document, cell = open_document(source), traced.inches_per_tile
    columns, rows = terrain.width / cell, terrain.height / cell
    if max(abs(columns - round(columns)), abs(rows - round(rows))) > 1e-6:
        raise BadInput(
            f"{source}: its tiles are {cell:g} inches across, so each side must be a multiple of that."
        )
    document.set(document.root, width=round(columns), height=round(rows))
    if terrain.name != traced.terrain.name:
        document.set_property(document.root, "name", terrain.name)
    MapEditor(document, traced).match(terrain)
    return MapFiles(linked.name, linked.files | {linked.name: document.as_bytes()})
