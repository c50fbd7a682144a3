"""Reads a Tiled map, layer by layer from the bottom up, into a terrain."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.errors import ShapelyError

from board import limits
from board.read_file import Unreadable
from board.table.castle.building import structures_in
from board.table.errors import BadInput
from board.table.polygons import polygons_of
from board.table.terrain import RAMPARTS, STRUCTURE_KINDS, Ground, Terrain
from board.table.tiled.art import ArtCollector, cell_placing
from board.table.tiled.checks import Allowance, one_line, positive, quoted
from board.table.tiled.layout import Layout, Origin
from board.table.tiled.marks import reading
from board.table.tiled.parsing import Parsed, layers_of, parse, shift_of
from board.table.tiled.shapes import LayerFrame, cells_shape, object_shape, tile_object_placing
from board.table.tiled.tidy import TidyMap
from board.table.tiled.tiles import Tiles
from board.table.tiled.works import castle_warnings, wall_shapes, works_of


class MapReading(NamedTuple):
    terrain: Terrain
    warnings: tuple[str, ...]


class TracedMap(NamedTuple):
    """A map's terrain, with what a writer needs in order to edit the map."""

    terrain: Terrain
    warnings: tuple[str, ...]
    piece_origins: list[Origin]
    zone_origins: list[Origin]
    tree: Element
    """The map's file as it is written."""
    frame: LayerFrame
    """Of a layer with no offset."""
    inches_per_tile: float


def read_map(path: Path) -> MapReading:
    """Reads a .tmx or .tmj map. Raises `BadInput`, naming the file and the cause, if it cannot."""
    traced = trace_map(path)
    return MapReading(traced.terrain, traced.warnings)


def trace_map(path: Path) -> TracedMap:
    allowance = Allowance()
    warnings = allowance.warnings
    try:
        tidy = TidyMap(path, allowance, warnings)
        return _Reader(parse(tidy.root, path), allowance, warnings).traced(path.stem, tidy.source)
    except Unreadable as fault:
        raise BadInput(f"{path}: {fault}.") from None
    except (OSError, ValueError, ShapelyError) as error:
        raise BadInput(f"{path}: the map cannot be read ({error}).") from error


def _origin(layer: Parsed, frame: LayerFrame) -> Origin:
    place = tuple(map(int, layer.place.split()))
    return Origin(place, frame._replace(shift=(float(layer.originx), float(layer.originy))))


class _Reader:
    def __init__(self, tiled: Parsed, allowance: Allowance, warnings: list[str]) -> None:
        self._tiled, self._allowance = tiled, allowance
        self._cell = positive(tiled.properties.get("inches_per_tile"), "inches_per_tile", 1.0)
        self._size = round(tiled.width * self._cell, 6), round(tiled.height * self._cell, 6)
        if min(self._size) < limits.LEAST_TABLE_INCHES or max(self._size) > limits.TABLE_INCHES:
            raise Unreadable(
                f"the table is {self._size[0]:g} by {self._size[1]:g} inches, and a side must be from"
                f" {limits.LEAST_TABLE_INCHES} to {limits.TABLE_INCHES}; the map property inches_per_tile"
                " sets the scale"
            )
        self._tiles = Tiles(tiled, allowance, warnings)
        self._layout = Layout(*self._size, allowance, warnings)
        self._art = ArtCollector(*self._size, allowance)

    def traced(self, stem: str, tree: Element) -> TracedMap:
        tiled, layout = self._tiled, self._layout
        plain = LayerFrame(self._cell / tiled.tilewidth, self._cell / tiled.tileheight)
        for layer in layers_of(tiled):
            frame = plain._replace(shift=shift_of(layer))
            tint = tuple(map(float, layer.tint.split()))
            with reading(f"layer {quoted(layer.name)}"):
                if hasattr(layer, "data"):
                    self._read_cells(layer, frame, tint)
                elif hasattr(layer, "draworder"):
                    self._read_objects(layer, frame, tint)
                elif image := self._tiles.image(layer.source, layer.trans):
                    self._art.image_layer(layer, image, frame, tint, layout.painted)
        layout.check_crossings()
        name = one_line(tiled.properties.get("name", stem))
        terrain = Terrain(name, *self._size, tuple(layout.pieces), tuple(layout.zones), self._art.art())
        self._allowance.spend(limits.STRUCTURES, structures_in(terrain))
        warnings = tuple(dict.fromkeys([*self._allowance.warnings, *castle_warnings(terrain)]))
        return TracedMap(
            terrain, warnings, layout.piece_origins, layout.zone_origins, tree, plain, self._cell
        )

    def _read_cells(self, layer: Parsed, frame: LayerFrame, tint: tuple[float, ...]) -> None:
        grid = np.array(layer.data)
        cell = self._tiled.tilewidth, self._tiled.tileheight
        kinds: dict[str, list[int]] = {}
        for gid in np.unique(grid[grid > 0]).tolist():
            tile = self._tiles.tile(gid)
            kind = tile.tile_class or tile.terrain or layer.kind
            if self._layout.counts_as_tile(kind):
                kinds.setdefault(kind.strip().casefold(), []).append(gid)
        in_cells = LayerFrame(self._cell, self._cell, (frame.shift[0] / cell[0], frame.shift[1] / cell[1]))
        for kind, gids in kinds.items():
            shape = in_cells.laid(cells_shape(np.isin(grid, gids), self._allowance))
            pictured = all(self._tiles.tile(gid).cutting for gid in gids)
            self._layout.add(kind, shape, _origin(layer, frame), pictured=pictured or not tint[3])
        rows, columns = np.nonzero(grid)
        across, _, down = self._tiled.renderorder.partition("-")
        for at in np.lexsort((-columns if across == "left" else columns, -rows if down == "up" else rows)):
            row, column = int(rows[at]), int(columns[at])
            tile = self._tiles.tile(layer.data[row][column])
            if tile.cutting:
                placing = cell_placing(tile, column, row, cell)
                self._art.stamp(tile, placing, frame, tint, self._layout.painted)

    def _read_objects(self, layer: Parsed, frame: LayerFrame, tint: tuple[float, ...]) -> None:
        in_drawing_order = layer if layer.draworder == "index" else sorted(layer, key=lambda thing: thing.y)
        for thing in in_drawing_order:
            with reading(f"object {thing.id}"):
                self._read_object(thing, layer, frame, (*tint[:3], tint[3] * thing.opacity))

    def _read_object(self, thing: Parsed, layer: Parsed, frame: LayerFrame, tint: tuple[float, ...]) -> None:
        tile = self._tiles.tile(thing.gid) if thing.gid else None
        # pytmx has already given a tile object the properties of its tile that it lacks.
        kind = thing.type or (tile and tile.tile_class) or thing.properties.get("terrain") or layer.kind
        origin = _origin(layer, frame)._replace(thing=int(thing.place), is_tile=tile is not None)
        name = one_line(thing.name or "").strip()[: limits.LONGEST_NAME]
        pictured = not tint[3] or thing.properties.get("pictured", "").lower() in ("true", "1")
        if tile is None and (word := kind.strip().casefold()) in STRUCTURE_KINDS:
            works, ground = works_of(layer.properties | thing.properties), Ground(word)
            shapes = (
                wall_shapes(ground, thing, layer, frame)
                if ground in RAMPARTS
                else [object_shape(thing, layer, frame)]
            )
            for shape in filter(shapely.area, shapes):
                self._layout.add(kind, shape, origin, pictured=pictured, name=name, works=works)
            return
        if tile is None:
            shape = object_shape(thing, layer, frame)
            if any(polygons_of(shape)) and self._layout.counts(kind):
                self._layout.add(kind, shape, origin, pictured=pictured, name=name)
            return
        placing = tile_object_placing(thing, tile)
        if self._layout.counts_as_tile(kind):
            shape = frame.laid(placing.shape())
            self._layout.add(kind, shape, origin, pictured=bool(tile.cutting) or pictured, name=name)
        self._art.stamp(tile, placing, frame, tint, self._layout.painted)
