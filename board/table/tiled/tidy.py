"""Rewrites a map's tree into the plain form that pytmx reads rightly.

Groups are flattened, hidden things dropped, templates merged, tilesets embedded, cells made CSV
and numbers checked. What pytmx would lose travels in attributes that it keeps without knowing
them: `order`, `place`, `shiftx`, `shifty`, `originx`, `originy`, `tint` and `kind` on a layer, and
`shape` and `place` on an object.
"""

import math
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from board import limits
from board.read_file import Unreadable
from board.table.tiled.cells import gid_of, read_cells
from board.table.tiled.checks import Allowance, number, quoted, whole
from board.table.tiled.documents import beside, read_document
from board.table.tiled.layout import is_kind
from board.table.tiled.marks import class_of, copy_properties, properties_of, reading
from board.table.tiled.tilesets import Tilesets, copy_image

LAYERS = ("layer", "objectgroup", "imagelayer", "group")
SHAPES = ("polygon", "polyline", "ellipse", "capsule", "point", "text")


class Inherited(NamedTuple):
    """What a layer takes from the groups around it. The tint's fourth part is its opacity."""

    x: float = 0.0
    y: float = 0.0
    tint: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    place: tuple[int, ...] = ()
    """Its number among the layers of each group."""
    kind: str = ""
    """The nearest name, class or `terrain` property that is a kind."""

    def within(self, layer: Element, position: int) -> "Inherited":
        red, green, blue, alpha = _colour(layer.get("tintcolor") or "#ffffff")
        own = red, green, blue, alpha * _opacity(layer)
        return Inherited(
            self.x + number(layer.get("offsetx"), "its offset", 0),
            self.y + number(layer.get("offsety"), "its offset", 0),
            tuple(outer * inner for outer, inner in zip(self.tint, own, strict=True)),
            (*self.place, position),
            next(filter(is_kind, _labels(layer)), self.kind),
        )


class TidyMap:
    """Reads a map's files, and leaves the tidy tree in `root`."""

    def __init__(self, path: Path, allowance: Allowance, warnings: list[str]) -> None:
        self._path, self._allowance, self._warnings = path, allowance, warnings
        self._templates: dict[Path, Element] = {}
        self._tilesets = Tilesets(allowance)
        self.source = source = read_document(path, "map", allowance)
        orientation = source.get("orientation", "orthogonal")
        if orientation != "orthogonal":
            raise Unreadable(f"the map is {quoted(orientation)}; only an orthogonal map can be a table")
        keys = "width", "height", "tilewidth", "tileheight"
        self._size = {key: whole(source.get(key), f"the map's {key}", least=1) for key in keys}
        self._infinite = source.get("infinite") in ("1", "true")
        self.root = Element("map", {key: str(value) for key, value in self._size.items()})
        self.root.set("renderorder", source.get("renderorder", "right-down"))
        copy_properties(self.root, source)
        for tileset in source.findall("tileset"):
            self._tilesets.add(tileset, path)
        self._flatten(source, Inherited())
        self.root.extend(self._tilesets.elements)

    def _flatten(self, group: Element, outer: Inherited) -> None:
        if len(outer.place) > limits.NESTING:
            raise Unreadable(f"groups are nested too deeply: the limit is {limits.NESTING}")
        for position, source in enumerate(child for child in group if child.tag in LAYERS):
            if _hidden(source):
                continue
            self._allowance.spend(limits.LAYERS)
            with reading(f"layer {quoted(source.get('name', ''))}"):
                inherited = outer.within(source, position)
                if source.tag != "group":
                    self._add_layer(source, inherited)
            if source.tag == "group":
                self._flatten(source, inherited)

    def _add_layer(self, source: Element, inherited: Inherited) -> None:
        layer = Element(source.tag, name=source.get("name", ""), order=str(len(self.root)))
        layer.attrib.update(shiftx=str(inherited.x), shifty=str(inherited.y))
        layer.attrib.update(originx=str(inherited.x), originy=str(inherited.y))
        layer.set("place", " ".join(map(str, inherited.place)))
        layer.set("tint", " ".join(map(str, inherited.tint)))
        layer.set("kind", inherited.kind or class_of(source) or source.get("name", ""))
        copy_properties(layer, source)
        if source.tag == "layer":
            self._copy_cells(layer, source, inherited)
        elif source.tag == "objectgroup":
            # Tiled's default, which pytmx takes to be "index".
            layer.set("draworder", source.get("draworder", "topdown"))
            for position, instance in enumerate(source.findall("object")):
                self._allowance.spend(limits.OBJECTS)
                with reading(f"object {instance.get('id', '')[:20]}".strip()):
                    self._add_object(layer, instance, position)
        elif copy_image(layer, source, self._path):
            layer.attrib.update({key: source.get(key, "0") for key in ("repeatx", "repeaty")})
        else:
            return
        self.root.append(layer)

    def _copy_cells(self, layer: Element, source: Element, inherited: Inherited) -> None:
        across, down = self._size["tilewidth"], self._size["tileheight"]
        columns = _on_table(inherited.x / across, self._size["width"])
        rows = _on_table(inherited.y / down, self._size["height"])
        grid, overhangs = read_cells(source, columns, rows, self._allowance, infinite=self._infinite)
        if overhangs and not grid.any():
            self._warnings.append(f"Layer {quoted(layer.get('name'))} lies off the table.")
        layer.attrib.update(width=str(len(columns)), height=str(len(rows)))
        layer.set("shiftx", str(inherited.x + columns.start * across))
        layer.set("shifty", str(inherited.y + rows.start * down))
        SubElement(layer, "data", encoding="csv").text = ",".join(map(str, grid.ravel().tolist()))

    def _add_object(self, layer: Element, instance: Element, position: int) -> None:
        template = self._template(instance.get("template"))
        merged = Element("object", template.attrib | instance.attrib)
        if _hidden(merged):
            return
        shapes = [child for source in (instance, template) for child in source if child.tag in SHAPES]
        thing = SubElement(layer, "object", id=str(whole(instance.get("id"), "its id", 0)))
        thing.attrib.update(place=str(position), name=merged.get("name", ""))
        thing.set("type", class_of(instance) or class_of(template))
        thing.set("shape", shapes[0].tag if shapes else "rectangle")
        thing.set("opacity", str(_opacity(merged)))
        thing.set("gid", str(gid_of(merged.get("gid", "0"))))
        for key in ("x", "y", "width", "height", "rotation"):
            thing.set(key, str(number(merged.get(key), key, 0)))
        copy_properties(thing, template, instance)
        if shapes and shapes[0].tag in ("polygon", "polyline"):
            SubElement(thing, shapes[0].tag, points=self._points(shapes[0].get("points", "")))

    def _points(self, text: str) -> str:
        pairs = text.split()
        if len(pairs) > limits.SHAPE_POINTS:
            raise Unreadable(f"it has too many points: the limit is {limits.SHAPE_POINTS:,}")
        self._allowance.spend(limits.POINTS, len(pairs))
        for pair in pairs:
            if pair.count(",") != 1:
                raise Unreadable(f"{quoted(pair)} is not a point")
            for part in pair.split(","):
                number(part, "a point's x or y")
        return text

    def _template(self, source: str | None) -> Element:
        if not source:
            return Element("object")
        file = beside(self._path, source)
        if file not in self._templates:
            with reading(f"template {quoted(source)}"):
                template = read_document(file, "template", self._allowance)
                thing = template.find("object")
                if thing is None:
                    raise Unreadable("it holds no object")
                if gid := gid_of(thing.get("gid", "0")):
                    thing.set("gid", str(self._tilesets.renumber(gid, template, file)))
            self._templates[file] = thing
        return self._templates[file]


def _labels(layer: Element) -> tuple[str, ...]:
    """Where a layer or a group may say its kind, in the order in which they count."""
    return layer.get("name", ""), class_of(layer), properties_of(layer).get("terrain", "")


def _on_table(offset: float, count: int) -> range:
    """The columns or rows of a layer that lie on the table, once shifted by so many tiles."""
    return range(math.floor(-offset), math.ceil(count - offset))


def _hidden(element: Element) -> bool:
    return element.get("visible", "1").strip().lower() in ("0", "false")


def _opacity(element: Element) -> float:
    return min(1.0, max(0.0, number(element.get("opacity"), "its opacity", 1)))


def _colour(text: str) -> tuple[float, float, float, float]:
    """Tiled writes #RRGGBB or #AARRGGBB."""
    try:
        alpha, red, green, blue = bytes.fromhex(text.removeprefix("#").rjust(8, "f"))
    except ValueError:
        raise Unreadable(f"its tint, {quoted(text)}, is not a colour") from None
    return red / 255, green / 255, blue / 255, alpha / 255
