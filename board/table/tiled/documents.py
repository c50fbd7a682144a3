"""Opens Tiled's files, XML or JSON in any usual encoding, as element trees."""

import json
import re
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from board import limits
from board.read_file import Unreadable, bytes_of, decode
from board.table.tiled.checks import Allowance, one_line, quoted
from board.table.tiled.json_tree import tree_of

DECLARED_CODE_PAGE = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)""", re.IGNORECASE)
DECLARATION = re.compile(r"\A(\s*)<\?xml[^>]*\?>")


def beside(file: Path, source: str) -> Path:
    """The file that another refers to. One written on Windows may use backslashes."""
    return file.parent / source.replace("\\", "/")


def read_bytes(path: Path, allowance: Allowance) -> bytes:
    content = bytes_of(path, limits.MAP_FILE_BYTES)
    allowance.spend(limits.ALL_FILE_BYTES, len(content))
    return content


def read_source(path: Path, allowance: Allowance) -> str:
    content = read_bytes(path, allowance)
    text, warnings = decode(content, declares_encoding=bool(DECLARED_CODE_PAGE.match(content)))
    allowance.warnings += [f"{one_line(path.name)}: {warning}" for warning in warnings]
    return text


def read_document(path: Path, tag: str, allowance: Allowance) -> Element:
    """A map, tileset or template. Its content tells the format, whatever its name ends in."""
    text = read_source(path, allowance)
    opening = text.lstrip()[:1]
    if not opening:
        raise Unreadable("the file is empty")
    if opening not in "<{":
        raise Unreadable(f"this is not a Tiled {tag}: it is neither XML nor a JSON object")
    tags = text.count("<") - text.count("</") if opening == "<" else text.count("{") + text.count("[")
    allowance.spend(limits.ELEMENTS, tags)
    root = from_xml(text) if opening == "<" else _from_json(text, tag)
    if root.tag != tag:
        raise Unreadable(f"this is not a Tiled {tag}: it holds a {quoted(root.tag)}")
    return root


def from_xml(text: str) -> Element:
    try:
        root: Element = ElementTree.fromstring(DECLARATION.sub(r"\1", text))
    except ParseError as error:
        raise Unreadable(f"the XML is broken ({error})") from None
    except DefusedXmlException:
        raise Unreadable("XML entities are not allowed, and Tiled never writes them") from None
    return root


def _from_json(text: str, tag: str) -> Element:
    try:
        document = json.loads(text)
    except ValueError as error:
        raise Unreadable(f"the JSON is broken ({error})") from None
    except RecursionError:
        raise Unreadable("the JSON is nested too deeply") from None
    return tree_of(document, tag)
