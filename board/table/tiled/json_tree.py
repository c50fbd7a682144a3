"""Turns Tiled's JSON into the tree that its XML gives, so that one reader serves both.

`Element.extend` is always given a list: it turns an error inside a generator into a TypeError.
"""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from board import limits
from board.read_file import Unreadable
from board.table.tiled.checks import quoted

Record = dict[str, Any]

LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def tree_of(document: Record, expected: str) -> Element:
    """Old files do not say what they are, and are taken to be what is expected."""
    tag = str(document.get("type", expected))
    if tag == "tileset":
        return _tileset(document)
    root = _element(tag, document)
    root.extend([_tileset(tileset) for tileset in _records(document, "tilesets")])
    if tag == "template":
        root.extend([_tileset(tileset) for tileset in _record(document, "tileset")])
        root.extend([_object(record) for record in _record(document, "object")])
    elif tag == "map":
        if "layers" not in document:
            raise Unreadable('this is not a Tiled map: it has no "layers"')
        root.extend([_layer(layer, 0) for layer in _records(document, "layers")])
    return root


def _records(record: Record, key: str) -> list[Record]:
    found = record.get(key, [])
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise Unreadable(f'"{key}" is not in the form that Tiled writes')
    return found


def _record(record: Record, key: str) -> list[Record]:
    """The one record under a key, or none."""
    return _records({key: [record[key]]}, key) if key in record else []


def _text(value: object) -> str:
    return str(int(value)) if isinstance(value, bool) else str(value)


def _element(tag: str, record: Record) -> Element:
    plain = {key: _text(value) for key, value in record.items() if isinstance(value, str | int | float)}
    element = Element(tag, plain)
    if isinstance(record.get("properties"), dict):  # the form before Tiled 1.2
        members = [{"name": name, "value": value} for name, value in record["properties"].items()]
    else:
        members = _records(record, "properties")
    if members:
        SubElement(element, "properties").extend([_element("property", member) for member in members])
    if record.get("image"):
        image = SubElement(element, "image", source=str(record["image"]))
        for ours, theirs in (
            ("width", "imagewidth"),
            ("height", "imageheight"),
            ("trans", "transparentcolor"),
        ):
            if theirs in plain:
                image.set(ours, plain[theirs])
    return element


def _tileset(record: Record) -> Element:
    tileset = _element("tileset", record)
    tileset.extend([_element("tileoffset", offset) for offset in _record(record, "tileoffset")])
    if "tileproperties" in record or isinstance(record.get("tiles"), dict):
        raise Unreadable("the tileset is in the JSON form of Tiled 1.1; open it in Tiled and save it again")
    tileset.extend([_element("tile", tile) for tile in _records(record, "tiles")])
    return tileset


def _layer(record: Record, depth: int) -> Element:
    if depth > limits.NESTING:
        raise Unreadable(f"groups are nested too deeply: the limit is {limits.NESTING}")
    tag = LAYER_TAGS.get(str(record.get("type")))
    if tag is None:
        raise Unreadable(f"layer {quoted(record.get('name', ''))} is of no type that Tiled writes")
    layer = _element(tag, record)
    layer.extend([_layer(inner, depth + 1) for inner in _records(record, "layers")])
    layer.extend([_object(inner) for inner in _records(record, "objects")])
    if tag == "layer":
        data = SubElement(layer, "data", encoding=layer.get("encoding", "csv"))
        data.set("compression", layer.get("compression", ""))
        data.text = _cells(record)
        for inner in _records(record, "chunks"):
            chunk = _element("chunk", inner)
            chunk.text = _cells(inner)
            data.append(chunk)
    return layer


def _cells(record: Record) -> str:
    cells = record.get("data", "")
    if isinstance(cells, list) and len(cells) > limits.LAYER_CELLS:
        raise Unreadable(f"a layer is too large: the limit is {limits.LAYER_CELLS:,} cells")
    return ",".join(map(str, cells)) if isinstance(cells, list) else str(cells)


def _object(record: Record) -> Element:
    element = _element("object", record)
    for shape in ("ellipse", "capsule", "point", "text"):
        if record.get(shape, False) not in (False, None):
            SubElement(element, shape)
    for shape in ("polygon", "polyline"):
        if shape in record:
            points = (f"{point.get('x', '')},{point.get('y', '')}" for point in _records(record, shape))
            SubElement(element, shape, points=" ".join(points))
    return element
