"""Bringing a map's document up to date with a table, by changing no more of it than the table has."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

import msgspec
import numpy as np
import shapely
from msgspec.structs import asdict, replace

from board.files.map_writer.changes import Area, kind_word, polygon_of, shift_between, successors
from board.files.map_writer.documents import Cells, MapDocument, Record
from board.files.map_writer.polygons import rings_of
from board.table.terrain import STRUCTURE_KINDS, Piece, Ring, Terrain, Works
from board.table.tiled.cells import decode_cells
from board.table.tiled.layout import Origin
from board.table.tiled.reading import TracedMap
from board.table.tiled.shapes import LayerFrame
from board.table.tiled.tidy import LAYERS

ADDED = "Sand Table"
"""The name of a layer that holds what has been added."""
_Edit = tuple[Origin, list[Area], list[Area]]
"""A thing on the map, the areas that it gave, and those that are to take their place."""


def _coordinate(document: MapDocument, thing: Record, key: str) -> float:
    return float(str(document.get(thing, key) or 0))


def _name(area: Area) -> str:
    return area.name if isinstance(area, Piece) else ""


def _shape(document: MapDocument, thing: Record, area: Area, ring: Ring, frame: LayerFrame) -> None:
    points = np.divide(ring, (frame.across, frame.down)) - frame.shift
    x, y = points[0].round(6).tolist()
    document.set(thing, type=kind_word(area), x=x, y=y, width=0, height=0, rotation=0, **{"class": None})
    document.set_polygon(thing, [(across, down) for across, down in (points - (x, y)).tolist()])


def _works(area: Area) -> Works:
    return area.works if isinstance(area, Piece) else Works()


def _set_works(document: MapDocument, thing: Record, works: Works, names: Iterable[str]) -> None:
    """Writes some of a castle part's properties. A blank leaves a number at its kind's own."""
    for name in names:
        value = getattr(works, name)
        is_usual = value is None or (value == 0 and name in ("defense", "level"))
        document.set_property(thing, name, "" if is_usual else value)
        if is_usual and name == "defense":
            document.set_property(thing, "defence", "")


def _without_works(areas: Sequence[Area]) -> list[Area]:
    return [replace(area, works=Works()) if isinstance(area, Piece) else area for area in areas]


def objects_for(document: MapDocument, areas: Sequence[Area], frame: LayerFrame) -> list[Record]:
    """New objects, for a layer that lies so on the table."""
    things = []
    for area in areas:
        for ring in rings_of(polygon_of(area)):
            things.append(thing := document.new_object())
            document.set(thing, name=_name(area) or None)
            _shape(document, thing, area, ring, frame)
            if isinstance(area, Piece) and area.pictured:
                document.set_property(thing, "pictured", True)
            _set_works(document, thing, _works(area), msgspec.to_builtins(_works(area)))
    return things


def _update_works(document: MapDocument, thing: Record, old: Area, new: Area) -> None:
    was, now = asdict(_works(old)), asdict(_works(new))
    _set_works(document, thing, _works(new), [name for name in now if now[name] != was[name]])


def _shield_from_layer(document: MapDocument, layer: Record, thing: Record) -> None:
    """Keeps a new part of a castle from taking on the properties of its layer."""
    given = {"defense" if name == "defence" else name for name in document.property_names(layer)}
    if document.get(thing, "type") in STRUCTURE_KINDS:
        own = document.property_names(thing)
        _set_works(document, thing, Works(), [name for name in asdict(Works()) if name in given - {*own}])


def _rewritten(
    document: MapDocument, thing: Record, origin: Origin, old: Sequence[Area], new: Sequence[Area]
) -> list[Record]:
    """What stands in an object's place. It keeps its number and its properties if any of its kind is left."""
    frame = origin.frame
    for start in range(len(new) - len(old) + 1):
        if new[start : start + len(old)] == old:
            below, above = new[:start], new[start + len(old) :]
            return [*objects_for(document, below, frame), thing, *objects_for(document, above, frame)]
    if _without_works(old) == _without_works(new) and len({_works(area) for area in new}) == 1:
        _update_works(document, thing, old[0], new[0])
        return [thing]
    heirs = [number for number, area in enumerate(new) if kind_word(area) == kind_word(old[0])]
    if not heirs:
        return objects_for(document, new, frame)
    heir = new[heirs[0]]
    shift, rings = shift_between(old[0], heir) if len(old) == 1 else None, rings_of(polygon_of(heir))
    repainted = isinstance(heir, Piece) and isinstance(old[0], Piece) and heir.pictured != old[0].pictured
    if repainted or (shift is None and (origin.is_tile or len(rings) > 1)):
        return objects_for(document, new, frame)
    if shift is None or origin.is_clipped:
        _shape(document, thing, heir, rings[0], frame)
    else:
        x, y = (_coordinate(document, thing, key) for key in "xy")
        document.set(thing, x=round(x + shift[0] / frame.across, 6), y=round(y + shift[1] / frame.down, 6))
    _update_works(document, thing, old[0], heir)
    if _name(heir) != _name(old[0]):
        document.set(thing, name=_name(heir))
    below, above = new[: heirs[0]], new[heirs[0] + 1 :]
    return [*objects_for(document, below, frame), thing, *objects_for(document, above, frame)]


class MapEditor:
    """Edits a document. `traced` is what was read from it, with the origin of each piece and zone."""

    def __init__(self, document: MapDocument, traced: TracedMap) -> None:
        self._document, self._traced = document, traced

    def match(self, terrain: Terrain) -> None:
        traced, document = self._traced, self._document
        was: dict[Origin, list[Area]] = defaultdict(list)
        now: dict[Origin, list[Area]] = defaultdict(list)
        added: list[Area] = []
        lists: list[tuple[Sequence[Area], Sequence[Area], list[Origin]]] = [
            (traced.terrain.pieces, terrain.pieces, traced.piece_origins),
            (traced.terrain.zones, terrain.zones, traced.zone_origins),
        ]
        for old, new, origins in lists:
            places, on_top = successors(old, new)
            added += on_top
            for area, heirs, origin in zip(old, places, origins, strict=True):
                was[origin].append(area)
                now[origin] += heirs
        changed = defaultdict(list)
        for origin in was:
            if was[origin] != now[origin]:
                changed[origin.layer].append(origin)
        # From the top down, so that a new layer does not renumber those that are still to be edited.
        for place in sorted(changed, reverse=True):
            edits = [(origin, was[origin], now[origin]) for origin in changed[place]]
            if edits[0][0].thing is None:
                self._edit_cells(place, edits)
            else:
                self._edit_objects(document.layer_at(place), edits)
        if added:
            self._add_on_top(added)

    def _add_on_top(self, areas: Sequence[Area]) -> None:
        document = self._document
        layers = document.layers(document.root)
        plain = {"name": ADDED, "draworder": "index", "offsetx": None, "offsety": None}
        ours = layers and all(document.get(layers[-1], key) == value for key, value in plain.items())
        shown = ours and document.get(layers[-1], "visible") not in ("0", False)
        layer = layers[-1] if shown else document.new_layer(document.root, ADDED)
        things = objects_for(document, areas, self._traced.frame)
        document.set_objects(layer, [*document.objects(layer), *things])

    def _edit_objects(self, layer: Record, edits: Sequence[_Edit]) -> None:
        document = self._document
        things = list(enumerate(document.objects(layer)))
        by_number = {origin.thing: (origin, old, new) for origin, old, new in edits}
        if document.get(layer, "draworder") != "index":  # or a moved object would change places
            things.sort(key=lambda numbered: _coordinate(document, numbered[1], "y"))
            document.set(layer, draworder="index")
        kept = []
        for number, thing in things:
            kept += _rewritten(document, thing, *by_number[number]) if number in by_number else [thing]
        known = {id(thing) for _, thing in things}
        for thing in kept:
            if id(thing) not in known:
                _shield_from_layer(document, layer, thing)
        document.set_objects(layer, kept)

    def _edit_cells(self, place: tuple[int, ...], edits: Sequence[_Edit]) -> None:
        """Painted ground that has changed is rubbed out, and drawn as objects in a layer just above."""
        document = self._document
        old = [area for _, areas, _ in edits for area in areas]
        new = [area for _, _, areas in edits for area in areas]
        layer, kept = document.layer_at(place), {*old} & {*new}
        if gone := [polygon_of(area) for area in old if area not in kept]:
            document.set_cells(layer, self._cells_outside(place, edits[0][0].frame, gone))
        if drawn := [area for area in new if area not in kept]:
            above = document.new_layer(document.layer_at(place[:-1]), ADDED, after=layer)
            offset = {key: _coordinate(document, layer, key) or None for key in ("offsetx", "offsety")}
            document.set(above, **offset)
            document.set_objects(above, objects_for(document, drawn, edits[0][0].frame))

    def _cells_outside(
        self, place: tuple[int, ...], frame: LayerFrame, gone: Sequence[shapely.Polygon]
    ) -> list[Cells]:
        layer: Element = self._traced.tree
        cell = [float(layer.get(key, 1)) for key in ("tilewidth", "tileheight")]
        for number in place:
            layer = [child for child in layer if child.tag in LAYERS][number]
        data, ground, blocks = layer.findall("data")[0], shapely.union_all(gone), []
        for bounds, holder in [(chunk, chunk) for chunk in data.findall("chunk")] or [(layer, data)]:
            x, y, width, height = (int(float(bounds.get(key, 0))) for key in ("x", "y", "width", "height"))
            cells = decode_cells(holder, data, width * height).reshape(height, width)
            rows, columns = np.mgrid[y : y + height, x : x + width] + 0.5
            across = (columns * cell[0] + frame.shift[0]) * frame.across
            down = (rows * cell[1] + frame.shift[1]) * frame.down
            blocks.append(np.where(shapely.intersects_xy(ground, across, down), np.uint32(0), cells))
        return blocks
