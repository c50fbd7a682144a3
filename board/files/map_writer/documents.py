"""A map's own document, in XML or JSON, with the few edits that a writer needs.

A *record* is a layer or an object as the document has it. Whatever is not edited is written out as it was.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from numpy.typing import NDArray

from board.table.geometry import Point
from board.table.tiled.checks import Allowance
from board.table.tiled.documents import from_xml, read_source
from board.table.tiled.tidy import LAYERS, SHAPES

Record = Any
Cells = NDArray[np.uint32]


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.6f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def _property_type(value: object) -> str:
    return {bool: "bool", int: "int"}.get(type(value), "string")


class MapDocument(ABC):
    def __init__(self, root: Record) -> None:
        self.root = root
        records = list(self._descendants(root))
        ids = [self.get(record, "id") for record in records]
        ids += [self.get(root, "nextlayerid"), self.get(root, "nextobjectid")]
        self._ids = count(1 + max((int(text) for text in map(str, ids) if text.isdecimal()), default=0))

    def _descendants(self, holder: Record) -> list[Record]:
        inner = [found for layer in self.layers(holder) for found in (layer, *self._descendants(layer))]
        return [*self.objects(holder), *inner]

    def get(self, record: Record, key: str) -> object:
        return record.get(key)

    def layer_at(self, place: Sequence[int]) -> Record:
        """By its number in each group that it lies in. With no numbers, the map itself."""
        layer = self.root
        for number in place:
            layer = self.layers(layer)[number]
        return layer

    def _numbered(self, record: Record, **values: object) -> Record:
        number = next(self._ids)
        self.set(self.root, nextlayerid=number + 1, nextobjectid=number + 1)
        self.set(record, id=number, **values)
        return record

    @abstractmethod
    def set(self, record: Record, **values: object) -> None:
        """A value of None removes its key."""

    @abstractmethod
    def set_property(self, record: Record, name: str, value: object) -> None: ...

    @abstractmethod
    def property_names(self, record: Record) -> list[str]:
        """In lower case."""

    @abstractmethod
    def layers(self, holder: Record) -> list[Record]: ...

    @abstractmethod
    def objects(self, layer: Record) -> list[Record]: ...

    @abstractmethod
    def set_objects(self, layer: Record, objects: Sequence[Record]) -> None: ...

    @abstractmethod
    def new_object(self) -> Record: ...

    @abstractmethod
    def new_layer(self, holder: Record, name: str, after: Record | None = None) -> Record:
        """An object layer, drawn in the order of its objects. Unless it is `after` another, it is on top."""

    @abstractmethod
    def set_polygon(self, thing: Record, points: Sequence[Point]) -> None:
        """In place of any shape that it had."""

    @abstractmethod
    def set_cells(self, layer: Record, blocks: Sequence[Cells]) -> None:
        """Those of each chunk, or of the whole layer if it has no chunks."""

    @abstractmethod
    def as_bytes(self) -> bytes: ...


class XmlDocument(MapDocument):
    def set(self, record: Element, **values: object) -> None:
        for key, value in values.items():
            if value is None:
                record.attrib.pop(key, None)
            else:
                record.set(key, _plain(value))

    def set_property(self, record: Element, name: str, value: object) -> None:
        if (holder := record.find("properties")) is None:
            record.insert(0, holder := Element("properties"))
        holder[:] = [member for member in holder if member.get("name", "").strip().casefold() != name]
        SubElement(holder, "property", name=name, type=_property_type(value), value=_plain(value))

    def property_names(self, record: Element) -> list[str]:
        return [member.get("name", "").strip().casefold() for member in record.findall("properties/property")]

    def layers(self, holder: Element) -> list[Element]:
        return [child for child in holder if child.tag in LAYERS]

    def objects(self, layer: Element) -> list[Element]:
        return layer.findall("object")

    def set_objects(self, layer: Element, objects: Sequence[Element]) -> None:
        layer[:] = [*(child for child in layer if child.tag != "object"), *objects]

    def new_object(self) -> Record:
        return self._numbered(Element("object"))

    def new_layer(self, holder: Element, name: str, after: Element | None = None) -> Record:
        layer = self._numbered(Element("objectgroup"), name=name, draworder="index")
        holder.insert(len(holder) if after is None else list(holder).index(after) + 1, layer)
        return layer

    def set_polygon(self, thing: Element, points: Sequence[Point]) -> None:
        thing[:] = [child for child in thing if child.tag not in SHAPES]
        SubElement(thing, "polygon", points=" ".join(f"{_plain(x)},{_plain(y)}" for x, y in points))

    def set_cells(self, layer: Element, blocks: Sequence[Cells]) -> None:
        data = layer.findall("data")[0]
        self.set(data, encoding="csv", compression=None)
        for holder, block in zip(data.findall("chunk") or [data], blocks, strict=True):
            holder[:] = []
            holder.text = "\n" + ",\n".join(",".join(map(str, row)) for row in block.tolist()) + "\n"

    def as_bytes(self) -> bytes:
        indent(self.root, " ")
        return bytes(tostring(self.root, "UTF-8", xml_declaration=True)) + b"\n"


class JsonDocument(MapDocument):
    def set(self, record: dict[str, object], **values: object) -> None:
        for key, value in values.items():
            if value is None:
                record.pop(key, None)
            else:
                record[key] = value

    def set_property(self, record: Record, name: str, value: object) -> None:
        members = record.setdefault("properties", [])
        if isinstance(members, dict):  # the form before Tiled 1.2
            members[name] = value
        else:
            members[:] = [member for member in members if str(member.get("name")).strip().casefold() != name]
            members.append({"name": name, "type": _property_type(value), "value": value})

    def property_names(self, record: Record) -> list[str]:
        members = record.get("properties", [])
        names = members if isinstance(members, dict) else (member.get("name") for member in members)
        return [str(name).strip().casefold() for name in names]

    def layers(self, holder: Mapping[str, list[Record]]) -> list[Record]:
        return list(holder.get("layers", ()))

    def objects(self, layer: Mapping[str, list[Record]]) -> list[Record]:
        return list(layer.get("objects", ()))

    def set_objects(self, layer: Record, objects: Sequence[Record]) -> None:
        layer["objects"] = list(objects)

    def new_object(self) -> Record:
        return self._numbered({}, visible=True)

    def new_layer(self, holder: Record, name: str, after: Record | None = None) -> Record:
        layer = self._numbered({}, type="objectgroup", name=name, draworder="index", opacity=1, visible=True)
        layers = holder["layers"]
        above = (number + 1 for number, other in enumerate(layers) if other is after)
        layers.insert(next(above, len(layers)), layer)
        return layer

    def set_polygon(self, thing: Record, points: Sequence[Point]) -> None:
        self.set(thing, **dict.fromkeys(SHAPES))
        thing["polygon"] = [{"x": round(x, 6), "y": round(y, 6)} for x, y in points]

    def set_cells(self, layer: Record, blocks: Sequence[Cells]) -> None:
        self.set(layer, encoding=None, compression=None)
        for holder, block in zip(layer.get("chunks") or [layer], blocks, strict=True):
            holder["data"] = block.ravel().tolist()

    def as_bytes(self) -> bytes:
        return json.dumps(self.root).encode() + b"\n"


def open_document(path: Path) -> MapDocument:
    text = read_source(path, Allowance())
    return XmlDocument(from_xml(text)) if text.lstrip().startswith("<") else JsonDocument(json.loads(text))
